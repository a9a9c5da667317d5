"""The engine: search, analysis and proofs."""

from __future__ import annotations

import os
import threading
import weakref
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from .._core.errors import ArgumentTypeError, InvalidArgumentError
from .._native import Position, Searcher, Weights, read_bool
from .pictures import svg
from .shared_proof import prove_on_ray

WeightsSource: TypeAlias = Weights | str | os.PathLike[str]

_PICKLE_VERSION = 1


@dataclass(frozen=True)
class SearchResult:
    """A move with what the search learned of it."""

    move: str
    value: float
    """The mover's expected score after it, from -1 (a loss) to 1 (a win)."""
    proven: bool
    """Whether `value` is exact under best play rather than an estimate."""
    line: list[str]
    """The expected play, starting with `move`. It ends where chance would act."""
    nodes: int
    """Positions visited by the whole search."""
    depth: int
    """The depth finished: plies in Trails, turns in Cardmaze."""
    time: float
    """Seconds taken by the whole search."""
    distance: int | None = None
    """The plies to the end of a proven game of Trails under best play, if they are known."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"distance": None} | state)


class SolvedMoves(list[SearchResult]):
    """What `Engine.solve_moves` gives: a list, which a notebook draws as won and lost squares."""

    def __init__(self, position: Position, results: Iterable[SearchResult] = ()) -> None:
        super().__init__(results)
        self.position = position

    def svg(self, **options: Any) -> str:
        """The position with a mark on each proven win and loss. It takes the options of `svg`."""
        verdicts = {it.move: it.value > 0 for it in self if it.proven and abs(it.value) == 1}
        return svg(self.position, verdicts=verdicts, **options)

    def _repr_svg_(self) -> str:
        return str(self.svg())


class Engine:
    """A player of both games. It keeps what it learns from one search to the next.

    `level` runs from 1 to 10, full strength, and `seed` fixes the mistakes of the lower levels;
    None takes a fresh one.
    `hash_mb` is the memory for the table or the tree. `algorithm` is "minimax", which is each
    game's own search and the stronger at level 10, or "mcts". `weights` is a network of your own:
    the path of a `.nnue` file, `Weights`, or a list with one for each game.

    Searches release the GIL and stop at Ctrl-C. Threads that share an engine take turns.
    A copy or a pickle has the same options and weights, and an empty table.
    """

    def __init__(
        self,
        *,
        threads: int = 1,
        hash_mb: int = 64,
        level: int = 10,
        seed: int | None = 0,
        algorithm: Literal["minimax", "mcts"] = "minimax",
        weights: WeightsSource | Sequence[WeightsSource] | None = None,
    ) -> None:
        self._start(locals())

    def _start(self, options: dict[str, Any]) -> None:
        searcher = Searcher(options)
        self._options = searcher.options()
        self._searcher = searcher
        # Re-entrant, so that a search from a progress callback is refused and does not deadlock.
        self._lock = threading.RLock()
        _engines.add(self)

    @property
    def options(self) -> dict[str, Any]:
        """The settings, such that `Engine(**engine.options)` makes an equal engine."""
        return dict(self._options)

    @property
    def weights(self) -> dict[str, str]:
        """For each game, the `Weights.id` of the network in use."""
        return {weights.game: weights.id for weights in self._searcher.weights()}

    def search(
        self,
        position: Position,
        *,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        progress: Callable[[SearchResult], object] | None = None,
        clock: float | None = None,
        increment: float | None = None,
        moves: Iterable[str] | None = None,
    ) -> SearchResult:
        """The move to play, chosen among `moves` if they are given. A player must be to move.

        The search ends at the first limit reached: `time` in seconds, `nodes` or `depth`. With
        `clock`, the mover's seconds left, and the `increment` that each move adds to them, the
        engine budgets its own time. With no limit it spends its level's fixed number of nodes.

        `progress` gets the best result so far whenever the search has looked further; if it
        raises, so does the search.
        """
        return self._run("search", locals())[0]

    def analyse(
        self,
        position: Position,
        *,
        count: int = 3,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        progress: Callable[[list[SearchResult]], object] | None = None,
        clock: float | None = None,
        increment: float | None = None,
        moves: Iterable[str] | None = None,
    ) -> list[SearchResult]:
        """The best `count` moves, best first, or all if there are fewer. See `search`."""
        return self._run("analyse", locals())

    def evaluate(
        self,
        position: Position,
        *,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
    ) -> float:
        """The expected score of `position.side` in any position, from -1 to 1.

        At a chance node it is the mean over the outcomes, which share the time and the nodes.
        """
        limits, stops_before = dict(locals()), self._searcher.stops()
        with self._lock:
            return self._searcher.evaluate(position, limits, stops_before)

    def solve(
        self,
        position: Position,
        *,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        progress: Callable[[SearchResult], object] | None = None,
        shortest: bool = False,
        checkpoint: str | os.PathLike[str] | None = None,
        ray: bool = False,
    ) -> SearchResult:
        """Tries to prove the result, at full strength whatever the level.

        If a limit comes first, `proven` is false. With no limit, Trails is searched until it is
        proven, and Cardmaze, where few positions can be, for the nodes of level 10.

        The rest is for Trails. `shortest` goes on to the quickest win or the longest defence, and
        its `distance`. Progress is saved in the file `checkpoint` twice a minute, and resumes from
        there with the same `seed`. `ray=True` shares the proof among the machines of a Ray cluster.
        """
        return self._run("solve", locals())[0]

    def solve_moves(
        self,
        position: Position,
        *,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        progress: Callable[[list[SearchResult]], object] | None = None,
        shortest: bool = False,
        checkpoint: str | os.PathLike[str] | None = None,
    ) -> SolvedMoves:
        """Tries to prove each legal move, and gives a result for each, best first. See `solve`.

        The moves share the limits, the table and the checkpoint, and mirror images are proven
        once. With `shortest`, each move gets its own `distance`.
        """
        return SolvedMoves(position, self._run("solve_moves", locals()))

    def set_level(self, level: int) -> None:
        """Changes the level, and keeps what the engine has learned."""
        with self._lock:
            self._searcher.set_level(level)
            self._options = self._searcher.options()

    def stop(self) -> None:
        """Makes every search already asked of this engine return its best result so far.

        Call it from another thread or from a progress callback. Later searches are not affected.
        """
        self._searcher.stop()

    def reset(self, *, seed: int | None = None) -> None:
        """Forgets all earlier searches, and takes a new seed if one is given."""
        with self._lock:
            self._searcher.reset(self._options["seed"] if seed is None else seed)
            self._options = self._searcher.options()

    def _run(self, method: str, arguments: dict[str, Any]) -> list[SearchResult]:
        stops_before = self._searcher.stops()
        position, progress = arguments["position"], arguments["progress"]
        if progress is not None and not callable(progress):
            raise ArgumentTypeError(f"progress must be callable, not {type(progress).__name__}")

        def report(lines: list[Any]) -> None:
            results = [SearchResult(*line) for line in lines]
            if progress is not None and results:
                progress(results if method in ("analyse", "solve_moves") else results[0])

        callback = None if progress is None else report
        with self._lock:
            if read_bool("ray", arguments.get("ray", False)):
                lines = prove_on_ray(self._searcher, position, arguments, callback, stops_before)
            else:
                lines = self._searcher.run(method, position, arguments, callback, stops_before)
        return [SearchResult(*line) for line in lines]

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value!r}" for name, value in self._options.items())
        return f"Engine({settings})"

    def __getstate__(self) -> dict[str, Any]:
        own = {k: v for k, v in vars(self).items() if k not in ("_options", "_searcher", "_lock")}
        return {"version": _PICKLE_VERSION, "options": self.options, "attributes": own}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] != _PICKLE_VERSION:
            raise InvalidArgumentError("this Engine was pickled by a newer stalemaze")
        vars(self).update(state["attributes"])
        self._start(state["options"])


_engines: weakref.WeakSet[Engine] = weakref.WeakSet()


def _replace_busy_engines() -> None:
    """A thread that was searching does not exist in a forked child, and would never let go."""
    for engine in list(_engines):
        if engine._lock.acquire(blocking=False):
            engine._lock.release()
        else:
            engine._start(engine._options)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_replace_busy_engines)
