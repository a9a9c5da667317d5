//! Both games' networks behind one trait, for tree search.

use super::Networks;
use super::cardmaze::estimate;
use super::nnue::expected_score;
use super::trails::Opinion;
use crate::platform::cpu::Cpu;
use crate::rules::cardmaze::state::Cardmaze;
use crate::rules::position::AnyState;
use crate::rules::state::{Action, State};
use crate::rules::trails::state::Trails;
use crate::types::player::Turn;

/// A state that the built-in networks can judge.
pub trait Judge: State {
    /// The state in `any`, if it is of this type.
    fn inside(any: AnyState) -> Option<Self>;

    /// The expected score of [`State::side`], and how many positions it took to tell. Where a
    /// player moves, `odds` is filled with each action's promise. The game must not be over.
    fn judge(
        &self,
        cpu: impl Cpu,
        networks: &Networks,
        actions: &[Action],
        odds: &mut [f32],
    ) -> (f32, usize);
}

macro_rules! judge_trails {
    ($int:ty, $variant:ident) => {
        impl Judge for Trails<$int> {
            fn inside(any: AnyState) -> Option<Self> {
                if let AnyState::$variant(state) = any { Some(state) } else { None }
            }

            fn judge(
                &self,
                cpu: impl Cpu,
                networks: &Networks,
                actions: &[Action],
                odds: &mut [f32],
            ) -> (f32, usize) {
                cpu.run(
                    #[inline(always)]
                    || {
                        let opinion = Opinion::new(cpu, &networks.trails, self);
                        for (odds, &action) in odds.iter_mut().zip(actions) {
                            let score = expected_score(opinion.promise(cpu, action as u8));
                            *odds = (1.0 + score) / (1.0 - score);
                        }
                        (expected_score(opinion.value(cpu)), 1)
                    },
                )
            }
        }
    };
}

judge_trails!(u64, SmallTrails);
judge_trails!(u128, LargeTrails);

impl Judge for Cardmaze {
    fn inside(any: AnyState) -> Option<Self> {
        if let AnyState::Cardmaze(state) = any { Some(state) } else { None }
    }

    /// This network has no policy, so each move is judged by where it leads.
    fn judge(
        &self,
        cpu: impl Cpu,
        networks: &Networks,
        actions: &[Action],
        odds: &mut [f32],
    ) -> (f32, usize) {
        /// A move this much worse than the best gets a quarter of its odds.
        const TOLERANCE: f32 = 0.03;
        if self.turn(cpu) == Turn::Chance {
            return (estimate(cpu, &networks.cardmaze, self), 1);
        }
        for (value, &action) in odds.iter_mut().zip(actions) {
            let child = self.after(action);
            *value = match child.result(cpu) {
                Some(result) => result.value_for(self.side),
                None if child.side == self.side => estimate(cpu, &networks.cardmaze, &child),
                None => -estimate(cpu, &networks.cardmaze, &child),
            };
        }
        let best = odds.iter().copied().fold(-1.0, f32::max);
        for odds in odds {
            let shortfall = 1.0 + (best - *odds) / TOLERANCE;
            *odds = 1.0 / (shortfall * shortfall);
        }
        (best, actions.len())
    }
}
