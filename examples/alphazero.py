"""AlphaZero with Gumbel search, small enough to learn on a laptop's CPU.

    pip install . jax optax matplotlib
    python examples/alphazero.py trails    # or cardmaze

At each checkpoint it plays the random player and writes the weights, a log and a plot to --out.
"""

import argparse
import csv
import dataclasses
import functools
import math
import time
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import optax
from matplotlib.figure import Figure
from tqdm.auto import tqdm

import stalemaze as sm
from stalemaze import research

CHANNELS, BATCH, LAMBDA = 24, 128, 0.9
REPLAY_ROWS, USES_PER_ROW, CHECKPOINTS = 20_000, 2, 5
IMAGE_ORDER = ("NHWC", "HWIO", "NHWC")
NEAR_END = (None, 4, 9, 14, 14)
# The games that measure strength. Cardmaze's are whole, but drawn early to save time.
DEALS = {"trails": {"width": 6, "height": 6}, "cardmaze": {"limit": 200}}
SIMULATIONS = {"trails": 16, "cardmaze": 8}
TEST_GAMES = {"trails": 256, "cardmaze": 32}


def new_weights(layout, rng):
    planes, height, width = layout.shape
    move_planes, off_board = divmod(layout.actions, height * width)
    shapes = {
        "stem": (planes + move_planes, CHANNELS),
        "places": (2, CHANNELS),
        "conv1": (3, 3, CHANNELS, CHANNELS),
        "conv2": (3, 3, CHANNELS, CHANNELS),
        "hidden": (3 * CHANNELS, 64),
        "context": (64, CHANNELS),
        "moves": (CHANNELS, move_planes),
        "rest": (64, off_board + 1),
    }
    weights = {k: rng.normal(0, math.prod(s[:-1]) ** -0.5, s) for k, s in shapes.items()}
    weights["squares"] = np.zeros((height, width, CHANNELS))
    for name in ("places", "conv1", "conv2", "moves", "rest"):
        weights[name] *= 0.3
    return {name: jnp.asarray(array, jnp.float32) for name, array in weights.items()}


def network(layout, weights, obs, mask):
    """Log priors and values. Most actions belong to a square, so the mask is an input too."""
    _, height, width = layout.shape
    on_board = layout.actions - layout.actions % (height * width)
    # Training games are shorter than real ones, so the network must not read the clock.
    scale = (np.array(layout.planes) != "turns_left") / np.array(layout.high)
    legal = mask[:, :on_board].reshape(len(obs), -1, height, width)
    x = jnp.concatenate([obs * scale[:, None, None], legal], axis=1).transpose(0, 2, 3, 1)
    places = np.stack(np.meshgrid(np.linspace(-2, 2, width), np.linspace(-2, 2, height)), axis=-1)
    x = jax.nn.relu(x @ weights["stem"] + places @ weights["places"] + weights["squares"])
    convolve = functools.partial(jax.lax.conv_general_dilated, dimension_numbers=IMAGE_ORDER)
    for name in ("conv1", "conv2"):
        x += jax.nn.relu(convolve(x, weights[name], (1, 1), "SAME"))
    # The value rests on the whole board, and above all on what surrounds the tokens.
    tokens = obs[:, [index for index, name in enumerate(layout.planes) if "token" in name]]
    at_tokens = jnp.einsum("nthw,nhwc->ntc", tokens / 2, x).reshape(len(obs), -1)
    hidden = jax.nn.relu(jnp.concatenate([x.mean((1, 2)), at_tokens], axis=1) @ weights["hidden"])
    x = jax.nn.relu(x + (hidden @ weights["context"])[:, None, None])
    moves = (x @ weights["moves"]).transpose(0, 3, 1, 2).reshape(len(obs), -1)
    rest = hidden @ weights["rest"]
    logits = jnp.where(mask, jnp.concatenate([moves, rest[:, 1:]], axis=1), -1e9)
    return jax.nn.log_softmax(logits), jnp.tanh(rest[:, 0])


class Learner:
    def __init__(self, layout, weights):
        optimiser = optax.adamw(3e-3, weight_decay=0.01)

        def loss(weights, obs, mask, policy, target):
            log_priors, values = network(layout, weights, obs, mask)
            return -(policy * log_priors).sum(1).mean() + 2 * ((values - target) ** 2).mean()

        def update(weights, state, *batch):
            value, gradients = jax.value_and_grad(loss)(weights, *batch)
            change, state = optimiser.update(gradients, state, weights)
            return optax.apply_updates(weights, change), state, value

        self.weights, self.state = weights, optimiser.init(weights)
        self.predict, self.update = jax.jit(functools.partial(network, layout)), jax.jit(update)

    def evaluate(self, obs, mask):
        # Each new batch size costs a compilation, so use few.
        rows, padded = len(obs), max(32, 1 << (len(obs) - 1).bit_length())
        if padded > rows:
            obs, mask = (np.resize(it, (padded, *it.shape[1:])) for it in (obs, mask))
        log_priors, values = (np.asarray(it)[:rows] for it in self.predict(self.weights, obs, mask))
        return np.exp(log_priors), values

    def train(self, replay, steps, rng):
        for _ in range(steps):
            rows = replay[rng.integers(len(replay), size=BATCH)]
            rows = rows.transform(rng.integers(replay.layout.symmetries))
            batch = (rows.obs, rows.mask, rows.policy, rows.value)
            self.weights, self.state, loss = self.update(self.weights, self.state, *batch)
        return float(loss)


def self_play(agent, game, games, rng):
    """Random play never ends Cardmaze, so its games are short and mostly start near the end."""
    seed, deal = rng.integers(2**62), DEALS[game]
    if game == "cardmaze":
        envs = (sm.VectorEnv(game, games, seed=seed, near_end=it, limit=8) for it in NEAR_END)
        game, deal = [position for env in envs for position in env.positions], {}
    return research.self_play(agent, game, games=games, seed=seed, progress=False, **deal)


def adjudicate(layout, obs):
    """A Cardmaze game that was cut off is scored by the mover's lead in squares covered."""
    plane, covered = dict(zip(layout.planes, obs * 1.0, strict=True)), 1 + sum(np.indices((7, 7)))
    lead = (plane["own_tokens"] * covered - plane["opponent_tokens"] * (14 - covered)).sum()
    return math.tanh((lead + 14 * (plane["own_target"] - plane["opponent_target"])[0, 0]) / 20)


def with_value_targets(samples):
    """TD(lambda) returns, which are far less noisy than results. They are summed as Red's."""
    sign = 1 - 2 * samples.player
    values, is_last = sign * samples.value, np.diff(samples.episode, append=-1) != 0
    for row in reversed(range(len(samples))):
        if is_last[row]:
            result = samples.outcome[row] or adjudicate(samples.layout, samples.obs[row])
            later = sign[row] * result
        values[row] = later = (1 - LAMBDA) * values[row] + LAMBDA * later
    return dataclasses.replace(samples, value=sign * values)


def score_against_random(agent, game, games):
    """The mean score, from 0 to 1, in both colours. It counts each slot's first game only."""
    env = sm.VectorEnv(game, games, seed=0, opponent="random", **DEALS[game])
    _, mask = env.reset()
    playing, total = np.ones(games, bool), 0.0
    while playing.any():
        actions = mask.argmax(1)
        actions[playing] = agent.search(np.array(env.positions)[playing]).action
        step = env.step(actions)
        total += step.reward[playing].sum()
        playing &= ~step.terminated
        mask = step.mask
    return float(total / games + 1) / 2


def elo(score, games):
    """Half a win and half a loss are added, so that a perfect score stays finite."""
    return 400 * math.log10((score * games + 0.5) / ((1 - score) * games + 0.5))


def save_checkpoint(options, weights, log):
    np.savez(options.out / "draft.npz", **weights)
    (options.out / "draft.npz").replace(options.out / f"weights-{len(log) - 1:02}.npz")
    with open(options.out / "log.csv", "w", newline="") as file:
        writer = csv.DictWriter(file, log[0].keys())
        writer.writeheader()
        writer.writerows(log)
    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    minutes = [row[f"{options.clock}_seconds"] / 60 for row in log]
    labels = {"search": f"with {options.simulations} simulations", "network": "network alone"}
    for column, label in labels.items():
        axes.plot(minutes, [elo(row[column], options.test_games) for row in log], "o-", label=label)
    axes.axhline(400 * math.log10(95 / 5), color="grey", linestyle=":", label="a score of 95%")
    clock = {"wall": "minutes", "cpu": "minutes of CPU time"}[options.clock]
    axes.set(xlabel=clock, ylabel="Elo above random", title=options.game.capitalize())
    axes.legend()
    figure.savefig(options.out / "elo.png", dpi=110)


def read_options():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", nargs="?", default="trails", choices=DEALS)
    parser.add_argument("--minutes", type=float, default=5, help="how long to run")
    parser.add_argument("--clock", default="wall", choices=["wall", "cpu"], help="what to time")
    parser.add_argument("--games", type=int, default=128, help="games of self-play in an iteration")
    parser.add_argument("--simulations", type=int, help="for each move")
    parser.add_argument("--test-games", type=int, help="at each checkpoint")
    parser.add_argument("--weights", type=Path, help="a checkpoint to start from")
    parser.add_argument("--out", type=Path, help="by default alphazero-GAME")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not 0 < options.minutes < math.inf:
        parser.error("--minutes must be above 0")
    options.simulations = options.simulations or SIMULATIONS[options.game]
    options.test_games = options.test_games or TEST_GAMES[options.game]
    options.out = options.out or Path(f"alphazero-{options.game}")
    return options


def main():
    options = read_options()
    jax.config.update("jax_cpu_enable_async_dispatch", False)
    options.out.mkdir(parents=True, exist_ok=True)
    game, rng = options.game, np.random.default_rng(options.seed)
    layout = sm.VectorEnv(game, 1, **DEALS[game]).layout
    weights = dict(np.load(options.weights)) if options.weights else new_weights(layout, rng)
    learner = Learner(layout, weights)
    agents = {
        "search": research.Agent(learner.evaluate, simulations=options.simulations, considered=6),
        "network": research.Agent(learner.evaluate, simulations=0),
    }
    clocks = {"wall": time.monotonic, "cpu": time.process_time}
    began = {name: clock() for name, clock in clocks.items()}
    recent, log, played = [], [], 0
    bar = tqdm(total=100, bar_format="{l_bar}{bar}| {elapsed}{postfix}")
    while True:
        spent = {name: clock() - began[name] for name, clock in clocks.items()}
        done = min(1, spent[options.clock] / (60 * options.minutes))
        bar.update(int(100 * done) - bar.n)
        # Checkpoints are dense at first, where learning is quick.
        if done >= min(1, len(log) / CHECKPOINTS) ** 2:
            row = {f"{name}_seconds": round(seconds, 1) for name, seconds in spent.items()}
            row["games"] = played
            for name, agent in agents.items():
                agent.reset()
                row[name] = round(score_against_random(agent, game, options.test_games), 4)
            log.append(row)
            save_checkpoint(options, learner.weights, log)
            bar.write(", ".join(f"{name} {value}" for name, value in row.items()))
            if done == 1 and played:
                break
        samples = with_value_targets(self_play(agents["search"], game, options.games, rng))
        played += options.games
        recent = [research.Samples.concatenate([*recent, samples])[-REPLAY_ROWS:]]
        loss = learner.train(recent[0], 1 + USES_PER_ROW * len(samples) // BATCH, rng)
        bar.set_postfix(games=played, loss=f"{loss:.2f}")
    bar.close()


if __name__ == "__main__":
    main()
