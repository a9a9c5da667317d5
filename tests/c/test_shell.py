"""The SDL2 example in a real window, with real clicks."""

import contextlib
import os
import queue
import re
import subprocess
import threading
import time

import pytest
from header import ROOT

CELL = 64
PATIENCE = 60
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
    def __init__(self, kit, process, environment):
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

    def click(self, *places):
        """Clicks squares, or Red's areas S and T."""
        ranks = self.fields[1].count("/") + 1
        for place in places:
            file, rank = {"S": "`1", "T": "h7"}.get(place, place)
            x, y = (ord(file) - ord("a") + 1.5) * CELL, (ranks - int(rank) + 0.5) * CELL
            self.xdotool("mousemove", "--window", self.window, int(x), int(y), "click", 1)

    def press(self, key):
        self.xdotool("windowfocus", "--sync", self.window, "key", key)

    def await_title(self, pattern):
        return wait_for(lambda: re.search(pattern, self.xdotool("getwindowname", self.window)))[0]


@pytest.fixture(scope="module")
def screen(kit, tmp_path_factory):
    """The name of a display of our own, and the file that holds its pixels."""
    kit.need("Xvfb", "xdotool")
    folder = tmp_path_factory.mktemp("screen")
    options = ["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "800x720x24"]
    with running(["Xvfb", *options, "-fbdir", folder]) as server:
        yield f":{int(server.stdout.readline())}", folder / "Xvfb_screen0"


@pytest.fixture(scope="module")
def program(kit, tmp_path_factory):
    kit.need("sdl2-config")
    folder = tmp_path_factory.mktemp("shell")
    return kit.build(ROOT / "examples/sdl/main.cpp", folder, "stalemaze-static", "sdl2")


@pytest.fixture
def open_shell(kit, program, screen):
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
            return Shell(kit, stack.enter_context(running(command, env=environment)), environment)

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
    shell.await_title("illegal move d1")
    shell.click("b2")
    assert shell.next_position()[1] == "..../..../.R../...x"
    shell.next_position()
    while True:
        _, board, side, *_ = shell.next_position()
        if not (square := free_neighbour(board, side.upper())):
            break
        if side == "r":
            shell.click(square)
    shell.await_title({"r": "You lose", "b": "You win"}[side])


def test_cardmaze_is_played_to_the_end(open_shell):
    shell = open_shell("--position", f"{MAZE} S,g6,T,T S,d4,e4,f1 r 3 1 limit=3")
    shell.click("S", "a1")
    assert shell.next_position()[3] == "a1,g6,T,T"
    shell.click("a1", "a1")
    assert shell.next_position()[1].split("/")[-1].startswith("NeNn")
    shell.press("u")
    assert shell.next_position()[1] == MAZE.split()[1]
    shell.press("r")
    assert shell.next_position()[-3] == "1"
    shell.click("g6", "f6")
    assert shell.next_position()[-4] == "b"
    while shell.next_position()[-2] == "2":
        pass
    while shell.fields[-3] != "0":
        square = re.search("[a-g][1-7]", shell.fields[3])[0]
        shell.click(square, square)
        shell.next_position()
    shell.await_title("A draw")


def test_an_arrival_wins_and_a_new_game_begins(open_shell):
    shell = open_shell("--position", f"{MAZE} g7,T,T,T S,d4,e4,f1 r 3 1")
    shell.click("T", "g7", "T")
    shell.await_title("You win")
    assert shell.next_position()[3] == "T,T,T,T"
    shell.press("t")
    assert shell.next_position()[0] == "trails"


def test_it_draws_and_listens_while_the_engine_thinks(open_shell, screen):
    shell = open_shell("--variant", "1-1", "--time", "1000")
    shell.click("d4")
    shell.await_title("Thinking")
    frames = set()
    wait_for(lambda: frames.add(hash(screen[1].read_bytes())) or len(frames) >= 10)
    assert "B" not in shell.next_position()[1] and shell.printed.empty()

    shell.press("space")
    assert "B" in shell.next_position()[1]
    shell.await_title("Thinking")
    shell.press("q")
    assert shell.process.wait(PATIENCE) == 0
