"""Draw a position or a recorded game as SVG.

Draw a position, a new deal or a recorded game as SVG.
"""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path

from .._core.errors import InvalidArgumentError
from .._native import Position
from .._native.play import replace_file
from .._play.game import Game
from .._play.pictures import svg
from . import _options
from ._outputs import add_force_option, check_output
from ._records import add_record_options, chosen_game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", help="a record file, a position, trails or cardmaze")
    parser.add_argument("-o", "--output", type=Path, help="the SVG file (standard output)")
    parser.add_argument("--moves", type=int, help="of a record: after this many moves (all)")
    parser.add_argument("--size", type=int, help="the width in pixels")
    parser.add_argument("--targets", action="store_true", help="mark the legal moves")
    parser.add_argument("--arrows", nargs="+", metavar="MOVE", help="draw moves as arrows")
    parser.add_argument(
        "--coordinates",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="label files and ranks",
    )
    parser.add_argument("--flat", action="store_true", help="for SDL_image: no references, no text")
    add_force_option(parser)
    _options.add_deal_options(parser)
    add_record_options(parser)


def _subject(arguments: argparse.Namespace) -> Position | Game:
    source = arguments.source
    if source.split()[:1] in (["trails"], ["cardmaze"]) and not os.path.isfile(source):
        if arguments.moves is not None or arguments.number is not None:
            raise InvalidArgumentError("--moves and --number apply only to a record file")
        return _options.position_from(source, arguments)
    _options.deal_options(arguments, None)
    game = chosen_game(Path(source), arguments)
    if arguments.moves is not None:
        game.go_to(arguments.moves)
    return game


def run(arguments: argparse.Namespace) -> int:
    check_output(arguments.output, "svg", force=arguments.force, inputs=[arguments.source])
    picture = svg(
        _subject(arguments),
        size=arguments.size,
        coordinates=arguments.coordinates,
        targets=arguments.targets,
        arrows=arguments.arrows,
        flat=arguments.flat,
    )
    # Character references keep names right whatever the encoding of standard output.
    data = picture.encode("ascii", "xmlcharrefreplace")
    if arguments.output is None:
        sys.stdout.write(data.decode())
    else:
        replace_file(arguments.output, data)
    return 0
