"""A game's tags as a mapping."""

from __future__ import annotations

from collections.abc import Iterator, MutableMapping

from .._native.play import Game


class Tags(MutableMapping[str, str]):
    """What `Game.tags` gives: changing it changes the game."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def __getitem__(self, name: str) -> str:
        return dict(self._game._tags())[name]

    def __setitem__(self, name: str, value: str) -> None:
        self._game._set_tag(name, value)

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        self._game._remove_tag(name)

    def __iter__(self) -> Iterator[str]:
        return iter(dict(self._game._tags()))

    def __len__(self) -> int:
        return len(self._game._tags())

    def __repr__(self) -> str:
        return repr(dict(self))
