"""Speak the Universal Game Interface, for shells and match runners.

Read UGI commands from standard input, until quit or the end of the input.
"""

from __future__ import annotations

import argparse
import signal

from .._native import serve_ugi


def add_arguments(_: argparse.ArgumentParser) -> None:
    """It has none."""


def run(_: argparse.Namespace) -> int:
    # Python's own handler would never run while the engine waits for a line.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    serve_ugi()
    return 0
