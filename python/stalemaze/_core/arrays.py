"""Observations, masks and their symmetries."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .._native import Position, cardmaze, read_int, trails
from .._native import research as native
from .errors import ArgumentTypeError, InvalidArgumentError, ResourceError

Array: TypeAlias = NDArray[Any]
Positions: TypeAlias = Position | Iterable[Position]

_MAX_POSITIONS = 2**24


@dataclass(frozen=True)
class Layout:
    """The shape of a game's arrays. It depends on the board's size, but not on the variant."""

    game: Literal["trails", "cardmaze"]
    shape: tuple[int, int, int]
    """An observation's planes, ranks and files. `[plane, 0, 0]` is the viewer's a1."""
    actions: int
    """How many actions there are."""
    planes: tuple[str, ...]
    """The name of each plane."""
    high: tuple[int, ...]
    """The highest value of each plane. The lowest is 0."""
    symmetries: int
    """How many symmetries there are. Number 0 changes nothing."""

    def transform_obs(self, obs: ArrayLike, symmetry: int | ArrayLike) -> Array:
        """One observation or a batch of them under a symmetry, or under one for each row."""
        array = _ending_in("obs", obs, self.shape)
        squares = array.reshape(*array.shape[:-2], self.shape[1] * self.shape[2])
        return self._permuted(squares, array.shape[:-3], symmetry, 0).reshape(array.shape)

    def transform_policy(self, policy: ArrayLike, symmetry: int | ArrayLike) -> Array:
        """One policy or mask, or a batch of them, under a symmetry, or under one for each row."""
        array = _ending_in("policy", policy, (self.actions,))
        return self._permuted(array, array.shape[:-1], symmetry, 1)

    def _permuted(self, array: Array, rows: tuple[int, ...], symmetry: Any, table: int) -> Array:
        """Reorders the last axis by the squares (`table` 0) or the actions (1) of a symmetry."""
        if np.ndim(symmetry) == 0:
            sources = _sources(self.game, self.shape[1:], read_int("symmetry", symmetry))
            return array.take(sources[table], axis=-1)
        symmetries = np.asarray(symmetry)
        if symmetries.shape != rows:
            raise InvalidArgumentError(
                f"symmetry must be one number or of the shape {rows}, not {symmetries.shape}"
            )
        image = allocate(array.shape, array.dtype)
        for number in np.unique(symmetries):
            chosen = symmetries == number
            image[chosen] = self._permuted(array[chosen], (), number, table)
        return image


def blank_position(game: str, height: int, width: int) -> Position:
    """Some position with that game's layout."""
    if game == "cardmaze":
        return cardmaze(seed=0)
    return trails("1-1", seed=0, width=width, height=height)


@functools.cache
def _sources(game: str, board: tuple[int, int], symmetry: int) -> tuple[Array, Array]:
    squares, actions = native.sources(blank_position(game, *board), symmetry)
    return np.array(squares), np.array(actions)


def _ending_in(name: str, values: ArrayLike, shape: tuple[int, ...]) -> Array:
    array = np.asarray(values)
    if array.shape[-len(shape) :] != shape:
        raise InvalidArgumentError(f"the shape of {name} must end in {shape}, but is {array.shape}")
    return array


def listed(positions: Positions) -> list[Position]:
    """A list of one position or of many."""
    if isinstance(positions, Position):
        return [positions]
    if isinstance(positions, str) or not isinstance(positions, Iterable):
        found = type(positions).__name__
        raise ArgumentTypeError(f"expected a Position or a list of them, not {found}")
    batch = list(itertools.islice(positions, _MAX_POSITIONS + 1))
    if len(batch) > _MAX_POSITIONS:
        raise InvalidArgumentError(f"a list may have at most {_MAX_POSITIONS} positions")
    return batch


def allocate(shape: tuple[int, ...], dtype: DTypeLike, *, zeroed: bool = False) -> Array:
    """A new array, or our own error for a lack of memory."""
    try:
        return np.zeros(shape, dtype) if zeroed else np.empty(shape, dtype)
    except MemoryError as error:
        raise ResourceError(str(error)) from None


def action_numbers(name: str, actions: ArrayLike, count: int) -> Array:
    """Checks that there is an integer for each of `count` games, and gives them as int64."""
    try:
        numbers = np.asarray(actions)
    except (TypeError, ValueError) as error:
        raise ArgumentTypeError(f"{name} must convert to a NumPy array: {error}") from error
    if numbers.shape != (count,):
        raise InvalidArgumentError(f"{name} must have the shape {(count,)}, not {numbers.shape}")
    if numbers.dtype.kind not in "iu":
        raise ArgumentTypeError(f"{name} must be integers, not {numbers.dtype}")
    return numbers.astype(np.int64)


def observation_dtype(dtype: DTypeLike) -> np.dtype[Any]:
    """Checks the argument `dtype`."""
    try:
        found = np.dtype(dtype)
    except (TypeError, ValueError):
        found = None
    if found is None or found not in (np.float32, np.uint8):
        raise InvalidArgumentError(f"dtype must be float32 or uint8, not {dtype!r}")
    return found


def layout(positions: Positions) -> Layout:
    """The layout of a position and of all that follow from it, or that a list of them shares."""
    game, (depth, height, width), actions, planes, symmetries = native.describe(listed(positions))
    names, high = zip(*planes, strict=True)
    return Layout(game, (depth, height, width), actions, names, high, symmetries)


def observation(
    positions: Positions,
    *,
    player: Literal["red", "blue"] | None = None,
    dtype: DTypeLike = np.float32,
) -> Array:
    """The planes of a position, or a row of them for each in a list.

    They show what `player` sees, by default the side to move. `dtype` is float32 or uint8, with
    equal values.
    """
    batch = listed(positions)
    obs = allocate((len(batch), *native.describe(batch)[1]), observation_dtype(dtype))
    native.write_observations(batch, player, obs)
    return obs[0] if isinstance(positions, Position) else obs


def legal_mask(positions: Positions) -> NDArray[np.bool_]:
    """Which actions are legal in a position, or a row for each in a list.

    None is legal at a chance node or when the game is over.
    """
    batch = listed(positions)
    mask = allocate((len(batch), native.describe(batch)[2]), np.bool_)
    native.write_masks(batch, mask)
    return mask[0] if isinstance(positions, Position) else mask
