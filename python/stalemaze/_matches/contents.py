"""What a player that runs Python is made of, so that a saved match notices when it has changed."""

from __future__ import annotations

import argparse
import contextlib
import dis
import enum
import functools
import hashlib
import inspect
import numbers
import os
import site
import sys
import sysconfig
import types
from collections.abc import Iterator, Mapping
from typing import Any

from .._native import Position, Weights
from .._play.engine import Engine
from .seats import agent_class

# They must fit in one tag of a record.
_MOST_PARTS, _LONGEST_NAME = 200, 40
_PLAIN = (type(None), numbers.Number, str, bytes, range, os.PathLike, enum.Enum, Position, Weights)
_NAMESPACES = (types.ModuleType, types.SimpleNamespace, argparse.Namespace)


def contents(player: Any, with_data: bool) -> list[str]:
    """`name=hash` for each of the user's functions that the player reaches.

    `with_data` adds the values and files that they refer to. An installed library's functions and
    objects count by their names alone, but for arrays and whatever has a `state_dict`.
    """
    walk = _Walk(player, with_data)
    walk.add("player", player)
    parts = list(walk.parts)
    if len(parts) > _MOST_PARTS:
        parts[_MOST_PARTS:] = [f"others={_hash(sorted(parts[_MOST_PARTS:]))}"]
    return parts


def _hash(value: object) -> str:
    data = value if isinstance(value, bytes) else ascii(value).encode()
    return hashlib.sha256(data).hexdigest()[:16]


def _with_nested(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _with_nested(constant)


class _Walk:
    def __init__(self, player: Any, with_data: bool) -> None:
        self.parts: dict[str, None] = {}
        self._with_data = with_data
        # Each holds its object, so that no id is used twice.
        self._known: dict[int, tuple[object, str]] = {}
        folders = map(sysconfig.get_path, ("stdlib", "purelib", "platlib"))
        self._libraries = (*folders, *site.getsitepackages(), site.getusersitepackages())
        # The player's own package counts even if it is installed.
        root = player.func if isinstance(player, functools.partial) else player
        self._package = str(getattr(root, "__module__", None)).partition(".")[0]

    def _is_users(self, module: str) -> bool:
        package = module.partition(".")[0]
        if package == "stalemaze":
            return False
        if package in ("__main__", self._package) or module not in sys.modules:
            return package not in sys.stdlib_module_names
        file = getattr(sys.modules[module], "__file__", None)
        return file is not None and not file.startswith(self._libraries)

    def _note(self, name: str, digest: str) -> None:
        self.parts[f"{'_'.join(name.split())[-_LONGEST_NAME:]}={digest}"] = None

    def add(self, name: str, value: Any, used: frozenset[str] = frozenset()) -> None:
        """Adds a value, or each attribute of one. Of a namespace only those that are `used`."""
        # Any object may refuse to be read, and then counts for nothing.
        with contextlib.suppress(Exception):
            if isinstance(value, _NAMESPACES):
                if not inspect.ismodule(value) or self._is_users(value.__name__):
                    for key in sorted(used & vars(value).keys()):
                        self.add(f"{name}.{key}", getattr(value, key), used - {key})
                return
            if id(value) not in self._known and (attributes := self._attributes(value)):
                # Apart, so that a counter among them does not hide the others.
                self._known[id(value)] = value, self._digest(type(value))
                for key, attribute in attributes.items():
                    self.add(f"{name}.{key}", attribute, used)
            digest = self._digest(value)
            if self._with_data:
                self._note(name, digest)
                self._add_file(value)

    def _add_file(self, path: object) -> None:
        is_file = isinstance(path, str | os.PathLike) and os.path.isfile(path)
        # A match's own file grows.
        if is_file and self._with_data and not str(path).endswith(".smz"):
            with contextlib.suppress(OSError), open(str(path), "rb") as file:
                chunks = iter(functools.partial(file.read, 1 << 20), b"")
                self._note(os.path.basename(str(path)), _hash(list(map(_hash, chunks))))

    def _attributes(self, value: Any) -> dict[str, Any]:
        """Those of an instance of the user's class."""
        kind = type(value)
        if isinstance(value, (*_PLAIN, type, Mapping, list, tuple, set)):
            return {}
        if not self._is_users(kind.__module__) or hasattr(value, "state_dict"):
            return {}
        slots = {it: getattr(value, it, None) for it in getattr(kind, "__slots__", ())}
        return slots | getattr(value, "__dict__", {})

    def _digest(self, value: Any) -> str:
        if isinstance(value, _PLAIN):
            return _hash(repr(value))
        if id(value) not in self._known:
            self._known[id(value)] = value, "unknown"
            # Such as an array that is no NumPy array. It must not hide its neighbours.
            with contextlib.suppress(TypeError, ValueError, AttributeError):
                self._known[id(value)] = value, _hash(self._description(value))
        return self._known[id(value)][1]

    def _description(self, value: Any) -> object:
        digest = self._digest
        if isinstance(value, types.CodeType):
            return value.co_code, value.co_names, digest(value.co_consts)
        if isinstance(value, type):
            for kind in (it for it in value.__mro__ if self._is_users(it.__module__)):
                for key, member in list(vars(kind).items()):
                    if not key.startswith("__") or inspect.isfunction(member):
                        self.add(f"{kind.__name__}.{key}", member)
            return value.__qualname__
        if inspect.isfunction(value) and self._is_users(value.__globals__.get("__name__", "")):
            self._add_function(value)
            return value.__name__
        if isinstance(value, Mapping):
            return sorted((digest(key), digest(item)) for key, item in list(value.items()))
        if isinstance(value, list | tuple | set | frozenset):
            items = list(map(digest, list(value)))
            return items if isinstance(value, list | tuple) else sorted(items)
        if hasattr(value, "__array__"):
            import numpy as np

            array = np.asarray(value.detach().cpu() if hasattr(value, "detach") else value)
            return array.shape, digest(array.tolist()) if array.dtype == object else _hash(
                array.tobytes()
            )
        if inspect.ismethod(value):
            self.add("self", value.__self__)
        held = self._attributes(value)
        if isinstance(value, types.SimpleNamespace):
            held = vars(value)
        elif hasattr(value, "state_dict"):
            held = value.state_dict()
        elif isinstance(value, Engine) or agent_class(value):
            self.add("evaluate", getattr(value, "evaluate", None))
            held = held | {key: it for key, it in value.options.items() if key != "seed"}
        wrapped = ("__wrapped__", "__func__", "fget", "func", "args", "keywords", "__qualname__")
        return (
            digest(type(value)),
            digest(held),
            digest([getattr(value, it, None) for it in wrapped]),
        )

    def _add_function(self, function: types.FunctionType) -> None:
        code = function.__code__
        constants = [None if it is function.__doc__ else it for it in code.co_consts]
        self._note(code.co_name, _hash((code.co_code, code.co_names, self._digest(constants))))
        codes = list(_with_nested(code))
        used = frozenset(name for it in codes for name in it.co_names)
        steps = (step for it in codes for step in dis.get_instructions(it))
        loaded = [it.argval for it in steps if it.opname in ("LOAD_GLOBAL", "LOAD_NAME")]
        values = {it: function.__globals__[it] for it in loaded if it in function.__globals__}
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with contextlib.suppress(ValueError):
                values[name] = cell.cell_contents
        defaults = reversed(function.__defaults__ or ())
        values |= zip(reversed(code.co_varnames[: code.co_argcount]), defaults, strict=False)
        for name, value in (values | (function.__kwdefaults__ or {})).items():
            self.add(name, value, used)
        for constant in (constant for it in codes for constant in it.co_consts):
            self._add_file(constant)
