"""Measure speed on this machine.

Measure move generation, random play and search on one thread, as called from Python.
"""

from __future__ import annotations

import argparse
import itertools
import time
from collections.abc import Callable

from .._core.errors import InvalidArgumentError
from .._native import Position, cardmaze, trails
from .._play.engine import Engine
from .._play.game import Game
from .._terminal.json_lines import print_json
from . import _options

_TRAILS = "trails ......../......x./.x...B../....xb../...R..../..x...../.....x../........ r long rb"
_SEARCH_NODES = 50_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--time", type=float, default=0.5, help="seconds for each row (0.5)")
    _options.add_json_option(parser)


def _rate(work: Callable[[int], int], seconds: float) -> float:
    """Repeats `work`, which takes a seed and returns how much it did."""
    started, done = time.perf_counter(), 0
    for seed in itertools.count():
        done += work(seed)
        if (elapsed := time.perf_counter() - started) >= seconds:
            break
    return done / elapsed


def run(arguments: argparse.Namespace) -> int:
    if not 0 < arguments.time <= 3600:
        raise InvalidArgumentError(f"time must be above 0 and at most 3600, not {arguments.time}")
    engine, middle = Engine(hash_mb=1), Position(_TRAILS)
    board, cards = trails(seed=1), cardmaze(seed=1)

    def search(position: Position) -> int:
        engine.reset()
        return engine.search(position, nodes=_SEARCH_NODES).nodes

    def rolled(seed: int) -> Position:
        return Game(cardmaze(seed=seed), seed=seed).position

    rows: list[tuple[str, str, Callable[[int], int]]] = [
        ("Trails perft", "leaves/s", lambda _: middle.perft(6)),
        ("Trails random play", "moves/s", lambda seed: board.play_out(seed=seed)[1]),
        ("Trails search", "nodes/s", lambda _: search(middle)),
        ("Cardmaze perft", "leaves/s", lambda _: cards.perft(10)),
        ("Cardmaze random play", "plies/s", lambda seed: cards.play_out(seed=seed)[1]),
        ("Cardmaze search", "nodes/s", lambda seed: search(rolled(seed))),
    ]
    measured = []
    for name, unit, work in rows:
        rate = _rate(work, arguments.time)
        measured.append({"name": name, "rate": rate, "unit": unit})
        if not arguments.json:
            print(f"{name:21} {rate:15,.0f} {unit}", flush=True)
    if arguments.json:
        print_json({"rows": measured})
    return 0
