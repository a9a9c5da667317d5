//! What this repository's trainer and benchmarks need beyond the public API. Not stable.

pub use crate::bits::Bits;
pub use crate::cardmaze::Cardmaze;
pub use crate::cpu::*;
pub use crate::position::AnyState;
pub use crate::random::{Rng, Stream};
pub use crate::state::{Action, Actions, State};
pub use crate::trails::{Grid, Trails};
use crate::{Position, Result};

/// The state inside a position.
pub fn state_of(position: &Position) -> AnyState {
    position.state
}

/// [`Position::perft`] on a given backend.
pub fn perft_on(backend: Backend, position: &Position, depth: u32) -> Result<u64> {
    position.perft_on(backend, depth, &mut ())
}

/// [`Position::play_out`] on a given backend.
pub fn play_out_on(backend: Backend, position: &Position, seed: u64) -> (Position, u64) {
    position.play_out_on(backend, seed)
}
