"""A saved match knows its players, and keeps its games."""

import contextlib
import functools
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import stalemaze as sm

SAMPLES = Path(__file__).parents[1] / "samples"
SMALL = {"width": 4, "height": 4, "walls": 0, "opening_moves": 1, "seed": 1}

BOT = """
import functools, types
import numpy as np
FIRST, TABLE, settings = 0, np.zeros(9, int), types.SimpleNamespace(step=1, games=2)
calls, book = [], {"skip": 0}

def pick(moves, skip=0):
    return moves[(FIRST + TABLE[8] + book["skip"] + skip) * settings.step % len(moves)]

class Chooser:
    def __init__(self, skip):
        self.skip, self.moves = skip, 0

    def __call__(self, position):
        self.moves += 1
        return pick(sorted(position.legal_moves()), self.skip)

def make(chooser):
    @functools.cache
    def bot(position, *, spare=0):
        calls.append(position)
        return chooser(position) if position.turn in {"red", "blue"} else open("weights").read()
    return bot

bot = functools.partial(make(Chooser(0)), spare=1)
"""


def play(player, games=2, **options):
    return sm.match(player, "random", games=games, path="match.smz", **SMALL | options)


def bot_from(source):
    exec(source, names := {"__name__": "my_bot"})
    return names["bot"]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("weights").write_text("1")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("moves[(FIRST +", "moves[(FIRST -", "pick"),
        ("sorted(", "list(", "__call__"),
        ("TABLE, settings = 0", "TABLE, settings = 1", "FIRST"),
        ("np.zeros", "np.ones", "TABLE"),
        ("step=1", "step=2", "settings.step"),
        ('"skip": 0', '"skip": 1', "book"),
        ("moves, skip=0", "moves, skip=1", "skip"),
        ("Chooser(0)", "Chooser(1)", "chooser.skip"),
        ("spare=1", "spare=2", "player"),
        ("calls, book", "open('weights', 'w').close(); calls, book", "weights"),
    ],
)
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_changed_function_is_refused_with_what_changed(old, new, cause):
    assert not play(bot_from(BOT)).games[0].forfeit
    saved = Path("match.smz").read_bytes()
    with pytest.raises(sm.InvalidArgumentError, match=f'has changed since then, in "{cause}"'):
        play(bot_from(BOT.replace(old, new)))
    assert Path("match.smz").read_bytes() == saved


def test_the_same_function_resumes_whatever_it_has_noted_and_wherever_it_stands():
    bot = bot_from(BOT)
    play(bot)
    play(bot, games=4)
    play(bot_from("# Moved down.\n\n" + BOT.replace("games=2", "games=6")), games=6)
    call = f"sm.match(bot, 'random', games=8, path='match.smz', **{SMALL})"
    code = f"{BOT}\nimport stalemaze as sm\n{call}"
    subprocess.run(
        [sys.executable, "-c", code], check=True, env=os.environ | {"PYTHONHASHSEED": "7"}
    )
    assert len(list(sm.read_games("match.smz"))) == 8


def test_a_version_stands_for_the_values_but_not_for_the_code():
    def entrant(source):
        return sm.Entrant(bot_from(source), version="1")

    first = play(entrant(BOT))
    assert play(entrant(BOT.replace("step=1", "step=2"))) == first
    with pytest.raises(sm.InvalidArgumentError, match="has changed"):
        play(entrant(BOT.replace("sorted(", "list(")))


@pytest.mark.parametrize("order", [1, -1])
def test_another_network_is_refused_even_if_the_match_is_finished(order):
    old, new = [sm.Engine(hash_mb=1, weights=it) for it in (SAMPLES / "weights-1.nnue", None)][
        ::order
    ]
    play(old, nodes=1)
    with pytest.raises(sm.InvalidArgumentError, match="played with the network"):
        play(new, nodes=1)


def test_an_agent_is_known_by_the_last_digits_of_its_network():
    def evaluate(bias, obs, mask):
        return mask, np.zeros(len(obs)) + bias

    def agent(bias):
        return sm.research.Agent(functools.partial(evaluate, np.array(bias)), simulations=1)

    assert play(agent(0.0)) == play(agent(0.0))
    with pytest.raises(sm.InvalidArgumentError, match="has changed"):
        play(agent(1e-6))


def test_a_program_is_known_by_the_files_that_it_reads_but_not_by_its_log():
    Path("log").touch()
    command = [sys.executable, Path(__file__).with_name("ugi_bot.py"), "none", "log"]
    bot = sm.External(command, options={"network": "weights"}, timeout=60)
    play(bot, threads=1)
    play(bot, threads=1, games=4)
    Path("weights").write_text("2")
    with pytest.raises(sm.InvalidArgumentError, match='changed since then, in "weights"'):
        play(bot, games=4)


@pytest.mark.parametrize("version", [2, 3])
def test_a_released_match_of_a_function_goes_on_with_dice_of_its_own(version):
    """Format 2 shared the dice with any player."""
    path = shutil.copy(SAMPLES / f"match-{version}-function.smz", "match.smz")
    player = sm.Entrant(lambda position: min(position.legal_moves()), name="first")
    seeds = [
        it.seed for it in sm.match(player, "random", "cardmaze", limit=2, games=4, path=path).games
    ]
    assert (seeds[0] == seeds[1], seeds[2] == seeds[3]) == (version == 2, False)
    assert (
        Path(path).read_text().startswith((SAMPLES / f"match-{version}-function.smz").read_text())
    )


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be replaced there")
@pytest.mark.parametrize("games", [2, 4])
def test_a_match_whose_file_is_taken_away_stops_or_shows_its_result(games):
    def player(position):
        if os.path.exists("match.smz") and os.path.getsize("match.smz"):
            with pytest.raises(sm.FileError, match="another match"):
                sm.Game(position).save("match.smz")
            os.rename("match.smz", "moved.smz")
        return position.legal_moves()[0]

    if games == 2:
        with pytest.warns(UserWarning, match="could not be saved"):
            assert [it.forfeit for it in play(player, width=6, height=6).games] == [None, None]
    else:
        with pytest.raises(sm.FileError, match="moved or replaced"):
            play(player, games, width=6, height=6)
    assert len(list(sm.read_games("moved.smz"))) == 1


@pytest.mark.parametrize(
    "ending",
    [" {{My notes}}}} {}\n", " a9z9 {}", " {{unclosed\n", " {{My notes}}\n", "\n{} oops\n"],
)
def test_a_last_game_with_a_typo_is_not_taken_for_a_torn_one(ending, tmp_path):
    path = tmp_path / "match.smz"
    sm.match("random", "random", games=2, seed=1, path=path)
    moves, result = path.read_text().rstrip().rsplit("\n", 1)
    path.write_text(edited := moves + ending.format(result))
    with contextlib.suppress(sm.InvalidRecordError):
        sm.match("random", "random", games=4, seed=1, path=path)
    assert path.read_text().startswith(edited)
