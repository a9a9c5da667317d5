"""Matches and round robins."""

from __future__ import annotations

import contextlib
import itertools
import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from .._core.errors import ArgumentTypeError, FileError, InvalidArgumentError, check_type
from .._core.progress import progress_bar
from .._native import (
    DEAL_SETTINGS,
    MAX_ENTRANTS,
    MAX_GAMES,
    Arena,
    Position,
    check_limits,
    read_bool,
    read_openings,
)
from .._native.research import Starts
from .entrant import Entrant, Player, listed
from .results import MatchGame, MatchResult, Rating, TournamentResult
from .seats import LIMITS, Thinkers, agent_class, network_hash

# A task makes its players anew, so it should hold more than one game.
_GAMES_PER_RAY_TASK = 8
# A few repeats come by chance and cost little, so they are counted without a warning.
_DISTINCT_ENOUGH = 0.9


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
    clock: float | None = None,
    increment: float | None = None,
    openings: Iterable[Position] | str | os.PathLike[str] | None = None,
    opening_moves: int = 0,
    independent_dice: bool | None = None,
    shared_jump: bool | None = None,
    die: int | None = None,
    wait: int | None = None,
    may_stop: bool | None = None,
    fair: bool | None = None,
) -> MatchResult:
    """Plays `games` games in pairs, with seats swapped on the same deal and opening.

    A player is a level from 1 to 10, an `Engine`, an `External`, "random", "textbook", "uct", a
    function from a position to a move, or an `Entrant` that holds one of these. The match plays
    with copies of them. One that raises or plays an illegal move forfeits the game.

    `time`, `nodes` and `depth` limit each move of the engines, programs and baselines. `clock`
    gives every player so many seconds for a game, and `increment` more after each move.

    `sprt` ends the match as soon as it has a verdict. Each game is added to `path` as it ends,
    and games already there are not played again. `threads` games are played at once: by default
    on all cores, but on one if a player is a Python function. `ray=True` plays on Ray instead.

    Trails starts from random central placements unless `random_opening` is false. `variant`,
    `width` to `limit` and `shared_jump` to `fair` are the options of `trails()` and `cardmaze()`.
    In place of deals, the pairs can start in turn from `openings`: positions, or a file with one
    on each line. `opening_moves` adds random moves to each start, so that fewer games are the same.

    Both games of a pair get the same dice only between engines and baselines, which cannot
    remember them. `independent_dice=True` never shares them, and `False` always does.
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
    clock: float | None = None,
    increment: float | None = None,
    openings: Iterable[Position] | str | os.PathLike[str] | None = None,
    opening_moves: int = 0,
    independent_dice: bool | None = None,
    shared_jump: bool | None = None,
    die: int | None = None,
    wait: int | None = None,
    may_stop: bool | None = None,
    fair: bool | None = None,
) -> TournamentResult:
    """Plays a `match` of `games` games between each two players, and rates them all.

    `players` is a list, or a dict from names to players.
    """
    settings = dict(locals())
    del settings["players"]
    if isinstance(players, Mapping):
        players = [replace(_entrant(player), name=name) for name, player in players.items()]
    elif isinstance(players, str) or not isinstance(players, Iterable):
        raise ArgumentTypeError(f"players must be a list or a dict, not {type(players).__name__}")
    return _play(players, settings)


def _entrant(player: Player | Entrant) -> Entrant:
    return player if isinstance(player, Entrant) else Entrant(player)


def _play(players: Iterable[Player | Entrant], settings: dict[str, Any]) -> TournamentResult:
    check_type("sprt", settings.get("sprt"), Sprt | None, "an Sprt")
    on_ray, progress = (read_bool(name, settings[name]) for name in ("ray", "progress"))
    entrants = [_entrant(player) for player in itertools.islice(players, MAX_ENTRANTS + 1)]
    if len(entrants) > MAX_ENTRANTS:
        raise InvalidArgumentError(f"a tournament has at most {MAX_ENTRANTS} players")
    start, thinkers = _settle_start(settings), Thinkers()
    field = [listed(entrant, settings, thinkers) for entrant in entrants]
    if settings["threads"] is None and any("seat" in it for it in field):
        settings["threads"] = 1
    for entrant, fields in zip(entrants, field, strict=True):
        is_limited = entrant.time is not None or entrant.nodes is not None
        if (fields.get("baseline"), start.game) == ("textbook", "cardmaze") and is_limited:
            raise InvalidArgumentError("in Cardmaze, textbook takes no limit on time or nodes")
        if settings["path"] is not None and agent_class(entrant.player):
            fields["versions"].append(f"network={network_hash(entrant.player, start)}")

    with contextlib.closing(Arena(field, settings)) as arena:
        total = int(settings["games"]) * len(field) * (len(field) - 1) // 2
        done = total - len(arena.missing())
        with progress_bar(progress, total=total, initial=done, unit="game") as bar:

            def game_over(score: float) -> None:
                if len(field) == 2:
                    bar.set_postfix_str(f"score {score:.1%}", refresh=False)
                bar.update()

            try:
                if on_ray:
                    _run_on_ray(arena, field, settings, game_over)
                else:
                    arena.run(game_over, thinkers.interrupt)
            except FileError as error:
                if arena.missing():
                    raise
                warnings.warn(f"the last game could not be saved: {error}", stacklevel=3)
        result, outdated = _results(arena, field, settings), arena.outdated()
    if outdated:
        warnings.warn(f"these are the saved results, but {outdated}", stacklevel=3)
    for series in result.matches:
        if series.distinct_games < _DISTINCT_ENOUGH * len(series.games):
            warnings.warn(
                f"only {series.distinct_games} of {len(series.games)} games are distinct, and "
                "repeats add no evidence: vary them with opening_moves or openings",
                stacklevel=3,
            )
            break
    return result


def _settle_start(settings: dict[str, Any]) -> Position:
    """Reads the openings into `settings`, and returns a position like those that games begin in."""
    check_limits(time=settings["time"], nodes=settings["nodes"], depth=settings["depth"])
    deal = {name: settings[name] for name in ("variant", *(it[0] for it in DEAL_SETTINGS))}
    openings = settings["openings"]
    if openings is None:
        check_type("game", settings["game"], str, "a str")
        return Starts(settings["game"], deal).deal(0)
    if isinstance(openings, str | os.PathLike):
        openings = read_openings(openings)
    check_type("openings", openings, Iterable, "a list or a path")
    settings["openings"] = openings = list(itertools.islice(openings, MAX_GAMES + 1))
    if not openings:
        raise InvalidArgumentError("openings must hold at least one position")
    first: Position = openings[0]
    check_type("each opening", first, Position, "a Position")
    if given := [name for name, value in deal.items() if value is not None]:
        raise InvalidArgumentError(f"{given[0]} does not apply to given openings")
    # The default game gives way to that of the openings.
    if settings["game"] not in ("trails", first.game):
        raise InvalidArgumentError(f"the openings are of {first.game}, not {settings['game']!r}")
    return first


def _run_on_ray(
    arena: Arena, field: list[Any], settings: dict[str, Any], game_over: Callable[[float], None]
) -> None:
    from .._core import ray as _ray

    missing, size = arena.missing(), _GAMES_PER_RAY_TASK
    if not missing:
        return
    tasks = (missing[start : start + size] for start in range(0, len(missing), size))
    shared = settings | {"seed": arena.seed(), "path": None}
    with contextlib.closing(_ray.run(lambda it: Arena(field, shared).play_apart(it), tasks)) as run:
        for record in itertools.chain.from_iterable(run):
            arena.add_record(record)
            standing = arena.score(0, 1)
            game_over(standing["score"])
            if standing["verdict"]:
                break


def _limits(settings: dict[str, Any], fields: dict[str, Any], own: list[Any]) -> dict[str, float]:
    """All that bounds a player's thinking."""
    limits = dict(zip(LIMITS, own, strict=True))
    limits |= {name: float(settings[name]) for name in ("clock", "increment") if settings[name]}
    level = fields.get("engine", {}).get("level")
    # The top level has a limit of its own only if it gets no other.
    limits["level"] = None if level == 10 and any(limits.values()) else level
    limits["simulations"] = fields.get("simulations")
    return {name: limit for name, limit in limits.items() if limit is not None}


def _results(arena: Arena, field: list[Any], settings: dict[str, Any]) -> TournamentResult:
    limits = {
        name: _limits(settings, fields, own)
        for fields, (name, *own) in zip(field, arena.entrants(), strict=True)
    }
    names, seed = list(limits), arena.seed()
    series: dict[tuple[int, int], list[MatchGame]] = {}
    for red, blue, fields in arena.games():
        game = MatchGame(red=names[red], blue=names[blue], **fields)
        series.setdefault((min(red, blue), max(red, blue)), []).append(game)
    matches = [
        MatchResult(
            a=names[a],
            b=names[b],
            seed=seed,
            games=games,
            limits={names[it]: limits[names[it]] for it in (a, b)},
            **arena.score(a, b),
        )
        for (a, b), games in sorted(series.items())
    ]
    ratings = [
        Rating(name=names[entrant], elo=elo, elo_interval=interval, score=score, games=games)
        for entrant, elo, interval, score, games in arena.ratings()
    ]
    return TournamentResult(seed=seed, ratings=ratings, matches=matches)
