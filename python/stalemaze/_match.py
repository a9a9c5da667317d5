"""Matches and round robins."""

from __future__ import annotations

import contextlib
import functools
import itertools
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypeAlias

from ._entrant import Entrant, Player, listed, runs_in_python
from ._errors import ArgumentTypeError, InvalidArgumentError
from ._native import MAX_ENTRANTS, Arena, read_bool
from ._progress import progress_bar
from ._results import MatchGame, MatchResult, Rating, TournamentResult

_Fixture: TypeAlias = tuple[int, int, int]

# A task makes its players anew, so it should hold more than one game.
_GAMES_PER_RAY_TASK = 8


@dataclass(frozen=True)
class Sprt:
    """A sequential test of H0, that `a` is `elo0` above `b`, against H1, that it is `elo1` above.

    `alpha` is the chance of accepting H1 when H0 holds, and `beta` the reverse.
    """

    elo0: float
    elo1: float
    _: KW_ONLY
    alpha: float = 0.05
    beta: float = 0.05


def match(
    a: Player | Entrant,
    b: Player | Entrant,
    game: str = "trails",
    variant: str | None = None,
    *,
    games: int = 200,
    seed: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    sprt: Sprt | None = None,
    path: str | os.PathLike[str] | None = None,
    threads: int | None = None,
    ray: bool = False,
    progress: bool = True,
    random_opening: bool = True,
    width: int | None = None,
    height: int | None = None,
    walls: int | None = None,
    plain_jumps: bool | None = None,
    limit: int | None = None,
) -> MatchResult:
    """Plays `games` games in pairs, with seats swapped on the same deal, opening and dice.

    A player is an `Engine`, "random", "textbook", a function from a position to a move, or an
    `Entrant` that holds one of these. One that raises or plays an illegal move forfeits the game.
    `time`, `nodes` and `depth` limit each move of the engines and baselines.

    `sprt` ends the match as soon as it has a verdict. Each game is added to `path` as it ends,
    and games already there are not played again. `threads` games are played at once: by default
    on all cores, but on one if a player is a Python function. `ray=True` plays on Ray instead.

    Trails starts from random central placements unless `random_opening` is false. `variant` and
    the last five options are those of `trails()` and `cardmaze()`.
    """
    settings = dict(locals())
    del settings["a"], settings["b"]
    return _play([a, b], settings).matches[0]


def tournament(
    players: Iterable[Player | Entrant] | Mapping[str, Player | Entrant],
    game: str = "trails",
    variant: str | None = None,
    *,
    games: int = 200,
    seed: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    path: str | os.PathLike[str] | None = None,
    threads: int | None = None,
    ray: bool = False,
    progress: bool = True,
    random_opening: bool = True,
    width: int | None = None,
    height: int | None = None,
    walls: int | None = None,
    plain_jumps: bool | None = None,
    limit: int | None = None,
) -> TournamentResult:
    """Plays a `match` of `games` games between each two players, and rates them all.

    `players` is a list, or a dict from names to players.
    """
    settings = dict(locals())
    del settings["players"]
    if isinstance(players, Mapping):
        players = [
            Entrant(**{**vars(_entrant(player)), "name": name}) for name, player in players.items()
        ]
    elif isinstance(players, str) or not isinstance(players, Iterable):
        raise ArgumentTypeError(f"players must be a list or a dict, not {type(players).__name__}")
    return _play(players, settings)


def _entrant(player: Player | Entrant) -> Entrant:
    return player if isinstance(player, Entrant) else Entrant(player)


def _play(players: Iterable[Player | Entrant], settings: dict[str, Any]) -> TournamentResult:
    if not isinstance(settings.get("sprt"), Sprt | None):
        raise ArgumentTypeError(f"sprt must be an Sprt, not {type(settings['sprt']).__name__}")
    on_ray, progress = (read_bool(name, settings[name]) for name in ("ray", "progress"))
    entrants = [_entrant(player) for player in itertools.islice(players, MAX_ENTRANTS + 1)]
    if len(entrants) > MAX_ENTRANTS:
        raise InvalidArgumentError(f"a tournament has at most {MAX_ENTRANTS} players")
    if settings["threads"] is None and any(map(runs_in_python, entrants)):
        settings["threads"] = 1
    limits = (settings["time"], settings["nodes"], settings["depth"])
    field = [listed(entrant, limits, settings["threads"] != 1) for entrant in entrants]

    with contextlib.closing(Arena(field, settings)) as arena:
        total = int(settings["games"]) * len(field) * (len(field) - 1) // 2
        done = total - len(arena.missing())
        with progress_bar(progress, total=total, initial=done, unit="game") as bar:

            def game_over(score: float) -> None:
                if len(field) == 2:
                    bar.set_postfix_str(f"score {score:.1%}", refresh=False)
                bar.update()

            if on_ray:
                _run_on_ray(arena, field, settings, game_over)
            else:
                arena.run(game_over)
        return _results(arena)


def _play_apart(field: list[Any], settings: dict[str, Any], fixtures: list[_Fixture]) -> list[str]:
    return Arena(field, settings).play_apart(fixtures)


def _run_on_ray(
    arena: Arena, field: list[Any], settings: dict[str, Any], game_over: Callable[[float], None]
) -> None:
    from . import _ray

    def tasks() -> Iterator[list[_Fixture]]:
        missing = iter(arena.missing())
        while task := list(itertools.islice(missing, _GAMES_PER_RAY_TASK)):
            yield task

    if arena.score(0, 1)["verdict"] or not arena.missing():
        return
    play = functools.partial(_play_apart, field, {**settings, "seed": arena.seed(), "path": None})
    with contextlib.closing(_ray.run(play, tasks())) as finished:
        for record in itertools.chain.from_iterable(finished):
            arena.add_record(record)
            standing = arena.score(0, 1)
            game_over(standing["score"])
            if standing["verdict"]:
                break


def _results(arena: Arena) -> TournamentResult:
    names, seed = arena.names(), arena.seed()
    series: dict[tuple[int, int], list[MatchGame]] = {}
    for red, blue, pair, result, forfeit, start, dice, moves in arena.games():
        game = MatchGame(
            red=names[red],
            blue=names[blue],
            pair=pair,
            result=result,
            forfeit=forfeit,
            start=start,
            seed=dice,
            moves=moves,
        )
        series.setdefault((min(red, blue), max(red, blue)), []).append(game)
    matches = [
        MatchResult(a=names[a], b=names[b], seed=seed, games=games, **arena.score(a, b))
        for (a, b), games in sorted(series.items())
    ]
    ratings = [
        Rating(name=names[entrant], elo=elo, elo_interval=interval, score=score, games=games)
        for entrant, elo, interval, score, games in arena.ratings()
    ]
    return TournamentResult(seed=seed, ratings=ratings, matches=matches)
