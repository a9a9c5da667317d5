//! Threads share a proof as in ABDADA: each puts off a move that another is working on, and leaves
//! a position as soon as another has proven it.

use std::collections::VecDeque;

use super::busy::Busy;
use super::dfs::{NodeType, Outcome, Solver};
use super::table::Key;
use super::zone::{Verdict, Zone};
use crate::core::cpu::Cpu;
use crate::core::state::State;
use crate::games::trails::grid::Grid;
use crate::games::trails::move_list::MoveList;
use crate::games::trails::state::Trails;

impl<C: Cpu> Solver<'_, '_, C> {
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
    pub fn try_shared<B: Grid>(
        &mut self,
        state: &Trails<B>,
        moves: &MoveList,
        node: NodeType,
        busy: &Busy,
    ) -> Option<Outcome<B>> {
        let table = self.table;
        let is_taken = |to: u8| busy.has(table.key(&state.after(to.into()), 0));
        let mut waiting: VecDeque<_> = moves.iter().map(|it| (it.to, false)).collect();
        // Where one move should do, all threads work on the one that the first of them chose.
        let mut is_favourite = node == NodeType::Cut;
        if is_favourite && let Some(slot) = waiting.iter().position(|it| is_taken(it.0)) {
            waiting.make_contiguous()[..=slot].rotate_right(1);
        }
        let (mut hardest, mut zone) = ((0, moves[0].to), Zone::EMPTY);
        while let Some((to, was_put_off)) = waiting.pop_front() {
            if !is_favourite && !was_put_off && is_taken(to) {
                waiting.push_back((to, true));
                continue;
            }
            let before = self.searcher.meter.nodes;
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
