"""The speed of VectorEnv and of the guided search beside Pgx and OpenSpiel, on one core.

Times are CPU time, the best of several runs. Choosing actions is not timed on either side.
"""

import os
import resource
import subprocess
import sys
import time

if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

import numpy as np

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
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return min(times)


def random_actions(mask, rng):
    return (rng.integers(1, 256, mask.shape, np.uint8) * mask).argmax(1).astype(np.int32)


def env_rate(game, dtype, count=GAMES, *, reuse=False, steps=STEPS):
    """Steps a second, with new arrays at each step unless `reuse`; and the last step."""
    env, rng = sm.VectorEnv(game, count, seed=1, dtype=dtype), np.random.default_rng(1)
    script, mask, step = [], env.reset()[1], None
    for _ in range(steps):
        script.append(random_actions(mask, rng))
        step = env.step(script[-1], out=step)
        mask = step.mask
    end = env.positions[::97]

    def replay():
        for actions in script:
            env.step(actions, out=step if reuse else None)

    seconds = best_time(replay, lambda: env.reset(seed=1, out=step), runs=3 if count > GAMES else 9)
    assert env.positions[::97] == end
    return count * steps / seconds, step


def fill_rate(step, *, reuse):
    def fill():
        for _ in range(STEPS):
            for array in (step.obs, step.mask):
                (array if reuse else np.empty_like(array)).fill(1)

    return len(step.obs) * STEPS / best_time(fill, runs=9)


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
    env_rate(game, np.uint8, 1, steps=2)
    before = peak_bytes()
    rate, _ = env_rate(game, np.uint8, count, reuse=True, steps=STEPS // 2)
    print(f"| {game} | {count:,} | {1e9 / rate:.0f} | {(peak_bytes() - before) / count:,.0f} |")


def main():
    print("| game | games | ns a step | peak bytes a game |\n|---|---|---|---|", flush=True)
    for game in PEERS:
        for count in (GAMES, 10 * GAMES, 100 * GAMES):
            subprocess.run([sys.executable, __file__, game, str(count)], check=True)
    print("\n| measure | a second | against | a second | ratio | goal |\n|---|---|---|---|---|---|")
    for game, (peer, goal) in PEERS.items():
        report(
            f"{game} steps, uint8", env_rate(game, np.uint8)[0], f"Pgx {peer}", pgx_rate(peer), goal
        )
        for reuse, arrays in ((False, "new arrays"), (True, "reused arrays")):
            rate, step = env_rate(game, np.float32, reuse=reuse)
            filling = fill_rate(step, reuse=reuse)
            report(f"{game} steps, float32, {arrays}", rate, "filling them", filling, 1 / 3)
    peer_rate = openspiel_rate()
    for game in PEERS:
        report(f"{game} PUCT simulations", puct_rate(game), "OpenSpiel amazons", peer_rate, 25)


if __name__ == "__main__":
    if len(sys.argv) == 3:
        report_scale(sys.argv[1], int(sys.argv[2]))
    else:
        main()
