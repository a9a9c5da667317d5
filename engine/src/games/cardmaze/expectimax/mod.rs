//! Expectimax for Cardmaze, over whole turns. This file is its root: iterative broadening.

mod average;
pub mod beam;
mod cache;
mod follow_up;
mod lookahead;
mod refutations;
mod rescore;
mod stages;
mod tuning;

use std::sync::Mutex;

use beam::Plan;
use cache::Cache;
use lookahead::Scope;
use refutations::Refutations;
use stages::{Stage, stages};
use tuning::*;

use super::state::Cardmaze;
use crate::core::{Backend, Portable, SearchResult, State, Turn, sorted};
use crate::search::{Line, Meter, Network, Task};

/// A breadth that no narrowing uses up.
const UNLIMITED: usize = usize::MAX / 8;

/// An expected score, and whether it is exact.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    /// From -1 to 1.
    pub value: f32,
    /// Whether it rests on finished games alone.
    pub proven: bool,
}

impl Score {
    const WON: Score = Score { value: 1.0, proven: true };

    /// The score of the side of `child`, for the side of `parent`.
    fn seen_by(self, parent: &Cardmaze, child: &Cardmaze) -> Score {
        if parent.side == child.side { self } else { Score { value: 0.0 - self.value, ..self } }
    }

    fn is_win(self) -> bool {
        self.proven && self.value == 1.0
    }

    /// The best of a player's choices. Only a win is proven without knowing them all.
    fn best_of(scores: impl IntoIterator<Item = Score>, complete: bool) -> Score {
        let mut best = Score { value: -1.0, proven: complete };
        for score in scores {
            if score.is_win() {
                return Score::WON;
            }
            best =
                Score { value: best.value.max(score.value), proven: best.proven && score.proven };
        }
        best
    }
}

/// One thread's search.
struct Searcher<'a, 'm> {
    backend: Backend,
    network: &'a Network,
    cache: &'a Cache,
    refutations: &'a Mutex<Refutations>,
    meter: &'a mut Meter<'m>,
}

/// The best turns that a beam of `width` finds, best first, with no look past them.
pub fn plan_turns(
    backend: Backend,
    network: &Network,
    state: &Cardmaze,
    width: usize,
    meter: &mut Meter,
) -> Vec<Plan> {
    let (cache, refutations) = (&Cache::default(), &Mutex::default());
    Searcher { backend, network, cache, refutations, meter }.plans(state, width).0
}

/// The best lines from a position where a player is to move.
pub fn search(
    backend: Backend,
    network: &Network,
    root: &Cardmaze,
    task: Task,
    meter: &mut Meter,
) -> Vec<SearchResult> {
    let max_depth = meter.budget.max_depth;
    let (mut cache, refutations) = (Cache::default(), &Mutex::default());
    let (mut plans, mut lines, mut depth) = (Vec::new(), Vec::new(), 1);
    let mut breadth = if task.selective { FIRST_BREADTH } else { UNLIMITED };
    // Broad enough to reach the depth limit.
    let last_breadth =
        NARROWING.saturating_pow(max_depth - 1).clamp(MIN_LAST_BREADTH / 2, UNLIMITED / 4) * 2;
    loop {
        if meter.budget.max_nodes > 1 {
            cache.grow_for(meter.nodes);
        }
        let mut searcher = Searcher { backend, network, cache: &cache, refutations, meter };
        let scope = Scope { horizon: root.turn + max_depth, breadth };
        let Some(found) = searcher.best_plans(root, scope, task, plans.first()) else { break };
        let stopped = searcher.meter.stopped;
        plans = found;
        depth = max_depth.min(1 + breadth.ilog(NARROWING));
        let line = |plan: &Plan| {
            let moves = plan.actions.iter().map(|&action| root.to_move(action)).collect();
            Line::new(moves, plan.score.value, plan.score.proven)
        };
        lines = plans.iter().map(line).collect();
        searcher.meter.report(lines.clone(), depth);
        if stopped || breadth >= last_breadth || plans.iter().all(|plan| plan.score.proven) {
            break;
        }
        breadth *= 2;
    }
    meter.results(lines, depth)
}

impl Searcher<'_, '_> {
    /// The best plan for each of the best `task.count` first moves. `None` if the search stopped
    /// before it could improve on the last pass, whose best plan was `last`.
    fn best_plans(
        &mut self,
        root: &Cardmaze,
        scope: Scope,
        task: Task,
        last: Option<&Plan>,
    ) -> Option<Vec<Plan>> {
        if task.count == 1 && task.root_moves.len() == root.actions(Portable).len() {
            let (plan, is_sound) = self.best_plan(root, scope, task, last);
            return (is_sound || last.is_none()).then(|| vec![plan]);
        }
        let mut plans = Vec::new();
        for &action in task.root_moves {
            let child = root.after(action);
            let mut plan = match child.turn(Portable) {
                Turn::Player(_) => self.best_plan(&child, scope, task, None).0,
                _ => {
                    let inner = Scope { breadth: scope.breadth / NARROWING, ..scope };
                    Plan {
                        score: self.score_after(root, &child, inner, (-2.0, 2.0)),
                        ..Plan::default()
                    }
                }
            };
            plan.actions.insert(0, action);
            plans.push(plan);
        }
        let mut plans = sorted(&plans, |a: &Plan, b| a.actions.len().cmp(&b.actions.len()));
        beam::keep_best(&mut plans, task.count);
        (!self.meter.stopped || last.is_none()).then_some(plans)
    }

    /// Many plans are looked at one turn further, then fewer for two turns, and so on.
    /// Also returns whether the choice was made at the pass's full depth. That holds for a pass
    /// that stopped in its last stage too, since the `last` pass's best is searched first there.
    fn best_plan(
        &mut self,
        state: &Cardmaze,
        scope: Scope,
        task: Task,
        last: Option<&Plan>,
    ) -> (Plan, bool) {
        let width = if task.selective {
            (ROOT_BEAM_PER_BREADTH * scope.breadth).min(MAX_BEAM_WIDTH)
        } else {
            UNLIMITED
        };
        let (mut plans, mut complete) = self.plans(state, width);
        let (mut stages, mut is_sound) =
            (stages(state, scope, task.selective), !self.meter.stopped);
        while let Some((stage, keep)) = stages.pop() {
            if plans[0].score.is_win() || self.meter.stopped {
                is_sound = !self.meter.stopped;
                break;
            }
            let leader = plans[0].clone();
            if stage == Stage::FollowUp {
                if leader.score.proven {
                    break;
                }
                plans.retain(|it| it.score.value > leader.score.value - CONTENDER_MARGIN);
            }
            let end = last.map(|it| it.end(state));
            if let Some(slot) = plans.iter().position(|it| Some(it.end(state)) == end) {
                plans[..=slot].rotate_right(1);
            }
            complete &= plans.len() <= keep && stage != Stage::FollowUp;
            plans.truncate(keep);
            match stage {
                Stage::FollowUp => self.follow_up(state, &mut plans, scope.breadth, task.threads),
                Stage::Rescore(breadth) => {
                    self.rescore(state, &mut plans, Scope { breadth, ..scope }, task.threads);
                }
            }
            if self.meter.stopped && plans.len() < 2 {
                return (leader, false);
            }
            complete &= !self.meter.stopped;
            beam::rank(&mut plans);
        }
        let score = Score::best_of(plans.iter().map(|plan| plan.score), complete);
        (Plan { score, ..plans.swap_remove(0) }, is_sound)
    }
}
