//! What this repository's tests and benchmarks need beyond the public API. Not stable.

use crate::engine::Engine;
pub use crate::platform::cpu::*;
pub use crate::rules::cardmaze::state::Cardmaze;
pub use crate::rules::position::AnyState;
use crate::rules::position::Position;
pub use crate::rules::state::{Action, Actions, State};
pub use crate::rules::trails::grid::Grid;
pub use crate::rules::trails::state::Trails;
pub use crate::search::time_management::allocate as allocate_time;
pub use crate::types::bitboard::Bitboard;
use crate::types::error::Result;
pub use crate::types::random::{Rng, Stream};

/// Features and networks.
pub mod eval {
    pub use crate::eval::*;
}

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

/// Makes an engine use a given backend, and says whether it may reduce and prune.
pub fn configure(engine: &mut Engine, backend: Backend, selective: bool) {
    (engine.backend, engine.selective) = (backend, selective);
}
