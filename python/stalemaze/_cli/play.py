"""Play by typing moves.

Play against the engine or another person. Type help during the game.
"""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import Any

from .._core.errors import InvalidArgumentError
from .._native import GAMES
from .._play.game import Game
from .._play.session import Session
from .._terminal.dialogue import Dialogue
from .._terminal.saving import GameFiles
from . import _options
from ._records import add_record_options, chosen_game

_SEATS = ("human", "engine")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("position", nargs="?", help="trails (the default), cardmaze, or a position")
    parser.add_argument("--red", choices=_SEATS, help="who plays Red (human)")
    parser.add_argument("--blue", choices=_SEATS, help="who plays Blue (engine; human at a table)")
    parser.add_argument("--resume", type=Path, metavar="FILE", help="go on with a saved game")
    parser.add_argument("--puzzle", type=Path, metavar="FILE", help="solve a saved puzzle")
    parser.add_argument("--save", type=Path, metavar="FILE", help="save after every move")
    parser.add_argument("--json", action="store_true", help="print one JSON event to a line")
    parser.add_argument(
        "--dice", choices=["seeded", "outside"], help="outside: type each roll and card (seeded)"
    )
    _options.add_deal_options(parser)
    _options.add_engine_options(parser)
    _options.add_limit_options(parser, clock="each side's seconds for the whole game")
    add_record_options(parser)


def _start(arguments: argparse.Namespace) -> dict[str, Any]:
    """The game or the deal, as keywords of a Session."""
    if sum(it is not None for it in (arguments.position, arguments.resume, arguments.puzzle)) > 1:
        raise InvalidArgumentError("give only one of a game to start, --resume and --puzzle")
    is_outside, text = arguments.dice == "outside", arguments.position or "trails"
    if path := arguments.resume or arguments.puzzle:
        _options.deal_options(arguments, None)
        game = chosen_game(path, arguments)
        if arguments.dice == "seeded" != game.dice:
            raise InvalidArgumentError("a game with outside dice has no seed to go on with")
        return {"game": game.public() if is_outside else game, "puzzle": bool(arguments.puzzle)}
    if text in GAMES:
        deal = _options.deal_options(arguments, text)
        return {"game": text, **deal, **_options.given(arguments, "seed", "dice")}
    start = _options.position_from(text, arguments)
    return {"game": Game(start, dice="outside") if is_outside else Game(start, seed=arguments.seed)}


def run(arguments: argparse.Namespace) -> int:
    if arguments.increment is not None and arguments.clock is None:
        raise InvalidArgumentError("--increment needs --clock")
    start, files = _start(arguments), GameFiles()
    # Saving to a file of several games would lose the others.
    own = arguments.resume if arguments.number is None else None
    if own:
        files.adopt(own)
    if arguments.save is not None:
        files.check(arguments.save, "use another name, or go on with it by --resume")
    session = Session(
        **start,
        **_options.given(arguments, "red", "blue", "level"),
        **_options.limits_from(arguments),
        engine=_options.engine_from(arguments),
    )
    file = arguments.save or own
    Dialogue(session, files, file=file, autosave=arguments.save, as_json=arguments.json).run()
    return 0
