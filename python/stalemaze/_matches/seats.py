"""Players that run Python, as a match or a `VectorEnv` calls them."""

from __future__ import annotations

import contextlib
import copy
import ctypes
import hashlib
import inspect
import sys
import threading
import warnings
from collections.abc import Iterator
from typing import Any, TypeAlias

from .._core.errors import InvalidArgumentError
from .._native import Position
from .._play.engine import Engine, SearchResult

_Choice: TypeAlias = tuple[object, float | None, int | None]

LIMITS = ("time", "nodes", "depth")


def accepts(function: Any, *positional: Any, **keywords: Any) -> bool:
    """Whether the function can be called so."""
    try:
        inspect.signature(function).bind(*positional, **keywords)
    except (TypeError, ValueError):
        return False
    return True


def clock_keywords(player: Any) -> dict[str, int]:
    """Those of `clock` and `increment` that a player asks for, each with its place in that pair."""
    places = {"clock": 0, "increment": 1}
    if isinstance(player, Engine):
        return places if accepts(player.search, None, **places, **dict.fromkeys(LIMITS)) else {}
    # A function with **keywords has not asked for them.
    with contextlib.suppress(TypeError, ValueError):
        return {it: places[it] for it in inspect.signature(player).parameters if it in places}
    return {}


def check_takes_limits(name: str, player: Any, limits: dict[str, Any]) -> None:
    """A limit that is given to a function is applied or refused, never ignored."""
    if limits and not accepts(player, None, **limits, **clock_keywords(player)):
        advice = "set its simulations" if agent_class(player) else "it takes no such keyword"
        raise InvalidArgumentError(f"{name} cannot keep to {' and '.join(limits)}: {advice}")


def agent_class(player: object) -> Any:
    """`Agent`, if the player is one. Asking must not import NumPy."""
    agent = getattr(sys.modules.get("stalemaze.research._agent"), "Agent", None)
    return agent if agent and isinstance(player, agent) else None


def private_copy(player: Any) -> Any:
    """A match must not change the caller's object, nor let two seats share its memory."""
    try:
        return copy.deepcopy(player)
    except Exception as error:
        kind = type(player).__name__
        warnings.warn(f"the match shares a {kind}, which cannot be copied: {error}", stacklevel=1)
        return player


class Thinkers:
    """The players of a match that are choosing a move right now, by thread."""

    def __init__(self) -> None:
        self._players: dict[int, object] = {}

    @contextlib.contextmanager
    def including(self, player: object) -> Iterator[None]:
        self._players[threading.get_ident()] = player
        try:
            yield
        finally:
            del self._players[threading.get_ident()]

    def interrupt(self) -> None:
        """Passes on a Ctrl-C, which Python raises on the main thread alone."""
        for thread, player in list(self._players.items()):
            if isinstance(player, Engine):
                player.stop()
            else:
                error = ctypes.py_object(KeyboardInterrupt)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), error)


class Seat:
    """A function, a callable object or a subclass of `Engine`."""

    def __init__(self, player: Any, limits: dict[str, Any], thinkers: Thinkers, own: bool) -> None:
        """A seat that has its `own` copy of the player also resets it for each game."""
        self._player = private_copy(player) if own else player
        self._limits, self._thinkers = limits, thinkers
        self._takes_seed = own and accepts(getattr(player, "reset", None), seed=0)
        self._choose = self._player.search if isinstance(player, Engine) else self._player
        self._clock_keywords = clock_keywords(player)

    def new_game(self, seed: int) -> None:
        if self._takes_seed:
            self._player.reset(seed=seed)

    def play(self, position: Position, clock: tuple[float, float] | None) -> _Choice:
        keywords = dict(self._limits)
        if clock is not None:
            keywords |= {name: clock[place] for name, place in self._clock_keywords.items()}
        with self._thinkers.including(self._player):
            answer = self._choose(position, **keywords)
        if isinstance(answer, SearchResult):
            return answer.move, answer.value, answer.nodes if answer.time else 0
        return answer, None, None

    def play_many(
        self, slots: list[int], seeds: list[int], positions: list[Position]
    ) -> list[_Choice]:
        choices = []
        for seed, position in zip(seeds, positions, strict=True):
            self.new_game(seed)
            choices.append(self.play(position, None))
        return choices


class AgentSeat:
    """An `Agent`, whose network gets the positions of all the games in progress as one batch."""

    def __init__(self, agent: Any, thinkers: Thinkers, own: bool, keeps_trees: bool) -> None:
        from .._native.research import Agent

        self._agent, self._thinkers = private_copy(agent) if own else agent, thinkers
        self._trees = Agent(agent.options, 0) if keeps_trees else None

    def play_many(
        self, slots: list[int], seeds: list[int], positions: list[Position]
    ) -> list[_Choice]:
        from .._native.research import MAX_SIMULATIONS, MAX_TREES, Agent
        from ..research import layout
        from ..research._agent import decide

        # A batch is of one board size.
        groups: dict[tuple[int, ...], list[int]] = {}
        for row, position in enumerate(positions):
            groups.setdefault(layout(position).shape, []).append(row)
        options, choices = self._agent.options, dict[int, _Choice]()
        size = min(MAX_TREES, MAX_SIMULATIONS // max(1, options["simulations"]))
        parts = [it[at : at + size] for it in groups.values() for at in range(0, len(it), size)]
        for rows in parts:
            trees, batch = self._trees or Agent(options, 0), [positions[row] for row in rows]
            trees.start_games([(slots[row], seeds[row]) for row in rows], batch)
            with self._thinkers.including(self):
                found = decide(trees, self._agent.evaluate, batch)
            for row, move, value in zip(rows, found.move, found.value.tolist(), strict=True):
                choices[row] = move, value, int(options["simulations"])
        return [choices[row] for row in range(len(positions))]


def network_hash(agent: Any, start: Position) -> str:
    """Stands for an agent's weights: a hash of what its network says of a few positions."""
    import numpy as np

    from .._play.game import Game
    from ..research import legal_mask, observation

    game = Game(start, seed=0)
    positions: list[Position] = []
    while game.result is None and len(positions) < 8:
        positions.append(game.position)
        moves = sorted(game.position.legal_moves())
        game.play(moves[len(moves) // 2])

    def answer() -> bytes:
        outputs = agent.evaluate(observation(positions), legal_mask(positions))
        # Rounded, since the last bits differ between machines.
        return b"".join((np.round(np.asarray(it, float), 3) + 0.0).tobytes() for it in outputs)

    first = answer()
    return hashlib.sha256(first).hexdigest()[:16] if first == answer() else "random"
