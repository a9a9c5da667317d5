"""Whether a new network is better."""

from __future__ import annotations

from typing import Any

from .._core.errors import InvalidArgumentError
from .._matches.entrant import Entrant
from .._matches.match import Sprt, match
from .._matches.results import MatchResult
from .._native import Weights
from .._play.engine import Engine, WeightsSource

_HASH_MB = 16


def gate(
    candidate: WeightsSource, baseline: WeightsSource | None = None, **options: Any
) -> MatchResult:
    """Plays an SPRT at equal time against `baseline`, or against the built-in network.

    The candidate has passed if the result's `verdict` is "H1". `options` are those of `match`.
    By default it tests 0 against 20 Elo at 10 ms a move, for 10,000 games at most.
    """
    new, old = Weights(candidate), None if baseline is None else Weights(baseline)
    if old is not None and old.game != new.game:
        raise InvalidArgumentError(
            f"the candidate is for {new.game}, and the baseline for {old.game}"
        )
    a = Entrant(Engine(hash_mb=_HASH_MB, weights=new), name="candidate")
    b = Entrant(Engine(hash_mb=_HASH_MB, weights=old), name="baseline")
    defaults: dict[str, Any] = {"games": 10_000, "sprt": Sprt(0, 20)}
    if not options.keys() & {"nodes", "depth", "clock"}:
        defaults["time"] = 0.01
    return match(a, b, new.game, **defaults | options)
