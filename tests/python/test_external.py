"""Other programs as players. The protocol itself is tested in Rust."""

import json
import pickle
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import stalemaze as sm
from stalemaze._cli import main

OURS = [sys.executable, "-m", "stalemaze", "ugi"]
BOT = [sys.executable, str(Path(__file__).with_name("ugi_bot.py"))]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs process groups and signals")


def assert_all_ended(log):
    def lives(number):
        try:
            return psutil.Process(number).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    for _ in range(500):
        if not any(lives(int(number)) for number in log.read_text().split()):
            return
        time.sleep(0.02)
    pytest.fail("a process was left behind")


@pytest.mark.parametrize("deal", [{}, {"game": "cardmaze", "variant": "2", "limit": 12}])
def test_our_program_plays_as_our_engine_does(deal):
    options = {"games": 4, "seed": 1, "nodes": 300, "threads": 2, **deal}
    options["independent_dice"] = False
    program = sm.Entrant(sm.External(OURS, options={"Hash": 1, "ponder": False}), name="engine")
    outside = sm.match(program, "random", **options)
    inside = sm.match(sm.Engine(hash_mb=1), "random", **options)
    assert outside == inside
    for ours, theirs in zip(inside.games, outside.games, strict=True):
        assert theirs.values == pytest.approx(ours.values, abs=0.003)
        assert theirs.nodes == ours.nodes
        assert len(theirs.times) == len(theirs.moves) and min(theirs.times) > 0


@posix
@pytest.mark.parametrize(
    ("misdeed", "reason", "options"),
    [
        ("stillborn", 'died before ugiok (exit status: 1), saying "no licence"', {}),
        ("die", 'died before bestmove (exit status: 1), saying "out of ideas"', {}),
        ("hang", "lost on time", {"clock": 1.5, "increment": 60}),
        ("hang", "hung: no bestmove", {"time": 0}),
        ("flood", "flooded", {}),
        ("endless line", "flooded", {}),
        ("illegal", "illegal move a1k11", {}),
    ],
)
def test_a_misdeed_costs_one_game(tmp_path, misdeed, reason, options):
    log = tmp_path / "log"
    bot = sm.External([*BOT, misdeed, log], timeout=4 if "time" in options else 60)
    first, second = sm.match(bot, "random", games=2, seed=1, threads=1, **options).games
    assert reason in first.forfeit and first.winner == "random"
    assert first.to_game().ending == ("time" if "clock" in options else "forfeit")
    assert (second.ending, second.values[0], second.nodes[0]) == ("rules", 1, 7)
    assert len(log.read_text().splitlines()) == 2
    assert_all_ended(log)


@posix
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_leaves_no_process(tmp_path, threads):
    log = tmp_path / "log"
    bot = f"sm.External({[*BOT, 'always hang', str(log)]!r}, timeout=600)"
    code = f"import stalemaze as sm; sm.match({bot}, 'random', threads={threads})"
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.PIPE) as run:
        try:
            while not log.exists() or len(log.read_text().splitlines()) < threads:
                assert run.poll() is None
                time.sleep(0.02)
            run.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in run.communicate(timeout=60)[1]
        finally:
            run.kill()
    assert_all_ended(log)


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("stalemaze ugi", {}, "list of words"),
        ([], {}, "name a program"),
        (["no-such-program; echo"], {}, "no such program"),
        (OURS, {"options": {"colour": 1}}, "no option"),
        (OURS, {"options": {"level": 11}}, "from 1 to 10"),
        (OURS, {"options": {"seed": "1\nquit"}}, "one line"),
        (OURS, {"options": {"algorithm": "mtcs"}}, '"minimax" or "mcts"'),
        (OURS, {"options": {"ponder": "yes"}}, '"true" or "false"'),
        (OURS, {"options": {"weights": "typo.nnue"}}, "rejects.*typo.nnue"),
        (OURS, {"options": {"seed": "lucky"}}, "lucky"),
        (OURS, {"timeout": -1}, "timeout"),
    ],
)
def test_a_program_that_cannot_be_set_up_is_refused(command, options, cause):
    with pytest.raises(sm.Error, match=cause):
        sm.match(sm.External(command, **options), "random", games=2, threads=1)


def test_a_complaint_about_an_option_ends_the_match_and_a_remark_does_not(tmp_path):
    def play(said):
        bot = sm.External([*BOT, "none", tmp_path / "log"], options={"say": said}, timeout=60)
        return sm.match(bot, "random", games=2, threads=1)

    assert not play("Using 2 threads, and notes").games[0].forfeit
    with pytest.raises(sm.InvalidArgumentError, match='saying "cOULD NOT LOAD'):
        play("Could not load it")


@pytest.mark.parametrize(
    ("limits", "go"),
    [
        ({}, "go nodes 300000"),
        ({"time": 0.0004}, "go movetime 1"),
        ({"time": 60, "depth": 3}, "go depth 3"),
        ({"clock": 600, "nodes": 9}, "go nodes 9"),
        ({"clock": 600, "time": 2}, "go movetime 2000"),
        ({"clock": 600}, r"go p1time \d+ p2time \d+"),
        ({"clock": 600, "increment": 1}, r"go p1time \d+ p2time \d+ p1inc 1000 p2inc 1000"),
    ],
)
def test_each_go_has_one_kind_of_limit(tmp_path, monkeypatch, limits, go):
    monkeypatch.setenv("TRANSCRIPT", str(tmp_path / "sent"))
    bot = sm.External([*BOT, "none", tmp_path / "log"], timeout=60)
    sm.match(bot, "random", games=2, threads=1, seed=1, **limits)
    moves = rf"uginewgame\nisready\n(position fen .*\nisready\n{go}\n)+"
    assert re.match(rf"ugi\nisready\n({moves}){{2}}(quit\n)?$", (tmp_path / "sent").read_text())


def test_a_time_beside_a_depth_stops_the_search():
    program = sm.External(OURS, options={"hash": 1}, timeout=60)
    result = sm.match(program, "random", games=2, threads=1, seed=1, depth=60, time=0.01)
    assert not any(game.forfeit for game in result.games)
    with pytest.raises(sm.InvalidArgumentError, match="both nodes and depth"):
        sm.match(program, "random", nodes=1, depth=1)


def test_a_changed_script_does_not_resume(tmp_path):
    script, path = tmp_path / "bot.py", tmp_path / "match.smz"
    script.write_text("from stalemaze._cli import main; main(['ugi'])")
    bot = pickle.loads(pickle.dumps(sm.External([sys.executable, script], options={"level": 1})))
    assert not sm.match(bot, "random", games=2, threads=1, path=path).games[0].forfeit
    script.write_text(script.read_text() + "  # improved")
    with pytest.raises(sm.InvalidArgumentError, match="script="):
        sm.match(bot, "random", games=4, path=path)


def test_the_command_line_takes_a_program(capsys):
    player = f"external,command='{sys.executable}' -m stalemaze ugi,option.level=2,name=other"
    assert main(["match", player, "random", "--games", "2", "--clock", "600", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["a"], printed["forfeits"], printed["distinct_games"]) == ("other", 0, 2)
