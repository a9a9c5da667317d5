"""Timing the steps of a VectorEnv by the wall clock. As a script, what each opponent costs.

`--baseline PYTHON` names an interpreter with another release, whose levels are timed in turn.
"""

import argparse
import subprocess
import time

import numpy as np

import stalemaze as sm
from stalemaze import research

GAMES = ("trails", "cardmaze")
COMPARED_LEVELS = (1, 2, 3, 4)
# About the length of a game of Trails for one side, and of ten turns of Cardmaze.
STEPS = 30


def random_actions(mask, rng):
    return (rng.integers(1, 256, mask.shape, np.uint8) * mask).argmax(1).astype(np.int32)


class Replay:
    """Steps of random play, chosen beforehand. With `reuse` they write into the same arrays."""

    def __init__(self, game, count, steps, *, reuse=False, **options):
        self.env, self.script = sm.VectorEnv(game, count, seed=1, **options), []
        rng, mask, step = np.random.default_rng(1), self.env.reset()[1], None
        for _ in range(steps):
            self.script.append(random_actions(mask, rng))
            step = self.env.step(self.script[-1], out=step)
            mask = step.mask
        self.out, self.end = step if reuse else None, self.env.positions[::97]

    def rate(self):
        """Steps a second. Like a training loop, it holds each step until the next is made."""
        _held = self.env.reset(seed=1, out=self.out)
        began = time.perf_counter()
        for actions in self.script:
            _held = self.env.step(actions, out=self.out)
        seconds = time.perf_counter() - began
        assert self.env.positions[::97] == self.end
        return len(self.env) * len(self.script) / seconds


def best_rates(replays, rounds):
    """They take turns, so that a busy moment of the machine favours none."""
    return np.max([[replay.rate() for replay in replays] for _ in range(rounds)], axis=0).tolist()


def uniform(obs, mask):
    return mask, np.zeros(len(obs))


def opponents():
    """By name, each with the games in its batch. The networks cost nothing."""
    yield '"random"', "random", 1024
    yield "a function", lambda obs, mask: mask.argmax(1), 1024
    yield "an Agent with 32 simulations", research.Agent(uniform), 64
    for level, count in enumerate((128, 128, 128, 128, 32, 16, 8, 4, 2, 1), 1):
        yield f"level {level}", level, count
    yield "Engine(level=1)", sm.Engine(level=1), 16
    yield '"textbook"', "textbook", 2


def level_rates():
    replays = [Replay(game, 64, STEPS, opponent=it) for it in COMPARED_LEVELS for game in GAMES]
    return best_rates(replays, rounds=2)


def compare(baseline):
    ours, theirs, command = [], [], [baseline, __file__, "--levels"]
    for _ in range(6):
        ours.append(level_rates())
        theirs.append([float(it) for it in subprocess.check_output(command).split()])
    ratios = (np.max(ours, axis=0) / np.max(theirs, axis=0)).reshape(-1, len(GAMES))
    print("| against the baseline | Trails | Cardmaze |\n|---|---|---|")
    for level, row in zip(COMPARED_LEVELS, ratios, strict=True):
        print(f"| level {level} | {row[0]:.1f}x | {row[1]:.1f}x |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", metavar="PYTHON")
    parser.add_argument("--levels", action="store_true", help="print only the compared rates")
    options = parser.parse_args()
    if options.levels:
        print(*level_rates())
    elif options.baseline:
        compare(options.baseline)
    else:
        print("| steps a second against | Trails | Cardmaze |\n|---|---|---|")
        for name, opponent, count in opponents():
            replays = [Replay(game, count, STEPS, opponent=opponent) for game in GAMES]
            trails, cardmaze = best_rates(replays, rounds=8 if count > 8 else 1)
            print(f"| {name} | {trails:,.0f} | {cardmaze:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
