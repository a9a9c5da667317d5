"""Measure players against each other.

Play pairs of games with seats swapped, and report score and Elo.
"""

from __future__ import annotations

import argparse
import importlib
import os
import shlex
import sys
from dataclasses import asdict
from typing import Any

from .._core.errors import InvalidArgumentError
from .._matches.entrant import Entrant
from .._matches.external import External
from .._matches.match import Sprt, match, tournament
from .._matches.results import MatchResult
from .._native import BASELINES, GAMES
from .._play.engine import Engine
from .._terminal.json_lines import print_json
from . import _options

_ENGINE_SETTINGS = {
    "level": int,
    "threads": int,
    "hash_mb": int,
    "seed": int,
    "algorithm": str,
    "weights": str,
}
_EXTERNAL_SETTINGS = {"command": str, "timeout": float}
_ENTRANT_SETTINGS = {"name": str, "version": str, "time": float, "nodes": int, "depth": int}

_PLAYERS = """\
A player is a level from 1 to 10, engine, random, textbook, uct, external for a UGI program, or
MODULE:FUNCTION for a Python function from a position to a move. Settings follow after commas: name,
version, time, nodes and depth. An engine also has level, threads, hash_mb, seed, algorithm and
weights, and an external program has command, timeout and option.NAME. More than two players make a
round robin.

examples:
  stalemaze match engine textbook --time 0.05
  stalemaze match 3 2 --game cardmaze --sprt 0 50
  stalemaze match engine "external,command=./bot --ugi,option.hash=16" --clock 10 --increment 0.1
  stalemaze match my_bot:choose textbook,nodes=1000 random --path league.smz
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog, parser.formatter_class = _PLAYERS, argparse.RawDescriptionHelpFormatter
    parser.add_argument("players", nargs="+", metavar="PLAYER", help="two or more; see below")
    parser.add_argument("--game", choices=GAMES, default="trails")
    parser.add_argument("--games", type=int, default=200, help="between each two players (200)")
    parser.add_argument("--threads", type=int, help="games played at once (all cores)")
    parser.add_argument("--path", help="add each game to this file, and resume from it")
    parser.add_argument(
        "--sprt", nargs=2, type=float, metavar=("ELO0", "ELO1"), help="stop once one is accepted"
    )
    parser.add_argument(
        "--random-opening",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="Trails: start from random central placements",
    )
    parser.add_argument("--openings", metavar="FILE", help="start from these positions, one a line")
    parser.add_argument(
        "--opening-moves", type=int, default=0, help="random moves added to each start"
    )
    parser.add_argument(
        "--independent-dice",
        action=argparse.BooleanOptionalAction,
        help="Cardmaze: other dice in a pair's second game (unless both players are built in)",
    )
    parser.add_argument("--ray", action="store_true", help="play on Ray")
    _options.add_json_option(parser)
    _options.add_deal_options(parser)
    _options.add_limit_options(parser, clock="each player's seconds for a game")


def _function(path: str) -> Any:
    module, _, name = path.partition(":")
    # As with `python -m`, modules in the working directory count.
    sys.path.insert(0, os.getcwd())
    try:
        return getattr(importlib.import_module(module), name)
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise InvalidArgumentError(f"cannot load the player {path}: {error}") from error


def _words(command: str) -> list[str]:
    try:
        # On Windows a backslash is part of a path.
        return shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise InvalidArgumentError(f"cannot read the command {command!r}: {error}") from None


def _entrant(text: str) -> Entrant:
    kind, *pairs = text.split(",")
    extra = {"engine": _ENGINE_SETTINGS, "external": _EXTERNAL_SETTINGS}.get(kind, {})
    known = _ENTRANT_SETTINGS | extra
    settings, options = {}, {}
    for pair in pairs:
        key, _, value = pair.partition("=")
        if kind == "external" and key.startswith("option."):
            options[key.removeprefix("option.")] = value
            continue
        key = key.strip().replace("-", "_")
        if key not in known:
            raise InvalidArgumentError(f"{kind} has no setting {key!r}: use {', '.join(known)}")
        try:
            settings[key] = known[key](value)
        except ValueError:
            number = "a whole number" if known[key] is int else "a number"
            raise InvalidArgumentError(f"{key} must be {number}, not {value!r}") from None
    own = {key: settings.pop(key) for key in _ENTRANT_SETTINGS if key in settings}
    if kind == "engine":
        return Entrant(Engine(**settings), **own)
    if kind == "external":
        command = _words(settings.pop("command", ""))
        return Entrant(External(command, options=options, **settings), **own)
    if kind in BASELINES or ":" in kind:
        return Entrant(_function(kind) if ":" in kind else kind, **own)
    if kind.isdecimal() and len(kind) <= 2:
        return Entrant(int(kind), **own)
    kinds = f"a level, engine, {', '.join(BASELINES)}, external or MODULE:FUNCTION"
    raise InvalidArgumentError(f"a player is {kinds}, not {kind!r}")


def _summary(result: MatchResult) -> dict[str, Any]:
    forfeits = sum(game.forfeit is not None for game in result.games)
    return {**vars(result), "games": len(result.games), "forfeits": forfeits}


def run(arguments: argparse.Namespace) -> int:
    players = [_entrant(text) for text in arguments.players]
    options = _options.given(arguments, "game", "games", "seed", "threads", "path", "ray")
    options |= _options.given(arguments, "random_opening", "independent_dice")
    options |= _options.given(arguments, "openings", "opening_moves")
    options |= _options.deal_options(arguments, arguments.game) | _options.limits_from(arguments)
    if len(players) == 2:
        sprt = Sprt(*arguments.sprt) if arguments.sprt else None
        result = match(players[0], players[1], sprt=sprt, **options)
        text, fields = repr(result), _summary(result)
    elif arguments.sprt:
        raise InvalidArgumentError("--sprt needs exactly two players")
    else:
        table = tournament(players, **options)
        ratings, matches = map(asdict, table.ratings), map(_summary, table.matches)
        text = repr(table)
        fields = {"seed": table.seed, "ratings": list(ratings), "matches": list(matches)}
    if arguments.json:
        print_json(fields)
    else:
        print(f"{text}\nSeed: {fields['seed']}")
    return 0
