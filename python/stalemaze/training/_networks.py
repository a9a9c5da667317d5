"""Networks as arrays of floats, for those who fit them with a framework of their own."""

from __future__ import annotations

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core.errors import InvalidArgumentError, check_type
from .._native import Weights
from .._native import training as native
from .._play.engine import WeightsSource


def array_shapes(
    game: str, *, width: int, feature_set: int = native.NEWEST_FEATURE_SET
) -> dict[str, tuple[int, ...]]:
    """The name and the shape of each array of a network."""
    return {name: tuple(axes) for name, axes in native.array_shapes(game, feature_set, width)}


def from_arrays(
    game: str, arrays: Mapping[str, ArrayLike], *, feature_set: int = native.NEWEST_FEATURE_SET
) -> Weights:
    """Quantises the arrays of `array_shapes`. Every number must be from -4 to 4."""
    check_type("arrays", arrays, Mapping, "a dict")
    names = array_shapes(game, width=1, feature_set=feature_set)
    if arrays.keys() != names.keys():
        raise InvalidArgumentError(f"arrays must have exactly the keys {', '.join(names)}")
    try:
        floats = {name: np.array(arrays[name], np.float32, ndmin=1) for name in names}
    except (TypeError, ValueError) as error:
        raise InvalidArgumentError(f"arrays must hold numbers: {error}") from None
    width = floats["transformer"].shape[-1]
    for name, shape in array_shapes(game, width=width, feature_set=feature_set).items():
        if floats[name].shape != shape:
            raise InvalidArgumentError(f"{name} must have shape {shape}, not {floats[name].shape}")
    numbers = np.concatenate([it.ravel() for it in floats.values()])
    return native.to_weights(game, feature_set, width, numbers)


def to_arrays(weights: WeightsSource) -> dict[str, NDArray[np.float32]]:
    """The arrays of a network, as `from_arrays` takes them."""
    shapes, numbers = native.from_weights(Weights(weights))
    parts = np.split(numbers, np.cumsum([math.prod(axes) for _, axes in shapes])[:-1])
    return {name: part.reshape(axes) for (name, axes), part in zip(shapes, parts, strict=True)}
