//! What a picture shows beside the board.

use crate::core::player::{GameResult, Player, Turn};
use crate::core::spot::Spot;

/// How the game stands, and who plays it.
pub struct Scene<'a> {
    /// Whose turn it is, even while chance acts.
    pub side: Player,
    pub turn: Turn,
    pub result: Option<GameResult>,
    pub names: [Option<&'a str>; 2],
    /// This turn's die, which a position does not hold.
    pub roll: Option<u8>,
    /// Where the mover's token is left out.
    pub lifted: Option<Spot>,
}
