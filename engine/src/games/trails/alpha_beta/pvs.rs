//! Principal-variation search below the root.
//!
//! A value is the network's log-odds, or `WIN` or `-WIN`. Those two arise only from finished games,
//! and no move is pruned while all those tried are lost, so they are proofs at any depth.

use super::entry::{Bound, Entry};
use super::tuning::*;
use super::{Searcher, WIN};
use crate::core::{Cpu, State, with_cpu};
use crate::games::trails::features::Evaluation;
use crate::games::trails::grid::Grid;
use crate::games::trails::move_list::{MoveList, ScoredMove, insert_sorted};
use crate::games::trails::state::Trails;
use crate::search::Accumulator;

impl Searcher<'_, '_> {
    /// The value of `child` for whoever moved from `parent`. Blue moves twice in the opening.
    #[inline(always)]
    pub fn value_after<B: Grid>(
        &mut self,
        parent: &Trails<B>,
        child: &Trails<B>,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        if child.side == parent.side {
            self.value(child, depth, alpha, beta)
        } else {
            -self.value(child, depth, -beta, -alpha)
        }
    }

    fn value<B: Grid>(&mut self, state: &Trails<B>, depth: i32, alpha: i32, beta: i32) -> i32 {
        with_cpu!(self.backend, cpu => self.visit(cpu, state, depth, alpha, beta))
    }

    #[inline(always)]
    fn visit<B: Grid>(
        &mut self,
        cpu: impl Cpu,
        state: &Trails<B>,
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> i32 {
        self.meter.tick();
        let targets = state.targets(cpu);
        if targets.is_empty() {
            return -WIN;
        }
        let key = if depth > 0 { state.key() } else { 0 };
        if depth > 0 {
            self.table.prefetch(key);
        }
        let accumulator = &mut Accumulator::default();
        let evaluation = Evaluation::new(cpu, self.network, state, accumulator);
        let static_eval = evaluation.value(cpu);
        if depth <= 0 {
            return static_eval;
        }
        let null_window = beta - alpha == 1;
        let known = self.table.get(key);
        if let Some(entry) = known {
            let (value, searched) = (i32::from(entry.value), i32::from(entry.depth));
            let settles = match entry.bound {
                Bound::Exact => true,
                Bound::Lower => value >= beta,
                Bound::Upper => value <= alpha,
            };
            if value.abs() == WIN || null_window && settles && searched >= depth {
                return value;
            }
        }
        let selective = self.selective && null_window;
        let margin = REVERSE_FUTILITY_MARGIN + REVERSE_FUTILITY_PER_DEPTH * depth;
        if selective && static_eval - margin >= beta && beta > REVERSE_FUTILITY_FLOOR {
            return static_eval;
        }

        let mut moves = MoveList::new();
        for to in targets.indices() {
            insert_sorted(&mut moves, to, evaluation.policy_logit(cpu, to));
        }
        let best_logit = moves[0].score;
        if let Some(slot) = known.and_then(|entry| moves.iter().position(|it| it.to == entry.best))
        {
            moves[..=slot].rotate_right(1);
        }

        let (mut best, mut best_move, mut bound) = (-WIN - 1, moves[0].to, Bound::Upper);
        let full = depth - if self.selective && moves.len() == 1 { FORCED_MOVE_DEPTH } else { PLY };
        for (tried, &ScoredMove { score: logit, to }) in moves.iter().enumerate() {
            let child = state.after(to.into());
            let mut value = alpha + 1;
            if tried > 0 {
                let reduction = if self.selective {
                    (best_logit - logit) / LOGIT_PER_REDUCTION + LATE_MOVE_REDUCTION
                } else {
                    0
                };
                if selective && best > -WIN && full - reduction < LATE_MOVE_PRUNING_DEPTH {
                    break;
                }
                value = self.value_after(state, &child, full - reduction, alpha, alpha + 1);
                if value > alpha && value < WIN && reduction > 0 && full > 0 {
                    value = self.value_after(state, &child, full, alpha, alpha + 1);
                }
            }
            if tried == 0 || value > alpha && value < beta && full > 0 {
                value = self.value_after(state, &child, full, alpha, beta);
            }
            if self.meter.stopped && full > 0 {
                return 0;
            }
            best = best.max(value);
            if value > alpha {
                (alpha, best_move, bound) = (value, to, Bound::Exact);
                if value >= beta.min(WIN) {
                    bound = Bound::Lower;
                    break;
                }
            }
        }
        self.table.put(
            key,
            Entry { value: best as i16, bound, depth: depth.min(255) as u8, best: best_move },
        );
        best
    }
}
