//! A sample of the player's next turn.
//!
//! Plans differ most in what they leave the player for its next turn, and the opponent's answer
//! seldom changes that. So the static evaluation's error is measured after a few answers only.

use std::sync::Mutex;

use super::Searcher;
use super::beam::Plan;
use super::tuning::*;
use crate::core::{Portable, State, lock};
use crate::games::cardmaze::state::Cardmaze;

/// An estimate stays short of a certain result.
const MOST_CERTAIN: f32 = 0.9999;

fn is_roll_due(state: &Cardmaze) -> bool {
    state.left == 0 && state.showing.is_none() && !state.is_over()
}

impl Searcher<'_, '_> {
    /// Corrects the scores of plans whose answers have been searched. If the search stops first,
    /// only the first plans stay, as far as they were finished.
    pub(super) fn follow_up(
        &mut self,
        root: &Cardmaze,
        plans: &mut Vec<Plan>,
        breadth: usize,
        threads: usize,
    ) {
        let Searcher { backend, network, cache, refutations, .. } = *self;
        let rolls = FOLLOW_UP_ROLLS.into_iter().filter(|&pips| pips <= root.rules.die.into());
        let rolls: Vec<_> = rolls.take(breadth / NARROWING).collect();
        let width = 1 + breadth.div_ceil(BREADTH_PER_FOLLOW_UP_WIDTH);
        let errors = Mutex::new(vec![Vec::new(); plans.len()]);
        self.meter.share(threads, 0..plans.len() * rolls.len(), |job, meter| {
            let (plan, roll) = (job / rolls.len(), rolls[job % rolls.len()]);
            let mut searcher = Searcher { backend, network, cache, refutations, meter };
            let error = searcher.error_after(&plans[plan].end(root), roll, width);
            if !searcher.meter.stopped {
                lock(&errors)[plan].push(error.unwrap_or(0.0));
            }
        });
        let errors = lock(&errors);
        plans.truncate(errors.iter().take_while(|it| it.len() == rolls.len()).count());
        for (plan, errors) in plans.iter_mut().zip(&*errors).filter(|it| !it.0.score.proven) {
            let correction = FOLLOW_UP_WEIGHT * errors.iter().sum::<f32>() / rolls.len() as f32;
            plan.score.value = (plan.score.value + correction).clamp(-MOST_CERTAIN, MOST_CERTAIN);
        }
    }

    /// What the player's next turn adds to the static evaluation after the best answer with `roll`.
    /// `None` if a show or the game's end comes between.
    fn error_after(&mut self, end: &Cardmaze, roll: usize, width: usize) -> Option<f32> {
        let rolled = is_roll_due(end).then(|| end.after(end.actions(Portable)[roll - 1]))?;
        let answer = lock(self.refutations).best(&rolled)?;
        let next = Some(answer.end(&rolled)).filter(is_roll_due)?;
        let rolls = next.actions(Portable).into_iter();
        let sum: f32 = rolls.map(|it| self.plans(&next.after(it), width).0[0].score.value).sum();
        Some(sum / f32::from(end.rules.die) + answer.score.value)
    }
}
