from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, TypeAlias, final

from numpy.typing import NDArray

from . import Position

__all__ = [
    "MAX_SIMULATIONS",
    "MAX_TREES",
    "Agent",
    "Batch",
    "SelfPlay",
    "Starts",
    "action_of",
    "describe",
    "legal_actions",
    "move_of",
    "sources",
    "transform",
    "write_masks",
    "write_observations",
]

_Array: TypeAlias = NDArray[Any]
_Arrays: TypeAlias = Mapping[str, _Array]
_Settings: TypeAlias = Mapping[str, Any]

MAX_SIMULATIONS: int
MAX_TREES: int

def describe(
    positions: Iterable[Position],
) -> tuple[Literal["trails", "cardmaze"], list[int], int, list[tuple[str, int]], int]: ...
def action_of(position: Position, move: str) -> int: ...
def legal_actions(position: Position) -> list[int]: ...
def move_of(position: Position, action: int) -> str: ...
def transform(position: Position, symmetry: int) -> Position: ...
def sources(position: Position, symmetry: int) -> tuple[list[int], list[int]]: ...
def write_observations(positions: Iterable[Position], player: str | None, out: _Array) -> None: ...
def write_masks(positions: Iterable[Position], out: _Array) -> None: ...

@final
class Starts:
    def __new__(cls, game: str | Iterable[Position], options: dict[str, Any]) -> Starts: ...
    def deal(self, seed: int | None) -> Position: ...
    def replay(self, seed: int, actions: _Array) -> list[Position]: ...

@final
class Batch:
    def __new__(
        cls,
        starts: Starts,
        settings: _Settings,
        league: object,
        count: int,
        seed: int | list[int],
        positions: list[Position],
    ) -> Batch: ...
    @staticmethod
    def resume(
        starts: Starts,
        settings: _Settings,
        league: object,
        positions: Iterable[Position],
        seeds: Iterable[int],
    ) -> Batch: ...
    def replace(self, indices: list[int], other: Batch) -> None: ...
    def positions(self) -> list[Position]: ...
    def seeds(self) -> list[int]: ...
    def players(self) -> list[int]: ...
    def opponents(self) -> list[int]: ...
    def observe(self, out: _Arrays) -> None: ...
    def step(
        self,
        actions: _Array,
        waiting: list[int],
        league: object,
        out: _Arrays,
        allocate: Callable[[int], _Array],
    ) -> tuple[_Array, list[Position]]: ...

@final
class Agent:
    def __new__(cls, settings: _Settings, seed: int) -> Agent: ...
    def start(self, positions: Iterable[Position], explore: bool) -> None: ...
    def request(self, obs: _Array, mask: _Array) -> int: ...
    def respond(self, priors: _Array, values: _Array) -> None: ...
    def decide(self, out: _Arrays) -> list[str]: ...

@final
class SelfPlay:
    def __new__(
        cls, starts: Starts, games: tuple[int, int], batch_size: int, seed: int, settings: _Settings
    ) -> SelfPlay: ...
    def request(self, obs: _Array, mask: _Array) -> int: ...
    def respond(self, priors: _Array, values: _Array) -> None: ...
    def take_finished(self) -> list[tuple[int, int, _Array, _Array, _Array, _Array, _Array]]: ...
