"""What a move does, why one is refused, and what a click means, as plain data."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from .view import Face, Player


@dataclass(frozen=True)
class Capture:
    """An opposing token taken in Cardmaze."""

    square: str | None
    """Where it stood; None if it was replaced in the mover's target."""
    eliminated: bool
    """Whether it left the game rather than going back to its start."""


@dataclass(frozen=True)
class CardChange:
    """A card whose top face changed. A face is None between its turning up and its show."""

    square: str
    before: Face | None
    after: Face | None


@dataclass(frozen=True)
class Effects:
    """Everything that one ply changes, from `Position.effects`."""

    move: str
    kind: str
    """What `Position.move_kind` calls it."""
    player: Player
    filled: list[str]
    """Trails: the squares that get a ball, in the order that the token leaves them."""
    capture: Capture | None
    card: CardChange | None
    """Cardmaze: the card that is rotated, turned over or shown."""
    starts_wait: bool
    """Cardmaze: whether a train stops the token."""
    ends_turn: bool
    """Whether the opponent's turn comes next."""
    result: Literal["red", "blue", "draw"] | None
    """How the game ends, if this ply ends it."""


@dataclass(frozen=True)
class Refusal:
    """Why a move or a click is refused."""

    reason: str
    """A code for the rule that it breaks, such as "waiting", by which to translate it."""
    square: str | None
    """The square to point at, if one is to blame."""
    message: str
    """The reason in English."""

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Click:
    """What `Game.click` gives. With neither a move nor a refusal, only the selection changed."""

    selected: str | None
    """The square or area that is selected now. Pass it to the next click."""
    move: str | None
    """The legal move that the click completed, for you to play."""
    refusal: Refusal | None
