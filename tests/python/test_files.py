"""What every writer respects: claims, extensions, and the files that a command must spare."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import stalemaze as sm
from stalemaze._cli import main
from stalemaze._native.play import Claim

GAME = sm.Game.parse('[Start "trails ..../.x../..../.... r long rb"] a1 d4 d4d3 *')


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_a_claim_binds_every_name_and_process_and_outlasts_its_own_saves():
    os.symlink("work", "soft")
    with Claim("work", "smzp") as claim:
        for turn in range(2):
            os.link("work", f"hard{turn}")
            for name in ["work", "soft", f"hard{turn}", f"../{Path.cwd().name}/./work"]:
                for write in (GAME.save, lambda path: Claim(path, "smz")):
                    with pytest.raises(sm.FileError, match="is writing to this file"):
                        write(name)
            claim.replace(b"saved")
        command = [sys.executable, "-m", "stalemaze", "render", "trails", "-o", "soft", "--force"]
        assert b"is writing" in subprocess.run(command, capture_output=True, check=False).stderr
        assert Path("work").read_bytes() == b"saved"
    GAME.save("work")


def test_a_claim_that_begins_during_a_write_is_respected():
    claims = []

    def games():
        yield GAME
        claims.append(Claim("work", "smz"))

    with pytest.raises(sm.FileError, match="is writing"):
        sm.write_games("work", games())
    claims.clear()
    assert os.listdir() == []


def test_a_holder_does_not_write_over_another_programs_file():
    with Claim("work", "smzp") as claim:
        Path("other").write_text("theirs")
        os.replace("other", "work")
        with pytest.raises(sm.FileError, match="moved or replaced"):
            claim.replace(b"ours")
    assert Path("work").read_text() == "theirs"


def test_plain_saves_do_not_refuse_each_other():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(GAME.save, ["game.smz"] * 40))
    assert sm.Game.load("game.smz") == GAME


def test_an_extension_is_honoured_or_refused(capsys):
    GAME.save("game.txt")
    for name in ["a.png", "a.JPG", "a.pdf", "a.json", "a.smz.gz", "a.nnue"]:
        with pytest.raises(sm.InvalidArgumentError, match="another extension"):
            GAME.save(name)
        assert main(["render", "game.txt", "-o", name, "--force"]) == 2
        assert main(["review", "game.txt", "--plot", name]) == 2
    assert main(["render", "game.txt", "-o", "a.smz"]) == 2
    assert main(["review", "game.txt", "-o", "a.svg"]) == 2
    assert (os.listdir(), capsys.readouterr().out) == (["game.txt"], "")


@pytest.mark.parametrize("command", [["render"], ["review", "--nodes", "10"]])
def test_only_force_replaces_saved_work(command):
    GAME.save("input")
    sm.Engine().solve(GAME.position, checkpoint="proof")
    Path("titled").write_text(f"Club night\n{GAME}", encoding="utf-16")
    Path("torn").write_text(f"<<Final>>\n{str(GAME)[:30]}")
    for name in ["proof", "titled", "torn", "input"]:
        before = Path(name).read_bytes()
        assert main([*command, "input", "-o", name]) == 2
        assert Path(name).read_bytes() == before
        assert main([*command, "input", "-o", name, "--force"]) == 0
    assert Path("proof").read_bytes() == Path("torn").read_bytes()


def test_a_picture_may_be_drawn_again():
    assert [main(["render", "trails", "-o", "a.svg"]) for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("text", [f"; Final\n{GAME}", f"{GAME}Round 2\n{GAME}", f"{GAME}The end"])
def test_annotating_in_place_is_refused_if_text_would_be_lost(text, capsys):
    Path("games.smz").write_text(text)
    assert main(["review", "games.smz", "-o", "./games.smz", "--force"]) == 2
    assert Path("games.smz").read_text() == text and "would lose" in capsys.readouterr().err


def test_a_files_name_cannot_steer_the_terminal(capsys):
    assert main(["replay", "\x1b[2J.smz"]) == main(["render", "trails", "-o", "\x1b.png"]) == 2
    assert "\x1b" not in capsys.readouterr().err
