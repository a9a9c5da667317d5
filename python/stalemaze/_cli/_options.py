"""Options that several commands share, under the names that the library uses."""

from __future__ import annotations

import argparse
from typing import Any

from .._core.errors import InvalidArgumentError
from .._native import DEAL_SETTINGS, GAMES, Position
from .._native.research import Starts
from .._play.engine import Engine


def given(arguments: argparse.Namespace, *names: str) -> dict[str, Any]:
    """Those of the options that were given, as keywords."""
    values = {name: getattr(arguments, name, None) for name in names}
    return {name: value for name, value in values.items() if value is not None}


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def add_deal_options(parser: argparse.ArgumentParser) -> None:
    """Adds --variant, --seed and the options of both deals. The caller adds `game`."""
    group = parser.add_argument_group("deal")
    group.add_argument("--variant", help="Trails 1-1 to 3-4 (3-2), Cardmaze 1 to 4 (1)")
    group.add_argument("--seed", type=int, help="makes the run repeatable (default: a fresh one)")
    for name, game, is_flag, words in DEAL_SETTINGS:
        kind: dict[str, Any] = (
            {"action": argparse.BooleanOptionalAction} if is_flag else {"type": int}
        )
        group.add_argument(_flag(name), help=f"{game.title()}: {words}", **kind)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def deal_options(arguments: argparse.Namespace, game: str | None) -> dict[str, Any]:
    """The deal options given, but for the seed. Refuses those that `game` does not have."""
    owners = {"variant": game, **{name: owner for name, owner, *_ in DEAL_SETTINGS}}
    options = given(arguments, *owners)
    for name in options:
        if game is None or owners[name] != game:
            subject = game or "a given position"
            raise InvalidArgumentError(f"{_flag(name)} does not apply to {subject}")
    return options


def add_position_argument(parser: argparse.ArgumentParser) -> None:
    """Adds `position` as a list of words, so that it can be given without quotes."""
    words = "a position in the notation, or just trails or cardmaze for a deal"
    parser.add_argument("position", nargs="+", metavar="POSITION", help=words)


def position_from(text: str, arguments: argparse.Namespace) -> Position:
    """A deal if `text` is the name of a game, or else the position that it spells."""
    if text in GAMES:
        return Starts(text, deal_options(arguments, text)).deal(arguments.seed)
    position = Position(text)
    deal_options(arguments, None)
    return position


def add_limit_options(parser: argparse.ArgumentParser, *, clock: str | None = None) -> None:
    """Adds --time, --nodes and --depth, and --clock with that help and --increment."""
    group = parser.add_argument_group("limits of a search (the first reached ends it)")
    group.add_argument("--time", type=float, help="seconds")
    group.add_argument("--nodes", type=int, help="positions visited")
    group.add_argument("--depth", type=int, help="plies in Trails, turns in Cardmaze")
    if clock:
        group.add_argument("--clock", type=float, help=clock)
        group.add_argument("--increment", type=float, help="seconds added after each move")


def limits_from(arguments: argparse.Namespace) -> dict[str, Any]:
    """The limits given, as keywords of `Engine.search`."""
    return given(arguments, "time", "nodes", "depth", "clock", "increment")


def add_engine_options(parser: argparse.ArgumentParser, *, solving: bool = False) -> None:
    """Adds --threads and --hash-mb, and --level and --algorithm, which the solver would ignore."""
    group = parser.add_argument_group("engine")
    group.add_argument("--threads", type=int, help="search threads (1)")
    group.add_argument("--hash-mb", type=int, help="mebibytes for the table (64)")
    group.add_argument(
        "--weights",
        action="append",
        metavar="FILE",
        help="a .nnue file of your own; one for each game",
    )
    if not solving:
        group.add_argument("--level", type=int, help="strength, 1 to 10 (10)")
        group.add_argument("--algorithm", choices=["minimax", "mcts"], help="the search (minimax)")


def engine_from(arguments: argparse.Namespace) -> Engine:
    """An engine with the options given."""
    return Engine(**given(arguments, "level", "threads", "hash_mb", "algorithm", "seed", "weights"))
