"""Progress bars."""

from __future__ import annotations

import sys
from typing import Any


def progress_bar(wanted: bool, **options: Any) -> Any:
    """A tqdm bar that shows in a terminal or a notebook, and never in a log."""
    from tqdm import tqdm

    watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    return tqdm(disable=not (wanted and watched), leave=False, **options)
