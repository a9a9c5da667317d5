//! What this repository's trainer and benchmarks need beyond the public API. Not stable.

use crate::engine::Engine;
pub use crate::platform::cpu::*;
pub use crate::rules::cardmaze::state::Cardmaze;
pub use crate::rules::position::AnyState;
use crate::rules::position::Position;
pub use crate::rules::state::{Action, Actions, State};
pub use crate::rules::trails::grid::Grid;
pub use crate::rules::trails::state::Trails;
use crate::search::budget::{Budget, Meter};
pub use crate::search::expectimax::beam::Plan;
pub use crate::search::time_management::allocate as allocate_time;
pub use crate::types::bitboard::Bitboard;
use crate::types::error::Result;
use crate::types::limits::Limits;
pub use crate::types::random::{Rng, Stream};

/// Features and networks.
pub mod eval {
    pub use crate::eval::*;
}

/// The networks that an engine plays with.
pub fn networks_of(engine: &mut Engine) -> &mut eval::Networks {
    &mut engine.networks
}

/// The best Cardmaze turn that a beam of `width` finds, with no look past it.
pub fn plan_turn(networks: &eval::Networks, state: &Cardmaze, width: usize) -> Plan {
    let budget = Budget::new(Limits::default());
    with_cpu!(Backend::best(), cpu => crate::search::expectimax::plan_turn(cpu, &networks.cardmaze, state, width, &mut Meter::new(&budget, &mut ())))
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
