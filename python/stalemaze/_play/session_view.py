"""All that a screen shows of a Session."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from .._core.view import Player
from .._native import Position

Seat = Literal["human", "engine"]


@dataclass(frozen=True)
class SessionView:
    """All that a screen shows. Sentences are plain text, and "" when there is nothing to say."""

    standing: str
    """Who is to do what, or how the game ended."""
    message: str
    """Why the last command was refused, or its answer."""
    prompt: str
    """What to do, where the board does not make that plain, or how a puzzle stands."""
    activity: str
    """What the engine is doing."""
    news: str
    """The captures of the last turn, and a card that has just been turned up."""
    verdict: str
    """The last move shown, and what the review says of it."""
    comment: str
    """The record's comment on the last move shown."""
    score: str
    """Red's expected score in the position shown, while evaluating."""
    totals: str
    """What each player lost by moves and gained by luck, after a review."""
    rules: list[str] = field(repr=False)
    """The rules, and then the signs and the notation, in paragraphs."""

    picture: str = field(repr=False)
    """The board as SVG, with the selection, the legal moves, and any hint or better move."""
    position: Position
    """The position shown."""
    spots: list[dict[str, str]] = field(repr=False)
    """Each `spot` with `words` on what is there, for those who do not see the picture."""
    selected: str | None
    targets: list[str] = field(repr=False)
    """The legal moves that are marked."""
    hint: dict[str, Any] | None
    """The hint's `move`, `value`, `proven` and `line`."""
    better: str | None
    """What the review prefers to the last move shown."""
    plies: list[dict[str, Any]] = field(repr=False)
    """The plies just played, to animate. Each has its `index` in the history, `move`, `kind`,
    `player`, `from`, `to`, the squares `filled`, the `card` changed, and whether it `captures`."""

    game: Literal["trails", "cardmaze"]
    variant: str | None
    """None if the rules are those of no variant."""
    description: str
    options: dict[str, str] = field(repr=False)
    """The text of each option of the deal, as the next one would have it."""
    outside_dice: bool
    to_move: Seat | None
    """None once the game is over, and while an earlier position is shown."""
    result: Literal["red", "blue", "draw"] | None
    ending: str | None
    shown: int
    """How many of the `moves` that have been played are shown."""
    moves: int
    clocks: dict[Player, float] | None
    """Each side's seconds left."""
    running: Player | None
    """Whose clock is running."""
    paused: bool
    puzzle: Literal["solving", "failed", "solved"] | None
    choices: list[dict[str, str]] = field(repr=False)
    """The outside rolls or cards that may come, each with its `move`, `name` and `sprite`."""
    outcomes: list[dict[str, Any]] = field(repr=False)
    """The latest outside rolls and cards, each with its `ply` and `words`, for `correct`."""
    evaluating: bool
    values: list[float | None] = field(repr=False)
    """Red's expected score after each number of moves from 0, as far as it is known."""
    solved: list[dict[str, Any]] = field(repr=False)
    """While evaluating Trails, each `move` that is proven, and whether it `wins`."""
    marks: list[dict[str, Any]] = field(repr=False)
    """The marked moves, each with its `number`, `move` and `mark`."""
    earlier_games: int
    settings: dict[str, Any]
    """The `red`, `blue`, `level`, `time`, `clock`, `delay` and `size` in force."""
    can: dict[str, bool] = field(repr=False)
    """Whether each command applies now, as in `can["undo"]`."""

    busy: bool
    """Whether the engine has work to do or a move to show."""
    serial: int = field(repr=False)
    """Changes whenever anything does but the clocks."""

    def _repr_svg_(self) -> str:
        return self.picture


def view_from(data: dict[str, Any]) -> SessionView:
    clocks = data["clocks"] and dict(zip(("red", "blue"), data["clocks"], strict=True))
    data = data | {"position": Position(data["position"]), "clocks": clocks}
    return SessionView(**{name: data[name] for name in SessionView.__dataclass_fields__})
