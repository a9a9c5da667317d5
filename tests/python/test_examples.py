import csv
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import stalemaze as sm

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(script, *arguments):
    command = [sys.executable, EXAMPLES / script, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("game", ["trails", "cardmaze"])
def test_alphazero_trains_and_writes_its_checkpoints(game, tmp_path):
    small = ["--minutes", 0.001, "--games", 8, "--test-games", 2, "--simulations", 2]
    run("alphazero.py", game, *small, "--out", tmp_path)
    log = list(csv.DictReader((tmp_path / "log.csv").read_text().splitlines()))
    assert log[0]["games"] == "0" != log[-1]["games"]
    first, *_, last = (dict(np.load(path)) for path in sorted(tmp_path.glob("weights-*.npz")))
    assert all(
        np.isfinite(last[name]).all() and (first[name] != last[name]).any() for name in first
    )
    assert (tmp_path / "elo.png").read_bytes().startswith(b"\x89PNG")


def test_balance_has_a_row_for_each_variant():
    rows = [line.split() for line in run("balance.py", "--games", 4, "--level", 1).splitlines()[1:]]
    assert [row[1] for row in rows] == [*sm.TRAILS_VARIANTS, *sm.CARDMAZE_VARIANTS]
    for row in rows:
        score, low, high = (float(cell.strip("%")) for cell in (row[2], row[3], row[5]))
        assert 0 <= low <= score <= high <= 100 and high - low > 30


def test_a_network_from_jax_is_rated(tmp_path):
    small = ["--positions", 3000, "--width", 8, "--steps", 5, "--games", 2]
    assert "mine" in run("own_network.py", *small, "--out", tmp_path)
    assert sm.training.to_arrays(tmp_path / "mine.nnue")["transformer"].shape[1] == 8
