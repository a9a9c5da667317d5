"""Show the best moves of a position.

Show the best moves, each with its value for the mover (-1 to 1) and its line. Ctrl-C ends the
search early.
"""

from __future__ import annotations

import argparse

from . import _options, _searching


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--count", type=int, default=3, help="moves to show (3)")
    parser.add_argument(
        "--moves", type=lambda text: text.split(","), help="only these, as in d4,e5"
    )
    _searching.add_options(parser)


def run(arguments: argparse.Namespace) -> int:
    options = _options.given(arguments, "count", "moves") | _options.limits_from(arguments)
    with _searching.prepared(arguments) as (position, engine):
        lines = engine.analyse(position, **options)
    _searching.print_lines(position, lines, as_json=arguments.json)
    return 0
