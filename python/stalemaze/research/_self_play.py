"""Games of an agent against itself, as training data."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator
from typing import Any

from .. import _ray
from .._arrays import Positions, layout, listed
from .._errors import ArgumentTypeError, InvalidArgumentError
from .._native import read_bool, read_int, read_seed
from .._native import research as native
from .._progress import progress_bar
from ._agent import Agent, rounds
from ._samples import Samples, zeroed_arrays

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
    **deal: Any,
) -> Iterator[Samples]:
    """Plays `games` games, and yields their decisions in shards of `shard_games` games, in order.

    `game` and the options of its deal (`variant`, `near_end` and so on) are those of `VectorEnv`.
    The agent explores, and its network gets up to `batch_size` positions at a time. With `ray`,
    each shard is a task on Ray, and the results equal the local ones. `progress` shows a
    bar in a terminal or a notebook.
    """
    if not isinstance(agent, Agent):
        raise ArgumentTypeError(f"agent must be an Agent, not {type(agent).__name__}")
    games, shard_games = _positive("games", games), _positive("shard_games", shard_games)
    ray, progress = read_bool("ray", ray), read_bool("progress", progress)
    deal["variant"] = variant
    source = game if isinstance(game, str) else listed(game)
    seed, batch_size = read_seed(seed), read_int("batch_size", batch_size)
    # Refuses bad settings now, rather than at the first shard or on another machine.
    first = (0, min(games, shard_games))
    native.SelfPlay(native.Starts(source, deal), first, batch_size, seed, agent.options)
    play = functools.partial(_play_shard, agent, source, deal, batch_size, seed)
    spans = ((start, min(start + shard_games, games)) for start in range(0, games, shard_games))

    def shards() -> Iterator[Samples]:
        with progress_bar(progress, total=games, unit="game") as bar:
            if not ray:
                yield from (play(span, bar.update) for span in spans)
                return
            for shard in _ray.run(play, spans):
                bar.update(int(shard.episode[-1] - shard.episode[0]) + 1)
                yield shard

    return shards()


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
    **deal: Any,
) -> Samples:
    """All the shards of `iter_self_play` in one."""
    shards = iter_self_play(
        agent,
        game,
        variant,
        games=games,
        seed=seed,
        batch_size=batch_size,
        shard_games=shard_games,
        ray=ray,
        progress=progress,
        **deal,
    )
    return Samples.concatenate(shards)


def _positive(name: str, value: int) -> int:
    number = read_int(name, value)
    if not 1 <= number <= _MAX_GAMES:
        raise InvalidArgumentError(f"{name} must be from 1 to {_MAX_GAMES}, not {number}")
    return number


def _play_shard(
    agent: Agent,
    game: Any,
    deal: dict[str, Any],
    batch_size: int,
    seed: int,
    span: tuple[int, int],
    count_games: Callable[[int], object] = lambda games: None,
) -> Samples:
    starts = native.Starts(game, deal)
    shape, games, counted = layout(starts.deal(0)), span[1] - span[0], 0
    play = native.SelfPlay(starts, span, batch_size, seed, agent.options)
    for _ in rounds(play, agent.evaluate, shape, min(batch_size, games)):
        if (ended := play.games()) > counted:
            count_games(ended - counted)
            counted = ended
    count_games(games - counted)
    arrays = zeroed_arrays(shape, play.decisions())
    play.write(arrays)
    return Samples(shape, **arrays)
