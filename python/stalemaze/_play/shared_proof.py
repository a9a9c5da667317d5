"""One proof of Trails on many machines.

The engine here holds the top of the proof, and splits it into parts. Each worker tries a part for
a while, and sends back the costliest results in its table. So a lost worker costs only that while.
"""

from __future__ import annotations

import functools
import time
import warnings
from collections.abc import Callable
from typing import Any

from .._core.errors import FileError, InvalidArgumentError
from .._native import Position, Searcher

_PARTS_PER_CPU = 2
# A part's time doubles from round to round, so that an easy proof is not kept waiting.
_FIRST_SECONDS, _MOST_SECONDS = 0.25, 10.0
_SAVE_SECONDS = 30.0


@functools.lru_cache(maxsize=1)
def _worker(options: tuple[tuple[str, Any], ...]) -> Searcher:
    """A worker keeps its table from part to part."""
    return Searcher(dict(options))


def _try_part(
    options: dict[str, Any], root: Position, known: bytes, limits: dict[str, Any], part: Position
) -> tuple[bytes, int]:
    searcher = _worker(tuple(options.items()))
    searcher.import_proof(root, known)
    (best,) = searcher.run("solve", part, limits | {"shortest": False}, None, searcher.stops())
    return searcher.export_proof(root, part), best[4]


def prove_on_ray(
    searcher: Searcher,
    root: Position,
    keywords: dict[str, Any],
    progress: Callable[[list[Any]], None] | None,
    stops: int,
) -> list[Any]:
    """Does what `Searcher.run` does for "solve"."""
    if keywords["depth"] is not None:
        raise InvalidArgumentError("a proof on Ray takes no depth")
    if keywords["checkpoint"] is not None:
        searcher.open_checkpoint(root, keywords["checkpoint"])
    is_proven = False
    try:
        lines = _share(searcher, root, keywords | {"checkpoint": None}, progress, stops)
        is_proven = lines[0][2]
        return lines
    finally:
        try:
            searcher.save_checkpoint()
        except FileError as failure:
            if not is_proven:
                raise
            warnings.warn(f"the proof is finished, but could not be saved: {failure}", stacklevel=4)
        finally:
            searcher.close_checkpoint()


def _share(
    searcher: Searcher,
    root: Position,
    keywords: dict[str, Any],
    progress: Callable[[list[Any]], None] | None,
    stops: int,
) -> list[Any]:
    from .._core import ray as _ray

    started, options = time.monotonic(), searcher.options() | {"threads": 1}

    def solve_here(**changes: Any) -> list[Any]:
        return searcher.run("solve", root, keywords | changes, None, stops)

    # This refuses bad arguments before Ray starts.
    (estimate,) = solve_here(nodes=1)
    nodes, seconds, saved = 0, _FIRST_SECONDS, started

    def left() -> dict[str, Any]:
        most_time, most_nodes = keywords["time"], keywords["nodes"]
        return {
            "time": None
            if most_time is None
            else max(0.0, most_time - (time.monotonic() - started)),
            "nodes": None if most_nodes is None else max(0, most_nodes - nodes),
        }

    def in_total(line: Any) -> list[Any]:
        return [(*line[:4], line[4] + nodes, line[5], time.monotonic() - started, line[7])]

    parts = searcher.proof_parts(root, 1)
    while parts and 0 not in left().values() and searcher.stops() == stops:
        parts = searcher.proof_parts(root, _PARTS_PER_CPU * _ray.cpus())
        rest = left()
        share = {
            "time": min(seconds, (rest["time"] or float("inf")) / _PARTS_PER_CPU),
            "nodes": rest["nodes"] and 1 + rest["nodes"] // max(1, len(parts)),
        }
        work = functools.partial(_try_part, options, root, searcher.export_proof(root, None), share)
        for found, spent in _ray.run(work, parts):
            searcher.import_proof(root, found)
            nodes += spent
        if time.monotonic() - saved >= _SAVE_SECONDS:
            searcher.save_checkpoint()
            (estimate,), saved = solve_here(nodes=1, shortest=False), time.monotonic()
        if progress is not None:
            progress(in_total(estimate))
        seconds = min(2 * seconds, _MOST_SECONDS)
    rest = left()
    return in_total(
        solve_here(time=rest["time"], nodes=1 if rest["nodes"] == 0 else rest["nodes"])[0]
    )
