//! Searching on from the ends of the root's plans, on any number of threads.
//!
//! Each roll or show after a plan starts with an upper bound, which a search then replaces. A plan
//! is cut off as soon as their mean falls well below the best plan's score.

use std::ops::Range;
use std::sync::Mutex;

use super::beam::Plan;
use super::lookahead::Scope;
use super::tuning::{CONTENDER_MARGIN, NARROWING};
use super::{Score, Searcher};
use crate::core::{Action, Portable, State, Turn, lock};
use crate::games::cardmaze::state::Cardmaze;

/// With fewer plans for each thread, the threads share out a plan's outcomes. With two-sided cards
/// a plan ends at the first unseen back, so there may be only one.
const PLANS_PER_THREAD: usize = 4;

/// A roll or a show after a plan.
struct Outcome {
    action: Action,
    weight: f32,
    /// For the root's side: an upper bound, until it is searched.
    score: Score,
    is_searched: bool,
}

/// What the threads share.
struct Tally {
    /// By plan.
    outcomes: Vec<Vec<Outcome>>,
    best: f32,
}

impl Tally {
    fn total(&self, plan: usize) -> f32 {
        self.outcomes[plan].iter().map(|it| it.weight).sum()
    }

    fn mean(&self, plan: usize) -> Score {
        let outcomes = &self.outcomes[plan];
        let sum: f32 = outcomes.iter().map(|it| it.weight * it.score.value).sum();
        Score { value: sum / self.total(plan), proven: outcomes.iter().all(|it| it.score.proven) }
    }

    fn is_searched(&self, plan: usize) -> bool {
        self.outcomes[plan].iter().all(|it| it.is_searched)
    }

    /// The score that an outcome needs to keep its plan open, unless the plan is cut off already.
    fn alpha(&self, plan: usize, slot: usize) -> Option<f32> {
        let slack = self.mean(plan).value - (self.best - CONTENDER_MARGIN);
        let Outcome { weight, score, .. } = self.outcomes[plan][slot];
        (slack > 0.0).then(|| score.value - slack * self.total(plan) / weight)
    }
}

impl Searcher<'_, '_> {
    /// Gives each plan a deeper score, or a bound if it is worse than the best. If the search stops
    /// first, only the plans that were finished stay, and none unless the first one was.
    pub(super) fn rescore(
        &mut self,
        root: &Cardmaze,
        plans: &mut Vec<Plan>,
        scope: Scope,
        threads: usize,
    ) {
        let Searcher { backend, network, cache, refutations, .. } = *self;
        let ends: Vec<Cardmaze> = plans.iter().map(|plan| plan.end(root)).collect();
        let is_split = threads > 1 && plans.len() < PLANS_PER_THREAD * threads;
        let (mut tally, mut jobs) = (Tally { outcomes: Vec::new(), best: -2.0 }, Vec::new());
        for (plan, end) in ends.iter().enumerate() {
            if !scope.covers(end) || end.turn(Portable) != Turn::Chance {
                let score = self.static_eval(end).seen_by(root, end);
                tally.best = tally.best.max(score.value);
                tally.outcomes.push(vec![Outcome {
                    action: 0,
                    weight: 1.0,
                    score,
                    is_searched: true,
                }]);
                continue;
            }
            let open = |action| Outcome {
                action,
                weight: end.weight(action) as f32,
                score: Score { value: 1.0, proven: false },
                is_searched: false,
            };
            tally.outcomes.push(end.actions(Portable).into_iter().map(open).collect());
            let count = tally.outcomes[plan].len();
            match is_split {
                // High rolls take longest, and begun last they would keep the others waiting.
                true => jobs.extend((0..count).rev().map(|slot| (plan, slot..slot + 1))),
                false => jobs.push((plan, 0..count)),
            }
        }
        let tally = Mutex::new(tally);
        self.meter.share(threads, jobs.into_iter(), |(plan, slots), meter| {
            let mut searcher = Searcher { backend, network, cache, refutations, meter };
            searcher.work(root, &ends[plan], (plan, slots), &tally, scope);
        });
        let tally = lock(&tally);
        for (number, plan) in plans.iter_mut().enumerate() {
            plan.score = tally.mean(number);
        }
        if self.meter.stopped {
            let mut finished = (0..).map(|plan| tally.is_searched(0) && tally.is_searched(plan));
            plans.retain(|_| finished.next() == Some(true));
        }
    }

    fn work(
        &mut self,
        root: &Cardmaze,
        end: &Cardmaze,
        (plan, slots): (usize, Range<usize>),
        tally: &Mutex<Tally>,
        scope: Scope,
    ) {
        let child_at = |slot: usize| end.after(lock(tally).outcomes[plan][slot].action);
        // Only where the opponent's turn is the last to be searched is an answer's score a bound.
        let is_last_turn = end.showing.is_none() && scope.breadth < NARROWING;
        for slot in slots.clone().filter(|_| is_last_turn) {
            let floor = self.floor(&child_at(slot));
            lock(tally).outcomes[plan][slot].score.value = -floor;
        }
        for slot in slots {
            let Some(alpha) = lock(tally).alpha(plan, slot) else { return };
            let child = child_at(slot);
            let score = match is_last_turn {
                true => self.answer(&child, scope.breadth + 1).seen_by(root, &child),
                false => self.score_after(root, &child, scope, (alpha, 2.0)),
            };
            if self.meter.stopped {
                return;
            }
            let mut tally = lock(tally);
            let outcome = &mut tally.outcomes[plan][slot];
            // A score at or under alpha is only a bound.
            let is_exact = score.value > alpha;
            (outcome.score, outcome.is_searched) = (score, is_exact);
            if tally.is_searched(plan) {
                tally.best = tally.best.max(tally.mean(plan).value);
            }
        }
    }
}
