"""A review's plot, as SVG."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from .pictures import Svg

_WIDTH, _LEFT, _RIGHT = 680, 50, 660
_PANEL, _HALF = 170, 60
_MARK_COLOURS = {"?!": "#f6f1e4", "?": "#ffc83d", "??": "#ff7a29"}


def plot(
    scores: Sequence[float], marks: Sequence[str | None], luck: Sequence[tuple[int, float]]
) -> Svg:
    """Takes Red's score after each move, and Red's gain by each roll with the moves before it."""
    moves = max(len(scores), 1)
    parts = [*_panel("Red's expected score", list(enumerate(scores, 1)), moves, 1)]
    for number, (score, mark) in enumerate(zip(scores, marks, strict=True), 1):
        if mark:
            parts.append(_dot(_x(number, moves), -_HALF * score, mark))
    for place, mark in enumerate(_MARK_COLOURS):
        x = _RIGHT - 110 + 44 * place
        parts += [_dot(x, -_HALF - 16, mark), f'<text x="{x + 8}" y="{-_HALF - 12}">{mark}</text>']
    panels = ["".join(parts)]
    if luck:
        sums = list(itertools.accumulate(gain for _, gain in luck))
        points = [(number, total) for (number, _), total in zip(luck, sums, strict=True)]
        most = max(1, *map(abs, sums))
        panels.append("".join(_panel("Red's luck less Blue's, summed", points, moves, most)))
    height = _PANEL * len(panels) + 10
    placed = "".join(
        f'<g transform="translate(0 {_PANEL * row + 92})">{panel}</g>'
        for row, panel in enumerate(panels)
    )
    return Svg(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}" '
        'style="max-width:100%" role="img" aria-label="The review, move by move" fill="#9aa3c7" '
        'font-family="Verdana, DejaVu Sans, sans-serif" font-size="11">'
        f'<rect width="{_WIDTH}" height="{height}" rx="14" fill="#232840"/>{placed}</svg>'
    )


def _x(number: int, moves: int) -> float:
    return round(_LEFT + (_RIGHT - _LEFT) * number / moves, 1)


def _dot(x: float, y: float, mark: str) -> str:
    return f'<circle cx="{x}" cy="{y:.1f}" r="4" fill="{_MARK_COLOURS[mark]}" stroke="#232840"/>'


def _panel(
    title: str, points: Sequence[tuple[int, float]], moves: int, most: float
) -> Iterator[str]:
    """An area chart around y = 0, red above and blue below."""
    yield f'<text x="{_LEFT}" y="{-_HALF - 12}" font-size="13" fill="#f6f1e4">{title}</text>'
    size = f'width="{_RIGHT - _LEFT}" height="{2 * _HALF}"'
    yield f'<rect x="{_LEFT}" y="{-_HALF}" {size} fill="#343b5c"/>'
    for clamp, colour in ((max, "#e5383b"), (min, "#3f82ff")):
        line = "".join(f"L{_x(at, moves)} {-_HALF * clamp(it, 0) / most:.1f}" for at, it in points)
        yield f'<path d="M{_LEFT} 0{line}V0z" fill="{colour}"/>'
    yield f'<path d="M{_LEFT} 0H{_RIGHT}" stroke="#9aa3c7"/>'
    for y, label in ((-_HALF, f"+{most:.1f}"), (0, "0"), (_HALF, f"-{most:.1f}")):
        yield f'<text x="{_LEFT - 6}" y="{y + 4}" text-anchor="end">{label}</text>'
    step = next(
        it * 10**power for power in range(7) for it in (1, 2, 5) if moves <= it * 10**power * 10
    )
    for number in range(0, moves + 1, step):
        label = str(number) if number else "move"
        yield f'<text x="{_x(number, moves)}" y="{_HALF + 16}" text-anchor="middle">{label}</text>'
