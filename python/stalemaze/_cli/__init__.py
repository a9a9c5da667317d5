"""The `stalemaze` command. Each module here whose name has no underscore is one subcommand.

Its docstring is its line in the list of commands, and then its description.
"""

from __future__ import annotations

import argparse
import importlib
import io
import os
import pkgutil
import sys
import warnings
from collections.abc import Sequence
from typing import Any, NoReturn

from .._core.errors import Error
from .._native import __version__
from .._terminal.screen import harmless

_INTERRUPTED = 130
_BROKEN_PIPE = 141


class _Parser(argparse.ArgumentParser):
    """Takes no shortened options, since a later option could make one ambiguous."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        super().error(_shown(message))


def _shown(message: object) -> str:
    """A message may quote a file's name or contents, which must not steer the terminal."""
    return "\n".join(map(harmless, str(message).split("\n")))


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="stalemaze", description="Play and study Karl Scherer's Trails and Cardmaze."
    )
    parser.add_argument("--version", action="version", version=f"stalemaze {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in (it.name for it in pkgutil.iter_modules(__path__) if it.name[0] != "_"):
        module = importlib.import_module(f".{name}", __name__)
        summary, _, description = (module.__doc__ or "").partition("\n\n")
        command = subparsers.add_parser(name, help=summary, description=description)
        command.set_defaults(run=module.run)
        module.add_arguments(command)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Runs a command and returns its exit code: 2 for bad input, 130 after Ctrl-C."""
    # A name that the terminal's encoding lacks must not cost the user a result.
    failing = ("strict", "surrogateescape")
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors in failing:
        sys.stdout.reconfigure(errors="backslashreplace")
    warnings.formatwarning = lambda message, *_, **__: f"stalemaze: warning: {_shown(message)}\n"
    parser = _parser()
    arguments = parser.parse_args(argv)
    if "run" not in arguments:
        parser.print_help()
        return 2
    try:
        code: int = arguments.run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more at exit, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
    except (Error, OSError) as error:
        print(f"stalemaze: error: {_shown(error)}", file=sys.stderr)
        return 2
    return code
