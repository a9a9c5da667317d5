"""Training, step 4: test a .nnue file against the built-in network.

Play an SPRT, by default at 10 ms a move. The exit code is 0 if the candidate passes and 1 if not.
"""

from __future__ import annotations

import argparse

from .._matches.match import Sprt
from . import _options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("candidate", help="a .nnue file")
    parser.add_argument("--baseline", metavar="FILE", help="play against this one instead")
    parser.add_argument("--sprt", nargs=2, type=float, metavar=("ELO0", "ELO1"), help="(0 20)")
    parser.add_argument("--games", type=int, help="at most (10000)")
    parser.add_argument("--variant")
    parser.add_argument("--seed", type=int)
    parser.add_argument("--threads", type=int, help="games played at once (all cores)")
    parser.add_argument("--path", help="add each game to this file, and resume from it")
    parser.add_argument("--ray", action="store_true", help="play on Ray")
    _options.add_limit_options(parser)


def run(arguments: argparse.Namespace) -> int:
    from ..training import gate

    names = "candidate", "baseline", "games", "variant", "seed", "threads", "path", "ray"
    options = _options.given(arguments, *names) | _options.limits_from(arguments)
    if arguments.sprt:
        options["sprt"] = Sprt(*arguments.sprt)
    print(result := gate(**options))
    return 0 if result.verdict == "H1" else 1
