"""Output for other programs."""

from __future__ import annotations

import json
import math
from typing import Any

from .._play.game import Game


def _finite(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def print_json(fields: dict[str, Any]) -> None:
    """Prints one object on one line, in strict JSON, which has null for an infinite number."""
    print(json.dumps(_finite(fields)), flush=True)


def print_game(game: Game) -> None:
    print_json(
        {
            "game": game.start.game,
            "tags": dict(game.tags),
            "start": str(game.start),
            "seed": game.seed,
            "moves": game.moves,
            "plies": [ply for ply, _ in game.history],
            "comments": dict(game.comments),
            "position": str(game.position),
            "result": game.result,
            "ending": game.ending,
            "marks": dict(game.marks),
            "time_control": game.time_control,
            "move_times": dict(game.move_times),
        }
    )
