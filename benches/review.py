"""Checks the marks of default reviews of Trails against the solver.

A mark is false if the move changed no result: the game was lost before it, or is still won after
it. The solver works back from the end of each game until a position is beyond its nodes, and then
tries the earlier marked moves with a tenth of them. The exit code is 1 if 2% or more of the marks
that it settles are false.
"""

import argparse
import itertools
import sys
import time
from collections import Counter

import stalemaze as sm

LEVELS = [(3, 3), (5, 5), (7, 7), (2, 4), (6, 5), (8, 8), (4, 4), (1, 2), (7, 6), (4, 6)]


def played(seed: int, levels: tuple[int, int]) -> sm.Game:
    game = sm.Game(sm.trails(seed=seed), seed=seed)
    red, blue = (sm.Engine(level=it, seed=2 * seed + at, hash_mb=8) for at, it in enumerate(levels))
    while game.result is None:
        game.play((red if game.position.turn == "red" else blue).search(game.position).move)
    return game


def proven_winners(review: sm.Review, nodes: int) -> dict[int, str]:
    """Who wins after so many moves, wherever the solver can tell."""
    positions = [review.game.start, *(after for _, after in review.game.history)]
    solver, winners = sm.Engine(hash_mb=256), {len(review.moves): str(review.game.result)}

    def prove(moves: int, nodes: int) -> bool:
        if moves not in winners and (proof := solver.solve(positions[moves], nodes=nodes)).proven:
            red_wins = (proof.value > 0) == (positions[moves].side == "red")
            winners[moves] = "red" if red_wins else "blue"
        return moves in winners

    all(prove(moves, nodes) for moves in reversed(range(len(positions))))
    for entry in reversed(review.moves):
        if entry.mark and prove(entry.number, nodes // 10):
            prove(entry.number - 1, nodes // 10)
    return winners


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--nodes", type=int, default=30_000_000, help="of each proof")
    arguments = parser.parse_args()
    counts: Counter[str] = Counter()
    seconds = 0.0
    seeds = range(arguments.seed, arguments.seed + arguments.games)
    for seed, levels in zip(seeds, itertools.cycle(LEVELS)):
        game, started = played(seed, levels), time.process_time()
        review = sm.review(game, progress=False)
        seconds += time.process_time() - started
        winners = proven_winners(review, arguments.nodes)
        for entry in review.moves:
            before, after = winners.get(entry.number - 1), winners.get(entry.number)
            if before == entry.player and after not in (None, entry.player):
                counts["true" if entry.mark else "missed"] += 1
            elif entry.mark and (after == entry.player or before not in (None, entry.player)):
                counts["false"] += 1
                print(f"false: game {seed}, {entry}")
            elif entry.mark:
                counts["beyond the solver"] += 1
        print(f"after game {seed}: {dict(counts)}", flush=True)
    settled = counts["true"] + counts["false"]
    print(f"{counts['false']} of the {settled} marks that the solver settles are false.")
    print(f"{counts['beyond the solver']} more marks are beyond it.")
    print(f"{counts['missed']} moves that are proven to lose a won game have no mark.")
    print(f"A review takes {seconds / arguments.games:.1f} s of processor time.")
    return int(counts["false"] >= 0.02 * settled)


if __name__ == "__main__":
    sys.exit(main())
