"""Fitting a network to data, with checkpoints."""

from __future__ import annotations

import hashlib
import json
import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from .._core.errors import ArgumentTypeError, InvalidArgumentError
from .._core.extras import require
from .._core.progress import progress_bar
from .._native import Weights, read_bool
from .._native import training as native
from .._native.play import Claim, replace_file
from .._play.engine import WeightsSource
from ._data import Data, StrPath, in_range, read_path, read_threads

_LOG_VERSION = 2
_CAUSES = {"start": "its first network (start, seed, width or feature_set)"}
_DEFAULT_WIDTH = 128
_MAX_EXAMPLES = 10**12
_WARM_UP_STEPS = 50
_LAST_RATE = 3e-5
# A run is measured and saved so many times, and at least every so many steps.
_FEWEST_REPORTS, _MOST_STEPS = 8, 1000
_HELD_OUT_POSITIONS = 100_000


@dataclass(frozen=True)
class Losses:
    """Mean cross-entropies after so many examples. A loss is None where nothing measures it."""

    examples: int
    value: float | None
    policy: float | None
    held_out_value: float | None
    held_out_policy: float | None


@dataclass(frozen=True)
class History:
    """How a fit went."""

    losses: list[Losses]

    def plot(self) -> Any:
        """A Matplotlib figure of the losses, on the training games and on the held-out ones."""
        heads = [head for head in ("value", "policy") if getattr(self.losses[-1], head) is not None]
        figure = require("matplotlib.figure", "plot").Figure((5 * len(heads), 3.5), layout="tight")
        millions = [it.examples / 1e6 for it in self.losses]
        for head, axes in zip(heads, figure.subplots(1, len(heads), squeeze=False)[0], strict=True):
            for label, name in (("training games", head), ("held-out games", f"held_out_{head}")):
                axes.plot(millions, [getattr(it, name) for it in self.losses], ".-", label=label)
            axes.set(xlabel="million examples", ylabel=f"{head} loss")
            axes.legend()
        return figure


def _first_trainer(
    game: str, start: Any, width: int | None, feature_set: int | None, seed: int
) -> native.Trainer:
    if start is None:
        width = _DEFAULT_WIDTH if width is None else width
        feature_set = native.NEWEST_FEATURE_SET if feature_set is None else feature_set
        return native.Trainer(game, feature_set, width, seed)
    if (width, feature_set) != (None, None):
        raise InvalidArgumentError("the width and the feature set are those of start")
    if isinstance(start, Weights) or read_path("start", start).suffix == ".nnue":
        return native.Trainer.from_weights(Weights(start))
    return native.Trainer.load(start)


def _saved_losses(
    trainer: native.Trainer, data: Data, checkpoint: Path, plan: dict[str, Any]
) -> list[Losses]:
    """The losses up to a checkpoint. Refuses one that another plan made."""
    log = Path(f"{checkpoint}.json")
    try:
        saved = json.loads(log.read_bytes())
        old, losses = saved["plan"], [Losses(**it) for it in saved["losses"]]
        # The log is saved first, so it may be one report ahead.
        done = (trainer.steps - old["first step"]) * native.BATCH
        losses = [it for it in losses if it.examples <= done]
        if old["version"] == 1:
            # It names no data, but only the same data gives the same held-out loss.
            then = losses[-1].held_out_value
            now = trainer.validate(data._native, _HELD_OUT_POSITIONS)[0]
            is_same = old["positions"] == len(data) and math.isclose(
                now or 0, then or 0, rel_tol=1e-4
            )
            old |= {"version": _LOG_VERSION, "data": is_same and plan["data"]}
        changed = [_CAUSES.get(name, name) for name in plan if old[name] != plan[name]]
    except (OSError, json.JSONDecodeError, UnicodeError, LookupError, TypeError):
        raise InvalidArgumentError(
            f"cannot resume {checkpoint}: {log} is missing or damaged"
        ) from None
    if changed:
        raise InvalidArgumentError(
            f"{checkpoint} is of a fit that differs in {', '.join(changed)}: "
            "name a new checkpoint, with this one as start"
        )
    return losses


def fit(
    data: Data | StrPath | Iterable[StrPath],
    checkpoint: StrPath,
    *,
    examples: int,
    width: int | None = None,
    feature_set: int | None = None,
    start: WeightsSource | None = None,
    rate: float = 3e-3,
    seed: int = 0,
    threads: int | None = None,
    progress: bool = True,
) -> History:
    """Shows a network so many `examples` drawn from `data`, and saves it in `checkpoint`.

    The network begins as `start`, which is an earlier checkpoint or a `.nnue` file. Without one it
    is random from `seed`, 128 wide and of the newest feature set unless you say otherwise.
    The learning rate falls in a straight line from `rate`. One game in fifty is held out.

    The checkpoint holds the floats and the optimiser's state, and a `.json` file beside it holds
    the losses. The same call resumes from them, and one with other data or settings is refused.
    """
    steps = math.ceil(in_range("examples", examples, 1, _MAX_EXAMPLES) / native.BATCH)
    if isinstance(rate, bool) or not isinstance(rate, int | float):
        raise ArgumentTypeError(f"rate must be a number, not {type(rate).__name__}")
    if not 0 < rate <= 1:
        raise InvalidArgumentError(f"rate must be above 0 and at most 1, not {rate}")
    path, threads = read_path("checkpoint", checkpoint), read_threads(threads)
    progress = read_bool("progress", progress)
    data = data if isinstance(data, Data) else Data(data)
    trainer, log = _first_trainer(data.game, start, width, feature_set, seed), Path(f"{path}.json")
    plan = {"version": _LOG_VERSION, "start": trainer.quantise(16).id, "first step": trainer.steps}
    data_id = hashlib.sha256(str(sorted(data._native.ids())).encode()).hexdigest()[:16]
    plan |= {"examples": steps * native.BATCH, "rate": rate, "data": data_id}
    first, last_rate = trainer.steps, min(rate, _LAST_RATE)

    def rate_at(step: int) -> float:
        warmth = min(1, (first + step + 1) / _WARM_UP_STEPS)
        return warmth * (rate + (last_rate - rate) * step / steps)

    stride = min(math.ceil(steps / _FEWEST_REPORTS), _MOST_STEPS)
    with Claim(path, "smzt") as claim:
        saved = native.Trainer.resume(claim)
        trainer, losses = saved or trainer, _saved_losses(saved, data, path, plan) if saved else []
        with progress_bar(progress, total=steps, initial=trainer.steps - first, unit="step") as bar:
            for step in range(trainer.steps - first, steps, stride):
                span = range(step, min(step + stride, steps))
                trained = trainer.fit(data._native, list(map(rate_at, span)), threads)
                held_out = trainer.validate(data._native, _HELD_OUT_POSITIONS)
                losses.append(Losses(span.stop * native.BATCH, *trained, *held_out))
                logged = {"plan": plan, "losses": list(map(asdict, losses))}
                replace_file(log, json.dumps(logged).encode())
                claim.replace(bytes(trainer))
                bar.set_postfix(held_out_loss=held_out[0], refresh=False)
                bar.update(len(span))
    return History(losses)


def quantise(checkpoint: StrPath, *, bits: Literal[8, 16] = 16) -> Weights:
    """A checkpoint's network in the integers that the engine plays with.

    With `bits=8` the feature transformer is rounded to 128ths from -1 to just under 1. A network
    whose width is a multiple of 128 then runs faster.
    """
    return native.Trainer.load(checkpoint).quantise(bits)
