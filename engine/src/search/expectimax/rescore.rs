//! Searching on from the ends of the root's plans, on any number of threads.
//!
//! A job is one roll or show after one plan. Whole plans would leave threads idle: with two-sided
//! cards a plan ends at the first unseen back, so there may be only one.

use std::sync::Mutex;

use super::average::Average;
use super::beam::Plan;
use super::lookahead::{Scope, passed_down};
use super::{Score, Searcher};
use crate::platform::cpu::Cpu;
use crate::platform::threads::lock;
use crate::rules::cardmaze::state::Cardmaze;
use crate::rules::state::State;
use crate::types::player::Turn;

/// What the threads share.
struct Tally<'a> {
    plans: &'a mut [Plan],
    /// By plan; `None` once it has its score.
    open: Vec<Option<Average>>,
    best: f32,
}

impl Tally<'_> {
    fn settle(&mut self, plan: usize, score: Score) {
        (self.plans[plan].score, self.open[plan]) = (score, None);
        self.best = self.best.max(score.value);
    }
}

impl<C: Cpu> Searcher<'_, '_, C> {
    /// Gives each plan a deeper score, or a bound if it is worse than the best.
    pub(super) fn rescore(
        &mut self,
        root: &Cardmaze,
        plans: &mut [Plan],
        scope: Scope,
        threads: usize,
    ) {
        let Searcher { cpu, network, cache, .. } = *self;
        let ends: Vec<Cardmaze> = plans.iter().map(|plan| plan.end(root)).collect();
        let (mut jobs, mut open) = (Vec::new(), Vec::new());
        for (plan, end) in ends.iter().enumerate() {
            if scope.covers(end) && end.turn(cpu) == Turn::Chance {
                let mut outcomes = end.actions(cpu);
                open.push(Some(Average::new(end, &outcomes)));
                // High rolls take longest, and begun last they would keep the others waiting.
                if threads > 1 {
                    outcomes.reverse();
                }
                jobs.extend(outcomes.into_iter().map(|outcome| (plan, Some(outcome))));
            } else {
                open.push(None);
                jobs.push((plan, None));
            }
        }
        let tally = Mutex::new(Tally { plans, open, best: -2.0 });
        self.meter.share(threads, jobs.into_iter(), |(plan, outcome), meter| {
            let (mut searcher, end) = (Searcher { cpu, network, cache, meter }, &ends[plan]);
            let Some(outcome) = outcome else {
                let score = searcher.static_eval(end).seen_by(root, end);
                return lock(&tally).settle(plan, score);
            };
            let weight = end.weight(outcome) as f32;
            let window = {
                let tally = lock(&tally);
                let Some(average) = &tally.open[plan] else { return };
                // Just under the best, so that a plan that was cut off never ties with it.
                average.window(weight, passed_down((tally.best - 1e-4, 2.0), root, end))
            };
            let score = searcher.score_after(end, &end.after(outcome), scope, window);
            let mut tally = lock(&tally);
            if let Some(average) = &mut tally.open[plan]
                && let Some(mean) = average.add(weight, score, window)
            {
                tally.settle(plan, mean.seen_by(root, end));
            }
        });
    }
}
