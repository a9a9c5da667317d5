"""Training data: files of labelled positions, and their features as arrays."""

from __future__ import annotations

import hashlib
import itertools
import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._core import ray as _ray
from .._core.errors import ArgumentTypeError, InvalidArgumentError, check_type, file_error
from .._core.progress import progress_bar
from .._native import DEAL_SETTINGS, Position, Weights, read_bool, read_int
from .._native import training as native
from .._native.play import replace_file
from .._play.engine import WeightsSource

StrPath: TypeAlias = str | os.PathLike[str]

_SUFFIX = ".smzd"
# A few seconds of work, which is what a kill or Ctrl-C costs.
_SHARD_POSITIONS = 50_000
_MAX_POSITIONS = 10**10
_MAX_THREADS = 256
_ROWS_AT_ONCE = 1 << 14


def in_range(name: str, value: object, least: int, most: int) -> int:
    number = read_int(name, value)
    if not least <= number <= most:
        raise InvalidArgumentError(f"{name} must be from {least} to {most:,}, not {number}")
    return number


def read_threads(threads: int | None) -> int:
    wanted = min(native.usable_cores(), _MAX_THREADS) if threads is None else threads
    return in_range("threads", wanted, 1, _MAX_THREADS)


def read_path(name: str, path: Any) -> Path:
    check_type(name, path, str | os.PathLike, "a str or a Path")
    return Path(path)


def generate(
    task: Literal["trails", "cardmaze", "cardmaze-advance"],
    directory: StrPath,
    *,
    positions: int,
    weights: WeightsSource | None = None,
    seed: int = 0,
    effort: int = 3,
    solved_squares: int = 16,
    threads: int | None = None,
    ray: bool = False,
    progress: bool = True,
    **deal: Any,
) -> list[Path]:
    """Labels about so many positions by self-play, and returns their files in `directory`.

    The games are a mix of all variants and sizes. Given `variant`, or any other option of
    `trails()` or `cardmaze()`, they are all of that one kind. `weights` play in place of the
    built-in ones.

    `effort`, from 1 to 16, sets the search behind each label. In Trails that gets 8 visits doubled
    `effort` times, and in Cardmaze `effort` is the width of the beam. From `solved_squares` free
    squares down, 0 to 36, the labels of Trails are proven by the solver.

    It runs on all cores, or with `ray=True` on a cluster, with the same result.
    Files that an earlier call made with the same arguments are kept.
    """
    positions = in_range("positions", positions, 1, _MAX_POSITIONS)
    folder, threads = read_path("directory", directory), read_threads(threads)
    ray, progress = read_bool("ray", ray), read_bool("progress", progress)
    order: dict[str, Any] = {"task": task, "effort": effort, "solved_squares": solved_squares}
    order |= {"seed": seed, "weights": None if weights is None else Weights(weights)}
    if unknown := deal.keys() - {"variant", *(it[0] for it in DEAL_SETTINGS)}:
        raise ArgumentTypeError(f"{min(unknown)} is not an option of generate")
    order["deal"] = {name: it for name, it in sorted(deal.items()) if it is not None} or None
    # One game shows whether the order is sound, and tells the built-in weights of releases apart.
    first_game = native.generate(order | {"positions": 1})
    player = "" if weights is None else order["weights"].id
    name = f"{task} {player} {int(effort)} {int(solved_squares)} {int(seed)}".encode() + first_game
    name += "".join(f" {key}={it}" for key, it in (order["deal"] or {}).items()).encode()
    orders = {}
    for start in range(0, positions, _SHARD_POSITIONS):
        count = min(_SHARD_POSITIONS, positions - start)
        digest = hashlib.blake2b(name + f"{start} {count}".encode(), digest_size=8).hexdigest()
        orders[folder / f"{task}-{digest}{_SUFFIX}"] = {"positions": count, "seed": int(digest, 16)}
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise file_error(error, None, str(error.strerror), str(folder)) from None
    missing = {path: own for path, own in orders.items() if not path.exists()}
    pool = ThreadPoolExecutor(threads)
    try:
        run: Any = _ray.run if ray and missing else pool.map
        shards = run(lambda own: native.generate(order | own), missing.values())
        bar = progress_bar(progress, iterable=missing, unit="file")
        for path, shard in zip(bar, shards, strict=True):
            replace_file(path, shard)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return list(orders)


@dataclass(frozen=True, eq=False)
class Examples:
    """Positions as a network sees them, one to a row. Lists are padded with -1."""

    features: NDArray[np.int16]
    """Shape (n, 2, most): the rows of `transformer` for the mover, then for the other side."""
    bucket: NDArray[np.int16]
    """Which copy of the later layers evaluates the position."""
    value: NDArray[np.float32]
    """The mover's expected score, from -1 to 1."""
    moves: NDArray[np.int16]
    """Shape (n, 40): the policy outputs of the legal moves, best first, if one is best."""
    held_out: NDArray[np.bool_]
    """Whether its game is kept for measuring."""


class Data:
    """Labelled positions of one game in memory, from files or from directories of them.

    Iterating gives each position with its value and its best move, which may be None.
    """

    def __init__(self, paths: StrPath | Iterable[StrPath]) -> None:
        listed = paths if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
        files: list[Path] = []
        for path in (read_path("paths", it) for it in listed):
            files += sorted(path.glob(f"*{_SUFFIX}")) if path.is_dir() else [path]
        self._native = native.Data(files)

    @property
    def game(self) -> Literal["trails", "cardmaze"]:
        """The game of the positions."""
        return self._native.game()

    def __len__(self) -> int:
        return len(self._native)

    def __iter__(self) -> Iterator[tuple[Position, float, str | None]]:
        return map(self._native.sample, range(len(self)))

    def examples(self, *, feature_set: int = native.NEWEST_FEATURE_SET) -> Examples:
        """The features and labels of all the positions that a feature set describes."""
        native.array_shapes(self.game, feature_set, 1)
        spans = itertools.pairwise([*range(0, len(self), _ROWS_AT_ONCE), len(self)])
        parts = (self._native.examples(feature_set, span) for span in spans)
        value, rows, listed = map(np.concatenate, zip(*parts, strict=True))
        rows = rows.reshape(-1, 4 + native.MAX_MOVES)
        is_used = np.arange(rows[:, 2:4].max(initial=0)) < rows[:, 2:4, None]
        features = np.full(is_used.shape, -1, np.int16)
        features[is_used] = listed
        bucket, held_out, moves = rows[:, 0], rows[:, 1] == 1, rows[:, 4:]
        return Examples(features, bucket, value.astype(np.float32), moves, held_out)

    def __repr__(self) -> str:
        return f"<Data: {len(self):,} positions of {self.game} in {len(self._native.ids())} files>"
