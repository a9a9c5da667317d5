"""`make train`: trains a built-in network, and replaces it if the new one passes the gate.

Each round plays games with the last network, and fits it to the latest positions. All that a round
makes stays in build/train, so the same command resumes.
"""

import argparse
from pathlib import Path

import numpy as np

from stalemaze import training

ROOT = Path(__file__).parents[1]
WIDTHS = {"trails": 128, "cardmaze": 128}
BITS = {"trails": 8, "cardmaze": 16}
# Rounds, and for each its positions, the search's effort, the examples fitted and the first rate.
# Early games are poor, so early rounds are short.
SCHEDULES = {
    "trails": [
        (8, 200_000, 1, 1.5e6, 3e-3),
        (8, 1_500_000, 3, 14e6, 2e-3),
        (3, 6_000_000, 4, 40e6, 7e-4),
        (3, 9_000_000, 4, 45e6, 4e-4),
    ],
    "cardmaze": [
        (30, 200_000, 2, 1e6, 3e-3),
        (20, 1_000_000, 3, 5e6, 1.5e-3),
        (3, 6_000_000, 3, 35e6, 7e-4),
        (6, 6_000_000, 6, 40e6, 5e-4),
    ],
}
REPLAY_ROUNDS = 4
SOLVED_SQUARES = 21


def first_network(game, folder):
    """A checkpoint to play the first round with."""
    task, examples = ("cardmaze-advance", 1_000_000) if game == "cardmaze" else (game, 1)
    shapes = training.array_shapes(game, width=1)
    blank = training.from_arrays(game, {name: np.zeros(shape) for name, shape in shapes.items()})
    files = training.generate(task, folder, positions=1 + examples // 10, weights=blank, effort=1)
    training.fit(files, folder / "first.smzt", examples=examples, width=WIDTHS[game])
    return folder / "first.smzt"


def train(game, folder, scale, from_built_in):
    built_in = ROOT / f"engine/weights/{game}.nnue"
    rounds = [settings for count, *settings in SCHEDULES[game] for _ in range(count)]
    if from_built_in:
        rounds, last, weights = rounds[-1:], built_in, built_in
    else:
        last = first_network(game, folder)
        weights = training.quantise(last)
    replay_buffer = []
    for number, (positions, effort, examples, rate) in enumerate(rounds, 1):
        files = training.generate(
            game,
            folder,
            positions=int(scale * positions),
            weights=weights,
            effort=effort,
            solved_squares=SOLVED_SQUARES,
        )
        replay_buffer, checkpoint = (
            [*replay_buffer, files][-REPLAY_ROUNDS:],
            folder / f"{number}.smzt",
        )
        data = [path for files in replay_buffer for path in files]
        history = training.fit(
            data, checkpoint, examples=int(scale * examples), start=last, rate=rate
        )
        last, weights = checkpoint, training.quantise(checkpoint, bits=BITS[game])
        print(f"{game}, round {number} of {len(rounds)}: {history.losses[-1]}", flush=True)
    weights.save(folder / "candidate.nnue")
    print(result := training.gate(weights, built_in, path=folder / "gate.smz"))
    if result.verdict == "H1":
        weights.save(built_in)
        print(f"Replaced {built_in.relative_to(ROOT)}. Update the signature in tests/rust/search.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=WIDTHS, help="only this one")
    parser.add_argument("--scale", type=float, default=1, help="multiplies positions and examples")
    parser.add_argument(
        "--from-built-in", action="store_true", help="one more round, not a new start"
    )
    parser.add_argument("--name", default="run", help="of the folder; a new run needs a new name")
    arguments = parser.parse_args()
    for game in [arguments.game] if arguments.game else WIDTHS:
        train(
            game,
            ROOT / "build/train" / arguments.name / game,
            arguments.scale,
            arguments.from_built_in,
        )


if __name__ == "__main__":
    main()
