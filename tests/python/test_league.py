"""The opponents of a VectorEnv."""

import collections
import copy
import gc
import pickle
import weakref

import numpy as np
import pytest
from research_support import DEALS, lopsided, run, same_steps

import stalemaze as sm
from stalemaze import research

SMALL = {"width": 5, "height": 5}


def first_action(obs, mask):
    return mask.argmax(1)


def first_move(position):
    return research.move_of(position, research.legal_mask(position).argmax())


def every_kind():
    return [
        "random",
        2,
        5,
        sm.Entrant("textbook", nodes=50),
        sm.Engine(level=3, hash_mb=1),
        sm.Entrant(sm.Engine(hash_mb=1, algorithm="mcts"), nodes=20),
        research.Agent(lopsided, simulations=4),
        first_action,
        sm.Entrant(first_move),
    ]


def replies(start, opponent, count):
    """Where the opponent's first answer leads in each of many games."""
    caller = {"red": "blue", "blue": "red"}[start.turn]
    return sm.VectorEnv(start, count, seed=1, opponent=opponent, player=caller).positions


@pytest.fixture(scope="module")
def middle_game():
    return sm.VectorEnv("trails", 1, seed=3, near_end=24).positions[0]


def test_each_kind_plays_its_own_move(middle_game):
    def reply(opponent):
        (position,) = replies(middle_game, opponent, 1)
        return next(it for it in middle_game.legal_moves() if middle_game.play(it) == position)

    agent, engine = research.Agent(lopsided, simulations=8), sm.Engine(hash_mb=1)
    assert reply(first_action) == reply(sm.Entrant(first_move)) == first_move(middle_game)
    assert reply(agent) == agent(middle_game)
    assert reply(sm.Entrant(engine, nodes=300)) == engine.search(middle_game, nodes=300).move
    assert reply(sm.Engine(level=6)) == reply(6) == sm.Engine(level=6).search(middle_game).move


def test_the_textbook_opponent_is_that_of_a_match():
    textbook = sm.Entrant("textbook", nodes=500)
    game = sm.match("random", textbook, games=2, seed=1).games[0]
    assert game.start.turn == "blue" and game.blue == "textbook"
    assert replies(game.start, textbook, 1) == [game.start.play(game.moves[0])]


@pytest.mark.parametrize("level", [1, 4])
def test_low_levels_choose_as_the_engine_does_in_trails(middle_game, level):
    count, engine, theirs = 2000, sm.Engine(level=level, hash_mb=1), collections.Counter()
    for seed in range(count):
        engine.reset(seed=seed)
        theirs[middle_game.play(engine.search(middle_game).move)] += 1
    ours = collections.Counter(replies(middle_game, level, count))
    assert len(ours) > 1
    for position in ours | theirs:
        assert abs(ours[position] - theirs[position]) <= 4 * (ours + theirs)[position] ** 0.5


@pytest.mark.parametrize("opponent", [4, sm.Entrant("textbook", nodes=200)])
@pytest.mark.parametrize(("game", "deal"), [("trails", SMALL), ("cardmaze", {"near_end": 4})])
def test_an_opponent_beats_random_play(game, deal, opponent):
    env = sm.VectorEnv(game, 16, seed=1, opponent=opponent, **deal)
    rewards = np.concatenate([step.reward[step.terminated] for step in run(env, 20)])
    assert len(rewards) >= 8 and rewards.mean() < -0.3


@pytest.mark.parametrize(("game", "deal"), DEALS[::3])
def test_a_league_goes_on_alike_in_threads_copies_and_pickles(game, deal):
    league = every_kind()
    one, many = (
        sm.VectorEnv(game, 40, seed=2, opponent=league, threads=threads, **deal)
        for threads in (1, 3)
    )
    assert set(one.opponent_index) == set(range(len(league)))
    assert same_steps(run(one, 4), run(many, 4))
    copies = [copy.deepcopy(one), pickle.loads(pickle.dumps(one))]
    future = run(one, 12)
    assert all(same_steps(run(other, 12), future) for other in copies)
    assert league[4].options["seed"] == league[6].options["seed"] == 0


def test_uct_is_an_opponent_in_trails():
    uct = sm.Entrant("uct", nodes=100)
    one, many = (
        sm.VectorEnv("trails", 16, seed=1, opponent=uct, threads=it, **SMALL) for it in (1, 3)
    )
    steps = run(one, 20)
    assert same_steps(steps, run(many, 20))
    assert np.concatenate([step.reward[step.terminated] for step in steps]).mean() < -0.5
    with pytest.raises(sm.InvalidArgumentError, match="only trails"):
        sm.VectorEnv("cardmaze", 1, opponent="uct")


def test_a_learner_that_is_its_own_opponent_can_be_collected():
    class Learner:
        def act(self, obs, mask):
            return mask.argmax(1)

    learner = Learner()
    learner.env = sm.VectorEnv("trails", 4, opponent=learner.act, player="blue")
    watched = weakref.ref(learner)
    del learner
    gc.collect()
    assert watched() is None


def test_each_game_keeps_the_opponent_that_it_drew():
    def last_action(obs, mask):
        return mask.shape[1] - 1 - mask[:, ::-1].argmax(1)

    def make(opponent):
        return sm.VectorEnv("trails", 300, seed=1, opponent=opponent, walls=0, **SMALL)

    mixed, alone = make([first_action, last_action]), [make(first_action), make(last_action)]
    drawn, ended = mixed.opponent_index, np.zeros(300, bool)
    assert 120 < drawn.sum() < 180
    for _ in range(12):
        ends = [env.step(env.observe()[1].argmax(1)).terminated for env in [mixed, *alone]]
        ended |= ends[0]
        expected = np.choose(drawn, [np.array(env.positions) for env in alone])
        assert (np.array(mixed.positions) == expected)[~ended].all()
        assert (mixed.opponent_index == drawn)[~ended].all()
    assert ended.all() and (mixed.opponent_index != drawn).any()


def test_a_function_gets_padded_batches_from_its_own_seat():
    seen = []

    def record(obs, mask):
        seen.append(obs)
        return mask.argmax(1)

    start = sm.trails(seed=1)
    sm.VectorEnv(start, 5, opponent=record, player="blue", dtype=np.uint8)
    assert np.array_equal(seen, [research.observation([start] * 8)]) and seen[0].dtype == np.uint8


@pytest.mark.parametrize(
    ("answer", "error", "reason"),
    [
        (lambda mask: 1 / 0, ZeroDivisionError, "zero"),
        (lambda mask: mask.argmin(1), sm.IllegalMoveError, "the opponent's action"),
        (lambda mask: mask, sm.InvalidArgumentError, "the opponent's actions must have the shape"),
        (lambda mask: mask.argmax(1) / 1, sm.ArgumentTypeError, "must be integers"),
    ],
)
def test_an_opponent_that_fails_steps_nothing(answer, error, reason):
    answers = [answer]
    opponents = [1, lambda obs, mask: answers[-1](mask)]
    env = sm.VectorEnv("trails", 8, seed=1, opponent=opponents, player="red")
    before, actions = env.positions, env.observe()[1].argmax(1)
    with pytest.raises(error, match=reason):
        env.step(actions)
    assert env.positions == before
    answers.append(lambda mask: mask.argmax(1))
    assert not env.step(actions).player.any()


@pytest.mark.parametrize(
    "opponent",
    [[], [None], [[1]], [1, 11], 1.5, True, range(10**12), "best", sm.Entrant(first_move, nodes=9)],
)
def test_what_is_no_opponent_is_refused(opponent):
    with pytest.raises(sm.Error, match="opponent"):
        sm.VectorEnv("trails", 1, opponent=opponent)
