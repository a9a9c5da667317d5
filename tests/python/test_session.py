"""`sm.Session`. Its rules are tested in Rust, so this is about the translation."""

import copy
import os
import pickle
import threading

import pytest

import stalemaze as sm

SMALL = sm.Position("trails ...../...../...../...../..... r none -")
CORRIDOR = sm.Position("trails B..x/bxxx/rxxx/R... r none - nojump")


def test_a_game_is_played_and_saved_with_its_seats():
    session = sm.Session("cardmaze", variant="2", seed=4, die=4, level=3, clock=60, increment=1)
    assert session.game.start == sm.cardmaze("2", seed=4, die=4)
    assert session.click("red-area") and session.view.selected == "red-area"
    assert not session.enter("north") and "north" in session.view.message
    assert session.enter("Sa1") and session.view.message == ""
    session.set(red="engine", time=0.5)
    assert session.wait() and session.view.result == session.game.result is not None
    assert session.view.clocks.keys() == {"red", "blue"}
    saved = sm.Session(sm.Game.parse(str(session.game))).view.settings
    assert [saved[it] for it in ("red", "level", "time", "clock")] == ["engine", 3, 0.5, "60+1"]


def test_the_view_has_what_a_web_page_gets():
    session = sm.Session(SMALL)
    only_for_pages = {"version", "next_tick", "animating", "part", "dealing"}
    assert session.view_data().keys() - only_for_pages == vars(session.view).keys()
    assert session.view.position == SMALL and session._repr_svg_().startswith("<svg")


def test_hint_review_and_the_better_move():
    session = sm.Session(CORRIDOR, level=1)
    assert session.hint() and session.wait() and session.view.hint["move"] == "a1b1"
    assert session.enter("d1") and session.review() and session.wait()
    session.seek(1)
    assert session.view.better == "a1b1" and session.try_better()
    assert session.previous_game() and session.game.moves[0] == "a1d1"


def test_a_puzzle_and_a_correction():
    session = sm.Session(CORRIDOR, puzzle=True)
    assert session.enter("c1") and session.wait() and session.view.puzzle == "failed"
    session.deal("cardmaze", seed=1, dice="outside", may_stop=True)
    assert session.enter("3") and session.correct("5") and session.game.roll == 5
    session.open(sm.Game(SMALL), replay=True)
    assert session.view.position == SMALL


def test_tick_never_waits_and_a_search_can_be_hurried():
    session = sm.Session("trails", "1-1", red="engine", blue="human", nodes=2**62)
    assert not session.tick() and not session.wait(timeout=0.01)
    session.hurry()
    assert session.wait() and session.view.moves == 1


def test_threads_may_share_a_session():
    session = sm.Session(SMALL, red="engine", level=1)
    waiters = [threading.Thread(target=session.wait) for _ in range(3)]
    for thread in waiters:
        thread.start()
    for thread in waiters:
        thread.join()
    assert session.view.result is not None


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_searches_again():
    session = sm.Session("trails", "1-1", red="engine", blue="human", nodes=2**62)
    if (child := os.fork()) == 0:
        session.tick()
        session.hurry()
        os._exit(0 if session.wait(timeout=50) and session.view.moves == 1 else 1)
    assert os.waitpid(child, 0)[1] == 0


@pytest.mark.parametrize("clone", [copy.copy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_is_whole_and_independent(clone):
    session = sm.Session(SMALL, blue="human")
    assert session.enter("a1") and session.enter("e5") and session.undo()
    other = clone(session)
    assert other.redo() and (other.game.moves, session.game.moves) == (["a1", "e5"], ["a1"])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: sm.Session("chess"), "trails or cardmaze"),
        (lambda: sm.Session(7), "a Position or a Game"),
        (lambda: sm.Session(red="me"), "red must be human or engine"),
        (lambda: sm.Session(level=11), "level must be from 1 to 10"),
        (lambda: sm.Session(level=2.5), "level must be an int"),
        (lambda: sm.Session(delay=1e6), "delay must be"),
        (lambda: sm.Session(increment=1), "needs a clock"),
        (lambda: sm.Session(die=4), "die does not apply to trails"),
        (lambda: sm.Session(colour=1), "no option 'colour'"),
        (lambda: sm.Session(SMALL, "3-2"), "variant does not apply"),
        (lambda: sm.Session(sm.Game(SMALL), seed=1), "its own seed"),
        (lambda: sm.Session(puzzle=True), "needs a position"),
        (lambda: sm.Session().click(3), "spot must be a str"),
        (lambda: sm.Session().set(level=0), "level must be"),
        (lambda: sm.Session().apply({"action": "sing"}), "no such command"),
        (lambda: sm.Session.restore("{}"), "not a stored session"),
    ],
)
def test_bad_arguments_are_raised(call, cause):
    with pytest.raises(sm.Error, match=cause):
        call()
