//! The value and the policy of Trails, for tree search.

use super::features::Evaluation;
use super::grid::Grid;
use super::state::Trails;
use crate::core::{Action, Backend, with_cpu};
use crate::search::{Accumulator, Evaluate, Network, expected_score};

impl<B: Grid> Evaluate for Trails<B> {
    fn evaluate(
        &self,
        backend: Backend,
        network: &Network,
        actions: impl Iterator<Item = Action>,
        odds: &mut [f32],
    ) -> (f32, usize) {
        with_cpu!(backend, cpu => {
            let accumulator = &mut Accumulator::default();
            let evaluation = Evaluation::new(cpu, network, self, accumulator);
            for (odds, action) in odds.iter_mut().zip(actions) {
                let score = expected_score(evaluation.policy_logit(cpu, action as u8));
                *odds = (1.0 + score) / (1.0 - score);
            }
            (expected_score(evaluation.value(cpu)), 1)
        })
    }
}
