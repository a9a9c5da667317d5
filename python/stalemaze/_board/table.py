"""A game with its seats, and the thread on which the engine thinks. It knows no widget."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterator
from time import monotonic
from typing import Any

from .. import _seats
from .._engine import Engine, SearchResult
from .._errors import Error, InvalidStateError
from .._game import Game
from .._native import Position, check_limits
from .._pictures import svg
from . import deals

# A long game has thousands of positions to plot, so each gets only a glance.
_GLANCE = {"nodes": 50_000, "time": 0.03}
_PLOT_INTERVAL = 0.25
_ADVISER_HASH_MB = 16


class Table:
    """Takes requests from any thread and never makes one wait for a search.

    `show` gets what the page needs after every change, and `plot` Red's expected score in each
    position, None where it is not yet known.
    """

    def __init__(
        self,
        game: Game,
        seats: dict[str, str],
        engine: Engine,
        *,
        time: float | None,
        delay: float,
        show: Callable[[dict[str, Any]], None],
        plot: Callable[[list[float | None]], None],
    ) -> None:
        check_limits(time=time)
        self._game, self._seats, self._engine = game, seats, engine
        self._time = None if time is None else float(time)
        self._delay = _seats.check_delay(delay)
        self._show, self._plot = show, plot
        self._adviser = Engine(hash_mb=_ADVISER_HASH_MB)
        self._lock = threading.Condition()
        self._positions = _seats.positions(game)
        self._shown = len(game.moves)
        self._values: dict[Position, float] = {}
        self._hint: str | None = None
        self._message = ""
        self._paused = self._evaluating = self._hint_wanted = self._working = self._closed = False
        self._stop_search = engine.stop
        # Counts changes, so that a search or a click from before one is dropped.
        self._version = 0
        self._changed_at = self._plotted_at = monotonic()

    def game(self) -> Game:
        with self._lock:
            return self._game.copy()

    def wait(self, timeout: float | None) -> bool:
        with self._lock:
            return self._lock.wait_for(lambda: not self._working, timeout)

    def handle(self, request: dict[str, Any]) -> None:
        """Carries out what the page asks. A refusal is shown there."""
        actions: dict[str, Callable[..., None]] = {
            "configure": self.configure,
            "deal": self.deal,
            "evaluate": self.evaluate,
            "hint": self.hint,
            "pause": self.pause,
            "play": self.play,
            "play_from_here": self.play_from_here,
            "seek": self.seek,
            "undo": self.undo,
        }
        with self._lock:
            if request.get("version", self._version) != self._version:
                return
            try:
                actions[request["action"]](*request["arguments"])
            except Error as error:
                self._message = str(error)
                self._publish()

    def start(self, *, replay: bool) -> None:
        with self._change():
            if replay:
                self._shown, self._evaluating = 0, True
            else:
                self._note_seats()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._interrupt()

    def play(self, move: str) -> None:
        with self._change():
            self._check_human_to_move()
            self._advance(move)
            self._paused = False

    def undo(self) -> None:
        with self._change():
            if "human" in self._seats.values():
                _seats.undo_human_move(self._game, self._seats)
            else:
                self._game.undo()
                self._paused = True
            self._take(self._game)

    def hint(self) -> None:
        with self._change(hint=True):
            self._check_human_to_move()

    def deal(self, game: str, variant: str) -> None:
        with self._change():
            self._take(Game(deals.deal_like(self._game.start, game, variant)))
            self._values.clear()
            self._paused = False
            self._note_seats()

    def configure(self, red: str, blue: str, level: int, time: float | None) -> None:
        with self._change():
            seats = _seats.seats_of(self._game, red, blue)
            check_limits(time=time)
            if level != self._engine.options["level"]:
                self._engine = Engine(**{**self._engine.options, "level": level})
            self._seats, self._time = seats, time
            self._note_seats()

    def seek(self, moves: int) -> None:
        with self._change():
            self._shown = max(0, min(moves, len(self._positions) - 1))

    def play_from_here(self) -> None:
        with self._change():
            self._take(_seats.at_move(self._game, self._shown))

    def pause(self, paused: bool) -> None:
        with self._change():
            self._paused = paused

    def evaluate(self, wanted: bool) -> None:
        with self._change():
            self._evaluating = wanted

    @contextlib.contextmanager
    def _change(self, *, hint: bool = False) -> Iterator[None]:
        """After a request that was not refused: drops old work, tells the page, starts new work."""
        with self._lock:
            if self._closed:
                raise InvalidStateError("the board is closed")
            yield
            self._hint_wanted = hint
            self._hint, self._message, self._changed_at = None, "", monotonic()
            self._interrupt()
            self._publish()
            if not self._working:
                threading.Thread(target=self._work, name="stalemaze board", daemon=True).start()
                self._working = True

    def _interrupt(self) -> None:
        self._version += 1
        self._stop_search()
        self._lock.notify_all()

    def _take(self, game: Game) -> None:
        self._game, self._positions = game, _seats.positions(game)
        self._shown = len(self._positions) - 1

    def _advance(self, move: str) -> None:
        self._game.play(move)
        self._positions.append(self._game.position)
        self._shown += 1

    def _note_seats(self) -> None:
        _seats.note_seats(self._game, self._seats, self._engine.options["level"])

    def _to_move(self) -> str | None:
        """The seat whose move the board waits for."""
        browsing = self._shown < len(self._positions) - 1
        return None if browsing or self._game.result else self._seats[self._game.position.side]

    def _check_human_to_move(self) -> None:
        if self._to_move() == "engine":
            raise InvalidStateError("it is the engine's turn")
        if self._shown < len(self._positions) - 1:
            raise InvalidStateError("an earlier position is shown: choose Play from here")
        if self._game.result:
            raise InvalidStateError("the game is over")

    def _publish(self) -> None:
        game, to_move = _seats.at_move(self._game, self._shown), self._to_move()
        position = game.position
        self._show(
            {
                "version": self._version,
                "picture": str(svg(game, targets=to_move == "human", arrows=self._hint)),
                "position": str(position),
                "standing": game._standing(),
                "message": self._message,
                "comment": game.comment or "",
                "rules": position._rules(),
                "game": position.game,
                "variant": game.start._variant(),
                **self._seats,
                "level": self._engine.options["level"],
                "time": self._time,
                "to_move": to_move,
                "must_pass": to_move == "human" and position.legal_moves() == ["pass"],
                "thinking": self._hint_wanted or (to_move == "engine" and not self._paused),
                "paused": self._paused,
                "evaluating": self._evaluating,
                "shown": self._shown,
                "moves": len(self._positions) - 1,
            }
        )
        self._publish_values()

    def _publish_values(self) -> None:
        self._plotted_at = monotonic()
        self._plot([self._values.get(it) for it in self._positions] if self._evaluating else [])

    def _work(self) -> None:
        with self._lock:
            try:
                while not self._closed and self._do_next_job():
                    pass
            except Error as error:
                self._message, self._paused, self._hint_wanted = str(error), True, False
                self._publish()
            finally:
                self._working = False
                self._lock.notify_all()

    def _do_next_job(self) -> bool:
        if self._hint_wanted:
            self._give_hint()
        elif self._to_move() == "engine" and not self._paused:
            version = self._version
            # One for each move keeps the plot abreast of two engines.
            self._evaluate_one()
            if version == self._version:
                self._make_move()
        elif not self._evaluate_one():
            self._publish_values()
            return False
        return True

    def _search(self, engine: Engine, position: Position, **limits: Any) -> SearchResult | None:
        """Searches with the lock released. None if anything has changed meanwhile."""
        version = self._version
        self._stop_search = engine.stop

        def stop_if_stale(_: SearchResult) -> None:
            # A change may come just before the search begins, when `stop` does nothing yet.
            if version != self._version:
                engine.stop()

        self._lock.release()
        try:
            best = engine.search(position, progress=stop_if_stale, **limits)
        finally:
            self._lock.acquire()
        return best if version == self._version else None

    def _give_hint(self) -> None:
        if best := self._search(self._adviser, self._game.position, time=self._time):
            self._hint, self._message, self._hint_wanted = best.move, f"Hint: {best.move}", False
            self._publish()

    def _make_move(self) -> None:
        version = self._version
        best = self._search(self._engine, self._game.position, time=self._time)
        # Each position stays in sight for a moment, so that a turn's moves appear one by one.
        rest = self._changed_at + self._delay - monotonic()
        if best and not self._lock.wait_for(lambda: version != self._version, max(rest, 0)):
            with self._change():
                self._advance(best.move)

    def _evaluate_one(self) -> bool:
        """False if no position lacks its value."""
        unknown = (it for it in self._positions if it not in self._values)
        position = next(unknown, None) if self._evaluating else None
        if position is None:
            return False
        if position.result:
            self._values[position] = {"red": 1.0, "draw": 0.0, "blue": -1.0}[position.result]
        elif best := self._search(self._adviser, position, **_GLANCE):
            self._values[position] = round(best.value if position.side == "red" else -best.value, 3)
        if monotonic() > self._plotted_at + _PLOT_INTERVAL:
            self._publish_values()
        return True
