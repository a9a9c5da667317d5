"""Training a network for the engine's own search: generate, fit, quantise and gate."""

from ._data import Data, Examples, generate
from ._fit import History, Losses, fit, quantise
from ._gate import gate
from ._networks import array_shapes, from_arrays, to_arrays

__all__ = [
    "Data",
    "Examples",
    "History",
    "Losses",
    "array_shapes",
    "fit",
    "from_arrays",
    "gate",
    "generate",
    "quantise",
    "to_arrays",
]
