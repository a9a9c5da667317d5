//! Expectimax over whole turns, below the root.

use super::average::{Average, Window};
use super::tuning::NARROWING;
use super::{Score, Searcher};
use crate::core::{Portable, State, Turn};
use crate::games::cardmaze::features::evaluate;
use crate::games::cardmaze::state::Cardmaze;

/// How far and how widely to look.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    /// The first turn that is not searched.
    pub horizon: u32,
    /// About how many plans a turn keeps. At 0 the static evaluation is taken.
    pub breadth: usize,
}

impl Scope {
    /// Whether a position is searched rather than evaluated statically.
    pub fn covers(self, state: &Cardmaze) -> bool {
        self.breadth > 0 && state.turn < self.horizon
    }
}

/// A window of the side of `parent`, for the side of `child`.
fn passed_down((alpha, beta): Window, parent: &Cardmaze, child: &Cardmaze) -> Window {
    if child.side == parent.side { (alpha, beta) } else { (-beta, -alpha) }
}

impl Searcher<'_, '_> {
    /// The score of the side whose turn it is, without looking ahead.
    pub(super) fn static_eval(&mut self, state: &Cardmaze) -> Score {
        self.meter.tick();
        match state.result(Portable) {
            Some(result) => Score { value: result.value_for(state.side), proven: true },
            None => Score {
                value: self
                    .cache
                    .get_or(state.key(), || evaluate(self.backend, self.network, state)),
                proven: false,
            },
        }
    }

    /// The score of `child` for the side of `parent`. Outside the window it is only a bound.
    pub(super) fn score_after(
        &mut self,
        parent: &Cardmaze,
        child: &Cardmaze,
        scope: Scope,
        window: Window,
    ) -> Score {
        let window = passed_down(window, parent, child);
        let score = match child.turn(Portable) {
            _ if !scope.covers(child) => self.static_eval(child),
            Turn::Over => self.static_eval(child),
            Turn::Chance => self.average(child, scope, window),
            Turn::Player(_) => self.decide(child, scope, window),
        };
        score.seen_by(parent, child)
    }

    fn average(&mut self, state: &Cardmaze, scope: Scope, window: Window) -> Score {
        let outcomes = state.actions(Portable);
        let mut average = Average::new(state, &outcomes);
        for outcome in outcomes {
            let weight = state.weight(outcome) as f32;
            let own = average.window(weight, window);
            let score = self.score_after(state, &state.after(outcome), scope, own);
            match average.add(weight, score, own) {
                Some(mean) => return mean,
                None if self.meter.stopped => break,
                None => {}
            }
        }
        Score::default()
    }

    fn decide(&mut self, state: &Cardmaze, scope: Scope, (alpha, beta): Window) -> Score {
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
