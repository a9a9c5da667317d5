//! What tree search asks of a game's network.

use super::nnue::Network;
use crate::core::{Action, Backend, State};

/// A state that a network can evaluate.
pub trait Evaluate: State {
    /// The expected score of [`State::side`], and how many positions it took to tell. Where a
    /// player moves, `odds` is filled with each action's weight in the policy.
    /// The game must not be over.
    fn evaluate(
        &self,
        backend: Backend,
        network: &Network,
        actions: impl Iterator<Item = Action>,
        odds: &mut [f32],
    ) -> (f32, usize);
}
