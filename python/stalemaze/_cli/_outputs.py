"""What a command may write over."""

from __future__ import annotations

import argparse
import os
import re
from collections.abc import Iterable
from pathlib import Path

from .._core.errors import InvalidArgumentError
from .._native.play import check_writable

_SAVED_WORK = {
    b"SMZPROOF": "a proof's checkpoint",
    b"SMZTRAIN": "a training checkpoint",
    b"SMZDATA": "training data",
    b"SMZNNUE": "a network",
    b"PK": "an archive",
}
_PICTURES = (b"<svg", b"<?xml", b"\x89PNG", b"\xff\xd8", b"%PDF")
_TAG = re.compile(rb"\[\s*(format|start)\b", re.IGNORECASE)
_HEAD_BYTES = 1 << 24


def add_force_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--force", action="store_true", help="write over an input, a checkpoint or saved games"
    )


def check_output(
    path: str | Path | None,
    extension: str,
    *,
    force: bool,
    inputs: Iterable[str | Path | None] = (),
) -> None:
    """Refuses, before any work is done, an output that cannot or should not be written.

    `extension` is that of the format to be written, such as "svg". `inputs` are the command's
    other files, which need not exist yet. Even `force` does not replace a file that is in use.
    """
    if path is None:
        return
    if not force:
        is_input = any(it is not None and same_file(path, it) for it in inputs)
        what = "a file that this command uses" if is_input else _saved_work(Path(path), extension)
        if what:
            raise InvalidArgumentError(
                f"{path} is {what}: use another name, or --force to replace it"
            )
    check_writable(path, extension)


def same_file(one: str | Path, other: str | Path) -> bool:
    if os.path.exists(one) and os.path.exists(other):
        return os.path.samefile(one, other)
    return os.path.realpath(one) == os.path.realpath(other)


def _saved_work(path: Path, extension: str) -> str | None:
    """What the file holds, if that is work which a command cannot simply make again."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    if head.startswith(b"SMZNNUE" if extension == "nnue" else _PICTURES):
        return None
    for start, what in _SAVED_WORK.items():
        if head.startswith(start):
            return what
    # Damaged games count too, and without its zeros UTF-16 reads as ASCII.
    if _TAG.search(head.replace(b"\0", b"")) or (head.strip() and path.suffix.lower() == ".smz"):
        return "a file of games"
    return None
