"""Training, step 2: fit a network to labelled positions.

Fit a network in floating point. The same command resumes.
"""

from __future__ import annotations

import argparse
import io
from dataclasses import asdict
from pathlib import Path

from .._core.errors import InvalidArgumentError
from .._core.extras import require
from .._native.play import replace_file
from . import _options, _outputs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", nargs="+", help="files that generate wrote, or their directories")
    parser.add_argument("--checkpoint", required=True, metavar="FILE", help="where it is saved")
    parser.add_argument("--examples", type=int, required=True, help="how many it is shown")
    parser.add_argument("--width", type=int, help="of the accumulator, a multiple of 16 (128)")
    parser.add_argument("--feature-set", type=int, help="(the newest)")
    parser.add_argument("--start", metavar="FILE", help="begin as this checkpoint or .nnue file")
    parser.add_argument("--rate", type=float, help="the first learning rate (0.003)")
    parser.add_argument("--seed", type=int, help="of the first weights (0)")
    parser.add_argument("--threads", type=int, help="(all cores)")
    parser.add_argument("--plot", metavar="FILE", help="draw the losses, as .png, .svg or .pdf")
    _outputs.add_force_option(parser)


def run(arguments: argparse.Namespace) -> int:
    from ..training import fit

    if arguments.plot:
        require("matplotlib", "plot")
        kind = Path(arguments.plot).suffix.lower().removeprefix(".") or "png"
        if kind not in ("png", "svg", "pdf"):
            raise InvalidArgumentError(f"--plot draws .png, .svg or .pdf, not {arguments.plot}")
        inputs = [*arguments.data, arguments.checkpoint, arguments.start]
        _outputs.check_output(arguments.plot, kind, force=arguments.force, inputs=inputs)
    names = "data", "checkpoint", "examples", "width", "feature_set", "start", "rate", "seed"
    history = fit(**_options.given(arguments, *names, "threads"))
    for losses in history.losses:
        known = {name: it for name, it in asdict(losses).items() if it is not None}
        print(", ".join(f"{name.replace('_', ' ')} {round(it, 4)}" for name, it in known.items()))
    if arguments.plot:
        history.plot().savefig(picture := io.BytesIO(), format=kind)
        replace_file(arguments.plot, picture.getvalue())
    return 0
