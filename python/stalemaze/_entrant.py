"""The players of a match."""

from __future__ import annotations

import copy
import functools
import inspect
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypeAlias

from ._engine import Engine, SearchResult
from ._errors import ArgumentTypeError
from ._native import Position

Player: TypeAlias = Engine | str | Callable[[Position], str | SearchResult]
Limits: TypeAlias = tuple[float | None, int | None, int | None]


@dataclass(frozen=True)
class Entrant:
    """A player with a name, or with its own limits for each move.

    The player is an `Engine`, the baseline "random" or "textbook", or a function from a position
    to a move. If any limit is given here, those of the match do not apply to this player.
    """

    player: Player
    _: KW_ONLY
    name: str | None = None
    time: float | None = None
    nodes: int | None = None
    depth: int | None = None

    def __post_init__(self) -> None:
        if not (isinstance(self.player, Engine | str) or callable(self.player)):
            raise ArgumentTypeError(
                'a player is an Engine, "random", "textbook" or a function, '
                f"not {type(self.player).__name__}"
            )


def _takes_seed(player: object) -> bool:
    try:
        inspect.signature(player.reset).bind(seed=0)  # type: ignore[attr-defined]
    except (AttributeError, TypeError, ValueError):
        return False
    return True


class _Seat:
    """A Python player at one thread of a match."""

    def __init__(self, player: Any, limits: Limits, threaded: bool) -> None:
        self._takes_seed = _takes_seed(player)
        # Games played at once must not reset each other's player.
        self._player = copy.deepcopy(player) if threaded and self._takes_seed else player
        self._limits = limits

    def __call__(self, position: Position, new_game_seed: int | None) -> object:
        if new_game_seed is not None and self._takes_seed:
            self._player.reset(seed=new_game_seed)
        if isinstance(self._player, Engine):
            time, nodes, depth = self._limits
            return self._player.search(position, time=time, nodes=nodes, depth=depth).move
        answer = self._player(position)
        return answer.move if isinstance(answer, SearchResult) else answer


def runs_in_python(entrant: Entrant) -> bool:
    """Whether it is a function, or an engine whose class has a `search` of its own."""
    if isinstance(entrant.player, Engine):
        return type(entrant.player).search is not Engine.search
    return not isinstance(entrant.player, str)


def _default_name(player: Player) -> str:
    if isinstance(player, str):
        return player
    if isinstance(player, Engine):
        level = player.options["level"]
        return "engine" if level == 10 else f"level {level}"
    return str(getattr(player, "__name__", type(player).__name__))


def listed(entrant: Entrant, match_limits: Limits, threaded: bool) -> tuple[Any, ...]:
    """An entrant as `Arena` takes it."""
    own = (entrant.time, entrant.nodes, entrant.depth)
    limits = match_limits if all(limit is None for limit in own) else own
    player: Any = entrant.player
    name = _default_name(player) if entrant.name is None else entrant.name
    if runs_in_python(entrant):
        player = functools.partial(_Seat, player, limits, threaded)
    elif isinstance(player, Engine):
        player = player.options
    return (name, player, *limits)
