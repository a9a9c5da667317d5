//! What a match asks of a player.

use crate::rules::position::Position;
use crate::types::error::Result;
use crate::types::monitor::Monitor;
use crate::types::moves::Move;

/// Something that chooses moves, one game after another.
pub trait Strategy {
    /// Called before each game. A strategy whose play depends on nothing earlier, and on no
    /// randomness but `seed`, gives the same games on any number of threads.
    fn new_game(&mut self, _seed: u64) {}

    /// The move to play. An illegal move or an error forfeits the game, but for
    /// [`Interrupted`](crate::Error::Interrupted) and [`Resource`](crate::Error::Resource), which
    /// end the match. Long work should ask `monitor` whether to stop.
    fn choose(&mut self, position: &Position, monitor: &mut dyn Monitor) -> Result<Move>;
}
