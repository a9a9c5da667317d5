"""`make bench-clock`: time management, and what the protocol costs. It needs a quiet machine."""

import argparse
import statistics

import stalemaze as sm

CLOCK = {"clock": 0.5, "increment": 0.005}
# A Trails move and its answer fill about this many squares, over a whole game between engines.
SQUARES_PER_ROUND = 2.4


class EvenSplit(sm.Engine):
    """Spreads its clock evenly over the moves that a game of Trails is expected to have left."""

    squares_per_round = SQUARES_PER_ROUND

    def search(self, position, *, clock, increment, **_):
        moves_to_go = str(position).count(".") / self.squares_per_round + 1
        return super().search(position, time=min(clock / moves_to_go + increment, clock / 2))


class EarlySplit(EvenSplit):
    """Expects a third fewer moves, and so also spends most of its clock while the game is open."""

    squares_per_round = 3.5


def report(measure, found, target, met):
    print(f"{measure}: {found}; target {target} {'met' if met else 'MISSED'}", flush=True)


def mean_time(result, name):
    times = []
    for game in result.games:
        plies = [(None, game.start), *game.to_game().history]
        movers = [position.turn for _, position in plies if position.turn != "chance"]
        times += [
            time
            for time, side in zip(game.times, movers, strict=False)
            if getattr(game, side) == name
        ]
    return statistics.mean(times)


def overhead(program, options):
    """Both sides are level 1, which searches alike in or out of the process."""
    for game, games in (("trails", 200), ("cardmaze", 20)):
        other = sm.External([program], options={"level": 1})
        run = options | CLOCK | {"games": games, "threads": 1}
        result = sm.match(other, sm.Engine(level=1), game, **run)
        extra = mean_time(result, result.a) - mean_time(result, result.b)
        met = extra < 2e-4 and not any(it.forfeit for it in result.games)
        report(f"{game}, the protocol's time a move", f"{extra * 1e3:.3f} ms", "0.2 ms", met)


def flags(program, options):
    for game in ("trails", "cardmaze"):
        result = sm.match(sm.External([program]), sm.Engine(), game, **options, **CLOCK)
        lost = sum(it.ending != "rules" for it in result.games)
        report(f"{game}, lost on time in {len(result.games)} games", lost, 0, lost == 0)


def against(split, name, options):
    result = sm.match(sm.Engine(), sm.Entrant(split, name=name), **options, **CLOCK)
    lost = sum(it.ending != "rules" for it in result.games)
    report(f"trails, {lost} lost on time", result, "above 50%", result.score_interval[0] > 0.5)


def even_split(_, options):
    against(EvenSplit(), "even split", options)


def early_split(_, options):
    against(EarlySplit(), "early split", options)


def main():
    rows = {row.__name__: row for row in (overhead, flags, even_split, early_split)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the path of stalemaze-ugi")
    parser.add_argument("--rows", nargs="+", choices=rows, default=rows)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--threads", type=int, default=1, help="games played at once")
    parser.add_argument("--seed", type=int)
    arguments = parser.parse_args()
    options = {name: getattr(arguments, name) for name in ("games", "threads", "seed")}
    for name in arguments.rows:
        rows[name](arguments.program, options)


if __name__ == "__main__":
    main()
