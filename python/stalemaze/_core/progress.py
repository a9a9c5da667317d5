"""Progress bars."""

from __future__ import annotations

import sys
from typing import Any


def progress_bar(wanted: bool, **options: Any) -> Any:
    """A tqdm bar that shows in a terminal or a notebook, and never in a log."""
    from tqdm import tqdm

    # A notebook paints standard error like a failure. Importing its kernel does not make one.
    in_notebook = type(sys.stdout).__module__.startswith("ipykernel")
    file = sys.stdout if in_notebook else sys.stderr
    watched = in_notebook or (file is not None and file.isatty())
    return tqdm(disable=not (wanted and watched), file=file, leave=False, delay=0.5, **options)


def advance(bar: Any, done: int, total: int) -> None:
    """Shows on a bar how far the engine has got."""
    bar.total = total
    bar.update(done - bar.n)
