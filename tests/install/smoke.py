"""Plays a game of each kind with an installed stalemaze, outside the checkout."""

import importlib.resources
import sys

import stalemaze as sm
from stalemaze._cli import main

assert sm.__file__.startswith(sys.prefix), f"{sm.__file__} is not the installed package"
BOARD = ("notebook.js", "component/board.js", "component/board.css", "puzzles.smz")
for data in ("py.typed", "_native/__init__.pyi", *(f"_board/{name}" for name in BOARD)):
    assert importlib.resources.files(sm).joinpath(data).is_file(), f"{data} is not installed"

engine = sm.Engine(hash_mb=1)
for start in (sm.trails(seed=1), sm.cardmaze("2", seed=1, limit=30)):
    game = sm.Game(start, seed=1)
    while game.result is None:
        game.play(engine.search(game.position, nodes=100).move)
    assert "<svg" in sm.svg(game.position)
    print(f"{start.game}: {game.result} after {len(game.moves)} moves")

sys.exit(main(["match", "textbook", "random", "--games", "2", "--depth", "1"]))
