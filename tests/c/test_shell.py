"""The SDL2 example in a real window, with real clicks."""

import contextlib
import io
import os
import queue
import re
import subprocess
import threading
import time

import pytest
import resvg_py
from header import ROOT
from PIL import Image, ImageChops, ImageStat

import stalemaze as sm

PATIENCE = 60
SCREEN = (1400, 1100)
RANK = "Nn" * 7
MAZE = f"cardmaze {'/'.join([RANK] * 7)} -"


@contextlib.contextmanager
def running(command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


class Shell:
    def __init__(self, kit, process, environment, pixels):
        self.pixels = pixels
        self.kit, self.process, self.environment = kit, process, environment
        self.printed = queue.Queue()
        threading.Thread(target=lambda: [*map(self.printed.put, process.stdout)]).start()
        search = ["xdotool", "search", "--onlyvisible", "--name", "^stalemaze:"]
        found = wait_for(
            lambda: subprocess.run(search, env=environment, capture_output=True).stdout
        )
        self.window = found.decode().strip()
        self.next_position()

    def xdotool(self, *arguments):
        return self.kit.run("xdotool", *map(str, arguments), env=self.environment)

    def next_position(self):
        """The fields of the next position that it prints."""
        self.fields = self.printed.get(timeout=PATIENCE).split()
        return self.fields

    def click(self, *spots):
        geometry = sm.Geometry(sm.Position(" ".join(self.fields)))
        for x, y in map(geometry.centre, spots):
            self.xdotool("mousemove", "--window", self.window, int(x), int(y), "click", 1)

    def picture(self):
        """What the window shows. Xvfb's file ends in the screen's pixels."""
        pixels = self.pixels.read_bytes()[-4 * SCREEN[0] * SCREEN[1] :]
        place = self.xdotool("getwindowgeometry", "--shell", self.window)
        _, x, y, width, height, _ = map(int, re.findall(r"=(-?\d+)", place))
        whole = Image.frombytes("RGB", SCREEN, pixels, "raw", "BGRX")
        return whole.crop((x, y, x + width, y + height))

    def press(self, key):
        self.xdotool("windowfocus", "--sync", self.window, "key", key)

    def await_title(self, pattern):
        return wait_for(lambda: re.search(pattern, self.xdotool("getwindowname", self.window)))[0]


@pytest.fixture(scope="module")
def screen(kit, tmp_path_factory):
    """The name of a display of our own, and the file that holds its pixels."""
    kit.need("Xvfb", "xdotool")
    folder = tmp_path_factory.mktemp("screen")
    size = "{}x{}x24".format(*SCREEN)
    options = ["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", size]
    with running(["Xvfb", *options, "-fbdir", folder]) as server:
        yield f":{int(server.stdout.readline())}", folder / "Xvfb_screen0"


@pytest.fixture(scope="module")
def program(kit, tmp_path_factory):
    kit.need("sdl2-config")
    folder = tmp_path_factory.mktemp("shell")
    return kit.build(
        ROOT / "examples/sdl/main.cpp", folder, "stalemaze-static", "SDL2_image", "SDL2_ttf"
    )


@pytest.fixture
def open_shell(kit, program, screen, tmp_path):
    environment = os.environ | {
        "DISPLAY": screen[0],
        "SDL_VIDEODRIVER": "x11",
        "SDL_RENDER_DRIVER": "software",
        "SDL_FRAMEBUFFER_ACCELERATION": "0",
        "SDL_IM_MODULE": "none",
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
    }
    with contextlib.ExitStack() as stack:

        def start(*arguments):
            command = [program, "--time", "0.01", "--animation", "0.03", "--seed", "1", *arguments]
            process = stack.enter_context(running(command, env=environment, cwd=tmp_path))
            return Shell(kit, process, environment, screen[1])

        yield start


def free_neighbour(board, token):
    squares = {
        (file, rank): cell
        for rank, row in enumerate(reversed(board.split("/")))
        for file, cell in enumerate(row)
    }
    x, y = next(square for square, cell in squares.items() if cell == token)
    free = (
        s for s, cell in squares.items() if cell == "." and max(abs(s[0] - x), abs(s[1] - y)) == 1
    )
    return next((f"{'abcd'[file]}{rank + 1}" for file, rank in free), None)


def test_trails_is_played_to_the_end(open_shell):
    shell = open_shell("--position", "trails ..../..../..../...x r none - nojump")
    shell.click("d1")
    shell.await_title("d1 is taken")
    shell.click("b2")
    assert shell.next_position()[1] == "..../..../.R../...x"
    shell.next_position()
    while True:
        _, board, side, *_ = shell.next_position()
        if not (square := free_neighbour(board, side.upper())):
            break
        if side == "r":
            shell.click(square)
    shell.await_title({"r": "Blue wins", "b": "Red wins"}[side])


def test_cardmaze_is_played_to_the_end(open_shell):
    shell = open_shell("--position", f"{MAZE} S,g6,T,T S,d4,e4,f1 r 3 1 limit=3")
    shell.click("red-area", "a1")
    assert shell.next_position()[3] == "a1,g6,T,T"
    shell.click("a1", "a1")
    assert shell.next_position()[1].split("/")[-1].startswith("NeNn")
    shell.press("u")
    assert shell.next_position()[1] == MAZE.split()[1]
    shell.click("a1", "a1")
    assert shell.next_position()[-3] == "1"
    shell.click("g6", "f6")
    assert shell.next_position()[-4] == "b"
    while shell.next_position()[-2] == "2":
        pass
    while shell.fields[-3] != "0":
        square = re.search("[a-g][1-7]", shell.fields[3])[0]
        shell.click(square, square)
        shell.next_position()
    shell.await_title("is drawn")


def test_an_arrival_wins_and_a_new_game_begins(open_shell):
    shell = open_shell("--position", f"{MAZE} g7,T,T,T S,d4,e4,f1 r 3 1")
    shell.click("blue-area")
    shell.await_title("Red wins: all four")
    assert shell.next_position()[3] == "T,T,T,T"
    for key in "gvn":
        shell.press(key)
    assert sm.Session(sm.Position(" ".join(shell.next_position()))).view.variant == "3-3"


def test_it_looks_like_the_svg_and_gives_reasons_in_the_window(open_shell):
    position = sm.cardmaze("2", seed=3).play("roll:3").play("Sa1").play("show:Ne")
    shell = open_shell("--position", str(position))
    png = resvg_py.svg_to_bytes(svg_string=sm.svg(position), background="#232840")
    wanted = Image.open(io.BytesIO(bytes(png))).convert("RGB")

    def difference():
        found = shell.picture().crop((0, 0, *wanted.size))
        return max(ImageStat.Stat(ImageChops.difference(found, wanted).reduce(4)).mean)

    # Mere anti-aliasing gives about 3, and cards without their pictures about 30.
    wait_for(lambda: difference() < 8)
    message = (wanted.width, 38, wanted.width + 260, 135)
    assert len(shell.picture().crop(message).getcolors()) == 1
    shell.click("f5")
    shell.await_title("no token of red can go to f5")
    wait_for(lambda: len(shell.picture().crop(message).getcolors(1 << 16)) > 1)


def test_hint_save_load_resign_and_double_size(open_shell, tmp_path):
    shell = open_shell("--position", f"{MAZE} S,g6,T,T S,d4,e4,f1 r 3 1")
    shell.press("l")
    shell.await_title("shell-game.smz: No such file")
    shell.press("h")
    shell.await_title(r"Hint: \w")
    shell.click("a1")
    saved = shell.next_position()
    shell.press("x")
    shell.await_title("Red resigned")
    shell.press("s")
    shell.await_title("Saved")
    game = sm.Game.load(tmp_path / "shell-game.smz")
    assert (game.moves, game.ending) == (["Sa1"], "resignation")
    assert game.seed != 1, "the dice must not follow from the deal's seed"
    for key in "n2el":
        shell.press(key)
    assert [shell.next_position() == saved for _ in range(2)] == [False, True]
    for key in "us":
        shell.press(key)
    shell.await_title("moves left. Saved")
    tags = sm.Game.load(tmp_path / "shell-game.smz").tags
    assert (tags["BlueType"], tags["Level"]) == ("engine", "5")

    width = shell.picture().width
    shell.press("d")
    wait_for(lambda: shell.picture().width > 1.4 * width)


def test_a_move_is_animated(open_shell):
    shell = open_shell("--position", "trails B.../b.../..../R... r none -", "--animation", "60")
    shell.click("d1")
    frames = set()
    wait_for(lambda: frames.add(shell.picture().tobytes()) or len(frames) >= 4)


def test_it_listens_while_the_engine_thinks(open_shell):
    shell = open_shell("--variant", "1-1", "--time", "1000", "--level", "10")
    shell.click("d4")
    shell.await_title("thinking")
    shell.click("a1")
    shell.await_title("the engine's turn")
    assert "B" not in shell.next_position()[1] and shell.printed.empty()

    shell.press("space")
    assert "B" in shell.next_position()[1]
    shell.await_title("thinking")
    shell.press("q")
    assert shell.process.wait(PATIENCE) == 0


def test_sides_a_clock_redo_and_review(open_shell, tmp_path):
    (tmp_path / "shell-game.smz").write_text("precious")
    corridor = "trails B..x/bxxx/rxxx/R... r none - nojump"
    shell = open_shell("--position", corridor, "--blue", "human", "--clock", "600")
    shell.click("d1")
    played = shell.next_position()
    for key in "uy":
        shell.press(key)
    assert [shell.next_position() for _ in range(2)] == [corridor.split(), played]
    shell.press("2")
    shell.await_title("Blue wins")
    shell.next_position()
    shell.press("s")
    shell.await_title("exists already")
    shell.press("s")
    shell.await_title("Saved")
    assert sm.Game.load(tmp_path / "shell-game.smz").time_control == (600, 0)
    for key in ("w", "Left"):
        shell.press(key)
    shell.await_title(r"Blue to move\.\s*$")
    shell.press("f")
    assert shell.next_position()[1].endswith("rR..")
