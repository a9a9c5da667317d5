"""`make bench-solver`: the Trails solver beside a release, and the results in docs/solver.md."""

import argparse
import itertools
import json
import os
import statistics
import subprocess
import sys

from sprt import ROOT, check_out, git
from tqdm import tqdm

import stalemaze as sm

ANSWER = """
import dataclasses, json, sys, stalemaze as sm
method, seconds, position = sys.argv[1:]
result = getattr(sm.Engine(), method)(sm.Position(position), time=float(seconds))
print(json.dumps(dataclasses.asdict(result)))
"""


def positions(free, arguments):
    """Those of the ladder, which the solver was tuned on, or with --seed fresh ones."""
    if arguments.seed is not None:
        return list(itertools.islice(middle_games(free, arguments.seed), arguments.count))
    rows = map(json.loads, (ROOT / "tests/vectors/ladder.jsonl").read_text().splitlines())
    return [sm.Position(row["position"]) for row in rows if row["free"] == free][: arguments.count]


def release(commit, method, seconds):
    """A function from a position to that commit's result."""
    tree = check_out(git("rev-parse", "--short=12", commit).decode().strip())
    if not (tree / "site").exists():
        install = ["-m", "pip", "install", "--quiet", "--no-deps", "--target", tree / "site", tree]
        subprocess.run([sys.executable, *install], check=True)

    def answer(position):
        command = [sys.executable, "-c", ANSWER, method, str(seconds), str(position)]
        text = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(tree / "site")})
        return sm.SearchResult(**json.loads(text))

    return answer


def solver(seconds, **options):
    return lambda position: sm.Engine(**options).solve(position, time=seconds)


def compare(solvers, arguments):
    """A position that stays open counts with the time that it was given."""
    for free in arguments.free:
        rows = [[solve(it) for solve in solvers.values()] for it in positions(free, arguments)]
        assert all(len({it.value for it in row if it.proven}) <= 1 for row in rows)
        means = []
        for name, results in zip(solvers, zip(*rows, strict=True), strict=True):
            means.append(statistics.geometric_mean(it.time for it in results))
            proven = f"{sum(it.proven for it in results)} of {len(rows)} proven"
            print(f"{free} free, {name}: {means[-1]:.3f} s, {proven}", flush=True)
        if len(means) == 2:
            print(f"{free} free: {means[0] / means[1]:.2f} times faster", flush=True)


def speed(arguments):
    base = release(arguments.base, "solve", arguments.time)
    compare({arguments.base: base, "now": solver(arguments.time)}, arguments)


def threads(arguments):
    compare({f"{it} threads": solver(arguments.time, threads=it) for it in (1, 2)}, arguments)


def reach(arguments):
    compare({"2 threads": solver(arguments.time, threads=2)}, arguments)


def middle_games(free, first_seed):
    """Default games that level 7 has played down to so many free squares."""
    player = sm.Engine(level=7, hash_mb=1)
    for seed in itertools.count(first_seed):
        position = sm.trails(seed=seed)
        while position.result is None and str(position).count(".") > free:
            position = position.play(player.search(position).move)
        if position.result is None and str(position).count(".") == free:
            yield position


def mistakes(arguments):
    base, judge = release(arguments.base, "search", arguments.time), sm.Engine(hash_mb=256)
    players = {arguments.base: base, "now": lambda it: sm.Engine().search(it, time=arguments.time)}
    for free in arguments.free:
        won = (it for it in middle_games(free, arguments.seed or 0) if judge.solve(it).value == 1)
        losing = dict.fromkeys(players, 0)
        for position in tqdm(itertools.islice(won, arguments.count), total=arguments.count):
            for name, search in players.items():
                after = position.play(search(position).move)
                losing[name] += after.result is None and judge.solve(after).value == 1
        print(f"{free} free, losing moves in {arguments.count} won positions: {losing}")


def mirrored(position):
    game, rows, *rest = str(position).split()
    return sm.Position(" ".join([game, "/".join(it[::-1] for it in rows.split("/")), *rest]))


def prove_twice(name, start, arguments):
    """The second proof is of a mirror image, and has other hash keys."""
    options = {"threads": arguments.threads, "hash_mb": arguments.hash_mb}
    best, verdict = solver(arguments.time, **options)(start), "open"
    if best.proven:
        verdict = f"Red by {best.move}" if best.value == 1 else "Blue"
        claim = start.play(best.move) if best.value == 1 else start
        again = solver(arguments.time, seed=1, **options)(mirrored(claim))
        assert not again.proven or again.value == -1
        verdict += ", confirmed" if again.proven else ", not confirmed"
    print(f"{name}: {verdict}; {best.nodes:,} nodes, {best.time:.1f} s", flush=True)


def boards(arguments):
    for size, variant in itertools.product(arguments.names, ("1-1", "2-1", "3-1")):
        width, height = map(int, size.split("x"))
        prove_twice(f"{size} {variant}", sm.trails(variant, width=width, height=height), arguments)


def deals(arguments):
    for name in arguments.names:
        variant, seed = name.split(":")
        prove_twice(name, sm.trails(variant, seed=int(seed)), arguments)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    for run, free, count, time in [
        (speed, [36, 40], 30, 120),
        (threads, [36, 40], 30, 120),
        (reach, [44], 20, 10),
        (mistakes, [36], 200, 0.05),
    ]:
        command = commands.add_parser(run.__name__)
        command.set_defaults(run=run)
        command.add_argument("--base", default="9d26894")
        command.add_argument("--seed", type=int, help="of fresh positions")
        command.add_argument("--free", type=int, nargs="+", default=free)
        command.add_argument("--count", type=int, default=count)
        command.add_argument("--time", type=float, default=time)
    for run, example in [(boards, "a size, such as 6x5"), (deals, "variant:seed, such as 1-4:7")]:
        command = commands.add_parser(run.__name__)
        command.set_defaults(run=run)
        command.add_argument("names", nargs="+", help=example)
        command.add_argument("--time", type=float)
        command.add_argument("--threads", type=int, default=1)
        command.add_argument("--hash-mb", type=int, default=1024)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
