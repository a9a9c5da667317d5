"""Positions, actions and networks for the tests of the research kit."""

from pathlib import Path

import numpy as np

import stalemaze as sm

SAMPLES = Path(__file__).parents[1] / "samples"
DEALS = [
    ("trails", {}),
    ("trails", {"variant": "2-2", "width": 9, "height": 5, "shared_jump": True}),
    ("cardmaze", {"limit": 6, "near_end": 2, "die": 4, "wait": 1, "may_stop": True}),
    ("cardmaze", {"variant": "2", "limit": 8}),
]


def random_actions(mask, rng):
    return (rng.uniform(1, 2, mask.shape) * mask).argmax(-1)


def run(env, steps, seed=0):
    """The steps of random play from where `env` stands."""
    rng, mask, played = np.random.default_rng(seed), env.observe()[1], []
    for _ in range(steps):
        played.append(env.step(random_actions(mask, rng)))
        mask = played[-1].mask
    return played


def same_steps(first, second):
    def contents(step):
        return [it if isinstance(it, list) else it.tobytes() for it in vars(step).values()]

    return list(map(contents, first)) == list(map(contents, second))


def uniform(obs, mask):
    return mask, np.zeros(len(obs))


def lopsided(obs, mask):
    """Depends on each position, in arithmetic that is exact whatever the batch."""
    total = obs.reshape(len(obs), -1).astype(int) @ np.arange(obs[0].size)
    return (total[:, None] + np.arange(mask.shape[1])) % 5 + 1, (total % 9 - 4) / 8


def cards(face, rest):
    """A Cardmaze position in which every card is the same."""
    return sm.Position(f"cardmaze {'/'.join([face * 7] * 7)} - {rest}")
