//! The solver's move ordering.
//!
//! A winner needs only one good move, and the proofs through two good moves can differ a
//! hundredfold in size. So the more squares are free, the more work goes into the choice.

use super::counting::decide_by_counting;
use super::dfs::{NodeType, Solver};
use super::tuning::*;
use crate::core::cpu::Cpu;
use crate::core::state::State;
use crate::games::trails::features::Evaluation;
use crate::games::trails::grid::Grid;
use crate::games::trails::move_list::{MoveList, ScoredMove, insert_sorted};
use crate::games::trails::state::{Trails, TrailsPhase};
use crate::search::nnue::Accumulator;

/// Further apart than any two scores of moves.
const TIER: i32 = 1 << 26;

impl<C: Cpu> Solver<'_, '_, C> {
    /// Improves on the order of mobility, as far as that pays with so many free squares.
    #[inline(always)]
    pub fn order<B: Grid>(
        &mut self,
        state: &Trails<B>,
        moves: &mut MoveList,
        node: NodeType,
        killers: [u8; 3],
    ) {
        let (cpu, free, is_cut) = (self.searcher.cpu, state.free.count(), node == NodeType::Cut);
        let bonus = |to: u8| {
            (0..3).fold(0, |sum, it| sum + KILLER_BONUS[it] * i32::from(killers[it] == to))
        };
        if moves.len() < 2 {
            return;
        } else if free < POLICY_ORDERING_FROM {
            for ScoredMove { score, to } in std::mem::take(moves) {
                insert_sorted(moves, to, score + bonus(to) / 4);
            }
            return;
        }
        if is_cut && state.phase == TrailsPhase::Play {
            for slot in 0..moves.len() {
                if decide_by_counting(cpu, &state.after(moves[slot].to.into())) == Some(false) {
                    return moves.swap(0, slot);
                }
            }
        }
        let accumulator = &mut Accumulator::default();
        let evaluation = Evaluation::new(cpu, self.searcher.network, state, accumulator);
        for ScoredMove { score, to } in std::mem::take(moves) {
            let filled = (B::between(state.mover.placed().unwrap_or(to), to) & state.free).count();
            let saving = MOBILITY_WEIGHT * score + SAVING_PER_FILLED_SQUARE * filled as i32;
            insert_sorted(moves, to, evaluation.policy_logit(cpu, to) + saving + bonus(to));
        }
        if free >= SEARCH_ORDERING_FROM {
            self.order_by_search(state, moves);
        }
    }

    fn order_by_search<B: Grid>(&mut self, state: &Trails<B>, moves: &mut MoveList) {
        // An enhanced transposition cutoff.
        if let Some(slot) =
            moves.iter().position(|it| matches!(self.known_after(state, it.to), Some((true, _))))
        {
            return moves.swap(0, slot);
        }
        let tried = self.explore(state, ordering_visits(state.free.count()));
        for ScoredMove { score, to } in std::mem::take(moves) {
            let score = match tried.iter().find(|it| it.to == to) {
                _ if self.known_after(state, to).is_some() => -2 * TIER,
                Some(searched) => SEARCH_WEIGHT * searched.score.min(CERTAIN) + score,
                None => score - TIER,
            };
            insert_sorted(moves, to, score);
        }
    }
}
