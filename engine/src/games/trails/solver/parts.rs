//! Splitting a proof into parts that other machines can work on.

use super::dfs::{NodeType, Solver};
use super::killers::NO_KILLERS;
use super::mobility::list_moves;
use super::table::Proof;
use super::tuning::SMALLEST_PART;
use crate::core::State;
use crate::games::trails::grid::Grid;
use crate::games::trails::move_list::{MoveList, ScoredMove};
use crate::games::trails::state::Trails;

impl Solver<'_, '_> {
    /// Whether the mover wins, if the table has enough to tell. If not, about `wanted` unproven
    /// positions are added to `parts`: below the likeliest win, or below all of a loser's moves.
    pub fn split<B: Grid>(
        &mut self,
        state: &Trails<B>,
        node: NodeType,
        wanted: usize,
        parts: &mut Vec<Trails<B>>,
    ) -> Option<bool> {
        let (backend, key, mut moves) =
            (self.searcher.backend, self.table.key(state, 0), MoveList::new());
        if let Some(proof) = self.table.get(key) {
            return Some(proof.wins);
        }
        let ends_at_once =
            list_moves(backend, state, state.legal_targets(), NO_KILLERS, &mut moves).is_break();
        if ends_at_once || moves.is_empty() || state.free.count() <= SMALLEST_PART {
            return self.wins(state, node);
        }
        if wanted <= 1 {
            parts.push(*state);
            return None;
        }
        self.order(state, &mut moves, NodeType::Cut);
        // Two failed favourites suggest that the position is lost after all.
        let refuted = moves.iter().filter(|it| self.known_after(state, it.to).is_some()).count();
        let is_lost = node == NodeType::All || refuted >= 2;
        let breadth = if is_lost { (moves.len() - refuted).clamp(1, wanted) } else { 1 };
        let (before, mut open) = (parts.len(), 0);
        for &ScoredMove { to, .. } in &moves {
            let child = state.after(to.into());
            let is_own = child.side == state.side;
            let expected = if is_lost || is_own { NodeType::Cut } else { NodeType::All };
            match self.split(&child, expected, wanted.div_ceil(breadth), parts) {
                Some(wins) if wins == is_own => {
                    parts.truncate(before);
                    self.table.put(key, Proof::precious(true, to));
                    return Some(true);
                }
                Some(_) => {}
                None if open + 1 == breadth => return None,
                None => open += 1,
            }
        }
        if open == 0 {
            self.table.put(key, Proof::precious(false, moves[0].to));
        }
        (open == 0).then_some(false)
    }
}
