"""One game on the board, with who plays it and which of its positions is shown."""

from __future__ import annotations

from typing import Any

from .. import _seats
from .._core.errors import InvalidStateError
from .._native import Position
from .._play.game import Game
from .._play.review import Review


class Sitting:
    """All that the board puts aside at a new deal, and brings back with Previous game."""

    def __init__(self, game: Game, seats: dict[str, str], level: int, time: float | None) -> None:
        self.game, self.seats, self.level, self.time = game, seats, level, time
        self.review: Review | None = None
        self.values: dict[Position, float] = {}
        """Red's expected score."""
        self.positions = _positions(game)
        self.shown = len(self.positions) - 1

    def with_game(self, game: Game) -> Sitting:
        sitting = Sitting(game, dict(self.seats), self.level, self.time)
        sitting.note_seats()
        return sitting

    @property
    def is_browsing(self) -> bool:
        return self.shown < len(self.positions) - 1

    @property
    def to_move(self) -> str | None:
        """The seat whose move the board waits for. Outside dice are a human's to roll."""
        if self.is_browsing or self.game.result:
            return None
        position = self.game.position
        return "human" if position.turn == "chance" else self.seats[position.side]

    def check_current(self) -> None:
        if self.is_browsing:
            raise InvalidStateError("an earlier position is shown: choose Play from here")

    def check_human_to_move(self) -> None:
        self.check_current()
        if self.game.result:
            raise InvalidStateError("the game is over")
        if self.to_move == "engine":
            raise InvalidStateError("it is the engine's turn")

    def note_seats(self) -> None:
        _seats.note_seats(self.game, self.seats, self.level, self.time)

    def follow_game(self) -> None:
        """Call it after any change to the game."""
        self.positions, self.review = _positions(self.game), None
        self.shown = len(self.positions) - 1
        self.note_seats()

    def take_review(self, review: Review) -> None:
        self.review = review
        for position, entry in zip(self.positions, review.moves, strict=False):
            self.set_value(position, entry.value + entry.loss)

    def set_value(self, position: Position, for_side: float) -> None:
        self.values[position] = round(for_side if position.side == "red" else -for_side, 3)

    def better_move(self) -> str | None:
        """What the review prefers to the move that led to the position shown."""
        entry = self.review.moves[self.shown - 1] if self.review and self.shown else None
        return entry.best if entry and entry.mark else None

    def commentary(self) -> dict[str, Any]:
        """The marked moves, and words on the last move shown and on the whole game."""
        review, moves, marks = self.review, self.game.moves, dict(self.game.marks)
        words, totals = [], ""
        if review:
            marks = {it.number: it.mark for it in review.moves if it.mark} | marks
            totals = _by_player("Lost by moves", review.loss, ".2f")
            totals += _by_player(" Luck", review.luck, "+.2f") if review.chances else ""
        if self.shown:
            words.append(f"Last move: {moves[self.shown - 1]}{marks.get(self.shown, '')}")
        if review and (better := self.better_move()):
            words.append(f"loses {review.moves[self.shown - 1].loss:.2f}; {better} was best")
        sentences = [" ".join(words) + "."] if words else []
        if review and review.lost_after == self.shown:
            sentences.append(f"{review.moves[self.shown - 1].player.title()} is proven lost.")
        for it in review.chances if review else ():
            if it.moves_before == self.shown:
                luck = round(it.luck, 2) or 0  # Never -0.00.
                sentences.append(f"{it.player.title()}'s luck with {it.move}: {luck:+.2f}.")
        return {
            "marks": [[number, moves[number - 1], mark] for number, mark in sorted(marks.items())],
            "verdict": " ".join(sentences),
            "totals": totals,
        }


def _by_player(title: str, figures: dict[Any, float], form: str) -> str:
    return f"{title}: Red {figures['red']:{form}}, Blue {figures['blue']:{form}}."


def _positions(game: Game) -> list[Position]:
    """The position before each move, and the one now."""
    before = [game.start, *(position for _, position in game.history)][:-1]
    return [*(position for position in before if position.turn != "chance"), game.position]
