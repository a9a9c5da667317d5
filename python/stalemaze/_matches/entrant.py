"""The players of a match."""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypeAlias

from .._core.errors import ArgumentTypeError, InvalidArgumentError
from .._native import Position
from .._play.engine import Engine, SearchResult
from .external import External
from .match_seats import (
    LIMITS,
    AgentSeat,
    Seat,
    Thinkers,
    agent_class,
    check_takes_limits,
    network_hash,
)

Player: TypeAlias = Engine | External | str | Callable[[Position], str | SearchResult]


@dataclass(frozen=True)
class Entrant:
    """A player with a name, or with its own limits for each move.

    The player is an `Engine`, an `External`, the baseline "random" or "textbook", or a function
    from a position to a move. If any limit is given here, those of the match do not apply to this
    player. A function gets them as keywords, and one that does not take them is refused.

    `version` is any text that stands for what the match cannot see, such as a function's code.
    A saved match resumes only with the same text.
    """

    player: Player
    _: KW_ONLY
    name: str | None = None
    time: float | None = None
    nodes: int | None = None
    depth: int | None = None
    version: str | None = None

    def __post_init__(self) -> None:
        if not (isinstance(self.player, Engine | External | str) or callable(self.player)):
            raise ArgumentTypeError(
                'a player is an Engine, an External, "random", "textbook" or a function, '
                f"not {type(self.player).__name__}"
            )
        if not isinstance(self.version, str | None):
            raise ArgumentTypeError(f"version must be a str, not {type(self.version).__name__}")

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"version": None} | state)


def runs_in_python(entrant: Entrant) -> bool:
    """Whether it is a function, or an engine whose class has a `search` of its own."""
    if isinstance(entrant.player, Engine):
        return type(entrant.player).search is not Engine.search
    return not isinstance(entrant.player, External | str)


def _default_name(player: Player) -> str | None:
    if isinstance(player, External):
        return None
    if isinstance(player, Engine):
        level = player.options["level"]
        return "engine" if level == 10 else f"level {level}"
    return (
        player
        if isinstance(player, str)
        else str(getattr(player, "__name__", type(player).__name__))
    )


def listed(
    entrant: Entrant, settings: dict[str, Any], start: Position, thinkers: Thinkers
) -> dict[str, Any]:
    """An entrant as `Arena` takes it, for a match whose games begin like `start`."""
    player: Any = entrant.player
    own = {name: getattr(entrant, name) for name in LIMITS if getattr(entrant, name) is not None}
    limits = {name: (own or settings).get(name) for name in LIMITS}
    name = _default_name(player) if entrant.name is None else entrant.name
    versions = [] if entrant.version is None else [f"version={entrant.version}"]
    fields: dict[str, Any] = {"name": name, "versions": versions}

    if isinstance(player, Engine):
        if runs_in_python(entrant):
            fields["seat"] = functools.partial(Seat, player, limits, thinkers)
        return fields | limits | {"engine": player.options}
    if isinstance(player, External):
        return fields | limits | {"external": player}
    if isinstance(player, str):
        if (player, start.game) == ("textbook", "cardmaze") and own.keys() - {"depth"}:
            raise InvalidArgumentError("in Cardmaze, textbook takes no limit on time or nodes")
        return fields | limits | {"baseline": player}

    check_takes_limits(str(name), player, own)
    fields["seat"] = functools.partial(Seat, player, own, thinkers)
    if agent := agent_class(player):
        # Each game gives it a seed, and it never explores.
        used = ("algorithm", "simulations", "considered", "c_puct", "reuse")
        versions += [f"{option}={player.options[option]}" for option in used]
        if settings["path"] is not None:
            versions.append(f"network={network_hash(player, start)}")
        methods = ("__call__", "reset", "search")
        if all(getattr(type(player), it) is getattr(agent, it) for it in methods):
            seat = functools.partial(AgentSeat, player, settings["threads"] != 1, thinkers)
            fields |= {"seat": seat, "batched": True}
    return fields | own
