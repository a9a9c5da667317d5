//! Principal-variation search below the root.
//!
//! A value is the network's log-odds, or `WIN` or `-WIN`. Those two arise only from finished games,
//! and no move is pruned while all those tried are lost, so they are proofs at any depth.

use arrayvec::ArrayVec;

use super::{Searcher, WIN};
use crate::eval::nnue::ONE;
use crate::eval::trails::Opinion;
use crate::platform::cpu::Cpu;
use crate::rules::state::State;
use crate::rules::trails::grid::Grid;
use crate::rules::trails::state::Trails;
use crate::search::transposition_table::{Bound, Entry};

/// A ply of depth. Reductions are finer than that.
pub const PLY: i32 = 4;

/// An estimate this far above beta, and this much more for each unit of depth, is trusted.
const TRUST_MARGIN: (i32, i32) = (200, 30);
/// Below this the position is as good as lost, and a proof is worth more than saved nodes.
const HOPELESS: i32 = -8 * ONE;
/// Every move but the first loses this much depth,
const LATE_REDUCTION: i32 = 3;
/// and one unit more for each so much that its promise is behind the best.
const PROMISE_PER_UNIT: i32 = ONE * 2 / 13;
/// A move that is reduced to less than this is not tried.
const LEAST_DEPTH: i32 = -6;

/// Moves with their promise, best first.
pub type Ranked = ArrayVec<(i32, u8), 121>;

/// Inserts a move behind all that are at least as promising.
#[inline(always)]
pub fn insert_ranked(moves: &mut Ranked, item: (i32, u8)) {
    let mut slot = moves.len();
    moves.push(item);
    while slot > 0 && moves[slot - 1].0 < item.0 {
        moves[slot] = moves[slot - 1];
        slot -= 1;
    }
    moves[slot] = item;
}

impl<C: Cpu> Searcher<'_, '_, C> {
    /// The value of `child` for whoever moved from `parent`. Blue moves twice in the opening.
    #[inline(always)]
    pub(super) fn value_after<B: Grid>(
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
        self.cpu.run(
            #[inline(always)]
            || self.visit(state, depth, alpha, beta),
        )
    }

    #[inline(always)]
    fn visit<B: Grid>(&mut self, state: &Trails<B>, depth: i32, mut alpha: i32, beta: i32) -> i32 {
        let cpu = self.cpu;
        self.meter.tick();
        let targets = state.targets(cpu);
        if targets.is_empty() {
            return -WIN;
        }
        let key = if depth > 0 { state.key() } else { 0 };
        if depth > 0 {
            self.table.prefetch(key);
        }
        let opinion = Opinion::new(cpu, self.network, state);
        let estimate = opinion.value(cpu);
        if depth <= 0 {
            return estimate;
        }
        let narrow = beta - alpha == 1;
        let known = self.table.get(key);
        if let Some(entry) = known {
            let (value, searched) = (i32::from(entry.value), i32::from(entry.depth));
            let settles = match entry.bound {
                Bound::Exact => true,
                Bound::AtLeast => value >= beta,
                Bound::AtMost => value <= alpha,
            };
            if value.abs() == WIN || narrow && settles && searched >= depth {
                return value;
            }
        }
        let selective = self.selective && narrow;
        if selective
            && estimate - TRUST_MARGIN.0 - TRUST_MARGIN.1 * depth >= beta
            && beta > HOPELESS
        {
            return estimate;
        }

        let mut moves = Ranked::new();
        for to in targets.indices() {
            insert_ranked(&mut moves, (opinion.promise(cpu, to), to));
        }
        let most_promising = moves[0].0;
        if let Some(slot) =
            known.and_then(|entry| moves.iter().position(|&(_, to)| to == entry.best))
        {
            moves[..=slot].rotate_right(1);
        }

        let (mut best, mut best_move, mut bound) = (-WIN - 1, moves[0].1, Bound::AtMost);
        let full = depth - if self.selective && moves.len() == 1 { 1 } else { PLY };
        for (tried, &(promise, to)) in moves.iter().enumerate() {
            let child = state.after(to.into());
            let mut value = alpha + 1;
            if tried > 0 {
                let reduction = if self.selective {
                    (most_promising - promise) / PROMISE_PER_UNIT + LATE_REDUCTION
                } else {
                    0
                };
                if selective && best > -WIN && full - reduction < LEAST_DEPTH {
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
                    bound = Bound::AtLeast;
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
