"""The thread on which a board's engine works, and which holds memory only while it does."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterator
from typing import Any

from .._native import Position
from .._play.engine import Engine, SearchResult


class Thinker:
    """Runs jobs under `lock`, which it lets go of while it searches.

    `do_job` does the next job, and returns false when there is none. `rest` is then called.
    """

    def __init__(
        self, lock: threading.Condition, do_job: Callable[[], bool], rest: Callable[[], None]
    ) -> None:
        self._lock, self._do_job, self._rest = lock, do_job, rest
        self._engine: Engine | None = None
        self._interruptions = 0
        self.working = False

    def interrupt(self) -> None:
        """Drops any search under way. Call it with the lock held."""
        self._interruptions += 1
        if self._engine is not None:
            self._engine.stop()
        self._lock.notify_all()

    def wake(self) -> None:
        """Interrupts, and looks for jobs afresh."""
        self.interrupt()
        if not self.working:
            threading.Thread(target=self._work, name="stalemaze board", daemon=True).start()
            self.working = True

    def search(
        self, position: Position, *, level: int = 10, seed: int = 0, **limits: Any
    ) -> SearchResult | None:
        """The best move, or None if the search was interrupted."""
        before = self._interruptions
        engine = self._engine = self._engine or Engine(level=level, seed=seed)
        if engine.options["seed"] != seed:
            engine.reset(seed=seed)
        if engine.options["level"] != level:
            engine.set_level(level)

        def stop_if_stale(_: SearchResult) -> None:
            # A change may come just before the search begins, when `stop` does nothing yet.
            if before != self._interruptions:
                engine.stop()

        with self.unlocked():
            best = engine.search(position, progress=stop_if_stale, **limits)
        return best if before == self._interruptions else None

    def sleep(self, seconds: float) -> bool:
        """False if it was interrupted."""
        before = self._interruptions
        return not self._lock.wait_for(lambda: before != self._interruptions, max(seconds, 0))

    @contextlib.contextmanager
    def unlocked(self) -> Iterator[None]:
        self._lock.release()
        try:
            yield
        finally:
            self._lock.acquire()

    def _work(self) -> None:
        with self._lock:
            try:
                while self._do_job():
                    pass
            finally:
                # A notebook keeps every board that a cell has ever made.
                self._engine, self.working = None, False
                self._rest()
                self._lock.notify_all()
