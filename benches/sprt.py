"""`make sprt`: the working tree's engine against that of a commit.

Both are built as UGI programs. The games go to a file that is named after the two programs and the
settings, so the same command goes on where it stopped.
"""

import argparse
import hashlib
import io
import math
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import numpy as np

import stalemaze as sm

ROOT = Path(__file__).parents[1]
WORK = ROOT / "build/sprt"
# The normal approximation would claim too much from fewer.
GAMES_FOR_LUCK = 60


def git(*arguments):
    return subprocess.run(["git", *arguments], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout


def build(tree):
    """The tree's program, copied so that a later build cannot change it in mid-match."""
    command = ["cargo", "build", "--quiet", "--release", "-p", "stalemaze-engine", "--bins"]
    subprocess.run([*command, "--target-dir", tree / "target"], cwd=tree, check=True)
    built = Path(shutil.which("stalemaze-ugi", path=tree / "target/release"))
    kept = WORK / (hashlib.sha256(built.read_bytes()).hexdigest()[:12] + built.suffix)
    return kept if kept.exists() else Path(shutil.copy(built, kept))


def check_out(commit):
    tree = WORK / commit
    if not (tree / "ready").exists():
        with tarfile.open(fileobj=io.BytesIO(git("archive", commit))) as archive:
            archive.extractall(tree)
        (tree / "ready").touch()
    return tree


def luck_of_red(game, engine):
    """How much the rolls and shows gave Red beyond their expectation, in points.

    Each term has a mean of zero however poor the evaluation is, so taking it out adds no bias.
    """

    def for_red(position):
        value = engine.evaluate(position, nodes=1)
        return value if position.side == "red" else -value

    luck, before = 0.0, game.start
    for ply, after in game.to_game().history:
        if before.turn == "chance":
            odds = dict(before.chance_outcomes())
            values = {outcome: for_red(before.play(outcome)) for outcome in odds}
            luck += values[ply] - sum(odds[it] * values[it] for it in odds)
        before = after
    return luck / 2


def score_without_luck(result):
    """The score of `a` with the luck taken out, and the margin of its 95% interval.

    The luck is a control variate: it is weighed by how well it predicts the pairs' scores.
    """
    engine, games = sm.Engine(hash_mb=1), []
    for game in result.games:
        score = {result.a: 1, None: 0.5, result.b: 0}[game.winner]
        games.append((score, luck_of_red(game, engine) * (1 if game.red == result.a else -1)))
    scores, luck = np.reshape(games, (-1, 2, 2)).mean(axis=1).T
    weight = np.cov(scores, luck)[0, 1] / luck.var(ddof=1) if luck.any() else 0
    skill = scores - weight * luck
    return skill.mean(), 1.96 * skill.std(ddof=2) / math.sqrt(len(skill))


def read_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "base", nargs="?", default="9d26894", help="the commit to play against (the last release)"
    )
    deal = parser.add_argument_group("the games, as in stalemaze match")
    deal.add_argument("--game", choices=["trails", "cardmaze"], default="trails")
    deal.add_argument("--variant")
    for name in ("width", "height", "walls", "limit"):
        deal.add_argument(f"--{name}", type=int)
    deal.add_argument("--random-opening", action=argparse.BooleanOptionalAction, default=True)
    deal.add_argument("--opening-moves", type=int, default=0)
    deal.add_argument("--seed", type=int, default=1)
    both = parser.add_argument_group("both engines; without a limit or a level, 1 s + 10 ms")
    both.add_argument("--nodes", type=int, help="for each move")
    both.add_argument("--time", type=float, help="seconds for each move")
    both.add_argument("--clock", type=float, help="seconds for each game")
    both.add_argument("--increment", type=float)
    both.add_argument("--level", type=int)
    both.add_argument("--algorithm", choices=["minimax", "mcts"])
    both.add_argument("--hash-mb", type=int, dest="hash")
    both.add_argument("--search-threads", type=int)
    run = parser.add_argument_group("the run, which may change when it is resumed")
    run.add_argument("--games", type=int, default=20_000, help="at most")
    run.add_argument("--threads", type=int, help="games played at once")
    run.add_argument("--elo", type=float, nargs=2, default=(0, 10), help="of H0 and H1")
    run.add_argument("--no-test", action="store_true", help="play all the games")
    return vars(parser.parse_args())


def main():
    settings = read_arguments()
    commit = git("rev-parse", "--short=12", "--verify", settings.pop("base") + "^{commit}")
    commit, elo = commit.decode().strip(), settings.pop("elo")
    run = {name: settings.pop(name) for name in ("games", "threads")}
    run["sprt"] = None if settings.pop("no_test") else sm.Sprt(*elo)
    if all(settings[limit] is None for limit in ("nodes", "time", "clock", "increment", "level")):
        settings |= {"clock": 1.0, "increment": 0.01}
    options = {name: settings.pop(name) for name in ("level", "algorithm", "hash")}
    options["threads"] = settings.pop("search_threads")
    options = {name: value for name, value in options.items() if value is not None}

    WORK.mkdir(parents=True, exist_ok=True)
    programs = {"working tree": build(ROOT), commit: build(check_out(commit))}
    key = repr((settings, options, [it.name for it in programs.values()]))
    path = WORK / f"{commit}-{hashlib.sha256(key.encode()).hexdigest()[:12]}.smz"
    print(f"The games go to {path.relative_to(ROOT)}", flush=True)
    players = [
        sm.Entrant(sm.External([program], options=options), name=name)
        for name, program in programs.items()
    ]
    # Neither program keeps anything from one game for the next.
    result = sm.match(*players, path=path, independent_dice=False, **settings, **run)
    print(result)
    if settings["game"] == "cardmaze" and len(result.games) >= GAMES_FOR_LUCK:
        (score, margin), (low, high) = score_without_luck(result), result.score_interval
        if 0 < 2 * margin < high - low:
            print(f"Without luck: {score:.1%} ({score - margin:.1%} to {score + margin:.1%})")
        else:
            print("Taking the luck out does not narrow the interval.")


if __name__ == "__main__":
    try:
        main()
    except (sm.Error, subprocess.CalledProcessError) as error:
        sys.exit(f"sprt: {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from here.")
