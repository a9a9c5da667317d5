"""Part of `make soak`: searches from several threads, and long files. Memory is read on Linux."""

import argparse
import faulthandler
import itertools
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import stalemaze as sm

THREADS = 4
BATCHES = 10
# Tables and the allocator's pools take this long to fill.
WARM_UP_SEARCHES = 1500
ALLOWED_GROWTH_MB = 8
HANG_SECONDS = 600


def resident_mb():
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return int(status["VmRSS"].split()[0]) / 1024


def random_game(seed):
    choices = random.Random(seed)
    if seed % 2:
        start = sm.cardmaze(choices.choice(sm.CARDMAZE_VARIANTS), seed=seed, limit=20)
    else:
        sides = {side: choices.randint(5, 11) for side in ("width", "height")}
        start = sm.trails(choices.choice(sm.TRAILS_VARIANTS), seed=seed, **sides)
    game = sm.Game(start, seed=seed)
    while moves := game.position.legal_moves():
        game.play(choices.choice(moves))
    return game


def searches(count):
    """All threads share all engines, and now and then stop each other's searches."""
    engines = [
        sm.Engine(hash_mb=2, threads=threads, level=level, algorithm=algorithm)
        for threads, level, algorithm in itertools.product((1, 2), (3, 10), ("minimax", "mcts"))
    ]

    def search(seed):
        choices = random.Random(seed)
        history = random_game(seed).history
        position = choices.choice([it for _, it in history if it.turn in ("red", "blue")])
        engine = choices.choice(engines)
        limit = choices.choice([{"nodes": choices.randint(1, 20_000)}, {"time": 0.002}])
        if choices.random() < 0.05:
            choices.choice(engines).stop()
        found = choices.choice([engine.search, engine.solve, engine.analyse])(position, **limit)
        for result in found if isinstance(found, list) else [found]:
            assert -1 <= result.value <= 1, (position, result)
            assert result.line[0] == result.move, (position, result)
            after = position
            for move in result.line:
                after = after.play(move)

    levels, seeds = [], itertools.count()
    with ThreadPoolExecutor(THREADS) as pool:
        for size in [WARM_UP_SEARCHES] + [count // BATCHES] * BATCHES:
            faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
            list(pool.map(search, itertools.islice(seeds, size)))
            levels.append(resident_mb())
    faulthandler.cancel_dump_traceback_later()
    print(f"{count} searches on {THREADS} threads; MB:", *(f"{level:.0f}" for level in levels))
    assert levels[-1] - levels[BATCHES // 2] < ALLOWED_GROWTH_MB


def records(count):
    """Ten times the records take ten times as long, in the same memory."""
    games, costs = [random_game(seed) for seed in range(100)], []
    with tempfile.TemporaryDirectory() as folder:
        for size in (count // 10, count):
            path = Path(folder, "games.smz")
            sm.write_games(path, itertools.islice(itertools.cycle(games), size))
            started, read, peak = time.process_time(), 0, 0
            for read, _ in enumerate(sm.read_games(path), 1):
                peak = max(peak, resident_mb()) if read % 100 == 0 else peak
            costs.append((time.process_time() - started, peak))
            print(f"{read} records read in {costs[-1][0]:.2f} s and {peak:.0f} MB")
            assert read == size
    (short_time, short_mb), (long_time, long_mb) = costs
    assert long_time < 15 * short_time
    assert long_mb - short_mb < ALLOWED_GROWTH_MB


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--searches", type=int, required=True)
    parser.add_argument("--records", type=int, required=True)
    arguments = parser.parse_args()
    searches(arguments.searches)
    records(arguments.records)
