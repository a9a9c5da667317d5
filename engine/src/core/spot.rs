//! The places that can be clicked.

use std::fmt;
use std::str::FromStr;

use super::error::{Error, Result};
use super::moves::Move;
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

impl Move {
    /// Where the token of `mover` starts and ends, as far as it has such a place.
    pub(crate) fn spots(self, mover: Player) -> (Option<Spot>, Option<Spot>) {
        let (from, to) = (self.from().map(Spot::Square), self.to().map(Spot::Square));
        let (start, target) = (Spot::Area(mover), Spot::Area(mover.opponent()));
        match self {
            Move::Enter(_) => (Some(start), to),
            Move::Leave(_) => (Some(target), to),
            Move::Arrive(_) => (from, Some(target)),
            _ => (from, to),
        }
    }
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
