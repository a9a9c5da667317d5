"""A Session played by typing."""

from __future__ import annotations

import os
import textwrap
from collections.abc import Callable
from pathlib import Path
from time import sleep
from typing import Any

from .._core.errors import Error, InvalidArgumentError, InvalidMoveError, InvalidStateError
from .._play.session import Session
from .drawing import draw
from .json_lines import print_json
from .saving import GameFiles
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
correct     with outside dice, mend a roll or a card that was typed wrongly
save FILE   keep the game; resume it with: stalemaze play --resume FILE
board, rules, help, quit"""
_POLL_SECONDS = 0.002


class Dialogue:
    """Passes on what is typed, and says what happens. Each thing said is an event of `--json`."""

    def __init__(
        self,
        session: Session,
        files: GameFiles,
        *,
        file: Path | None,
        autosave: Path | None,
        as_json: bool,
    ) -> None:
        self._session, self._files = session, files
        self._file, self._autosave, self._as_json = file, autosave, as_json
        self._screen = Screen()
        self._keyboard = Keyboard(self._screen)
        view = session.view
        self._has_human = bool(view.puzzle) or "human" in view.settings.values()
        self._move_help = _MOVE_HELP[view.game]
        self._queries: dict[str, Callable[[], None]] = {
            "board": self._show,
            "help": self._help,
            "hint": self._hint,
            "moves": self._moves,
            "rules": self._rules,
            "?": self._moves,
        }

    def run(self) -> None:
        """Plays until the player quits, the input ends, or two engines have finished."""
        self._keep()
        if self._has_human and not self._as_json:
            self._screen.say(f"{self._move_help} Type help for more.")
        self._advance()
        while self._has_human:
            line = self._read()
            if line is None or line.lower() in ("quit", "exit", "q"):
                return
            try:
                self._obey(line)
            except Error as error:
                self._tell("error", harmless(str(error)), message=str(error))

    def _read(self) -> str | None:
        try:
            return self._keyboard.read("" if self._as_json else f"{self._prompt()}> ")
        finally:
            # The time stays spent however the person leaves, and their flag may have fallen.
            if self._session.tick():
                self._show()
            if self._session.view.clocks:
                self._keep()

    def _prompt(self) -> str:
        view = self._session.view
        if view.result:
            return "undo, save or quit"
        if view.can["roll"]:
            return f"{view.position.side}'s die, 1 to {len(view.choices)}"
        return "its new face, such as clock north" if view.choices else view.position.side

    def _obey(self, line: str) -> None:
        if not line:
            return
        word, _, rest = " ".join(line.split(maxsplit=1)).partition(" ")
        if word.lower() in ("save", "save!"):
            self._save(rest.strip("\"'"), replace=word.endswith("!"))
        elif word.lower() == "correct":
            self._correct(rest)
        elif line.lower() in ("undo", "redo", "resign", "draw"):
            self._change({"action": line.lower()})
        elif query := self._queries.get(line.lower()):
            query()
        else:
            try:
                self._change({"action": "enter", "text": line})
            except InvalidMoveError:
                if self._session.view.choices:
                    raise
                advice = f"{self._move_help} Type help for the commands."
                raise InvalidMoveError(f"{line[:40]!r} is no move or command. {advice}") from None

    def _change(self, command: dict[str, Any]) -> None:
        self._session.apply(command)
        self._report()
        self._advance()

    def _report(self) -> None:
        """Says the move that has just been played, if any, and saves."""
        view, game = self._session.view, self._session.game
        for ply in view.plies:
            if ply["kind"] not in ("roll", "show"):
                side, move = ply["player"], ply["move"]
                rolls = [it for it, _ in game.history[: ply["index"]] if it.startswith("roll:")]
                roll = int(rolls[-1].removeprefix("roll:")) if rolls else None
                die = "" if roll is None else f" (die {roll})"
                words = f"{side.title()} plays {move}{die}{', a capture' * ply['captures']}."
                self._tell("move", words, side=side, move=move, roll=roll)
        self._keep()

    def _advance(self) -> None:
        """Lets the engine move for as long as it is its turn, then shows the board."""
        view = self._session.view
        while view.busy:
            while not self._session.tick():
                sleep(_POLL_SECONDS)
            moves, view = view.moves, self._session.view
            if view.moves > moves or view.result:
                self._report()
        if view.paused:
            self._session.pause(False)
            raise InvalidStateError(view.message)
        self._show()

    def _keep(self) -> None:
        if self._autosave is None:
            return
        game = self._session.game
        try:
            self._files.save(game, self._autosave)
        except (OSError, InvalidArgumentError) as error:
            # A human can still save elsewhere, so the game is not thrown away.
            if not game.moves or not self._has_human:
                raise
            self._tell("error", harmless(f"not saved: {error}"), message=str(error))

    def _tell(self, event: str, words: str, /, **fields: Any) -> None:
        if self._as_json:
            print_json({"event": event, **fields})
        else:
            self._screen.say(words)

    def _show(self) -> None:
        view, game = self._session.view, self._session.game
        notes = [view.news, view.prompt if view.puzzle else ""]
        self._tell(
            "position",
            "\n".join(["", *draw(game, self._screen, view.clocks), *filter(None, notes)]),
            position=str(view.position),
            turn=None if view.result else view.position.turn,
            result=view.result,
            ending=view.ending,
            time_left=view.clocks,
            roll=game.roll,
            legal_moves=[] if view.result else view.position.legal_moves(),
            **({"puzzle": view.puzzle} if view.puzzle else {}),
        )

    def _help(self) -> None:
        text = f"{self._move_help}\n{_COMMAND_HELP}"
        self._tell("help", text, text=text)

    def _rules(self) -> None:
        text = "\n".join(textwrap.fill(part, 78) for part in self._session.view.position.rules())
        self._tell("rules", text, text=text)

    def _moves(self) -> None:
        view = self._session.view
        legal = [] if view.result else view.position.legal_moves()
        special = [move for move in legal if view.position.move_kind(move) == "special_jump"]
        named = ", ".join(choice["name"] for choice in view.choices)
        lines = textwrap.wrap(named or " ".join(it for it in legal if it not in special), 78)
        if special:
            lines.append("Spending the special jump: " + " ".join(special))
        self._tell("moves", "\n".join(lines) or view.standing, legal_moves=legal)

    def _hint(self) -> None:
        self._session.apply({"action": "hint"})
        self._session.wait()
        view = self._session.view
        if view.hint is None:
            raise InvalidStateError(view.message or view.standing)
        move, value, proven = (view.hint[name] for name in ("move", "value", "proven"))
        words = f"Hint: {move} ({'proven' if proven else 'expected'} {value:+.2f})"
        self._tell("hint", words, move=move, value=value, proven=proven)

    def _correct(self, typed: str) -> None:
        outcomes = dict(enumerate(self._session.view.outcomes, 1))
        which, _, outcome = typed.rpartition(" to ")
        if not outcomes:
            raise InvalidStateError("there is no outside roll or card to correct")
        if which not in map(str, outcomes):
            lines = [f"{number:2}  {it['words']}" for number, it in outcomes.items()]
            text = "\n".join([*lines, "Type, for example: correct 1 to 4, or correct 2 to train"])
            return self._tell("help", text, text=text)
        ply = outcomes[int(which)]["ply"]
        self._session.apply({"action": "correct", "text": outcome, "ply": ply})
        view = self._session.view
        text = f"{view.message} {view.prompt}".strip()
        self._tell("corrected", text, text=text)
        self._keep()
        self._advance()

    def _save(self, name: str, *, replace: bool) -> None:
        path = Path(os.path.expanduser(name)) if name else self._file
        if path is None:
            raise InvalidStateError("name the file, as in: save my-game.smz")
        self._files.save(self._session.game, path, replace=replace)
        self._file = path
        self._tell("saved", harmless(f"Saved to {path}."), path=str(path))
