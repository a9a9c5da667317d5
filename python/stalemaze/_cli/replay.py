"""Show the games of a record file.

Check the games of a record file and show them move by move.
"""

from __future__ import annotations

import argparse
import time
from pathlib import Path

from .._core.errors import InvalidArgumentError
from .._play.game import Game
from .._terminal.drawing import draw
from .._terminal.json_lines import print_game
from .._terminal.screen import Screen, harmless
from ._records import add_record_options, chosen_games

_MAX_DELAY = 3600


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path)
    parser.add_argument(
        "--delay", type=float, default=0.5, help="seconds between moves in a terminal (0.5)"
    )
    parser.add_argument("--final", action="store_true", help="show only the last position")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each game")
    add_record_options(parser)


def _show(game: Game, screen: Screen, *, final: bool, delay: float) -> None:
    for name, value in game.tags.items():
        screen.say(f"{name}: {harmless(value)}")
    total = len(game.moves)
    first = total if final else 0
    for moves in range(first, total + 1):
        if moves > first:
            time.sleep(delay if screen.live else 0)
        game.go_to(moves)
        comment = [harmless(game.comment)] if game.comment else []
        screen.frame([f"Move {moves} of {total}", *draw(game, screen), *comment, ""])


def run(arguments: argparse.Namespace) -> int:
    screen, delay = Screen(), arguments.delay
    if not 0 <= delay <= _MAX_DELAY:
        raise InvalidArgumentError(f"delay must be from 0 to {_MAX_DELAY} seconds")
    for game in chosen_games(arguments.file, arguments):
        if arguments.json:
            print_game(game)
        else:
            _show(game, screen, final=arguments.final, delay=delay)
        screen.say(end="")
    return 0
