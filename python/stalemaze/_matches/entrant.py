"""The players of a match, and the opponents of a `VectorEnv`."""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypeAlias

from .._core.errors import ArgumentTypeError, InvalidArgumentError, check_type
from .._native import BASELINES, Position, check_limits, read_int
from .._play.engine import Engine, SearchResult
from .contents import contents
from .external import External
from .seats import LIMITS, AgentSeat, Seat, Thinkers, agent_class, check_takes_limits

Player: TypeAlias = Engine | External | int | str | Callable[[Position], str | SearchResult]

_TOP_LEVEL = 10
_KINDS = f"a level from 1 to 10, {', '.join(BASELINES)}, an Engine, an External or a function"


@dataclass(frozen=True)
class Entrant:
    """A player with a name, or with its own limits for each move.

    The player is a level from 1 to 10, an `Engine`, an `External`, the baseline "random",
    "textbook" or "uct", or a function from a position to a move. If any limit is given here, those
    of the match do not apply to this player. A function gets them as keywords, and one that does
    not take them is refused.

    A saved match knows a function by its code and by the values that it refers to. `version` is
    any text to stand in place of those values, or for whatever else the match cannot see.
    """

    player: Player
    _: KW_ONLY
    name: str | None = None
    time: float | None = None
    nodes: int | None = None
    depth: int | None = None
    version: str | None = None

    def __post_init__(self) -> None:
        player = self.player
        is_player = isinstance(player, Engine | External | str) or callable(player)
        if not (is_player or _is_level(player)):
            raise ArgumentTypeError(f"a player is {_KINDS}, not {type(player).__name__}")
        check_type("version", self.version, str | None, "a str")

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"version": None} | state)


def _is_level(player: object) -> bool:
    return hasattr(player, "__index__") and not isinstance(player, bool)


def listed(
    entrant: Entrant, settings: dict[str, Any], thinkers: Thinkers, *, in_match: bool = True
) -> dict[str, Any]:
    """An entrant as Rust takes it. One that runs Python has a `seat`, which makes its seats."""
    player: Any = entrant.player
    own = {name: getattr(entrant, name) for name in LIMITS if getattr(entrant, name) is not None}
    check_limits(**own)
    limits = {name: (own or settings).get(name) for name in LIMITS}
    versions = [] if entrant.version is None else [f"version={entrant.version}"]
    fields: dict[str, Any] = {"name": entrant.name, "versions": versions}
    read_contents = functools.partial(contents, player, entrant.version is None)

    if isinstance(player, External):
        return fields | limits | {"external": player}
    if isinstance(player, str):
        if player not in BASELINES:
            raise InvalidArgumentError(f"a player is {_KINDS}, not {player[:40]!r}")
        if player == "uct" and "depth" in own:
            raise InvalidArgumentError("uct takes no limit on depth")
        return fields | limits | {"baseline": player}

    if isinstance(player, Engine) or _is_level(player):
        options = player.options if isinstance(player, Engine) else _options_of_level(player)
        name = "engine" if options["level"] == _TOP_LEVEL else f"level {options['level']}"
        fields |= limits | {"engine": options}
        if isinstance(player, Engine) and type(player).search is not Engine.search:
            seat = functools.partial(Seat, player, limits, thinkers, True)
            fields |= {"seat": seat, "contents": read_contents}
    else:
        name = str(getattr(player, "__name__", type(player).__name__))
        check_takes_limits(entrant.name or name, player, own)
        seat = functools.partial(Seat, player, own, thinkers, in_match)
        fields |= own | {"seat": seat, "contents": read_contents}
        if agent := agent_class(player):
            # Each game gives it a seed, and it never explores.
            used = ("algorithm", "simulations", "considered", "c_puct", "reuse")
            versions += [f"{option}={player.options[option]}" for option in used]
            fields["simulations"] = int(player.options["simulations"])
            methods = ("__call__", "reset", "search")
            if all(getattr(type(player), it) is getattr(agent, it) for it in methods):
                is_threaded = settings.get("threads") not in (None, 1)
                batch = functools.partial(AgentSeat, player, thinkers, is_threaded, in_match)
                fields |= {"seat": batch, "batched": True}
    return fields | {"name": name if entrant.name is None else entrant.name}


def _options_of_level(level: int) -> dict[str, Any]:
    """Those of `Engine(level=level)`, without the memory that making one would take."""
    if not 1 <= (level := read_int("level", level)) <= _TOP_LEVEL:
        raise InvalidArgumentError(f"a player is {_KINDS}, not {level}")
    return {"threads": 1, "hash_mb": 64, "level": level, "seed": 0, "algorithm": "minimax"}
