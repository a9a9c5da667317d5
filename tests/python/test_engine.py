"""What the bindings add to the engine: callbacks, threads, signals, fork and pickles."""

import copy
import multiprocessing
import os
import pickle
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import stalemaze as sm

OPENING = sm.trails(seed=1, width=11, height=11)
ROLLED = sm.cardmaze(seed=1).play("roll:5")
ENDING = sm.Position(
    "trails .xrrrrrr/.xBrxrrx/.bbbrrrr/xbbbbrrr/bb.bbbrr/bbbbbrrr/.bbrrrr./.bbr..R. b long rb"
)
FOREVER = 2**64 - 1
PATIENCE = 60

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and POSIX signals")


@pytest.fixture
def engine():
    return sm.Engine(hash_mb=1)


@pytest.fixture
def endless_search(engine):
    """A search that is under way on another thread."""
    begun = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(engine.search, OPENING, nodes=FOREVER, progress=lambda _: begun.set())
        assert begun.wait(PATIENCE)
        yield search
        engine.stop()


@pytest.mark.parametrize("algorithm", ["minimax", "mcts"])
@pytest.mark.parametrize("position", [OPENING, ROLLED], ids=["trails", "cardmaze"])
@pytest.mark.parametrize(
    "limit", [{"time": 0}, {"time": 0.001}, {"time": np.float32(0.01)}, {"nodes": np.int64(1)}]
)
def test_any_limit_gives_a_legal_move(algorithm, position, limit):
    best = sm.Engine(hash_mb=1, algorithm=algorithm).search(position, **limit)
    assert best.move in position.legal_moves()
    assert best.line[0] == best.move
    assert -1 <= best.value <= 1


def test_analyse_gives_the_best_moves_first(engine):
    reports = []
    lines = engine.analyse(OPENING, count=4, depth=2, progress=reports.append)
    assert len({line.move for line in lines}) == 4
    assert lines == sorted(lines, key=lambda line: -line.value)
    assert [line.move for line in reports[-1]] == [line.move for line in lines]


def test_solve_proves(engine):
    best = engine.solve(ENDING)
    assert (best.move, best.value, best.proven) == ("c7a7", 1, True)


@pytest.mark.parametrize("position", [sm.cardmaze(seed=1), OPENING.play_out(seed=1)[0]])
def test_a_player_must_be_to_move(engine, position):
    with pytest.raises(sm.InvalidStateError):
        engine.search(position)


def test_stop_from_another_thread_ends_that_search_alone(engine, endless_search):
    assert engine.options["hash_mb"] == 1
    engine.stop()
    assert endless_search.result(PATIENCE).move in OPENING.legal_moves()
    engine.reset()
    assert engine.search(OPENING, nodes=20_000).nodes >= 10_000


def test_a_callback_may_stop_or_raise_but_not_search(engine):
    assert engine.search(OPENING, nodes=FOREVER, progress=lambda _: engine.stop()).nodes > 0
    with pytest.raises(ZeroDivisionError):
        engine.search(OPENING, nodes=FOREVER, progress=lambda _: 1 / 0)
    with pytest.raises(sm.InvalidStateError, match="callback"):
        engine.search(OPENING, nodes=FOREVER, progress=lambda _: engine.search(ENDING))
    with pytest.raises(sm.ArgumentTypeError, match="progress"):
        engine.search(OPENING, progress=True)
    assert engine.search(ENDING).move == "c7a7"


def test_threads_share_an_engine(engine):
    positions = [OPENING, ROLLED, ENDING] * 10
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda position: engine.search(position, nodes=2000), positions))
    assert all(it.move in at.legal_moves() for it, at in zip(found, positions, strict=True))


def test_a_copy_has_the_options_and_plays_alike():
    engine = sm.Engine(hash_mb=np.int8(2), level=2)
    engine.reset(seed=5)
    twins = [copy.copy(engine), copy.deepcopy(engine), pickle.loads(pickle.dumps(engine))]
    twins += [sm.Engine(**engine.options), eval(repr(engine), vars(sm))]
    expected = {"threads": 1, "hash_mb": 2, "level": 2, "seed": 5, "algorithm": "minimax"}
    assert [twin.options for twin in twins] == [expected] * 5
    assert {twin.search(OPENING).move for twin in twins} == {engine.search(OPENING).move}


def test_without_a_seed_an_engine_takes_a_fresh_one():
    assert len({sm.Engine(hash_mb=1, seed=None).options["seed"] for _ in range(2)}) == 2


def test_no_search_clears_the_table(engine):
    cold = engine.solve(ENDING).nodes
    engine.search(ROLLED, nodes=100)
    assert engine.solve(ENDING).nodes < cold / 2
    engine.reset()
    assert engine.solve(ENDING).nodes == cold


@pytest.mark.parametrize("algorithm", ["minimax", "mcts"])
def test_a_game_of_endless_rotations_is_searched_within_bounds(algorithm):
    """Rotations bring a card back, and the turn limit is too far off to end the cycle."""
    cards = "/".join(["CnCnCnCnCnCnCn"] * 7)
    position = sm.Position(f"cardmaze {cards} - a1,a2,b1,b2 f6,f7,g6,g7 r 6 1 limit=1000000")
    engine = sm.Engine(hash_mb=1, algorithm=algorithm)
    for think in (engine.search, engine.solve):
        best = think(position, depth=128, nodes=50_000)
        assert best.nodes < 51_000 and len(best.line) <= 6 and not best.proven


def _interrupt(work):
    """Presses Ctrl-C during `work`, which must raise."""
    timer = threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        work()
    timer.join()


def _spin(position):
    while True:
        position.legal_moves()


@needs_fork
@pytest.mark.parametrize(
    "endless",
    [
        lambda engine: engine.search(OPENING, nodes=FOREVER),
        lambda engine: engine.solve(OPENING),
        lambda engine: OPENING.perft(30),
        lambda engine: sm.cardmaze(seed=1).perft(100),
        lambda engine: sm.match(engine, "textbook", nodes=FOREVER, threads=1),
        lambda engine: sm.match(engine, "textbook", nodes=FOREVER, threads=2),
        lambda engine: sm.match(_spin, _spin),
    ],
    ids=["search", "solve", "perft", "cardmaze perft", "match", "threaded match", "functions"],
)
def test_ctrl_c_stops_long_work(engine, endless):
    sm.match("random", "random", games=2)  # Imports are done before the signal comes.
    _interrupt(lambda: endless(engine))
    assert engine.search(ENDING).move == "c7a7"


@needs_fork
def test_ctrl_c_leaves_the_searches_of_other_threads_running(endless_search):
    _interrupt(lambda: OPENING.perft(30))
    assert not endless_search.done()


def _searches_in_a_fork(engine):
    child = multiprocessing.get_context("fork").Process(
        target=lambda: engine.search(OPENING, nodes=5000), daemon=True
    )
    child.start()
    child.join(PATIENCE)
    return child.exitcode == 0


@needs_fork
@pytest.mark.filterwarnings("ignore:.*fork")
def test_search_fork_search():
    engine = sm.Engine(hash_mb=1, threads=2)
    engine.search(OPENING, nodes=5000)
    assert _searches_in_a_fork(engine)


@needs_fork
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_fork_during_a_search_has_a_working_engine(engine, endless_search):
    assert _searches_in_a_fork(engine)
    assert not endless_search.done()


def test_clocks_restricted_moves_and_levels_reach_the_engine(engine):
    worst = engine.analyse(OPENING, count=99, nodes=100)[-1].move
    assert engine.search(OPENING, moves=iter([worst]), nodes=100).move == worst
    assert engine.search(OPENING, moves=[worst], clock=3600, increment=3600).nodes == 1
    assert [it.move for it in engine.analyse(OPENING, moves=[worst, worst], nodes=9)] == [worst]
    engine.set_level(5)
    assert (engine.options["level"], engine.search(OPENING).nodes < 1000) == (5, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"moves": "d4d5"}, "a list of moves"),
        ({"moves": []}, "at least one"),
        ({"moves": ["pass"]}, "illegal move pass"),
        ({"clock": -1}, "clock must be"),
        ({"clock": 1, "increment": float("nan")}, "increment must be"),
        ({"increment": 1}, "needs a clock"),
    ],
)
def test_bad_clocks_and_moves_are_refused(engine, options, cause):
    with pytest.raises(sm.Error, match=cause):
        engine.search(OPENING, **options)


def test_a_chance_node_has_a_value(engine):
    start = sm.cardmaze(seed=3)
    rolls = [engine.search(start.play(roll), depth=1).value for roll in start.legal_moves()]
    assert engine.evaluate(start, depth=1) == pytest.approx(sum(rolls) / 6)


@pytest.mark.parametrize(
    "position",
    [sm.trails(seed=7).play("d4"), sm.cardmaze(seed=7).play("roll:5").play("Sa1")],
    ids=["trails", "cardmaze"],
)
def test_analysis_on_two_threads_uses_the_second(position):
    def share_of_others(threads):
        engine = sm.Engine(threads=threads, hash_mb=8)
        everyone, own = time.process_time(), time.thread_time()
        lines = engine.analyse(position, count=2, nodes=300_000)
        assert len({it.move for it in lines}) == 2 and lines[0].value >= lines[1].value
        return 1 - (time.thread_time() - own) / (time.process_time() - everyone)

    assert share_of_others(2) > share_of_others(1) + 0.05
