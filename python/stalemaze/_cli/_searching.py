"""What `analyse` and `solve` share."""

from __future__ import annotations

import argparse
import contextlib
import signal
import threading
from collections.abc import Iterator
from dataclasses import asdict

from .._native import Position
from .._play.engine import Engine, SearchResult
from .._play.game import Game
from .._terminal.json_lines import print_json
from . import _options


def add_options(parser: argparse.ArgumentParser, *, solving: bool = False) -> None:
    _options.add_position_argument(parser)
    _options.add_json_option(parser)
    _options.add_limit_options(parser, clock=None if solving else "the mover's seconds left")
    _options.add_engine_options(parser, solving=solving)
    _options.add_deal_options(parser)


@contextlib.contextmanager
def prepared(arguments: argparse.Namespace) -> Iterator[tuple[Position, Engine]]:
    """The position to search, and an engine that Ctrl-C stops with its best result so far."""
    position = _options.position_from(" ".join(arguments.position), arguments)
    if arguments.position == ["cardmaze"]:
        # A fresh deal needs its first roll.
        position = Game(position, seed=arguments.seed).position
    engine = _options.engine_from(arguments)
    with contextlib.ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            previous = signal.signal(signal.SIGINT, lambda *_: engine.stop())
            stack.callback(signal.signal, signal.SIGINT, previous)
        yield position, engine


def effort(result: SearchResult) -> str:
    return f"depth {result.depth}, {result.nodes:,} nodes, {result.time:.2f} s"


def print_lines(position: Position, lines: list[SearchResult], *, as_json: bool) -> None:
    if as_json:
        print_json({"position": str(position), "lines": [asdict(line) for line in lines]})
        return
    print(f"{position}\n{position.turn} to move; {effort(lines[0])}")
    for line in lines:
        proven = "proven" if line.proven else ""
        print(f"{line.move:7} {line.value:+.2f} {proven:6}  {' '.join(line.line)}")
