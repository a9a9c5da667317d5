"""Games of self-play in a small form, which becomes `Samples` only when they are wanted."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .._core.arrays import Array, layout
from .._native import research as native
from ._samples import Samples, blank_samples, row_bytes, write_positions


class Transcript(NamedTuple):
    """One game, in about a fortieth of its samples' memory. Replaying it gives the positions."""

    number: int
    seed: int
    action: Array
    player: Array
    value: Array
    outcome: Array
    legal_policy: Array
    """The policy's entries for the legal actions, row after row."""


def samples_of(games: list[Transcript], starts: native.Starts, keep_positions: bool) -> Samples:
    """The decisions of these games, written straight into arrays of the final size."""
    rows = sum(len(game.action) for game in games)
    samples, end = blank_samples(layout(starts.deal(0)), rows, positions=keep_positions), 0
    for game in games:
        first, end = end, end + len(game.action)
        own = samples[first:end]
        write_positions(own, starts.replay(game.seed, game.action))
        own.policy[own.mask], own.episode[:] = game.legal_policy, game.number
        own.action[:], own.player[:] = game.action, game.player
        own.value[:], own.outcome[:] = game.value, game.outcome
    return samples


def split(
    games: Iterable[Transcript], starts: native.Starts, megabytes: int
) -> Iterator[list[Transcript]]:
    """Runs of whole games whose samples fit that size. A longer game stands alone."""
    most_rows = (megabytes << 20) // row_bytes(layout(starts.deal(0)))
    run: list[Transcript] = []
    rows = 0
    for game in games:
        if run and rows + len(game.action) > most_rows:
            yield run
            run, rows = [], 0
        run.append(game)
        rows += len(game.action)
    yield run
