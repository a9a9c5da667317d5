"""Thousands of games stepped together."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from .._core.arrays import (
    Array,
    Layout,
    Positions,
    action_numbers,
    allocate,
    layout,
    listed,
    observation_dtype,
)
from .._core.errors import ArgumentTypeError, InvalidArgumentError
from .._native import DEAL_SETTINGS, Position, read_int, read_seed
from .._native import research as native
from .array_pool import ArrayPool
from .league import League, Opponents

_PICKLE_VERSION = 1


@dataclass(frozen=True, eq=False)
class Step:
    """What a step of a `VectorEnv` returns, with a row for each game."""

    obs: Array
    """The next mover's observation: of a new game where one has just ended."""
    mask: Array
    """That player's legal actions."""
    player: Array
    """That player: 0 for Red, 1 for Blue."""
    reward: Array
    """For the player who gave the action: 1 for a win, -1 for a loss, and any shaped reward."""
    terminated: Array
    """Whether the game has ended: by a win, or by the draw at the turn limit."""
    truncated: Array
    """Whether it ended at the turn limit."""
    final_obs: Array
    """A row for each game that ended, in order: its end as the acting player sees it."""
    final_positions: list[Position]
    """The last positions of the same games."""


class VectorEnv:
    """`count` games that take one action each per step. A finished game is replaced by a new deal.

    `game` is "trails" or "cardmaze", with the options of `trails()` or `cardmaze()`, or else a
    position or a list of them to start from. `near_end` starts close to the end: that many plies
    before that of a random game in Trails. In Cardmaze each side has from one to `near_end / 2`
    tokens within that many squares of its target, and the rest in it.
    `random_opening` starts Trails as `match` does, with both tokens placed near the centre.

    The caller moves for both players, unless there is an `opponent`: a level from 1 to 10,
    "random", "textbook", "uct", an `Engine`, a `research.Agent`, an `Entrant` of a match, a
    function from a batch's `(obs, mask)` to its actions, or a list of these from which each game
    draws one. Then `player` is the caller's colour, by default drawn for each game.

    `shaping` weighs a potential-based reward for the lead in mobility (Trails) or in distance
    covered (Cardmaze); `discount` must then be the learner's. Observations are of `dtype` float32
    or uint8. With `forfeit`, an illegal action loses its game instead of raising.

    Steps release the GIL, and their results do not depend on `threads`. A copy or a pickle goes on
    exactly as the original would.
    """

    def __init__(
        self,
        game: str | Positions,
        count: int,
        *,
        seed: int | Sequence[int] | None = None,
        variant: str | None = None,
        width: int | None = None,
        height: int | None = None,
        walls: int | None = None,
        plain_jumps: bool | None = None,
        limit: int | None = None,
        near_end: int | None = None,
        opponent: Opponents | None = None,
        player: Literal["red", "blue"] | None = None,
        shaping: float = 0.0,
        discount: float = 1.0,
        dtype: DTypeLike = np.float32,
        forfeit: bool = False,
        threads: int = 1,
        random_opening: bool = False,
        shared_jump: bool | None = None,
        die: int | None = None,
        wait: int | None = None,
        may_stop: bool | None = None,
        fair: bool | None = None,
    ) -> None:
        given = locals()
        deal = ("variant", "near_end", "random_opening", *(it[0] for it in DEAL_SETTINGS))
        settings: dict[str, Any] = {
            "game": game if isinstance(game, str) else listed(game),
            "count": read_int("count", count),
            "deal": {name: given[name] for name in deal},
            "dtype": observation_dtype(dtype).name,
            "opponent": list(opponent) if isinstance(opponent, list) else opponent,
        }
        plain = ("player", "shaping", "discount", "forfeit", "threads")
        self._configure(settings | {name: given[name] for name in plain})
        self._batch = self._deal(settings["count"], read_seed(None) if seed is None else seed)
        self._untouched = True

    def _configure(self, settings: dict[str, Any]) -> None:
        self._settings = settings
        self._starts = native.Starts(settings["game"], settings["deal"])
        self._layout = layout(self._starts.deal(0))
        self._league = League(settings["opponent"], settings["dtype"])
        count = settings["count"]
        self._columns = {
            "obs": ArrayPool((count, *self._layout.shape), settings["dtype"]),
            "mask": ArrayPool((count, self._layout.actions), np.bool_),
            "player": ArrayPool((count,), np.int8),
            "reward": ArrayPool((count,), np.float32),
            "terminated": ArrayPool((count,), np.bool_),
            "truncated": ArrayPool((count,), np.bool_),
        }

    def _deal(
        self, count: int, seed: Any, position: Positions | None = None, resumes: bool = False
    ) -> native.Batch:
        seeds = one_for_each("seeds", seed, count) if _is_many(seed) else seed
        starts = [position] * count if isinstance(position, Position) else []
        if position is not None and not starts:
            starts = one_for_each("positions", listed(position), count)
        setup = self._starts, self._settings, self._league
        return native.Batch(*setup, count, seeds, starts, resumes)

    def _seeds(self, wanted: Sequence[int | None] | None) -> list[int]:
        """Fills the gaps with the seeds from which the games' next deals follow."""
        last = self._batch.seeds()
        if wanted is None:
            return last
        pairs = zip(one_for_each("seeds", wanted, len(self)), last, strict=True)
        return [own if seed is None else seed for seed, own in pairs]

    def _restart(self, games: list[int], seeds: list[int]) -> None:
        """`reset` for the games at these indices alone."""
        self._batch.replace(games, self._deal(len(games), seeds))

    def __len__(self) -> int:
        return int(self._settings["count"])

    @property
    def layout(self) -> Layout:
        """The shape of one game's arrays."""
        return self._layout

    @property
    def positions(self) -> list[Position]:
        """Where each game stands."""
        return self._batch.positions()

    @property
    def player(self) -> Array:
        """Who moves in each game: 0 for Red, 1 for Blue."""
        return np.array(self._batch.players(), np.int8)

    @property
    def opponent_index(self) -> Array:
        """Each game's opponent, by its place in the list. With no opponent the array is empty."""
        return np.array(self._batch.opponents(), np.int32)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        out: Step | Mapping[str, Array] | None = None,
        position: Positions | None = None,
    ) -> tuple[Array, Array]:
        """Starts new games, and returns their observations and masks. `out` is as in `step`.

        Without a seed, each deal follows from the last. With a list of seeds, each game is the
        one that a `VectorEnv` of one game would get from its seed, or from none for `None`.

        With `position`, or a list with one for each game, these games start there. Against an
        opponent the caller then has the side to move, unless `player` gives it a colour.
        """
        arrays = self._arrays(out)
        if seed is not None or position is not None or not self._untouched:
            seeds = self._seeds(seed) if seed is None or _is_many(seed) else seed  # type: ignore[arg-type]
            self._batch = self._deal(len(self), seeds, position)
        self._untouched = False
        self._batch.observe(arrays)
        return arrays["obs"], arrays["mask"]

    def observe(self) -> tuple[Array, Array]:
        """The observations and masks of the games as they stand."""
        arrays = self._arrays(None)
        self._batch.observe(arrays)
        return arrays["obs"], arrays["mask"]

    def step(self, actions: ArrayLike, *, out: Step | Mapping[str, Array] | None = None) -> Step:
        """Plays one action in each game. If any is illegal, it raises and no game moves.

        No later step overwrites the arrays returned, but for those in `out`: an earlier step to
        overwrite, or a dict with any of its arrays from `obs` to `truncated`.
        """
        return self._step(actions, [], None, out)

    def _step(
        self, actions: ArrayLike, waiting: list[int], seeds: Array | None, out: Any = None
    ) -> Step:
        """`step`, in which the games at the indices `waiting` ignore their actions.

        A game that ends is followed by the one that `reset` deals from its entry in `seeds`.
        """
        numbers, arrays = action_numbers("actions", actions, len(self)), self._arrays(out)
        final_obs, ends = self._batch.step(numbers, waiting, seeds, arrays, self._final_rows)
        self._untouched = False
        return Step(**arrays, final_obs=final_obs, final_positions=ends)

    def _final_rows(self, rows: int) -> Array:
        return allocate((rows, *self._layout.shape), self._settings["dtype"])

    def _arrays(self, out: Step | Mapping[str, Array] | None) -> dict[str, Array]:
        if isinstance(out, Step):
            out = {name: getattr(out, name) for name in self._columns}
        elif out is None:
            out = {}
        elif not isinstance(out, Mapping):
            raise ArgumentTypeError(f"out must be a Step or a dict, not {type(out).__name__}")
        for name, array in out.items():
            self._check_buffer(name, array)
        columns = self._columns.items()
        return {name: out[name] if name in out else pool.take() for name, pool in columns}

    def _check_buffer(self, name: str, array: object) -> None:
        if name not in self._columns:
            raise InvalidArgumentError(f"out may hold {', '.join(self._columns)}, not {name!r}")
        shape, dtype = self._columns[name].shape, self._columns[name].dtype
        if not isinstance(array, np.ndarray) or array.dtype != dtype:
            raise ArgumentTypeError(f"out[{name!r}] must be a NumPy array of {dtype}")
        if array.shape != shape or not array.flags.carray:
            raise InvalidArgumentError(
                f"out[{name!r}] must be writeable, C-contiguous and of the shape {shape}"
            )

    def __repr__(self) -> str:
        return f"<VectorEnv: {len(self)} games of {self._layout.game}>"

    def __getstate__(self) -> dict[str, Any]:
        derived = ("_starts", "_layout", "_league", "_columns", "_batch")
        return {
            "version": _PICKLE_VERSION,
            "attributes": {name: it for name, it in vars(self).items() if name not in derived},
            "positions": self.positions,
            "seeds": self._batch.seeds(),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] != _PICKLE_VERSION:
            raise InvalidArgumentError("this VectorEnv was pickled by a newer stalemaze")
        vars(self).update(state["attributes"])
        self._configure(self._settings)
        self._batch = self._deal(len(self), state["seeds"], state["positions"], resumes=True)


def _is_many(seed: object) -> bool:
    return isinstance(seed, list | tuple | range) or getattr(seed, "ndim", 0) == 1


def one_for_each(name: str, values: Any, count: int) -> list[Any]:
    """Checks the length of a list, or of a range that may be too long to have one."""
    if len(values[: count + 1]) != count:
        raise InvalidArgumentError(f"a list of {name} needs one for each of {count} games")
    return list(values)
