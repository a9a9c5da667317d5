//! The exact solver: a depth-first proof of who wins.
//!
//! The network only orders the moves. A winner needs one good move, and the size of the proof
//! depends on which, so the more squares are free, the more work goes into choosing it.

use super::counting::decide_by_counting;
use super::move_list::{MoveList, ScoredMove, insert_sorted};
use super::tuning::*;
use super::{Searcher, WIN};
use crate::eval::trails::Evaluation;
use crate::platform::cpu::Cpu;
use crate::rules::state::State;
use crate::rules::trails::grid::Grid;
use crate::rules::trails::state::{Trails, TrailsPhase};
use crate::search::transposition_table::{Bound, Entry};

/// How large a proof through `child` is likely to be, on the network's scale.
#[inline(always)]
fn proof_cost<B: Grid>(cpu: impl Cpu, child: &Trails<B>, replies: u32, free: i32) -> i32 {
    let own_moves = match child.phase {
        TrailsPhase::Play => child.targets_of(cpu, &child.waiter).count() as i32,
        _ => 1,
    };
    // A long slide leaves a smaller game, but without the network it is too often a mistake.
    let filled = if free >= POLICY_ORDERING_FROM { free - child.free.count() as i32 } else { 0 };
    COST_PER_REPLY * replies as i32 + COST_OF_NO_MOVE * i32::from(own_moves == 0)
        - SAVING_PER_OWN_MOVE * own_moves
        - SAVING_PER_FILLED_SQUARE * filled
}

impl<C: Cpu> Searcher<'_, '_, C> {
    /// Whether the move from `parent` to `child` wins; `None` if the nodes ran out first.
    #[inline(always)]
    pub(super) fn wins_by<B: Grid>(
        &mut self,
        parent: &Trails<B>,
        child: &Trails<B>,
    ) -> Option<bool> {
        Some(self.wins(child)? == (child.side == parent.side))
    }

    fn wins<B: Grid>(&mut self, state: &Trails<B>) -> Option<bool> {
        self.cpu.run(
            #[inline(always)]
            || self.prove(state),
        )
    }

    #[inline(always)]
    fn prove<B: Grid>(&mut self, state: &Trails<B>) -> Option<bool> {
        if self.meter.tick() || self.meter.nodes >= self.solver_deadline {
            return None;
        }
        let (cpu, free) = (self.cpu, state.free.count() as i32);
        let key = state.key();
        self.table.prefetch(key);
        if state.phase == TrailsPhase::Play
            && let Some(wins) = decide_by_counting(cpu, state)
        {
            return Some(wins);
        }
        let mut moves = MoveList::new();
        for to in state.targets(cpu).indices() {
            let child = state.after(to.into());
            let replies = child.targets(cpu).count();
            if replies == 0 && child.side != state.side {
                return Some(true);
            }
            insert_sorted(&mut moves, to, -proof_cost(cpu, &child, replies, free));
        }
        if moves.is_empty() {
            return Some(false);
        }
        let known = self.table.get(key);
        if let Some(entry) = known.filter(|entry| i32::from(entry.value).abs() == WIN) {
            return Some(entry.value > 0);
        }
        if moves.len() > 1 && free >= POLICY_ORDERING_FROM {
            self.order_for_proof(state, &mut moves, free);
        }
        let started = self.meter.nodes;
        let (mut wins, mut best, mut longest) = (false, moves[0].to, 0);
        for &ScoredMove { to, .. } in &moves {
            let before = self.meter.nodes;
            wins = self.wins_by(state, &state.after(to.into()))?;
            if wins || self.meter.nodes - before > longest {
                (best, longest) = (to, self.meter.nodes - before);
            }
            if wins {
                break;
            }
        }
        let (value, depth) =
            (if wins { WIN } else { -WIN }, 2 * (self.meter.nodes - started + 1).ilog2());
        self.table
            .put(key, Entry { value: value as i16, bound: Bound::Exact, depth: depth as u8, best });
        Some(wins)
    }

    #[inline(always)]
    fn order_for_proof<B: Grid>(&mut self, state: &Trails<B>, moves: &mut MoveList, free: i32) {
        let cpu = self.cpu;
        let evaluation = Evaluation::new(cpu, self.network, state);
        if evaluation.value(cpu) < LIKELY_LOST {
            // Every move is likely to need refuting, so threads start at different ones.
            let shift = self.thread * moves.len().div_ceil(2) % moves.len();
            moves.rotate_left(shift);
            return;
        }
        let mut by_policy = MoveList::new();
        for &ScoredMove { score, to } in moves.iter() {
            let logit = evaluation.policy_logit(cpu, to);
            insert_sorted(&mut by_policy, to, logit + PROOF_COST_WEIGHT * score);
        }
        if free < VALUE_ORDERING_FROM {
            *moves = by_policy;
            return;
        }
        let depth = (free - SEARCH_ORDERING_FROM).max(0) * PLY / SQUARES_PER_ORDERING_PLY;
        let by_cost = std::mem::take(moves);
        let mut best = -WIN;
        for &ScoredMove { score, to } in &by_policy {
            if score < by_policy[0].score - IMPLAUSIBLE {
                moves.push(ScoredMove { score: -2 * WIN, to });
                continue;
            }
            let floor = (best - ORDERING_WINDOW).max(-WIN);
            let value = self.value_after(state, &state.after(to.into()), depth, floor, WIN);
            if value == WIN {
                *moves = MoveList::from_iter([ScoredMove { score: WIN, to }]);
                return;
            }
            best = best.max(value);
            let cost = by_cost.iter().find(|it| it.to == to).map_or(0, |it| -it.score);
            insert_sorted(moves, to, value - cost + score / VALUE_WEIGHT);
        }
    }
}
