//! The names of the games.

use super::error::Result;
use super::names::by_name;

/// Which of the two games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameKind {
    /// Slide, jump, stalemate the opponent.
    Trails,
    /// A dice race over cards that steer the tokens.
    Cardmaze,
}

impl GameKind {
    /// Every game.
    pub const ALL: &[GameKind] = &[GameKind::Trails, GameKind::Cardmaze];

    /// `"trails"` or `"cardmaze"`.
    pub const fn name(self) -> &'static str {
        match self {
            GameKind::Trails => "trails",
            GameKind::Cardmaze => "cardmaze",
        }
    }
}

by_name!(GameKind::name, GameKind::ALL, "the game must be trails or cardmaze");
