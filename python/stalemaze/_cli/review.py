"""Find the mistakes and the luck in recorded games.

Show what each move of a recorded game lost, and how lucky each side was.
"""

from __future__ import annotations

import argparse
from collections.abc import Iterable, Iterator
from pathlib import Path

from .._core.errors import InvalidArgumentError
from .._native.play import Claim, first_title, replace_file
from .._play.game import Game, read_games, write_games
from .._play.review import review
from .._terminal.screen import Screen, harmless
from . import _options
from ._outputs import add_force_option, check_output, same_file
from ._records import add_record_options, chosen_game, chosen_games


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path)
    parser.add_argument(
        "-o", "--output", type=Path, help="write the games again, with marks and comments"
    )
    parser.add_argument("--plot", type=Path, metavar="FILE", help="write one game's plot as SVG")
    parser.add_argument("--threads", type=int, help="moves reviewed at once (one for each core)")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each game")
    add_force_option(parser)
    _options.add_limit_options(parser)
    add_record_options(parser)


def run(arguments: argparse.Namespace) -> int:
    file, output, plot = arguments.file, arguments.output, arguments.plot
    in_place = output is not None and file.is_file() and same_file(file, output)
    if in_place:
        _check_nothing_is_lost(file, arguments)
    check_output(output, "smz", force=arguments.force, inputs=[file])
    check_output(plot, "svg", force=arguments.force, inputs=[file])
    if output and plot and same_file(output, plot):
        raise InvalidArgumentError("--output and --plot name the same file")
    games = [chosen_game(file, arguments)] if plot else chosen_games(file, arguments)
    if in_place:
        games = list(games)
        # No match may add games that the annotated file would lack.
        with Claim(file, "smz") as claim:
            claim.replace("\n".join(map(str, _reviewed(games, arguments))).encode())
    elif output:
        write_games(output, _reviewed(games, arguments))
    else:
        for _ in _reviewed(games, arguments):
            pass
    return 0


def _check_nothing_is_lost(file: Path, arguments: argparse.Namespace) -> None:
    if line := first_title(file, arguments.encoding):
        lost = f"the text outside its games, from line {line}"
    elif arguments.number and sum(1 for _ in read_games(file, encoding=arguments.encoding)) > 1:
        lost = "its other games"
    else:
        return
    raise InvalidArgumentError(f"annotating {file} in place would lose {lost}: use another name")


def _reviewed(games: Iterable[Game], arguments: argparse.Namespace) -> Iterator[Game]:
    """Prints each game's review, and yields the annotated game."""
    screen = Screen()
    for count, game in enumerate(games):
        found = review(game, threads=arguments.threads, **_options.limits_from(arguments))
        if arguments.json:
            screen.say(found.to_json())
        else:
            names = [
                f"{it}: {harmless(game.tags[it])}" for it in ("Red", "Blue") if it in game.tags
            ]
            screen.say("\n".join([*[""] * bool(count), *names, str(found)]))
        if arguments.plot:
            replace_file(arguments.plot, found.plot().encode())
        yield found.annotated()
