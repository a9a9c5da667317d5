"""What the board does with each request, and what its engine does next. It knows no widget."""

from __future__ import annotations

import contextlib
import random
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from time import monotonic
from typing import Any

from .. import _seats
from .._core.errors import Error, InvalidArgumentError, InvalidStateError
from .._play.game import Game
from .._play.pictures import svg
from .._play.review import watched_review
from . import deals
from .sitting import Sitting
from .thinker import Thinker

# A long game has thousands of positions to plot, so each gets only a glance.
_GLANCE: dict[str, Any] = {"nodes": 50_000, "time": 0.03}
_PROGRESS_INTERVAL = 0.25
_REQUESTS = (
    "back click deal evaluate hint pause play play_from_here resign review roll seek set undo"
)


class _Superseded(Exception):
    """Ends a review that is no longer wanted."""


class Table:
    """Takes requests from any thread and never makes one wait for a search.

    `show` gets what the page needs after every change.
    """

    def __init__(self, sitting: Sitting, delay: float, show: Callable[[dict[str, Any]], None]):
        self._now, self._delay, self._show = sitting, _seats.check_delay(delay), show
        self._earlier: deque[Sitting] = deque()
        self._lock = threading.Condition()
        self._thinker = Thinker(self._lock, self._do_next_job, self._publish)
        self._selected: str | None = None
        self._hint: str | None = None
        self._message = ""
        self._paused = self._evaluating = self._hint_wanted = self._closed = False
        # The part that is done, while a review is wanted.
        self._reviewing: float | None = None
        # A click is stale if the engine has moved since its user last saw the board.
        self._engine_moves = self._serial = 0
        self._changed_at = self._published_at = monotonic()

    def game(self) -> Game:
        with self._lock:
            return self._now.game.copy()

    def wait(self, timeout: float | None) -> bool:
        with self._lock:
            return self._lock.wait_for(lambda: not self._thinker.working, timeout)

    def handle(self, action: str, arguments: list[Any], version: int | None) -> None:
        """Carries out what the page asks. A refusal is shown there."""
        with self._lock:
            try:
                if action not in _REQUESTS.split():
                    raise InvalidArgumentError(f"the board cannot {action!r:.40}")
                if version not in (None, self._engine_moves):
                    raise InvalidStateError("the engine moved before that arrived: look again")
                getattr(self, action)(*arguments)
            except Error as error:
                self._message = str(error)
                self._publish()

    def start(self, *, replay: bool) -> None:
        with self._change():
            if replay:
                self._now.shown, self._evaluating, self._reviewing = 0, True, 0
            else:
                self._now.note_seats()

    def close(self) -> None:
        # Python closes widgets as it exits, when the thread may be frozen with the lock held.
        if sys.is_finalizing():
            return
        with self._lock:
            self._closed = True
            self._thinker.interrupt()

    def click(self, spot: str | None) -> None:
        """A click beside the board, which is None, only clears the selection."""
        if spot is None:
            self._selected, self._message = None, ""
        else:
            self._now.check_human_to_move()
            click = self._now.game.click(spot, selected=self._selected)
            if click.move:
                return self.play(click.move)
            self._selected, self._message = click.selected, str(click.refusal or "")
        self._publish()

    def play(self, move: str) -> None:
        with self._change_of_game() as game:
            self._now.check_human_to_move()
            game.play(_seats.completed(game.position, move))

    def roll(self) -> None:
        """Plays a random outcome in a game with outside dice."""
        if outcomes := dict(self._now.game.position.chance_outcomes()):
            self.play(random.SystemRandom().choices([*outcomes], [*outcomes.values()])[0])

    def undo(self) -> None:
        with self._change_of_game() as game:
            self._now.check_current()
            if "human" in self._now.seats.values():
                _seats.undo_human_move(game, self._now.seats)
            else:
                game.undo()
                self._paused = True

    def resign(self) -> None:
        with self._change_of_game() as game:
            self._now.check_current()
            _seats.resign(game, self._now.seats)

    def hint(self) -> None:
        with self._change(hint=True):
            self._now.check_human_to_move()
            if self._now.game.position.turn == "chance":
                raise InvalidStateError("a roll or a show is due first")

    def deal(self, game: str, variant: str) -> None:
        with self._change():
            old = self._now.game
            new = Game(deals.deal_like(old.start, game, variant), dice=old.dice)
            new.tags.update({side: old.tags[side] for side in ("Red", "Blue") if side in old.tags})
            self._sit_down(self._now.with_game(new))

    def play_from_here(self) -> None:
        with self._change():
            if self._now.is_browsing:
                self._sit_down(self._now.with_game(_seats.at_move(self._now.game, self._now.shown)))

    def back(self) -> None:
        """Returns to the game before. The one left goes to the end of the line, so none is lost."""
        with self._change():
            if not self._earlier:
                raise InvalidStateError("there is no earlier game")
            if self._now.game.moves:
                self._earlier.appendleft(self._now)
            self._now, self._reviewing = self._earlier.pop(), None

    def set(self, name: str, text: str) -> None:
        """Changes one setting, so that a refusal leaves the others as the page shows them."""
        with self._change():
            if name == "time":
                self._now.time = _seats.parse_time(text)
            elif name == "level":
                self._now.level = _seats.level_of(self._now.game, int(text))
            else:
                self._now.seats[name] = _seats.check_seat(name, text)
            self._now.note_seats()

    def seek(self, moves: int) -> None:
        with self._change():
            self._now.shown = max(0, min(moves, len(self._now.positions) - 1))

    def pause(self, paused: bool) -> None:
        with self._change():
            self._paused = paused

    def evaluate(self, wanted: bool) -> None:
        with self._change():
            self._evaluating = wanted

    def review(self) -> None:
        with self._change():
            self._evaluating, self._reviewing = True, self._reviewing or 0

    @contextlib.contextmanager
    def _change(self, *, hint: bool = False) -> Iterator[None]:
        """After a request that was not refused: drops old work, starts new work, tells the page."""
        with self._lock:
            if self._closed:
                raise InvalidStateError("the board is closed")
            yield
            self._hint_wanted, self._hint, self._selected = hint, None, None
            self._message, self._changed_at = "", monotonic()
            self._thinker.wake()
            self._publish()

    @contextlib.contextmanager
    def _change_of_game(self) -> Iterator[Game]:
        with self._change():
            yield self._now.game
            self._now.follow_game()
            self._reviewing = None

    def _sit_down(self, sitting: Sitting) -> None:
        if self._now.game.moves or not self._earlier:
            self._earlier.append(self._now)
        self._now, self._reviewing = sitting, None

    def _engine_is_due(self) -> bool:
        return self._now.to_move == "engine" and not self._paused

    def _activity(self) -> str:
        if self._hint_wanted or self._engine_is_due():
            return "The engine is thinking…"
        if self._reviewing is not None:
            return f"Reviewing… {self._reviewing:.0%}"
        return "Paused: the engine waits for Go on." if self._paused else ""

    def _publish(self) -> None:
        if self._closed:
            return
        now, self._published_at = self._now, monotonic()
        game = _seats.at_move(now.game, now.shown)
        position, is_human = game.position, now.to_move == "human"
        picture = svg(
            game,
            targets=position.targets(selected=self._selected) if is_human else False,
            selected=self._selected,
            arrows=self._hint or now.better_move(),
        )
        self._serial += 1
        self._show(
            {
                "serial": self._serial,
                "version": self._engine_moves,
                "busy": self._thinker.working,
                "picture": str(picture),
                "position": str(position),
                "standing": game.standing(),
                "activity": self._activity(),
                "message": self._message,
                "comment": game.comment or "",
                **now.commentary(),
                "rules": [*position.rules(), *position.instructions()],
                "game": position.game,
                "variant": game.start._variant(),
                **now.seats,
                "level": now.level,
                "time": now.time,
                "to_move": now.to_move,
                "over": now.game.result is not None,
                "must_pass": is_human and position.legal_moves() == ["pass"],
                "must_roll": is_human and position.turn == "chance",
                "outside_dice": game.dice == "outside",
                "has_earlier": bool(self._earlier),
                "paused": self._paused,
                "evaluating": self._evaluating,
                "values": [now.values.get(it) for it in now.positions] if self._evaluating else [],
                "shown": now.shown,
                "moves": len(now.positions) - 1,
            }
        )

    def _publish_progress(self) -> None:
        if monotonic() > self._published_at + _PROGRESS_INTERVAL:
            self._publish()

    def _do_next_job(self) -> bool:
        try:
            if self._closed:
                return False
            if self._hint_wanted:
                self._give_hint()
            elif self._engine_is_due():
                self._make_move()
            elif self._reviewing is not None:
                self._review()
            else:
                return self._evaluate_one()
            return True
        except Error as error:
            self._message, self._paused = str(error), True
            self._hint_wanted, self._reviewing = False, None
            return False

    def _search(self, level: int, **limits: Any) -> str | None:
        game = self._now.game
        best = self._thinker.search(game.position, level=level, seed=game.seed or 0, **limits)
        if best and level == _seats.MAX_LEVEL:
            self._now.set_value(game.position, best.value)
        return best.move if best else None

    def _give_hint(self) -> None:
        if move := self._search(_seats.MAX_LEVEL, time=self._now.time):
            self._hint, self._message, self._hint_wanted = move, f"Hint: {move}", False
            self._publish()

    def _make_move(self) -> None:
        # One value for each move keeps the plot abreast of two engines.
        self._evaluate_one()
        move = self._engine_is_due() and self._search(self._now.level, time=self._now.time)
        # Each position stays in sight for a moment, so that a turn's moves appear one by one.
        if move and self._thinker.sleep(self._changed_at + self._delay - monotonic()):
            with self._change_of_game() as game:
                game.play(move)
                self._engine_moves += 1

    def _review(self) -> None:
        now = self._now
        game, positions = now.game.copy(), now.positions

        def is_wanted() -> bool:
            is_current = self._now.positions is positions and self._reviewing is not None
            return is_current and not (self._closed or self._hint_wanted or self._engine_is_due())

        def progress(done: int, total: int) -> None:
            with self._lock:
                if not is_wanted():
                    raise _Superseded
                self._reviewing = done / total
                self._publish_progress()

        with contextlib.suppress(_Superseded):
            with self._thinker.unlocked():
                review = watched_review(game, progress)
            if is_wanted():
                now.take_review(review)
                self._reviewing = None

    def _evaluate_one(self) -> bool:
        """False if no position lacks its value."""
        now = self._now
        unknown = (it for it in now.positions if it not in now.values and it.turn != "chance")
        position = next(unknown, None) if self._evaluating else None
        if position is None:
            return False
        if position.result:
            now.values[position] = {"red": 1.0, "draw": 0.0, "blue": -1.0}[position.result]
        elif best := self._thinker.search(position, seed=now.game.seed or 0, **_GLANCE):
            now.set_value(position, best.value)
        self._publish_progress()
        return True
