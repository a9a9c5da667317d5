//! The solver's move ordering.
//!
//! A winner needs only one good move, and the proofs through two good moves can differ a
//! hundredfold in size. So the more squares are free, the more work goes into the choice.

use super::counting::decide_by_counting;
use super::dfs::{NodeType, Solver};
use super::tuning::*;
use crate::core::State;
use crate::games::trails::features::policy;
use crate::games::trails::grid::Grid;
use crate::games::trails::move_list::{MoveList, ScoredMove, insert_sorted};
use crate::games::trails::state::{Trails, TrailsPhase};

/// Further apart than any two scores of moves.
const TIER: i32 = 1 << 26;

impl Solver<'_, '_> {
    /// Improves on the order of mobility, as far as that pays with so many free squares.
    pub fn order<B: Grid>(&mut self, state: &Trails<B>, moves: &mut MoveList, kind: NodeType) {
        let (backend, free) = (self.searcher.backend, state.free.count());
        if moves.len() < 2 || free < POLICY_ORDERING_FROM {
            return;
        } else if kind == NodeType::Cut && state.phase == TrailsPhase::Play {
            for slot in 0..moves.len() {
                if decide_by_counting(backend, &state.after(moves[slot].to.into())) == Some(false) {
                    return moves.swap(0, slot);
                }
            }
        }
        let logits =
            policy(backend, self.searcher.network, state, B::of(moves.iter().map(|it| it.to)));
        for ScoredMove { score, to } in std::mem::take(moves) {
            let filled = (B::between(state.mover.placed().unwrap_or(to), to) & state.free).count();
            let saving = MOBILITY_WEIGHT * score / 16 + SAVING_PER_FILLED_SQUARE * filled as i32;
            insert_sorted(moves, to, logits[usize::from(to)] + saving);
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
