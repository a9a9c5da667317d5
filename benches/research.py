"""The speed of VectorEnv and of the guided search beside Pgx and OpenSpiel, on one core.

Times are by the wall clock, the best of several runs. Choosing actions is not timed on either side.
"""

import os
import resource
import subprocess
import sys
import time

if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

import numpy as np
from research_steps import Replay, best_rates, random_actions

import stalemaze as sm
from stalemaze import research

GAMES = 1024
STEPS = 48
SIMULATIONS = 400
PEERS = {"trails": ("othello", 10), "cardmaze": ("backgammon", 100)}


def best_time(work, prepare=lambda: None, runs=5):
    times = []
    for _ in range(runs):
        prepare()
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def mean_rate(game, steps=2000):
    """Over one long run with the defaults, as a learner meets it, and not its best round."""
    env, rng, seconds = sm.VectorEnv(game, GAMES, seed=1), np.random.default_rng(1), 0.0
    mask = env.reset()[1]
    for _ in range(steps):
        actions, began = random_actions(mask, rng), time.perf_counter()
        mask = env.step(actions).mask
        seconds += time.perf_counter() - began
    return GAMES * steps / seconds


def pgx_rate(name):
    """Pgx is spared the resets that VectorEnv does."""
    import jax
    import pgx

    env, rng = pgx.make(name), np.random.default_rng(1)
    keys = jax.random.split(jax.random.key(1), GAMES)
    start, step = jax.jit(jax.vmap(env.init))(keys), jax.jit(jax.vmap(env.step))
    script, state = [], start
    for number in range(STEPS // 3):
        actions = random_actions(np.asarray(state.legal_action_mask), rng)
        script.append((jax.device_put(actions), jax.random.split(jax.random.key(number), GAMES)))
        state = step(state, *script[-1])

    def replay():
        state = start
        for arguments in script:
            state = step(state, *arguments)
        jax.block_until_ready(state)

    return GAMES * len(script) / best_time(replay, runs=3)


def puct_rate(game, trees=64):
    env, rng = sm.VectorEnv(game, trees, seed=1), np.random.default_rng(1)
    for _ in range(3):
        env.step(random_actions(env.observe()[1], rng))
    priors, values = np.ones((trees, env.layout.actions), np.float32), np.zeros(trees, np.float32)
    agent = research.Agent(
        lambda obs, _: (priors[: len(obs)], values[: len(obs)]),
        algorithm="puct",
        simulations=SIMULATIONS,
        reuse=False,
    )

    def search():
        assert agent.search(env.positions).visits.sum() == trees * SIMULATIONS

    return trees * SIMULATIONS / best_time(search, runs=9)


def openspiel_rate():
    import pyspiel
    from open_spiel.python.algorithms import mcts

    class Free(mcts.Evaluator):
        def evaluate(self, state):
            return (0.0, 0.0)

        def prior(self, state):
            legal = state.legal_actions()
            return [(action, 1 / len(legal)) for action in legal]

    game = pyspiel.load_game("amazons(board_size=8)")
    rule = mcts.SearchNode.puct_value
    bot = mcts.MCTSBot(game, 1.5, SIMULATIONS, Free(), solve=False, child_selection_fn=rule)

    def search():
        assert bot.mcts_search(game.new_initial_state()).explore_count == SIMULATIONS

    return SIMULATIONS / best_time(search, runs=15)


def report(measure, rate, peer, peer_rate, goal):
    ratio = rate / peer_rate
    verdict = "met" if ratio >= goal else "MISSED"
    cells = (measure, f"{rate:,.0f}", peer, f"{peer_rate:,.0f}", f"{ratio:.2f}x")
    print("|", " | ".join(cells), f"| {goal:.3g}x {verdict} |", flush=True)


def peak_bytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    )


def report_scale(game, count):
    """Runs in a process of its own, so that the peak of memory is this batch's."""
    Replay(game, 1, 2, dtype=np.uint8)
    before = peak_bytes()
    (rate,) = best_rates([Replay(game, count, STEPS // 2, reuse=True, dtype=np.uint8)], rounds=3)
    print(f"| {game} | {count:,} | {1e9 / rate:.0f} | {(peak_bytes() - before) / count:,.0f} |")


def main():
    print("| game | games | ns a step | peak bytes a game |\n|---|---|---|---|", flush=True)
    for game in PEERS:
        for count in (GAMES, 10 * GAMES, 100 * GAMES):
            subprocess.run([sys.executable, __file__, game, str(count)], check=True)
    print("\n| measure | a second | against | a second | ratio | goal |\n|---|---|---|---|---|---|")
    for game, (peer, goal) in PEERS.items():
        replays = [
            Replay(game, GAMES, STEPS),
            Replay(game, GAMES, STEPS, reuse=True),
            Replay(game, 10 * GAMES, STEPS // 4),
            Replay(game, GAMES, STEPS, dtype=np.uint8),
        ]
        default, given, large, small = best_rates(replays, rounds=30)
        report(f"{game} steps, a long run", mean_rate(game), "the best round", default, 0.7)
        report(f"{game} steps, the defaults", default, "with out=", given, 0.8)
        report(f"{game} steps, ten times the games", large, "the defaults", default, 0.7)
        report(f"{game} steps, uint8", small, f"Pgx {peer}", pgx_rate(peer), goal)
    peer_rate = openspiel_rate()
    for game in PEERS:
        report(f"{game} PUCT simulations", puct_rate(game), "OpenSpiel amazons", peer_rate, 25)


if __name__ == "__main__":
    if len(sys.argv) == 3:
        report_scale(sys.argv[1], int(sys.argv[2]))
    else:
        main()
