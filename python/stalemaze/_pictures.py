"""Pictures of positions and games."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from ._native import Position, play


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
    arrows: Iterable[str] | Mapping[str, float] | None = None,
    heat: Mapping[str, float] | None = None,
    red: str | None = None,
    blue: str | None = None,
) -> str:
    """The picture of a position or a game as SVG text, which draws itself in a notebook.

    `size` is the width in pixels. `targets` marks where legal moves end: those listed, or all for
    True. `arrows` are moves, or map moves to weights from 0 to 1. `heat` maps squares or moves to
    values, such as a policy; a move tints the square where it ends. `red` and `blue` are names.
    A game brings its own die, last move and names.
    """
    options = {
        "size": size,
        "coordinates": coordinates,
        "last_move": last_move,
        "targets": targets,
        "arrows": arrows,
        "heat": heat,
        "red": red,
        "blue": blue,
    }
    return Svg(play.svg(subject, options))
