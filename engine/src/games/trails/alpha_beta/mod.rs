//! Alpha-beta for Trails. This file is its root: iterative deepening with MultiPV.
//!
//! `trails::search` runs it on Lazy SMP threads that share the transposition table, in turns with
//! the solver.

pub mod entry;
mod pvs;
pub mod tuning;

use super::move_list::{MoveList, ScoredMove, insert_sorted};
use entry::Entry;
use tuning::*;

use super::features::policy;
use super::grid::Grid;
use super::state::Trails;
use crate::core::{Action, Backend, Move, State, sorted};
use crate::search::{Line, Meter, Network, TranspositionTable, expected_score};

/// A proven win, beyond any static evaluation.
pub const WIN: i32 = 30_000;

/// One thread's search.
pub struct Searcher<'a, 'm> {
    pub backend: Backend,
    pub network: &'a Network,
    pub table: &'a TranspositionTable<Entry>,
    pub meter: &'a mut Meter<'m>,
    /// Whether moves are reduced and pruned.
    pub selective: bool,
}

/// A move at the root.
#[derive(Clone, Copy)]
pub struct RootMove {
    pub to: u8,
    pub value: i32,
    /// The nodes spent on it.
    pub effort: u64,
}

impl RootMove {
    pub fn is_proven(&self) -> bool {
        self.value.abs() == WIN
    }
}

/// Wins first, then open moves as they are, then losses, the hardest to refute first.
pub fn by_standing(moves: &[RootMove]) -> Vec<RootMove> {
    let merit = |it: &RootMove| (it.value / WIN, if it.value == -WIN { it.effort } else { 0 });
    sorted(moves, |a, b| merit(b).cmp(&merit(a)))
}

impl Searcher<'_, '_> {
    /// The moves by their static evaluation, best first. This is depth 1.
    pub fn first_look<B: Grid>(&mut self, root: &Trails<B>, actions: &[Action]) -> Vec<RootMove> {
        let (mut moves, targets) = (MoveList::new(), B::of(actions.iter().map(|&it| it as u8)));
        let logits = policy(self.backend, self.network, root, targets);
        targets.indices().for_each(|to| insert_sorted(&mut moves, to, logits[usize::from(to)]));
        let look = |&ScoredMove { to, .. }: &ScoredMove| RootMove {
            to,
            value: self.value_after(root, &root.after(to.into()), 0, -WIN, WIN),
            effort: 0,
        };
        sorted(&moves.iter().map(look).collect::<Vec<_>>(), |a, b| b.value.cmp(&a.value))
    }

    /// Searches each move to `depth` below it. The first `count` end up with exact values, in
    /// order. An interrupted pass leaves the list sound, as a move rises only when fully searched.
    pub fn iterate<B: Grid>(
        &mut self,
        root: &Trails<B>,
        root_moves: &mut [RootMove],
        count: usize,
        depth: i32,
    ) {
        for slot in 0..root_moves.len() {
            let RootMove { to, value: last, .. } = root_moves[slot];
            let alpha = if slot < count { -WIN } else { root_moves[count - 1].value };
            if alpha == WIN {
                return;
            }
            let (child, nodes) = (root.after(to.into()), self.meter.nodes);
            let mut value = last;
            if last.abs() != WIN {
                value = alpha + 1;
                if alpha > -WIN {
                    let reduction = if self.selective && slot >= count + UNREDUCED_ROOT_MOVES {
                        PLY.min(depth - 1)
                    } else {
                        0
                    };
                    value = self.value_after(root, &child, depth - reduction, alpha, alpha + 1);
                    if value > alpha && reduction > 0 {
                        value = self.value_after(root, &child, depth, alpha, alpha + 1);
                    }
                }
                if value > alpha {
                    value = self.value_after(root, &child, depth, alpha, WIN);
                }
                if self.meter.stopped {
                    return;
                }
            }
            root_moves[slot].value = value;
            root_moves[slot].effort += self.meter.nodes - nodes;
            if slot < count || value > alpha {
                let place = root_moves[..slot].iter().position(|other| other.value < value);
                root_moves[place.unwrap_or(slot)..=slot].rotate_right(1);
            }
        }
    }

    /// A move followed by the table's best replies.
    pub fn line<B: Grid>(&self, root: &Trails<B>, root_move: &RootMove) -> Line {
        let moves = line_from(root, root_move.to, &|state| Some(self.table.get(state.key())?.best));
        match root_move.is_proven() {
            true => Line::new(moves, root_move.value.signum() as f32, true),
            false => Line::new(moves, expected_score(root_move.value), false),
        }
    }
}

/// A move, and the replies that `next` gives for as long as they are legal.
pub fn line_from<B: Grid>(
    root: &Trails<B>,
    first: u8,
    next: &dyn Fn(&Trails<B>) -> Option<u8>,
) -> Vec<Move> {
    let (mut state, mut reply, mut moves) = (*root, Some(first), Vec::new());
    while let Some(to) = reply.filter(|&to| state.legal_targets().has(to)) {
        moves.push(state.to_move(to.into()));
        state.apply(to.into());
        reply = next(&state);
    }
    moves
}
