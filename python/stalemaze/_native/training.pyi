import os
from typing import Any, Literal, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from . import Position, Weights

__all__ = [
    "BATCH",
    "MAX_MOVES",
    "NEWEST_FEATURE_SET",
    "Shard",
    "Trainer",
    "array_shapes",
    "from_weights",
    "generate",
    "to_weights",
]

BATCH: int
MAX_MOVES: int
NEWEST_FEATURE_SET: int

_Path: TypeAlias = str | os.PathLike[str]
_Losses: TypeAlias = tuple[float | None, float | None]

def array_shapes(game: str, feature_set: int, width: int) -> list[tuple[str, list[int]]]: ...
def to_weights(
    game: str, feature_set: int, width: int, numbers: NDArray[np.float32]
) -> Weights: ...
def from_weights(weights: Weights) -> tuple[int, int, NDArray[np.float32]]: ...
def generate(order: dict[str, Any]) -> bytes: ...

@final
class Shard:
    def __new__(cls, path: _Path) -> Shard: ...
    @property
    def game(self) -> Literal["trails", "cardmaze"]: ...
    def __len__(self) -> int: ...
    def sample(self, index: int) -> tuple[Position, float, str | None]: ...
    def examples(
        self, feature_set: int, start: int, stop: int
    ) -> tuple[NDArray[np.int16], list[float], int]: ...

@final
class Trainer:
    def __new__(cls, game: str, feature_set: int, width: int, seed: int) -> Trainer: ...
    @staticmethod
    def load(path: _Path) -> Trainer: ...
    @staticmethod
    def from_weights(weights: Weights) -> Trainer: ...
    @property
    def shape(self) -> tuple[str, int, int]: ...
    @property
    def steps(self) -> int: ...
    def save(self, path: _Path) -> None: ...
    def quantise(self) -> Weights: ...
    def fit(self, shards: list[Shard], rates: list[float], threads: int) -> _Losses: ...
    def validate(self, shards: list[Shard], most: int) -> _Losses: ...
