"""`stalemaze play`."""

from __future__ import annotations

import argparse
from pathlib import Path

from .._core.errors import InvalidArgumentError
from .._native import check_limits
from .._play.game import Game
from .._play.seats import SEATS, level_of, note_seats, saved_time, seats_of
from .._terminal.dialogue import Dialogue, check_unused
from . import _options
from ._records import add_record_options, chosen_game


def add_parser(subparsers: _options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "play",
        help="play by typing moves",
        description="Play against the engine or another person. Type help during the game.",
    )
    parser.add_argument("position", nargs="?", help="trails (the default), cardmaze, or a position")
    parser.add_argument("--red", choices=SEATS, help="who plays Red (human)")
    parser.add_argument("--blue", choices=SEATS, help="who plays Blue (engine)")
    parser.add_argument("--resume", type=Path, metavar="FILE", help="go on with a saved game")
    parser.add_argument("--save", type=Path, metavar="FILE", help="save after every move")
    parser.add_argument("--json", action="store_true", help="print one JSON event to a line")
    parser.add_argument(
        "--dice", choices=["seeded", "outside"], help="outside: type each roll and card (seeded)"
    )
    _options.add_deal_options(parser)
    _options.add_engine_options(parser)
    _options.add_limit_options(parser, clock="each side's seconds for the whole game")
    add_record_options(parser)
    parser.set_defaults(run=_run)


def _game(arguments: argparse.Namespace) -> Game:
    if arguments.resume is None:
        start = _options.position_from(arguments.position or "trails", arguments)
        if arguments.dice == "outside":
            return Game(start, dice="outside")
        return Game(start, seed=arguments.seed)
    if arguments.position is not None:
        raise InvalidArgumentError("give either a game to start or --resume, not both")
    _options.deal_options(arguments, None)
    game = chosen_game(arguments.resume, arguments)
    if arguments.dice == "seeded" != game.dice:
        raise InvalidArgumentError("a game with outside dice has no seed to go on with")
    return game.public() if arguments.dice == "outside" else game


def _set_clock(game: Game, arguments: argparse.Namespace) -> None:
    if arguments.clock is not None:
        game.time_control = (arguments.clock, arguments.increment or 0)
    elif arguments.increment is not None:
        raise InvalidArgumentError("--increment needs --clock")
    # From here on the game keeps the clocks.
    arguments.clock = arguments.increment = None


def _run(arguments: argparse.Namespace) -> int:
    game = _game(arguments)
    seats = seats_of(game, arguments.red, arguments.blue)
    _set_clock(game, arguments)
    arguments.level = level_of(game, arguments.level)
    if not _options.limits_from(arguments):
        arguments.time = saved_time(game)
    engine, limits = _options.engine_from(arguments), _options.limits_from(arguments)
    check_limits(**limits)
    note_seats(game, seats, arguments.level, arguments.time)
    # Saving to a file of several games would lose the others.
    own = arguments.resume if arguments.number is None else None
    if arguments.save is not None:
        check_unused(arguments.save, own, "use another name, or go on with it by --resume")
    file = arguments.save or own
    Dialogue(
        game, seats, engine, limits, file=file, autosave=arguments.save, as_json=arguments.json
    ).run()
    return 0
