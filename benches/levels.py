"""Each level's score against the same level of another release, which should be 45% to 55%.

    python benches/levels.py --against "old/bin/stalemaze ugi" --levels 1 2 3 --games 1000

The temperatures and candidates in each game's levels.rs are set by this. Trails is played both from
random central placements and from the players' own. Without walls only the first kind gives enough
different games against an opponent that ignores its seed.
"""

import argparse
import shlex

import stalemaze as sm

ROWS = {
    "trails 1-1": ("trails", "1-1", True),
    "trails 1-4 placing": ("trails", "1-4", False),
    "trails 2-3": ("trails", "2-3", True),
    "trails 3-2": ("trails", "3-2", True),
    "trails 3-2 placing": ("trails", "3-2", False),
    "cardmaze 1": ("cardmaze", "1", True),
    "cardmaze 2": ("cardmaze", "2", True),
}
# A program needs some limit, and this one is above that of every level.
NODES = 1_000_000


def score(options, level, game, variant, random_opening):
    ours = sm.Engine(level=level, hash_mb=1)
    theirs = sm.External(shlex.split(options.against), options={"level": level, "hash": 1})
    result = sm.match(
        ours,
        theirs,
        game,
        variant,
        games=options.games,
        seed=options.seed,
        nodes=NODES,
        threads=options.threads,
        random_opening=random_opening,
        progress=False,
    )
    if forfeits := [game.forfeit for game in result.games if game.forfeit]:
        raise SystemExit(f"a game was forfeited: {forfeits[0]}")
    low, high = result.score_interval
    return f"{result.score:.1%} ±{50 * (high - low):.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--against", required=True, help="the other release's UGI command")
    parser.add_argument("--levels", type=int, nargs="+", default=range(1, 10), choices=range(1, 10))
    parser.add_argument("--rows", default="", help="play only the rows whose name holds this")
    parser.add_argument("--games", type=int, default=1000, help="for each level and row")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int)
    options = parser.parse_args()
    print("| level |", " | ".join(map(str, options.levels)), "|")
    print("|---" * (len(options.levels) + 1) + "|")
    for name, row in ROWS.items():
        if options.rows in name:
            scores = [score(options, level, *row) for level in options.levels]
            print(f"| {name} |", " | ".join(scores), "|", flush=True)


if __name__ == "__main__":
    main()
