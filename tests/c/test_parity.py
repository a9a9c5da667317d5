"""C++, and so C, has Python's defaults and plays Python's games."""

from header import ROOT

import stalemaze as sm


def played(start, level):
    engine, game = sm.Engine(level=level), sm.Game(start, seed=1)
    while game.result is None:
        game.play(engine.search(game.position, nodes=400).move)
    return f"{game}{sm.svg(game)}"


def test_the_same_settings_give_the_same_games(kit, tmp_path):
    engine, trails = sm.Engine(), sm.trails(seed=7)
    expected = "{threads} {hash_mb} {level} {seed}\n".format(**engine.options)
    expected += f"{trails}\n{sm.cardmaze(seed=7)}\n"
    for line in engine.analyse(trails.play("d4").play("e6")):
        expected += f"{line.move} {line.nodes}\n"
    for level in (1, 4, 7, 10):
        expected += 2 * (played(trails, level) + played(sm.cardmaze("2", seed=7, limit=12), level))
    printed = kit.run(kit.build(ROOT / "tests/c/parity.cpp", tmp_path))
    assert printed.splitlines() == expected.splitlines()
