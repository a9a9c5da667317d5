"""The first player's advantage in each variant, when two equal engines play.

    python examples/balance.py --games 400 --level 5

Each game has a deal of its own. Without walls every deal of Trails is the same, so each side takes
its first three decisions at random from the engine's best three.
"""

import argparse
import math
import os
import random
import threading
from concurrent.futures import ThreadPoolExecutor

from tqdm.auto import tqdm

import stalemaze as sm

VARIANTS = [(sm.trails, name) for name in sm.TRAILS_VARIANTS]
VARIANTS += [(sm.cardmaze, name) for name in sm.CARDMAZE_VARIANTS]
Z_95 = 1.96

own = threading.local()


def play(deal, variant, level, seed):
    if not hasattr(own, "engine"):
        own.engine = sm.Engine(level=level, hash_mb=4)
    own.engine.reset(seed=seed)
    game = sm.Game(deal(variant, seed=seed), seed=seed)
    rng = random.Random(seed)
    while deal is sm.trails and len(game.moves) < 6 and game.result is None:
        game.play(rng.choice(own.engine.analyse(game.position, count=3)).move)
    while game.result is None:
        game.play(own.engine.search(game.position).move)
    return game


def wilson_interval(score, games):
    """At 95%. Draws, which count a half, make it a little wider than it need be."""
    weight = Z_95**2 / games
    reach = math.sqrt(weight * score * (1 - score) + weight**2 / 4)
    return [max(0, score + weight / 2 + side) / (1 + weight) for side in (-reach, reach)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=400, help="for each variant")
    parser.add_argument("--level", type=int, default=5, choices=range(1, 11))
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be at least 1")
    rng = random.Random(options.seed)
    print("game      variant  Red's score  95% interval      draws  different games")
    # Searches release the GIL, so threads use every core.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for deal, variant in VARIANTS:
            seeds = [rng.getrandbits(64) for _ in range(options.games)]
            jobs = [(deal, variant, options.level, seed) for seed in seeds]
            played = pool.map(play, *zip(*jobs, strict=True))
            bar = tqdm(played, variant, options.games, leave=False, disable=None)
            # Without walls the engines may repeat a game, which is then no new evidence.
            results = list({(game.start, *game.moves): game.result for game in bar}.values())
            draws = results.count("draw")
            score = (results.count("red") + draws / 2) / len(results)
            low, high = wilson_interval(score, len(results))
            name = f"{deal.__name__:9} {variant:8}"
            print(f"{name} {score:11.1%} {low:6.1%} to {high:6.1%} {draws:6} {len(results):16}")


if __name__ == "__main__":
    main()
