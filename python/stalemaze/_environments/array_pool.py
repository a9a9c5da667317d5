"""Arrays whose memory is used again once nothing refers to them.

The system takes a large freed array's pages back, and faulting in new ones costs more than a step.
"""

from __future__ import annotations

import collections
import math
import weakref
from typing import Any

import numpy as np

from .._core.arrays import Array, allocate

# The allocator reuses smaller blocks by itself.
_LEAST_BYTES = 1 << 17
# A loop holds the last array or two while it asks for the next. Older ones are left to the caller.
_MOST_WATCHED = 4


class _Loan:
    """The `base` of a lent array, which every view of the array keeps alive."""

    def __init__(self, memory: Array) -> None:
        self._memory, self.__array_interface__ = memory, memory.__array_interface__


class ArrayPool:
    """A source of uninitialised arrays of one shape and dtype."""

    def __init__(self, shape: tuple[int, ...], dtype: Any) -> None:
        self.shape, self.dtype = shape, np.dtype(dtype)
        self._is_small = math.prod(shape) * self.dtype.itemsize < _LEAST_BYTES
        self._lent: collections.deque[tuple[weakref.ref[_Loan], Array]] = collections.deque()

    def take(self) -> Array:
        """An array that shares no memory with any that is still in use."""
        if self._is_small:
            return allocate(self.shape, self.dtype)
        memory = self._returned()
        loan = _Loan(allocate(self.shape, self.dtype) if memory is None else memory)
        self._lent.append((weakref.ref(loan), loan._memory))
        return np.asarray(loan)

    def _returned(self) -> Array | None:
        for _ in range(len(self._lent)):
            loan, memory = self._lent.popleft()
            if loan() is None:
                return memory
            self._lent.append((loan, memory))
        if len(self._lent) >= _MOST_WATCHED:
            self._lent.popleft()
        return None
