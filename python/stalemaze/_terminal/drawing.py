"""Boards as lines of text."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from .._core.view import CardmazeView, Face, Player, TrailsView
from .._play.game import Game
from .screen import Screen, harmless

_FILES = "abcdefghijk"
_WHITE, _GREY, _INK, _LAST_MOVE = 231, 245, 235, 215
_SIDES: tuple[Player, ...] = ("red", "blue")
_SIDE_COLOURS = {"red": 160, "blue": 26}
# The letter in the notation, the symbol, its ink, and the paper unless it is the square's.
_CELLS = {
    "free": (".", " ", None, None),
    "wall": ("x", "╳", 241, 236),  # noqa: RUF001
    "red_token": ("R", "●", _WHITE, _SIDE_COLOURS["red"]),
    "blue_token": ("B", "◆", _WHITE, _SIDE_COLOURS["blue"]),
    "red_ball": ("r", "●", 172, None),
    "blue_ball": ("b", "◆", 37, None),
}
# A short name, and two shades of paper so that neighbours of one kind stay apart.
_CARDS = {
    "butterfly": ("b'fly", (225, 218)),
    "kangaroo": ("kanga", (230, 229)),
    "clown": ("clown", (189, 183)),
    "clock": ("clock", (195, 153)),
    "napoleon": ("Napol", (194, 157)),
    "train": ("train", (254, 251)),
}
_ARROWS = {"west": "<←", "north": "^↑", "south": "v↓", "east": ">→"}
_CARD_WIDTH = 9


def draw(game: Game, screen: Screen, clocks: Mapping[Any, float] | None = None) -> list[str]:
    """The board between the two players' lines, and under them how the game stands."""
    view = game.position.view()
    last = game.moves[-1:]
    lit = set(re.findall(r"[a-k]\d+", "".join(last)))
    board = (
        _trails(view, lit, screen) if isinstance(view, TrailsView) else _cards(view, lit, screen)
    )
    mark = game.marks.get(len(game.moves), ".")
    status = "".join(f"Last move {move}{mark} " for move in last) + game.standing()
    red, blue = (_player(game, view, side, screen) for side in _SIDES)
    if clocks := clocks or game.time_left:
        red, blue = f"{red} {_clock(clocks['red'])}", f"{blue} {_clock(clocks['blue'])}"
    return [blue, *board, red, status]


def _clock(seconds: float) -> str:
    minutes, tenths = divmod(int(10 * seconds), 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def _player(game: Game, view: TrailsView | CardmazeView, side: Player, screen: Screen) -> str:
    parts = [screen.paint(f" {side.title():4} ", _WHITE, _SIDE_COLOURS[side])]
    if name := harmless(game.tags.get(side.title(), "")):
        parts.append(name if len(name) <= 24 else name[:21] + "...")
    if isinstance(view, CardmazeView):
        start = f"{view.at_start[side]} to enter at {view.corners[side]}"
        parts.append(f"({start}, {view.in_target[side]} home)")
    elif view.special_jump:
        parts.append(
            f"({view.special_jump} jump {'left' if view.has_special_jump[side] else 'spent'})"
        )
    return "  " + " ".join(parts)


def _trails(view: TrailsView, lit: set[str], screen: Screen) -> list[str]:
    lines = []
    for rank in range(view.height, 0, -1):
        line = screen.paint(f"{rank:2} ", _GREY)
        for number, file in enumerate(_FILES[: view.width]):
            square = f"{file}{rank}"
            letter, symbol, ink, paper = _CELLS[view.cells[square]]
            shade = _LAST_MOVE if square in lit else (230, 187)[(number + rank) % 2]
            sign = symbol if screen.colour and screen.symbols else letter
            line += screen.paint(f" {sign} ", ink or _GREY, paper or shade)
        lines.append(line.rstrip())
    return [*lines, screen.paint("    " + "  ".join(_FILES[: view.width]), _GREY)]


def _cards(view: CardmazeView, lit: set[str], screen: Screen) -> list[str]:
    # Without colour, ruled lines set the cards apart.
    bar = "" if screen.colour else "|"
    rule = [] if screen.colour else ["   +" + ("-" * _CARD_WIDTH + "+") * view.width]
    lines = [*rule]
    for rank in range(view.height, 0, -1):
        cards = [
            _card(view, f"{file}{rank}", (number + rank) % 2, lit, screen)
            for number, file in enumerate(_FILES[: view.width])
        ]
        for label, halves in zip((rank, ""), zip(*cards, strict=True), strict=True):
            lines.append(screen.paint(f"{label:2} ", _GREY) + bar + bar.join(halves) + bar)
        lines += rule
    files = "".join(file.rjust(len(bar) + 1).center(_CARD_WIDTH + len(bar)) for file in _FILES[:7])
    return [*lines, screen.paint(f"   {files.rstrip()}", _GREY)]


def _card(
    view: CardmazeView, square: str, shade: int, lit: set[str], screen: Screen
) -> tuple[str, str]:
    """The ways out and any token, over the card's name and the back if it has been seen."""
    face, back, token = view.tops[square], view.backs[square], view.tokens.get(square)
    name, papers = _CARDS[face.kind] if face else ("?", (_GREY, _GREY))
    paper = _LAST_MOVE if square in lit else papers[shade]
    upper = screen.paint(f" {_arrows(face, screen):5}", _INK, paper)
    if token is None:
        upper += screen.paint("   ", _INK, paper)
    else:
        sign = f"{token.player[0].upper()}{'~' * token.wait}".center(3)
        upper += screen.paint(sign, _WHITE, _SIDE_COLOURS[token.player])
    return upper, screen.paint(f" {name:5} {back.text if back else '':2}", 238, paper)


def _arrows(face: Face | None, screen: Screen) -> str:
    if face is None:
        return ""
    ways = "".join(signs[screen.symbols] for way, signs in _ARROWS.items() if way in face.exits)
    return ways * 2 if face.kind == "kangaroo" else ways
