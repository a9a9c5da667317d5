//! The opponent's best answers so far. Any answer bounds a plan's score at the cost of one node,
//! where a beam search for the best takes a hundred.

use std::collections::VecDeque;

use nohash_hasher::IntMap;

use super::beam::{Plan, Steps};
use super::tuning::KILLERS;
use super::{Score, Searcher};
use crate::core::{DIE_SIDES, Portable, State, Turn, lock};
use crate::games::cardmaze::state::Cardmaze;

/// It lasts for one search. Every position in it is one just after a roll.
#[derive(Default)]
pub struct Refutations {
    /// Killer moves: for each roll, the answers that were last the best, newest first.
    killers: [VecDeque<Steps>; DIE_SIDES as usize],
    /// By the position's key.
    answers: IntMap<u64, Plan>,
}

impl Refutations {
    pub fn best(&self, state: &Cardmaze) -> Option<Plan> {
        self.answers.get(&state.key()).cloned()
    }

    /// Keeps an answer if it is the best, and returns the best one's value.
    fn offer(&mut self, state: &Cardmaze, answer: Plan) -> f32 {
        let best = self.answers.entry(state.key()).or_insert_with(|| answer.clone());
        if answer.score.value > best.score.value {
            *best = answer;
        }
        best.score.value
    }

    fn killers(&mut self, state: &Cardmaze) -> &mut VecDeque<Steps> {
        &mut self.killers[usize::from(state.left) - 1]
    }
}

impl Searcher<'_, '_> {
    /// What the mover gets at least, by an earlier pass's answer or else by a killer move.
    pub(super) fn floor(&mut self, state: &Cardmaze) -> f32 {
        if let Some(known) = lock(self.refutations).best(state) {
            return known.score.value;
        }
        let (killers, mut floor) = (lock(self.refutations).killers(state).clone(), -1.0);
        for actions in killers {
            let end = actions.iter().try_fold(*state, |state, action| {
                state.actions(Portable).contains(action).then(|| state.after(*action))
            });
            if let Some(end) = end.filter(|it| !matches!(it.turn(Portable), Turn::Player(_))) {
                let score = self.static_eval(&end).seen_by(state, &end);
                floor = lock(self.refutations).offer(state, Plan { actions, score });
            }
        }
        floor
    }

    /// The score of the mover's best turn by a beam search, or of a better one found before.
    pub(super) fn answer(&mut self, state: &Cardmaze, width: usize) -> Score {
        let (mut answers, complete) = self.plans(state, width);
        let score = Score::best_of(answers.iter().map(|it| it.score), complete);
        let (best, mut refutations) = (answers.swap_remove(0), lock(self.refutations));
        let killers = refutations.killers(state);
        killers.retain(|it| *it != best.actions);
        killers.push_front(best.actions.clone());
        killers.truncate(KILLERS);
        Score { value: refutations.offer(state, best), ..score }
    }
}
