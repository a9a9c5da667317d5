"""New deals like the one on the board."""

from __future__ import annotations

from typing import Any

from .._native import CARDMAZE_VARIANTS, TRAILS_VARIANTS, Position
from .._native.research import Starts
from .._view import TrailsView

VARIANTS = {"trails": TRAILS_VARIANTS, "cardmaze": CARDMAZE_VARIANTS}


def deal(game: str, variant: str | None, seed: int | None = None, **options: Any) -> Position:
    return Starts(game, {"variant": variant, **options}).deal(seed)


def _walls(view: TrailsView) -> int:
    return list(view.cells.values()).count("wall")


def variant_of(position: Position) -> str:
    """The variant nearest to a position, which does not hold its variant's name."""
    view = position.view()
    if isinstance(view, TrailsView):
        jump = [None, "wild", "long"].index(view.special_jump)
        return TRAILS_VARIANTS[4 * jump + min(round(_walls(view) / 5), 3)]
    return CARDMAZE_VARIANTS[view.two_sided + 2 * position.double_size]


def deal_like(old: Position, game: str, variant: str) -> Position:
    """A fresh deal that keeps whatever of the old one's options the variant leaves open."""
    view = old.view()
    if game != old.game:
        return deal(game, variant)
    if not isinstance(view, TrailsView):
        return deal(game, variant, limit=view.limit)
    walls = _walls(view) if variant == variant_of(old) else None
    size = {"width": view.width, "height": view.height}
    return deal(game, variant, walls=walls, plain_jumps=view.plain_jumps, **size)


def menu() -> dict[str, Any]:
    """For each game, its default variant and every variant with a few words on it."""
    return {
        game: {
            "default": variant_of(deal(game, None, seed=0)),
            "variants": [[name, _describe(deal(game, name, seed=0))] for name in names],
        }
        for game, names in VARIANTS.items()
    }


def _describe(position: Position) -> str:
    view = position.view()
    if isinstance(view, TrailsView):
        return f"{view.special_jump or 'plain'}, {_walls(view)} walls"
    return ("two-sided" if view.two_sided else "one-sided") + ", large" * position.double_size
