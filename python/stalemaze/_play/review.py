"""Post-game analysis: what each move lost, and how lucky each roll was."""

from __future__ import annotations

import dataclasses
import functools
import html
import json
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .._core.extras import require
from .._core.progress import advance, progress_bar
from .._core.view import Player
from .._native import play, read_bool
from .game import Game
from .review_plot import plot

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class ReviewedMove:
    """A player's move beside the best one."""

    number: int
    """Its number among the players' moves, from 1."""
    move: str
    player: Player
    value: float
    """The player's expected score after it."""
    proven: bool
    """Whether `value` is exact under best play."""
    best: str
    """The best move found. It is `move` whenever that lost nothing."""
    loss: float
    """How much more `best` would have scored: 0 or more."""
    mark: str | None
    """What the loss earns: "?!" for a dubious move, "?" for a mistake, "??" for a blunder. In
    Trails, only a move that turns a win into a loss is marked."""


@dataclass(frozen=True)
class ReviewedChance:
    """A roll or a show beside the others that could have come."""

    moves_before: int
    move: str
    player: Player
    """Who rolled, or turned the card over."""
    luck: float
    """The player's expected score after it, less the mean over all the outcomes."""


@dataclass(frozen=True, repr=False)
class Review:
    """What `review` found. Its figures are in expected score, from -1 for a loss to 1 for a win."""

    game: Game
    """A copy of the game that was reviewed."""
    moves: list[ReviewedMove]
    """One entry for each of `game.moves`."""
    chances: list[ReviewedChance]
    """One entry for each roll and show."""
    loss: dict[Player, float]
    """All that each player's moves lost, which measures skill: the less, the better."""
    luck: dict[Player, float]
    """All that each player's rolls and shows gained. Over many games it averages zero."""
    lost_after: int | None
    """The number of the move from which on its player was proven lost, if there is one."""
    _report: str
    _annotated: Game

    def annotated(self) -> Game:
        """The game with this review's marks and comments in place of any earlier review's.

        Your own stay. Like any game it holds its seed: show the players its `public()`.
        """
        return self._annotated.copy()

    def plot(self) -> str:
        """Red's expected score move by move, as SVG text that draws itself in a notebook."""
        scores = [it.value if it.player == "red" else -it.value for it in self.moves]
        luck = [
            (it.moves_before, it.luck if it.player == "red" else -it.luck) for it in self.chances
        ]
        return plot(scores, [it.mark for it in self.moves], luck)

    def to_json(self) -> str:
        """One JSON object with the result, the totals and every entry. It holds no seed."""
        return json.dumps(
            {
                "tags": dict(self.game.public().tags),
                "result": self.game.result,
                "ending": self.game.ending,
                "loss": self.loss,
                "luck": self.luck,
                "lost_after": self.lost_after,
                "moves": [vars(it) for it in self.moves],
                "chances": [vars(it) for it in self.chances],
            }
        )

    def to_frame(self) -> pd.DataFrame:
        """One row for each move, with the fields of `ReviewedMove`."""
        columns = [field.name for field in dataclasses.fields(ReviewedMove)]
        return require("pandas", "pandas").DataFrame(map(vars, self.moves), columns=columns)

    def __repr__(self) -> str:
        return self._report

    def _repr_html_(self) -> str:
        return f"<div>{self.plot()}<pre>{html.escape(self._report)}</pre></div>"


def review(
    game: Game,
    *,
    time: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> Review:
    """Finds the best move in each position of a game, what the played one lost, and the luck.

    `time`, `nodes` and `depth` limit a move's first searches; one that seems to deserve a mark
    gets many times as much. It uses all cores unless `threads` is given, shows a bar in a terminal
    or a notebook unless `progress` is false, and stops at Ctrl-C.
    """
    settings = dict(locals())
    with progress_bar(read_bool("progress", progress), unit="ply") as bar:
        fields = play.review(game, settings, functools.partial(advance, bar))
    fields["moves"] = [ReviewedMove(*it) for it in fields["moves"]]
    fields["chances"] = [ReviewedChance(*it) for it in fields["chances"]]
    return Review(**fields)
