"""`stalemaze ugi`: the engine behind the Universal Game Interface."""

from __future__ import annotations

import argparse
import signal

from .._native import serve_ugi
from . import _options


def add_parser(subparsers: _options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "ugi",
        help="speak the Universal Game Interface, for shells and match runners",
        description="Read UGI commands from standard input, until quit or the end of the input.",
    )
    parser.set_defaults(run=_run)


def _run(_: argparse.Namespace) -> int:
    # Python's own handler would never run while the engine waits for a line.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    serve_ugi()
    return 0
