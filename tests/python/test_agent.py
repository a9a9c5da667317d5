import copy
import pickle

import numpy as np
import pytest
from research_support import DEALS, SAMPLES, cards, lopsided, run, uniform

import stalemaze as sm
from stalemaze import research
from stalemaze.research import Agent

START = sm.trails("1-1", seed=1, width=5, height=5).play("c3").play("a1").play("a1a2")
both_algorithms = pytest.mark.parametrize("algorithm", ["puct", "gumbel"])


@both_algorithms
@pytest.mark.parametrize("seat", [0, 1])
def test_a_win_that_takes_three_moves_of_one_player_is_found(algorithm, seat):
    position = research.transform(cards("Nn", "g5,T,T,T b3,b4,c3,c4 r 3 9"), seat)
    found = Agent(uniform, algorithm=algorithm, simulations=600).search(position)
    assert found.move == [["g5g6", "a3a2"][seat]]
    assert found.value[0] > 0.8


@both_algorithms
def test_blue_finds_a_win_by_placing_and_stepping(algorithm):
    # Only by b1 and then b1c2 does Blue shut Red in and live.
    position = sm.Position("trails xxxx/xxxx/xx../R.xx b none - nojump")
    assert Agent(uniform, algorithm=algorithm, simulations=50)(position) in ("b1", "c2")
    found = Agent(uniform, algorithm=algorithm, simulations=200).search(position)
    assert found.value[0] > 0.9 and minimax(position.play(found.move[0]), "blue") == 1


def minimax(position, player):
    if position.result:
        return 1 if position.result == player else -1
    pick = max if position.turn == player else min
    return pick(minimax(position.play(move), player) for move in position.legal_moves())


@both_algorithms
def test_small_endings_are_played_as_minimax_would(algorithm):
    positions = sm.VectorEnv("trails", 60, seed=1, width=4, height=4, walls=5, near_end=4).positions
    positions = [it for it in positions if str(it).count(".") <= 7]
    assert len(positions) > 15
    found = Agent(uniform, algorithm=algorithm, simulations=2000).search(positions)
    for position, move in zip(positions, found.move, strict=True):
        assert minimax(position.play(move), position.turn) == minimax(position, position.turn)


@both_algorithms
def test_chance_is_weighed_by_its_odds(algorithm):
    def pips_are_worth(obs, mask):
        left = obs[:, research.layout(position).planes.index("moves_left"), 0, 0]
        return mask, np.where(left == 6, 1.0, 0.0)

    # Red can only pass, so the one simulation ends at Blue's roll.
    position = cards("Tx", "S,S,S,a1~ S,S,S,S r 1 3")
    values = (
        Agent(pips_are_worth, algorithm=algorithm, simulations=1).search([position] * 3000).value
    )
    assert set(values) == {0, -1}
    assert values.mean() == pytest.approx(-1 / 6, abs=0.025)


@both_algorithms
@pytest.mark.parametrize(("game", "deal"), DEALS)
def test_results_are_legal_and_independent_of_the_batch(algorithm, game, deal):
    env = sm.VectorEnv(game, 11, seed=1, **deal)
    mask = run(env, 4)[-1].mask
    found, alone = (
        Agent(lopsided, algorithm=algorithm, simulations=37).search(positions, explore=True)
        for positions in (env.positions, env.positions[:1])
    )
    assert found.policy.sum(1) == pytest.approx(1, abs=1e-5) and not found.policy[~mask].any()
    assert (found.visits.sum(1) == 37).all() and not found.visits[~mask].any()
    assert found.move == list(map(research.move_of, env.positions, found.action))
    assert np.array_equal(found.policy[:1], alone.policy)


def test_gumbel_halves_its_candidates():
    visits = Agent(lopsided, simulations=48, considered=8).search(sm.trails(seed=1)).visits[0]
    assert sorted(visits[visits > 0]) == [2, 2, 2, 2, 6, 6, 14, 14]


@both_algorithms
def test_without_simulations_the_temperature_samples_the_priors(algorithm):
    def favours_two(obs, mask):
        priors = np.zeros(mask.shape)
        priors[:, :2] = 3, 1
        return priors, np.zeros(len(obs))

    def share_of_first(explore, **options):
        agent = Agent(favours_two, algorithm=algorithm, simulations=0, noise=0, **options)
        return np.mean(agent.search([sm.trails("1-1")] * 3000, explore=explore).action == 0)

    assert share_of_first(False) == share_of_first(True, temperature=0) == 1
    assert share_of_first(True) == pytest.approx(3 / 4, abs=0.03)
    assert share_of_first(True, temperature=0.5) == pytest.approx(9 / 10, abs=0.03)


def test_root_noise_applies_only_while_exploring():
    def different_searches(explore, **options):
        found = Agent(uniform, algorithm="puct", **options).search([START] * 8, explore=explore)
        return len(np.unique(found.visits, axis=0))

    assert different_searches(False) == different_searches(True, noise=0) == 1
    assert different_searches(True) == 8


@both_algorithms
def test_trees_are_reused_up_to_a_cap(algorithm):
    agent = Agent(lopsided, algorithm=algorithm, simulations=100)
    first = agent.search(START)
    after = START.play(first.move[0])
    assert agent.search(after).visits.sum() == 100 + first.visits[0, first.action[0]] - 1
    assert max(agent.search(after).visits.sum() for _ in range(20)) == 500
    assert agent.search(sm.cardmaze(seed=1).play("roll:6")).visits.sum() == 100
    agent = Agent(lopsided, algorithm=algorithm, simulations=100, reuse=False)
    assert [agent.search(START).visits.sum() for _ in range(2)] == [100, 100]


def test_batches_have_few_sizes_and_are_never_overwritten():
    batches = []

    def keeps(obs, mask):
        batches.append((obs, obs.copy()))
        assert mask.any(1).all()
        return uniform(obs, mask)

    research.self_play(Agent(keeps, simulations=4), games=30, batch_size=12, seed=1)
    assert {12, 1} <= {len(obs) for obs, _ in batches} <= {12, 8, 4, 2, 1}
    assert all(np.array_equal(*pair) for pair in batches)


def test_zero_priors_are_uniform_and_illegal_ones_ignored():
    def policy(priors):
        return Agent(lambda obs, mask: (priors(mask), np.zeros((len(obs), 1)))).search(START).policy

    expected = Agent(uniform).search(START).policy
    assert np.array_equal(policy(lambda mask: mask * 0), expected)
    assert np.array_equal(policy(lambda mask: np.where(mask, 3e38, np.nan)), expected)


def interrupt(obs, mask):
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("faulty", "error", "reason"),
    [
        (lambda obs, mask: (mask * np.nan, [0]), sm.InvalidArgumentError, "priors must be finite"),
        (lambda obs, mask: (mask - 2.0, [0]), sm.InvalidArgumentError, "not logits"),
        (lambda obs, mask: (mask.T, [0]), sm.InvalidArgumentError, r"shape \(1, 25\)"),
        (lambda obs, mask: (mask, [np.nan]), sm.InvalidArgumentError, "values must be from"),
        (lambda obs, mask: (mask, [1.5]), sm.InvalidArgumentError, "values must be from"),
        (lambda obs, mask: (mask, [0, 0]), sm.InvalidArgumentError, "values must have"),
        (lambda obs, mask: (mask, ["even"]), sm.ArgumentTypeError, "values must convert"),
        (lambda obs, mask: None, sm.ArgumentTypeError, "pair"),
        (lambda obs, mask: 1 / 0, ZeroDivisionError, "zero"),
        (interrupt, KeyboardInterrupt, None),
    ],
)
def test_a_faulty_network_raises_and_leaves_the_agent_usable(faulty, error, reason):
    networks = iter([uniform] * 5 + [faulty])
    agent = Agent(lambda obs, mask: next(networks, uniform)(obs, mask))
    with pytest.raises(error, match=reason):
        agent.search(START)
    assert agent.search(START).visits.sum() == 4 + 32


@pytest.mark.parametrize(
    "options",
    [
        {"algorithm": "uct"},
        {"simulations": -1},
        {"simulations": 2**30},
        {"considered": 0},
        {"c_puct": float("inf")},
        {"temperature": float("nan")},
        {"temperature_moves": 1.5},
        {"noise": 2},
        {"noise_alpha": 0},
        {"seed": -1},
    ],
)
def test_bad_settings_are_refused(options):
    with pytest.raises(sm.Error, match=next(iter(options))):
        Agent(uniform, **options)


def test_unsearchable_batches_are_refused():
    with pytest.raises(sm.InvalidStateError, match="position 1"):
        Agent(uniform).search([sm.cardmaze().play("roll:1"), sm.cardmaze()])
    with pytest.raises(sm.InvalidArgumentError, match="simulations times games"):
        Agent(uniform, simulations=2**20).search([START] * 1000)


def test_copies_and_stored_pickles_keep_the_settings():
    agent = Agent(uniform, algorithm="puct", simulations=9, seed=4)
    copies = [copy.copy(agent), pickle.loads((SAMPLES / "agent-1.pickle").read_bytes())]
    expected = agent.search(START, explore=True).visits
    for other in copies:
        assert other.options == agent.options
        assert np.array_equal(other.search(START, explore=True).visits, expected)
        other.reset(seed=5)
    assert agent.options["seed"] == 4


def test_an_agent_is_a_player_in_a_match():
    result = sm.match(
        Agent(uniform, simulations=100), "random", games=40, seed=1, width=5, height=5
    )
    assert result.score > 0.7 and not any(game.forfeit for game in result.games)


def test_a_match_never_mixes_board_sizes_in_a_batch():
    seen = []

    def keeps(obs, mask):
        seen.append(obs)
        return uniform(obs, mask)

    openings = [sm.trails(seed=1), sm.trails(seed=1, width=5)]
    result = sm.match(Agent(keeps, simulations=2), "random", games=4, seed=1, openings=openings)
    assert all(np.isin(obs, (0, 1)).all() for obs in seen)
    assert {obs.shape[-1] for obs in seen} == {5, 8}
    assert not any(game.forfeit for game in result.games)
