"""An engine for Karl Scherer's board games Trails and Cardmaze.

>>> import stalemaze as sm
>>> game = sm.Game(sm.trails(seed=7))
>>> best = sm.Engine().search(game.position, nodes=1000)
>>> game.play(best.move)
"""

import importlib as _importlib

from ._errors import (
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
    "Rating",
    "Refusal",
    "ResourceError",
    "Review",
    "ReviewedChance",
    "ReviewedMove",
    "SearchResult",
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
_LAZY = {
    "Board": "_board",
    "Capture": "_effects",
    "CardChange": "_effects",
    "CardmazeView": "_view",
    "Click": "_effects",
    "Effects": "_effects",
    "Engine": "_engine",
    "Entrant": "_entrant",
    "External": "_external",
    "Face": "_view",
    "Game": "_game",
    "Geometry": "_pictures",
    "Label": "_pictures",
    "MatchGame": "_results",
    "MatchResult": "_results",
    "Rating": "_results",
    "Refusal": "_effects",
    "Review": "_review",
    "ReviewedChance": "_review",
    "ReviewedMove": "_review",
    "SearchResult": "_engine",
    "Sprt": "_match",
    "Step": "_vector_env",
    "Token": "_view",
    "TournamentResult": "_results",
    "TrailsView": "_view",
    "VectorEnv": "_vector_env",
    "adapters": "adapters",
    "labels": "_pictures",
    "match": "_match",
    "read_games": "_game",
    "research": "research",
    "review": "_review",
    "sprite": "_pictures",
    "sprite_names": "_pictures",
    "svg": "_pictures",
    "tournament": "_match",
    "training": "training",
    "write_games": "_game",
}

TYPE_CHECKING = False  # Type checkers know the name, and typing is slow to import.
if TYPE_CHECKING:
    from . import adapters as adapters
    from . import research as research
    from . import training as training
    from ._board import Board as Board
    from ._effects import Capture, CardChange, Click, Effects, Refusal
    from ._engine import Engine, SearchResult
    from ._entrant import Entrant
    from ._external import External
    from ._game import Game, read_games, write_games
    from ._match import Sprt, match, tournament
    from ._pictures import Geometry, Label, labels, sprite, sprite_names, svg
    from ._results import MatchGame, MatchResult, Rating, TournamentResult
    from ._review import Review, ReviewedChance, ReviewedMove, review
    from ._vector_env import Step, VectorEnv
    from ._view import CardmazeView, Face, Token, TrailsView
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
