"""Pictures of positions and games."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from .._native import Position, play
from .._native.play import Geometry, sprite_names

__all__ = ["Geometry", "Label", "Svg", "labels", "sprite", "sprite_names", "svg"]


class Svg(str):
    """The text of an SVG file. A notebook shows it as the picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(f"<SVG of {len(self)} characters>")


def svg(
    subject: Position | play.Game,
    *,
    size: int | None = None,
    coordinates: bool = True,
    last_move: str | None = None,
    targets: bool | Iterable[str] = False,
    verdicts: Mapping[str, bool] | None = None,
    arrows: Iterable[str] | Mapping[str, float] | None = None,
    heat: Mapping[str, float] | None = None,
    red: str | None = None,
    blue: str | None = None,
    caption: str | None = None,
    selected: str | None = None,
    lifted: str | None = None,
    flat: bool = False,
) -> str:
    """The picture of a position or a game as SVG text, which draws itself in a notebook.

    `size` is the width in pixels. `targets` marks where legal moves end: those listed, or all for
    True. `arrows` are moves, or map moves to weights from 0 to 1. `heat` maps squares or moves to
    values, such as a policy; a move tints the square where it ends. `verdicts` maps moves to
    whether they win, and marks each with a tick or a cross. `red` and `blue` are names, and
    `caption` is a line below the picture. A game brings its own die and last move, and its tags
    Red, Blue and Caption.

    `selected` outlines a square or area, and `lifted` leaves out the mover's token there. `flat`
    uses only what SDL_image, and so pygame, can draw; the text is then left to `labels`.
    """
    return Svg(play.svg(subject, locals()))


@dataclass(frozen=True)
class Label:
    """A piece of text that a flat picture leaves for you to draw. Lengths are in pixels."""

    text: str
    x: float
    y: float
    """From the picture's top edge to the baseline."""
    anchor: float
    """The part of the text's width that lies left of `x`: 0, 0.5 or 1."""
    size: float
    colour: int
    """As 0xRRGGBB."""


def labels(
    subject: Position | play.Game,
    *,
    size: int | None = None,
    coordinates: bool = True,
    lifted: str | None = None,
    red: str | None = None,
    blue: str | None = None,
    caption: str | None = None,
) -> list[Label]:
    """The text of the picture that `svg` draws with the same arguments."""
    return [Label(*fields) for fields in play.labels(subject, locals())]


def sprite(name: str, *, size: int = 76) -> str:
    """One piece, card, die or mark as flat SVG, `size` pixels square. See `sprite_names`.

    All sprites share one scale, at which a card fills the square.
    """
    return Svg(play.sprite(name, size))
