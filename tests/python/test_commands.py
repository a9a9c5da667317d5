"""The commands perft, analyse, solve, match and bench."""

import json
import shlex
import sys

import pytest

from stalemaze._cli import main

MIDDLE = "trails ......../......x./.x...B../....xb../...R..../..x...../.....x../........ r long rb"
ENDING = "trails .xrrrrrr/.xBrxrrx/.bbbrrrr/xbbbbrrr/bb.bbbrr/bbbbbrrr/.bbrrrr./.bbr..R. b long rb"


@pytest.fixture
def run(capsys):
    def run(command, code=0):
        assert main(shlex.split(command)) == code
        printed = capsys.readouterr()
        if code == 2:
            return printed.err
        strict = {"parse_constant": pytest.fail}
        return json.loads(printed.out, **strict) if "--json" in command else printed.out

    return run


def test_perft(run):
    assert "perft 4: 41580 " in run(f"perft '{MIDDLE}' --depth 4")
    divided = run(f"perft {MIDDLE} --depth 3 --divide --json")
    assert (divided["perft"], len(divided["moves"])) == (3345, 18)
    assert run("perft trails --width 4 --height 5 --walls 0 --depth 2 --json")["perft"] == 380
    assert run("perft trails ..../..../..../.... r none - --depth 1 --json")["perft"] == 16


def test_analyse(run):
    assert len(run(f"analyse {MIDDLE} --count 5 --nodes 2000 --json")["lines"]) == 5
    assert "Sa1" in run("analyse cardmaze --seed 1 --nodes 2000")


def test_solve(run):
    assert "blue wins: c7a7" in run(f"solve {ENDING}")
    assert run(f"solve {MIDDLE} --nodes 1000 --json", code=1)["proven"] is False


def test_match(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "my_bot.py").write_text("def choose(position): return 'pass'")
    result = run("match my_bot:choose engine,level=1,hash_mb=1,name=easy --games 4 --json")
    assert (result["b"], result["forfeits"], result["elo"]) == ("easy", 4, None)
    table = run("match random random textbook --game cardmaze --limit 4 --games 2 --seed 8")
    assert "random 2" in table
    assert "Seed: 8" in table


def test_an_option_cannot_be_shortened(capsys):
    with pytest.raises(SystemExit):
        main(["perft", "trails", "--dep=1"])
    assert "--dep" in capsys.readouterr().err


def test_bench(run):
    assert [row["rate"] > 0 for row in run("bench --time 0.001 --json")["rows"]] == [True] * 6


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("perft chess", "unknown game"),
        ("perft trails --depth -1", "depth must not be negative"),
        ("perft cardmaze --walls 3", "--walls does not apply to cardmaze"),
        (f"perft {MIDDLE} --variant 1-1", "--variant does not apply"),
        ("analyse trails --time nan", "time must be"),
        ("analyse trails --level 11", "level must be"),
        ("match random", "number of players"),
        ("match random engine,speed=1", "no setting 'speed'"),
        ("match random textbook,nodes=many", "nodes must be a whole number"),
        ("match random no_such_module:f", "cannot load"),
        ("match random random --path no/such/folder.smz", "folder.smz"),
        ("bench --time inf", "time must be"),
    ],
)
def test_bad_input_gets_one_line(run, command, cause):
    (message,) = run(command, code=2).splitlines()
    assert message.startswith("stalemaze: error: ")
    assert cause in message
