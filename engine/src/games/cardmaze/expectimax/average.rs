//! The mean over a chance node's outcomes, cut off by Ballard's Star1 rule.

use super::Score;
use crate::core::{Action, State};
use crate::games::cardmaze::state::Cardmaze;

/// The scores outside which a bound is as good as the value.
pub type Window = (f32, f32);

/// A mean in the making.
pub struct Average {
    total: f32,
    sum: f32,
    /// The weight of the outcomes not yet added.
    left: f32,
    proven: bool,
}

impl Average {
    pub fn new(state: &Cardmaze, outcomes: &[Action]) -> Average {
        let total = outcomes.iter().map(|&outcome| state.weight(outcome)).sum::<u32>() as f32;
        Average { total, sum: 0.0, left: total, proven: true }
    }

    /// The window of one outcome: past it, the others cannot bring the mean into its own.
    pub fn window(&self, weight: f32, (alpha, beta): Window) -> Window {
        let (total, sum, others) = (self.total, self.sum, self.left - weight);
        ((alpha * total - sum - others) / weight, (beta * total - sum + others) / weight)
    }

    /// Adds an outcome that was searched in `window`. Returns the mean or a bound, once known.
    pub fn add(&mut self, weight: f32, score: Score, window: Window) -> Option<Score> {
        self.left -= weight;
        self.sum += weight * score.value;
        self.proven &= score.proven;
        let bound = |rest| Some(Score { value: (self.sum + rest) / self.total, proven: false });
        match score.value {
            _ if self.left == 0.0 => {
                Some(Score { value: self.sum / self.total, proven: self.proven })
            }
            value if value <= window.0 => bound(self.left),
            value if value >= window.1 => bound(-self.left),
            _ => None,
        }
    }
}
