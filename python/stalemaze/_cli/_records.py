"""Record files named on the command line."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from pathlib import Path

from .._core.errors import InvalidArgumentError, InvalidRecordError
from .._play.game import Game, read_games


def add_record_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("record file")
    group.add_argument("--number", type=int, help="which of its games, from 1")
    group.add_argument("--encoding", help="if not UTF-8; such as windows-1252 or cp1251")


def chosen_games(path: Path, arguments: argparse.Namespace) -> Iterator[Game]:
    """The game that --number picks, or else all of them. There is at least one."""
    wanted, count = arguments.number, 0
    if wanted is not None and wanted < 1:
        raise InvalidArgumentError(f"number must be at least 1, not {wanted}")
    try:
        for count, game in enumerate(read_games(path, encoding=arguments.encoding), 1):
            if wanted in (None, count):
                yield game
            if wanted == count:
                return
    except InvalidRecordError as error:
        raise InvalidRecordError(f"{path}: {error}", error.line) from None
    if count < (wanted or 1):
        raise InvalidArgumentError(f"{path} has no game {wanted or 1}: it holds {count}")


def chosen_game(path: Path, arguments: argparse.Namespace) -> Game:
    games = chosen_games(path, arguments)
    game = next(games)
    if next(games, None) is not None:
        raise InvalidArgumentError(f"{path} holds several games: pick one with --number")
    return game
