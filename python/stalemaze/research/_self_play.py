"""Games of an agent against itself, as training data."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .._core import ray as _ray
from .._core.arrays import Positions, layout, listed
from .._core.errors import InvalidArgumentError, check_type
from .._core.progress import progress_bar
from .._native import read_bool, read_int, read_seed
from .._native import research as native
from ._agent import Agent, rounds
from ._samples import Samples
from ._transcript import Transcript, samples_of, split

_MAX_GAMES = 10**12


def iter_self_play(
    agent: Agent,
    game: str | Positions = "trails",
    variant: str | None = None,
    *,
    games: int,
    seed: int | None = None,
    batch_size: int = 256,
    shard_games: int = 1024,
    ray: bool = False,
    progress: bool = True,
    keep_positions: bool = False,
    shard_mb: int = 1024,
    **deal: Any,
) -> Iterator[Samples]:
    """Plays `games` games, and yields their decisions in shards of `shard_games` games, in order.

    A shard that would take over `shard_mb` mebibytes comes in several parts, each of whole games.
    With `keep_positions` the samples hold their positions too, so that `label` can take them.

    `game` and the options of its deal (`variant`, `near_end` and so on) are those of `VectorEnv`.
    The agent explores, and its network gets up to `batch_size` positions at a time. With `ray`,
    each `shard_games` games are a task on Ray, and the results equal the local ones. `progress`
    shows a bar in a terminal or a notebook.
    """
    keep, shard_mb = read_bool("keep_positions", keep_positions), _positive("shard_mb", shard_mb)
    deal["variant"] = variant
    starts, shards = _shards(agent, game, deal, games, seed, batch_size, shard_games, ray, progress)
    parts = (part for shard in shards for part in split(shard, starts, shard_mb))
    return (samples_of(part, starts, keep) for part in parts)


def self_play(
    agent: Agent,
    game: str | Positions = "trails",
    variant: str | None = None,
    *,
    games: int,
    seed: int | None = None,
    batch_size: int = 256,
    shard_games: int = 1024,
    ray: bool = False,
    progress: bool = True,
    keep_positions: bool = False,
    **deal: Any,
) -> Samples:
    """All the shards of `iter_self_play` in one."""
    keep, deal["variant"] = read_bool("keep_positions", keep_positions), variant
    starts, shards = _shards(agent, game, deal, games, seed, batch_size, shard_games, ray, progress)
    return samples_of([played for shard in shards for played in shard], starts, keep)


def _shards(
    agent: Agent,
    game: str | Positions,
    deal: dict[str, Any],
    games: int,
    seed: int | None,
    batch_size: int,
    shard_games: int,
    ray: bool,
    progress: bool,
) -> tuple[native.Starts, Iterator[list[Transcript]]]:
    """Checks the arguments at once, and plays each shard when it is asked for."""
    check_type("agent", agent, Agent, "an Agent")
    games, shard_games = _positive("games", games), _positive("shard_games", shard_games)
    ray, progress = read_bool("ray", ray), read_bool("progress", progress)
    source = game if isinstance(game, str) else listed(game)
    seed, batch_size = read_seed(seed), read_int("batch_size", batch_size)
    starts = native.Starts(source, deal)
    # Refuses bad settings now, rather than at the first shard or on another machine.
    native.SelfPlay(starts, (0, min(games, shard_games)), batch_size, seed, agent.options)
    spans = ((start, min(start + shard_games, games)) for start in range(0, games, shard_games))

    def play(span: tuple[int, int], bar: Any = None) -> list[Transcript]:
        # Ray pickles this function, so it makes native objects of its own.
        own = native.Starts(source, deal)
        work = native.SelfPlay(own, span, batch_size, seed, agent.options)
        width, played = min(batch_size, span[1] - span[0]), list[Transcript]()
        for _ in rounds(work, agent.evaluate, layout(own.deal(0)), width):
            if ended := work.take_finished():
                played += map(Transcript._make, ended)
                if bar is not None:
                    bar.update(len(ended))
        return sorted(played, key=lambda it: it.number)

    def shards() -> Iterator[list[Transcript]]:
        with progress_bar(progress, total=games, unit="game") as bar:
            if not ray:
                yield from (play(span, bar) for span in spans)
                return
            for shard in _ray.run(play, spans):
                bar.update(len(shard))
                yield shard

    return starts, shards()


def _positive(name: str, value: int) -> int:
    number = read_int(name, value)
    if not 1 <= number <= _MAX_GAMES:
        raise InvalidArgumentError(f"{name} must be from 1 to {_MAX_GAMES}, not {number}")
    return number
