"""Other programs as players."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from .._core.errors import ArgumentTypeError, InvalidArgumentError, check_type


@dataclass(frozen=True)
class External:
    """A program that speaks the Universal Game Interface, as a player in a match.

    `command` is the program and its arguments, and is run without a shell. `options` are sent with
    `setoption`, and one that the program rejects ends the match.
    The program has `timeout` seconds to get ready, and as long for a move beyond any
    time limit; under a clock it has until its flag falls.

    One that dies, hangs, floods its output or plays an illegal move forfeits that game, and is
    started again for the next. No process outlives the match.
    """

    command: Sequence[str | os.PathLike[str]]
    _: KW_ONLY
    options: Mapping[str, str | float | bool] = field(default_factory=dict, hash=False)
    timeout: float = 10.0

    def __post_init__(self) -> None:
        words = self.command if isinstance(self.command, list | tuple) else [None]
        if not all(isinstance(word, str | os.PathLike) for word in words):
            raise ArgumentTypeError('command must be a list of words, such as ["stalemaze-ugi"]')
        if not words:
            raise InvalidArgumentError("command must name a program")
        check_type("options", self.options, Mapping, "a dict")
        object.__setattr__(self, "command", tuple(map(os.fspath, self.command)))
        object.__setattr__(self, "options", dict(self.options))

    def _option_texts(self) -> list[tuple[str, str]]:
        # By their text, so that NumPy's booleans count too.
        flags = {"True": "true", "False": "false"}
        return [(str(name), flags.get(str(it), str(it))) for name, it in self.options.items()]
