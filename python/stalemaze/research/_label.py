"""The engine's judgement of positions, as training data."""

from __future__ import annotations

import numpy as np

from .._arrays import Positions, layout, listed
from .._engine import Engine
from .._errors import ArgumentTypeError, InvalidStateError
from .._native import read_bool
from .._native import research as native
from .._progress import progress_bar
from ._samples import Samples, zeroed_arrays


def label(
    positions: Positions,
    engine: Engine | None = None,
    *,
    solve: bool = False,
    time: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    progress: bool = True,
) -> Samples:
    """Searches each position, or with `solve` tries to prove it, within the limits given.

    `policy` and `action` hold the best move, and `value` its score. `outcome` is that score where
    it is proven, and NaN elsewhere. `episode` is the position's index.
    """
    solve, progress = read_bool("solve", solve), read_bool("progress", progress)
    batch = listed(positions)
    shape = layout(batch)
    for index, position in enumerate(batch):
        if position.turn != position.side:
            raise InvalidStateError(f"no player is to move in position {index}")
    if engine is None:
        engine = Engine()
    elif not isinstance(engine, Engine):
        raise ArgumentTypeError(f"engine must be an Engine, not {type(engine).__name__}")
    think = engine.solve if solve else engine.search
    samples = Samples(shape, **zeroed_arrays(shape, len(batch)))
    native.write_observations(batch, None, samples.obs)
    native.write_masks(batch, samples.mask)
    for row, position in enumerate(progress_bar(progress, iterable=batch, unit="position")):
        best = think(position, time=time, nodes=nodes, depth=depth)
        samples.action[row] = native.action_of(position, best.move)
        samples.policy[row, samples.action[row]] = 1
        samples.value[row] = best.value
        samples.outcome[row] = best.value if best.proven else np.nan
        samples.player[row] = position.side == "blue"
        samples.episode[row] = row
    return samples
