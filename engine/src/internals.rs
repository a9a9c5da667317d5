//! What this repository's tests and benchmarks need beyond the public API. Not stable.

pub use crate::core::bitboard::Bitboard;
pub use crate::core::cpu::*;
use crate::core::error::Result;
pub use crate::core::random::{Rng, Stream};
pub use crate::core::softmax::{Softmax, log_odds};
pub use crate::core::state::{Action, Actions, State};
pub use crate::games::cardmaze::state::Cardmaze;
pub use crate::games::clock::allocate as allocate_time;
pub use crate::games::position::AnyState;
use crate::games::position::Position;
pub use crate::games::trails::grid::Grid;
pub use crate::games::trails::state::Trails;
pub use crate::games::{cardmaze, trails};
pub use crate::lab::arena::{fixture::pairings, ratings::table as ratings_table};
use crate::play::engine::Engine;
pub use crate::play::{review::analyst::usual_nodes as review_nodes, ugi::go::Go};
pub use crate::search::built_in::weights_for;
pub use crate::search::{kernels, nnue};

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
