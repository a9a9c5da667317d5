"""Games as JSON, for scripts."""

from __future__ import annotations

import json
from typing import Any

from .._game import Game


def print_json(**fields: Any) -> None:
    """Prints one object on one line."""
    print(json.dumps(fields), flush=True)


def print_game(game: Game) -> None:
    print_json(
        game=game.start.game,
        tags=dict(game.tags),
        start=str(game.start),
        seed=game.seed,
        moves=game.moves,
        plies=[ply for ply, _ in game.history],
        comments=dict(game.comments),
        position=str(game.position),
        result=game.result,
    )
