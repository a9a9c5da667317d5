"""The packed file, installed outside the checkout, in Node and under Vite."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import stalemaze as sm

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
TOOLS = ROOT / "web/node_modules/.bin"
SMALL = sm.Position("trails ..../.x../..../.... r long rb")


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    shutil.copytree(HERE / "app", folder, dirs_exist_ok=True)
    (folder / "package.json").write_text('{"type": "module", "private": true}')
    run(folder, "npm", "install", "--offline", "--no-audit", ROOT / "dist/stalemaze-npm.tgz")
    return folder


def native_deals():
    for game, options in [
        ("trails", {"variant": "2-3", "width": 11, "shared_jump": True}),
        ("cardmaze", {"variant": "2", "die": 4, "wait": 1, "may_stop": True}),
        ("cardmaze", {"fair": True}),
    ]:
        spelt = {re.sub("_(.)", lambda it: it[1].upper(), name): it for name, it in options.items()}
        text = str(getattr(sm, game)(seed=2**63 + 5, **options))
        yield {"game": game, "options": {**spelt, "seed": str(2**63 + 5)}, "text": text}


def native_searches():
    for seed, start in enumerate([sm.trails(seed=1), sm.trails(width=10), sm.cardmaze("2")]):
        game, player = sm.Game(start, seed=seed), sm.Engine(level=3)
        for _ in range(5):
            game.play(player.search(game.position).move)
        for options in [{"level": 2, "seed": seed}, {"level": 10}, {"algorithm": "mcts"}]:
            best = sm.Engine(**options).search(game.position, nodes=5000)
            search = {"position": str(game.position), "options": options, "nodes": 5000}
            yield {**search, "expected": [best.move, best.nodes, best.value]}


def native_game():
    game = next(sm.read_games(ROOT / "tests/samples/record-1.smz"))
    moves = sm.review(game, nodes=2000).moves
    return {
        "record": str(game),
        "picture": sm.svg(game, size=300, heat={"a1": 1}, caption="<b>"),
        "marks": [it.mark for it in moves],
        "losses": [f"{it.loss:.3f}" for it in moves],
    }


def test_in_node(project):
    native = {
        "deals": list(native_deals()),
        "searches": list(native_searches()),
        "game": native_game(),
        "puzzles": [it.line for it in sm.puzzles(2, seed=1, difficulty=2, width=6)],
        "solved": {it.move: it.value for it in sm.Engine().solve_moves(SMALL)},
    }
    (project / "native.json").write_text(json.dumps(native))
    run(project, "node", shutil.copy(HERE / "package.test.mjs", project))


def test_the_version_is_the_engines(project):
    manifest = json.loads((project / "node_modules/stalemaze/package.json").read_text())
    assert manifest["version"] == sm.__version__


def test_the_manuals_samples_run(project):
    samples = re.findall(r"(?s)```js\n(.*?)```", (ROOT / "docs/web.md").read_text("utf-8"))
    printed = run(project, "node", "--input-type=module", "-e", "".join(samples))
    assert sm.Engine().search(sm.trails(seed=7).play("d4"), nodes=20000).move in printed


def test_the_types_need_nothing_else(project):
    options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"]
    run(project, TOOLS / "tsc", *options, "main.ts")


def check_app(browser, url):
    best = sm.Engine().search(sm.trails(seed=7).play("d4"), nodes=20000)
    with browser.new_page() as page:
        page.goto(url)
        page.wait_for_function("'outcome' in window")
        assert page.evaluate("outcome") == [best.move, best.nodes, None, "human", False]


def test_in_a_page_that_vite_has_built(project, browser, serve):
    assert "node:" not in run(project, TOOLS / "vite", "build")
    check_app(browser, serve(project / "dist").url)


def test_under_vites_own_server(project, browser):
    command = [TOOLS / "vite", "--host", "127.0.0.1"]
    with subprocess.Popen(command, cwd=project, stdout=subprocess.PIPE, text=True) as vite:
        try:
            plain = (re.sub(r"\x1b\[\d+m", "", line) for line in vite.stdout)
            check_app(browser, next(line for line in plain if "http:" in line).split()[-1])
        finally:
            vite.terminate()
