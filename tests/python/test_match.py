"""sm.match and sm.tournament. The statistics and the file are tested in Rust."""

import math
import pickle
import random

import numpy as np
import pytest

import stalemaze as sm


def first_move(position):
    return position.legal_moves()[0]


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


@pytest.mark.parametrize("player", [sm.Engine(hash_mb=1, level=2), "textbook", Seeded()])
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
def test_an_interrupted_match_resumes_without_its_seed(tmp_path, threads):
    path, calls, budget = tmp_path / "match.smz", [], 60

    def player(position):
        calls.append(position)
        if len(calls) > budget:
            raise KeyboardInterrupt
        return first_move(position)

    with pytest.raises(KeyboardInterrupt) as held_traceback:
        sm.match(player, "random", games=20, seed=9, path=path, threads=threads)
    assert held_traceback.traceback
    assert 0 < len(list(sm.read_games(path))) < 20
    budget = math.inf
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
    assert (len(table.matches), len(table.games), len(repr(table).splitlines())) == (3, 90, 4)
    assert sum(line.elo for line in table.ratings) == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"a": 3}, "a player is"),
        ({"a": "stockfish"}, "random or textbook"),
        ({"a": sm.Entrant("random", name="")}, "name"),
        ({"game": "chess"}, "trails or cardmaze"),
        ({"game": "cardmaze", "walls": 3}, "walls does not apply"),
        ({"games": 3}, "even"),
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
