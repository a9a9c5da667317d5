//! The value and the policy of Cardmaze, for tree search.

use super::features;
use super::state::Cardmaze;
use crate::core::{Action, Backend, Portable, State, Turn};
use crate::search::{Evaluate, Network};

/// The mover's expected score after a move, without looking further.
pub fn value_after(backend: Backend, network: &Network, state: &Cardmaze, action: Action) -> f32 {
    let child = state.after(action);
    match child.result(Portable) {
        Some(result) => result.value_for(state.side),
        None if child.side == state.side => features::evaluate(backend, network, &child),
        None => -features::evaluate(backend, network, &child),
    }
}

impl Evaluate for Cardmaze {
    /// This network has no policy, so each move is weighed by where it leads.
    fn evaluate(
        &self,
        backend: Backend,
        network: &Network,
        actions: impl Iterator<Item = Action>,
        odds: &mut [f32],
    ) -> (f32, usize) {
        /// A move this much worse than the best gets a quarter of its odds.
        const TOLERANCE: f32 = 0.03;
        if self.turn(Portable) == Turn::Chance {
            return (features::evaluate(backend, network, self), 1);
        }
        for (value, action) in odds.iter_mut().zip(actions) {
            *value = value_after(backend, network, self, action);
        }
        let best = odds.iter().copied().fold(-1.0, f32::max);
        for odds in &mut *odds {
            let shortfall = 1.0 + (best - *odds) / TOLERANCE;
            *odds = 1.0 / (shortfall * shortfall);
        }
        (best, odds.len())
    }
}
