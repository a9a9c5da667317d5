"""The widget that joins a table to its page."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Literal

import anywidget
import traitlets

from .. import _seats
from .._core.errors import ArgumentTypeError, InvalidArgumentError
from .._native import Position, check_limits, read_bool
from .._play.game import Game
from . import deals
from .sitting import Sitting
from .table import Table

Seat = Literal["human", "engine"]
_HERE = Path(__file__).parent


def _game_from(game: object, variant: str | None, seed: int | None) -> Game:
    if isinstance(game, str):
        return Game(deals.deal(game, variant, seed=seed), seed=seed)
    if not isinstance(game, Position | Game):
        kind = type(game).__name__
        raise ArgumentTypeError(f"game must be a game's name, a Position or a Game, not {kind}")
    if variant is not None:
        raise InvalidArgumentError("variant applies only to a new deal")
    if isinstance(game, Position):
        return Game(game, seed=seed)
    if seed is not None:
        raise InvalidArgumentError("a Game has its own seed")
    return game.copy()


class Board(anywidget.AnyWidget):
    """A board to click on in a notebook. It needs `pip install 'stalemaze[notebook]'`.

    `game` is "trails" or "cardmaze", to be dealt by `variant` and `seed`; or a Position; or a
    Game, of which the board plays a copy. `red` and `blue` are each "human" or "engine": by
    default as the Game was saved, or else a human against the engine as Blue. The engine plays at
    `level` (as saved, or 10) and thinks `time` seconds (as saved, or its number of nodes).
    Its moves appear at least `delay` seconds apart.

    With `replay=True` the board opens at the game's start, with both sides human, and reviews it.
    """

    _esm = (_HERE / "board.js").read_text(encoding="utf-8")
    _css = (_HERE / "board.css").read_text(encoding="utf-8")
    _menu: traitlets.Dict[str, Any] = traitlets.Dict().tag(sync=True)
    _view: traitlets.Dict[str, Any] = traitlets.Dict().tag(sync=True)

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
    ) -> None:
        own, replay = _game_from(game, variant, seed), read_bool("replay", replay)
        if replay:
            red, blue = red or "human", blue or "human"
        check_limits(time=time)
        time = _seats.saved_time(own) if time is None else float(time)
        sitting = Sitting(own, _seats.seats_of(own, red, blue), _seats.level_of(own, level), time)
        self._table = Table(sitting, delay, lambda view: self.set_trait("_view", view))
        super().__init__(_menu=deals.menu())
        self.on_msg(Board._answer)
        self._table.start(replay=replay)

    def _answer(self, request: dict[str, Any], _buffers: object) -> None:
        if request["action"] != "poll":
            self._table.handle(request["action"], request["arguments"], request.get("version"))
        elif request["serial"] != self._view["serial"]:
            # The engine's thread has sent it already, but not every notebook delivers that.
            self.send_state("_view")
        self.send({"id": request.get("id")})

    @property
    def game(self) -> Game:
        """A copy of the game as far as it has been played, wherever the slider stands."""
        return self._table.game()

    def play(self, move: str) -> None:
        """Plays a human's move, as clicking would."""
        self._table.play(move)

    def wait(self, *, timeout: float | None = None) -> bool:
        """Waits until the engine has nothing left to do. False if `timeout` seconds pass first."""
        check_limits(time=timeout)
        return self._table.wait(None if timeout is None else float(timeout))

    def close(self) -> None:
        """Stops the engine and removes the board from the page."""
        # A board whose arguments were refused is closed too, when it is collected.
        if hasattr(self, "_table"):
            self._table.close()
        super().close()

    def __repr__(self) -> str:
        return f"<Board with {self.game!r}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Adds the picture, for viewers that run no widgets."""
        bundle = super()._repr_mimebundle_(**options)
        if bundle is not None:
            bundle[0]["image/svg+xml"] = self._view["picture"]
        return bundle
