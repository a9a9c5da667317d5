import numpy as np
import pytest
from research_support import DEALS, cards, run

import stalemaze as sm
from stalemaze import research

LOPSIDED = sm.Position("trails ...x./.Bb../....r/..R.r b long r")


def squares(obs, name):
    plane = obs[research.layout(LOPSIDED).planes.index(name)]
    return {f"{'abcde'[file]}{rank + 1}" for rank, file in np.argwhere(plane)}


def test_each_player_sees_their_own_pieces():
    blue, red = research.observation(LOPSIDED), research.observation(LOPSIDED, player="red")
    assert blue.shape == (13, 4, 5) and blue.dtype == np.float32
    assert squares(blue, "own_token") == squares(red, "opponent_token") == {"b3"}
    assert squares(red, "own_balls") == squares(blue, "opponent_balls") == {"e1", "e2"}
    assert squares(red, "wall") == {"d4"}
    assert squares(red, "own_special_jump") and not squares(blue, "own_special_jump")
    assert squares(blue, "own_turn") and not squares(red, "own_turn")
    assert np.array_equal(research.observation([LOPSIDED], dtype=np.uint8)[0], blue)


def test_unseen_backs_are_not_observed():
    start = sm.cardmaze("2", seed=1)
    backs = [name.startswith("back_") for name in research.layout(start).planes]
    landed = start.play("roll:3").play("Sa1")
    assert not research.observation(start)[backs].any()
    assert np.argwhere(research.observation(landed)[backs].any(0)).tolist() == [[0, 0]]
    assert not research.legal_mask(landed).any()


@pytest.mark.parametrize(("game", "deal"), DEALS)
def test_numbers_masks_and_symmetries_agree(game, deal):
    env = sm.VectorEnv(game, 8, seed=1, **deal)
    run(env, 7)
    layout, (obs, mask) = env.layout, env.observe()
    for position, legal in zip(env.positions, mask, strict=True):
        numbers = {research.action_of(position, move): move for move in position.legal_moves()}
        assert numbers == {n: research.move_of(position, n) for n in np.flatnonzero(legal)}
    for symmetry in range(layout.symmetries):
        images = [research.transform(position, symmetry) for position in env.positions]
        assert np.array_equal(research.observation(images), layout.transform_obs(obs, symmetry))
        assert np.array_equal(research.legal_mask(images), layout.transform_policy(mask, symmetry))


@pytest.mark.parametrize(
    ("call", "error", "reason"),
    [
        (lambda: research.move_of(LOPSIDED, 2), sm.IllegalMoveError, "action 2 is not legal"),
        (lambda: research.move_of(LOPSIDED, 20), sm.IllegalMoveError, "from 0 to 19"),
        (lambda: research.move_of(LOPSIDED, 1.0), TypeError, "int"),
        (lambda: research.move_of(sm.cardmaze(), 0), ValueError, "chance"),
        (lambda: research.action_of(sm.cardmaze(), "roll:1"), ValueError, "chance outcome"),
        (lambda: research.transform(LOPSIDED, 4), ValueError, "from 0 to 3"),
        (lambda: research.observation([]), ValueError, "no position"),
        (lambda: research.observation(str(LOPSIDED)), TypeError, "not str"),
        (lambda: research.observation(LOPSIDED, dtype=int), ValueError, "float32 or uint8"),
        (lambda: research.observation(LOPSIDED, player="green"), ValueError, "red"),
        (lambda: research.legal_mask([LOPSIDED, sm.trails()]), ValueError, "position 1"),
        (lambda: research.layout(LOPSIDED).transform_policy([1, 2], 0), ValueError, "shape"),
        (lambda: research.move_of(cards("Tx", "T,T,T,T a1,a2,a3,a4 r 0 9"), 0), ValueError, "over"),
    ],
)
def test_bad_input_is_refused(call, error, reason):
    with pytest.raises(error, match=reason) as raised:
        call()
    assert isinstance(raised.value, sm.Error)
