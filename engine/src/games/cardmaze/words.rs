//! Cardmaze in words for people.

use super::board::TOKENS;
use super::state::Cardmaze;
use super::view::CardmazeView;
use crate::core::{Bitboard, DIE_SIDES, Move, MoveKind, Portable, State, capitalised, paragraphs};

impl Cardmaze {
    /// A sentence on who is to do what, or on how the game ended.
    pub(crate) fn standing(&self, roll: Option<u8>, last_move: Option<Move>) -> String {
        let side = capitalised(self.side);
        match self.showing.map(u64::square) {
            _ if self.won => format!("{side} wins: {}.", self.how_won(last_move)),
            _ if self.is_over() => "The game is drawn: the last turn is over.".into(),
            Some(card) => format!("{side} to turn over the card on {card}."),
            None if self.left == 0 => format!("{side} to roll."),
            None => match roll {
                Some(pips) => format!("{side} rolled {pips} and {}.", self.what_is_left()),
                None => format!("{side} {}.", self.what_is_left()),
            },
        }
    }

    fn how_won(&self, last_move: Option<Move>) -> String {
        let loser = capitalised(self.side.opponent());
        match last_move {
            _ if self.arrived[self.side.index()] == TOKENS => "all four are home".into(),
            Some(Move::Arrive(_)) => {
                format!("it arrived in a full target and replaced a token of {loser}")
            }
            Some(_) => format!("it captured a token while {loser}'s start was full"),
            None => format!("{loser} is left with three tokens"),
        }
    }

    fn what_is_left(&self) -> String {
        let kinds: Vec<_> = self.actions(Portable).iter().map(|&it| self.kind(it)).collect();
        let moves = if self.left == 1 { "move" } else { "moves" };
        let left = format!("has {} {moves} left", self.left);
        match kinds[..] {
            [MoveKind::Pass] => "must pass".into(),
            _ if kinds.iter().any(|it| ![MoveKind::Rotate, MoveKind::Pass].contains(it)) => left,
            [.., MoveKind::Pass] => left + ", but can only rotate a card or pass",
            _ => left + ", but can only rotate a card",
        }
    }
}

impl CardmazeView {
    /// The rules, with the options in force.
    pub(crate) fn rules_in_words(&self) -> Vec<String> {
        let die = match self.die() {
            DIE_SIDES => "die".into(),
            sides => format!("{sides}-sided die"),
        };
        let unused =
            if self.may_stop() { ", or to give up by passing" } else { " and all to be used" };
        let next_turn = if self.wait() > 1 { " and all of your next" } else { "" };
        paragraphs(&[
            Some(
                "Cardmaze, by Karl Scherer. Bring your four tokens through the opponent's corner into \
             the area behind it, which is your target.",
            ),
            Some(&format!(
                "Each turn the {die} gives you that many moves, to share among your tokens{unused}. \
             A move enters at your own corner, follows an arrow of the card under a token, or \
             rotates that card a quarter clockwise."
            )),
            Some(&format!(
                "A kangaroo leaps two squares. A token that lands on a train crossing waits for the \
             rest of this turn{next_turn}."
            )),
            self.two_sided()
                .then_some("A card turns over when a token lands on it, and its new face counts."),
            Some(
                "Landing on an opposing token sends it back to your target, where it started. If all \
             four places there are taken when you capture or arrive, you win at once.",
            ),
            Some(&format!("The game is drawn after turn {}.", self.limit())),
        ])
    }

    /// What the signs mean, and how to click and type a move.
    pub(crate) fn instructions(&self) -> Vec<String> {
        let given_up =
            if self.may_stop() { "the rest of a turn" } else { "a turn in which nothing can move" };
        paragraphs(&[
            Some(
                "Click one of your tokens or your start area, and then a green mark. A ring is a \
             capture. Click a token twice to rotate its card.",
            ),
            Some(
                "The arrows at a card's edge are its ways out. An hourglass covers a token that waits \
             at a train crossing, and the number counts its owner's turn ends until it may move.",
            ),
            self.two_sided().then_some(
                "A folded corner means that nobody has seen the card's back yet. Once it has been \
             seen, a small card in that corner shows the face underneath.",
            ),
            Some(&format!(
                "To type a move: Sa1 enters (Sg7 for Blue), c3c4 steps, c3c3 rotates, g7T arrives in \
             the target, Tg7 leaves it, and pass gives up {given_up}."
            )),
        ])
    }
}
