"""Training data, and its `.npz` shards."""

from __future__ import annotations

import dataclasses
import io
import os
import zipfile
import zlib
from collections.abc import Collection, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .._core.arrays import Array, Layout, allocate, blank_position, layout
from .._core.errors import (
    ArgumentTypeError,
    InvalidArgumentError,
    InvalidRecordError,
    ResourceError,
    check_type,
    file_error,
)
from .._native import Position
from .._native import research as native
from .._native.play import replace_file

_Columns: TypeAlias = dict[str, tuple[tuple[int, ...], type]]

# The columns that samples may lack, each with what stands for an unknown entry.
_OPTIONAL = {"positions": None, "move_values": np.nan, "move_proven": False}
# Version 1 has none of those, and version 2 lacks the last.
_SHARD_VERSIONS = (1, 2, 3)


def _columns(shape: Layout, optional: Collection[str]) -> _Columns:
    """The row shape and dtype of each array, with those optional ones that are named."""
    columns: _Columns = {
        "obs": (shape.shape, np.uint8),
        "mask": ((shape.actions,), np.bool_),
        "policy": ((shape.actions,), np.float32),
        "value": ((), np.float32),
        "outcome": ((), np.float32),
        "action": ((), np.int32),
        "player": ((), np.int8),
        "episode": ((), np.int64),
        "positions": ((), np.object_),
        "move_values": ((shape.actions,), np.float32),
        "move_proven": ((shape.actions,), np.bool_),
    }
    return {name: it for name, it in columns.items() if name in optional or name not in _OPTIONAL}


def blank_samples(shape: Layout, rows: int, **optional: bool) -> Samples:
    """That many rows of zeros, with unknown entries in the optional columns that are wanted."""
    wanted = [name for name, is_wanted in optional.items() if is_wanted]
    columns = _columns(shape, wanted).items()
    arrays = {name: allocate((rows, *row), dtype, zeroed=True) for name, (row, dtype) in columns}
    for name in wanted:
        arrays[name].fill(_OPTIONAL[name])
    return Samples(shape, **arrays)


def row_bytes(shape: Layout) -> int:
    """The memory that one sample takes, without the optional columns."""
    return sum(it.nbytes for it in blank_samples(shape, 1)._arrays().values())


def write_positions(samples: Samples, positions: list[Position]) -> None:
    """Fills in the columns that follow from the positions alone."""
    native.write_observations(positions, None, samples.obs)
    native.write_masks(positions, samples.mask)
    if samples.positions is not None:
        samples.positions[:] = positions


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
    _: KW_ONLY
    positions: Array | None = None
    """The `Position` of each row, if they were kept. `label` takes them."""
    move_values: Array | None = None
    """The mover's expected score after each action, if they were asked for. NaN if illegal."""
    move_proven: Array | None = None
    """Whether each of `move_values` is proven, rather than an estimate."""

    def _arrays(self) -> dict[str, Array]:
        present = [name for name in _OPTIONAL if getattr(self, name) is not None]
        return {name: getattr(self, name) for name in _columns(self.layout, present)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(dict.fromkeys(_OPTIONAL) | state)

    def __len__(self) -> int:
        return len(self.obs)

    def __getitem__(self, rows: Any) -> Samples:
        if not isinstance(rows, slice):
            rows = np.atleast_1d(rows)
        return Samples(self.layout, **{name: it[rows] for name, it in self._arrays().items()})

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Samples):
            return NotImplemented
        ours, theirs = self._arrays(), other._arrays()
        pairs = ((it, theirs[name]) for name, it in ours.items())
        same = (np.array_equal(a, b, equal_nan=a.dtype.kind == "f") for a, b in pairs)
        return self.layout == other.layout and ours.keys() == theirs.keys() and all(same)

    def __repr__(self) -> str:
        return f"<Samples: {len(self)} decisions of {self.layout.game}>"

    def transform(self, symmetry: int | ArrayLike) -> Samples:
        """The same decisions under one of the layout's symmetries, or under one for each row."""
        shape = self.layout
        images = {"obs": shape.transform_obs(self.obs, symmetry)}
        for name in self._arrays().keys() & {"mask", "policy", "move_values", "move_proven"}:
            images[name] = shape.transform_policy(getattr(self, name), symmetry)
        played = self.action[:, None] == np.arange(shape.actions)
        images["action"] = shape.transform_policy(played, symmetry).argmax(1).astype(np.int32)
        symmetries = np.broadcast_to(symmetry, len(self))
        if shape.game == "cardmaze":
            images["player"] = np.where(symmetries == 1, 1 - self.player, self.player)
        if self.positions is not None:
            pairs = zip(self.positions, symmetries, strict=True)
            moved = (it and native.transform(it, number) for it, number in pairs)
            images["positions"] = np.fromiter(moved, object, len(self))
        return dataclasses.replace(self, **images)  # type: ignore[arg-type]

    @staticmethod
    def concatenate(parts: Iterable[Samples]) -> Samples:
        """The rows of all the parts, which must share one layout.

        Where only some have an optional array, the others' entries are `None`, NaN or false.
        """
        parts = list(parts) if isinstance(parts, Iterable) else [parts]
        if not all(isinstance(part, Samples) for part in parts):
            raise ArgumentTypeError("only Samples can be concatenated")
        if len({part.layout for part in parts}) != 1:
            raise InvalidArgumentError("the parts must be one or more, of one game and board size")
        names = dict.fromkeys(name for part in parts for name in part._arrays())
        try:
            arrays = {name: np.concatenate([it._column(name) for it in parts]) for name in names}
        except MemoryError as error:
            raise ResourceError(str(error)) from None
        return Samples(parts[0].layout, **arrays)

    def _column(self, name: str) -> Array:
        if name in (arrays := self._arrays()):
            return arrays[name]
        row, dtype = _columns(self.layout, _OPTIONAL)[name]
        return np.broadcast_to(np.array(_OPTIONAL[name], dtype), (len(self), *row))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a compressed `.npz` shard. A failure or a kill leaves any old file whole."""
        entries: dict[str, Any] = self._arrays()
        entries |= {"version": _SHARD_VERSIONS[-1], "game": self.layout.game}
        if self.positions is not None:
            entries["positions"] = np.array([str(it or "") for it in self.positions], np.bytes_)
        packed = io.BytesIO()
        np.savez_compressed(packed, **entries)
        replace_file(path, packed.getvalue())

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Samples:
        """Reads a shard that `save` wrote. It never unpickles anything."""
        check_type("path", path, str | os.PathLike, "a str or a Path")
        try:
            return _read(path)
        except OSError as error:
            raise file_error(error, error.errno, error.strerror or str(error), str(path)) from None
        except MemoryError as error:
            raise ResourceError(f"{path}: {error}") from None
        except _DAMAGE as error:
            raise InvalidRecordError(f"{path} is not a shard of samples: {error}") from error


_DAMAGE = (KeyError, TypeError, ValueError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)


def _read(path: str | os.PathLike[str]) -> Samples:
    if "\0" in os.fsdecode(path):
        raise OSError("a file's name cannot hold a NUL")
    with open(path, "rb") as file:
        if not zipfile.is_zipfile(file):
            raise ValueError("it is not an .npz file")
        file.seek(0)
        with np.load(file, allow_pickle=False) as shard:
            return _samples_in(shard)


def _samples_in(shard: Any) -> Samples:
    if (version := int(shard["version"])) not in _SHARD_VERSIONS:
        raise ValueError(f"its version is {version}, and this stalemaze reads {_SHARD_VERSIONS}")
    game, obs = str(shard["game"]), shard["obs"]
    shape = layout(blank_position(game, *obs.shape[2:]))
    if shape.game != game:
        raise ValueError(f"its game {game[:40]!r} is unknown")
    arrays = {}
    for name, (row, dtype) in _columns(shape, shard.files).items():
        array = obs if name == "obs" else shard[name]
        array = arrays[name] = _parsed(array, shape) if name == "positions" else array
        if array.shape != (len(obs), *row) or array.dtype != dtype:
            raise ValueError(f"{name} has the wrong shape or dtype")
    return Samples(shape, **arrays)


def _parsed(notations: Array, shape: Layout) -> Array:
    if notations.dtype.kind != "S" or notations.ndim != 1:
        raise ValueError("positions has the wrong shape or dtype")
    positions = [Position(text.decode()) if text else None for text in notations.tolist()]
    if any(positions) and layout(filter(None, positions)) != shape:
        raise ValueError("its positions are of another game or board size")
    return np.fromiter(positions, object, len(positions))
