"""Game, and files of games."""

import copy
import errno
import os
import pickle
import random
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import stalemaze as sm

SAMPLES = Path(__file__).parent.parent / "samples"
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")


def played(game, moves, seed=0):
    rng = random.Random(seed)
    for _ in range(moves):
        if game.result is None:
            game.play(rng.choice(game.position.legal_moves()))
    return game


def cardmaze(moves):
    return played(sm.Game(sm.cardmaze("4", seed=7, limit=30), seed=2), moves)


def python(code, *arguments):
    command = [sys.executable, "-c", "import sys, stalemaze as sm\n" + code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("moves", [0, 3, 20, 1000])
@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_copies_keep_everything(clone, moves):
    game = cardmaze(moves)
    game.tags["Red"] = "Tortoise"
    game.comment = "waits for a redo"
    for _ in range(min(moves, 2)):
        game.undo()
    twin = clone(game)
    assert twin == game
    assert twin.position.double_size
    while twin.undone_moves:
        twin.redo()
    assert twin.comment == "waits for a redo"
    assert len(game.undone_moves) == min(moves, 2)
    assert played(clone(game), 50).history == played(game, 50).history


def test_the_sample_pickle_loads():
    game = pickle.loads((SAMPLES / "game-1.pickle").read_bytes())
    assert (game.seed, len(game.moves), game.undone_moves) == (2, 12, ["Sa1", "a1a1"])
    assert [game.redo(), game.redo(), game.comment] == ["Sa1", "a1a1", "kept"]
    with pytest.raises(sm.InvalidArgumentError, match="newer"):
        game.__setstate__((2, "a format to come"))


def test_chance_is_settled_and_undo_cannot_reroll():
    game = cardmaze(40)
    history, moves = game.history, game.moves
    assert {ply[:4] for ply, _ in history} >= {"roll", "show"}
    assert [game.undo() for _ in moves] == moves[::-1]
    for move in moves:
        assert game.position.turn != "chance"
        game.play(move)
    assert game.history == history


def test_the_roll_is_that_of_the_turn():
    game = cardmaze(0)
    while game.position.side == "red":
        assert f"roll:{game.roll}" == game.history[0][0]
        played(game, 1)
    assert game.roll == game.position.view().moves_left
    assert sm.Game(game.position).roll is sm.Game(sm.trails()).roll is None


def test_a_seed_gives_the_same_games_in_another_process_and_on_more_threads():
    call = "sm.match(sm.Engine(level=3, hash_mb=1), 'random', 'cardmaze', '2', games=6, seed=1, "
    records = f"[str(it.to_game()) for it in {call} limit=20, threads=THREADS).games]"
    other = python(f"print({records.replace('THREADS', '3')}, end='')")
    assert other.stdout == str(eval(records.replace("THREADS", "1")))
    assert "s)" not in other.stdout


def test_a_seed_gives_the_same_dice_in_another_process():
    other = python("print(sm.Game(sm.cardmaze('4', seed=7, limit=30), seed=2), end='')")
    assert other.stdout == str(cardmaze(0))
    assert sm.Game(sm.trails()).seed != sm.Game(sm.trails()).seed
    assert sm.Game(sm.trails(), seed=np.uint64(2**64 - 1)).seed == 2**64 - 1


@pytest.mark.parametrize(
    ("call", "builtin"),
    [
        (lambda game: game.play("d4d7"), ValueError),
        (lambda game: game.play("roll:6"), ValueError),
        (lambda game: game.play(4), TypeError),
        (lambda game: game.undo(), ValueError),
        (lambda game: game.redo(), ValueError),
        (lambda game: game.tags.update(Seed="3"), ValueError),
        (lambda game: game.tags.update(Round=3), TypeError),
        (lambda game: game.tags.update(Red="\ud800"), ValueError),
        (lambda game: setattr(game, "comment", 3), TypeError),
        (lambda game: game.save(3), TypeError),
        (lambda game: game.save(SAMPLES / "no folder" / "game.smz"), FileNotFoundError),
        (lambda game: game.load(SAMPLES / "no file"), FileNotFoundError),
        (lambda game: game.load(SAMPLES / "record-1.smz"), ValueError),
        (lambda game: sm.read_games(SAMPLES / "no file"), FileNotFoundError),
        (lambda game: sm.Game(str(game.start)), TypeError),
        (lambda game: sm.Game(game.start, seed=-1), ValueError),
    ],
)
def test_a_refused_call_changes_nothing(call, builtin):
    game = cardmaze(0)
    with pytest.raises(builtin) as raised:
        call(game)
    assert isinstance(raised.value, sm.Error)
    assert game == cardmaze(0)


def test_tags_and_comments_are_live():
    game = cardmaze(2)
    game.tags.update(Red="甲", Event="x")
    del game.tags["Event"]
    game.comment = "good"
    loaded = sm.Game.parse(str(game))
    assert (loaded.tags, loaded.comments) == ({"Red": "甲"}, {2: "good"})
    game.comment = None
    assert not game.comments
    with pytest.raises(KeyError):
        del game.tags["Event"]


def test_threads_may_share_a_game():
    game = cardmaze(60)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: (game.undo(), str(game), game.redo()), range(2000)))
    assert game == cardmaze(60)


def test_files_of_games(tmp_path):
    path, games = tmp_path / "партии.smz", [cardmaze(moves) for moves in (0, 5, 1000)]
    assert sm.write_games(path, iter(games)) == 3
    assert sm.write_games(str(path), sm.read_games(path)) == 3
    assert list(sm.read_games(path)) == games
    for wrong in (games[0], [games[0], "a game"]):
        with pytest.raises(sm.ArgumentTypeError):
            sm.write_games(path, wrong)
    assert list(sm.read_games(path)) == games
    assert list(tmp_path.iterdir()) == [path]


def test_games_before_a_fault_are_read(tmp_path):
    path = tmp_path / "games.smz"
    path.write_bytes((SAMPLES / "record-1.smz").read_bytes().replace(b"roll:3", b"roll:1"))
    games = sm.read_games(path)
    assert next(games).result == "red"
    with pytest.raises(sm.InvalidRecordError, match="line 24") as raised:
        next(games)
    assert raised.value.line == 24


@posix
def test_a_kill_during_a_save_leaves_the_old_file(tmp_path):
    path = tmp_path / "game.smz"
    cardmaze(5).save(path)
    code = """
import os, signal
def games():
    yield from [sm.Game(sm.trails())] * 5000
    os.kill(os.getpid(), signal.SIGKILL)
sm.write_games(sys.argv[1], games())
"""
    assert python(code, path).returncode == -signal.SIGKILL
    assert sm.Game.load(path) == cardmaze(5)


@posix
@pytest.mark.parametrize(
    "save",
    [
        "game.save(path)",
        "sm.write_games(path, [game] * 5000)",
        "sm.research.label(game.position, nodes=1).save(path)",
    ],
)
def test_a_full_disk_leaves_the_old_file(tmp_path, save):
    path = tmp_path / "game"
    cardmaze(5).save(path)
    code = f"""
import resource
game, path = sm.Game(sm.cardmaze()), sys.argv[1]
sys.dont_write_bytecode = True  # Python would keep its cached modules cut short.
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
try:
    {save}
except sm.FileError as error:
    print(error.errno)
"""
    assert python(code, path).stdout == f"{errno.EFBIG}\n"
    assert sm.Game.load(path) == cardmaze(5)
    assert list(tmp_path.iterdir()) == [path]


@posix
def test_a_full_disk_leaves_the_old_picture(tmp_path):
    path = tmp_path / "board.svg"
    path.write_text("old")
    code = """
import resource, stalemaze._cli
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
sys.exit(stalemaze._cli.main(["render", "trails", "-o", sys.argv[1]]))
"""
    assert (python(code, path).returncode, path.read_text()) == (2, "old")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_reading_100_000_games_takes_the_memory_of_10_000(tmp_path):
    path = tmp_path / "many.smz"
    path.write_text(str(played(sm.Game(sm.trails(seed=1), seed=1), 5)) * 100_000)
    code = """
for count, game in enumerate(sm.read_games(sys.argv[1]), 1):
    if count in (10_000, 100_000):
        print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
    early, late = map(int, python(code, path).stdout.split())
    assert late - early < 1024


def test_outside_dice_endings_clocks_and_marks_survive_records_and_pickles():
    game = sm.Game(sm.cardmaze("2", seed=7), dice="outside")
    game.time_control = (np.float32(60), 2)
    game.play("roll:2")
    game.play("Sa1", time=1.5)
    game.play("show:Ls")
    game.set_mark(1, "?!")
    game.set_comment_at(0, "At a table.")
    game.end("blue", "resignation")
    for same in (sm.Game.parse(str(game)), pickle.loads(pickle.dumps(game))):
        assert same == game
        assert (same.result, same.ending, same.seed) == ("blue", "resignation", None)
        assert (same.marks, same.move_times) == ({1: "?!"}, {1: 1.5})
        assert (same.time_control, same.time_left) == ((60, 2), {"red": 60.5, "blue": 60})
    assert repr(game) == "<Game of cardmaze: 1 move, blue won>"
    assert game.refusal("a1a1").reason == "game_over"

    assert [game.undo(), game.undo()] == ["pass", "show:Ls"]
    same = pickle.loads(pickle.dumps(game))
    assert [same == game, same.redo(), same.redo()] == [True, "show:Ls", "pass"]
    assert same.ending == "resignation"


def test_a_public_copy_gives_away_no_seed():
    game = played(sm.Game(sm.cardmaze("2", seed=7), seed=987654321), 9)
    game.undo()
    public = game.public()
    assert (public.history, public.dice, public.undone_moves) == (game.history, "outside", [])
    assert b"987654321" not in pickle.dumps(public)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda game: game.end("green", "time"), "red, blue or draw"),
        (lambda game: game.end("red", "rules"), "only a move"),
        (lambda game: game.end("red", None), "ending must be a str"),
        (lambda game: game.play(game.position.legal_moves()[0], time=-1), "from 0 to"),
        (lambda game: game.play("roll:3"), "no roll or show is due"),
        (lambda game: game.set_mark(1, "???"), "a mark is one of"),
        (lambda game: game.set_mark(4, "?"), "from 1 to 3"),
        (lambda game: game.set_move_time(1, float("nan")), "from 0 to"),
        (lambda game: game.go_to(4), "from 0 to 3"),
        (lambda game: game.click("moon"), "not a square"),
        (lambda game: setattr(game, "time_control", 60), "a pair"),
        (lambda game: setattr(game, "time_control", (1, 2, 3)), "a pair.*length 3"),
        (lambda game: sm.Game(game.start, dice="outside", seed=1), "no seed"),
        (lambda game: sm.Game(game.start, dice="loaded"), "'seeded' or 'outside'"),
    ],
)
def test_a_refused_change_names_its_cause_and_changes_nothing(change, cause):
    game = cardmaze(3)
    with pytest.raises(sm.Error, match=cause):
        change(game)
    assert game == cardmaze(3)


def test_effects_refusals_and_clicks_are_plain_data():
    cards = "/".join(["Nn" * 7] * 7)
    game = sm.Game(sm.Position(f"cardmaze {cards} - S,S,S,c3 S,S,S,c4 r 1 5"))
    effects = game.position.effects("c3c4")
    assert (effects.kind, effects.ends_turn, effects.result) == ("step", True, None)
    assert effects.capture == sm.Capture(square="c4", eliminated=False)
    card = game.position.effects("c3c3").card
    assert (card.square, card.before.facing, card.after.facing) == ("c3", "north", "east")
    slide = sm.Position("trails B.../b.../..../R... r none -").effects("a1c1")
    assert slide.filled == ["a1", "b1"]

    assert game.click("c3") == sm.Click(selected="c3", move=None, refusal=None)
    assert sorted(game.position.targets(selected="c3")) == ["c3b3", "c3c3", "c3c4", "c3d3"]
    assert game.click("c4", selected="c3").move == "c3c4"
    refusal = game.click("c2", selected="c3").refusal
    assert refusal == game.position.refusal("c3c2")
    assert (refusal.reason, refusal.square) == ("no_exit", "c3")
