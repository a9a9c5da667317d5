"""The notebook board's Python side. test_notebook.py drives its page."""

import math
import subprocess
import sys
import threading

import psutil
import pytest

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
    assert list(dict.fromkeys(shown)) == [1, 2, 3]
    assert ask(board, "undo").game.moves == []


def test_undo_cuts_a_long_think_short(open_board):
    board = open_board("trails", time=3600)
    board.play(board.game.position.legal_moves()[0])
    assert "thinking" in board._view["activity"]
    with pytest.raises(sm.InvalidStateError, match="engine's turn"):
        board.play("a1")
    assert settled(ask(board, "undo")).game.moves == []


def test_two_engines_finish_and_can_be_taken_back(open_board):
    board = open_board(sm.cardmaze("2", seed=1, limit=6), red="engine")
    moves = board.game.moves
    assert board.game.result == "draw"
    assert settled(ask(board, "undo")).game.moves == moves[:-1]
    assert settled(ask(board, "pause", False)).game.result == "draw"


def test_queued_clicks_are_played_but_not_past_an_engines_move(open_board):
    board = open_board(EMPTY, blue="human")
    version = board._view["version"]
    for spot in ["a1", "b1"]:
        ask(board, "click", spot, version=version)
    assert "illegal move b1a1" in ask(board, "play", "a1")._view["message"]
    settled(ask(board, "set", "blue", "engine"))
    assert "engine moved" in ask(board, "click", "a2", version=version)._view["message"]
    assert len(board.game.moves) == 3


def test_a_pause_holds_and_is_shown(open_board):
    board = ask(open_board(EMPTY), "pause", True)
    board.play("b2")
    settled(ask(board, "set", "level", "3"))
    assert (board.game.moves, board._view["activity"][:6]) == (["b2"], "Paused")
    assert len(settled(ask(board, "pause", False)).game.moves) == 3


def test_settings_change_one_at_a_time_and_are_saved(open_board):
    board = ask(open_board(EMPTY), "set", "time", " 0.25")
    for bad in ["-1", "0,5", "nan", "inf"]:
        assert "time must be" in ask(board, "set", "time", bad)._view["message"]
    ask(ask(board, "set", "blue", "human"), "set", "level", "4")
    again = open_board(sm.Game.parse(str(board.game)), time=None)._view
    assert (again["time"], again["blue"], again["level"]) == (0.25, "human", 4)
    assert "ThinkingTime" not in ask(board, "set", "time", "").game.tags


def test_no_game_is_lost_to_a_deal_or_to_play_from_here(open_board):
    first = sm.Game(EMPTY)
    first.tags["Red"] = "Tortoise"
    board = open_board(first)
    board.play("b2")
    first = settled(board).game
    ask(ask(ask(board, "seek", 1), "pause", True), "play_from_here")
    second = ask(board, "play_from_here").game
    dealt = ask(ask(board, "deal", "cardmaze", "1"), "deal", "cardmaze", "2").game
    assert (second.moves, dealt.tags["Red"]) == (["b2"], "Tortoise")
    assert [ask(board, "back").game for _ in range(3)] == [second, first, second]


def test_whoever_plays_on_in_a_replay_is_saved_as_human(open_board):
    board = open_board(EMPTY)
    board.play("b2")
    assert settled(board).game.tags["Blue"] == "stalemaze level 10"
    board = ask(ask(open_board(board.game, replay=True), "seek", 1), "play_from_here")
    board.play("d4")
    assert ("Blue" in board.game.tags, board.game.tags["BlueType"]) == (False, "human")


def test_resigning_can_be_taken_back(open_board):
    board = open_board(EMPTY, red="engine", blue="human")
    assert ask(board, "resign").game.result == "red"
    assert "game is over" in ask(board, "click", "a1")._view["message"]
    assert (ask(board, "undo").game.result, len(board.game.moves)) == (None, 1)


def test_outside_dice_are_typed_or_rolled(open_board):
    board = open_board(sm.Game(sm.cardmaze(seed=7), dice="outside"))
    assert "rolled first" in ask(board, "click", "a1")._view["message"]
    ask(ask(board, "play", "1"), "click", "a1")
    assert settled(board)._view["standing"] == "Blue to roll."
    assert settled(ask(board, "roll"))._view["standing"] == "Red to roll."


def test_a_replay_shows_the_review(open_board):
    game = sm.Game.parse(f'[Start "{EMPTY}"] b2 c3 c3c4 b2a1 c4d4 a1b1 d4d1 b1c1 *')
    worst = max(sm.review(game).moves, key=lambda it: it.loss)
    view = ask(open_board(game, replay=True), "seek", worst.number)._view
    assert [worst.number, worst.move, "??"] in view["marks"]
    assert f"{worst.best} was best" in view["verdict"] and "smz-arrow" in view["picture"]

    game = sm.Game(sm.cardmaze(seed=7), seed=2)
    view = open_board(game, replay=True)._view
    assert f"Luck: Red {sm.review(game).luck['red']:+.2f}" in view["totals"]
    assert "Red's luck with roll:5" in view["verdict"]


def test_polling_brings_what_a_background_thread_could_not_send(open_board, monkeypatch):
    board, page = open_board(EMPTY), {}

    def deliver(message, buffers=None):
        if threading.current_thread() is threading.main_thread():
            page.update(message.get("state", {}).get("_view", {}))

    monkeypatch.setattr(board, "_send", deliver)
    settled(ask(board, "click", "b2"))
    assert (page["moves"], page["busy"]) == (1, True)
    ask(board, "poll", serial=page["serial"])
    assert (page["moves"], page["busy"]) == (3, False)


def test_a_board_at_rest_holds_no_engine(open_board):
    before = psutil.Process().memory_info().rss
    for _ in range(10):
        board = open_board(EMPTY, red="engine", blue="human")
        settled(ask(board, "hint"))
    # Each engine takes 64 MB. The allocator may keep the memory of a few that are gone.
    assert psutil.Process().memory_info().rss - before < 5 * 64 << 20


def test_replay_plots_for_red_and_keeps_the_game(open_board):
    game = open_board(EMPTY, red="engine").game
    board = open_board(game, replay=True)
    assert board._view["position"] == str(EMPTY)
    assert len(board._view["values"]) == len(game.moves) + 1
    assert board._view["values"][-2:] == [1 if game.result == "red" else -1] * 2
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


def test_python_exits_with_boards_open_whether_they_rest_or_think():
    code = "import stalemaze as sm; sm.Board().wait(); sm.Board(red='engine', time=3600)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=4 * PATIENCE)
    assert (done.returncode, done.stderr) == (0, b"")


def test_without_the_extra_the_error_says_how_to_install_it():
    code = "import sys, stalemaze; sys.modules['anywidget'] = None; stalemaze.Board"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "stalemaze[notebook]" in done.stderr
