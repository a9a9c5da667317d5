"""An engine for Karl Scherer's board games Trails and Cardmaze.

>>> import stalemaze as sm
>>> game = sm.Game(sm.trails(seed=7))
>>> best = sm.Engine().search(game.position, nodes=1000)
>>> game.play(best.move)
"""

import importlib as _importlib

from ._core import old_pickles as _old_pickles
from ._core.errors import (
    ArgumentTypeError,
    Error,
    FileError,
    IllegalMoveError,
    InternalError,
    InvalidArgumentError,
    InvalidMoveError,
    InvalidPositionError,
    InvalidRecordError,
    InvalidStateError,
    MissingExtraError,
    ResourceError,
)
from ._native import CARDMAZE_VARIANTS, TRAILS_VARIANTS, Position, Weights, cardmaze, trails
from ._native import __version__ as __version__
from ._native.play import use_classes as _use_classes

_old_pickles.register()

# Names that need an extra are left out, so that `import *` works without it.
__all__ = [
    "CARDMAZE_VARIANTS",
    "TRAILS_VARIANTS",
    "ArgumentTypeError",
    "Capture",
    "CardChange",
    "CardmazeView",
    "Click",
    "Effects",
    "Engine",
    "Entrant",
    "Error",
    "External",
    "Face",
    "FileError",
    "Game",
    "Geometry",
    "IllegalMoveError",
    "InternalError",
    "InvalidArgumentError",
    "InvalidMoveError",
    "InvalidPositionError",
    "InvalidRecordError",
    "InvalidStateError",
    "Label",
    "MatchGame",
    "MatchResult",
    "MissingExtraError",
    "Position",
    "Puzzle",
    "Puzzles",
    "Rating",
    "Refusal",
    "ResourceError",
    "Review",
    "ReviewedChance",
    "ReviewedMove",
    "SearchResult",
    "Session",
    "SessionView",
    "SolvedMoves",
    "Sprt",
    "Step",
    "Token",
    "TournamentResult",
    "TrailsView",
    "VectorEnv",
    "Weights",
    "cardmaze",
    "labels",
    "match",
    "puzzles",
    "read_games",
    "review",
    "sprite",
    "sprite_names",
    "svg",
    "tournament",
    "trails",
    "write_games",
]

# Each is imported at its first use, which keeps `import stalemaze` quick and free of NumPy.
_MODULES = {
    "_board": ("Board",),
    "_core.effects": ("Capture", "CardChange", "Click", "Effects", "Refusal"),
    "_core.view": ("CardmazeView", "Face", "Token", "TrailsView"),
    "_environments.vector_env": ("Step", "VectorEnv"),
    "_matches.entrant": ("Entrant",),
    "_matches.external": ("External",),
    "_matches.match": ("Sprt", "match", "tournament"),
    "_matches.results": ("MatchGame", "MatchResult", "Rating", "TournamentResult"),
    "_play.engine": ("Engine", "SearchResult", "SolvedMoves"),
    "_play.game": ("Game", "read_games", "write_games"),
    "_play.pictures": ("Geometry", "Label", "labels", "sprite", "sprite_names", "svg"),
    "_play.puzzles": ("Puzzle", "Puzzles", "puzzles"),
    "_play.review": ("Review", "ReviewedChance", "ReviewedMove", "review"),
    "_play.session": ("Session",),
    "_play.session_view": ("SessionView",),
    "adapters": ("adapters",),
    "research": ("research",),
    "training": ("training",),
}
_LAZY = {name: module for module, names in _MODULES.items() for name in names}


def _find(name: str) -> object:
    """A class or an error that the extension makes. Each module waits until it is needed."""
    module = "_core.tags" if name == "Tags" else _LAZY.get(name, "_core.errors")
    return getattr(_importlib.import_module(f".{module}", __name__), name)


_use_classes(_find)

TYPE_CHECKING = False  # Type checkers know the name, and typing is slow to import.
if TYPE_CHECKING:
    from . import adapters as adapters
    from . import research as research
    from . import training as training
    from ._board import Board as Board
    from ._core.effects import Capture, CardChange, Click, Effects, Refusal
    from ._core.view import CardmazeView, Face, Token, TrailsView
    from ._environments.vector_env import Step, VectorEnv
    from ._matches.entrant import Entrant
    from ._matches.external import External
    from ._matches.match import Sprt, match, tournament
    from ._matches.results import MatchGame, MatchResult, Rating, TournamentResult
    from ._play.engine import Engine, SearchResult, SolvedMoves
    from ._play.game import Game, read_games, write_games
    from ._play.pictures import Geometry, Label, labels, sprite, sprite_names, svg
    from ._play.puzzles import Puzzle, Puzzles, puzzles
    from ._play.review import Review, ReviewedChance, ReviewedMove, review
    from ._play.session import Session
    from ._play.session_view import SessionView
else:

    def __getattr__(name):
        if name not in _LAZY:
            raise AttributeError(f"module 'stalemaze' has no attribute {name!r}")
        module = _importlib.import_module(f".{_LAZY[name]}", __name__)
        globals()[name] = module if name == _LAZY[name] else getattr(module, name)
        return globals()[name]

    def __dir__():
        from importlib.util import find_spec

        # help() fetches every name listed here, and must work without the notebook extra.
        return sorted({*globals(), *_LAZY} - (set() if find_spec("anywidget") else {"Board"}))


del TYPE_CHECKING
