"""Training, step 3: turn a checkpoint into a .nnue file.

Round a checkpoint's network to the integers that the engine plays with.
"""

from __future__ import annotations

import argparse

from . import _outputs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("checkpoint", help="the file that fit saved")
    parser.add_argument("output", help="the .nnue file to write")
    parser.add_argument(
        "--bits",
        type=int,
        choices=[8, 16],
        default=16,
        help="of the feature transformer; 8 is coarser and runs faster (default: 16)",
    )
    _outputs.add_force_option(parser)


def run(arguments: argparse.Namespace) -> int:
    from ..training import quantise

    inputs = [arguments.checkpoint]
    _outputs.check_output(arguments.output, "nnue", force=arguments.force, inputs=inputs)
    weights = quantise(arguments.checkpoint, bits=arguments.bits)
    weights.save(arguments.output)
    print(f"{arguments.output}: weights {weights.id} for {weights.game}")
    return 0
