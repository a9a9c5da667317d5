"""The commands demo, play, replay and render, through pipes and a real terminal."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import stalemaze as sm

SAMPLE = Path(__file__).parent.parent / "samples" / "record-1.smz"
COMMAND = [sys.executable, "-m", "stalemaze"]
EMPTY = "trails ..../..../..../.... r long rb"
QUICK = ["--nodes", "50", "--hash-mb", "1"]
PLAIN = {name: value for name, value in os.environ.items() if "COLOR" not in name}


def run(*arguments, typed="", code=0, **environment):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=typed if isinstance(typed, bytes) else typed.encode(),
        capture_output=True,
        env={**PLAIN, **environment},
        timeout=60,
    )
    assert done.returncode == code, done.stderr
    assert b"Traceback" not in done.stderr
    return (done.stderr if code else done.stdout).decode()


def events(*arguments, typed=""):
    return [json.loads(line) for line in run(*arguments, "--json", typed=typed).splitlines()]


def of_kind(kind, told):
    return [event for event in told if event["event"] == kind]


def terminal(*arguments, **environment):
    pexpect = pytest.importorskip("pexpect") if os.name == "posix" else pytest.skip("needs a pty")
    environment = {**PLAIN, "TERM": "xterm-256color", "PYTHONUTF8": "1", **environment}
    arguments = [*COMMAND[1:], *map(str, arguments)]
    return pexpect.spawn(COMMAND[0], arguments, env=environment, encoding="utf-8", timeout=60)


def test_demo_plays_both_games_to_the_end():
    games = events("demo", "--seed", "1", *QUICK)
    assert [game["game"] for game in games] == ["trails", "cardmaze"]
    for game in games:
        position = sm.Position(game["start"])
        for ply in game["plies"]:
            position = position.play(ply)
        assert position.result == game["result"] is not None
    drawn = run("demo", "--seed", "1", *QUICK)
    assert drawn.isascii()
    assert "\x1b" not in drawn
    assert all(f"Last move {game['moves'][-1]}." in drawn for game in games)


def test_a_wrong_move_explains_itself_and_asks_again():
    told = events("play", EMPTY, "--blue", "human", typed="a1\na1\nsing\nD4\nd2\nD4 - D3\nb1\n")
    reasons = [event["message"] for event in of_kind("error", told)]
    assert [reason[:17] for reason in reasons] == [
        "illegal move a1: ",
        "'sing' is no move",
        "illegal move d4d2",
    ]
    assert [event["move"] for event in of_kind("move", told)] == ["a1", "d4", "d4d3", "a1b1"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_piped_moves_read_as_windows_writes_them(encoding):
    arguments = ("play", EMPTY, "--blue", "human")
    typed = " A1 \r\n\r\nd4\r\nD4-D3".encode(encoding)
    assert events(*arguments, typed=typed) == events(*arguments, typed="a1\nd4\nd4d3\n")


def test_closed_input_ends_the_game():
    code = "import sys, stalemaze._cli; sys.stdin = None; sys.exit(stalemaze._cli.main(['play']))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


def test_commands():
    told = events("play", EMPTY, *QUICK, typed="undo\nb2\nmoves\nhint\nrules\nhelp\nundo\nredo\n")
    start, answered, undone, redone = (it["position"] for it in of_kind("position", told))
    assert (undone, redone) == (start, answered)
    legal = sm.Position(answered).legal_moves()
    assert of_kind("moves", told)[0]["legal_moves"] == legal
    assert of_kind("hint", told)[0]["move"] in legal
    assert "cannot move loses" in of_kind("rules", told)[0]["text"]
    assert "no move of yours" in of_kind("error", told)[0]["message"]


def test_a_resumed_game_keeps_its_seats_level_and_dice(tmp_path):
    path = tmp_path / "my game.smz"
    options = ("cardmaze", "--seed", 3, "--red", "engine", "--blue", "human", "--level", 2)
    before = events("play", *options, *QUICK, typed=f'save "{path}"\n')
    after = events("play", "--resume", path, *QUICK, typed="Sg7\nsave\n")
    assert after[0] == of_kind("position", before)[-1]
    assert after[0]["turn"] == "blue"
    game = sm.Game.load(path)
    assert "Sg7" in game.moves
    assert game.tags["Red"] == "stalemaze level 2"


def test_saving_loses_no_other_file(tmp_path):
    path = tmp_path / "precious.smz"
    path.write_bytes(SAMPLE.read_bytes())
    assert "already exists" in run("play", "--save", path, code=2)
    typed = f"save\nsave {path}\nsave {tmp_path}/no/folder\n"
    assert len(of_kind("error", events("play", "--resume", path, "--number", 3, typed=typed))) == 3
    assert "--force to replace" in run("render", path, "--number", 1, "-o", path, code=2)
    assert path.read_bytes() == SAMPLE.read_bytes()
    run("play", EMPTY, typed=f"save! {path}")
    assert str(sm.Game.load(path).start) == EMPTY


def test_two_engines_finish_and_are_saved(tmp_path):
    said = run("play", EMPTY, "--red", "engine", "--save", tmp_path / "game.smz", *QUICK)
    assert f"{sm.Game.load(tmp_path / 'game.smz').result.title()} wins" in said


def test_replay():
    games = events("replay", SAMPLE)
    assert [game["moves"] for game in games] == [game.moves for game in sm.read_games(SAMPLE)]
    assert games[0]["comments"]["4"] == "Towards the corner."
    shown = run("replay", SAMPLE, PYTHONIOENCODING="ascii")
    assert shown.count("Move ") == sum(len(game["moves"]) + 1 for game in games)
    assert "Event: line one\\nline two" in shown
    assert "Schildkr\\xf6te" in shown
    final = run("replay", SAMPLE, "--number", 1, "--final").splitlines()
    rows = ["".join(line.split()[1:]) for line in final if line[:2].strip().isdigit()]
    assert "/".join(rows) == games[0]["position"].split()[1]


def test_render(tmp_path):
    assert run("render", EMPTY, "--targets") == sm.svg(sm.Position(EMPTY), targets=True)
    run("render", SAMPLE, "--number", 2, "--moves", 0, "--size", 200, "-o", tmp_path / "a.svg")
    game = list(sm.read_games(SAMPLE))[1]
    assert (tmp_path / "a.svg").read_text() == sm.svg(sm.Game(game.start, seed=2), size=200)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "chess"], "unknown game"),
        (["play", "--time", "nan"], "time must be"),
        (["play", "--resume", SAMPLE], "--number"),
        (["replay", SAMPLE, "--number", 4], "holds 3"),
        (["replay", SAMPLE, "--delay", "nan"], "delay must be"),
        (["replay", __file__], "test_terminal.py: line"),
        (["render", SAMPLE, "--number", 1, "--moves", 99], "from 0 to 10"),
        (["render", "missing.smz"], "missing.smz"),
    ],
)
def test_bad_arguments_are_explained(arguments, cause):
    assert cause in run(*arguments, code=2)


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_colour_unless_told_not_to(no_color):
    child = terminal("play", "cardmaze", "--seed", 1, NO_COLOR=no_color)
    child.expect("red> ")
    assert "↑" in child.before
    assert ("\x1b[38;5;" in child.before) == (not no_color)
    child.sendline("sa1")
    child.expect("Red plays Sa1")
    child.sendintr()
    child.read()
    child.close()
    assert child.exitstatus == 130


def test_a_terminal_redraws_in_place():
    shown = terminal("replay", SAMPLE, "--number", 1, "--delay", 0).read()
    assert len(re.findall("\x1b\\[[0-9]+F", shown)) == 10


def test_at_a_table_the_die_and_the_cards_are_typed(tmp_path):
    path, typed = tmp_path / "table.smz", "Sa1\n7\n3\nundo\n1\nSa1\nkn\n1\nshow:Kn\n"
    options = ["--variant", "2", "--seed", "7", "--dice", "outside", "--blue", "engine", *QUICK]
    options += ["--save", path]
    shown = run("play", "cardmaze", *options, typed=typed)
    assert "red's die, 1 to 6> " in shown and "must be rolled first" in shown
    game = sm.Game.load(path)
    plies = " ".join(ply for ply, _ in game.history)
    assert (plies, game.dice) == ("roll:1 Sa1 show:Kn roll:1 Sg7 show:Kn", "outside")
    assert "Red to roll." in run("replay", path)
    assert 'data-spot="a1"' in run("render", path, "--moves", "1")


def test_resigning_and_draws_are_saved_and_can_be_taken_back(tmp_path):
    path, typed = tmp_path / "game.smz", "a1\nresign\nd4\nundo\ndraw\n"
    told = events("play", EMPTY, "--blue", "human", "--save", path, typed=typed)
    results = [(it["result"], it["ending"]) for it in of_kind("position", told)[2:]]
    assert results == [("red", "resignation"), (None, None), ("draw", "agreement")]
    assert "game is over" in of_kind("error", told)[0]["message"]
    assert events("replay", path)[0]["ending"] == "agreement"
    assert "agrees to no draw" in run("play", EMPTY, typed="draw\n")


def test_a_clock_is_kept_and_ends_the_game(tmp_path):
    path = tmp_path / "game.smz"
    run("play", EMPTY, "--clock", "600", "--increment", "5", "--save", path, *QUICK, typed="a1\n")
    game = sm.Game.load(path)
    assert (game.time_control, list(game.move_times)) == ((600, 5), [1, 2, 3])
    assert "Red ran out of time" in run("play", EMPTY, "--clock", "0", typed="a1\n")
    assert "needs --clock" in run("play", "--increment", "1", code=2)


def test_the_thinking_time_is_saved_with_the_game(tmp_path):
    path = tmp_path / "game.smz"
    run("play", EMPTY, "--time", "0.015", "--save", path)
    run("play", "--resume", path, "--save", path)
    assert sm.Game.load(path).tags["ThinkingTime"] == "0.015"


def test_at_a_table_both_sides_are_typed_and_a_wrong_roll_is_corrected(tmp_path):
    path, typed = tmp_path / "table.smz", "2\nSa1\na1a1\n1\nSg7\ncorrect\ncorrect 2 to 1\n"
    said = run("play", "cardmaze", "--seed", 7, "--dice", "outside", "--save", path, typed=typed)
    assert " 2  Red rolled 2" in said and "One later move no longer fits" in said
    assert [ply for ply, _ in sm.Game.load(path).history] == ["roll:1", "Sa1", "roll:1", "Sg7"]


def test_a_puzzle_is_posed(tmp_path):
    path = tmp_path / "puzzle.smz"
    sm.Game(sm.Position("trails B..x/bxxx/rxxx/R... r none - nojump")).save(path)
    told = events("play", "--puzzle", path, typed="c1\nundo\nb1\nc1\nd1\n")
    states = [it["puzzle"] for it in of_kind("position", told)]
    assert states == ["solving", "failed", "solving", "solving", "solving", "solved"]


def test_a_file_that_another_program_has_changed_is_not_replaced(tmp_path):
    path = tmp_path / "game.smz"
    child = terminal("play", EMPTY, "--blue", "human", "--save", path)
    child.expect("red> ")
    path.write_bytes(SAMPLE.read_bytes())
    child.sendline("a1")
    child.expect("not saved: .* changed by another program")
    child.expect("blue> ")
    child.sendeof()
    child.read()
    assert path.read_bytes() == SAMPLE.read_bytes()
