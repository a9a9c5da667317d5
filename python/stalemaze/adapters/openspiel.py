"""Both games in OpenSpiel, as `stalemaze_trails` and `stalemaze_cardmaze`, and our engine as a bot.

Walls and cards are dealt from the parameter `seed`, so Trails has no chance nodes. Player 0 is Red.
"""

# ruff: noqa: E402 - a missing extra is reported before its import fails.
from __future__ import annotations

import copy
from typing import Any

import numpy as np

from .._core.errors import (
    ArgumentTypeError,
    IllegalMoveError,
    InvalidArgumentError,
    InvalidStateError,
    check_type,
)
from .._core.extras import require

require("pyspiel", "openspiel")

import pyspiel

from .._core.arrays import layout
from .._core.view import TrailsView
from .._native import Position, cardmaze, check_limits, read_int, trails
from .._native import research as native
from .._play.engine import Engine
from ..research._label import check_network

__all__ = ["Bot", "CardmazeGame", "State", "TrailsGame", "load_game"]

_FACINGS = {"B": "nesw", "K": "nesw", "C": "ne", "L": "nesw", "N": "nesw", "T": "x"}
_OUTCOMES = [f"roll:{pips}" for pips in range(1, 7)]
_OUTCOMES += [f"show:{kind}{way}" for kind, ways in _FACINGS.items() for way in ways]
_OUTCOME_NUMBERS = {outcome: number for number, outcome in enumerate(_OUTCOMES)}
_PLAYERS = {"red": 0, "blue": 1, "chance": pyspiel.PlayerId.CHANCE, None: pyspiel.PlayerId.TERMINAL}
_RETURNS = {"red": (1.0, -1.0), "blue": (-1.0, 1.0), "draw": (0.0, 0.0), None: (0.0, 0.0)}
# OpenSpiel would read a variant such as 3-2 as a broken number, so its two parts are parameters.
_SPECIAL_JUMPS = {"none": "1-1", "wild": "2-1", "long": "3-1"}


def _game_type(game: str, chance: Any, parameters: dict[str, Any]) -> Any:
    return pyspiel.GameType(
        short_name=f"stalemaze_{game}",
        long_name=game.capitalize(),
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=chance,
        information=pyspiel.GameType.Information.PERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=2,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={**parameters, "seed": 0},
    )


class _Game(pyspiel.Game):  # type: ignore[misc]
    _type: Any

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = {**self._type.parameter_specification, **(params or {})}
        self._start, longest = self._deal(params)
        info = pyspiel.GameInfo(
            num_distinct_actions=layout(self._start).actions,
            max_chance_outcomes=len(_OUTCOMES) if self._start.game == "cardmaze" else 0,
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=longest,
        )
        super().__init__(self._type, info, params)

    @staticmethod
    def _deal(params: dict[str, Any]) -> tuple[Position, int]:
        """The start position, and the most decisions in a game from it."""
        raise NotImplementedError

    def new_initial_state(self, position: Position | str | None = None) -> State:
        """The start, or any position with the same layout."""
        if position is None:
            return State(self, self._start)
        start = position if isinstance(position, Position) else Position(position)
        if layout(start) != layout(self._start):
            raise InvalidArgumentError("the position is of another game or board size")
        return State(self, start)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        if params:
            raise InvalidArgumentError("observations take no parameters")
        if iig_obs_type is None or (iig_obs_type.public_info and not iig_obs_type.perfect_recall):
            return _Observer(self._start)
        observers = require("open_spiel.python.observation", "openspiel")
        return observers.IIGObserverForPublicInfoGame(iig_obs_type, params)

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickling would lose the attributes.
        return type(self), (self.get_parameters(),)


class TrailsGame(_Game):
    """Trails. Its parameters are `special_jump` and the keywords of `trails()`."""

    _type = _game_type(
        "trails",
        pyspiel.GameType.ChanceMode.DETERMINISTIC,
        {
            "special_jump": "long",
            "walls": 5,
            "width": 8,
            "height": 8,
            "plain_jumps": True,
            "shared_jump": False,
        },
    )

    @staticmethod
    def _deal(params: dict[str, Any]) -> tuple[Position, int]:
        options = dict(params)
        variant = _SPECIAL_JUMPS.get(options.pop("special_jump"))
        if variant is None:
            raise InvalidArgumentError("special_jump must be none, wild or long")
        start = trails(variant, **options)
        return start, len(start.legal_moves())


class CardmazeGame(_Game):
    """Cardmaze. Its parameters are those of `cardmaze()`, with a number as `variant`."""

    _type = _game_type(
        "cardmaze",
        pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        {"variant": 1, "limit": 1000, "die": 6, "wait": 2, "may_stop": False, "fair": False},
    )

    @staticmethod
    def _deal(params: dict[str, Any]) -> tuple[Position, int]:
        start = cardmaze(**{**params, "variant": str(params["variant"])})
        return start, params["die"] * params["limit"]

    def max_chance_nodes_in_history(self) -> int:
        """A roll for each turn, and a show for each card."""
        return int(self.get_parameters()["limit"]) + 49


class _Earlier(list[tuple[Position, int, int]]):
    """For each ply that can be undone: its position, its action and its place in the history."""

    def __deepcopy__(self, memo: object) -> _Earlier:
        # `clone` copies deeply, but the entries never change.
        return _Earlier(self)


class State(pyspiel.State):  # type: ignore[misc]
    """A state of either game. `position` is its `Position`.

    OpenSpiel gives a Python game no way to shorten the history that it keeps in C++. So after
    `undo_action`, the methods here that read the history leave the undone actions out.
    """

    def __init__(self, game: _Game, position: Position) -> None:
        super().__init__(game)
        self.position = position
        self._earlier = _Earlier()
        self._undone = 0

    def undo_action(self, player: int, action: int) -> None:
        """Takes back the last action, which must be `action` by `player`."""
        if not self._earlier:
            raise InvalidStateError("there is no action to undo")
        position, last_action, _ = self._earlier[-1]
        last = (int(_PLAYERS[position.turn]), last_action)
        if (player, action) != last:
            raise InvalidArgumentError(
                f"the last player and action are {last}, not {player, action}"
            )
        self._earlier.pop()
        self.position, self._undone = position, self._undone + 1

    def full_history(self) -> list[Any]:
        return self._standing(super().full_history())

    def history(self) -> list[int]:
        return self._standing(super().history())

    def _standing(self, history: list[Any]) -> list[Any]:
        # A state that an earlier release pickled begins with plies that cannot be undone.
        inherited = history[: self.move_number() - len(self._earlier)]
        return inherited + [history[index] for *_, index in self._earlier]

    def history_str(self) -> str:
        return ", ".join(map(str, self.history()))

    def move_number(self) -> int:
        return int(super().move_number()) - self._undone

    def is_initial_state(self) -> bool:
        return self.move_number() == 0

    def current_player(self) -> int:
        return int(_PLAYERS[self.position.turn])

    def is_terminal(self) -> bool:
        return self.position.turn is None

    def returns(self) -> list[float]:
        return list(_RETURNS[self.position.result])

    def chance_outcomes(self) -> list[tuple[int, float]]:
        outcomes = self.position.chance_outcomes()
        return sorted((_OUTCOME_NUMBERS[outcome], odds) for outcome, odds in outcomes)

    def _legal_actions(self, player: int) -> list[int]:
        return native.legal_actions(self.position)

    def _apply_action(self, action: int) -> None:
        after = self.position.play(self._move(self.position.turn == "chance", action))
        self._earlier.append((self.position, action, super().move_number()))
        self.position = after

    def _action_to_string(self, player: int, action: int) -> str:
        try:
            return self._move(player == pyspiel.PlayerId.CHANCE, action)
        except ValueError:
            # A number names a move only where it is legal, but OpenSpiel may ask about any.
            return f"action {action}"

    def _move(self, by_chance: bool, action: int) -> str:
        if not by_chance:
            return native.move_of(self.position, action)
        if not 0 <= action < len(_OUTCOMES):
            raise IllegalMoveError(f"{action} is not a chance outcome")
        return _OUTCOMES[action]

    def __str__(self) -> str:
        return str(self.position)


class _Observer:
    def __init__(self, start: Position) -> None:
        planes = np.zeros(layout(start).shape, np.float32)
        self.tensor, self.dict = planes.reshape(-1), {"observation": planes}

    def set_from(self, state: State, player: int) -> None:
        native.write_observations([state.position], ("red", "blue")[player], self.tensor)

    def string_from(self, state: State, player: int) -> str:
        return str(state.position)


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """An engine as an OpenSpiel bot for either seat, with the limits of `Engine.search`."""

    def __init__(
        self,
        engine: Engine | None = None,
        *,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
    ) -> None:
        super().__init__()
        check_type("engine", engine, Engine | None, "an Engine")
        self._limits: dict[str, Any] = {"time": time, "nodes": nodes, "depth": depth}
        check_limits(**self._limits)
        self.engine = Engine() if engine is None else engine

    def step(self, state: State) -> int:
        check_type("state", state, State, "of a stalemaze game")
        check_network(self.engine, state.position.game)
        best = self.engine.search(state.position, **self._limits)
        return native.action_of(state.position, best.move)

    def restart_at(self, state: State) -> None:
        """The bot needs nothing but the state that it is asked about."""

    def is_clonable(self) -> bool:
        return True

    def clone(self) -> Bot:
        """A bot with an equal engine of its own."""
        return copy.deepcopy(self)

    def __reduce__(self) -> tuple[Any, ...]:
        # The C++ half holds nothing, and cannot be pickled.
        return _blank_bot, (type(self),), vars(self)


def _blank_bot(kind: type[Bot]) -> Bot:
    bot = kind.__new__(kind)
    pyspiel.Bot.__init__(bot)
    return bot


def load_game(
    game: str = "trails", variant: str | None = None, *, seed: int = 0, **deal: Any
) -> Any:
    """The OpenSpiel game that starts from `trails(variant, seed=seed, ...)` or `cardmaze(...)`."""
    if read_int("seed", seed) >= 2**31:
        raise InvalidArgumentError(f"OpenSpiel takes seeds below 2**31, not {seed}")
    if refused := deal.keys() & {"near_end", "random_opening"}:
        raise ArgumentTypeError(f"{min(refused)} is not an option in OpenSpiel")
    view = native.Starts(game, {"variant": variant, **deal}).deal(seed).view()
    defaults = (TrailsGame if game == "trails" else CardmazeGame)._type.parameter_specification
    params = {name: type(defaults[name])(it) for name, it in deal.items() if it is not None}
    if isinstance(view, TrailsView):
        params["special_jump"] = view.special_jump or "none"
        params["walls"] = list(view.cells.values()).count("wall")
    else:
        params["variant"] = int(variant or 1)
    return pyspiel.load_game(f"stalemaze_{game}", {**params, "seed": int(seed)})


for _class in (TrailsGame, CardmazeGame):
    pyspiel.register_game(_class._type, _class)
