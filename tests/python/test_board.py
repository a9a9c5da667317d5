"""The notebook board's Python side. test_notebook.py drives its page."""

import math
import subprocess
import sys

import pytest

import stalemaze as sm

EMPTY = sm.Position("trails ..../..../..../.... r long rb")
PATIENCE = 30


@pytest.fixture
def open_board():
    boards = []

    def make(*arguments, **options):
        boards.append(sm.Board(*arguments, **{"delay": 0, "time": 0.001, **options}))
        return settled(boards[-1]) if options.get("time", 0) < 1 else boards[-1]

    yield make
    for board in boards:
        board.close()
        settled(board)


def settled(board):
    assert board.wait(timeout=PATIENCE)
    return board


def ask(board, action, *arguments, **more):
    board._handle_custom_msg({"action": action, "arguments": arguments, **more}, [])
    return board


def test_the_engines_moves_are_shown_one_by_one(open_board):
    board, shown = open_board(EMPTY), []
    board.observe(lambda change: shown.append(change.new["shown"]), "_view")
    board.play("b2")
    assert len(settled(board).game.moves) == 3
    assert shown == [1, 2, 3]
    assert ask(board, "undo").game.moves == []


def test_undo_cuts_a_long_think_short(open_board):
    board = open_board("trails", time=3600)
    board.play(board.game.position.legal_moves()[0])
    assert board._view["thinking"]
    with pytest.raises(sm.InvalidStateError, match="engine's turn"):
        board.play("a1")
    assert settled(ask(board, "undo")).game.moves == []


def test_two_engines_finish_and_can_be_taken_back(open_board):
    board = open_board(sm.cardmaze("2", seed=1, limit=6), red="engine")
    moves = board.game.moves
    assert board.game.result == "draw"
    assert settled(ask(board, "undo")).game.moves == moves[:-1]
    assert settled(ask(board, "pause", False)).game.result == "draw"


def test_stale_and_wrong_clicks_change_nothing(open_board):
    board = open_board(EMPTY, blue="human")
    version = board._view["version"]
    ask(board, "play", "a1", version=version)
    ask(board, "play", "b1", version=version)
    assert "illegal move a1" in ask(board, "play", "a1")._view["message"]
    assert "time must be" in ask(board, "configure", "engine", "engine", 1, -1)._view["message"]
    assert settled(board).game.moves == ["a1"]


def test_replay_plots_for_red_and_keeps_the_game(open_board):
    game = open_board(EMPTY, red="engine").game
    board = open_board(game, replay=True)
    assert board._view["position"] == str(EMPTY)
    assert len(board._values) == len(game.moves) + 1
    assert board._values[-2:] == [1 if game.result == "red" else -1] * 2
    assert ask(board, "seek", 2).game == game
    with pytest.raises(sm.InvalidStateError, match="earlier position"):
        board.play(game.moves[2])
    assert ask(board, "play_from_here").game.moves == game.moves[:2]
    assert game.result is not None


def test_a_new_deal_keeps_the_size(open_board):
    board = open_board(sm.trails("2-1", width=5, height=4, walls=2))
    view = ask(board, "deal", "trails", "2-1").game.start.view()
    assert (view.width, view.special_jump, list(view.cells.values()).count("wall")) == (
        5,
        "wild",
        2,
    )
    assert ask(board, "deal", "cardmaze", "4")._view["variant"] == "4"


@pytest.mark.parametrize(
    "options",
    [
        {"game": "chess"},
        {"game": 3},
        {"game": EMPTY, "variant": "1-1"},
        {"red": "cat"},
        {"level": 11},
        {"time": math.inf},
        {"delay": math.nan},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(sm.Error):
        sm.Board(**options)


def test_without_the_extra_the_error_says_how_to_install_it():
    code = "import sys, stalemaze; sys.modules['anywidget'] = None; stalemaze.Board"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "stalemaze[notebook]" in done.stderr
