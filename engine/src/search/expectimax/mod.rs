//! Expectimax for Cardmaze, over whole turns. This file is its root: iterative broadening.

mod average;
pub mod beam;
mod cache;
mod lookahead;
mod rescore;
mod tuning;

use beam::Plan;
use cache::Cache;
use lookahead::Scope;
use tuning::*;

use super::Task;
use super::budget::{Line, Meter};
use crate::eval::nnue::Network;
use crate::platform::cpu::Cpu;
use crate::rules::cardmaze::state::Cardmaze;
use crate::rules::state::State;
use crate::types::player::Turn;
use crate::types::search_result::SearchResult;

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
struct Searcher<'a, 'm, C> {
    cpu: C,
    network: &'a Network,
    cache: &'a Cache,
    meter: &'a mut Meter<'m>,
}

/// The best turn that a beam of `width` finds, with no look past it.
pub fn plan_turn(
    cpu: impl Cpu,
    network: &Network,
    state: &Cardmaze,
    width: usize,
    meter: &mut Meter,
) -> Plan {
    Searcher { cpu, network, cache: &Cache::default(), meter }.plans(state, width).0.swap_remove(0)
}

/// The best lines from a position where a player is to move.
pub fn search(
    cpu: impl Cpu,
    network: &Network,
    root: &Cardmaze,
    task: Task,
    meter: &mut Meter,
) -> Vec<SearchResult> {
    let max_depth = meter.budget.max_depth;
    let mut cache = Cache::default();
    let (mut lines, mut depth) = (Vec::new(), 1);
    let mut breadth = if task.selective { 1 } else { UNLIMITED };
    // Broad enough to reach the depth limit.
    let last_breadth =
        NARROWING.saturating_pow(max_depth - 1).clamp(MIN_LAST_BREADTH / 2, UNLIMITED / 4) * 2;
    loop {
        if meter.budget.max_nodes > 1 {
            cache.grow_for(meter.nodes);
        }
        let mut searcher = Searcher { cpu, network, cache: &cache, meter };
        let scope = Scope { horizon: root.turn + max_depth, breadth };
        let plans = searcher.best_plans(root, scope, task);
        let stopped = searcher.meter.stopped;
        if stopped && !lines.is_empty() {
            break;
        }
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

impl<C: Cpu> Searcher<'_, '_, C> {
    /// The best plan for each of the best `task.count` first moves.
    fn best_plans(&mut self, root: &Cardmaze, scope: Scope, task: Task) -> Vec<Plan> {
        if task.count == 1 && task.root_moves.len() == root.actions(self.cpu).len() {
            return vec![self.best_plan(root, scope, task)];
        }
        let mut plans = Vec::new();
        for &action in task.root_moves {
            let child = root.after(action);
            let mut plan = match child.turn(self.cpu) {
                Turn::Player(_) => self.best_plan(&child, scope, task),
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
        plans.sort_by_key(|plan| plan.actions.len());
        beam::keep_best(&mut plans, task.count);
        plans
    }

    /// Many plans are looked at one turn further, then fewer for two turns, and so on.
    fn best_plan(&mut self, state: &Cardmaze, scope: Scope, task: Task) -> Plan {
        let width = if task.selective {
            (ROOT_BEAM_PER_BREADTH * scope.breadth).min(MAX_BEAM_WIDTH)
        } else {
            UNLIMITED
        };
        let (mut plans, mut complete) = self.plans(state, width);
        let widest = scope.breadth / NARROWING;
        let mut keep = scope.breadth / 2;
        let mut breadth = if task.selective { 0 } else { widest - 1 };
        while breadth < widest && !plans[0].score.is_win() && !self.meter.stopped {
            breadth = widest.min(breadth * NARROWING + NARROWING - 1);
            complete &= beam::keep_best(&mut plans, keep.max(2));
            self.rescore(state, &mut plans, Scope { breadth, ..scope }, task.threads);
            beam::rank(&mut plans);
            keep /= NARROWING;
        }
        let score = Score::best_of(plans.iter().map(|plan| plan.score), complete);
        Plan { score, ..plans.swap_remove(0) }
    }
}
