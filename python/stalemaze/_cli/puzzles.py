"""Make puzzles of Trails.

Find positions from real play in which exactly one move wins, proven so.
"""

from __future__ import annotations

import argparse

from .._native.play import replace_file
from .._play.puzzles import Puzzles, puzzles
from .._terminal.json_lines import print_json
from . import _options, _outputs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--count", type=int, default=20, help="puzzles of each difficulty (20)")
    parser.add_argument(
        "--difficulty",
        type=int,
        nargs="+",
        default=[6],
        help="the lowest level that may find the move, 1 to 10 (6); several make a graded set",
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="save them as records")
    parser.add_argument("--sheet", metavar="FILE", help="draw them on an .html page")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each")
    _outputs.add_force_option(parser)
    _options.add_deal_options(parser)


def run(arguments: argparse.Namespace) -> int:
    options = _options.deal_options(arguments, "trails") | _options.given(arguments, "seed")
    _outputs.check_output(arguments.output, "smz", force=arguments.force)
    _outputs.check_output(arguments.sheet, "html", force=arguments.force, inputs=[arguments.output])
    found = {
        puzzle.position: puzzle
        for difficulty in arguments.difficulty
        for puzzle in puzzles(arguments.count, difficulty=difficulty, progress=True, **options)
    }
    graded = Puzzles(sorted(found.values(), key=lambda it: it.difficulty))
    for it in graded:
        if arguments.json:
            fields = ("move", "line", "distance", "difficulty")
            print_json({"position": str(it.position)} | {key: getattr(it, key) for key in fields})
        else:
            print(f"{it.position}\n  {it.caption}: {' '.join(it.line)}")
    if arguments.output:
        graded.save(arguments.output)
    if arguments.sheet:
        page = f'<!doctype html><meta charset="utf-8"><title>Puzzles</title>{graded.sheet()}\n'
        replace_file(arguments.sheet, page.encode())
    return 0
