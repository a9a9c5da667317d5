"""`stalemaze solve`: prove the result of a position."""

from __future__ import annotations

import argparse
from dataclasses import asdict

from .._terminal.json_lines import print_json
from . import _options, _searching


def add_parser(subparsers: _options.Subparsers) -> None:
    parser = subparsers.add_parser(
        "solve",
        help="prove who wins a position",
        description="Search until the result is proven, a limit is reached or Ctrl-C is pressed. "
        "The exit code is 0 with a proof and 1 without.",
    )
    _searching.add_options(parser, solving=True)
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    position, engine = _searching.position_from(arguments), _options.engine_from(arguments)
    with _searching.stop_at_ctrl_c(engine):
        best = engine.solve(position, **_options.limits_from(arguments))
    if arguments.json:
        print_json({"position": str(position), **asdict(best)})
    else:
        mover, line = position.turn, " ".join(best.line)
        if best.proven and abs(best.value) == 1:
            verdict = f"{mover} {'wins' if best.value > 0 else 'loses'}"
        else:
            verdict = f"{'' if best.proven else 'not '}proven, {best.value:+.2f} for {mover}"
        print(f"{position}\n{verdict}: {line}\n{_searching.effort(best)}")
    return 0 if best.proven else 1
