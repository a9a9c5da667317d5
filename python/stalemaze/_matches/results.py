"""What matches and tournaments return."""

from __future__ import annotations

import itertools
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from .._core.extras import require
from .._native import Position
from .._play.game import Game

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, kw_only=True)
class MatchGame:
    """A finished game of a match."""

    red: str
    blue: str
    pair: int
    """Which pair of games between these two players, from 0."""
    result: Literal["red", "blue", "draw"]
    forfeit: str | None
    """What the loser did, if they forfeited or lost on time."""
    start: Position = field(repr=False)
    """The position after the deal and any opening."""
    seed: int = field(repr=False)
    """The seed of the dice and backs."""
    moves: list[str] = field(repr=False)
    ending: Literal["rules", "resignation", "time", "agreement", "forfeit"] = "rules"
    """Why it ended."""
    values: list[float | None] = field(default_factory=list, repr=False, compare=False)
    """For each move, the mover's expected score from -1 to 1, if the player told."""
    nodes: list[int | None] = field(default_factory=list, repr=False, compare=False)
    """For each move, the positions visited, if the player told."""
    times: list[float | None] = field(default_factory=list, repr=False, compare=False)
    """For each move, the seconds that it took."""
    time_control: tuple[float, float] | None = field(default=None, repr=False)
    """The clock and the increment, if the match had them."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        unknown = {name: [None] * len(state["moves"]) for name in ("values", "nodes", "times")}
        ending = "rules" if state["forfeit"] is None else "forfeit"
        vars(self).update({"ending": ending, "time_control": None, **unknown, **state})

    @property
    def winner(self) -> str | None:
        """The winner's name, or None after a draw."""
        return {"red": self.red, "blue": self.blue}.get(self.result)

    def to_game(self) -> Game:
        """The game itself, to draw, step through or save."""
        game = Game(self.start, seed=self.seed)
        game.tags.update(Red=self.red, Blue=self.blue)
        if self.forfeit is not None:
            game.tags["Forfeit"] = self.forfeit
        game.time_control = self.time_control
        # Without a clock the times are no part of the game, which a seed then decides.
        times = self.times if self.time_control else []
        for move, time in itertools.zip_longest(self.moves, times):
            game.play(move, time=time)
        if self.ending != "rules":
            game.end(self.result, self.ending)
        return game


@dataclass(frozen=True, kw_only=True, repr=False)
class MatchResult:
    """The results of player `a` against player `b`. Intervals are at 95%, over pairs of games."""

    a: str
    b: str
    seed: int
    score: float
    """The share of the points that `a` took, from 0 to 1."""
    score_interval: tuple[float, float]
    elo: float
    """How far `a` is above `b`; infinite when one of them took every point."""
    elo_interval: tuple[float, float]
    wins: int
    draws: int
    losses: int
    pairs: tuple[int, int, int, int, int]
    """The pairs in which `a` took 0, 0.5, 1, 1.5 and 2 points."""
    llr: float | None
    """The sequential test's log-likelihood ratio, if there was a test."""
    verdict: Literal["H0", "H1"] | None
    """The hypothesis that the test accepted, if it came to an end."""
    games: list[MatchGame]
    distinct_games: int = 0
    """The games that repeat no other. Repeats count in the score, but not as evidence."""
    limits: dict[str, dict[str, float]] = field(default_factory=dict, compare=False)
    """By name, what bounded each player's thinking. A function has only those of its `Entrant`."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"limits": {}} | state)
        if "distinct_games" not in state:
            played = {
                (it.red, it.start, *(ply for ply, _ in it.to_game().history)) for it in self.games
            }
            vars(self)["distinct_games"] = len(played)

    def to_frame(self) -> pd.DataFrame:
        """One row for each game. `score` is that of `a`, and `moves` is their number."""
        rows = [
            {
                "pair": game.pair,
                "red": game.red,
                "blue": game.blue,
                "result": game.result,
                "score": {self.a: 1.0, self.b: 0.0, None: 0.5}[game.winner],
                "moves": len(game.moves),
                "forfeit": game.forfeit,
                "start": str(game.start),
                "seed": game.seed,
                "ending": game.ending,
            }
            for game in self.games
        ]
        return require("pandas", "pandas").DataFrame(rows)

    def __repr__(self) -> str:
        (low, high), (least, most) = self.score_interval, self.elo_interval
        text = (
            f"{_shown(self.a)} against {_shown(self.b)}: "
            f"+{self.wins} ={self.draws} -{self.losses}, "
            f"score {self.score:.1%} ({low:.1%} to {high:.1%}), "
            f"Elo {self.elo:+.0f} ({least:+.0f} to {most:+.0f})"
        )
        if self.llr is not None:
            verdict = f"accepts {self.verdict}" if self.verdict else "undecided"
            text += f", SPRT {verdict} (LLR {self.llr:.2f})"
        if 0 < self.distinct_games < len(self.games):
            text += f", {self.distinct_games} distinct games"
        return text + _limits(self.limits) + _forfeits(self.games)


@dataclass(frozen=True, kw_only=True)
class Rating:
    """A player's line in the rating table."""

    name: str
    elo: float
    """Elo above the mean of all the players."""
    elo_interval: tuple[float, float]
    score: float
    games: int


@dataclass(frozen=True, kw_only=True, repr=False)
class TournamentResult:
    """The results of a round robin. It prints as the rating table."""

    seed: int
    ratings: list[Rating]
    """Best first."""
    matches: list[MatchResult]
    """One for each two players, with the earlier as `a`."""

    @property
    def games(self) -> list[MatchGame]:
        """The games of all the matches."""
        return [game for match in self.matches for game in match.games]

    def to_frame(self) -> pd.DataFrame:
        """The rating table, indexed by name."""
        columns = ["name", "elo", "elo_low", "elo_high", "score", "games"]
        rows = [(it.name, it.elo, *it.elo_interval, it.score, it.games) for it in self.ratings]
        return require("pandas", "pandas").DataFrame(rows, columns=columns).set_index("name")

    def __repr__(self) -> str:
        width = max(len("name"), *(len(_shown(line.name)) for line in self.ratings))
        lines = [f"{'name':{width}}    Elo     95% interval   score   games"]
        lines += [
            f"{_shown(it.name):{width}}  {it.elo:+5.0f}   {it.elo_interval[0]:+5.0f} to "
            f"{it.elo_interval[1]:+5.0f}  {it.score:6.1%} {it.games:7}"
            for it in self.ratings
        ]
        limits = {name: it for match in self.matches for name, it in match.limits.items()}
        return "\n".join(lines) + _limits(limits) + _forfeits(self.games)


def _shown(text: str) -> str:
    return text if text.isprintable() else repr(text)


def _limits(limits: dict[str, dict[str, float]]) -> str:
    """A limit given to the match does not bind every kind of player."""
    texts = [
        f"{_shown(name)}: {' '.join(f'{kind}={limit}' for kind, limit in own.items()) or 'none'}"
        for name, own in limits.items()
    ]
    return f"\nLimits of {'; of '.join(texts)}" if texts else ""


def _forfeits(games: list[MatchGame]) -> str:
    """A broken player must not pass for a weak one."""
    lost = [game for game in games if game.forfeit is not None]
    if not lost:
        return ""
    loser = lost[0].blue if lost[0].result == "red" else lost[0].red
    return f"\nForfeits: {len(lost)}, the first by {_shown(loser)}: {_shown(lost[0].forfeit or '')}"
