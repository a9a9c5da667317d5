"""Saving a game without losing what a file holds."""

from __future__ import annotations

import os
from pathlib import Path

from .._core.errors import InvalidArgumentError
from .._play.game import Game


class GameFiles:
    """Replaces only a file that this game was read from or saved to, unless that has changed."""

    def __init__(self) -> None:
        self._known: list[tuple[Path, bytes]] = []

    def adopt(self, path: Path) -> None:
        if os.path.isfile(path):
            others = [it for it in self._known if it[0] != path]
            self._known = [*others, (path, path.read_bytes())]

    def check(self, path: Path, advice: str) -> None:
        if not os.path.isfile(path) or path.stat().st_size == 0:
            return
        own = [data for known, data in self._known if known.exists() and path.samefile(known)]
        if not own or path.read_bytes() not in own:
            fault = "has been changed by another program" if own else "already exists"
            raise InvalidArgumentError(f"{path} {fault}: {advice}")

    def save(self, game: Game, path: Path, *, replace: bool = False) -> None:
        if not replace:
            self.check(path, "save under another name, or use save! to replace it")
        game.save(path)
        self.adopt(path)
