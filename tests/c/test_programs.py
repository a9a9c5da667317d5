"""The C and C++ test programs, the examples and the manual's samples."""

import json
import re
import shutil
import sys
from fractions import Fraction

import misuse
import pytest
from header import FUNCTIONS, ROOT


def vectors(name):
    return [json.loads(line) for line in (ROOT / "tests/vectors" / name).read_text().splitlines()]


def samples():
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        text = page.read_text() if page.exists() else ""
        blocks = re.findall(r"^```(c|cpp)\n(.*?)^```", text, re.S | re.M)
        for number, (suffix, code) in enumerate(blocks, 1):
            yield pytest.param(suffix, code, id=f"{page.name}-{number}")


@pytest.mark.parametrize(
    "name", ["games.c", "values.c", "engines.c", "wrapper.cpp", "shells.cpp", "sessions.cpp"]
)
def test_program_is_clean_under_valgrind(kit, tmp_path, name):
    shutil.copy(ROOT / "tests/samples/weights-1.nnue", tmp_path)
    assert kit.run_checked(kit.build(ROOT / "tests/c" / name, tmp_path)) == ""


def test_every_function_refuses_bad_arguments(kit, tmp_path):
    source = tmp_path / "misuse.c"
    source.write_text(misuse.program())
    shutil.copy(ROOT / "tests/samples/weights-1.nnue", tmp_path)
    assert all(f"{function.name}(" in source.read_text() for function in FUNCTIONS[3:])
    assert kit.run_checked(kit.build(source, tmp_path)) == ""


def test_the_server_example_saves_a_resigned_game_that_review_explains(kit, tmp_path):
    server, record = kit.build(ROOT / "examples/cpp/server.cpp", tmp_path), tmp_path / "game.smz"
    # The dice are the system's, and now and then end a game before it looks hopeless.
    assert any("resigned" in kit.run(server, record, silent=True) for _ in range(10))
    text = record.read_text()
    assert '[Seed "outside"]' in text and '[Time-Control "60+0.1"]' in text and "s)" in text
    command = [sys.executable, "-m", "stalemaze", "review", record, "--nodes", "20"]
    assert re.search(r"(?s)Red: Tortoise.*resigned.*luck", kit.run(*command))


@pytest.fixture(scope="module")
def replay(kit, tmp_path_factory):
    return kit.build(ROOT / "tests/c/vectors.c", tmp_path_factory.mktemp("vectors"))


def test_step_vectors(kit, replay):
    rows = vectors("steps.jsonl")
    commands = "".join(f"step\t{row['position']}\t{row['move']}\n" for row in rows)
    for row, line in zip(rows, kit.run_checked(replay, input=commands).splitlines(), strict=True):
        legal, odds, after, result = line.split("\t")
        assert sorted(legal.split()) == row["legal"]
        assert (after, result) == (row["after"], row["result"] or "none")
        found = dict(zip(odds.split()[::2], map(float, odds.split()[1::2]), strict=True))
        wanted = {move: float(Fraction(odds)) for move, odds in row.get("odds", {}).items()}
        assert found == pytest.approx(wanted)


def test_perft_vectors(kit, replay):
    cases = [
        (f"perft\t{row['position']}\t{depth}\n", str(count))
        for row in vectors("perft.jsonl")
        for depth, count in enumerate(row["perft"], 1)
    ]
    commands, counts = zip(*cases, strict=True)
    assert kit.run(replay, input="".join(commands)).split() == list(counts)


@pytest.mark.parametrize(("suffix", "code"), list(samples()))
def test_sample_in_the_manual_runs(kit, tmp_path, suffix, code):
    source = tmp_path / f"sample.{suffix}"
    source.write_text(code)
    kit.run(kit.build(source, tmp_path), cwd=tmp_path, silent=True, input="")


def test_the_manuals_front_end_plays_a_game(kit, tmp_path):
    codes = (it.values[1] for it in samples() if it.values[0] == "c")
    source = tmp_path / "front.c"
    source.write_text(next(code for code in codes if "smz_session_new" in code))
    typed = "".join(f"{square}\n" for square in ("d4", "e5", "c3", "f6", "b2", "g7"))
    said = kit.run(kit.build(source, tmp_path), cwd=tmp_path, input=typed + "hint\nresign\n")
    assert "Hint: " in said and "Red resigned" in said
    assert (tmp_path / "board.svg").read_text().startswith("<svg")
