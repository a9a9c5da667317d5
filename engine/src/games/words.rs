//! The rules, and how a position stands, in words for people.

use super::position::{Position, View};
use crate::core::Move;

impl Position {
    /// The rules of this position's own variant, in a few paragraphs of English.
    pub fn rules(&self) -> Vec<String> {
        match self.view() {
            View::Trails(board) => board.rules_in_words(),
            View::Cardmaze(board) => board.rules_in_words(),
        }
    }

    /// What the signs in this position's picture mean, and how to click and type each kind of
    /// move, in a few paragraphs of English. The last is the one on typing.
    pub fn instructions(&self) -> Vec<String> {
        match self.view() {
            View::Trails(board) => board.instructions(),
            View::Cardmaze(board) => board.instructions(),
        }
    }

    /// A sentence on who is to do what, or on how the game ended. The last roll and the last move
    /// make it more precise where they are known.
    pub(crate) fn standing(&self, roll: Option<u8>, last_move: Option<Move>) -> String {
        match self.view() {
            View::Trails(board) => board.standing(self.result().is_some()),
            View::Cardmaze(board) => board.0.standing(roll, last_move),
        }
    }
}
