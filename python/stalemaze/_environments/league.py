"""The opponents of a `VectorEnv`."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from numpy.typing import ArrayLike

from .._core.arrays import Array, action_numbers, legal_mask, observation
from .._core.errors import ArgumentTypeError, InvalidArgumentError
from .._matches.entrant import Entrant, listed
from .._matches.external import External
from .._matches.seats import Thinkers, agent_class
from .._native import Position
from .._play.engine import Engine
from ..research._agent import Agent, padded_size

Opponent: TypeAlias = int | str | Engine | Agent | Entrant | Callable[[Array, Array], ArrayLike]
Opponents: TypeAlias = Opponent | Sequence[Opponent]

_MAX_MEMBERS = 1 << 16


class League(list[dict[str, Any]]):
    """The argument `opponent` as the entrants that `native.Batch` reads. Each game draws one."""

    def __init__(self, opponent: Opponents | None, dtype: str) -> None:
        # Rust gets only proxies of these, since the garbage collector cannot see into it.
        self._seats: list[object] = []
        if not isinstance(opponent, list | tuple | range):
            opponent = [] if opponent is None else [opponent]  # type: ignore[list-item]
        elif not 1 <= len(opponent[: _MAX_MEMBERS + 1]) <= _MAX_MEMBERS:
            raise InvalidArgumentError(f"a list of opponents needs 1 to {_MAX_MEMBERS}")
        try:
            self.extend(self._listed(member, dtype) for member in opponent)
        except (ArgumentTypeError, InvalidArgumentError) as error:
            raise type(error)(f"opponent: {error}") from None

    def _listed(self, member: Any, dtype: str) -> dict[str, Any]:
        if callable(member) and not isinstance(member, Engine) and not agent_class(member):
            fields: dict[str, Any] = {"versions": [], "seat": lambda: _Policy(member, dtype)}
        else:
            entrant = member if isinstance(member, Entrant) else Entrant(member)
            if isinstance(entrant.player, External):
                raise ArgumentTypeError("an External plays only in matches")
            fields = listed(entrant, {}, Thinkers(), in_match=False)
        if "seat" in fields:
            self._seats.append(fields["seat"]())
            proxy = weakref.proxy(self._seats[-1])
            fields["seat"] = lambda: proxy
        return fields


class _Policy:
    """The seat of a function from a batch's observations and masks to its actions."""

    def __init__(self, policy: Callable[[Array, Array], ArrayLike], dtype: str) -> None:
        self._policy, self._dtype = policy, dtype

    def play_many(self, slots: list[int], seeds: list[int], positions: list[Position]) -> Any:
        batch = positions + positions[:1] * (padded_size(len(positions)) - len(positions))
        answer = self._policy(observation(batch, dtype=self._dtype), legal_mask(batch))
        return action_numbers("the opponent's actions", answer, len(batch)).tolist()
