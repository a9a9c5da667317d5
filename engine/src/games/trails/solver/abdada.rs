//! Threads share a proof as in ABDADA: each puts off a move that another is working on, and leaves
//! a position as soon as another has proven it.

use super::busy::Busy;
use super::dfs::{NodeType, Outcome, Solver};
use super::table::Key;
use super::zone::{Verdict, Zone};
use crate::core::State;
use crate::games::trails::grid::Grid;
use crate::games::trails::move_list::MoveList;
use crate::games::trails::state::Trails;

impl Solver<'_, '_> {
    /// Marks a position as being worked on, unless one above it has been proven meanwhile.
    pub fn enter(&mut self, busy: &Busy, key: Key) -> Option<()> {
        if self.ancestors.iter().any(|&above| self.table.get(above).is_some()) {
            return None;
        }
        self.ancestors.push(key);
        busy.mark(key);
        Some(())
    }

    pub fn leave(&mut self, busy: &Busy, key: Key) {
        self.ancestors.pop();
        busy.unmark(key);
    }

    /// Tries the moves in order, but those that other threads are on last.
    pub fn try_in_order<B: Grid>(
        &mut self,
        state: &Trails<B>,
        moves: &mut MoveList,
        kind: NodeType,
        busy: Option<&Busy>,
    ) -> Option<Outcome<B>> {
        let table = self.table;
        let is_taken =
            |to: u8| busy.is_some_and(|it| it.has(table.key(&state.after(to.into()), 0)));
        // Where one move should do, all threads work on the one that the first of them chose.
        let mut is_favourite = kind == NodeType::Cut;
        if is_favourite && let Some(slot) = moves.iter().position(|it| is_taken(it.to)) {
            moves[..=slot].rotate_right(1);
        }
        let (mut hardest, mut zone, mut put_off) = ((0, moves[0].to), Zone::EMPTY, moves.len());
        for slot in 0..moves.len() {
            while !is_favourite && slot < put_off && is_taken(moves[slot].to) {
                moves[slot..].rotate_left(1);
                put_off -= 1;
            }
            let (to, before) = (moves[slot].to, self.searcher.meter.nodes);
            let expected = if is_favourite { NodeType::All } else { NodeType::Cut };
            let verdict = self.try_move(state, to, expected)?;
            if verdict.wins {
                return Some((verdict, to));
            }
            hardest = hardest.max((self.searcher.meter.nodes - before, to));
            (zone, is_favourite) = (zone | verdict.zone, false);
        }
        Some((Verdict { wins: false, zone }, hardest.1))
    }
}
