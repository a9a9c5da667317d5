"""The tour in a real kernel, and the board in two browsers against JupyterLab on loopback."""

import functools
import json
import os
import re
import secrets
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest
from browsers import Chromium, Firefox, wait_for

import stalemaze as sm

ROOT = Path(__file__).parents[2]
NAME = "<img src=x onerror=alert(1)>"
ROW = "Nn" * 7
# Every card is Nn, but for a train on c3 and a butterfly that faces south on g7.
MAZE = f"cardmaze NnNnNnNnNnNnBs/{ROW}/{ROW}/{ROW}/NnNnTxNnNnNnNn/{ROW}/{ROW} -"
SMALL = "sm.trails(width=5, height=5, walls=2, seed=1)"
SESSION = "window.jupyterapp?.shell.currentWidget?.sessionContext"
# All that JupyterLab's one-key shortcuts would change.
NOTEBOOK = """[...jupyterapp.shell.currentWidget.content.widgets.map((cell) => cell.model.type),
    jupyterapp.shell.currentWidget.content.activeCellIndex]"""
# A short game on the deal above, with each kind of click in it.
CARDMAZE_GAME = ROOT / "tests/samples/record-1-cardmaze.smz"


def own_jupyter(folder):
    """Keeps the user's settings and kernels out, and the test's files in."""
    kinds = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    return {kind: str(folder / kind) for kind in kinds}


def test_the_tour_runs(tmp_path, monkeypatch):
    for name, value in own_jupyter(tmp_path).items():
        monkeypatch.setenv(name, value)
    tour = nbformat.read(ROOT / "examples/tour.ipynb", as_version=4)
    nbformat.validate(tour)
    nbclient.NotebookClient(tour, timeout=90).execute(cwd=tmp_path)
    outputs = [output for cell in tour.cells for output in cell.get("outputs", [])]
    kinds = [kind for output in outputs for kind in output.get("data", {})]
    assert kinds.count("image/svg+xml") >= 3
    assert [output for output in outputs if output.get("name") == "stderr"] == []
    assert kinds.count("application/vnd.jupyter.widget-view+json") >= 2


def recorded_game():
    game = next(sm.read_games(ROOT / "tests/samples/record-1.smz"))
    game.tags["Red"] = game.comment = NAME
    return game


@pytest.fixture(scope="module")
def lab_url(tmp_path_factory):
    """The address of a notebook for each browser, with `{}` for its name."""
    folder, token = tmp_path_factory.mktemp("lab"), secrets.token_hex()
    recorded_game().save(folder / "replay.smz")
    cells = [nbformat.v4.new_code_cell() for _ in range(2)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    for name in ("Chromium", "Firefox"):
        notebook = nbformat.v4.new_notebook(cells=cells, metadata=kernel)
        nbformat.write(notebook, folder / f"{name}.ipynb")
    environment = {**os.environ, **own_jupyter(folder), "JUPYTER_TOKEN": token}
    # Its question about news would lie over the board.
    settings = folder / "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--expose-app-in-browser",
        # Each of these three would otherwise go online.
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        "--LabApp.news_url=None",
        "--ServerApp.jpserver_extensions=jupyter_lsp=False",
    ]
    log = folder / "server.log"
    with log.open("w") as output:
        command = [sys.executable, "-m", "jupyterlab", *options]
        server = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=output, stderr=output
        )
    try:
        runtime = Path(environment["JUPYTER_RUNTIME_DIR"])
        info = wait_for(
            lambda: "".join(it.read_text() for it in runtime.glob("jpserver-*.json")), log.read_text
        )
        port = json.loads(info)["port"]
        yield f"http://127.0.0.1:{port}/lab/workspaces/{{0}}/tree/{{0}}.ipynb?token={token}"
    finally:
        server.terminate()
        server.wait(60)


@pytest.fixture(scope="module", params=[Chromium, Firefox], ids=lambda it: it.__name__)
def tab(request, lab_url, tmp_path_factory):
    with request.param.open(tmp_path_factory.mktemp("profile")) as tab:
        tab.visit(lab_url.format(request.param.__name__))
        yield tab


class Board:
    """A new board in the notebook's first cell, as a person sees and clicks it."""

    def __init__(self, tab, arguments, *, window=(1200, 900), before=""):
        self.tab = tab
        tab.resize(*window)
        wait_for(lambda: tab.evaluate(f"{SESSION}?.session?.kernel?.status") == "idle")
        self.run(0, f"import stalemaze as sm\n{before}\nsm.Board({arguments})")
        self.expect("root?.dataset.position && root.classList.length", 1)
        # The mark tells this board from the next test's.
        tab.evaluate("document.querySelector('.smz-board').classList.add('in-use')")

    def run(self, cell, code):
        self.tab.evaluate(f"""(() => {{
            const notebook = jupyterapp.shell.currentWidget.content;
            notebook.widgets[{cell}].model.sharedModel.setSource({json.dumps(code)});
            notebook.activeCellIndex = {cell};
            jupyterapp.commands.execute("notebook:run-cell");
        }})()""")

    def ask(self, expression):
        """Evaluates JavaScript that may use `root`, `part(name)` and `box(element)`."""
        return self.tab.evaluate(f"""((root, box) => {{
            const part = (name) => root.querySelector(`[data-part=${{name}}]`)
                ?? root.querySelector(`[data-spot=${{name}}], [name=${{name}}]`);
            return {expression};
        }})(document.querySelector(".smz-board"), (it) => it.getBoundingClientRect().toJSON())""")

    def expect(self, expression, value=True):
        wait_for(lambda: self.ask(expression) == value, lambda: self.ask(expression))

    def says(self, part, words):
        text = f"part('{part}').textContent"
        wait_for(lambda: words in self.ask(text), lambda: self.ask(text))

    def shows(self, position):
        self.expect("root.dataset.position", str(position))

    @property
    def position(self):
        return sm.Position(self.ask("root.dataset.position"))

    def click(self, *names, touch=False):
        """Clicks controls, squares and areas."""
        for it in map(json.dumps, names):
            box = self.ask(f"(part({it}).scrollIntoView({{block: 'nearest'}}), box(part({it})))")
            self.tab.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, touch=touch)

    def double_click(self, name):
        box = self.ask(
            f"(part('{name}').scrollIntoView({{block: 'nearest'}}), box(part('{name}')))"
        )
        self.tab.double_click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def type(self, name, *keys):
        self.ask(f"void (part('{name}').focus(), part('{name}').select?.())")
        for key in keys:
            self.tab.press(key)

    def choose(self, name, value):
        field = f"part('{name}')"
        self.ask(f"({field}.value = '{value}', {field}.dispatchEvent(new Event('change')))")

    def play(self, move, *, touch=False):
        """Clicks a move, and waits until it is a human's turn again or the game is over."""
        position, shown = self.position, self.ask("root.dataset.shown")
        other = "blue" if position.side == "red" else "red"
        areas = {"S": f"{position.side}-area", "T": f"{other}-area"}
        spots = [areas.get(it, it) for it in re.findall(r"[ST]|[a-k]\d+|pass", move)]
        self.click(*(spots[-1:] if position.game == "trails" else spots), touch=touch)
        self.expect(f"root.dataset.shown !== '{shown}' && root.dataset.toMove !== 'engine'")


def test_a_whole_game_of_trails_where_no_background_thread_is_heard(tab):
    deaf = """import threading
class Colab(sm.Board):
    def _send(self, *message, **buffers):
        if threading.current_thread().name != "stalemaze board":
            super()._send(*message, **buffers)
Board, sm.Board = sm.Board, lambda *a, **k: (setattr(sm, "Board", Board), Colab(*a, **k))[1]"""
    board = Board(tab, f"{SMALL}, time=0.01, delay=0.05", before=deaf)
    start = board.position
    board.click("hint")
    board.expect("root.querySelectorAll('.smz-arrow').length", 1)
    board.play(start.legal_moves()[0])
    board.click("undo")
    board.shows(start)
    while (position := board.position).result is None:
        legal = position.legal_moves()
        special = [move for move in legal if position.move_kind(move) == "special_jump"]
        assert board.ask("root.querySelectorAll('[data-kind=special_jump]').length") == len(special)
        board.play(legal[len(legal) // 2])
    board.says("standing", f"{position.result.title()} wins")


def test_a_whole_game_of_cardmaze_by_mouse_against_touch(tab):
    board, record = Board(tab, "'cardmaze', seed=1, blue='human'"), sm.Game.load(CARDMAZE_GAME)
    game, kinds = sm.Game(record.start, seed=record.seed), set()
    places = (
        "[...root.querySelectorAll('.smz-buttons *')].map((it) => [it.offsetLeft, it.offsetTop])"
    )
    at_first = board.ask(places)
    for move in record.moves:
        kinds.add(game.position.move_kind(move))
        board.play(move, touch=game.position.side == "blue")
        game.play(move)
        assert (board.position, board.ask(places)) == (game.position, at_first)
    assert kinds >= {"enter", "step", "rotate", "arrive", "pass"}
    board.says("standing", "Red wins: it arrived in a full target")


def test_a_double_click_makes_one_move_and_no_roll(tab):
    board = Board(tab, "sm.Position('trails ..../.B../b.../R..r r none -'), blue='human'")
    board.double_click("b2")
    board.click("c3")
    board.expect("[root.dataset.shown, part('verdict').textContent]", ["2", "Last move: b3c3."])

    trains = MAZE.replace(f"{ROW}/NnNnTxNnNnNnNn", f"{ROW}/TxTxTxTxNnNnNn")
    stuck = f"sm.Position('{trains} a3~,b3~,c3~,d3~ S,S,S,S r 3 5')"
    board = Board(tab, f"sm.Game({stuck}, dice='outside')")
    board.double_click("pass")
    board.says("standing", "Blue to roll")
    board.click("die-4")
    board.says("standing", "Blue rolled 4")


def test_a_refusal_is_said_and_a_refused_move_stays_in_its_field(tab):
    start = sm.Position(f"{MAZE} c3~,e3,e5,g7 S,S,S,f1 r 3 5")
    board = Board(tab, f"sm.Position('{start}'), time=3600")
    board.click("e3", "e1")
    board.says("message", "leads one square north or east or west")
    tab.press("Escape")
    board.expect("part('message').textContent", "")
    board.type("typed", *"c3d3", "Enter")
    board.says("message", "the token on c3 is waiting")
    board.expect("part('typed').value", "c3d3")
    assert board.position == start


def test_keys_go_to_the_board_and_never_to_the_notebook(tab):
    board = Board(tab, "sm.Game.load('replay.smz'), replay=True, level=5")
    board.expect("part('marks').children.length > 0")
    board.click("slider", "settings")
    notebook = tab.evaluate(NOTEBOOK)
    controls = "['a1', 'undo', 'typed', 'slider', 'new', 'settings', 'red', 'time'].map(part)"
    board.type("slider", "End", "ArrowLeft")
    board.expect("root.dataset.shown", str(len(recorded_game().moves) - 1))
    board.type("level", "ArrowUp")
    board.expect("part('level').value", "4")
    for index in range(board.ask(f"{controls}.length")):
        for key in ["x", "b", "ArrowUp"]:
            board.ask(f"{controls}[{index}].focus()")
            tab.press(key)
        assert tab.evaluate(NOTEBOOK) == notebook, board.ask(f"{controls}[{index}].outerHTML")
        assert board.ask("root.contains(document.activeElement)")

    board = Board(tab, f"{SMALL}, blue='human'")
    for control, move in [("hint", "a1"), ("undo", "a1"), ("a1", "b1")]:
        board.click(control)
        for key in [*move, "Enter"]:
            tab.press(key)
        board.expect("part('verdict').textContent", f"Last move: {move}.")
    assert tab.evaluate(NOTEBOOK) == notebook


def test_the_notebook_gets_its_shortcuts_and_reopens_with_a_game_or_a_picture(tab):
    board, shell = Board(tab, f"{SMALL}, blue='human'"), "jupyterapp.shell.currentWidget"
    board.click("a1")
    board.says("verdict", "a1")
    still = "document.querySelector('.jp-OutputArea img')"
    assert tab.evaluate(f"{still}.offsetWidth") == 0

    def is_saved_from(name):
        # JupyterLab ignores the key until the save before has made its checkpoint.
        board.type(name, "Control+s")
        return not tab.evaluate(f"{shell}.context.model.dirty")

    for name in ["a1", "typed"]:
        tab.evaluate(f"{shell}.context.model.dirty = true")
        wait_for(functools.partial(is_saved_from, name))
    # JupyterLab's own use for Escape depends on its mode, so the test gives it one.
    for call in [
        "addCommand('escape', { execute: () => (window.escaped = true) })",
        "addKeyBinding({ command: 'escape', keys: ['Escape'], selector: '*' })",
    ]:
        tab.evaluate(f"void jupyterapp.commands.{call}")
    board.type("undo", "Escape")
    wait_for(lambda: tab.evaluate("window.escaped"))

    def reopen():
        tab.evaluate(f"void {shell}.context.save().then(() => (window.saved = true))")
        wait_for(lambda: tab.evaluate("window.saved"))
        tab.visit(tab.evaluate("location.href"))

    played = board.position
    reopen()
    board.expect("root?.dataset.position", str(played))
    board.click("b1")
    board.says("verdict", "b1")
    played = board.position
    board.type("b1", "Shift+Enter")
    board.expect("root?.dataset.shown", "0")

    board.click("c1")
    board.says("verdict", "c1")
    played = board.position
    tab.evaluate(f"void {SESSION}.shutdown().then(() => (window.ended = true))")
    wait_for(lambda: tab.evaluate("window.ended"))
    reopen()
    wait_for(lambda: tab.evaluate("document.body.textContent.includes('model not found')"))
    assert "model not found" not in tab.evaluate("document.body.innerText")
    assert tab.evaluate(f"{still}.offsetWidth") > 200
    assert str(played) in tab.evaluate(f"atob({still}.src.split(',')[1])")


def test_the_form_shows_what_is_in_force_even_while_the_engine_thinks(tab):
    board = Board(tab, "'trails', variant='1-1', time=3600")
    board.click("settings")
    board.type("typed", "D", "4", "Enter")
    board.says("activity", "thinking")
    board.type("time", "-", "1", "Enter")
    board.says("message", "must be seconds")
    board.expect("part('time').value", "3600")
    board.type("time", "0", ".", "2", "Enter")
    board.expect("root.dataset.shown", "3")
    played = board.position

    board.click("new")
    board.choose("game", "cardmaze")
    board.choose("variant", "2")
    board.click("deal")
    board.says("rules", "A folded corner")
    board.click("pause")
    board.choose("red", "engine")
    board.says("activity", "Paused")
    board.click("previous")
    board.shows(played)
    board.expect("[part('red').value, root.dataset.game]", ["human", "trails"])


def test_a_replay_shows_its_review_and_keeps_text_as_text(tab):
    board, game = Board(tab, "sm.Game.load('replay.smz'), replay=True"), recorded_game()
    board.shows(game.start)
    blunder = next(it for it in sm.review(game).moves if it.mark)
    board.says("marks", f"{blunder.number}. {blunder.move}??")
    board.ask("part('marks').firstChild.click()")
    board.says("verdict", f"{blunder.best} was best")
    board.type("slider", "End")
    board.shows(game.position)
    assert board.ask("part('redLead').getAttribute('d')").endswith("L1 -1V0z")
    board.says("comment", NAME)
    board.says("picture", NAME[:4])
    assert board.ask("root.querySelector('img')") is None


@pytest.mark.parametrize(("variant", "window"), [("1", (700, 720)), ("2", (1024, 600))])
def test_the_board_and_what_a_move_needs_fit_the_window(tab, variant, window):
    board = Board(tab, f"'cardmaze', '{variant}'", window=window)
    pane = board.ask("box(root.closest('.jp-WindowedPanel-outer'))")
    boxes = board.ask("['standing', 'picture', 'undo'].map((it) => box(part(it)))")
    assert max(it["bottom"] for it in boxes) - board.ask("box(root).top") <= pane["height"]
    assert max(it["right"] for it in boxes) <= pane["right"]


def test_a_large_variant_is_larger_and_any_size_can_be_set(tab):
    width = "Math.round(box(part('picture')).width)"
    usual = Board(tab, "'cardmaze', '1', seed=1", window=(1600, 900)).ask(width)
    board = Board(tab, "'cardmaze', '3', seed=1", window=(1600, 900))
    assert board.ask(width) > 1.5 * usual
    board.choose("size", "360")
    board.expect(width, 360)


def test_a_busy_kernel_and_a_lost_one_are_shown(tab):
    board = Board(tab, f"{SMALL}, blue='human'")
    # A wait that holds the GIL, since JupyterLab serves widgets beside a cell that only sleeps.
    board.run(1, "import ctypes; ctypes.PyDLL(None).sleep(3)")
    wait_for(lambda: tab.evaluate("document.body.textContent.includes('[*]')"))
    board.click("a1", "b1")
    board.says("connection", "Waiting for the kernel")
    board.expect("[root.dataset.shown, root.dataset.connection]", ["2", "live"])
    tab.evaluate(f"void {SESSION}.restartKernel().then(() => (window.restarted = true))")
    wait_for(lambda: tab.evaluate("window.restarted"))
    board.says("connection", "Disconnected")
