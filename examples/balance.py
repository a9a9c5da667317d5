"""What each variant and rule option does to a game between two equal engines.

    python examples/balance.py --games 400 --level 5
    python examples/balance.py --options

Each game has a deal of its own. A row gives the first player's score, the mean number of moves and
how the games ended.
"""

import argparse
import collections
import math
import os
import random
import statistics
import threading
from concurrent.futures import ThreadPoolExecutor

from tqdm.auto import tqdm

import stalemaze as sm

VARIANTS = [(sm.trails, name, {}) for name in sm.TRAILS_VARIANTS]
VARIANTS += [(sm.cardmaze, name, {}) for name in sm.CARDMAZE_VARIANTS]
OPTIONS = [(sm.trails, "3-2", it) for it in ({}, {"plain_jumps": False}, {"shared_jump": True})]
OPTIONS += [
    (sm.cardmaze, "1", it)
    for it in ({}, {"limit": 100}, {"die": 4}, {"die": 2}, {"wait": 1}, {"may_stop": True})
]
Z_95 = 1.96

own = threading.local()


def play(start, level, seed):
    if not hasattr(own, "engine"):
        own.engine = sm.Engine(level=level, hash_mb=4)
    own.engine.reset(seed=seed)
    game = sm.Game(start, seed=seed)
    while game.result is None:
        game.play(own.engine.search(game.position).move)
    return game


def ending(game):
    view = game.position.view()
    if isinstance(view, sm.TrailsView):
        return "stalemate"
    if game.result == "draw":
        return "draw"
    if view.in_target[game.result] == 4:
        return "four home"
    return "arrival" if game.moves[-1].endswith("T") else "capture"


def wilson_interval(score, games):
    """At 95%. Draws, which count a half, make it a little wider than it need be."""
    weight = Z_95**2 / games
    reach = math.sqrt(weight * score * (1 - score) + weight**2 / 4)
    return [max(0, score + weight / 2 + side) / (1 + weight) for side in (-reach, reach)]


def summary(played):
    # Without walls the engines may repeat a game, which is then no new evidence.
    games = list({(game.start, *game.moves): game for game in played}.values())
    score = statistics.mean({"red": 1, "draw": 0.5, "blue": 0}[game.result] for game in games)
    low, high = wilson_interval(score, len(games))
    moves = statistics.mean(len(game.moves) for game in games)
    endings = collections.Counter(map(ending, games)).most_common()
    counts = ", ".join(f"{name} {count}" for name, count in endings)
    return f"{score:11.1%} {low:6.1%} to {high:6.1%} {moves:6.0f}  {counts}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=400, help="for each row")
    parser.add_argument("--level", type=int, default=5, choices=range(1, 11))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--options", action="store_true", help="compare the rule options instead")
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be at least 1")
    rng = random.Random(options.seed)
    seeds = [rng.getrandbits(64) for _ in range(options.games)]
    print(f"{'game':9} {'variant':21} Red's score {'95% interval':>16}  moves  endings")
    # Searches release the GIL, so threads use every core.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for deal, variant, rules in OPTIONS if options.options else VARIANTS:
            name = ",".join([variant, *(f"{key}={value}" for key, value in rules.items())])
            starts = [deal(variant, seed=seed, **rules) for seed in seeds]
            played = pool.map(play, starts, [options.level] * len(seeds), seeds)
            row = summary(tqdm(played, name, options.games, leave=False, disable=None))
            print(f"{deal.__name__:9} {name:21} {row}", flush=True)


if __name__ == "__main__":
    main()
