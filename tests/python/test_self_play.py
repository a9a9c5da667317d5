import pickle
import tracemalloc

import numpy as np
import pytest
from research_support import DEALS, SAMPLES, cards, lopsided, uniform

import stalemaze as sm
from stalemaze import research
from stalemaze.research import Agent, Samples


@pytest.fixture(scope="module")
def samples():
    agent = Agent(lopsided, simulations=8)
    return research.self_play(agent, games=3, seed=1, width=5, height=5, keep_positions=True)


@pytest.mark.parametrize("algorithm", ["puct", "gumbel"])
def test_rows_replay_as_whole_games(algorithm):
    start = sm.trails(seed=1, width=6, height=5)
    agent = Agent(lopsided, algorithm=algorithm, simulations=8)
    played = research.self_play(agent, start, games=9, batch_size=4, seed=1)
    assert (np.diff(played.episode) >= 0).all()
    for episode in range(9):
        rows, position = played[played.episode == episode], start
        for obs, mask, player, action in zip(
            rows.obs, rows.mask, rows.player, rows.action, strict=True
        ):
            assert np.array_equal(obs, research.observation(position))
            assert np.array_equal(mask, research.legal_mask(position))
            assert position.turn == ["red", "blue"][player]
            position = position.play(research.move_of(position, action))
        winner = ["red", "blue"].index(position.result)
        assert np.array_equal(rows.outcome, np.where(rows.player == winner, 1, -1))
    assert played.policy.sum(1) == pytest.approx(1, abs=1e-5)


def test_the_turn_limit_is_a_draw():
    played = research.self_play(Agent(uniform, simulations=2), "cardmaze", games=4, limit=2, seed=1)
    assert set(played.player) == {0, 1} and not played.outcome.any()


@pytest.mark.parametrize(("game", "deal"), DEALS)
def test_games_depend_on_the_seed_but_not_on_batches_or_shards(game, deal):
    def play(**options):
        return research.self_play(Agent(lopsided, simulations=6), game, games=10, **deal, **options)

    assert play(seed=1) == play(seed=1, batch_size=3, shard_games=4) != play(seed=2)


def test_the_temperature_ends_after_its_moves():
    def openings(moves):
        agent = Agent(lopsided, simulations=4, temperature_moves=moves)
        played = research.self_play(agent, variant="1-1", games=8, seed=1)
        return {tuple(played.action[played.episode == episode]) for episode in range(8)}

    assert len(openings(0)) == 1
    assert len({line[0] for line in openings(1)}) == len(openings(1)) > 1


def test_symmetries_move_every_array_together(samples):
    rows = np.arange(len(samples))
    for symmetry in range(8):
        image = samples.transform(symmetry)
        assert np.array_equal(
            image.policy[rows, image.action], samples.policy[rows, samples.action]
        )
        assert not (image.mask & (image.obs[:, 0].reshape(-1, 25) == 0)).any()
        assert (image == samples) == (symmetry == 0)


@pytest.mark.parametrize(("game", "deal"), DEALS)
def test_each_row_may_have_its_own_symmetry(game, deal):
    played = research.self_play(Agent(lopsided), game, games=1, seed=1, keep_positions=True, **deal)
    labels = research.label(played.positions, nodes=1, move_values=True, keep_positions=True)
    symmetries = np.random.default_rng(1).integers(labels.layout.symmetries, size=len(labels))
    image = labels.transform(symmetries)
    assert image == Samples.concatenate(
        labels[row].transform(it) for row, it in enumerate(symmetries)
    )
    assert np.array_equal(labels.obs, played.obs)
    assert np.array_equal(image.obs, research.observation(image.positions))
    assert np.array_equal(image.player, [it.side == "blue" for it in image.positions])
    assert np.array_equal(np.isnan(image.move_values), ~image.mask)
    for bad in (symmetries[1:], symmetries + 8, symmetries / 1):
        with pytest.raises(sm.Error, match="symmetry"):
            labels.transform(bad)


def test_self_play_needs_little_more_memory_than_its_result():
    tracemalloc.start()
    agent = Agent(uniform, simulations=0)
    played = research.self_play(agent, "cardmaze", games=40, shard_games=8, limit=50, seed=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.15 * (played.obs.nbytes + played.mask.nbytes + played.policy.nbytes)


def test_a_large_shard_comes_in_parts_of_whole_games():
    agent, options = Agent(uniform, simulations=0), {"games": 9, "limit": 50, "seed": 1}
    parts = list(research.iter_self_play(agent, "cardmaze", shard_mb=1, **options))
    sizes = [
        sum(it.nbytes for it in vars(part).values() if hasattr(it, "nbytes")) for part in parts
    ]
    assert min(sizes[:-1]) > 2**19 and max(sizes) <= 2**20
    assert sum(len(set(part.episode)) for part in parts) == 9
    assert Samples.concatenate(parts) == research.self_play(agent, "cardmaze", **options)


def test_samples_with_and_without_the_optional_columns_mix(tmp_path):
    old, new = (Samples.load(SAMPLES / f"samples-{version}.npz") for version in (1, 2))
    assert old.positions is None and pickle.loads(pickle.dumps(new)) == new
    assert new.positions[0] == sm.cardmaze("2", seed=7, limit=2).play("roll:3")
    assert np.array_equal(np.isnan(new.move_values), ~new.mask)
    both = Samples.concatenate([old, new]).transform(1)
    assert both[len(old) :] == new.transform(1) and both[: len(old)] != old.transform(1)
    assert both.positions[0] is None and np.isnan(both.move_values[0]).all()
    both.save(tmp_path / "both.npz")
    assert Samples.load(tmp_path / "both.npz") == both


def test_shards_round_trip(samples, tmp_path):
    samples.save(tmp_path / "shard")
    assert Samples.load(str(tmp_path / "shard")) == samples
    assert [path.name for path in tmp_path.iterdir()] == ["shard"]


def test_a_stored_shard_says_which_moves_are_proven():
    stored = Samples.load(SAMPLES / "samples-3.npz")
    assert stored.move_proven.any(1).tolist() == [True, False]
    assert (abs(stored.move_values[stored.move_proven]) == 1).all()


def test_a_stored_shard_still_loads():
    stored = Samples.load(SAMPLES / "samples-1.npz")
    assert np.array_equal(
        stored.obs[0], research.observation(sm.cardmaze("2", seed=7, limit=2).play("roll:3"))
    )
    assert stored.action[0] == 245 and stored.layout.game == "cardmaze"


def test_other_files_are_refused(samples, tmp_path):
    path = tmp_path / "shard.npz"
    with pytest.raises(FileNotFoundError):
        Samples.load(path)
    with pytest.raises(sm.FileError, match="NUL"):
        Samples.load("a\0b")
    samples.save(path)
    whole, arrays = path.read_bytes(), dict(np.load(path))
    changes = [
        {"version": 4},
        {"positions": np.array([b"trails"] * len(samples))},
        {"positions": np.array([str(sm.cardmaze(seed=1))] * len(samples), np.bytes_)},
        {"game": "go"},
        {"value": samples.value[1:]},
        {"obs": np.array([None])},
    ]
    for change in changes:
        np.savez(path, **arrays | change)
        with pytest.raises(sm.InvalidRecordError):
            Samples.load(path)
    for damaged in (b"", b"text", whole[:-40], whole[:400] + bytes(200) + whole[600:]):
        path.write_bytes(damaged)
        with pytest.raises(sm.InvalidRecordError):
            Samples.load(path)


@pytest.mark.parametrize(
    "options",
    [
        {"games": 0},
        {"batch_size": 0},
        {"shard_mb": 0},
        {"shard_games": -1},
        {"colour": None},
        {"walls": 99},
    ],
)
def test_bad_settings_are_refused_at_the_call(options):
    with pytest.raises(sm.Error, match=next(iter(options))):
        research.iter_self_play(Agent(uniform), **{"games": 1} | options)


def test_labels_hold_the_engines_move_and_value():
    positions = sm.VectorEnv("trails", 4, seed=1, near_end=20).positions
    labels, engine = research.label(positions, nodes=200), sm.Engine()
    for row, position in enumerate(positions):
        best = engine.search(position, nodes=200)
        assert research.move_of(position, labels.policy[row].argmax()) == best.move
        assert labels.value[row] == pytest.approx(best.value)
        assert np.isnan(labels.outcome[row]) != best.proven
    assert np.array_equal(labels.obs, research.observation(positions))


def test_the_solver_labels_outcomes():
    labels = research.label(cards("Nn", "g6,T,T,T d4,d5,e4,e5 r 2 9"), solve=True, nodes=100_000)
    assert labels.outcome.tolist() == [1]


def wins(position):
    """By plain minimax, whether the mover wins after each move."""

    def mover_wins(after):
        return after.result is None and any(wins(after).values())

    return {move: not mover_wins(position.play(move)) for move in position.legal_moves()}


def test_every_winning_move_shares_the_policy_and_a_loss_has_no_favourite():
    endings = sm.VectorEnv("trails", 30, seed=1, width=5, height=4, near_end=3).positions
    # This level's analysis looks one ply ahead, so the proofs are the solver's.
    labels = research.label(endings, sm.Engine(level=1, hash_mb=1), solve=True, move_values=True)
    assert np.array_equal(labels.transform(1).move_proven, labels.transform(1).mask)
    winners = set()
    for row, position in enumerate(endings):
        truth = {research.action_of(position, move): won for move, won in wins(position).items()}
        best = [action for action, won in truth.items() if won] or list(truth)
        assert labels.move_values[row, list(truth)].tolist() == [
            2 * it - 1 for it in truth.values()
        ]
        assert labels.policy[row, best] == pytest.approx(1 / len(best))
        assert labels.action[row] in best and labels.outcome[row] == 2 * any(truth.values()) - 1
        winners.add(min(2, sum(truth.values())) if len(truth) > 1 else None)
    assert winners >= {0, 1, 2}


@pytest.mark.parametrize("game", ["trails", "cardmaze"])
def test_a_temperature_gives_the_softmax_of_the_analysis(game):
    (position,) = sm.VectorEnv(game, 1, seed=1, near_end=24).positions
    labels = research.label(position, sm.Engine(hash_mb=1), nodes=200, temperature=np.float32(0.25))
    lines = sm.Engine(hash_mb=1).analyse(position, count=999, nodes=200)
    actions = [research.action_of(position, line.move) for line in lines]
    odds = np.exp([4 * line.value for line in lines])
    assert labels.move_values[0, actions] == pytest.approx([line.value for line in lines])
    assert labels.policy[0, actions] == pytest.approx(odds / odds.sum())
    assert labels.move_proven[0, actions].tolist() == [line.proven for line in lines]
    assert labels.action[0] == actions[odds.argmax()] and np.isnan(labels.outcome[0])
