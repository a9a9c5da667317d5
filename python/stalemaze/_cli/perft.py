"""Count move sequences.

Count the sequences of exactly DEPTH plies, chance outcomes included.
"""

from __future__ import annotations

import argparse
import time

from .._core.errors import InvalidArgumentError
from .._terminal.json_lines import print_json
from . import _options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _options.add_position_argument(parser)
    parser.add_argument("--depth", type=int, default=5, help="plies (5)")
    parser.add_argument("--divide", action="store_true", help="also count by first move")
    _options.add_json_option(parser)
    _options.add_deal_options(parser)


def run(arguments: argparse.Namespace) -> int:
    position = _options.position_from(" ".join(arguments.position), arguments)
    depth = arguments.depth
    if arguments.divide and depth < 1:
        raise InvalidArgumentError(f"--divide needs a depth of at least 1, not {depth}")
    started = time.perf_counter()
    moves = sorted(position.legal_moves()) if arguments.divide else []
    by_move = {move: position.play(move).perft(depth - 1) for move in moves}
    count = sum(by_move.values()) if moves else position.perft(depth)
    seconds = time.perf_counter() - started
    if arguments.json:
        fields = {"position": str(position), "depth": depth, "perft": count, "time": seconds}
        print_json(fields | ({"moves": by_move} if arguments.divide else {}))
        return 0
    print(position)
    for move, below in by_move.items():
        print(f"{move:8} {below}")
    print(f"perft {depth}: {count} in {seconds:.3f} s")
    return 0
