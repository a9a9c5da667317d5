"""What the notebook's page is given: the script, the style, and the data that never changes."""

from __future__ import annotations

import functools
import json
import re
from pathlib import Path
from typing import Any

from .._native import session
from .._native.play import read_games, sprite, sprite_names

_HERE = Path(__file__).parent
STYLE = (_HERE / "component/board.css").read_text(encoding="utf-8")


def script() -> str:
    """The modules as one, since a widget's script can import no file."""
    parts = [*sorted(_HERE.glob("component/*.js")), _HERE / "notebook.js"]
    texts = {it.name: it.read_text(encoding="utf-8") for it in parts}
    # The others' constants are built from those of dom.js, and board.js's from theirs.
    order = sorted(texts, key=lambda name: (name != "dom.js", name in ("board.js", "notebook.js")))
    return re.sub(
        r'(?m)^import \{[^}]*\} from "[^"]*";$', "", "".join(map(texts.__getitem__, order))
    )


def camel_case(fields: dict[str, Any]) -> dict[str, Any]:
    """The same, with JavaScript's spelling of the names."""
    return {re.sub("_(.)", lambda it: it[1].upper(), name): it for name, it in fields.items()}


@functools.cache
def fixed_data() -> dict[str, Any]:
    menu = json.loads(session.menu())
    return {
        "menu": {name: list(map(camel_case, it)) for name, it in menu.items()},
        "sprites": {
            it: sprite(it, 76) for it in sprite_names() if it.startswith(("card-", "die-"))
        },
        "puzzles": [
            {"record": str(it), "position": str(it.start), "difficulty": it.tags["Difficulty"]}
            for it in read_games(_HERE / "puzzles.smz")
        ],
    }
