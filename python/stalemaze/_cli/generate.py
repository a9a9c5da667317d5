"""Training, step 1: label positions by self-play.

Write files of labelled positions. The same command resumes, and another --seed (0) gives other
games. Without options of a deal, all variants are mixed.
"""

from __future__ import annotations

import argparse

from . import _options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("task", choices=["trails", "cardmaze", "cardmaze-advance"])
    parser.add_argument("directory")
    parser.add_argument("--positions", type=int, required=True)
    parser.add_argument("--weights", metavar="FILE", help="play with this .nnue file")
    parser.add_argument("--effort", type=int, help="of the search behind each label, 1 to 16 (3)")
    parser.add_argument("--solved-squares", type=int, help="Trails: exact labels up to here (16)")
    parser.add_argument("--threads", type=int, help="(all cores)")
    parser.add_argument("--ray", action="store_true", help="play on Ray")
    _options.add_deal_options(parser)


def run(arguments: argparse.Namespace) -> int:
    from ..training import generate

    names = "task", "directory", "positions", "weights", "seed", "effort", "solved_squares"
    deal = _options.deal_options(arguments, arguments.task.partition("-")[0])
    files = generate(**_options.given(arguments, *names, "threads", "ray"), **deal)
    print(*files, sep="\n")
    return 0
