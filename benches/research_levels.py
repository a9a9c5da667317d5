"""The score of a VectorEnv's lowest levels against the same levels of the engine.

They should score half. CARDMAZE_NOISE_SHARE in engine/src/search/one_ply.rs is set by this.
"""

import argparse

import stalemaze as sm
from stalemaze import research

DEALS = [("trails", "3-2"), ("cardmaze", "1"), ("cardmaze", "2")]


def opponents_score(game, variant, level, games):
    engine, total = sm.Engine(level=level, hash_mb=1), 0.0
    env = sm.VectorEnv(game, 1, seed=level, variant=variant, opponent=level, random_opening=True)
    for number in range(games):
        engine.reset(seed=number)
        while True:
            (position,) = env.positions
            step = env.step([research.action_of(position, engine.search(position).move)])
            if step.terminated[0]:
                break
        total += (1 - float(step.reward[0])) / 2
    return total / games


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    games = parser.parse_args().games
    print("| level | 1 | 2 | 3 | 4 |\n|---|---|---|---|---|")
    for game, variant in DEALS:
        scores = (f"{opponents_score(game, variant, level, games):.1%}" for level in range(1, 5))
        print(f"| {game} {variant} |", " | ".join(scores), "|", flush=True)


if __name__ == "__main__":
    main()
