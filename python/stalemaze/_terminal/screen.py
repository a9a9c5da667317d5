"""Standard input and output, as far as they are a terminal."""

from __future__ import annotations

import codecs
import contextlib
import io
import os
import re
import shutil
import sys
import unicodedata
from collections.abc import Iterator, Sequence

from .._core.errors import InvalidArgumentError

MAX_TYPED_CHARS = 4096
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")


def harmless(text: str) -> str:
    """Users' text with control characters spelled out, so that it cannot steer the terminal."""
    return "".join(
        ascii(c)[1:-1] if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") else c for c in text
    )


def _columns(line: str) -> int:
    plain = _COLOUR_CODE.sub("", line)
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in plain)


class Screen:
    """Standard output. A pipe gets plain ASCII boards, and NO_COLOR turns colour off."""

    def __init__(self) -> None:
        self.live = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        wanted = self.live or bool(os.environ.get("FORCE_COLOR"))
        self.colour = wanted and not os.environ.get("NO_COLOR")
        self._encoding = sys.stdout.encoding or "utf-8"
        self.symbols = wanted and self._encoding.lower().startswith("utf")
        self._frame_height = 0

    def paint(self, text: str, ink: int | None = None, paper: int | None = None) -> str:
        """Colours text with numbers of the 256-colour palette."""
        codes = [f"{layer};5;{n}" for layer, n in ((38, ink), (48, paper)) if n is not None]
        return f"\x1b[{';'.join(codes)}m{text}\x1b[0m" if self.colour and codes else text

    def say(self, text: str = "", end: str = "\n") -> None:
        self._frame_height = 0
        text = text.encode(self._encoding, "backslashreplace").decode(self._encoding)
        print(text, end=end, flush=True)

    def frame(self, lines: Sequence[str]) -> None:
        """Prints lines over the last frame, if nothing has been said since and it is in sight."""
        rewind = f"\x1b[{self._frame_height}F" if self._frame_height else ""
        if not self.live:
            self.say("\n".join(lines))
            return
        self.say(rewind + "".join(f"{line}\x1b[K\n" for line in lines) + "\x1b[J", end="")
        size = shutil.get_terminal_size()
        if len(lines) < size.lines and all(_columns(line) < size.columns for line in lines):
            self._frame_height = len(lines)


class Keyboard:
    """Standard input, typed or piped in as UTF-8 or UTF-16."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        typed = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
        self._piped = None if typed else _piped_lines()
        if self._piped is None:
            # Importing it gives input() its editing keys and history.
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401

    def read(self, prompt: str) -> str | None:
        """The next line, or None at the end of input."""
        if self._piped is not None:
            line = next(self._piped, None)
            if prompt and line:
                self._screen.say(prompt + harmless(line))
            return line
        try:
            return input(prompt).strip()
        except EOFError:
            self._screen.say()
            return None


def _piped_lines() -> Iterator[str]:
    stream = sys.stdin or io.StringIO()
    if isinstance(stream, io.TextIOWrapper) and isinstance(stream.buffer, io.BufferedReader):
        wide = stream.buffer.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        stream.reconfigure(
            encoding="utf-16" if wide else "utf-8-sig", errors="replace", newline=None
        )
    while line := stream.readline(MAX_TYPED_CHARS + 1):
        if len(line.rstrip("\n")) > MAX_TYPED_CHARS:
            raise InvalidArgumentError(f"a line of input is over {MAX_TYPED_CHARS} characters")
        yield line.strip()
