"""Ctrl-C in long calls of the research kit, and the interpreter's exit during a callback."""

import signal
import subprocess
import sys

import numpy as np
import pytest
from research_support import uniform

import stalemaze as sm
from stalemaze import research

# Every line from here ends the game within its tree, so a search soon needs no evaluation.
ENDING = sm.Position("trails ...bB/...xx/xxxxx/x..xx/Rxxxx r none -")


def interrupt(call):
    """Signals `call` each 10 ms of processor time, and makes the third handler raise.

    Signals that Python is kept from handling merge into one, so a call that holds them until it
    returns never sees the third.
    """
    handled = []

    def handle(*_):
        handled.append(None)
        if len(handled) == 3:
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGVTALRM, handle)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.01, 0.01)
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def test_ctrl_c_stops_a_big_deal():
    interrupt(lambda: sm.VectorEnv("trails", 1 << 21, near_end=4, seed=1))


def test_ctrl_c_stops_a_big_step_and_no_game_moves():
    env = sm.VectorEnv("trails", 1 << 17, near_end=1, width=11, height=11, seed=1, dtype=np.uint8)
    before, actions = env.positions, env.observe()[1].argmax(1)
    interrupt(lambda: env.step(actions))
    assert env.positions == before


def test_ctrl_c_stops_a_search_that_needs_no_evaluations():
    agent = research.Agent(uniform, simulations=1 << 24)
    interrupt(lambda: agent.search(ENDING))
    interrupt(lambda: research.self_play(agent, ENDING, games=1))
    interrupt(lambda: sm.match(agent, "random", openings=[ENDING], games=2))


DAEMON = """
import sys, threading, time
import stalemaze as sm

start, calling = sm.trails(seed=7).play("d4").play("e6"), threading.Event()

def linger(*_):
    calling.set()
    while True:
        time.sleep(0.001)

class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.1)

# This keeps the process alive once the interpreter has begun to shut down.
sys.slow = Slow()
threading.Thread(target=lambda: eval(sys.argv[1]), daemon=True).start()
assert calling.wait(60)
"""


@pytest.mark.parametrize(
    "call",
    [
        "sm.VectorEnv(start, 1, opponent=linger, player='red')",
        "sm.research.Agent(linger).search(start)",
        "sm.Engine(hash_mb=1).search(start, depth=2, progress=linger)",
        "sm.match(linger, 'random', threads=1)",
        "sm.match(linger, 'random', threads=2)",
        "sm.write_games('games.smz', map(linger, [0]))",
        "calling.set(), sm.Engine(hash_mb=1).search(start, time=60)",
    ],
)
def test_the_interpreter_may_exit_while_a_daemon_thread_is_in_a_call(call, tmp_path):
    command = [sys.executable, "-c", DAEMON, call]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
