"""Who plays each side in the terminal and on the notebook board, and going back in their game."""

from __future__ import annotations

from collections.abc import Mapping
from numbers import Real
from typing import Any

from ._errors import ArgumentTypeError, InvalidArgumentError
from ._game import Game
from ._native import Position

SEATS = ("human", "engine")
_MAX_DELAY = 3600
_ENGINE_NAME = "stalemaze level "


def check_seat(side: str, seat: object) -> str:
    if not isinstance(seat, str) or seat not in SEATS:
        raise InvalidArgumentError(f"{side} must be 'human' or 'engine', not {seat!r:.40}")
    return seat


def check_delay(delay: object) -> float:
    if isinstance(delay, bool) or not isinstance(delay, Real):
        raise ArgumentTypeError(f"delay must be a number, not {type(delay).__name__}")
    if delay < 0 or not delay <= _MAX_DELAY:
        raise InvalidArgumentError(f"delay must be from 0 to {_MAX_DELAY} seconds")
    return float(delay)


def seats_of(game: Game, red: str | None, blue: str | None) -> dict[str, str]:
    """The seats asked for, else those that the game was saved with, else a human as Red."""
    seats = {}
    for side, asked, usual in (("red", red, "human"), ("blue", blue, "engine")):
        saved = game.tags.get(f"{side.title()}Type", "")
        known = saved if saved in SEATS else usual
        seats[side] = known if asked is None else check_seat(side, asked)
    return seats


def level_of(game: Game, level: int | None) -> dict[str, Any]:
    """As a keyword of `Engine`: the level asked for, else the one the game was saved with."""
    if level is not None:
        return {"level": level}
    saved = game.tags.get("Level", "")
    return {"level": int(saved)} if saved in map(str, range(1, 11)) else {}


def note_seats(game: Game, seats: Mapping[str, str], level: int) -> None:
    """Puts who plays into the tags, so that a saved game resumes alike. Given names stay."""
    for side, seat in seats.items():
        tag = side.title()
        if game.tags.get(tag, _ENGINE_NAME).startswith(_ENGINE_NAME):
            if seat == "engine":
                game.tags[tag] = f"{_ENGINE_NAME}{level}"
            else:
                game.tags.pop(tag, None)
        game.tags[f"{tag}Type"] = seat
    game.tags["Level"] = str(level)


def positions(game: Game) -> list[Position]:
    """The position before each move, and the one after the last."""
    every = [game.start, *(position for _, position in game.history)]
    return [position for position in every if position.turn != "chance"]


def at_move(game: Game, moves: int) -> Game:
    """A copy of the game as it stood after that many moves."""
    played = len(game.moves)
    if not 0 <= moves <= played:
        raise InvalidArgumentError(f"moves must be from 0 to {played}, not {moves}")
    earlier = game.copy()
    for _ in range(played - moves):
        earlier.undo()
    return earlier


def undo_human_move(game: Game, seats: Mapping[str, str]) -> None:
    """Takes back a human's last move and the engine's after it, which it would only play again."""
    game._undo_for((seats["red"] == "human", seats["blue"] == "human"))
