"""How a game stands, and its rules, in words for the terminal and the notebook board."""

from __future__ import annotations

from ._game import Game
from ._native import Position
from ._view import CardmazeView, TrailsView


def standing(game: Game) -> str:
    """A sentence on who is to do what, or on how the game ended."""
    position = game.position
    view, side = position.view(), position.side.title()
    if position.result == "draw":
        return "The game is drawn: the last turn is over."
    if isinstance(view, TrailsView):
        if position.result is not None:
            return f"{position.result.title()} wins: {side} cannot move."
        due = {"place": "place its token", "first_step": "slide one square", "play": "move"}
        return f"{side} to {due[view.phase]}."
    if position.result is not None:
        home = view.in_target[position.side] == 4
        return f"{side} wins: {'all four are home' if home else 'a taken token has no place'}."
    rolled = "" if game.roll is None else f" rolled {game.roll} and"
    if position.legal_moves() == ["pass"]:
        return f"{side}{rolled} must pass."
    return f"{side}{rolled} has {view.moves_left} move{'s' * (view.moves_left != 1)} left."


def rules(position: Position) -> list[str]:
    """The rules of the position's own variant, in a few paragraphs."""
    view = position.view()
    return _trails_rules(view) if isinstance(view, TrailsView) else _cardmaze_rules(view)


def _trails_rules(view: TrailsView) -> list[str]:
    plain = (
        "Jump over one taken square onto the free square behind it, if that square touches one "
        "of your balls."
    )
    special = {
        "wild": "Once a game you may jump over one taken square wherever you land (the star).",
        "long": "Once a game you may jump over any row of taken squares (the star).",
    }
    return [
        "Trails, by Karl Scherer. A player who cannot move loses.",
        "Red places its token on any free square, then Blue. Blue then slides one square, and "
        "from there on the players take turns.",
        "Slide straight in any of the eight directions over free squares. Every square that you "
        "leave or slide over gets a ball of yours and stays taken.",
        *([plain] if view.plain_jumps else []),
        *([special[view.special_jump]] if view.special_jump else []),
    ]


def _cardmaze_rules(view: CardmazeView) -> list[str]:
    two_sided = "A card turns over when a token lands on it, and its new face counts."
    return [
        "Cardmaze, by Karl Scherer. Bring your four tokens through the opponent's corner into the "
        "area behind it.",
        "Each turn the die gives you that many moves, to share among your tokens and all to be "
        "used. A move enters at your own corner, follows an arrow of the card under a token, or "
        "rotates that card a quarter clockwise.",
        "A kangaroo leaps two squares. A token that lands on a train crossing waits for the rest "
        "of this turn and all of your next.",
        *([two_sided] if view.two_sided else []),
        "Landing on an opposing token sends it back to its start. You also win if its four places "
        "are full, or if you arrive when they are full.",
        f"The game is drawn after turn {view.limit}.",
    ]
