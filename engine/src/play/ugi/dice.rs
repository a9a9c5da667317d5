//! Rolls and shows, for callers that leave them to the engine.

use twox_hash::XxHash64;

use super::refusal;
use crate::core::{Move, Result, Rng, Stream, fresh_seed};
use crate::games::position::Position;

#[derive(Clone, Default)]
pub struct Dice {
    pub are_ours: bool,
    /// Without one, every draw is fresh.
    pub seed: Option<u64>,
    drawn: u64,
}

impl Dice {
    /// One of a chance node's outcomes.
    pub fn draw(&mut self, position: &Position) -> Result<Move> {
        if !self.are_ours {
            return Err(refusal(
                "a roll or a show is due: list it among the moves, or set dice to engine",
            ));
        }
        // With the position in it, two engines of one seed do not roll alike.
        let seed = self.seed.map_or_else(fresh_seed, Ok)?;
        let seed = XxHash64::oneshot(seed, position.to_string().as_bytes());
        self.drawn += 1;
        let mut left = f64::from(Rng::new(seed, Stream::Die, self.drawn).unit());
        let outcomes = position.chance_outcomes();
        let drawn = outcomes.iter().position(|(_, odds)| {
            left -= odds;
            left < 0.0
        });
        Ok(outcomes[drawn.unwrap_or(outcomes.len() - 1)].0)
    }
}
