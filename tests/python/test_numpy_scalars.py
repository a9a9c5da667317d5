"""NumPy scalars work wherever an int, a float or a bool does, and `Path` wherever a path does."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from research_support import run, uniform

import stalemaze as sm
from stalemaze import research
from stalemaze.adapters import gymnasium, openspiel, pettingzoo

PLACED = sm.trails(seed=1).play("d4").play("e6")
ENGINE = {"threads": 1, "hash_mb": 1, "level": 3, "seed": 2}
BOARD = {"width": 5, "height": 6, "walls": 2, "plain_jumps": False}
MATCH = {"games": 2, "seed": 1, "nodes": 9, "depth": 2, "time": 64.0, "threads": 2, **BOARD}
MATCH |= {"ray": False, "progress": False, "random_opening": False}
AGENT = {"simulations": 4, "considered": 2, "c_puct": 1.25, "reuse": False, "temperature": 0.5}
AGENT |= {"temperature_moves": 3, "noise": 0.5, "noise_alpha": 0.25, "seed": 1}
BATCH = {"count": 2, "seed": 1, "near_end": 9, "opponent": 2, "shaping": 0.5, "discount": 0.5}
BATCH |= {"forfeit": True, "threads": 2, **BOARD}
SELF_PLAY = {"games": 3, "seed": 1, "batch_size": 2, "shard_games": 2, **BOARD}
SELF_PLAY |= {"ray": False, "progress": False}


def small(**options):
    return sm.Engine(hash_mb=1, **options)


def board(**options):
    shown = sm.Board(red="human", blue="human", **options)
    shown.wait(timeout=options["time"])
    shown.close()
    return shown.game


def first_view(env, seed):
    env.reset(seed=seed)
    return env.position


def symmetric(symmetry, action):
    layout, obs = research.layout(PLACED), research.observation(PLACED)
    image = layout.transform_obs(obs, symmetry).tolist()
    return research.transform(PLACED, symmetry), image, research.move_of(PLACED, action)


CALLS = {
    "trails": (sm.trails, {"seed": 1, **BOARD}),
    "cardmaze": (sm.cardmaze, {"seed": 1, "limit": 9}),
    "Position": (lambda **it: sm.Position(str(PLACED), **it).double_size, {"double_size": True}),
    "perft": (PLACED.perft, {"depth": 2}),
    "play_out": (PLACED.play_out, {"seed": 2}),
    "Game": (lambda **it: sm.Game(PLACED, **it), {"seed": 2}),
    "Engine": (lambda **it: repr(sm.Engine(**it)), ENGINE),
    "analyse": (
        lambda **it: [line.move for line in small().analyse(PLACED, **it)],
        {"count": 2, "time": 64.0, "nodes": 99, "depth": 3},
    ),
    "svg": (lambda **it: sm.svg(PLACED, **it), {"size": 99, "coordinates": False, "targets": True}),
    "marks": (lambda w: sm.svg(PLACED, arrows={"a1a2": w}, heat={"a1": w}), {"w": 0.5}),
    "match": (lambda **it: sm.match("random", "textbook", **it), MATCH),
    "tournament": (lambda **it: sm.tournament(["random", "textbook"], **it), MATCH),
    "Entrant": (
        lambda **it: sm.match(sm.Entrant("textbook", **it), "random", games=2, seed=1),
        {"time": 64.0, "nodes": 9, "depth": 2},
    ),
    "Sprt": (
        lambda **it: sm.match("random", "random", games=4, seed=1, sprt=sm.Sprt(**it)),
        {"elo0": 0, "elo1": 8.0, "alpha": 0.25, "beta": 0.125},
    ),
    "Board": (board, {"seed": 1, "level": 2, "time": 8.0, "delay": 0.25, "replay": False}),
    "VectorEnv": (lambda **it: run(sm.VectorEnv("trails", **it), 3)[-1].obs.tolist(), BATCH),
    "arrays": (symmetric, {"symmetry": 3, "action": 36}),
    "Agent": (lambda **it: research.Agent(uniform, **it).search(PLACED).policy.tolist(), AGENT),
    "explore": (lambda **it: research.Agent(uniform).search(PLACED, **it).move, {"explore": True}),
    "self_play": (lambda **it: research.self_play(research.Agent(uniform), **it), SELF_PLAY),
    "label": (lambda **it: research.label(PLACED, small(), **it), {"solve": True, "nodes": 50}),
    "gymnasium": (
        lambda seed, **it: first_view(gymnasium.Env(**it), seed),
        {"seed": 1, "opponent": 2, **BOARD},
    ),
    "gymnasium vector": (
        lambda seed, **it: gymnasium.VectorEnv(**it).reset(seed=seed)[0].tolist(),
        {"seed": 1, "num_envs": 2},
    ),
    "pettingzoo": (lambda seed, **it: first_view(pettingzoo.Env(**it), seed), {"seed": 1, **BOARD}),
    "openspiel": (lambda **it: str(openspiel.load_game(**it)), {"seed": 1, **BOARD}),
}
SCALARS = {int: np.uint8, float: np.float32, bool: np.bool_}


@pytest.mark.parametrize(("call", "options"), CALLS.values(), ids=CALLS)
def test_scalars_give_what_plain_numbers_do(call, options):
    scalars = {name: SCALARS[type(value)](value) for name, value in options.items()}
    assert call(**scalars) == call(**options)


@pytest.mark.parametrize(("call", "options"), CALLS.values(), ids=CALLS)
def test_text_is_neither_a_number_nor_a_flag(call, options):
    for name in options.keys() - {"targets"}:
        with pytest.raises(sm.Error):
            call(**{**options, name: "0"})


def test_a_scalar_is_not_kept_to_overflow_later():
    result = sm.tournament(["random"] * 3, games=np.uint8(200), seed=np.uint8(255), width=4)
    assert len(result.games) == 600
    assert b"numpy" not in pickle.dumps(sm.Engine(hash_mb=np.int8(1)))


@pytest.mark.parametrize("spell", [str, Path])
def test_paths(spell, tmp_path):
    game, samples = sm.Game(PLACED, seed=1), research.label(PLACED, small(), nodes=1)
    one, many, league, shard = (spell(tmp_path / name) for name in "abcd")
    game.save(one)
    sm.write_games(many, [game])
    sm.match("random", "random", games=2, path=league)
    samples.save(shard)
    assert [sm.Game.load(one), *sm.read_games(many)] == [game, game]
    assert len(list(sm.read_games(league))) == 2
    assert research.Samples.load(shard) == samples
