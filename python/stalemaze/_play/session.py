"""A game being played at a screen. The engine's Session does all of it, and this translates."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from time import monotonic, sleep
from typing import Any, Literal

from .._core.errors import ArgumentTypeError, Error, InternalError, check_type
from .._native import DEAL_SETTINGS, Position, check_limits, read_bool, read_int
from .._native.session import LiveSession
from .engine import Engine
from .game import Game
from .session_view import Seat, SessionView, view_from

_POLL_SECONDS = 0.001


def _check(name: str, value: Any, kind: type) -> Any:
    check_type(name, value, kind, f"a {kind.__name__}")
    # JSON has no place for a lone surrogate.
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def _texts(settings: Mapping[str, Any]) -> dict[str, str]:
    """The settings as they would be typed. A clock and its increment are one."""
    texts = {name: "" if it is None else str(it) for name, it in settings.items()}
    texts = {name: it.lower() if it in ("True", "False") else it for name, it in texts.items()}
    if increment := texts.pop("increment", ""):
        texts["clock"] = f"{texts.get('clock', '')}+{increment}"
    return texts


class Session:
    """A game being played at a screen: seats, clocks, selection, hints, undo, replay and review.

    A front end passes on what the person does, calls `tick` now and then, and draws `view`. The
    engine thinks in the background, and every method is safe meanwhile. What a person does returns
    False if it is refused, and the reason goes into `view.message`.

    `game` is "trails" or "cardmaze", to be dealt by `variant`, `seed` and any other option of
    `trails()` or `cardmaze()`; or a Position; or a Game, of which the session plays a copy. Without
    a seed, Cardmaze is dealt fairly. With `dice="outside"` people give a deal's rolls and cards.

    `red` and `blue` are each "human" or "engine": by default as the Game was saved, or else a human
    against the engine as Blue, or two humans with outside dice. The engine plays at `level` (as
    saved, or 10), within `time` seconds, `nodes` and `depth`, and with the threads, table,
    algorithm and weights of `engine`. Its moves appear at least `delay` seconds apart. `clock` is
    each side's seconds, and `increment` what each move adds. `size` is the picture's width.

    `replay=True` opens the game at its start and reviews it. `puzzle=True` poses its start as a
    puzzle, which the side to move is to win.
    """

    def __init__(
        self,
        game: Literal["trails", "cardmaze"] | Position | Game = "trails",
        variant: str | None = None,
        *,
        seed: int | None = None,
        dice: Literal["seeded", "outside"] | None = None,
        red: Seat | None = None,
        blue: Seat | None = None,
        level: int | None = None,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        engine: Engine | None = None,
        delay: float = 0,
        clock: float | None = None,
        increment: float | None = None,
        size: int | None = None,
        replay: bool = False,
        puzzle: bool = False,
        **options: int | bool | None,
    ) -> None:
        settings = {**locals(), **options}
        if unknown := options.keys() - {name for name, *_ in DEAL_SETTINGS}:
            raise ArgumentTypeError(f"Session() has no option {min(unknown)!r}")
        own = None if engine is None else _check("engine", engine, Engine).options
        if own and level is None and own["level"] < 10:
            settings["level"] = own["level"]
        self._live = LiveSession(game, settings | {"engine": own})

    @property
    def view(self) -> SessionView:
        """All that a screen shows, as of the last command or tick."""
        return view_from(self.view_data())

    @property
    def game(self) -> Game:
        """A copy of the game so far, with the seats and settings in its tags."""
        return self._live.game()

    def tick(self) -> bool:
        """Takes the engine's answer if it has come, and runs the clocks. It never waits.

        True if the view has changed by more than its clocks.
        """
        return self._live.tick()

    def wait(self, *, timeout: float | None = None) -> bool:
        """Ticks until a person is to act or the game is over, and any hint or review is done.

        False if `timeout` seconds pass first.
        """
        check_limits(time=timeout)
        end = monotonic() + (math.inf if timeout is None else float(timeout))
        self.tick()
        while self._live.is_busy() and monotonic() < end:
            sleep(_POLL_SECONDS)
            self.tick()
        return not self._live.is_busy()

    def click(self, spot: str | None) -> bool:
        """A click on a square, "red-area" or "blue-area", or beside the board for None."""
        return self._try("click", spot=None if spot is None else _check("spot", spot, str))

    def enter(self, text: str) -> bool:
        """A typed move. A Trails destination, a die's pips or a card's name is enough."""
        return self._try("enter", text=_check("text", text, str))

    def correct(self, text: str, *, ply: int | None = None) -> bool:
        """Replaces the last outside roll or card, or that `ply`, and keeps what still fits."""
        ply = None if ply is None else read_int("ply", ply)
        return self._try("correct", text=_check("text", text, str), ply=ply)

    def undo(self) -> bool:
        """Takes back a person's last move with the engine's answer, or an ending."""
        return self._try("undo")

    def redo(self) -> bool:
        """Reverses an undo."""
        return self._try("redo")

    def hint(self) -> bool:
        """Asks for the best move, at full strength. It comes as `view.hint`."""
        return self._try("hint")

    def hurry(self) -> None:
        """Ends the search for a move or a hint with the best one so far."""
        self._live.hurry()

    def resign(self) -> bool:
        """Gives up for the only person, or for the one of two who is to move."""
        return self._try("resign")

    def draw(self) -> bool:
        """Two people agree on a draw."""
        return self._try("draw")

    def pause(self, on: bool = True) -> None:
        """Stops the engine and the clocks, or lets them go on."""
        self.apply({"action": "pause", "on": read_bool("on", on)})

    def seek(self, moves: int) -> None:
        """Shows the position after that many moves, without changing the game."""
        self.apply({"action": "seek", "moves": read_int("moves", moves)})

    def play_from_here(self) -> bool:
        """Puts the game aside and goes on from the position shown."""
        return self._try("play_from_here")

    def try_better(self) -> bool:
        """Likewise, but plays the review's better move in place of the last one shown."""
        return self._try("try_better")

    def review(self) -> bool:
        """Reviews the game, as soon as the engine has made its moves."""
        return self._try("review")

    def evaluate(self, on: bool = True) -> None:
        """Shows or hides the expected scores, and the moves that are proven to win or lose."""
        self.apply({"action": "evaluate", "on": read_bool("on", on)})

    def previous_game(self) -> bool:
        """Brings back the game that was put aside last."""
        return self._try("previous_game")

    def set(self, **settings: str | float | None) -> None:
        """Changes `red`, `blue`, `level`, `time`, `clock` with `increment`, `delay` or `size`."""
        for name, value in _texts(settings).items():
            self.apply({"action": "set", "name": name, "value": value})

    def deal(
        self, game: str | None = None, variant: str | None = None, **settings: str | float | None
    ) -> None:
        """Puts the game aside and deals one like it, but for these settings.

        They may be `seed`, `dice`, the seats, `level`, `time`, the clock, and a deal's options.
        """
        texts = _texts({"game": game, "variant": variant, **settings})
        self.apply({"action": "deal", "settings": texts})

    def open(self, game: Game, *, replay: bool = False, puzzle: bool = False) -> None:
        """Puts the game aside and goes on with a copy of another, as it was saved."""
        flags = {"replay": read_bool("replay", replay), "puzzle": read_bool("puzzle", puzzle)}
        self.apply({"action": "open", "record": str(_check("game", game, Game)), **flags})

    def say(self, message: str) -> None:
        """Shows a front end's own words as `view.message`."""
        self._live.say(message)

    def apply(self, command: Mapping[str, Any]) -> None:
        """Carries out a command as a web page sends it, such as `{"action": "pass"}`.

        A refusal is raised, and is also `view.message`.
        """
        try:
            text = json.dumps(dict(command))
        except (TypeError, ValueError) as error:
            raise ArgumentTypeError(f"command must be a dict of plain values: {error}") from None
        self._live.apply(text)

    def view_data(self) -> dict[str, Any]:
        """The view as plain JSON values, for a web page."""
        return dict(json.loads(self._live.view()))

    def store(self) -> str:
        """The whole session as text, with the games put aside. A pickle holds the same."""
        return self._live.store()

    @classmethod
    def restore(cls, text: str) -> Session:
        """The session that `store` wrote, with the usual engine."""
        session = cls.__new__(cls)
        session._live = LiveSession.restore(text)
        return session

    def _try(self, action: str, **fields: Any) -> bool:
        try:
            self.apply({"action": action, **fields})
        except InternalError:
            raise
        except Error:
            return False
        return True

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).restore, (self.store(),)

    def __repr__(self) -> str:
        return f"<Session with {self.game!r}>"

    def _repr_svg_(self) -> str:
        return self.view.picture
