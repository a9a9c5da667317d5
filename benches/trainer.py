"""`make bench-trainer`: our own trainer beside JAX, on the same network, data and batch."""

import runpy
import tempfile
import time
from pathlib import Path

from stalemaze import training

WIDTH, BATCH = 128, 4096

with tempfile.TemporaryDirectory() as folder:
    data = training.Data(training.generate("trails", folder, positions=100_000))
    example = runpy.run_path(str(Path(__file__).parents[1] / "examples/own_network.py"))
    _, theirs = example["fit"](data.examples(), WIDTH, 20, BATCH)
    started = time.perf_counter()
    history = training.fit(data, Path(folder, "net.smzt"), examples=500 * BATCH, width=WIDTH)
    ours = history.losses[-1].examples / (time.perf_counter() - started)
print(f"Examples a second: ours {ours:,.0f}, JAX {theirs:,.0f}; {ours / theirs:.1f} times as many")
