"""A position's board as plain data, from `Position.view`. Squares are keyed by name."""

from __future__ import annotations

from dataclasses import MISSING, dataclass, fields
from typing import Any, Literal

Player = Literal["red", "blue"]
Facing = Literal["north", "east", "south", "west"]
Cell = Literal["free", "wall", "red_token", "blue_token", "red_ball", "blue_ball"]


def _restore(view: Any, state: dict[str, object]) -> None:
    """A pickle may be older than a rule option, which then has its default."""
    vars(view).update({it.name: it.default for it in fields(view) if it.default is not MISSING})
    vars(view).update(state)


@dataclass(frozen=True, kw_only=True)
class TrailsView:
    """A Trails board."""

    width: int
    height: int
    cells: dict[str, Cell]
    """What is on each square: rank 1 from west to east, then rank 2, and so on."""
    tokens: dict[Player, str | None]
    """Where each token stands, once placed."""
    phase: Literal["place", "first_step", "play"]
    special_jump: Literal["wild", "long"] | None
    has_special_jump: dict[Player, bool]
    plain_jumps: bool
    shared_jump: bool = False

    __setstate__ = _restore


@dataclass(frozen=True)
class Face:
    """One side of a Cardmaze card."""

    text: str
    """Its two letters in the notation, such as "Kn"."""
    kind: Literal["butterfly", "kangaroo", "clown", "clock", "napoleon", "train"]
    facing: Facing | None
    """None for a train."""
    exits: tuple[Facing, ...]
    """The ways in which a token may leave the card."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Token:
    """A token on a Cardmaze card."""

    player: Player
    wait: int
    """Its owner's turn ends, 0 to 2, before it may move again."""


@dataclass(frozen=True, kw_only=True)
class CardmazeView:
    """A Cardmaze board."""

    width: int
    height: int
    tops: dict[str, Face | None]
    """The top faces, in the order of `TrailsView.cells`. None while a show is due."""
    backs: dict[str, Face | None]
    """The faces underneath. None where unseen, and with one-sided cards."""
    tokens: dict[str, Token]
    """The tokens on the board."""
    corners: dict[Player, str]
    """Where each player enters."""
    at_start: dict[Player, int]
    in_target: dict[Player, int]
    moves_left: int
    turn_number: int
    limit: int
    two_sided: bool
    die: int = 6
    wait: int = 2
    """The wait of a token that lands on a train."""
    may_stop: bool = False

    __setstate__ = _restore
