"""`stalemaze demo`."""

from __future__ import annotations

import argparse
import textwrap
import time
from typing import Any

from .._engine import Engine
from .._game import Game
from .._native import cardmaze, trails
from .._native.play import check_limits
from .._playing import note_seats, rules
from .._terminal.drawing import draw
from .._terminal.report import print_game
from .._terminal.screen import Screen
from . import _options

# Seconds for a search, which plans a whole Cardmaze turn, and to show each move.
_PACE = {"trails": (0.1, 0.3), "cardmaze": (0.04, 0.03)}
# About twice the usual length; it bounds the demo's time.
_CARDMAZE_TURNS = 250


def add_parser(subparsers: _options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "demo",
        help="watch the engine play both games",
        description="The engine plays one quick game of Trails and one of Cardmaze against itself.",
    )
    parser.add_argument("--seed", type=int, help="fixes the deals and dice (default: a fresh one)")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each game")
    _options.add_engine_options(parser)
    _options.add_limit_options(parser)
    parser.set_defaults(run=_run)


def _watch(game: Game, engine: Engine, limits: dict[str, Any], screen: Screen) -> None:
    screen.say(textwrap.fill(rules(game.start)[0], 78))
    screen.frame(draw(game, screen))
    while game.result is None:
        due = time.monotonic() + _PACE[game.start.game][1]
        game.play(engine.search(game.position, **limits).move)
        if screen.live:
            time.sleep(max(0, due - time.monotonic()))
            screen.frame(draw(game, screen))
    if not screen.live:
        plies = " ".join(ply for ply, _ in game.history)
        screen.frame(["", *textwrap.wrap(plies, 78), "", *draw(game, screen)])
    screen.say()


def _run(arguments: argparse.Namespace) -> int:
    seed, screen, engine = arguments.seed, Screen(), _options.engine_from(arguments)
    for start in (trails(seed=seed), cardmaze(seed=seed, limit=_CARDMAZE_TURNS)):
        game = Game(start, seed=seed)
        note_seats(game, {"red": "engine", "blue": "engine"}, engine.options["level"])
        limits = _options.limits_from(arguments) or {"time": _PACE[start.game][0]}
        check_limits(**limits)
        if not arguments.json:
            _watch(game, engine, limits, screen)
            continue
        while game.result is None:
            game.play(engine.search(game.position, **limits).move)
        print_game(game)
    if not arguments.json:
        screen.say("Your turn: stalemaze play trails, or stalemaze play cardmaze")
    return 0
