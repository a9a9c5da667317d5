"""What the terminal and the notebook board share: seats, undo and the words for a game."""

from __future__ import annotations

from collections.abc import Mapping
from numbers import Real
from typing import Any

from ._errors import ArgumentTypeError, InvalidArgumentError, InvalidStateError
from ._game import Game
from ._native import Position
from ._view import CardmazeView, TrailsView

SIDES = ("red", "blue")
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
    for count, before in enumerate(reversed(positions(game)[:-1]), 1):
        if seats[before.side] == "human":
            for _ in range(count):
                game.undo()
            return
    raise InvalidStateError("there is no move of yours to undo")


def last_roll(game: Game) -> int | None:
    rolls = (ply for ply, _ in reversed(game.history) if ply.startswith("roll:"))
    return next((int(ply[-1]) for ply in rolls), None)


def standing(game: Game) -> str:
    """A sentence on who is to do what, or on how the game ended."""
    position = game.position
    view, side = position.view(), position.side.title()
    if position.result == "draw":
        return "The game is drawn: the last turn is over."
    if isinstance(view, TrailsView):
        if position.result is not None:
            return f"{position.result.title()} wins: {side} cannot move."
        due = {"place": "place its token", "first_step": "slide one square", "play": "move"}
        return f"{side} to {due[view.phase]}."
    if position.result is not None:
        home = view.in_target[position.side] == 4
        return f"{side} wins: {'all four are home' if home else 'a taken token has no place'}."
    roll = last_roll(game)
    rolled = "" if roll is None else f" rolled {roll} and"
    if position.legal_moves() == ["pass"]:
        return f"{side}{rolled} must pass."
    return f"{side}{rolled} has {view.moves_left} move{'s' * (view.moves_left != 1)} left."


def rules(position: Position) -> list[str]:
    """The rules of the position's own variant, in a few paragraphs."""
    view = position.view()
    return _trails_rules(view) if isinstance(view, TrailsView) else _cardmaze_rules(view)


def _trails_rules(view: TrailsView) -> list[str]:
    plain = (
        "Jump over one taken square onto the free square behind it, if that square touches one "
        "of your balls."
    )
    special = {
        "wild": "Once a game you may jump over one taken square wherever you land (the star).",
        "long": "Once a game you may jump over any row of taken squares (the star).",
    }
    return [
        "Trails, by Karl Scherer. A player who cannot move loses.",
        "Red places its token on any free square, then Blue. Blue then slides one square, and "
        "from there on the players take turns.",
        "Slide straight in any of the eight directions over free squares. Every square that you "
        "leave or slide over gets a ball of yours and stays taken.",
        *([plain] if view.plain_jumps else []),
        *([special[view.special_jump]] if view.special_jump else []),
    ]


def _cardmaze_rules(view: CardmazeView) -> list[str]:
    two_sided = "A card turns over when a token lands on it, and its new face counts."
    return [
        "Cardmaze, by Karl Scherer. Bring your four tokens through the opponent's corner into the "
        "area behind it.",
        "Each turn the die gives you that many moves, to share among your tokens and all to be "
        "used. A move enters at your own corner, follows an arrow of the card under a token, or "
        "rotates that card a quarter clockwise.",
        "A kangaroo leaps two squares. A token that lands on a train crossing waits for the rest "
        "of this turn and all of your next.",
        *([two_sided] if view.two_sided else []),
        "Landing on an opposing token sends it back to its start. You also win if its four places "
        "are full, or if you arrive when they are full.",
        f"The game is drawn after turn {view.limit}.",
    ]
