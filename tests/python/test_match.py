"""sm.match and sm.tournament. The statistics and the file are tested in Rust."""

import itertools
import math
import os
import pickle
import random
import shutil
import signal
import subprocess
import sys
import time
import warnings
from pathlib import Path

import numpy as np
import pytest

import stalemaze as sm
from stalemaze import _cli, training
from stalemaze.research import Agent

SAMPLES = Path(__file__).parents[1] / "samples"


def first_move(position):
    return position.legal_moves()[0]


def uneven(obs, mask):
    """A network whose answer for a row depends on that row alone."""
    seen = (obs.reshape(len(obs), -1) * np.arange(obs[0].size)).sum(1, dtype=np.float64)
    return (seen[:, None] * np.arange(mask.shape[1])) % 7 + 1, seen % 11 / 5.5 - 1


class Seeded:
    def reset(self, *, seed):
        self.choices = random.Random(seed)

    def __call__(self, position):
        return self.choices.choice(position.legal_moves())


def test_the_result_adds_up():
    result = sm.match("textbook", "random", games=np.int64(30), seed=1, nodes=30)
    assert (result.a, result.b, result.seed, len(result.games)) == ("textbook", "random", 1, 30)
    assert result.wins == sum(game.winner == "textbook" for game in result.games)
    assert result.score == result.wins / 30
    assert result.elo == pytest.approx(400 * math.log10(result.wins / result.losses))
    assert result.elo_interval[0] < result.elo < result.elo_interval[1]
    assert all(game.to_game().result == game.result for game in result.games)
    assert pickle.loads(pickle.dumps(result)) == result
    frame = result.to_frame()
    assert (len(frame), frame["score"].mean()) == (30, pytest.approx(result.score))


def test_deal_options_reach_the_games():
    cards = sm.match("random", "random", "cardmaze", "4", games=2, limit=5)
    start = cards.games[0].start
    assert (cards.draws, cards.games[0].winner) == (2, None)
    assert (start.view().two_sided, start.double_size) == (True, True)
    board = sm.match("random", "random", games=2, width=5, walls=0, random_opening=False)
    assert board.games[0].start == sm.trails(width=5, walls=0)


@pytest.mark.parametrize(
    ("deal", "words"),
    [
        ({"shared_jump": True}, "shared"),
        ({"game": "cardmaze", "limit": 9, "die": 3, "wait": 1, "may_stop": True}, "maystop"),
    ],
)
def test_rule_options_are_played_saved_and_resumed(tmp_path, deal, words):
    options = {"games": 2, "nodes": 50, "path": tmp_path / "match.smz"}
    result = sm.match(4, "textbook", **options, **deal)
    assert all(str(it.start).endswith(words) and not it.forfeit for it in result.games)
    assert sm.match(4, "textbook", **options, **deal) == result
    with pytest.raises(sm.InvalidArgumentError, match="differs"):
        sm.match(4, "textbook", **options, **dict(list(deal.items())[:-1]))


def test_a_bare_level_is_that_engine(capsys):
    result = sm.match(sm.Engine(level=3), "uct", games=4, seed=1, nodes=20)
    assert sm.match(np.int64(3), "uct", games=4, seed=1, nodes=20) == result
    assert _cli.main(["match", "3", "uct", "--games=4", "--seed=1", "--nodes=20"]) == 0
    assert capsys.readouterr().out.startswith(repr(result))


def test_the_result_shows_what_limited_each_player():
    players = [10, 2, "random", "uct", first_move, Agent(uneven, simulations=2)]
    table = sm.tournament(players, width=4, height=4, games=2, seed=1, depth=2, opening_moves=1)
    assert repr(table).splitlines()[-1] == (
        "Limits of engine: depth=2; of level 2: depth=2 level=2; of random: none; "
        "of uct: nodes=10000; of first_move: none; of Agent: simulations=2"
    )
    clocked = sm.match(first_move, "textbook", games=2, nodes=5, clock=600)
    assert clocked.limits == {"first_move": {"clock": 600}, "textbook": {"nodes": 5, "clock": 600}}


def test_a_network_for_the_other_game_is_refused(tmp_path):
    shapes = training.array_shapes("cardmaze", width=1)
    weights = training.from_arrays("cardmaze", {k: np.zeros(it) for k, it in shapes.items()})
    weights.save(path := tmp_path / "cards.nnue")
    engine = sm.Engine(hash_mb=1, weights=weights)
    program = sm.External([sys.executable, "-m", "stalemaze", "ugi"], options={"weights": path})
    for call in (
        lambda: sm.match(engine, "random"),
        lambda: sm.match(Subclass(hash_mb=1, weights=weights), "random"),
        lambda: sm.match(program, "random"),
        lambda: sm.VectorEnv("trails", 1, opponent=engine),
        lambda: sm.research.label(sm.trails(), engine),
    ):
        with pytest.raises(sm.InvalidArgumentError, match="network for cardmaze, but the game"):
            call()
    both = sm.Engine(hash_mb=1, weights=[weights, SAMPLES / "weights-1.nnue"])
    assert len(sm.match(both, "random", games=2, nodes=1).games) == 2


@pytest.mark.parametrize(
    ("player", "wish", "is_shared"),
    [(1, None, True), (first_move, None, False), (first_move, False, True), (1, True, False)],
)
def test_a_player_that_could_remember_gets_other_dice(player, wish, is_shared):
    one, other = sm.match(
        player, "random", "cardmaze", games=2, limit=2, independent_dice=wish
    ).games
    assert (one.seed == other.seed) == is_shared


def test_a_game_keeps_its_clock(tmp_path):
    result = sm.match("random", "random", games=2, clock=600, increment=1, path=tmp_path / "m.smz")
    game = result.games[0].to_game()
    filed = next(it for it in sm.read_games(tmp_path / "m.smz") if it.tags["Red"] == "random")
    assert game.time_control == (600, 1) and len(game.move_times) == len(game.moves)
    assert game.time_left == filed.time_left


@pytest.mark.parametrize("player", [sm.Engine(hash_mb=1, level=2), "textbook", "uct", Seeded()])
def test_threads_do_not_change_the_games(player):
    options = {"games": 12, "seed": 3, "nodes": 200}
    alone = sm.match(player, "random", threads=1, **options)
    assert sm.match(player, "random", threads=3, **options) == alone
    assert not any(game.forfeit for game in alone.games)


@pytest.mark.parametrize(
    ("player", "reason"),
    [
        (lambda position: 1 / 0, "raised ZeroDivisionError: division by zero"),
        (lambda position: "a1k11", "illegal move a1k11"),
        (lambda position: "resign", "invalid move"),
        (lambda position: None, "not NoneType"),
    ],
)
def test_a_broken_player_forfeits(player, reason):
    result = sm.match(player, "random", games=4, seed=1)
    assert (result.score, result.elo) == (0, -math.inf)
    assert all(reason in game.forfeit for game in result.games)
    assert reason in repr(result)


@pytest.mark.parametrize("threads", [1, 2])
def test_an_interrupted_match_resumes_without_its_seed(tmp_path, threads, monkeypatch):
    monkeypatch.setenv("INTERRUPT", "1")
    path, calls = tmp_path / "match.smz", []

    def player(position):
        calls.append(position)
        if len(calls) >= 60 and "INTERRUPT" in os.environ:
            raise KeyboardInterrupt
        return first_move(position)

    with pytest.raises(KeyboardInterrupt) as held_traceback:
        sm.match(player, "random", games=20, seed=9, path=path, threads=threads)
    assert held_traceback.traceback
    assert 0 < len(list(sm.read_games(path))) < 20
    monkeypatch.delenv("INTERRUPT")
    resumed = sm.match(player, "random", games=20, path=path)
    assert resumed == sm.match(player, "random", games=20, seed=9)
    calls.clear()
    assert sm.match(player, "random", games=20, path=path) == resumed
    assert not calls


def test_an_engine_subclass_is_asked_with_its_own_limits():
    asked = set()

    class Spy(sm.Engine):
        def search(self, position, **limits):
            asked.add((limits["nodes"], limits["depth"]))
            return super().search(position, **limits)

    sm.match(sm.Entrant(Spy(hash_mb=1), nodes=50), "textbook", games=2, depth=1)
    assert asked == {(50, None)}


def test_the_sequential_test_stops_early():
    result = sm.match("textbook", first_move, games=2000, seed=1, nodes=200, sprt=sm.Sprt(0, 50))
    assert (result.verdict, result.b) == ("H1", "first_move")
    assert result.llr > math.log(19)
    assert len(result.games) < 100


def test_a_tournament_rates_its_players():
    players = {"weak": "random", "strong": sm.Entrant("textbook", nodes=2000), "a\nb": "textbook"}
    table = sm.tournament(players, games=30, seed=1, nodes=30)
    assert list(table.to_frame().index) == ["strong", "a\nb", "weak"]
    assert (len(table.matches), len(table.games), len(repr(table).splitlines())) == (3, 90, 5)
    assert sum(line.elo for line in table.ratings) == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"a": 11}, "a player is"),
        ({"a": True}, "a player is"),
        ({"a": "uct", "game": "cardmaze"}, "only trails"),
        ({"a": sm.Entrant("uct", depth=1)}, "no limit on depth"),
        ({"die": 4}, "die does not apply"),
        ({"a": "stockfish"}, "random, textbook, uct"),
        ({"a": sm.Entrant("random", name="")}, "name"),
        ({"game": "chess"}, "trails or cardmaze"),
        ({"game": "cardmaze", "walls": 3}, "walls does not apply"),
        ({"games": 3}, "even"),
        ({"clock": 0}, "at least a millisecond"),
        ({"increment": 1}, "needs a clock"),
        ({"opening_moves": 101}, "opening_moves"),
        ({"openings": []}, "at least one"),
        ({"openings": ["trails"]}, "must be a Position"),
        ({"openings": [sm.trails(), sm.cardmaze()]}, "opening 2"),
        ({"openings": [sm.trails().play_out()[0]]}, "unfinished"),
        ({"openings": [sm.trails()], "walls": 1}, "walls does not apply"),
        ({"openings": [sm.trails()], "game": "cardmaze"}, "openings are of trails"),
        ({"openings": "no such file"}, "no such file"),
        ({"a": sm.Entrant(first_move, nodes=5)}, "cannot keep to nodes"),
        ({"a": sm.Entrant(Agent(uneven), time=1)}, "simulations"),
        ({"a": sm.Entrant("textbook", time=1), "game": "cardmaze"}, "no limit on time"),
        ({"width": 3}, "width"),
        ({"sprt": (0, 5)}, "Sprt"),
        ({"sprt": sm.Sprt(5, 0)}, "elo0 must be below"),
        ({"sprt": sm.Sprt(0, 5, alpha=0)}, "alpha"),
    ],
)
def test_bad_settings_are_refused_before_a_file_is_made(tmp_path, options, cause):
    with pytest.raises(sm.Error, match=cause):
        sm.match(**{"a": "random", "b": "random", **options}, path=tmp_path / "match.smz")
    assert not list(tmp_path.iterdir())


def test_a_function_is_held_to_the_clock_and_may_see_it(tmp_path):
    seen = []

    def slow(position, *, clock, increment, nodes):
        seen.append((clock, increment, nodes))
        time.sleep(0 if len(seen) % 2 else clock)
        return first_move(position)

    options = {"games": 2, "seed": 1, "clock": 0.5, "increment": 0.25, "path": tmp_path / "m.smz"}
    result = sm.match(sm.Entrant(slow, nodes=9), "random", **options)
    assert [(game.ending, game.winner) for game in result.games] == [("time", "random")] * 2
    assert seen[0] == (0.5, 0.25, 9) and 0.25 < seen[1][0] < 0.75
    assert [game.ending for game in sm.read_games(options["path"])] == ["time", "time"]
    with pytest.raises(sm.InvalidArgumentError, match="clock differs"):
        sm.match(sm.Entrant(slow, nodes=9), "random", **options | {"increment": 0.5})


def test_a_function_may_ask_for_the_clock_alone():
    seen = []

    def player(position, clock, **others):
        seen.append((clock, others))
        return first_move(position)

    assert not sm.match(player, "random", games=2, clock=3600, increment=1).games[0].forfeit
    assert seen[0] == (3600, {})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_openings_are_taken_in_turn(tmp_path, encoding):
    openings, path = [sm.cardmaze(seed=seed, limit=4) for seed in range(2)], tmp_path / "openings"
    path.write_text(f'# Mine\r\n{openings[0]} # first\r\n\r\n"{openings[1]}"', encoding)
    result = sm.match("random", "random", openings=path, games=6, seed=1)
    assert [game.start for game in result.games[::2]] == [*openings, openings[0]]
    assert result == sm.match("random", "random", openings=iter(openings), games=6, seed=1)
    path.write_text(f"{openings[0]}\ntrails\n", encoding)
    with pytest.raises(sm.InvalidRecordError, match="line 2: invalid position"):
        sm.match("random", "random", openings=path)


def test_repeated_games_are_no_evidence():
    players = sm.Entrant("textbook", depth=2), sm.Entrant("textbook", depth=1)
    options = {"variant": "1-1", "games": 200, "seed": 1, "sprt": sm.Sprt(0, 10)}
    with pytest.warns(UserWarning, match="only 2 of 200 games are distinct"):
        same = sm.match(*players, random_opening=False, **options)
    assert (same.distinct_games, same.verdict) == (2, None)
    assert same.score_interval[0] < 0.5 and "2 distinct" in repr(same)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        varied = sm.match(*players, opening_moves=4, **options)
    assert varied.distinct_games == len(varied.games)


@pytest.mark.parametrize("deal", [{"width": 5}, {"game": "cardmaze", "variant": "2", "limit": 6}])
@pytest.mark.parametrize("opponent", ["random", sm.Engine(level=2), Agent(uneven, simulations=0)])
def test_an_agent_is_batched_and_plays_as_it_would_alone(deal, opponent):
    class Alone(Agent):
        def __call__(self, position):
            return super().__call__(position)

    sizes = []

    def network(obs, mask):
        sizes.append(len(obs))
        return uneven(obs, mask)

    def play(kind):
        agent = kind(network, simulations=6, seed=5)
        result = sm.match(sm.Entrant(agent, name="a"), opponent, games=16, seed=1, **deal)
        assert agent.options["seed"] == 5 and not any(game.forfeit for game in result.games)
        return result

    alone, calls = play(Alone), len(sizes)
    assert play(Agent) == alone
    assert max(sizes[:calls]) == 1 and len(sizes) - calls < calls / 3


def test_a_match_plays_with_copies():
    class Remembering:
        def __init__(self):
            self.sides = []

        def __call__(self, position):
            self.sides.append(position.side)
            # A seat changes its colour once, between the two games.
            assert len(list(itertools.groupby(self.sides))) <= 2
            return first_move(position)

    player = Remembering()
    assert not any(game.forfeit for game in sm.match(player, player, games=2, seed=1).games)
    assert player.sides == []


class Subclass(sm.Engine):
    def search(self, position, **limits):
        return super().search(position, **limits)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (Agent(uneven, simulations=1), Agent(uneven, simulations=2)),
        (Agent(uneven, simulations=1), Agent(lambda *it: (it[1], uneven(*it)[1]), simulations=1)),
        (sm.Entrant(Subclass(hash_mb=1), nodes=1), sm.Entrant(Subclass(hash_mb=1), nodes=2)),
        (sm.Entrant(Subclass(hash_mb=1), nodes=1), sm.Entrant(Subclass(hash_mb=2), nodes=1)),
        (sm.Entrant(first_move, version="1"), sm.Entrant(first_move, version="2")),
    ],
)
def test_a_changed_player_does_not_resume(tmp_path, old, new):
    options = {"width": 5, "height": 5, "games": 2, "seed": 1, "path": tmp_path / "match.smz"}
    first = sm.match(old, "random", **options)
    again = sm.match(old, "random", **options)
    assert (again, again.games[0].nodes) == (first, first.games[0].nodes)
    assert again.games[0].values == first.games[0].values
    with pytest.raises(sm.InvalidArgumentError, match="Setup"):
        sm.match(new, "random", **options)


def test_the_first_releases_files_resume_unless_the_engine_has_changed(tmp_path):
    weak, strong = sm.Engine(level=3, hash_mb=1), sm.Engine(level=6, hash_mb=1)
    path = shutil.copy(SAMPLES / "match-1-forfeits.smz", tmp_path)
    passer = sm.Entrant(lambda position: "pass", name="passer", version="new")
    with pytest.warns(UserWarning, match="engine has changed"):
        saved = sm.match(weak, passer, games=2, path=path)
    assert [it.ending for it in saved.games] == ["forfeit"] * 2
    path = shutil.copy(SAMPLES / "match-1-trails.smz", tmp_path)
    assert (
        len(sm.match(sm.Entrant("textbook", nodes=3000), "random", games=4, path=path).games) == 4
    )
    path = shutil.copy(SAMPLES / "match-1-engines.smz", tmp_path)
    with pytest.warns(UserWarning, match='changed.*"level ." was "search 1'):
        assert len(sm.match(weak, strong, games=2, path=path).games) == 2
    with pytest.raises(sm.InvalidArgumentError, match="engine has changed"):
        sm.match(weak, strong, games=4, path=path)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("player", ["spin", "Endless(hash_mb=1)"])
def test_ctrl_c_reaches_python_players_on_other_threads(player):
    code = f"""
import stalemaze as sm
def spin(position):
    print(flush=True)
    while True: pass
class Endless(sm.Engine):
    def search(self, position, **_):
        return super().search(position, nodes=2**62, progress=lambda _: print(flush=True))
sm.match({player}, "random", threads=2)
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as run:
        try:
            run.stdout.readline()
            run.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in run.communicate(timeout=60)[1]
        finally:
            run.kill()


def test_a_name_that_the_terminal_lacks_is_escaped():
    command = [
        sys.executable,
        "-m",
        "stalemaze",
        "match",
        "random,name=Ř",
        "random",
        "--games",
        "2",
    ]
    run = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert (run.returncode, run.stdout[:14]) == (0, b"\\u0158 against")
