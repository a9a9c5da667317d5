"""Puzzles of Trails."""

from __future__ import annotations

import functools
import os
from dataclasses import dataclass, field
from typing import Any

from .._core.errors import ArgumentTypeError
from .._core.progress import advance, progress_bar
from .._native import DEAL_SETTINGS, Position, find_puzzles
from .game import Game, write_games
from .pictures import svg


@dataclass(frozen=True)
class Puzzle:
    """A position in which one move is proven to win, and all others to lose."""

    position: Position
    move: str
    """The only move that wins."""
    line: list[str]
    """Best play by both sides, from `move` to the end of the game."""
    distance: int
    """The plies of that line."""
    difficulty: int
    """The lowest level that finds `move` with most seeds."""
    caption: str
    """A line for under its picture, which does not give the answer away."""
    _record: str = field(repr=False)

    @property
    def game(self) -> Game:
        """The puzzle as an ordinary game, whose moves are the solution."""
        return Game.parse(self._record)

    def svg(self, **options: Any) -> str:
        """The position with its caption. It takes the options of `svg`."""
        return svg(self.position, **{"caption": self.caption, **options})

    def _repr_svg_(self) -> str:
        return str(self.svg())


class Puzzles(list[Puzzle]):
    """What `puzzles` gives: a list, which a notebook draws as a sheet."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the puzzles as a file of records."""
        write_games(path, (it.game for it in self))

    def sheet(self) -> str:
        """The numbered pictures as HTML, with the solutions folded away below them."""
        pictures = "".join(
            it.svg(size=300, caption=f"{number}. {it.caption}") for number, it in enumerate(self, 1)
        )
        solutions = "".join(f"<li>{' '.join(it.line)}</li>" for it in self)
        return (
            f'<div style="display:flex;flex-wrap:wrap;gap:12px">{pictures}</div>'
            f"<details><summary>Solutions</summary><ol>{solutions}</ol></details>"
        )

    _repr_html_ = sheet


def puzzles(
    count: int = 20,
    *,
    variant: str = "3-2",
    seed: int | None = None,
    difficulty: int = 6,
    progress: bool = False,
    **options: Any,
) -> Puzzles:
    """Positions of Trails from the engine's own games, in each of which exactly one move wins.

    No level below `difficulty` finds that move with most seeds. The other `options` are those of
    `trails`, such as `width` or `shared_jump`. With one version of the library a seed gives the
    same puzzles everywhere; without one they are fresh. `progress` shows a bar.
    """
    for name in sorted(options.keys() - {setting[0] for setting in DEAL_SETTINGS}):
        raise ArgumentTypeError(f"puzzles() got an unexpected keyword argument {name!r}")
    settings = options | {"variant": variant, "seed": seed, "difficulty": difficulty}
    with progress_bar(progress, total=count, unit=" puzzles") as bar:
        found = find_puzzles(count, settings, functools.partial(advance, bar))
    return Puzzles(Puzzle(*fields) for fields in found)
