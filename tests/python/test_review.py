"""`review` and its command. tests/rust/review.rs checks the verdicts themselves."""

import json
import os
import pickle
import signal
import threading
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import stalemaze as sm
from stalemaze._cli import main

SAMPLES = Path(__file__).parents[1] / "samples"
CARDMAZE = SAMPLES / "record-1-cardmaze.smz"


@pytest.fixture(scope="module")
def review():
    return sm.review(sm.Game.load(CARDMAZE), nodes=np.int64(50), threads=np.int8(2))


def test_there_is_an_entry_for_each_ply_and_the_totals_add_up(review):
    game = review.game
    assert [it.move for it in review.moves] == game.moves
    assert [it.move for it in review.chances] == [it for it, _ in game.history if ":" in it]
    for player in ("red", "blue"):
        loss = sum(it.loss for it in review.moves if it.player == player)
        luck = sum(it.luck for it in review.chances if it.player == player)
        assert (review.loss[player], review.luck[player]) == pytest.approx((loss, luck), abs=1e-5)
        assert f"{loss:.2f}" in repr(review) and f"{luck:+.2f}" in repr(review)


def test_json_frame_plot_record_and_pickle_tell_the_same(review):
    marks = {it.number: it.mark for it in review.moves if it.mark}
    assert marks and review.annotated().marks == marks
    fields, frame = json.loads(review.to_json()), review.to_frame()
    assert [sm.ReviewedMove(**it) for it in fields["moves"]] == review.moves
    assert list(frame.loss) == [it.loss for it in review.moves]
    plot = ElementTree.fromstring(review._repr_html_()).find("{*}svg")
    assert len(plot.findall(".//{*}circle")) == len(marks) + 3, "three are the legend"
    assert pickle.loads(pickle.dumps(review)) == review


def test_a_game_without_moves_has_an_empty_review():
    review = sm.review(sm.Game(sm.trails()))
    assert (review.moves, review.lost_after, len(review.to_frame())) == ([], None, 0)
    assert "No move" in review._repr_html_()


@pytest.mark.parametrize("options", [{"nodes": 0}, {"threads": 0}, {"time": "1"}, {"progress": 2}])
def test_bad_options_are_refused(review, options):
    with pytest.raises(sm.Error, match=next(iter(options))):
        sm.review(review.game, **options)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_stops_it(review):
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        sm.review(review.game, nodes=10**15)


def test_the_command_reports_annotates_and_spares_the_record(review, tmp_path, capsys):
    record, plot = tmp_path / "games.smz", tmp_path / "plot.svg"
    games = [review.game, *sm.read_games(SAMPLES / "record-2.smz")]
    games[2].tags["Red"] = "\x1b[2J"
    sm.write_games(record, games)

    def command(*arguments):
        return main(["review", str(record), "--nodes", "50", *map(str, arguments)])

    assert command("--number", 1, "--plot", plot) == 0
    assert (capsys.readouterr().out, plot.read_text()) == (f"{review}\n", review.plot())
    assert command("-o", record) == command("--number", 1, "--plot", record) == 2
    assert command("--number", 1, "-o", record, "--force") == 2
    assert list(sm.read_games(record)) == games
    assert command("-o", record, "--force") == 0
    assert "Red: \\x1b[2J\nRed wins: Blue resigned." in capsys.readouterr().out
    assert [it.moves for it in sm.read_games(record)] == [it.moves for it in games]
    assert next(sm.read_games(record)) == review.annotated()


def test_what_it_exports_holds_no_seed():
    game = sm.Game(sm.cardmaze(seed=1), seed=918273645)
    game.tags.update(MatchSeed="918273645", Red="Ada")
    game.play("Sa1")
    review = sm.review(game, nodes=10)
    assert json.loads(review.to_json())["tags"] == {"Red": "Ada"}
    assert "918273645" not in f"{review.to_json()}{review.to_frame()}{review._repr_html_()}"
