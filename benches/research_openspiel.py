"""Our engine at 10 ms a move against OpenSpiel's C++ MCTS at 1 s a move, on Trails.

Seats are swapped on each deal. The full 100 games take about 20 minutes.
"""

import argparse
import time

import pyspiel

from stalemaze.adapters import openspiel


def play(game, ours, theirs, our_seat, thinking):
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.current_player() == our_seat:
            state.apply_action(ours.step(state))
            continue
        began = time.monotonic()
        root = theirs.mcts_search(state)
        thinking.append((time.monotonic() - began, root.explore_count))
        state.apply_action(root.best_child().action)
    return state.returns()[our_seat] > 0


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--time", type=float, default=1.0, help="OpenSpiel's seconds a move")
    options = parser.parse_args()
    ours, wins, thinking = openspiel.Bot(time=0.01), 0, []
    for number in range(options.games):
        game = openspiel.load_game("trails", seed=number // 2)
        theirs = pyspiel.MCTSBot(
            game,
            pyspiel.RandomRolloutEvaluator(1, number),
            uct_c=2**0.5,
            max_simulations=10**9,
            max_memory_mb=1000,
            solve=True,
            seed=number,
            verbose=False,
            max_wall_clock_time=options.time,
        )
        wins += play(game, ours, theirs, number % 2, thinking)
        print(f"won {wins} of {number + 1}", flush=True)
    seconds, simulations = (sum(column) / len(thinking) for column in zip(*thinking, strict=True))
    print(f"OpenSpiel averaged {seconds:.2f} s and {simulations:,.0f} simulations a move")
    print(f"stalemaze won {wins} of {options.games} games; the goal is 90 of 100")


if __name__ == "__main__":
    main()
