"""The notebook board's Python side. test_notebook.py drives its page."""

import math
import subprocess
import sys
import threading

import psutil
import pytest
from browsers import wait_for

import stalemaze as sm

EMPTY = sm.Position("trails ..../..../..../.... r long rb")
PATIENCE = 30


@pytest.fixture
def open_board():
    boards = []

    def make(*arguments, **options):
        boards.append(sm.Board(*arguments, **{"delay": 0, "time": 0.001, **options}))
        return settled(boards[-1]) if (options.get("time") or 0) < 1 else boards[-1]

    yield make
    for board in boards:
        board.close()


def settled(board):
    assert board.wait(timeout=PATIENCE)
    return board


def ask(board, action=None, *, serial=None, **fields):
    """Sends what the page would. With no action it is a poll."""
    command = action and {"action": action, **fields}
    board._handle_custom_msg({"id": "1", "command": command, "serial": serial}, [])
    return board


def test_the_engine_plays_on_with_no_page_to_ask_it(open_board):
    board, shown = open_board(EMPTY), []
    board.observe(lambda change: shown.append(change.new["shown"]), "_view")
    board.play("b2")
    wait_for(lambda: len(board.game.moves) == 3)
    assert (shown[0], settled(board)._view["shown"]) == (1, 3)


def test_a_refused_move_is_raised_and_shown(open_board):
    board = open_board("trails", "1-1", time=3600)
    board.play("d4")
    with pytest.raises(sm.InvalidStateError, match="engine's turn"):
        board.play("a1")
    assert "engine's turn" in board._view["message"]
    assert not board.wait(timeout=0)
    assert settled(ask(board, "undo")).game.moves == []


def test_the_page_learns_whether_its_command_was_accepted(open_board, monkeypatch):
    board, answers = open_board(EMPTY, blue="human"), []
    monkeypatch.setattr(board, "send", answers.append)
    ask(ask(ask(board, "enter", text="a1"), "enter", text="a1"), "fly")
    assert [it["accepted"] for it in answers] == [True, False, False]


def test_polling_brings_what_a_background_thread_could_not_send(open_board, monkeypatch):
    board, page = open_board(EMPTY, delay=0.1), {}

    def deliver(message, buffers=None):
        if threading.current_thread() is threading.main_thread():
            page.update(message.get("state", {}).get("_view", {}))

    monkeypatch.setattr(board, "_send", deliver)
    ask(board, "click", spot="b2")
    wait_for(lambda: not board._view["busy"])
    assert (page["moves"], page["busy"]) == (1, True)
    ask(board, serial=page["serial"])
    assert (page["moves"], page["busy"]) == (3, False)


def test_a_board_at_rest_holds_no_engine(open_board):
    before = psutil.Process().memory_info().rss
    for _ in range(10):
        settled(ask(open_board(EMPTY, red="engine", blue="human"), "hint"))
    # Each engine takes 64 MB. The allocator may keep the memory of a few that are gone.
    assert psutil.Process().memory_info().rss - before < 5 * 64 << 20


def test_a_replay_opens_at_the_start_and_keeps_the_game(open_board):
    game = open_board(EMPTY, red="engine").game
    board = open_board(game, replay=True)
    assert board._view["position"] == str(EMPTY)
    assert len(board._view["values"]) == len(game.moves) + 1
    assert ask(board, "seek", moves=2).game == game


def test_a_closed_board_keeps_its_game_and_takes_no_move(open_board):
    board = open_board("trails", "1-1", time=3600)
    board.play("d4")
    board.close()
    assert settled(board).game.moves == ["d4"]
    with pytest.raises(sm.InvalidStateError, match="closed"):
        board.play("a1")


def test_a_sessions_other_options_are_taken(open_board):
    view = open_board("cardmaze", seed=1, die=4, clock=60, size=300)._view
    assert (view["options"]["die"], view["running"], view["settings"]["size"]) == ("4", "red", 300)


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
        {"colour": "red"},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(sm.Error):
        sm.Board(**options)


def test_python_exits_with_boards_open_whether_they_rest_or_think():
    code = "import stalemaze as sm; sm.Board().wait(); sm.Board(red='engine', time=3600)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=4 * PATIENCE)
    assert (done.returncode, done.stderr) == (0, b"")


def test_without_the_extra_the_error_says_how_to_install_it():
    code = "import sys, stalemaze; sys.modules['anywidget'] = None; stalemaze.Board"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "stalemaze[notebook]" in done.stderr
