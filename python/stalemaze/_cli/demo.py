"""Watch the engine play both games.

The engine plays one quick game of Trails and one of Cardmaze against itself.
"""

from __future__ import annotations

import argparse
import itertools
import textwrap
import time
from collections.abc import Iterator
from typing import Any

from .._native import cardmaze, check_limits, trails
from .._play.engine import Engine
from .._play.game import Game
from .._terminal.drawing import draw
from .._terminal.json_lines import print_game
from .._terminal.screen import Screen
from . import _options

# Seconds for a search, which plans a whole Cardmaze turn, and to show each move.
_PACE = {"trails": (0.1, 0.3), "cardmaze": (0.04, 0.05)}
# Cardmaze may last thousands of moves. Past this many the pace quickens, so that all the rest
# together take at most twice as long as these.
_CALM_MOVES = 100
_LEAST_THOUGHT = 0.004
_FRAME_TIME = 0.025


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, help="fixes the deals and dice (default: a fresh one)")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each game")
    _options.add_engine_options(parser)
    _options.add_limit_options(parser)


def _moves(game: Game, engine: Engine, limits: dict[str, Any]) -> Iterator[float]:
    """Plays the game out. After each move, gives the seconds for which to show it."""
    thought, pause = _PACE[game.start.game]
    for count in itertools.count(1):
        if game.result is not None:
            return
        haste = max(1, count / _CALM_MOVES) ** 1.5
        budget = limits or {"time": max(thought / haste, _LEAST_THOUGHT)}
        game.play(engine.search(game.position, **budget).move)
        yield pause / haste


def _watch(game: Game, moves: Iterator[float], screen: Screen) -> None:
    screen.say(textwrap.fill(game.start.rules()[0], 78))
    screen.frame(draw(game, screen))
    shown_at, owed = time.monotonic(), 0.0
    for pause in moves:
        owed += pause
        if screen.live and (owed >= _FRAME_TIME or game.result is not None):
            time.sleep(max(0, shown_at + owed - time.monotonic()))
            screen.frame(draw(game, screen))
            shown_at, owed = time.monotonic(), 0.0
    if not screen.live:
        plies = " ".join(ply for ply, _ in game.history)
        screen.frame(["", *textwrap.wrap(plies, 78), "", *draw(game, screen)])
    screen.say()


def run(arguments: argparse.Namespace) -> int:
    seed, screen = arguments.seed, Screen()
    engine, limits = _options.engine_from(arguments), _options.limits_from(arguments)
    check_limits(**limits)
    for start in (trails(seed=seed), cardmaze(seed=seed)):
        game = Game(start, seed=seed)
        game.tags["Red"] = game.tags["Blue"] = f"stalemaze level {engine.options['level']}"
        moves = _moves(game, engine, limits)
        if arguments.json:
            for _ in moves:
                pass
            print_game(game)
        else:
            _watch(game, moves, screen)
    if not arguments.json:
        screen.say("Your turn: stalemaze play trails, or stalemaze play cardmaze")
    return 0
