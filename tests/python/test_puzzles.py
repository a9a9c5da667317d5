"""`solve_moves` and puzzles. The engine's own tests check that they are right."""

import importlib
import json
import pickle
from pathlib import Path

import nbclient
import nbformat
import pytest

import stalemaze as sm
from stalemaze._cli import main
from stalemaze._core.progress import progress_bar

BOARD = ["trails", "--variant", "3-1", "--width", "4", "--height", "4"]


def test_every_move_is_solved_and_drawn(tmp_path):
    board, seen = sm.trails("3-1", width=4, height=4), []
    results = sm.Engine().solve_moves(board, progress=seen.append, checkpoint=tmp_path / "p.smzp")
    assert sorted(it.move for it in results if it.value == 1) == ["b2", "b3", "c2", "c3"]
    assert {len(lines) for lines in seen} == {16}
    verdicts = {it.move: it.value == 1 for it in results}
    assert results._repr_svg_() == sm.svg(board, verdicts=verdicts) != sm.svg(board)
    assert pickle.loads(pickle.dumps(results)).svg() == results.svg()


def test_the_command_solves_every_move(capsys):
    assert main(["solve", *BOARD, "--every-move", "--json"]) == 0
    assert [it["value"] for it in json.loads(capsys.readouterr().out)["lines"]].count(1) == 4
    assert main(["solve", *BOARD, "--every-move", "--nodes", "20"]) == 1


def test_puzzles_save_as_records_and_draw_with_a_caption(tmp_path):
    found = sm.puzzles(count=2, seed=1, difficulty=3, width=7, shared_jump=True)
    assert all(str(it.position).endswith("shared") for it in found)
    found.save(tmp_path / "set.smz")
    saved = [(game.start, list(game.moves)) for game in sm.read_games(tmp_path / "set.smz")]
    assert saved == [(it.position, it.line) for it in found]
    assert found[0].caption in found[0].svg()
    assert f"2. {found[1].caption}" in found.sheet()
    assert pickle.loads(pickle.dumps(found)) == found


def test_the_command_makes_a_graded_set_and_keeps_an_old_one(tmp_path, capsys):
    path = tmp_path / "set.smz"
    command = ["puzzles", "--count", "2", "--difficulty", "4", "2", "--seed", "1", "-o", str(path)]
    assert main([*command, "--json"]) == 0
    printed = [json.loads(line)["difficulty"] for line in capsys.readouterr().out.splitlines()]
    assert [int(game.tags["Difficulty"]) for game in sm.read_games(path)] == sorted(printed)
    assert main(command) == 2
    assert "--force" in capsys.readouterr().err


def test_no_bar_gets_into_the_output_of_a_program_that_imports_the_kernel(capsys):
    importlib.import_module("ipykernel")
    with progress_bar(True, total=1) as bar:
        bar.refresh()
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    "options", [{"count": 0}, {"count": "3"}, {"difficulty": 11}, {"limit": 5}, {"wals": 3}]
)
def test_bad_options_are_named(options):
    with pytest.raises(sm.Error, match=next(iter(options))):
        sm.puzzles(**options)


def test_the_study_notebook_runs(tmp_path):
    study = nbformat.read(Path(__file__).parents[2] / "examples/study.ipynb", as_version=4)
    nbclient.NotebookClient(study, timeout=300).execute(cwd=tmp_path)
    table, picture, line, sheet = (it.outputs[-1] for it in study.cells if it.cell_type == "code")
    assert "one jump in all" in table.data["text/html"]
    assert "image/svg+xml" in picture.data and line.text.startswith("c3 wins")
    assert sheet.data["text/html"].count("to play and win") == 6


def test_the_graded_set_has_one_winning_move_in_each_puzzle():
    graded = list(sm.read_games(Path(sm.__file__).with_name("_board") / "puzzles.smz"))
    difficulties = [int(game.tags["Difficulty"]) for game in graded]
    assert difficulties == sorted(difficulties) and len(set(difficulties)) >= 5
    engine = sm.Engine()
    for game in graded:
        results = engine.solve_moves(game.start)
        assert [it.move for it in results if it.value == 1] == [game.moves[0]]
