"""The tour in a real kernel, and the board in Chromium against JupyterLab on loopback."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path

import nbclient
import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

import stalemaze as sm

ROOT = Path(__file__).parents[2]
PATIENCE_MS = 120_000
NAME = "<img src=x onerror=alert(1)>"
CELLS = {
    "trails": "sm.Board(sm.trails(width=5, height=5, walls=2, seed=1), time=0.01, delay=0.05)",
    "cardmaze": "sm.Board('cardmaze', seed=1, blue='human')",
    "thinking": "sm.Board('trails', variant='1-1', time=3600)",
    "replay": "sm.Board(sm.Game.load('replay.smz'), replay=True)",
}
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
CENTRES = """(board, spots) => spots.map((spot) => {
    board.scrollIntoView({ block: "nearest" });
    const box = board.querySelector(`[data-spot=${spot}]`).getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
})"""
CLICKS_OF_MOVE = """(board, move) => {
    const { from, to } = board.querySelector(`[data-move=${move}]`).dataset;
    return [board.dataset.shown, board.dataset.position.startsWith("trails") ? [to] : [from, to]];
}"""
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
    assert kinds.count("image/svg+xml") >= 5
    assert [output for output in outputs if output.get("name") == "stderr"] == []
    assert kinds.count("application/vnd.jupyter.widget-view+json") >= 2


def recorded_game():
    game = next(sm.read_games(ROOT / "tests/samples/record-1.smz"))
    game.tags["Red"] = game.comment = NAME
    return game


@pytest.fixture(scope="module")
def chromium():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        refuse = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        refuse("needs chromium on PATH, or its path in CHROMIUM")
    return found


@pytest.fixture(scope="module")
def notebook_url(chromium, tmp_path_factory):
    folder, token = tmp_path_factory.mktemp("lab"), secrets.token_hex()
    recorded_game().save(folder / "replay.smz")
    cells = [nbformat.v4.new_code_cell(f"import stalemaze as sm; {it}") for it in CELLS.values()]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / "boards.ipynb")
    environment = {**os.environ, **own_jupyter(folder), "JUPYTER_TOKEN": token}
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
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (info := "".join(it.read_text() for it in runtime.glob("jpserver-*.json"))):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield f"http://127.0.0.1:{json.loads(info)['port']}/lab/tree/boards.ipynb?token={token}"
    finally:
        server.terminate()
        server.wait(60)


@pytest.fixture(scope="module")
def boards(chromium, notebook_url):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        # Tall enough for every board, since JupyterLab draws only the cells in sight.
        page = browser.new_page(viewport={"width": 1200, "height": 3000})
        page.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        page.goto(notebook_url)
        page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel
                ?.status === "idle" """
        )
        page.evaluate("() => { window.jupyterapp.commands.execute('notebook:run-all-cells') }")
        expect(page.locator(".smz-board")).to_have_count(len(CELLS))
        yield {name: Page(page.locator(".smz-board").nth(at)) for at, name in enumerate(CELLS)}
        browser.close()


class Page:
    """One board, as a person sees and clicks it."""

    def __init__(self, root):
        self.root = root

    def __getitem__(self, part):
        return self.root.locator(f"[data-part={part}]")

    @property
    def position(self):
        return sm.Position(self.root.get_attribute("data-position"))

    def shows(self, position):
        expect(self.root).to_have_attribute("data-position", str(position))

    def click(self, *spots):
        """With the bare mouse: a locator's checks would take longer than all the rest."""
        for x, y in self.root.evaluate(CENTRES, spots):
            self.root.page.mouse.click(x, y)

    def play(self, move):
        """Clicks a move, and waits until it is a human's turn again or the game is over."""
        if move == "pass":
            shown = self.root.get_attribute("data-shown")
            self["pass"].click()
        else:
            shown, spots = self.root.evaluate(CLICKS_OF_MOVE, move)
            self.click(*spots)
        waiting = f"[data-shown='{shown}'], [data-to-move=engine]"
        self.root.and_(self.root.page.locator(waiting)).wait_for(state="detached")


def test_a_whole_game_of_trails_against_the_engine(boards):
    board = boards["trails"]
    start = board.position
    board.click(next(square for square, cell in start.view().cells.items() if cell == "wall"))
    expect(board["message"]).to_contain_text("illegal move")
    board["hint"].click()
    expect(board.root.locator(".smz-arrow")).to_have_count(1)
    board.play(start.legal_moves()[0])
    board["undo"].click()
    board.shows(start)
    while (position := board.position).result is None:
        legal = position.legal_moves()
        special = [move for move in legal if position.move_kind(move) == "special_jump"]
        assert board.root.locator("[data-kind=special_jump]:visible").count() == len(special)
        board.play(legal[len(legal) // 2])
    expect(board["standing"]).to_contain_text(f"{position.result.title()} wins")


def test_a_whole_game_of_cardmaze_between_two_people(boards):
    board, record = boards["cardmaze"], sm.Game.load(CARDMAZE_GAME)
    game, kinds = sm.Game(record.start, seed=record.seed), set()
    expect(board["standing"]).to_contain_text(f"Red rolled {game.history[0][0][-1]}")
    for move in record.moves:
        kinds.add(game.position.move_kind(move))
        board.play(move)
        game.play(move)
        assert board.position == game.position
    assert kinds >= {"enter", "step", "rotate", "arrive", "pass"}
    expect(board["standing"]).to_contain_text(f"{record.result.title()} wins")


def test_the_page_answers_while_the_engine_thinks(boards):
    board = boards["thinking"]
    start = board.position
    board["typed"].fill("D4")
    board["typed"].press("Enter")
    expect(board["thinking"]).to_be_visible()
    board["undo"].click()
    board.shows(start)
    board["game"].select_option("cardmaze")
    board["variant"].select_option("2")
    board["deal"].click()
    board.root.get_by_text("Rules").click()
    expect(board["rules"]).to_contain_text("turns over")
    board["time"].fill("0.01")
    board["time"].blur()
    board["red"].select_option("engine")
    expect(board["standing"]).to_contain_text("Blue")
    board["pause"].click()
    expect(board["thinking"]).to_be_hidden()


def test_replay_has_a_slider_and_a_plot_and_keeps_text_as_text(boards):
    board, game = boards["replay"], recorded_game()
    board.shows(game.start)
    board["forward"].click()
    board.shows(game.history[0][1])
    board["slider"].press("End")
    board.shows(game.position)
    expect(board["value"]).to_contain_text("+1.00")
    assert board["redLead"].get_attribute("d").endswith("L1 -1V0z")
    expect(board["comment"]).to_have_text(NAME)
    expect(board["picture"]).to_contain_text(NAME[:4])
    assert board.root.locator("img").count() == 0
