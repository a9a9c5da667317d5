//! Both games' networks behind one trait, for tree search.

use super::cardmaze;
use super::nnue::{Accumulator, expected_score};
use super::trails::Evaluation;
use super::weights::Networks;
use crate::platform::cpu::Cpu;
use crate::rules::cardmaze::state::Cardmaze;
use crate::rules::state::{Action, State};
use crate::rules::trails::grid::Grid;
use crate::rules::trails::state::Trails;
use crate::types::player::Turn;

/// A state that the built-in networks can evaluate.
pub trait Evaluate: State {
    /// The expected score of [`State::side`], and how many positions it took to tell. Where a
    /// player moves, `odds` is filled with each action's weight in the policy.
    /// The game must not be over.
    fn evaluate(
        &self,
        cpu: impl Cpu,
        networks: &Networks,
        actions: impl Iterator<Item = Action>,
        odds: &mut [f32],
    ) -> (f32, usize);
}

impl<B: Grid> Evaluate for Trails<B> {
    fn evaluate(
        &self,
        cpu: impl Cpu,
        networks: &Networks,
        actions: impl Iterator<Item = Action>,
        odds: &mut [f32],
    ) -> (f32, usize) {
        cpu.run(
            #[inline(always)]
            || {
                let accumulator = &mut Accumulator::default();
                let evaluation = Evaluation::new(cpu, &networks.trails, self, accumulator);
                for (odds, action) in odds.iter_mut().zip(actions) {
                    let score = expected_score(evaluation.policy_logit(cpu, action as u8));
                    *odds = (1.0 + score) / (1.0 - score);
                }
                (expected_score(evaluation.value(cpu)), 1)
            },
        )
    }
}

impl Evaluate for Cardmaze {
    /// This network has no policy, so each move is weighed by where it leads.
    fn evaluate(
        &self,
        cpu: impl Cpu,
        networks: &Networks,
        actions: impl Iterator<Item = Action>,
        odds: &mut [f32],
    ) -> (f32, usize) {
        /// A move this much worse than the best gets a quarter of its odds.
        const TOLERANCE: f32 = 0.03;
        let static_eval = |state| cardmaze::evaluate(cpu, &networks.cardmaze, &state);
        if self.turn(cpu) == Turn::Chance {
            return (static_eval(*self), 1);
        }
        for (value, action) in odds.iter_mut().zip(actions) {
            let child = self.after(action);
            *value = match child.result(cpu) {
                Some(result) => result.value_for(self.side),
                None if child.side == self.side => static_eval(child),
                None => -static_eval(child),
            };
        }
        let best = odds.iter().copied().fold(-1.0, f32::max);
        for odds in &mut *odds {
            let shortfall = 1.0 + (best - *odds) / TOLERANCE;
            *odds = 1.0 / (shortfall * shortfall);
        }
        (best, odds.len())
    }
}
