//! Expectimax over whole turns, below the root.

use super::{Score, Searcher};
use crate::Turn;
use crate::cardmaze::Cardmaze;
use crate::cpu::Cpu;
use crate::eval::cardmaze::estimate;
use crate::state::State;

/// Each chance node is searched this many times more narrowly than the turn before it.
pub const NARROWING: usize = 8;

/// How far and how widely to look.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    /// The first turn that is not searched.
    pub horizon: u32,
    /// About how many plans a turn keeps. At 0 the network's estimate is taken.
    pub breadth: usize,
}

impl<C: Cpu> Searcher<'_, '_, C> {
    /// The score of the side whose turn it is, without looking ahead.
    pub(super) fn estimate(&mut self, state: &Cardmaze) -> Score {
        self.meter.tick();
        match state.result(self.cpu) {
            Some(result) => Score { value: result.value_for(state.side), proven: true },
            None => Score { value: estimate(self.cpu, self.network, state), proven: false },
        }
    }

    /// The score of `child` for the side of `parent`. Outside the window it is only a bound.
    pub(super) fn score_after(
        &mut self,
        parent: &Cardmaze,
        child: &Cardmaze,
        scope: Scope,
        (alpha, beta): (f32, f32),
    ) -> Score {
        let window = if child.side == parent.side { (alpha, beta) } else { (-beta, -alpha) };
        let score = match child.turn(self.cpu) {
            _ if scope.breadth == 0 || child.turn >= scope.horizon => self.estimate(child),
            Turn::Over => self.estimate(child),
            Turn::Chance => self.average(child, scope, window),
            Turn::Player(_) => self.decide(child, scope, window),
        };
        score.seen_by(parent, child)
    }

    /// A chance node. It is cut off once no result of the outcomes left could bring the average
    /// into the window (Ballard's Star1).
    fn average(&mut self, state: &Cardmaze, scope: Scope, (alpha, beta): (f32, f32)) -> Score {
        let outcomes = state.actions(self.cpu);
        let total = outcomes.iter().map(|&outcome| state.weight(outcome)).sum::<u32>() as f32;
        let (mut sum, mut left, mut proven) = (0.0, total, true);
        for outcome in outcomes {
            let weight = state.weight(outcome) as f32;
            left -= weight;
            let window =
                ((alpha * total - sum - left) / weight, (beta * total - sum + left) / weight);
            let score = self.score_after(state, &state.after(outcome), scope, window);
            sum += weight * score.value;
            proven &= score.proven;
            if left > 0.0 && (score.value <= window.0 || self.meter.stopped) {
                return Score { value: (sum + left) / total, proven: false };
            }
            if left > 0.0 && score.value >= window.1 {
                return Score { value: (sum - left) / total, proven: false };
            }
        }
        Score { value: sum / total, proven }
    }

    fn decide(&mut self, state: &Cardmaze, scope: Scope, (alpha, beta): (f32, f32)) -> Score {
        let (plans, mut complete) = self.plans(state, scope.breadth + 1);
        let inner = Scope { breadth: scope.breadth / NARROWING, ..scope };
        if inner.breadth == 0 {
            return Score::best_of(plans.iter().map(|plan| plan.score), complete);
        }
        let mut scores = Vec::new();
        let mut best = -f32::INFINITY;
        for plan in plans.iter().take(inner.breadth) {
            let score = self.score_after(state, &plan.end(state), inner, (alpha.max(best), beta));
            scores.push(score);
            best = best.max(score.value);
            if best >= beta.min(1.0) || self.meter.stopped {
                break;
            }
        }
        complete &= scores.len() == plans.len();
        Score::best_of(scores, complete)
    }
}
