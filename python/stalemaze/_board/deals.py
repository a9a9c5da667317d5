"""New deals like the one on the board."""

from __future__ import annotations

from typing import Any

from .._native import GAMES, Position, variants
from .._native.research import Starts


def deal(game: str, variant: str | None, seed: int | None = None) -> Position:
    return Starts(game, {"variant": variant}).deal(seed)


def deal_like(old: Position, game: str, variant: str) -> Position:
    """A fresh deal that keeps whatever of the old one's options the variant leaves open."""
    return old._deal_like(variant) if game == old.game else deal(game, variant)


def menu() -> dict[str, Any]:
    """For each game, its default variant and every variant with a few words on it."""
    return {game: dict(zip(("default", "variants"), variants(game), strict=True)) for game in GAMES}
