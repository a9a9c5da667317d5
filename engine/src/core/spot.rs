//! The places that can be clicked.

use std::fmt;
use std::str::FromStr;

use super::error::{Error, Result};
use super::player::Player;
use super::square::Square;

/// Where a token can be. It prints as and parses from `d4`, `red-area` or `blue-area`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spot {
    /// A square of the board.
    Square(Square),
    /// Cardmaze: the area behind that player's corner, which is also the opponent's target.
    Area(Player),
}

impl FromStr for Spot {
    type Err = Error;

    fn from_str(text: &str) -> Result<Spot> {
        let area = Player::BOTH.map(Spot::Area).into_iter().find(|area| area.to_string() == text);
        area.map_or_else(|| text.parse().map(Spot::Square), Ok)
            .map_err(|error| Error::InvalidArgument(format!("{error}, nor red-area or blue-area")))
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Spot::Square(square) => write!(f, "{square}"),
            Spot::Area(player) => write!(f, "{player}-area"),
        }
    }
}
