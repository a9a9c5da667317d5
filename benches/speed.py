"""The speed table of `make bench`: one thread, with the peers in the same run.

The arguments are the command that runs benches/speed.rs. Each rate is the best of five rounds.
"""

import json
import random
import subprocess
import sys
import time

import pyspiel

import stalemaze as sm

ROUNDS = 5
SECONDS = 0.3
AMAZONS = "amazons(board_size=8)"


def best_rate(work):
    """`work` returns the amount that it did and the number of games in that."""
    rates = []
    for _ in range(ROUNDS):
        started, amount, games = time.perf_counter(), 0, 0
        while (elapsed := time.perf_counter() - started) < SECONDS:
            more, played = work()
            amount, games = amount + more, games + played
        rates.append({"rate": amount / elapsed, "length": amount / games if games else None})
    return max(rates, key=lambda row: row["rate"])


def spiel_playouts(name):
    game, seeds = pyspiel.load_game(name), random.Random(1)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def work():
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seeds.getrandbits(31))
        assert state.is_terminal()
        return state.move_number(), 1

    return best_rate(work)


def trails_calls(choices):
    """The rates of `play` and `legal_moves` over the positions of random games."""
    games, positions = [], []
    for seed in range(100):
        start = position = sm.trails(seed=seed)
        games.append((start, []))
        while moves := position.legal_moves():
            positions.append(position)
            games[-1][1].append(choices.choice(moves))
            position = position.play(games[-1][1][-1])

    def play():
        for position, moves in games:
            for move in moves:
                position = position.play(move)
        assert position.result is not None
        return len(positions), 0

    def legal():
        for position in positions:
            position.legal_moves()
        return len(positions), 0

    return best_rate(play), best_rate(legal)


def spiel_calls(choices):
    """The same for `apply_action` and `legal_actions`."""
    game, histories, states = pyspiel.load_game(AMAZONS), [], []
    for _ in range(20):
        state = game.new_initial_state()
        while not state.is_terminal():
            states.append(state.clone())
            state.apply_action(choices.choice(state.legal_actions()))
        histories.append(state.history())

    def play():
        for history in histories:
            state = game.new_initial_state()
            for action in history:
                state.apply_action(action)
        assert state.is_terminal()
        return len(states), 0

    def legal():
        for state in states:
            state.legal_actions()
        return len(states), 0

    return best_rate(play), best_rate(legal)


def show(name, row, peer=None, target=None):
    line = f"  {name:40}{row['rate'] / 1e6:9.2f} M/s"
    line += f"{row['rate'] / peer['rate']:7.1f}x" if peer else " " * 8
    if target:
        line += f"  target {target}x {'met' if row['rate'] >= target * peer['rate'] else 'MISSED'}"
    if row["length"]:
        line = f"{line:87} {row['length']:6.0f} plies a game"
    print(line.rstrip(), flush=True)


def main(rust_command):
    rust = json.loads(subprocess.run(rust_command, stdout=subprocess.PIPE, check=True).stdout)
    rows = rust["rows"]

    def compare(title, peer_name, peer, target, *ours):
        print(title)
        show(peer_name, peer)
        for index, (name, key) in enumerate(ours):
            show(name, rows[f"{key} fast"], peer, None if index else target)
            show(f"{name}, portable", rows[f"{key} portable"], peer)

    print(f"Fast path: {rust['backend']}. The peers play other games than ours.")
    compare(
        "Perft, leaves",
        "cozy-chess, depth 6",
        rows["chess perft"],
        2.5,
        ("Trails 8x8, depth 8", "8x8 perft"),
        ("Trails 11x11, depth 7", "11x11 perft"),
    )
    compare(
        "Random playouts, plies (an Amazons move is three)",
        f"OpenSpiel {AMAZONS}",
        spiel_playouts(AMAZONS),
        25,
        ("Trails 8x8", "8x8 playouts"),
        ("Trails 11x11", "11x11 playouts"),
    )
    compare(
        "Random playouts with dice, plies",
        "OpenSpiel maedn",
        spiel_playouts("maedn"),
        8,
        ("Cardmaze 1", "cardmaze playouts"),
    )
    print("Search at full strength, nodes")
    for game in "trails", "cardmaze":
        show(game.title(), rows[f"{game} search fast"])
        show(f"{game.title()}, portable", rows[f"{game} search portable"])
    print("Calls from Python")
    names = [("Position.play", "apply_action"), ("Position.legal_moves", "legal_actions")]
    calls = zip(names, trails_calls(random.Random(1)), spiel_calls(random.Random(1)), strict=True)
    for (our_name, peer_name), ours, peer in calls:
        show(f"OpenSpiel Amazons {peer_name}", peer)
        show(f"Trails {our_name}", ours, peer, 1)


if __name__ == "__main__":
    main(sys.argv[1:])
