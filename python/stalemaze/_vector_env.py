"""Thousands of games stepped together."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ._arrays import Array, Layout, Positions, allocate, layout, listed, observation_dtype
from ._errors import ArgumentTypeError, InvalidArgumentError
from ._native import Position, read_int, read_seed
from ._native import research as native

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
    """Whether somebody won."""
    truncated: Array
    """Whether the turn limit was reached."""
    final_obs: Array
    """A row for each game that ended, in order: its end as the acting player sees it."""
    final_positions: list[Position]
    """The last positions of the same games."""


class VectorEnv:
    """`count` games that take one action each per step. A finished game is replaced by a new deal.

    `game` is "trails" or "cardmaze", with the options of `trails()` or `cardmaze()`, or else a
    position or a list of them to start from. `near_end` starts close to the end: that many plies
    before it in Trails, and with every token within that many squares of its target in Cardmaze.

    The caller moves for both players, unless `opponent` is "random" or a level from 1 to 10. Then
    `player` is the caller's colour, by default drawn for each game.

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
        opponent: int | Literal["random"] | None = None,
        player: Literal["red", "blue"] | None = None,
        shaping: float = 0.0,
        discount: float = 1.0,
        dtype: DTypeLike = np.float32,
        forfeit: bool = False,
        threads: int = 1,
    ) -> None:
        deal = {"variant": variant, "limit": limit, "near_end": near_end}
        board = {"width": width, "height": height, "walls": walls, "plain_jumps": plain_jumps}
        self._configure(
            {
                "game": game if isinstance(game, str) else listed(game),
                "count": read_int("count", count),
                "deal": deal | board,
                "dtype": observation_dtype(dtype).name,
                "opponent": opponent,
                "player": player,
                "shaping": shaping,
                "discount": discount,
                "forfeit": forfeit,
                "threads": threads,
            }
        )
        self._deal(read_seed(None) if seed is None else seed)
        self._untouched = True

    def _configure(self, settings: dict[str, Any]) -> None:
        self._settings = settings
        self._starts = native.Starts(settings["game"], settings["deal"])
        self._layout = layout(self._starts.deal(0))
        count = settings["count"]
        self._columns = {
            "obs": ((count, *self._layout.shape), np.dtype(settings["dtype"])),
            "mask": ((count, self._layout.actions), np.dtype(np.bool_)),
            "player": ((count,), np.dtype(np.int8)),
            "reward": ((count,), np.dtype(np.float32)),
            "terminated": ((count,), np.dtype(np.bool_)),
            "truncated": ((count,), np.dtype(np.bool_)),
        }

    def _deal(self, seed: Any) -> None:
        many = isinstance(seed, list | tuple | range) or getattr(seed, "ndim", 0) == 1
        if many and len(seed[: len(self) + 1]) != len(self):
            raise InvalidArgumentError(f"a list of seeds needs one for each of {len(self)} games")
        seeds = list(seed) if many else seed
        self._batch = native.Batch(self._starts, len(self), seeds, self._settings)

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

    def reset(
        self,
        *,
        seed: int | Sequence[int] | None = None,
        out: Step | Mapping[str, Array] | None = None,
    ) -> tuple[Array, Array]:
        """Starts new games, and returns their observations and masks. `out` is as in `step`.

        Without a seed, each deal follows from the last. With a list of seeds, each game is the
        one that a `VectorEnv` of one game would get from its seed.
        """
        arrays = self._arrays(out)
        if seed is not None:
            self._deal(seed)
        elif not self._untouched:
            self._deal(self._batch.seeds())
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

        The arrays returned are new, but for those in `out`: an earlier step to overwrite, or a
        dict with any of its arrays from `obs` to `truncated`.
        """
        try:
            numbers = np.asarray(actions)
        except (TypeError, ValueError) as error:
            raise ArgumentTypeError(f"actions must convert to a NumPy array: {error}") from error
        if numbers.shape != (len(self),):
            wanted = (len(self),)
            raise InvalidArgumentError(f"actions must have the shape {wanted}, not {numbers.shape}")
        if numbers.dtype.kind not in "iu":
            raise ArgumentTypeError(f"actions must be integers, not {numbers.dtype}")
        arrays = self._arrays(out)
        final_obs, ends = self._batch.step(numbers.astype(np.int64), arrays, self._final_rows)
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
        return {name: out[name] if name in out else allocate(*spec) for name, spec in columns}

    def _check_buffer(self, name: str, array: object) -> None:
        if name not in self._columns:
            raise InvalidArgumentError(f"out may hold {', '.join(self._columns)}, not {name!r}")
        shape, dtype = self._columns[name]
        if not isinstance(array, np.ndarray) or array.dtype != dtype:
            raise ArgumentTypeError(f"out[{name!r}] must be a NumPy array of {dtype}")
        if array.shape != shape or not array.flags.carray:
            raise InvalidArgumentError(
                f"out[{name!r}] must be writeable, C-contiguous and of the shape {shape}"
            )

    def __repr__(self) -> str:
        return f"<VectorEnv: {len(self)} games of {self._layout.game}>"

    def __getstate__(self) -> dict[str, Any]:
        derived = ("_starts", "_layout", "_columns", "_batch")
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
        games = (state["positions"], state["seeds"])
        self._batch = native.Batch.resume(self._starts, *games, self._settings)
