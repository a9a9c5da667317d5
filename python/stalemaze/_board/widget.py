"""The widget that joins a Session to the board in a notebook's page."""

from __future__ import annotations

import base64
import secrets
import sys
import threading
from time import sleep
from typing import Any, Literal

import anywidget
import traitlets
from IPython.display import display

from .._core.errors import Error, InternalError, InvalidStateError
from .._native import Position
from .._play.game import Game
from .._play.session import Session
from .._play.session_view import Seat
from . import page

_TICK_SECONDS = 0.02
# Beside the still picture, a notebook with no kernel would say that it cannot find the widget.
_STILL = """<style>
.jp-OutputArea-child:has(.{name}) + :not(:has(.smz-board)) {{ display: none }}</style>
<img class="{name}" alt="The board" style="max-height: 600px"
src="data:image/svg+xml;base64,{data}">"""


class Board(anywidget.AnyWidget):
    """A board to click on in a notebook. It needs `pip install 'stalemaze[notebook]'`.

    `game` is "trails" or "cardmaze", to be dealt by `variant` and `seed`; or a Position; or a
    Game, of which the board plays a copy. `red` and `blue` are each "human" or "engine": by
    default as the Game was saved, or else a human against the engine as Blue. The engine plays at
    `level` (as saved, or 10) and thinks `time` seconds (as saved, or its number of nodes).
    Its moves appear at least `delay` seconds apart.

    With `replay=True` the board opens at the game's start and reviews it. It also takes every other
    option of `Session`, such as `clock`, `size`, `puzzle` and those of a deal.
    """

    _esm = page.script()
    _css = page.STYLE
    _fixed: traitlets.Dict[str, Any] = traitlets.Dict().tag(sync=True)
    _view: traitlets.Dict[str, Any] = traitlets.Dict().tag(sync=True)
    _still_class = traitlets.Unicode().tag(sync=True)

    def __init__(
        self,
        game: Literal["trails", "cardmaze"] | Position | Game = "trails",
        variant: str | None = None,
        *,
        seed: int | None = None,
        red: Seat | None = None,
        blue: Seat | None = None,
        level: int | None = None,
        time: float | None = None,
        delay: float = 0.5,
        replay: bool = False,
        **options: Any,
    ) -> None:
        options.update(seed=seed, red=red, blue=blue, level=level, time=time)
        self._session = Session(game, variant, delay=delay, replay=replay, **options)
        self._lock = threading.RLock()
        self._is_ticking = False
        # What a closed board keeps.
        self._last_game: Game | None = None
        self._still: str | None = None
        super().__init__(_fixed=page.fixed_data(), _still_class=f"smz-{secrets.token_hex(8)}")
        self.on_msg(Board._answer)
        self._publish()

    @property
    def game(self) -> Game:
        """A copy of the game as far as it has been played, wherever the slider stands."""
        return self._last_game.copy() if self._last_game else self._session.game

    def play(self, move: str) -> None:
        """Plays a human's move, as clicking would."""
        self._apply({"action": "enter", "text": move})

    def wait(self, *, timeout: float | None = None) -> bool:
        """Waits until the engine has nothing left to do. False if `timeout` seconds pass first."""
        is_done = self._session.wait(timeout=timeout)
        self._publish()
        return is_done

    def close(self) -> None:
        """Stops the engine and removes the board from the page, where its picture stays."""
        # A board whose arguments were refused is closed too, when it is collected. And Python
        # closes widgets as it exits, when the ticking thread may be frozen with the lock held.
        if hasattr(self, "_lock") and not sys.is_finalizing():
            with self._lock:
                # Dropping the session stops its engine.
                self._last_game, self._session = self.game, Session(blue="human")
        super().close()

    def _apply(self, command: dict[str, Any]) -> None:
        with self._lock:
            if self._last_game:
                raise InvalidStateError("the board is closed")
            try:
                self._session.apply(command)
            finally:
                self._publish()

    def _answer(self, request: dict[str, Any], _buffers: object) -> None:
        is_accepted = True
        if request["command"] is None:
            self._publish()
            # The ticking thread has sent it already, but not every notebook delivers that.
            if request["serial"] != self._view["serial"]:
                self.send_state("_view")
        else:
            try:
                self._apply(request["command"])
            except InternalError:
                raise
            except Error:
                is_accepted = False
        self._update_still()
        self.send({"id": request["id"], "accepted": is_accepted})

    def _publish(self) -> None:
        """Sends the page any news, and keeps the session ticking while the engine works."""
        with self._lock:
            if self._last_game:
                return
            self._session.tick()
            if self._session._live.serial() != self._view.get("serial"):
                view = self._session.view_data()
                self._view = page.camel_case(view | {"can": page.camel_case(view["can"])})
            if not self._view["busy"]:
                self._update_still()
            elif not self._is_ticking:
                threading.Thread(target=self._tick, name="stalemaze board", daemon=True).start()
                self._is_ticking = True

    def _tick(self) -> None:
        while True:
            sleep(_TICK_SECONDS)
            with self._lock:
                self._publish()
                if self._last_game or not self._view["busy"]:
                    self._is_ticking = False
                    return

    def _show_still(self, *, update: bool) -> None:
        self._still = picture = self._view["picture"]
        data = base64.b64encode(picture.encode()).decode()
        bundle = {"text/html": _STILL.format(name=self._still_class, data=data), "text/plain": ""}
        display(bundle, raw=True, display_id=self._still_class, update=update)  # type: ignore[no-untyped-call]

    def _update_still(self) -> None:
        if self._still not in (None, self._view["picture"]):
            self._show_still(update=True)

    def _ipython_display_(self) -> None:
        """Shows a still picture too, which is what a saved notebook has without its kernel."""
        self._publish()
        self._show_still(update=False)
        if bundle := self._repr_mimebundle_():
            display(bundle[0], metadata=bundle[1], raw=True)  # type: ignore[no-untyped-call]

    def __repr__(self) -> str:
        return f"<Board with {self.game!r}>"
