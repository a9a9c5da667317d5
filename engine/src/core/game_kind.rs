//! The names of the games.

use std::fmt;
use std::str::FromStr;

use super::error::{Error, Result, quoted};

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

impl FromStr for GameKind {
    type Err = Error;

    fn from_str(text: &str) -> Result<GameKind> {
        GameKind::ALL.iter().copied().find(|kind| kind.name() == text).ok_or_else(|| {
            Error::InvalidArgument(format!(
                "the game must be trails or cardmaze, not {}",
                quoted(text)
            ))
        })
    }
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
