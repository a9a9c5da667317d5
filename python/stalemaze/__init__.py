"""An engine for Karl Scherer's board games Trails and Cardmaze.

>>> import stalemaze as sm
>>> game = sm.Game(sm.trails(seed=7))
>>> best = sm.Engine().search(game.position, nodes=1000)
>>> game.play(best.move)
"""

import importlib as _importlib

from ._core import old_pickles as _old_pickles
from ._core.errors import ArgumentTypeError as ArgumentTypeError
from ._core.errors import Error as Error
from ._core.errors import FileError as FileError
from ._core.errors import IllegalMoveError as IllegalMoveError
from ._core.errors import InternalError as InternalError
from ._core.errors import InvalidArgumentError as InvalidArgumentError
from ._core.errors import InvalidMoveError as InvalidMoveError
from ._core.errors import InvalidPositionError as InvalidPositionError
from ._core.errors import InvalidRecordError as InvalidRecordError
from ._core.errors import InvalidStateError as InvalidStateError
from ._core.errors import MissingExtraError as MissingExtraError
from ._core.errors import ResourceError as ResourceError
from ._native import CARDMAZE_VARIANTS as CARDMAZE_VARIANTS
from ._native import TRAILS_VARIANTS as TRAILS_VARIANTS
from ._native import Position as Position
from ._native import Weights as Weights
from ._native import __version__ as __version__
from ._native import cardmaze as cardmaze
from ._native import trails as trails
from ._native.play import use_classes as _use_classes

_old_pickles.register()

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
    from ._core.effects import Capture as Capture
    from ._core.effects import CardChange as CardChange
    from ._core.effects import Click as Click
    from ._core.effects import Effects as Effects
    from ._core.effects import Refusal as Refusal
    from ._core.view import CardmazeView as CardmazeView
    from ._core.view import Face as Face
    from ._core.view import Token as Token
    from ._core.view import TrailsView as TrailsView
    from ._environments.vector_env import Step as Step
    from ._environments.vector_env import VectorEnv as VectorEnv
    from ._matches.entrant import Entrant as Entrant
    from ._matches.external import External as External
    from ._matches.match import Sprt as Sprt
    from ._matches.match import match as match
    from ._matches.match import tournament as tournament
    from ._matches.results import MatchGame as MatchGame
    from ._matches.results import MatchResult as MatchResult
    from ._matches.results import Rating as Rating
    from ._matches.results import TournamentResult as TournamentResult
    from ._play.engine import Engine as Engine
    from ._play.engine import SearchResult as SearchResult
    from ._play.engine import SolvedMoves as SolvedMoves
    from ._play.game import Game as Game
    from ._play.game import read_games as read_games
    from ._play.game import write_games as write_games
    from ._play.pictures import Geometry as Geometry
    from ._play.pictures import Label as Label
    from ._play.pictures import labels as labels
    from ._play.pictures import sprite as sprite
    from ._play.pictures import sprite_names as sprite_names
    from ._play.pictures import svg as svg
    from ._play.puzzles import Puzzle as Puzzle
    from ._play.puzzles import Puzzles as Puzzles
    from ._play.puzzles import puzzles as puzzles
    from ._play.review import Review as Review
    from ._play.review import ReviewedChance as ReviewedChance
    from ._play.review import ReviewedMove as ReviewedMove
    from ._play.review import review as review
    from ._play.session import Session as Session
    from ._play.session_view import SessionView as SessionView
else:
    # Names that may need an extra are left out, so that `import *` works without it.
    _left_out = {"Board", "adapters", "research", "training", "TYPE_CHECKING"}
    __all__ = sorted(name for name in {*globals(), *_LAZY} - _left_out if name[0] != "_")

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
