"""A game played by typing."""

from __future__ import annotations

import os
import textwrap
from collections.abc import Callable, Mapping
from pathlib import Path
from time import monotonic
from typing import Any

from .._core.errors import Error, InvalidArgumentError, InvalidMoveError, InvalidStateError
from .._play.engine import Engine
from .._play.game import Game
from .._play.seats import completed, resign, undo_human_move
from .drawing import draw
from .json_lines import print_json
from .screen import Keyboard, Screen, harmless

_MOVE_HELP = {
    "trails": "d4 places your token. d4d7, or just d7, moves it.",
    "cardmaze": "Sa1 enters, c3c4 steps, c3c3 rotates, g7T arrives, Tg7 leaves the target.",
}
_COMMAND_HELP = """\
moves       list the legal moves
hint        ask the engine
undo, redo  take back your last move, or play it again
resign      give up; undo takes that back
draw        agree on a draw with another person
save FILE   keep the game; resume it with: stalemaze play --resume FILE
board, rules, help, quit"""


def check_unused(path: Path, own: Path | None, advice: str) -> None:
    """Refuses to save over anything but this game's own file."""
    taken = os.path.isfile(path) and path.stat().st_size > 0
    if taken and not (own and own.exists() and path.samefile(own)):
        raise InvalidArgumentError(f"{path} already exists: {advice}")


class Dialogue:
    """Asks humans and the engine for moves in turn. Each thing said is an event of `--json`."""

    def __init__(
        self,
        game: Game,
        seats: Mapping[str, str],
        engine: Engine,
        limits: Mapping[str, Any],
        *,
        file: Path | None,
        autosave: Path | None,
        as_json: bool,
    ) -> None:
        self._game, self._seats, self._engine, self._limits = game, seats, engine, limits
        self._file, self._autosave, self._as_json = file, autosave, as_json
        self._screen = Screen()
        self._keyboard = Keyboard(self._screen)
        self._adviser: Engine | None = None
        self._move_began = monotonic()
        self._commands: dict[str, Callable[[], None]] = {
            "board": self._show,
            "draw": self._draw,
            "help": self._help,
            "hint": self._hint,
            "moves": self._moves,
            "redo": self._redo,
            "resign": self._resign,
            "rules": self._rules,
            "undo": self._undo,
            "?": self._moves,
        }

    def run(self) -> None:
        """Plays until the player quits, the input ends, or two engines have finished."""
        self._keep()
        if "human" in self._seats.values() and not self._as_json:
            self._screen.say(f"{_MOVE_HELP[self._game.start.game]} Type help for more.")
        self._advance()
        while "human" in self._seats.values() or self._game.result is None:
            line = self._keyboard.read("" if self._as_json else f"{self._prompt()}> ")
            if line is None or line.lower() in ("quit", "exit", "q"):
                return
            try:
                self._obey(line)
            except Error as error:
                self._tell("error", harmless(str(error)), message=str(error))

    def _prompt(self) -> str:
        position = self._game.position
        if self._game.result:
            return "undo, save or quit"
        if position.turn != "chance":
            return position.side
        is_roll = position.legal_moves()[0].startswith("roll")
        return f"{position.side}'s die, 1 to 6" if is_roll else "its new face, such as Kn"

    def _obey(self, line: str) -> None:
        if not line:
            return
        word, *rest = line.split(maxsplit=1)
        if word.lower() in ("save", "save!"):
            self._save(rest[0].strip("\"'") if rest else None, replace=word.endswith("!"))
        elif command := self._commands.get(line.lower()):
            command()
        else:
            try:
                self._play(completed(self._game.position, line))
            except InvalidMoveError:
                advice = f"{_MOVE_HELP[self._game.start.game]} Type help for the commands."
                raise InvalidMoveError(f"{line[:40]!r} is no move or command. {advice}") from None
            self._advance()

    def _play(self, move: str) -> None:
        game = self._game
        side, roll, clocks = game.position.side, game.roll, game.time_left
        if game.position.turn == "chance":
            game.play(move)
            return self._keep()
        took = monotonic() - self._move_began
        if clocks and took > clocks[side] and game.result is None:
            game.end("blue" if side == "red" else "red", "time")
            return self._keep()
        game.play(move, time=took if clocks else None)
        move, die = game.moves[-1], "" if roll is None else f" (die {roll})"
        self._tell("move", f"{side.title()} plays {move}{die}.", side=side, move=move, roll=roll)
        self._keep()

    def _is_engines_turn(self) -> bool:
        turn = self._game.position.turn
        return self._game.result is None and self._seats.get(str(turn)) == "engine"

    def _advance(self) -> None:
        """Lets the engine move for as long as it is its turn, then shows the board."""
        game = self._game
        while self._is_engines_turn():
            limits, self._move_began = dict(self._limits), monotonic()
            if (clocks := game.time_left) and (control := game.time_control):
                limits.update(clock=clocks[game.position.side], increment=control[1])
            self._play(self._engine.search(game.position, **limits).move)
        self._show()
        self._move_began = monotonic()

    def _keep(self) -> None:
        if self._autosave is None:
            return
        try:
            self._game.save(self._autosave)
        except OSError as error:
            # A human can still save elsewhere, so the game is not thrown away.
            if not self._game.moves or "human" not in self._seats.values():
                raise
            self._tell("error", harmless(f"not saved: {error}"), message=str(error))

    def _tell(self, event: str, words: str, /, **fields: Any) -> None:
        if self._as_json:
            print_json({"event": event, **fields})
        else:
            self._screen.say(words)

    def _show(self) -> None:
        position = self._game.position
        self._tell(
            "position",
            "\n".join(["", *draw(self._game, self._screen)]),
            position=str(position),
            turn=None if self._game.result else position.turn,
            result=self._game.result,
            ending=self._game.ending,
            time_left=self._game.time_left,
            roll=self._game.roll,
            legal_moves=self._legal_moves(),
        )

    def _legal_moves(self) -> list[str]:
        return [] if self._game.result else self._game.position.legal_moves()

    def _help(self) -> None:
        text = f"{_MOVE_HELP[self._game.start.game]}\n{_COMMAND_HELP}"
        self._tell("help", text, text=text)

    def _rules(self) -> None:
        text = "\n".join(textwrap.fill(part, 78) for part in self._game.position.rules())
        self._tell("rules", text, text=text)

    def _moves(self) -> None:
        position, legal = self._game.position, self._legal_moves()
        special = [move for move in legal if position.move_kind(move) == "special_jump"]
        lines = textwrap.wrap(" ".join(move for move in legal if move not in special), 78)
        if special:
            lines.append("Spending the special jump: " + " ".join(special))
        self._tell("moves", "\n".join(lines) or self._game.standing(), legal_moves=legal)

    def _hint(self) -> None:
        self._adviser = self._adviser or Engine(**{**self._engine.options, "level": 10})
        best = self._adviser.search(self._game.position, **self._limits)
        words = f"Hint: {best.move} ({'proven' if best.proven else 'expected'} {best.value:+.2f})"
        self._tell("hint", words, move=best.move, value=best.value, proven=best.proven)

    def _undo(self) -> None:
        undo_human_move(self._game, self._seats)
        self._go_on()

    def _resign(self) -> None:
        resign(self._game, self._seats)
        self._go_on()

    def _draw(self) -> None:
        if "engine" in self._seats.values():
            raise InvalidStateError("the engine agrees to no draw")
        self._game.end("draw", "agreement")
        self._go_on()

    def _go_on(self) -> None:
        self._keep()
        self._advance()

    def _redo(self) -> None:
        game = self._game
        game.redo()
        while game.undone_moves and self._is_engines_turn():
            game.redo()
        self._go_on()

    def _save(self, name: str | None, *, replace: bool) -> None:
        path = Path(os.path.expanduser(name)) if name else self._file
        if path is None:
            raise InvalidStateError("name the file, as in: save my-game.smz")
        if not replace:
            check_unused(path, self._file, "use another name, or save! to replace it")
        self._game.save(path)
        self._file = path
        self._tell("saved", harmless(f"Saved to {path}."), path=str(path))
