"""Position: the rule vectors, value semantics, and bad input."""

import copy
import json
import pickle
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import stalemaze as sm

VECTORS = Path(__file__).parents[1] / "vectors"


def rows(name):
    return [json.loads(line) for line in (VECTORS / f"{name}.jsonl").read_text().splitlines()]


ROLL_DUE = sm.cardmaze("4", seed=1)
SHOW_DUE = ROLL_DUE.play("roll:3").play("Sa1")
PHASES = {
    "placing": sm.trails(seed=1),
    "first step": sm.trails(walls=0).play("d4").play("e5"),
    "stalemated": sm.trails(seed=1, width=11).play_out(seed=1)[0],
    "roll due": ROLL_DUE,
    "show due": SHOW_DUE,
    "mid-turn": SHOW_DUE.play("show:Tx"),
    "drawn": sm.cardmaze(seed=1, limit=3).play_out(seed=1)[0],
}
every_phase = pytest.mark.parametrize("position", PHASES.values(), ids=PHASES)


def test_every_step_vector():
    steps = rows("steps")
    assert len(steps) == 302
    for row in steps:
        position = sm.Position(row["position"])
        after = position.play(row["move"])
        odds = {move: float(Fraction(text)) for move, text in row.get("odds", {}).items()}
        assert str(position) == row["position"]
        assert sorted(position.legal_moves()) == row["legal"]
        assert (str(after), after.result) == (row["after"], row["result"])
        assert dict(position.chance_outcomes()) == odds
        assert (position.turn == "chance") == bool(odds)


def test_every_perft_vector():
    perfts = rows("perft")
    assert len(perfts) == 42
    for row in perfts:
        position, depths = sm.Position(row["position"]), range(len(row["perft"]) + 1)
        assert [position.perft(depth) for depth in depths] == [1, *row["perft"]]


@every_phase
def test_copies_and_pickles_keep_everything(position):
    pickled = [pickle.dumps(position, protocol) for protocol in range(pickle.HIGHEST_PROTOCOL + 1)]
    for twin in (copy.copy(position), copy.deepcopy(position), *map(pickle.loads, pickled)):
        assert twin == position
        assert (hash(twin), repr(twin)) == (hash(position), repr(position))
        assert twin.double_size == position.double_size
    assert eval(repr(position), vars(sm)).double_size == position.double_size


@every_phase
def test_every_accessor_works(position):
    assert (position.turn is None) == (position.result is not None) == (not position.legal_moves())
    assert position.turn in (position.side, "chance", None)
    assert position.perft(1) == len(position.legal_moves())
    assert position.play_out(seed=1)[0].result is not None
    assert pickle.loads(pickle.dumps(position.view())) == position.view()
    assert all(position.move_kind(move) for move in position.legal_moves())
    assert "<svg" in position._repr_svg_()
    assert sm.research.observation(position).shape == sm.research.layout(position).shape
    assert sm.research.legal_mask(position).any() == (position.turn == position.side)
    assert sm.research.transform(sm.research.transform(position, 1), 1) == position


def test_positions_are_immutable_values():
    assert len({*PHASES.values(), *(sm.Position(str(it)) for it in PHASES.values())}) == len(PHASES)
    assert str(ROLL_DUE) != ROLL_DUE
    assert sm.cardmaze("2", seed=1) == ROLL_DUE
    assert SHOW_DUE.double_size
    with pytest.raises(AttributeError):
        ROLL_DUE.turn = "red"


def test_the_trails_view():
    view = sm.Position("trails x..../..Bb./...../Rr... r wild b nojump").view()
    taken = {square: cell for square, cell in view.cells.items() if cell != "free"}
    assert taken == {
        "a1": "red_token",
        "b1": "red_ball",
        "c3": "blue_token",
        "d3": "blue_ball",
        "a4": "wall",
    }
    assert (view.width, view.height, len(view.cells), view.phase) == (5, 4, 20, "play")
    assert (view.tokens, view.plain_jumps) == ({"red": "a1", "blue": "c3"}, False)
    assert (view.special_jump, view.has_special_jump) == ("wild", {"red": False, "blue": True})


def test_the_cardmaze_view():
    assert SHOW_DUE.view().tops["a1"] is None
    assert SHOW_DUE.play("show:Ln").view().tops["a1"] == sm.Face(
        "Ln", "clock", "north", ("north", "east")
    )
    view = PHASES["mid-turn"].view()
    assert view.tokens == {"a1": sm.Token("red", 2)}
    assert (view.backs["a1"], view.backs["a2"]) == (ROLL_DUE.view().tops["a1"], None)
    assert (view.at_start, view.in_target) == ({"red": 3, "blue": 4}, {"red": 0, "blue": 0})
    assert (view.moves_left, view.turn_number, view.limit, view.two_sided) == (2, 1, 1000, True)


def test_rule_options_reach_the_view_the_text_and_a_record():
    shared = sm.trails("2-1", width=4, height=4, shared_jump=True)
    assert (shared.view().shared_jump, sm.trails().view().shared_jump) == (True, False)
    other = sm.cardmaze("2", seed=1, die=4, wait=1, may_stop=True)
    assert (other.view().die, other.view().wait, other.view().may_stop) == (4, 1, True)
    assert dict(other.chance_outcomes()) == {f"roll:{pips}": 0.25 for pips in range(1, 5)}
    assert other.play("roll:3").legal_moves() == ["Sa1", "pass"]
    for start, ending in [(shared, " rb shared"), (other, " 1 die=4 wait=1 maystop")]:
        assert str(start).endswith(ending)
        assert pickle.loads(pickle.dumps(start)) == start
        assert sm.Game.parse(str(sm.Game(start, seed=1))).start == start


def test_a_fair_deal_is_another_deal_by_the_same_rules():
    fair = sm.cardmaze("3", seed=7, limit=20, fair=True)
    assert fair == sm.cardmaze("3", seed=7, limit=20, fair=True)
    assert fair != sm.cardmaze("3", seed=7, limit=20)
    assert (fair.view().limit, fair.view().two_sided, fair.double_size) == (20, False, True)


def test_a_seed_gives_the_same_deal_in_a_fresh_process():
    code = "import stalemaze as sm; print(sm.trails(seed=7), sm.cardmaze(seed=7))"
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.strip() == f"{sm.trails('3-2', seed=7)} {sm.cardmaze('1', seed=7)}"
    assert sm.cardmaze() != sm.cardmaze()


@pytest.mark.parametrize("text", ["a1a:", "a:a1", "a0a1", "a1l1", "`1a1", "a1é", "a1a\0"])
def test_four_bytes_that_are_nearly_a_move_are_refused(text):
    with pytest.raises(sm.InvalidMoveError):
        PHASES["first step"].play(text)


def test_numpy_strings_work_as_text():
    start = sm.trails(np.str_("1-2"), seed=7)
    moves = np.array(start.legal_moves())
    assert start.play(moves[0]).perft(1) == len(moves) - 1


@pytest.mark.parametrize(
    ("call", "ours", "builtin", "cause"),
    [
        (lambda: sm.Position("trails"), sm.InvalidPositionError, ValueError, "4 fields"),
        (lambda: sm.Position("\ud800"), sm.InvalidPositionError, ValueError, "unknown game"),
        (lambda: sm.Position(b"trails"), sm.ArgumentTypeError, TypeError, "not bytes"),
        (lambda: ROLL_DUE.play("x"), sm.InvalidMoveError, ValueError, "not written like"),
        (lambda: ROLL_DUE.play("roll:7"), sm.IllegalMoveError, ValueError, "1 to 6"),
        (lambda: ROLL_DUE.play(None), sm.ArgumentTypeError, TypeError, "move must be a str"),
        (lambda: sm.Game(sm.Game(ROLL_DUE)), sm.ArgumentTypeError, TypeError, "its .position"),
        (lambda: sm.Game("trails"), sm.ArgumentTypeError, TypeError, "make one with"),
        (lambda: ROLL_DUE.perft(1.0), sm.ArgumentTypeError, TypeError, "depth must be an int"),
        (lambda: sm.trails("4-1"), sm.InvalidArgumentError, ValueError, "unknown Trails variant"),
        (lambda: sm.trails(seed=-1), sm.InvalidArgumentError, ValueError, "seed must not be"),
        (lambda: sm.trails(width=True), sm.ArgumentTypeError, TypeError, "width must be an int"),
        (lambda: sm.trails(walls=61), sm.InvalidArgumentError, ValueError, "four squares free"),
        (lambda: sm.trails(plain_jumps="no"), sm.ArgumentTypeError, TypeError, "True or False"),
        (lambda: sm.cardmaze(die=7), sm.InvalidArgumentError, ValueError, "die must be from 2"),
        (lambda: sm.cardmaze(fair=1), sm.ArgumentTypeError, TypeError, "True or False"),
        (lambda: sm.cardmaze(2), sm.ArgumentTypeError, TypeError, "variant must be a str"),
        (lambda: sm.Game.load("no/such.smz"), sm.FileError, FileNotFoundError, "such.smz"),
        (lambda: sm.Game.parse("["), sm.InvalidRecordError, ValueError, "line 1"),
    ],
)
def test_bad_input_raises_ours_and_the_builtin(call, ours, builtin, cause):
    with pytest.raises(builtin, match=cause) as caught:
        call()
    # Process pools send exceptions back as pickles.
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert all(isinstance(error, kind) for kind in (sm.Error, ours, builtin))
        assert (str(error), vars(error)) == (str(caught.value), vars(caught.value))
