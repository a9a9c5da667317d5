"""Training data, and its `.npz` shards."""

from __future__ import annotations

import contextlib
import dataclasses
import io
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._arrays import Array, Layout, allocate, blank_position, layout
from .._errors import (
    ArgumentTypeError,
    InvalidArgumentError,
    InvalidRecordError,
    ResourceError,
    file_error,
)
from .._native.play import replace_file

_SHARD_VERSION = 1


def _columns(shape: Layout) -> dict[str, tuple[tuple[int, ...], type]]:
    """Each array's row shape and dtype."""
    return {
        "obs": (shape.shape, np.uint8),
        "mask": ((shape.actions,), np.bool_),
        "policy": ((shape.actions,), np.float32),
        "value": ((), np.float32),
        "outcome": ((), np.float32),
        "action": ((), np.int32),
        "player": ((), np.int8),
        "episode": ((), np.int64),
    }


def zeroed_arrays(shape: Layout, rows: int) -> dict[str, Array]:
    """The arrays of that many samples."""
    columns = _columns(shape).items()
    return {name: allocate((rows, *row), dtype, zeroed=True) for name, (row, dtype) in columns}


@dataclass(frozen=True, eq=False, repr=False)
class Samples:
    """Training data with a row for each decision. Index it like an array to pick rows."""

    layout: Layout
    obs: Array
    """The mover's observation, as uint8."""
    mask: Array
    """The legal actions."""
    policy: Array
    """The policy target."""
    value: Array
    """The search's estimate of the mover's score, from -1 to 1."""
    outcome: Array
    """The mover's final score: 1, 0 or -1. NaN for a label that is not proven."""
    action: Array
    """The action played."""
    player: Array
    """The mover: 0 for Red, 1 for Blue."""
    episode: Array
    """The game's number. A game's rows are together and in order."""

    def _arrays(self) -> dict[str, Array]:
        return {name: getattr(self, name) for name in _columns(self.layout)}

    def __len__(self) -> int:
        return len(self.obs)

    def __getitem__(self, rows: Any) -> Samples:
        if not isinstance(rows, slice):
            rows = np.atleast_1d(rows)
        return Samples(self.layout, **{name: it[rows] for name, it in self._arrays().items()})

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Samples):
            return NotImplemented
        pairs = zip(self._arrays().values(), other._arrays().values(), strict=True)
        same = (np.array_equal(a, b, equal_nan=a.dtype.kind == "f") for a, b in pairs)
        return self.layout == other.layout and all(same)

    def __repr__(self) -> str:
        return f"<Samples: {len(self)} decisions of {self.layout.game}>"

    def transform(self, symmetry: int) -> Samples:
        """The same decisions under one of the layout's symmetries."""
        shape = self.layout
        images = np.argsort(shape.transform_policy(np.arange(shape.actions), symmetry))
        swaps_colours = shape.game == "cardmaze" and symmetry == 1
        return dataclasses.replace(
            self,
            obs=shape.transform_obs(self.obs, symmetry),
            mask=shape.transform_policy(self.mask, symmetry),
            policy=shape.transform_policy(self.policy, symmetry),
            action=images[self.action].astype(np.int32),
            player=1 - self.player if swaps_colours else self.player,
        )

    @staticmethod
    def concatenate(parts: Iterable[Samples]) -> Samples:
        """The rows of all the parts, which must share one layout."""
        parts = list(parts) if isinstance(parts, Iterable) else [parts]
        if not all(isinstance(part, Samples) for part in parts):
            raise ArgumentTypeError("only Samples can be concatenated")
        if len({part.layout for part in parts}) != 1:
            raise InvalidArgumentError("the parts must be one or more, of one game and board size")
        names = _columns(parts[0].layout)
        arrays = {name: np.concatenate([getattr(part, name) for part in parts]) for name in names}
        return Samples(parts[0].layout, **arrays)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a compressed `.npz` shard. A failure or a kill leaves any old file whole."""
        entries: dict[str, Any] = {"version": _SHARD_VERSION, "game": self.layout.game}
        entries |= self._arrays()
        packed = io.BytesIO()
        np.savez_compressed(packed, **entries)
        replace_file(path, packed.getvalue())

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Samples:
        """Reads a shard that `save` wrote. It never unpickles anything."""
        with _file_errors(path), open(_path(path), "rb") as file:
            try:
                if not zipfile.is_zipfile(file):
                    raise ValueError("it is not an .npz file")
                file.seek(0)
                with np.load(file, allow_pickle=False) as shard:
                    return _read(shard)
            except MemoryError as error:
                raise ResourceError(f"{path}: {error}") from None
            except _DAMAGE as error:
                raise InvalidRecordError(f"{path} is not a shard of samples: {error}") from error


_DAMAGE = (KeyError, TypeError, ValueError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)


def _read(shard: Any) -> Samples:
    if (version := int(shard["version"])) != _SHARD_VERSION:
        raise ValueError(f"its version is {version}, and this stalemaze reads {_SHARD_VERSION}")
    game, obs = str(shard["game"]), shard["obs"]
    shape = layout(blank_position(game, *obs.shape[2:]))
    if shape.game != game:
        raise ValueError(f"its game {game[:40]!r} is unknown")
    arrays = {}
    for name, (row, dtype) in _columns(shape).items():
        array = arrays[name] = obs if name == "obs" else shard[name]
        if array.shape != (len(obs), *row) or array.dtype != dtype:
            raise ValueError(f"{name} has the wrong shape or dtype")
    return Samples(shape, **arrays)


def _path(path: str | os.PathLike[str]) -> str:
    if not isinstance(path, str | os.PathLike):
        raise ArgumentTypeError(f"path must be a str or a Path, not {type(path).__name__}")
    if "\0" in os.fsdecode(path):
        raise OSError("a file's name cannot hold a NUL")
    return os.fspath(path)


@contextlib.contextmanager
def _file_errors(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise file_error(error, error.errno, error.strerror or str(error), str(path)) from None
