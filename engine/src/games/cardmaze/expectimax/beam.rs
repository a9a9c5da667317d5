//! Beam search over the ways to make a turn.
//!
//! The turn grows one move at a time. Orders of moves that give the same position are merged, and
//! only the best half-made turns go on.

use arrayvec::ArrayVec;
use nohash_hasher::IntSet;

use super::{Score, Searcher};
use crate::core::{Action, DIE_SIDES, Portable, State, Turn};
use crate::games::cardmaze::state::Cardmaze;

pub type Steps = ArrayVec<Action, { DIE_SIDES as usize }>;

/// Moves of one turn, up to its end, the game's, or a show.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// The moves.
    pub actions: Steps,
    /// What they are worth to the player who makes them.
    pub score: Score,
}

impl Plan {
    /// Where the plan leads.
    pub fn end(&self, start: &Cardmaze) -> Cardmaze {
        self.actions.iter().fold(*start, |state, &action| state.after(action))
    }
}

/// Puts the best plans first. Of two wins the shorter is better, as it was found first.
pub fn rank(plans: &mut [Plan]) {
    plans.sort_by(|a, b| b.score.value.total_cmp(&a.score.value));
}

/// Drops all but the best `count`, and says whether that is all of them.
pub fn keep_best(plans: &mut Vec<Plan>, count: usize) -> bool {
    let all = plans.len() <= count;
    rank(plans);
    plans.truncate(count);
    all
}

impl Searcher<'_, '_> {
    /// The best `width` plans by static evaluation, best first, and whether there are no
    /// others. There is always one: once the meter stops, the turn is finished greedily.
    pub(super) fn plans(&mut self, start: &Cardmaze, width: usize) -> (Vec<Plan>, bool) {
        let (mut open, mut done, mut complete) = (vec![Plan::default()], Vec::new(), true);
        let mut seen = IntSet::default();
        while !open.is_empty() {
            seen.clear();
            seen.reserve(8 * open.len());
            for plan in std::mem::take(&mut open) {
                let state = plan.end(start);
                for action in state.actions(Portable) {
                    let child = state.after(action);
                    if !seen.insert(child.key()) {
                        continue;
                    }
                    let mut longer = Plan {
                        score: self.static_eval(&child).seen_by(start, &child),
                        ..plan.clone()
                    };
                    longer.actions.push(action);
                    if child.won {
                        return (vec![longer], false);
                    }
                    let goes_on = matches!(child.turn(Portable), Turn::Player(_));
                    if goes_on { &mut open } else { &mut done }.push(longer);
                }
                if self.meter.stopped {
                    complete = false;
                    break;
                }
            }
            complete &= keep_best(&mut open, width) & keep_best(&mut done, width);
        }
        (done, complete)
    }
}
