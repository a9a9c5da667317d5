"""Games in progress and their records."""

from .._core.tags import Tags
from .._native.play import Game, read_games, write_games

__all__ = ["Game", "Tags", "read_games", "write_games"]
