"""Prove who wins a position.

Search until the result is proven, a limit is reached or Ctrl-C is pressed. The exit code is 0 with
a proof and 1 without.
"""

from __future__ import annotations

import argparse
from dataclasses import asdict

from .._core.errors import InvalidArgumentError
from .._core.progress import progress_bar
from .._play.engine import SearchResult
from .._terminal.json_lines import print_json
from . import _options, _searching


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _searching.add_options(parser, solving=True)
    parser.add_argument("--every-move", action="store_true", help="prove each legal move")
    group = parser.add_argument_group("proofs of Trails")
    group.add_argument(
        "--shortest", action="store_true", help="find the quickest win or the longest defence"
    )
    group.add_argument(
        "--checkpoint", metavar="FILE", help="save progress here, and resume from it"
    )
    group.add_argument("--ray", action="store_true", help="share the proof on Ray")


def run(arguments: argparse.Namespace) -> int:
    options = _options.given(arguments, "shortest", "checkpoint") | _options.limits_from(arguments)
    bar = progress_bar(True, unit=" nodes", unit_scale=True)

    def show(latest: SearchResult) -> None:
        bar.set_postfix_str(f"{latest.move} {latest.value:+.2f}", refresh=False)
        bar.update(latest.nodes - bar.n)

    if arguments.every_move:
        if arguments.ray:
            raise InvalidArgumentError("--every-move cannot be shared on Ray")
        with _searching.prepared(arguments) as (position, engine), bar:
            lines = engine.solve_moves(position, progress=lambda it: show(it[0]), **options)
        _searching.print_lines(position, lines, as_json=arguments.json)
        return 0 if all(line.proven for line in lines) else 1
    with _searching.prepared(arguments) as (position, engine), bar:
        best = engine.solve(position, progress=show, ray=arguments.ray, **options)
    if arguments.json:
        print_json({"position": str(position), **asdict(best)})
    else:
        mover, line = position.turn, " ".join(best.line)
        if best.proven and abs(best.value) == 1:
            verdict = f"{mover} {'wins' if best.value > 0 else 'loses'}"
        else:
            verdict = f"{'' if best.proven else 'not '}proven, {best.value:+.2f} for {mover}"
        print(f"{position}\n{verdict}: {line}")
        if best.distance is not None:
            print(f"plies to the end under best play: {best.distance}")
        print(_searching.effort(best))
    return 0 if best.proven else 1
