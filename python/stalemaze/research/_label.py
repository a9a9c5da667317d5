"""The engine's judgement of positions, as training data."""

from __future__ import annotations

import dataclasses
import math
from typing import Any

import numpy as np

from .._core.arrays import Array, Positions, layout, listed
from .._core.errors import ArgumentTypeError, InvalidArgumentError, InvalidStateError, check_type
from .._core.progress import progress_bar
from .._native import Position, read_bool
from .._native import research as native
from .._play.engine import Engine, SearchResult
from ._samples import Samples, blank_samples, write_positions

_MAX_TEMPERATURE = 1000


def label(
    positions: Positions,
    engine: Engine | None = None,
    *,
    solve: bool = False,
    time: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    progress: bool = True,
    move_values: bool = False,
    temperature: float | None = None,
    keep_positions: bool = False,
) -> Samples:
    """Searches each position, or with `solve` tries to prove it, within the limits given.

    `policy` and `action` hold the best move, and `value` its score. `outcome` is that score where
    it is proven, and NaN elsewhere. `episode` is the position's index.

    With `move_values` every legal move gets a value, and `move_proven` says whether that is
    proven. The best moves then share `policy` equally: all the winning ones, or all of them in a
    proven loss.
    A `temperature` implies that, and makes
    `policy` the softmax of the values divided by it. With `solve`, the limits then apply to each
    move's proof. `keep_positions` stores the positions in the samples.
    """
    solve, progress = read_bool("solve", solve), read_bool("progress", progress)
    move_values = read_bool("move_values", move_values) or temperature is not None
    keep_positions = read_bool("keep_positions", keep_positions)
    temperature = _checked_temperature(temperature)
    batch = listed(positions)
    shape = layout(batch)
    for index, position in enumerate(batch):
        if position.turn != position.side:
            raise InvalidStateError(f"no player is to move in position {index}")
    check_type("engine", engine, Engine | None, "an Engine")
    engine = Engine() if engine is None else engine
    check_network(engine, shape.game)
    think = engine.solve if solve else engine.search
    limits: dict[str, Any] = {"time": time, "nodes": nodes, "depth": depth}
    each_move = {"move_values": move_values, "move_proven": move_values}
    samples = blank_samples(shape, len(batch), positions=keep_positions, **each_move)
    write_positions(samples, batch)
    for row, position in enumerate(progress_bar(progress, iterable=batch, unit="position")):
        if samples.move_values is None:
            lines = [think(position, **limits)]
        else:
            lines = _every_move(position, engine, solve, limits)
        actions = [native.action_of(position, line.move) for line in lines]
        values, best = np.array([line.value for line in lines]), lines[0]
        if samples.move_values is not None and samples.move_proven is not None:
            samples.move_values[row, actions] = values
            samples.move_proven[row, actions] = [line.proven for line in lines]
        samples.policy[row, actions] = _softmax(values, temperature)
        samples.action[row], samples.value[row] = actions[0], best.value
        is_proven = best.proven and (best.value == 1 or all(line.proven for line in lines))
        samples.outcome[row] = best.value if is_proven else np.nan
        samples.player[row] = position.side == "blue"
        samples.episode[row] = row
    return samples


def check_network(engine: Engine, game: str) -> None:
    """Refuses an engine whose own network is for the other game, as a match does."""
    games = [it.game for it in engine.options.get("weights", ())]
    if games and game not in games:
        raise InvalidArgumentError(
            f"the engine has a network for {games[0]}, but the game is {game}"
        )


def _checked_temperature(temperature: Any) -> float:
    if temperature is None:
        return 0.0
    if isinstance(temperature, bool) or not isinstance(temperature, int | float | np.number):
        raise ArgumentTypeError(f"temperature must be a number, not {type(temperature).__name__}")
    if not 0 <= temperature <= _MAX_TEMPERATURE:
        raise InvalidArgumentError(f"temperature must be from 0 to {_MAX_TEMPERATURE}")
    return float(temperature)


def _every_move(
    position: Position, engine: Engine, solve: bool, limits: dict[str, Any]
) -> list[SearchResult]:
    """A result for each legal move, best first."""
    lines = engine.analyse(position, count=len(position.legal_moves()), **limits)
    for index, line in enumerate(lines):
        after = position.play(line.move)
        # Where chance acts next there is nothing to solve, and the analysis stands.
        if solve and not line.proven and after.turn == after.side:
            proof = engine.solve(after, **limits)
            if proof.proven:
                value = proof.value if after.side == position.side else 0 - proof.value
                lines[index] = dataclasses.replace(line, value=value, proven=True)
    return sorted(lines, key=lambda line: -line.value)


def _softmax(values: Array, temperature: float) -> Array:
    behind = (values.max() - values).tolist()
    weights = np.array([math.exp(-it / temperature) if temperature else it == 0 for it in behind])
    return weights / weights.sum()  # type: ignore[no-any-return]
