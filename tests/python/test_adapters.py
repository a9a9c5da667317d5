import copy
import functools
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pettingzoo
import pettingzoo.test
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from open_spiel.python.algorithms import mcts, minimax
from research_support import DEALS, cards, random_actions

import stalemaze as sm
from stalemaze import research
from stalemaze.adapters import gymnasium as gym_adapter
from stalemaze.adapters import openspiel
from stalemaze.adapters import pettingzoo as zoo_adapter

every_deal = pytest.mark.parametrize(("game", "deal"), DEALS)


@pytest.mark.parametrize("extra", ["pettingzoo", "gymnasium", "openspiel"])
def test_a_missing_extra_names_its_install_command(extra):
    hide = "import sys; sys.modules.update(pettingzoo=None, gymnasium=None, pyspiel=None)"
    code = f"{hide}; import stalemaze as sm; sm.adapters.{extra}"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert f"pip install 'stalemaze[{extra}]'" in run.stderr.splitlines()[-1]


@every_deal
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoo_checks(game, deal):
    make = functools.partial(pettingzoo.make, "aec", f"stalemaze/{game}-v0", **deal)
    pettingzoo.test.api_test(make(), num_cycles=200)
    pettingzoo.test.seed_test(make, num_cycles=100)


@pytest.mark.parametrize("game", ["trails", "cardmaze"])
def test_pettingzoo_renders(game, capsys):
    def is_a_picture(pixels):
        return pixels.std() > 10

    pettingzoo.test.render_test(
        functools.partial(zoo_adapter.Env, game), {"rgb_array": is_a_picture}
    )
    assert "Blue" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("rest", "action", "rewards", "truncated"),
    [
        ("g7,T,T,T d4,d5,e4,e5 r 1 9", 48, (1, -1), False),
        ("g7,T,T,T d4,d5,e4,e5 r 1 9", 0, (-1, 1), False),
        ("S,S,S,S S,S,S,S r 1 9 limit=9", 245, (0, 0), True),
    ],
)
def test_pettingzoo_tells_each_agent_the_end_once(rest, action, rewards, truncated):
    env = zoo_adapter.Env(cards("Nn", rest))
    env.reset()
    env.step(np.int64(action))
    ends = []
    for agent in env.agent_iter():
        observation, *end, _ = env.last()
        assert not observation["action_mask"].any()
        assert observation["action_mask"].dtype == np.int8
        assert [type(it) for it in end] == [float, bool, bool]
        ends.append((agent, *end))
        env.step(None)
    flags = (True, truncated)
    assert sorted(ends) == [("blue", rewards[1], *flags), ("red", rewards[0], *flags)]


@every_deal
def test_gymnasium_checks(game, deal):
    env = gymnasium.make(f"stalemaze/{game.capitalize()}-v0", **deal)
    check_env(env.unwrapped, skip_render_check=deal is not DEALS[0][1])
    _, info = env.reset(seed=1)
    mask = env.get_wrapper_attr("action_masks")()
    assert mask.dtype == bool and info["action_mask"].dtype == np.int8
    assert np.array_equal(mask, research.legal_mask(env.unwrapped.position))
    assert env.step(np.argmin(mask))[1:4] == (-1, True, False)
    with pytest.raises(sm.InvalidStateError, match="reset"):
        env.step(0)


def test_the_turn_limit_terminates_and_truncates_a_gymnasium_game():
    env = gym_adapter.Env(cards("Nn", "S,S,S,S S,S,S,S r 1 9 limit=9"), player="red")
    env.reset(seed=1)
    reward, terminated, truncated = env.step(245)[1:4]
    assert reward == 0 and terminated is True and truncated is True


def play_on(env, steps):
    """The positions after taking the last legal action each time, through any number of games."""
    positions = []
    for _ in range(steps):
        if env.position.result:
            env.reset()
        env.step(np.flatnonzero(research.legal_mask(env.position))[-1])
        positions.append(env.position)
    return positions


@pytest.mark.parametrize("make", [gym_adapter.Env, zoo_adapter.Env])
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copied_environment_has_the_same_future(make, clone):
    env = make("cardmaze", variant="2", limit=3)
    env.reset(seed=1)
    twins, positions = [], []
    for _ in range(30):
        twins.append(clone(env))
        positions += play_on(env, 1)
    assert any(position.result for position in positions)
    for made_at, twin in enumerate(twins):
        assert play_on(twin, 30 - made_at) == positions[made_at:]


@pytest.mark.parametrize("make", [gym_adapter.Env, zoo_adapter.Env, gym_adapter.VectorEnv])
def test_a_reset_starts_from_a_given_position(make):
    env, start = make(render_mode="ansi"), sm.trails(seed=1).play("d4")
    alone = zoo_adapter.Env(start, render_mode="ansi").render()
    for seed in (None, 1):
        env.reset(seed=seed, options={"position": start})
        assert env.render() in (alone, (alone,))
    with pytest.raises(sm.InvalidArgumentError, match="another game"):
        env.reset(options={"position": sm.cardmaze(seed=1)})


@every_deal
@pytest.mark.parametrize("mode", [AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP])
@pytest.mark.parametrize("steps", [None, 5])
def test_the_gymnasium_vector_env_equals_sync_vector_env(game, deal, mode, steps):
    name = f"stalemaze/{game.capitalize()}-v0"
    options = {"opponent": ["random", 1], "max_episode_steps": steps, "render_mode": "ansi", **deal}
    ours = gymnasium.make_vec(name, 4, autoreset_mode=mode, **options)
    single = functools.partial(gymnasium.make, name, **options)
    theirs = gymnasium.vector.SyncVectorEnv([single] * 4, autoreset_mode=mode)
    assert isinstance(ours, gym_adapter.VectorEnv)
    assert ours.metadata["autoreset_mode"] is mode
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    assert data_equivalence(ours.reset(seed=5), theirs.reset(seed=5), exact=True)
    rng, ended = np.random.default_rng(1), 0
    for time in range(60):
        actions = random_actions(ours.action_masks(), rng)
        actions[0] = 0 if time % 7 == 0 else actions[0]
        step = ours.step(actions)
        assert data_equivalence(step, theirs.step(actions), exact=True)
        ended += sum(step[2] | step[3])
        if time in (21, 35, 49):
            assert ours.render() == theirs.render()
            seed = {21: None, 35: [None, 1, None, 2], 49: [3, None, None, None]}[time]
            assert data_equivalence(ours.reset(seed=seed), theirs.reset(seed=seed), exact=True)
    assert ended > 8


def test_gymnasiums_vector_wrappers_work_and_count_right():
    envs = gymnasium.make_vec("stalemaze/Trails-v0", 16, near_end=4)
    wrappers = gymnasium.wrappers.vector
    envs = wrappers.RecordEpisodeStatistics(wrappers.FlattenObservation(envs), buffer_length=999)
    (obs, info), total = envs.reset(seed=1), 0
    for _ in range(30):
        obs, reward, *_, info = envs.step(info["action_mask"].argmax(1))
        total += reward.sum()
    assert obs.shape == (16, 13 * 64) and sum(envs.return_queue) == total != 0


@pytest.mark.parametrize("make", [gym_adapter.Env, lambda: gym_adapter.VectorEnv(num_envs=3)])
def test_np_random_decides_the_games(make):
    def starts(env, **seed):
        return np.array([env.reset(**seed)[0], env.reset()[0]])

    env, one, other = make(), make(), make()
    first = starts(env)
    assert (first == starts(make(), seed=env.np_random_seed)).all() and (first[0] != first[1]).any()
    one.reset(seed=1)
    one.np_random, other.np_random = np.random.default_rng(3), np.random.default_rng(3)
    assert (starts(one) == starts(other)).all()


def test_the_default_autoreset_mode_is_gymnasiums():
    ours, theirs = (gymnasium.make_vec(it, 2) for it in ("stalemaze/Trails-v0", "CartPole-v1"))
    assert ours.metadata["autoreset_mode"] is theirs.metadata["autoreset_mode"]
    with pytest.raises(sm.InvalidArgumentError, match="autoreset_mode"):
        gym_adapter.VectorEnv(autoreset_mode=AutoresetMode.DISABLED)


@pytest.mark.parametrize(
    "name",
    [
        "stalemaze_trails",
        "stalemaze_trails(special_jump=wild,width=9,height=4,plain_jumps=False,seed=3)",
        "stalemaze_trails(shared_jump=True,width=5)",
        "stalemaze_cardmaze(limit=6,die=3,wait=1,may_stop=True)",
        "stalemaze_cardmaze(limit=6)",
        "stalemaze_cardmaze(variant=2,limit=1)",
        "stalemaze_cardmaze(variant=2,limit=6,seed=3)",
    ],
)
def test_openspiel_checks(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=3, serialize=True, verbose=False)


@every_deal
def test_openspiel_deals_what_we_do(game, deal):
    deal = {name: it for name, it in deal.items() if name != "near_end"}
    state = openspiel.load_game(game, seed=3, **deal).new_initial_state()
    assert state.position == getattr(sm, game)(seed=3, **deal)


def test_openspiel_states_mirror_positions():
    game = pickle.loads(pickle.dumps(openspiel.load_game("cardmaze", "2", seed=3, limit=4)))
    state, rng = game.new_initial_state(), np.random.default_rng(1)
    position = sm.cardmaze("2", seed=3, limit=4)
    while not state.is_terminal():
        for other in (state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))):
            assert other.position == position and other.history() == state.history()
        for seat, player in enumerate(("red", "blue")):
            expected = research.observation(position, player=player).ravel()
            assert np.array_equal(state.observation_tensor(seat), expected)
        names = {state.action_to_string(action): action for action in state.legal_actions()}
        assert sorted(names) == sorted(position.legal_moves())
        move = rng.choice(list(names))
        state.apply_action(names[move])
        position = position.play(move)
    assert state.returns() == [0, 0] and position.result == "draw"


@pytest.mark.parametrize("game", ["trails", "cardmaze"])
def test_openspiel_undoes_actions(game):
    def seen(state):
        full = [(it.player, it.action) for it in state.full_history()]
        texts = (state.history_str(), state.information_state_string(0), str(state))
        return state.history(), full, state.move_number(), state.is_initial_state(), texts

    game, rng = openspiel.load_game(game), np.random.default_rng(1)
    state, line = game.new_initial_state(), []
    with pytest.raises(sm.InvalidStateError):
        state.undo_action(0, 0)
    for _ in range(40):
        if line and rng.random() < 0.4:
            with pytest.raises(sm.InvalidArgumentError):
                state.undo_action(line[-1][0], line[-1][1] + 1)
            state.clone().undo_action(*line[-1])
            state.undo_action(*line.pop())
        else:
            line.append((state.current_player(), rng.choice(state.legal_actions())))
            state.apply_action(line[-1][1])
        straight = game.new_initial_state()
        for _, action in line:
            straight.apply_action(action)
        for other in (state, state.clone(), pickle.loads(pickle.dumps(state))):
            assert seen(other) == seen(straight)


@pytest.mark.parametrize("clone", [openspiel.Bot.clone, lambda it: pickle.loads(pickle.dumps(it))])
def test_our_bot_can_be_copied(clone):
    bot = openspiel.Bot(sm.Engine(level=7, hash_mb=1), nodes=300)
    game, twin = openspiel.load_game(width=5, height=5), clone(bot)
    assert twin.engine is not bot.engine and twin.engine.options == bot.engine.options
    states = [game.new_initial_state() for _ in range(2)]
    for state, player in zip(states, (bot, twin), strict=True):
        pyspiel.evaluate_bots(state, [player, player], 1)
    assert states[0].history() == states[1].history() != []


@pytest.mark.parametrize(("game", "action"), [("trails", 64), ("cardmaze", 6), ("cardmaze", 99)])
def test_openspiel_refuses_an_illegal_action(game, action):
    state = openspiel.load_game(game, seed=2).new_initial_state()
    with pytest.raises(sm.IllegalMoveError):
        state.apply_action(action)
    assert state.history() == [] and state.position == getattr(sm, game)(seed=2)


@pytest.mark.parametrize(
    ("name", "deal"), [("trails", {"width": 5, "height": 5}), ("cardmaze", {"limit": 4})]
)
def test_our_bot_plays_both_of_openspiels_searches(name, deal):
    game, ours = openspiel.load_game(name, **deal), openspiel.Bot(nodes=500)
    rng = np.random.RandomState(1)
    in_python = mcts.MCTSBot(game, 1.4, 8, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    in_cpp = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 1), 1.4, 8, 10, True, 1, False)
    for bots in ([ours, in_python], [in_cpp, ours]):
        state = game.new_initial_state()
        returns = pyspiel.evaluate_bots(state, bots, 1)
        assert returns == {"red": [1, -1], "blue": [-1, 1], "draw": [0, 0]}[state.position.result]


def test_the_ways_round_the_crash_in_openspiels_cpp_bot():
    game = openspiel.load_game("trails", width=4, height=4)
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 1), 1.4, 8, 10, True, 1, False)
    state = game.new_initial_state()
    assert pyspiel.Bot.step(bot, state) in state.legal_actions()
    assert bot.mcts_search(state).best_child().action in state.legal_actions()


def test_openspiels_alpha_beta_agrees_with_our_solver():
    game = openspiel.load_game("trails", width=4, height=4, walls=8)
    value, _ = minimax.alpha_beta_search(game)
    assert value == sm.Engine(hash_mb=1).solve(game.new_initial_state().position).value


def test_a_process_with_openspiel_games_exits_cleanly():
    """With a function registered in place of the class, OpenSpiel crashes at the exit."""
    code = "from stalemaze.adapters import openspiel; openspiel.load_game().new_initial_state()"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_an_openspiel_clone_deals_nothing_and_stands_alone():
    game = openspiel.load_game("cardmaze")
    state = game.new_initial_state()
    assert state.position is game.new_initial_state().position
    state.clone().apply_action(0)
    assert state.is_chance_node()


def test_the_longest_openspiel_game_is_as_long_as_promised():
    game = openspiel.load_game("cardmaze", "1", seed=1, limit=4)
    state, decisions = game.new_initial_state(), 0
    while not state.is_terminal():
        actions = state.legal_actions()
        assert actions == sorted(actions)
        if state.is_chance_node():
            assert state.chance_outcomes() == [(pips, 1 / 6) for pips in range(6)]
        decisions += not state.is_chance_node()
        # Sixes, spent on rotating where that is legal.
        rotations = [it for it in actions if 4 * 49 <= it < 5 * 49]
        state.apply_action((rotations or actions)[-1])
    assert decisions == game.max_game_length()


def test_openspiel_seeds_fit_its_integers():
    state = openspiel.load_game(seed=2**31 - 1).new_initial_state()
    assert state.position == sm.trails(seed=2**31 - 1)
    with pytest.raises(sm.InvalidArgumentError, match="below 2"):
        openspiel.load_game(seed=2**31)


@pytest.mark.parametrize(
    "call",
    [
        lambda: gym_adapter.Env(forfeit=False),
        lambda: zoo_adapter.Env(opponent=1),
        lambda: openspiel.Bot().step(pyspiel.load_game("tic_tac_toe").new_initial_state()),
    ],
)
def test_what_an_adapter_cannot_take_is_refused(call):
    with pytest.raises(sm.ArgumentTypeError):
        call()
