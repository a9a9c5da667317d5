"""The exceptions. Each is an `Error` and also the built-in that Python would raise."""

from __future__ import annotations

import os
from types import UnionType


class Error(Exception):
    """The base of every exception that stalemaze raises."""


class InvalidArgumentError(Error, ValueError):
    """An option or argument is unknown or out of range."""


class ArgumentTypeError(Error, TypeError):
    """An argument has the wrong type."""


class InvalidPositionError(Error, ValueError):
    """The text is not a position."""


class InvalidMoveError(Error, ValueError):
    """The text is not a move of either game."""


class IllegalMoveError(Error, ValueError):
    """The rules forbid the move in this position."""


class InvalidStateError(Error, ValueError):
    """The call does not fit the moment, such as a search of a finished game."""


class InvalidRecordError(Error, ValueError):
    """A record cannot be read. `line` is the line of the fault, from 1."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class FileError(Error, OSError):
    """A file cannot be read or written. It is also a `FileNotFoundError` or the like."""

    def __reduce__(self) -> tuple[object, ...]:
        # The subclasses are made on demand, so pickle cannot find them by name.
        code = getattr(self, "winerror", None) or self.errno
        return file_error, (OSError(), code, self.strerror or str(self), self.filename)


class ResourceError(Error, MemoryError):
    """The system refused memory, a thread or entropy."""


class MissingExtraError(Error, ImportError):
    """An optional dependency is not installed. The message gives the install command."""


class InternalError(Error, RuntimeError):
    """A bug in stalemaze."""


for _class in (Error, *Error.__subclasses__()):
    _class.__module__ = "stalemaze"


def check_type(name: str, value: object, kind: type | UnionType, expected: str) -> None:
    """Refuses an argument that is not of `kind`, which is `expected` in words, such as "a str"."""
    if not isinstance(value, kind):
        raise ArgumentTypeError(f"{name} must be {expected}, not {type(value).__name__}")


_file_error_classes: dict[type[OSError], type[FileError]] = {OSError: FileError}


def _file_error_class(builtin: type[OSError]) -> type[FileError]:
    if builtin not in _file_error_classes:
        made = type(builtin.__name__, (FileError, builtin), {"__module__": "stalemaze"})
        _file_error_classes[builtin] = made
    return _file_error_classes[builtin]


def file_error(like: BaseException, code: int | None, reason: str, path: str | None) -> FileError:
    """The `FileError` for a system error code or, lacking one, of the same kind as `like`."""
    if code is not None and os.name != "nt":
        like = OSError(code, os.strerror(code))
        reason = os.strerror(code)
    made = _file_error_class(type(like) if isinstance(like, OSError) else OSError)
    if code is None:
        return made(reason if path is None else f"{path}: {reason}")
    if os.name == "nt":
        # The code is Win32's. Given as `winerror`, it is translated into `errno`.
        return made(None, reason, path, code)
    return made(code, reason) if path is None else made(code, reason, path)
