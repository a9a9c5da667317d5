"""The opponents of a `VectorEnv`."""

from __future__ import annotations

import copy
import functools
from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeAlias

from numpy.typing import ArrayLike

from .._core.arrays import Array, action_numbers, legal_mask, observation
from .._core.errors import ArgumentTypeError, InvalidArgumentError
from .._matches.entrant import Entrant
from .._matches.match_seats import LIMITS, check_takes_limits
from .._native import Position, check_limits
from .._native import research as native
from .._play.engine import Engine, SearchResult
from ..research._agent import Agent, padded_size

Opponent: TypeAlias = (
    int
    | Literal["random", "textbook"]
    | Engine
    | Agent
    | Entrant
    | Callable[[Array, Array], ArrayLike]
)
Opponents: TypeAlias = Opponent | Sequence[Opponent]

_Limits: TypeAlias = dict[str, Any]
_Mover: TypeAlias = Callable[[list[Position], list[int]], list[int]]

_MAX_MEMBERS = 1 << 16
_NODES_PER_MB = 1 << 16
_KINDS = 'a level from 1 to 10, "random", "textbook", an Engine, an Agent, an Entrant or a function'


class League:
    """The argument `opponent`, as a list from which each game draws one."""

    def __init__(self, opponent: Opponents | None, dtype: str) -> None:
        self._dtype = dtype
        self._movers: dict[int, _Mover] = {}
        self.members: list[object] = []
        """What `native.Batch` reads. `None` stands for a member that moves in `choose`."""
        if isinstance(opponent, list | tuple | range):
            if not 1 <= len(opponent[: _MAX_MEMBERS + 1]) <= _MAX_MEMBERS:
                raise InvalidArgumentError(f"a list of opponents needs 1 to {_MAX_MEMBERS}")
            for member in opponent:
                self._add(member)
        elif opponent is not None:
            self._add(opponent)

    def _add(self, member: Any) -> None:
        is_entrant = isinstance(member, Entrant)
        limits = {name: getattr(member, name) if is_entrant else None for name in LIMITS}
        check_limits(**limits)
        player = member.player if is_entrant else member
        if isinstance(player, str):
            if player not in ("random", "textbook"):
                raise InvalidArgumentError(f"opponent must be {_KINDS}, not {player[:40]!r}")
            self.members.append(player if player == "random" else tuple(limits.values()))
        elif hasattr(player, "__index__"):
            self.members.append(player)
        else:
            self._movers[len(self.members)] = self._mover(player, limits, is_entrant)
            self.members.append(None)

    def _mover(self, player: Any, limits: _Limits, is_entrant: bool) -> _Mover:
        if isinstance(player, Engine):
            return functools.partial(_engine_actions, _own_engine(player, limits), limits)
        if not callable(player):
            raise ArgumentTypeError(f"opponent must be {_KINDS}, not {type(player).__name__}")
        given = {name: limit for name, limit in limits.items() if limit is not None}
        check_takes_limits("this opponent", player, given)
        if isinstance(player, Agent):
            return functools.partial(_agent_actions, player)
        if is_entrant:
            return lambda positions, _: [_action_of(it, player(it, **given)) for it in positions]
        return functools.partial(_batched_actions, player, self._dtype)

    def choose(self, member: int, positions: list[Position], seeds: list[int]) -> list[int]:
        """That member's action in each position. They depend on the arguments alone."""
        return self._movers[member](positions, seeds)


def _action_of(position: Position, answer: str | SearchResult) -> int:
    return native.action_of(position, answer.move if isinstance(answer, SearchResult) else answer)


def _own_engine(engine: Engine, limits: _Limits) -> Engine:
    """A copy whose table, which is cleared for each move, is no larger than a move needs."""
    is_open_ended = limits["nodes"] is None and any(it is not None for it in limits.values())
    if type(engine) is not Engine or engine.options["algorithm"] != "minimax" or is_open_ended:
        return copy.copy(engine)
    options = engine.options
    options["hash_mb"] = min(options["hash_mb"], 1 + (limits["nodes"] or 0) // _NODES_PER_MB)
    return Engine(**options)


def _engine_actions(
    engine: Engine, limits: _Limits, positions: list[Position], seeds: list[int]
) -> list[int]:
    actions = []
    for position, seed in zip(positions, seeds, strict=True):
        engine.reset(seed=seed)
        actions.append(_action_of(position, engine.search(position, **limits)))
    return actions


def _agent_actions(agent: Agent, positions: list[Position], seeds: list[int]) -> list[int]:
    # A copy has the agent's network as it is now, and none of its trees.
    own, actions = copy.copy(agent), []
    size = min(native.MAX_TREES, native.MAX_SIMULATIONS // max(1, own.options["simulations"]))
    for first in range(0, len(positions), size):
        own.reset(seed=seeds[first])
        actions += own.search(positions[first : first + size]).action.tolist()
    return actions


def _batched_actions(
    policy: Callable[[Array, Array], ArrayLike], dtype: str, positions: list[Position], _: list[int]
) -> list[int]:
    batch = positions + positions[:1] * (padded_size(len(positions)) - len(positions))
    answer = policy(observation(batch, dtype=dtype), legal_mask(batch))
    actions = action_numbers("the opponent's actions", answer, len(batch))
    return actions[: len(positions)].tolist()  # type: ignore[no-any-return]
