//! Alpha-beta for Trails. This file is its root: iterative deepening with MultiPV, on Lazy SMP
//! threads that share the transposition table.

mod counting;
mod move_list;
mod pvs;
mod solver;
mod tuning;

use std::cmp::Reverse;

use move_list::{MoveList, ScoredMove, insert_sorted};
use tuning::*;

use super::Task;
use super::budget::{Line, Meter};
use super::transposition_table::TranspositionTable;
use crate::eval::nnue::{Network, expected_score};
use crate::eval::trails::{Evaluation, WIDTH};
use crate::platform::cpu::Cpu;
use crate::rules::state::{Action, State};
use crate::rules::trails::grid::Grid;
use crate::rules::trails::state::Trails;
use crate::types::bounds::MAX_DEPTH;
use crate::types::search_result::SearchResult;

/// A proven win, beyond any static evaluation.
const WIN: i32 = 30_000;

/// One thread's search.
struct Searcher<'a, 'm, C> {
    cpu: C,
    network: &'a Network<WIDTH>,
    table: &'a TranspositionTable,
    meter: &'a mut Meter<'m>,
    /// Whether moves are reduced and pruned.
    selective: bool,
    /// 0 for the thread whose result counts.
    thread: usize,
    /// The node count at which the solver gives up.
    solver_deadline: u64,
}

/// A move at the root.
#[derive(Clone, Copy)]
struct RootMove {
    to: u8,
    value: i32,
    /// The nodes spent on it. Of lost moves, the one that took longest to refute is played.
    effort: u64,
}

impl RootMove {
    /// Sorts wins first, then open moves as they are, then losses.
    fn standing(&self) -> (i32, Reverse<u64>) {
        (-self.value / WIN, Reverse(if self.value == -WIN { self.effort } else { 0 }))
    }
}

/// The best lines from a position where a player is to move.
pub fn search<B: Grid>(
    cpu: impl Cpu,
    network: &Network<WIDTH>,
    table: &mut TranspositionTable,
    root: &Trails<B>,
    task: Task,
    meter: &mut Meter,
) -> Vec<SearchResult> {
    table.begin_search();
    let table = &*table;
    let work = |thread: usize, meter: &mut Meter| {
        let mut searcher = Searcher {
            cpu,
            network,
            table,
            meter,
            selective: task.selective,
            thread,
            solver_deadline: 0,
        };
        let (root_moves, depth) = searcher.deepen(root, task);
        let lines = searcher.lines(root, &root_moves, task.count);
        if thread == 0 {
            meter.budget.stop();
        }
        (lines, depth)
    };
    let (lines, depth) = meter.share(task.threads, 0..task.threads, work).unwrap_or_default();
    meter.results(lines, depth)
}

impl<C: Cpu> Searcher<'_, '_, C> {
    /// The root's moves, best first, and the depth finished. Depth 1 always is.
    fn deepen<B: Grid>(&mut self, root: &Trails<B>, task: Task) -> (Vec<RootMove>, u32) {
        let mut root_moves = self.first_look(root, task.root_moves);
        let count = task.count.min(root_moves.len());
        let mut depth = 1;
        loop {
            // An interrupted pass may have refuted the first move without finding a better one.
            root_moves.sort_by_key(RootMove::standing);
            if self.thread == 0 {
                let lines = self.lines(root, &root_moves, count);
                self.meter.report(lines, depth);
            }
            let settled = root_moves[..count].iter().all(|it| it.value.abs() == WIN);
            if settled || self.meter.stopped || depth >= self.meter.budget.max_depth {
                return (root_moves, depth);
            }
            // Every other helper runs a ply ahead, so that threads do not all walk one path.
            self.iterate(
                root,
                &mut root_moves,
                count,
                (depth as i32 + self.thread as i32 % 2) * PLY,
            );
            depth += u32::from(!self.meter.stopped);
            if let Some(deadline) = self.solver_allowance(root, task) {
                self.solver_deadline = deadline;
                self.solve_in_order(root, &mut root_moves, count);
            }
        }
    }

    /// The node count up to which the solver may run now, if a proof seems in reach.
    fn solver_allowance<B: Grid>(&self, root: &Trails<B>, task: Task) -> Option<u64> {
        // An easy proof takes about four times the nodes for every five more free squares.
        let easy = 1u64 << (root.free.count() * 2 / 5).min(40);
        let nodes = self.meter.nodes;
        // The solver knows no depth, so under a depth limit it gets only its share.
        if task.proof && self.meter.budget.max_depth == MAX_DEPTH {
            return (nodes >= easy.min(MAX_NODES_BEFORE_SOLVING)).then_some(u64::MAX);
        }
        (task.selective && nodes >= EASY_PROOFS_BEFORE_SOLVING * easy).then_some(nodes + nodes / 2)
    }

    /// Proves moves, best first, until the first `count` are known or the nodes run out.
    fn solve_in_order<B: Grid>(
        &mut self,
        root: &Trails<B>,
        root_moves: &mut [RootMove],
        count: usize,
    ) {
        while let Some(open) = root_moves[..count].iter_mut().find(|it| it.value.abs() != WIN) {
            let nodes = self.meter.nodes;
            let Some(wins) = self.wins_by(root, &root.after(open.to.into())) else { return };
            open.value = if wins { WIN } else { -WIN };
            open.effort += self.meter.nodes - nodes;
            root_moves.sort_by_key(RootMove::standing);
        }
    }

    fn first_look<B: Grid>(&mut self, root: &Trails<B>, actions: &[Action]) -> Vec<RootMove> {
        let cpu = self.cpu;
        let mut moves = MoveList::new();
        cpu.run(
            #[inline(always)]
            || {
                let evaluation = Evaluation::new(cpu, self.network, root);
                for to in actions.iter().map(|&action| action as u8) {
                    insert_sorted(&mut moves, to, evaluation.policy_logit(cpu, to));
                }
            },
        );
        let look = |&ScoredMove { to, .. }: &ScoredMove| RootMove {
            to,
            value: self.value_after(root, &root.after(to.into()), 0, -WIN, WIN),
            effort: 0,
        };
        let mut root_moves: Vec<_> = moves.iter().map(look).collect();
        root_moves.sort_by_key(|it| -it.value);
        root_moves
    }

    /// Searches each move to `depth` below it. The first `count` end up with exact values, in
    /// order. An interrupted pass leaves the list sound, as a move rises only when fully searched.
    fn iterate<B: Grid>(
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

    /// The first `count` moves, each followed by the table's best replies.
    fn lines<B: Grid>(&self, root: &Trails<B>, root_moves: &[RootMove], count: usize) -> Vec<Line> {
        let line = |root_move: &RootMove| {
            let (mut state, mut next, mut moves) = (*root, Some(root_move.to), Vec::new());
            while let Some(to) = next.filter(|&to| state.targets(self.cpu).has(to)) {
                moves.push(state.to_move(to.into()));
                state.apply(to.into());
                next = self.table.get(state.key()).map(|entry| entry.best);
            }
            let proven = root_move.value.abs() == WIN;
            let value = if proven {
                root_move.value.signum() as f32
            } else {
                expected_score(root_move.value)
            };
            Line { moves, value, proven }
        };
        root_moves.iter().take(count).map(line).collect()
    }
}
