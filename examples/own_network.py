"""Fit a Trails network with JAX, write it as a .nnue file, and rate it in the engine's own search.

    pip install jax optax
    python examples/own_network.py

Change the model's loss, its optimiser or its data as you like. Only its layers are fixed.
"""

import argparse
import time
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import optax

import stalemaze as sm
from stalemaze import training

BATCH = 1024
POLICY_SHARE = 0.15


def first_network(width):
    random, spread = np.random.default_rng(0), {"transformer": 0.03, "dense": 0.2, "output": 0.2}
    shapes = training.array_shapes("trails", width=width)
    return {
        name: random.uniform(-1, 1, shape).astype(np.float32) * spread.get(name, 0)
        for name, shape in shapes.items()
    }


def loss(net, features, bucket, value, moves):
    """The engine's layers, with the cross-entropy of the value and of the best move."""
    accumulators = (net["transformer"][features] * (features >= 0)[..., None]).sum(2)
    inputs = accumulators.clip(0, 1).reshape(len(features), -1) ** 2
    dense = (jnp.einsum("bui,ni->nbu", net["dense"], inputs) + net["dense_bias"]).clip(0, 32)
    logit = ((dense * net["output"]).sum(2) + net["output_bias"])[jnp.arange(len(bucket)), bucket]
    outputs = inputs @ net["policy"].T + net["policy_bias"]
    logits = jnp.where(moves >= 0, jnp.take_along_axis(outputs, moves, 1), -1e4)
    policy_loss = -jax.nn.log_softmax(logits)[:, 0] * (moves[:, 0] >= 0)
    return (
        optax.sigmoid_binary_cross_entropy(logit, (value + 1) / 2) + POLICY_SHARE * policy_loss
    ).mean()


def fit(rows, width, steps, batch=BATCH):
    """The network, and the examples that it learnt from in a second."""
    optimiser = optax.adamw(optax.linear_schedule(5e-3, 1e-4, steps))

    @jax.jit
    def step(net, state, examples):
        updates, state = optimiser.update(jax.grad(loss)(net, *examples), state, net)
        return jax.tree.map(lambda it: it.clip(-4, 4), optax.apply_updates(net, updates)), state

    net, columns = first_network(width), (rows.features, rows.bucket, rows.value, rows.moves)
    state, random, used = (
        optimiser.init(net),
        np.random.default_rng(1),
        np.flatnonzero(~rows.held_out),
    )
    for number in range(steps + 1):
        chosen = random.choice(used, batch)
        net, state = jax.block_until_ready(step(net, state, [it[chosen] for it in columns]))
        if number == 0:  # That step compiled the code.
            started = time.perf_counter()
    speed = steps * batch / (time.perf_counter() - started)
    print(f"Loss on held-out games: {loss(net, *(it[rows.held_out] for it in columns)):.4f}")
    return net, speed


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--positions", type=int, default=1_000_000)
    parser.add_argument("--width", type=int, default=32)
    parser.add_argument("--steps", type=int, default=4000)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--out", type=Path, default=Path("own-network"))
    arguments = parser.parse_args()

    files = training.generate("trails", arguments.out, positions=arguments.positions)
    net, _ = fit(training.Data(files).examples(), arguments.width, arguments.steps)
    training.from_arrays("trails", net).save(path := arguments.out / "mine.nnue")
    mine = sm.Entrant(sm.Engine(weights=path), name="mine")
    print(sm.tournament([mine, sm.Engine(), "textbook"], games=arguments.games, nodes=2000))


if __name__ == "__main__":
    main()
