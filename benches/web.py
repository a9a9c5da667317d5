"""The JavaScript package's speed in Node beside the native engine's, on the same searches."""

import json
import subprocess
import time
from pathlib import Path

import stalemaze as sm

PACKAGE = Path(__file__).parents[1] / "web/dist/node.js"
NODES = {"trails": 300_000, "cardmaze": 100_000}
SCRIPT = """
const [entry, searches] = process.argv.slice(1);
const sm = await (await import(entry)).load();
const found = [];
const engine = new sm.Engine();
for (const [text, nodes] of JSON.parse(searches)) {
  const before = process.cpuUsage();
  const { move, nodes: spent } = await engine.search(new sm.Position(text), { nodes });
  const { user, system } = process.cpuUsage(before);
  found.push([move, spent, (user + system) / 1e6]);
}
console.log(JSON.stringify(found));
"""


def positions(name):
    for seed in range(12):
        game, player = sm.Game(getattr(sm, name)(seed=seed), seed=seed), sm.Engine(level=6)
        for _ in range(6 if name == "trails" else 40):
            if game.result is None:
                game.play(player.search(game.position).move)
        if game.result is None:
            yield game.position


def natively(searches):
    engine = sm.Engine()
    for text, nodes in searches:
        before = time.process_time()
        best = engine.search(sm.Position(text), nodes=nodes)
        yield [best.move, best.nodes, time.process_time() - before]


for name, nodes in NODES.items():
    searches = [(str(position), nodes) for position in positions(name)]
    node = ["node", "--input-type=module", "-e", SCRIPT, PACKAGE.as_uri(), json.dumps(searches)]
    runs = [list(natively(searches)), json.loads(subprocess.check_output(node))]
    same = sum(ours[:2] == theirs[:2] for ours, theirs in zip(*runs, strict=True))
    # The first two searches pay for the network and for compiling.
    native, web = (sum(it[1] for it in run[2:]) / sum(it[2] for it in run[2:]) for run in runs)
    print(
        f"{name}: {native:,.0f} nodes a CPU second natively and {web:,.0f} in WebAssembly "
        f"({web / native:.0%}); the same move and nodes in {same} of {len(searches)}"
    )
