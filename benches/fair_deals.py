"""How many deals of Cardmaze are lopsided, with and without `fair`, and how long a deal takes.

A deal is lopsided if one colour wins at least 16 of 20 games between two engines of level 8.
"""

import argparse
import time

import stalemaze as sm

GAMES, LOPSIDED = 20, 16


def is_lopsided(start, engine, seed):
    results = []
    for number in range(GAMES * seed, GAMES * (seed + 1)):
        engine.reset(seed=number)
        game = sm.Game(start, seed=number)
        while game.result is None:
            game.play(engine.search(game.position).move)
        results.append(game.result)
    return max(results.count("red"), results.count("blue")) >= LOPSIDED


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=100, help="for each row")
    parser.add_argument("--seed", type=int, default=1, help="that of the first deal")
    options = parser.parse_args()
    engine = sm.Engine(level=8, hash_mb=1)
    print("| variant | fair | lopsided | mean time | longest |\n|---|---|---|---|---|")
    for variant in ("1", "2"):
        for fair in (False, True):
            lopsided, seconds = 0, []
            for seed in range(options.seed, options.seed + options.deals):
                before = time.process_time()
                start = sm.cardmaze(variant, seed=seed, fair=fair)
                seconds.append(time.process_time() - before)
                lopsided += is_lopsided(start, engine, seed)
            times = f"{sum(seconds) / len(seconds):.3f} s | {max(seconds):.3f} s"
            print(f"| {variant} | {fair} | {lopsided} of {options.deals} | {times} |", flush=True)


if __name__ == "__main__":
    main()
