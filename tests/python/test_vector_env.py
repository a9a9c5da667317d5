import copy
import os
import pickle
import signal
import threading

import numpy as np
import pytest
from research_support import DEALS, SAMPLES, cards, random_actions, run, same_steps

import stalemaze as sm
from stalemaze import research


@pytest.mark.parametrize(("game", "deal"), DEALS)
def test_steps_follow_the_rules(game, deal):
    env, rng, ends = sm.VectorEnv(game, 16, seed=1, **deal), np.random.default_rng(1), set()
    _, mask = env.reset()
    for _ in range(60):
        before, actions = env.positions, random_actions(mask, rng)
        step = env.step(actions)
        mask, finals = step.mask, zip(step.final_positions, step.final_obs, strict=True)
        assert np.array_equal(step.obs, research.observation(env.positions))
        assert np.array_equal(mask, research.legal_mask(env.positions))
        assert [["red", "blue"][it] for it in step.player] == [it.turn for it in env.positions]
        for index, (old, new) in enumerate(zip(before, env.positions, strict=True)):
            if step.terminated[index] or step.truncated[index]:
                new, obs = next(finals)
                assert np.array_equal(obs, research.observation(new, player=old.turn))
                ends.add(new)
            reachable = [old.play(research.move_of(old, actions[index]))]
            for it in reachable:
                reachable += [it.play(outcome) for outcome, _ in it.chance_outcomes()]
            assert new in reachable
            assert step.reward[index] == {None: 0, "draw": 0, old.turn: 1}.get(new.result, -1)
            assert step.truncated[index] == (new.result == "draw")
            assert step.terminated[index] == (new.result is not None)
        assert next(finals, None) is None
    assert len(ends) > 16


@pytest.mark.parametrize(("game", "deal"), [*DEALS, ("trails", {"width": 4, "height": 4})])
def test_bytes_and_floats_agree(game, deal):
    small, wide = (
        run(sm.VectorEnv(game, 300, seed=1, dtype=dtype, **deal), 12)
        for dtype in (np.uint8, np.float32)
    )
    for a, b in zip(small, wide, strict=True):
        assert np.array_equal(a.obs, b.obs) and np.array_equal(a.final_obs, b.final_obs)


@pytest.mark.parametrize("offset", [0, 1])
@pytest.mark.parametrize(("game", "deal"), DEALS[1::2])
def test_batches_too_large_for_the_cache_are_written_alike(game, deal, offset):
    env = sm.VectorEnv(game, 4001, seed=1, threads=2, **deal)
    obs, mask = env.reset()
    assert obs.nbytes > 8 << 20 and np.array_equal(obs, research.observation(env.positions))
    padded = np.full(obs.size + 2, 7, np.float32)
    step = env.step(mask.argmax(1), out={"obs": padded[offset : offset - 2].reshape(obs.shape)})
    assert np.array_equal(step.obs, research.observation(env.positions)) and padded[-1] == 7


@pytest.mark.parametrize("opponent", [None, "random", 1])
@pytest.mark.parametrize(("game", "deal"), DEALS[::3])
def test_threads_copies_and_pickles_change_nothing(game, deal, opponent):
    count = 6 if opponent == 1 else 600
    one, many = (
        sm.VectorEnv(game, count, seed=2, opponent=opponent, threads=threads, **deal)
        for threads in (1, 3)
    )
    assert same_steps(run(one, 5), run(many, 5))
    copies = [many, copy.copy(one), copy.deepcopy(one), pickle.loads(pickle.dumps(one))]
    future, restart = run(one, 25), one.reset()[0]
    for other in copies:
        assert same_steps(run(other, 25), future)
        assert np.array_equal(other.reset()[0], restart)


def test_a_stored_pickle_goes_on_as_its_seed_does():
    stored = pickle.loads((SAMPLES / "vector-env-1.pickle").read_bytes())
    assert same_steps(
        run(stored, 40), run(sm.VectorEnv("cardmaze", 2, seed=7, variant="2", limit=5), 40)
    )


def test_resets_deal_new_games_unless_seeded():
    env = sm.VectorEnv("trails", 4, seed=np.uint8(3))
    first, second = env.reset()[0], env.reset()[0]
    assert not np.array_equal(first, second)
    assert np.array_equal(env.reset(seed=3)[0], first)
    assert len(set(env.positions)) == 4
    env.reset(seed=[5, 6, 7, 8])
    assert env.positions[2:3] == sm.VectorEnv("trails", 1, seed=7).positions
    twin = copy.copy(env)
    env.reset(seed=[None, None, 7, None]), twin.reset()
    assert [a == b for a, b in zip(env.positions, twin.positions, strict=True)] == [1, 1, 0, 1]


def test_a_reset_may_start_from_given_positions():
    starts = [sm.trails(seed=1).play("d4"), sm.trails(seed=2)]
    env = sm.VectorEnv("trails", 2, seed=1, opponent="random")
    env.reset(position=starts)
    assert env.positions == starts
    env.reset(position=starts[0])
    assert env.positions == starts[:1] * 2
    for bad in (starts[:1], sm.cardmaze(seed=1), starts[0].play_out(seed=1)[0], "d4"):
        with pytest.raises(sm.Error):
            env.reset(position=bad)
        assert env.positions == starts[:1] * 2
    env = sm.VectorEnv("cardmaze", 1, seed=1, opponent=1, player="blue")
    env.reset(position=sm.cardmaze(seed=1))
    assert env.positions[0].turn == "blue"
    with pytest.raises(sm.InvalidStateError, match="ended game 0"):
        env.reset(position=cards("Nn", "g7,T,T,T d4,d5,e4,e5 r 1 9 limit=9"))


def test_the_random_opening_is_that_of_a_match():
    def openings(positions):
        cells = [position.view().cells for position in positions]
        return {
            square for it in cells for square, cell in it.items() if cell not in ("free", "wall")
        }

    played = sm.match("random", "random", games=200, seed=1)
    starts = sm.VectorEnv("trails", 100, seed=1, random_opening=True).positions
    assert len(openings(starts)) == 16
    assert openings(starts) == openings(game.start for game in played.games)
    assert {it.turn for it in starts} == {played.games[0].start.turn}


@pytest.mark.parametrize("bad", [-1, 0, 248, 2**40])
def test_an_illegal_action_names_its_game_and_steps_nothing(bad):
    env = sm.VectorEnv("cardmaze", 600, seed=1, threads=2)
    before, actions = env.positions, env.observe()[1].argmax(1)
    actions[591] = bad
    with pytest.raises(sm.IllegalMoveError, match=f"game 591: action {bad} "):
        env.step(actions)
    assert env.positions == before


def test_with_forfeit_an_illegal_action_loses():
    step = sm.VectorEnv("cardmaze", 2, seed=1, forfeit=True).step([245, 0])
    assert step.reward.tolist() == [0, -1] and step.terminated.tolist() == [False, True]


def test_only_the_callers_buffers_are_overwritten():
    env = sm.VectorEnv("trails", 4, seed=1, dtype=np.uint8)
    first = run(env, 1)[0]
    kept, rollout = copy.deepcopy(first), np.zeros((2, *first.obs.shape), np.uint8)
    second = env.step(first.mask.argmax(1), out={"obs": rollout[1]})
    assert same_steps([first], [kept])
    assert np.array_equal(rollout[1], env.observe()[0]) and not rollout[0].any()
    assert env.step(second.mask.argmax(1), out=first).obs is first.obs
    assert np.array_equal(first.obs, env.observe()[0])


def test_the_memory_of_dropped_arrays_is_used_again_and_no_other():
    env = sm.VectorEnv("trails", 128, seed=1)
    step, addresses = env.step(env.reset()[1].argmax(1)), set()
    # Each of these is all that is left of a step's array.
    keepers = [lambda obs: obs, lambda obs: obs[5:7, 0].T, memoryview, np.from_dlpack]
    kept = []
    for time in range(40):
        step = env.step(step.mask.argmax(1))
        if time < 12:
            view = keepers[time % 4](step.obs)
            kept.append((view, np.array(view)))
        elif time >= 20:
            addresses.add(step.obs.ctypes.data)
            # This takes any memory that went back to the allocator.
            kept.append((np.zeros_like(step.obs),) * 2)
    assert len(addresses) == 2 and step.obs.flags.carray
    assert all(np.array_equal(view, then) for view, then in kept)


def test_unusable_buffers_and_actions_step_nothing():
    env = sm.VectorEnv("trails", 4, seed=1)
    (obs, mask), before, flags = env.reset(), env.positions, np.zeros(4, bool)
    frozen = np.zeros(4, np.float32)
    frozen.flags.writeable = False
    for out in (
        {"obs": obs[:3]},
        {"obs": obs.astype(float)},
        {"obs": np.asfortranarray(obs)},
        {"reward": frozen},
        {"rewards": frozen},
        {"terminated": flags, "truncated": flags},
        [obs],
    ):
        with pytest.raises(sm.Error):
            env.step(mask.argmax(1), out=out)
    for actions in ([1, 2], mask.argmax(1) / 1, flags, None, [[1], [2, 3]], ["a1"] * 4):
        with pytest.raises(sm.Error, match="actions must"):
            env.step(actions)
    assert env.positions == before


@pytest.mark.parametrize("player", ["red", "blue", None])
@pytest.mark.parametrize(("game", "deal"), DEALS[::2])
def test_an_opponent_answers_until_the_caller_moves(game, deal, player):
    env = sm.VectorEnv(game, 64, seed=1, opponent="random", player=player, **deal)
    seats, rewards = env.player, set()
    assert set(seats) == {"red": {0}, "blue": {1}, None: {0, 1}}[player]
    for step in run(env, 30):
        ended = step.terminated | step.truncated
        assert ((step.player == seats) | (ended & (player is None))).all()
        for end, seat, reward in zip(
            step.final_positions, seats[ended], step.reward[ended], strict=True
        ):
            assert reward == {"draw": 0, ["red", "blue"][seat]: 1}.get(end.result, -1)
            rewards.add(reward)
        seats = step.player
    assert rewards >= {-1, 1}


def test_ctrl_c_during_a_step_leaves_every_game_as_it_was():
    env = sm.VectorEnv("trails", 20_000, seed=1, opponent=10, player="red", threads=2)
    before, actions = env.positions, env.observe()[1].argmax(1)
    # The timer's thread can run only if the step has let go of the GIL.
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        env.step(actions)
    assert env.positions == before


@pytest.mark.parametrize("game", ["trails", "cardmaze"])
def test_shaped_rewards_add_up_to_the_result_less_the_first_potential(game):
    # Red's potential is 0 in Trails, and 53/56 - 52/56 here.
    start = game if game == "trails" else cards("Nn", "e6,T,T,T c3,T,T,T r 0 1 limit=400")
    plain, shaped = (
        run(sm.VectorEnv(start, 32, seed=1, opponent="random", player="red", **options), 30)
        for options in ({}, {"shaping": 2, "discount": 0.9})
    )
    first_potential, won = 0 if game == "trails" else 1 / 56, 0
    for index in range(32):
        ends = [time for time, step in enumerate(plain) if step.terminated[index]]
        if ends:
            extra = [b.reward[index] - a.reward[index] for a, b in zip(plain, shaped, strict=True)]
            total = sum(0.9**time * extra[time] for time in range(ends[0] + 1))
            assert total == pytest.approx(-2 * first_potential, abs=1e-5)
            won += any(extra[: ends[0]])
    assert won > 0


def test_a_draw_pays_back_the_potential_as_a_win_does():
    env = sm.VectorEnv(cards("Nn", "S,S,S,c3 S,S,S,S r 1 9 limit=9"), 1, shaping=56)
    step = env.step([research.action_of(env.positions[0], "c3c4")])
    assert step.terminated[0] and step.truncated[0] and step.reward == pytest.approx([-5])


def test_progress_is_rewarded():
    env = sm.VectorEnv(cards("Nn", "S,S,S,c3 S,S,S,S r 3 1"), 2, shaping=56)
    actions = [research.action_of(env.positions[0], move) for move in ("c3c4", "c3b3")]
    assert env.step(actions).reward == pytest.approx([1, -1])


@pytest.mark.parametrize("distance", [1, 2, 5, 14, 128])
def test_cardmaze_starts_near_the_end_are_valid_and_near(distance):
    for position in sm.VectorEnv("cardmaze", 200, seed=1, near_end=distance).positions:
        assert sm.Position(str(position)) == position and position.result is None
        for (file, rank), token in position.view().tokens.items():
            covered = "abcdefg".index(file) + int(rank) - 1
            assert 1 + (12 - covered if token.player == "red" else covered) <= distance


def test_starts_near_the_end_let_random_play_finish():
    def wins(game, steps, **deal):
        env = sm.VectorEnv(game, 200, seed=1, **deal)
        return sum((step.terminated & ~step.truncated).sum() for step in run(env, steps))

    assert wins("cardmaze", 20) == 0 and wins("cardmaze", 20, near_end=2) > 30
    assert wins("trails", 1) == 0 and wins("trails", 1, near_end=1) > 50


@pytest.mark.parametrize(
    ("game", "count", "options", "reason"),
    [
        ("chess", 1, {}, "trails or cardmaze"),
        ("trails", 0, {}, "count must be from 1"),
        ("trails", 10**12, {}, "count must be from 1"),
        ("trails", 2**63, {}, "count must be from 1"),
        ("trails", -1, {}, "negative"),
        ("trails", 1, {"limit": 5}, "limit does not apply to trails"),
        ("cardmaze", 1, {"width": 5}, "width does not apply to cardmaze"),
        ("trails", 1, {"threads": 0}, "threads"),
        ("trails", 1, {"shaping": float("nan")}, "shaping"),
        ("trails", 1, {"discount": 2}, "discount"),
        ("trails", 1, {"opponent": 11}, "level"),
        ("trails", 1, {"opponent": "best"}, "opponent"),
        ("trails", 1, {"player": "red"}, "without an opponent"),
        ("trails", 1, {"near_end": 0}, "near_end"),
        ("trails", 2, {"seed": [1]}, "each of 2 games"),
        ("trails", 1, {"dtype": "float64"}, "dtype"),
        ("cardmaze", 1, {"limit": 1, "opponent": "random", "player": "blue"}, "before the agent"),
        (sm.trails(seed=1).play_out(seed=1)[0], 1, {}, "no move"),
        (sm.trails(seed=1), 1, {"random_opening": True}, "random_opening does not apply"),
        (sm.trails(seed=1), 1, {"walls": 1}, "walls does not apply"),
    ],
)
def test_bad_settings_are_refused(game, count, options, reason):
    with pytest.raises(sm.Error, match=reason):
        sm.VectorEnv(game, count, **options)
