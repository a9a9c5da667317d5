"""`stalemaze review`."""

from __future__ import annotations

import argparse
from pathlib import Path

from .._native.play import replace_file
from .._play.game import write_games
from .._play.review import review
from .._terminal.screen import Screen, harmless
from . import _options
from ._records import add_record_options, check_spares, chosen_game, chosen_games


def add_parser(subparsers: _options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "review",
        help="find the mistakes and the luck in recorded games",
        description="Show what each move of a recorded game lost, and how lucky each side was.",
    )
    parser.add_argument("file", type=Path)
    parser.add_argument(
        "-o", "--output", type=Path, help="write the games again, with marks and comments"
    )
    parser.add_argument("--plot", type=Path, metavar="FILE", help="write one game's plot as SVG")
    parser.add_argument("--threads", type=int, help="moves reviewed at once (one for each core)")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each game")
    _options.add_limit_options(parser)
    add_record_options(parser)
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    file, screen, annotated = arguments.file, Screen(), []
    check_spares(file, arguments.plot, "the plot")
    if arguments.number is not None:
        check_spares(file, arguments.output, "one annotated game")
    games = [chosen_game(file, arguments)] if arguments.plot else chosen_games(file, arguments)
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
        if arguments.output:
            annotated.append(found.annotated())
    if arguments.output:
        write_games(arguments.output, annotated)
    return 0
