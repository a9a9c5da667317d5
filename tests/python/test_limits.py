"""Each limit of docs/limits.md, tried in a process with a cap on memory and on processor time."""

import json
import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")

# Each call with a number at X, and the first whole number that it refuses.
NUMBERS = {
    "sm.trails(width=X)": 12,
    "sm.trails(height=X)": 12,
    "sm.trails(walls=X)": 61,
    "sm.trails(seed=X)": 2**64,
    "sm.cardmaze(limit=X)": 1_000_001,
    "start.perft(X)": 129,
    "sm.Engine(hash_mb=X)": 65_537,
    "sm.Engine(threads=X)": 257,
    "sm.Engine(level=X)": 11,
    "engine.search(start, depth=X)": 129,
    "engine.search(start, nodes=X)": 2**64,
    "engine.solve(start, time=X)": 2**64,
    "engine.analyse(start, count=X)": 2**64,
    "sm.match('random', 'random', games=X)": 1_000_002,
    "sm.match('random', 'random', threads=X)": 257,
    "sm.match('random', 'random', sprt=sm.Sprt(0, X))": 2001,
    "sm.svg(start, size=X)": 16_385,
    "sm.VectorEnv('trails', X)": 2**22 + 1,
    "sm.VectorEnv('trails', 4, near_end=X)": 129,
    "sm.VectorEnv('trails', 4, threads=X)": 257,
    "sm.VectorEnv('trails', 4, opponent=X)": 11,
    "sm.VectorEnv('trails', 4, shaping=X)": 1001,
    "sm.VectorEnv('trails', 4, discount=X)": 2,
    "sm.research.Agent(print, simulations=X)": 2**24 + 1,
    "sm.research.Agent(print, considered=X)": 1001,
    "sm.research.Agent(print, c_puct=X)": 1001,
    "sm.research.Agent(print, temperature=X)": 1001,
    "sm.research.Agent(print, noise=X)": 2,
    "sm.research.Agent(print, noise_alpha=X)": 1001,
    "sm.research.label(start, temperature=X)": 1001,
    "sm.research.iter_self_play(sm.research.Agent(print), games=1, shard_mb=X)": 10**12 + 1,
    "sm.research.self_play(sm.research.Agent(print), games=X)": 10**12 + 1,
    "sm.research.self_play(sm.research.Agent(print), games=1, batch_size=X)": 65_537,
}
ABSURD = ["-1", "10**30", "10**5000", "float('nan')", "float('inf')", "-float('inf')"]
SIZES = [
    "sm.Position('trails ' + ' ' * 4096 + str(start)[7:])",
    "sm.Position('x' * 10**8)",
    "start.play('a' * 10**8)",
    "sm.Game.parse('[Red \"' + 'x' * 2**20 + '\"]')",
    "sm.Game.load('/dev/zero')",
    "sm.Game(start).tags.update(Red='x' * 16385)",
    "sm.Game(start).tags.update({f'Tag{n}': '' for n in range(257)})",
    "sm.tournament(['random'] * 33)",
    "sm.tournament(itertools.repeat('random'))",
    "sm.match(sm.Entrant('random', name='x' * 257), 'random')",
    "sm.VectorEnv('trails', 4, seed=range(10**12))",
    "sm.VectorEnv(itertools.repeat(start), 4)",
    "sm.research.observation(itertools.repeat(start))",
    "sm.svg(start, arrows=itertools.repeat('a1a2'))",
    "sm.Game.load('/dev/null', encoding='x' * 10**8)",
]
# Within the limits, but not within the cap.
TOO_BIG_HERE = [
    "sm.Engine(hash_mb=65_536)",
    "sm.Engine(hash_mb=65_536, algorithm='mcts')",
    "sm.match(*[sm.Engine(hash_mb=300)] * 2, games=16, threads=8, time=1)",
    "sm.match('random', 'random', games=10**6, threads=256)",
    "sm.VectorEnv('cardmaze', 2**22).reset()",
    "sm.research.layout([start] * 2**23)",
    "sm.research.observation([start] * 10**6)",
]

CHILD = """
import itertools, json, resource, sys
import stalemaze as sm

sm.VectorEnv, sm.match, sm.research
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
start, engine = sm.trails(seed=1), sm.Engine(hash_mb=1)
for call in json.load(sys.stdin):
    try:
        eval(call)
        print(json.dumps(["accepted", ""]), flush=True)
    except sm.Error as error:
        print(json.dumps([type(error).__name__, str(error)]), flush=True)
assert engine.search(start, nodes=100).move in start.legal_moves()
"""


def refusals(calls):
    child = subprocess.run(
        [sys.executable, "-c", CHILD],
        input=json.dumps(calls),
        capture_output=True,
        text=True,
        timeout=120,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
    )
    answers = [json.loads(line) for line in child.stdout.splitlines()]
    assert child.returncode == 0, f"{calls[len(answers) :][:1]}: {child.stderr}"
    return dict(zip(calls, answers, strict=True))


def test_past_a_limit_the_refusal_is_quick_and_short():
    calls = [
        call.replace("X", value)
        for call, first in NUMBERS.items()
        for value in (str(first), *ABSURD)
    ]
    for call, (kind, message) in refusals(calls + SIZES).items():
        assert kind not in ("accepted", "InternalError", "ResourceError"), call
        assert 0 < len(message) < 300, call


def test_lack_of_memory_is_an_error():
    kinds = {call: kind for call, (kind, _) in refusals(TOO_BIG_HERE).items()}
    assert kinds == dict.fromkeys(TOO_BIG_HERE, "ResourceError")


def test_threads_that_do_not_fit_leave_the_work_to_the_rest():
    calls = [
        "sm.Engine(threads=256, hash_mb=1).search(start, nodes=50_000)",
        "sm.Engine(threads=256, hash_mb=1).search(sm.cardmaze(seed=1).play('roll:6'), depth=3)",
        "sm.VectorEnv('trails', 300, threads=256, opponent=5, player='blue')",
    ]
    assert [kind for kind, _ in refusals(calls).values()] == ["accepted"] * 3


GROWTH = """
import psutil, sys, stalemaze as sm

def growth(call):
    before, _ = psutil.Process().memory_info().rss, call()
    print((psutil.Process().memory_info().rss - before) >> 20)

start, engines = sm.trails(seed=1).play("d4").play("e6"), [sm.Engine(hash_mb=1)]
growth(lambda: engines.append(sm.Engine(hash_mb=int(sys.argv[1]), algorithm=sys.argv[2])))
for _ in range(2):
    growth(lambda: engines[1].search(start, nodes=1_000_000))
"""


def growth_mb(hash_mb, algorithm):
    """By making an engine, and by each of two long searches."""
    printed = subprocess.check_output([sys.executable, "-c", GROWTH, str(hash_mb), algorithm])
    return [int(size) for size in printed.split()]


def test_a_table_is_paid_for_before_the_first_move():
    making, *searching = growth_mb(128, "minimax")
    assert making >= 120 and max(searching) < 8


def test_a_tree_levels_off_under_its_cap():
    assert sum(growth_mb(4, "mcts")) < 4 + 4
