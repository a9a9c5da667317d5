//! Trails in words for people.

use super::rules::SpecialJump;
use super::state::TrailsPhase;
use super::view::TrailsView;
use crate::core::{capitalised, paragraphs};

impl TrailsView {
    /// A sentence on who is to do what, or on how the game ended.
    pub(crate) fn standing(&self, is_over: bool) -> String {
        let [side, rival] = [self.side, self.side.opponent()].map(capitalised);
        match self.phase() {
            _ if is_over => format!("{rival} wins: {side} cannot move."),
            TrailsPhase::Place => format!("{side} to place its token."),
            TrailsPhase::FirstStep => format!("{side} to slide one square."),
            TrailsPhase::Play => format!("{side} to move."),
        }
    }

    /// The rules, with the options in force.
    pub(crate) fn rules_in_words(&self) -> Vec<String> {
        paragraphs(&[
        Some("Trails, by Karl Scherer. A player who cannot move loses."),
        Some(
            "Red places its token on any free square, then Blue. Blue then slides one square, and \
             from there on the players take turns.",
        ),
        Some(
            "Slide straight in any of the eight directions over free squares. Every square that \
             you leave or slide over gets a ball of yours and stays taken.",
        ),
        self.plain_jumps().then_some(
            "Jump over one taken square onto the free square behind it, if that square touches \
             one of your balls.",
        ),
        self.special_jump().map(|jump| match jump {
            SpecialJump::Wild => {
                "Once a game you may jump over one taken square wherever you land (the star)."
            }
            SpecialJump::Long => {
                "Once a game you may jump over any row of taken squares (the star)."
            }
        }),
        self.shared_jump().then_some(
            "The game has only one such jump: whoever makes it first spends it for both players.",
        ),
    ])
    }

    /// What the signs mean, and how to click and type a move.
    pub(crate) fn instructions(&self) -> Vec<String> {
        paragraphs(&[
            Some("Click a green dot to put your token there."),
            self.special_jump().map(|_| "A violet star is a move that spends your special jump."),
            Some("To type a move: d4 places your token, and d4d7 moves it."),
        ])
    }
}
