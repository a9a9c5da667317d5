"""Who plays each side in the terminal and on the notebook board, and what those two share."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Mapping
from numbers import Real

from .._core.errors import ArgumentTypeError, InvalidArgumentError, InvalidStateError
from .._core.view import TrailsView
from .._native import Position, read_int
from .game import Game

SEATS = ("human", "engine")
MAX_LEVEL = 10
_TIME_TAG = "ThinkingTime"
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


def level_of(game: Game, level: int | None) -> int:
    """The level asked for, else the one that the game was saved with, else the strongest."""
    if level is None:
        saved = game.tags.get("Level", "")
        return int(saved) if saved in map(str, range(1, MAX_LEVEL)) else MAX_LEVEL
    level = read_int("level", level)
    if not 1 <= level <= MAX_LEVEL:
        raise InvalidArgumentError(f"level must be from 1 to {MAX_LEVEL}, not {level}")
    return level


def parse_time(text: str) -> float | None:
    """Seconds of thought as someone typed them. None for no text, which leaves it to the level."""
    with contextlib.suppress(ValueError):
        if 0 <= (seconds := float(text)) < math.inf:
            return seconds
    if text.strip():
        raise InvalidArgumentError(f"time must be seconds from 0, as in 0.5, not {text[:40]!r}")
    return None


def saved_time(game: Game) -> float | None:
    """The seconds of thought that the game was saved with."""
    with contextlib.suppress(InvalidArgumentError):
        return parse_time(game.tags.get(_TIME_TAG, ""))
    return None


def note_seats(game: Game, seats: Mapping[str, str], level: int, time: float | None = None) -> None:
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
    if time is None:
        game.tags.pop(_TIME_TAG, None)
    else:
        game.tags[_TIME_TAG] = str(time)


def completed(position: Position, typed: str) -> str:
    """The move that is meant by a Trails destination, a die's pips or a card's face alone."""
    view, word = position.view(), typed.strip().lower() if isinstance(typed, str) else None
    if isinstance(view, TrailsView) and word in view.cells:
        return f"{view.tokens[position.side] or ''}{word}"
    if position.turn == "chance" and word and len(word) <= 2:
        return f"{'roll' if word.isdigit() else 'show'}:{word}"
    return typed


def at_move(game: Game, moves: int) -> Game:
    """A copy of the game as it stood after that many moves."""
    played = len(game.moves)
    if not 0 <= moves <= played:
        raise InvalidArgumentError(f"moves must be from 0 to {played}, not {moves}")
    earlier = game.copy()
    if moves < played:
        earlier.go_to(moves)
    return earlier


def undo_human_move(game: Game, seats: Mapping[str, str]) -> None:
    """Takes back a human's last move and the engine's after it, which it would only play again."""
    game._undo_for((seats["red"] == "human", seats["blue"] == "human"))


def resign(game: Game, seats: Mapping[str, str]) -> None:
    """Gives up for the only human, or for the one of two who is to move."""
    humans = [side for side, seat in seats.items() if seat == "human"]
    if not humans:
        raise InvalidStateError("no human plays, so nobody can resign")
    loser = humans[0] if len(humans) == 1 else game.position.side
    game.end("blue" if loser == "red" else "red", "resignation")
