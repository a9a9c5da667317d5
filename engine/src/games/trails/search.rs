//! Searching and solving Trails from the root, where a search and the solver take turns.

mod every_move;

use every_move::with_mirror_images;

use super::alpha_beta::tuning::PLY;
use super::alpha_beta::{RootMove, WIN, by_standing};
use super::graph_search::Top;
use super::grid::Grid;
use super::solver::busy::Busy;
use super::solver::counting::decide_by_counting;
use super::solver::dfs::{NodeType, Solver};
use super::solver::symmetry::distinct_targets;
use super::solver::table::Proof;
use super::solver::thread_tables::Part;
use super::solver::tuning::*;
use super::state::{Trails, TrailsPhase};
use super::tables::Tables;
use crate::core::{Actions, Backend, MAX_DEPTH, SearchResult, State};
use crate::search::{Aim, Task};
use crate::search::{Line, Meter, Network};

/// The best lines from a position where a player is to move. Further threads search the same root
/// and share what they find through the tables, as in Lazy SMP.
pub fn search<B: Grid>(
    backend: Backend,
    network: &Network,
    tables: &Tables,
    root: &Trails<B>,
    task: Task,
    meter: &mut Meter,
) -> Vec<SearchResult> {
    let busy = Busy::new(task.threads);
    // Only alpha-beta has a depth, and exact values for several moves.
    let is_best_first = task.is_full_strength
        && task.selective
        && task.aim == Aim::Play
        && task.count == 1
        && meter.budget.max_depth == MAX_DEPTH;
    let mut root_moves: Actions = task.root_moves.iter().copied().collect();
    if task.is_every_move() {
        let distinct = distinct_targets(root, root.legal_targets());
        root_moves.retain(|to| distinct.has(*to as u8));
    }
    let work = |(thread, part): (usize, Part), meter: &mut Meter| {
        let mut solver = tables.solver(backend, network, &part, meter);
        solver.busy = busy.as_ref();
        solver.searcher.selective = task.selective;
        solver.endgame_below = ENDGAME_BELOW.min(root.free.count().saturating_sub(TABLED_SQUARES));
        let moves = solver.searcher.first_look(root, &root_moves);
        let top = is_best_first.then(|| solver.top(root, &moves));
        let mut search = Root { solver, top, root, task, thread, moves, depth: 1 };
        let depth = search.deepen();
        let lines = search.conclude();
        if thread == 0 {
            meter.budget.stop();
        }
        (lines, depth)
    };
    let mut own = tables.for_threads();
    let jobs = own.parts(task.threads).enumerate();
    let (lines, depth) = meter.share(task.threads, jobs, work).unwrap_or_default();
    let lines = if task.is_every_move() { with_mirror_images(root, lines) } else { lines };
    if lines[0].proven {
        meter.report(lines.clone(), depth);
    }
    meter.results(lines, depth)
}

/// One thread's work at the root.
struct Root<'a, 'm, B> {
    solver: Solver<'a, 'm>,
    /// Absent if alpha-beta searches.
    top: Option<Top>,
    root: &'a Trails<B>,
    task: Task<'a>,
    /// 0 for the thread whose result counts.
    thread: usize,
    moves: Vec<RootMove>,
    /// The last depth reported.
    depth: u32,
}

impl<B: Grid> Root<'_, '_, B> {
    /// How many of the moves need a value.
    fn count(&self) -> usize {
        self.task.count.min(self.moves.len())
    }

    fn nodes(&self) -> u64 {
        self.solver.searcher.meter.nodes
    }

    /// Iterative deepening. Returns the depth finished, which is at least 1.
    fn deepen(&mut self) -> u32 {
        let (root, count, mut depth) = (self.root, self.count(), 1);
        if !self.solver.searcher.meter.stopped && self.task.selective && self.is_decided() {
            self.solve(QUICK_DISTANCE_NODES);
        }
        loop {
            // An interrupted pass may have refuted the first move without finding a better one.
            self.moves = by_standing(&self.moves);
            if self.moves[..count].iter().all(RootMove::is_proven) {
                return depth;
            }
            self.depth = depth;
            self.report();
            let meter = &self.solver.searcher.meter;
            if meter.stopped || depth >= meter.budget.max_depth {
                return depth;
            }
            if let Some(top) = &mut self.top {
                let visits = top.estimate.visits.saturating_mul(2);
                self.solver.grow(root, top, &mut self.moves, visits);
            } else {
                // Every other helper runs a ply ahead, so that threads do not all walk one path.
                let plies = depth as i32 + self.thread as i32 % 2;
                self.solver.searcher.iterate(root, &mut self.moves, count, plies * PLY);
            }
            depth += u32::from(!self.solver.searcher.meter.stopped);
            if let Some(nodes) = self.solver_allowance() {
                self.solve(nodes);
            }
        }
    }

    fn report(&mut self) {
        if self.thread == 0 {
            let mut lines =
                self.moves[..self.count()].iter().map(|it| self.open_line(it)).collect();
            if self.task.is_every_move() {
                lines = with_mirror_images(self.root, lines);
            }
            self.solver.searcher.meter.report(lines, self.depth);
        }
    }

    /// The expected play after a move, short of a proof.
    fn open_line(&self, root_move: &RootMove) -> Line {
        match self.top.is_some() && !root_move.is_proven() {
            true => self.solver.likeliest_line(self.root, root_move),
            false => self.solver.searcher.line(self.root, root_move),
        }
    }

    /// Whether an earlier proof or a count has the result already, so that a move is easily found.
    fn is_decided(&self) -> bool {
        let (table, backend) = (self.solver.table, self.solver.searcher.backend);
        table.get(table.key(self.root, 0)).is_some()
            || self.root.phase == TrailsPhase::Play
                && decide_by_counting(backend, self.root).is_some()
    }

    /// The nodes that the solver may have now, if a proof seems in reach.
    fn solver_allowance(&self) -> Option<u64> {
        if self.top.as_ref().is_some_and(Top::is_spent) {
            return Some(u64::MAX);
        }
        let (easy, nodes) = (easy_proof(self.root.free.count()), self.nodes());
        let budget = self.solver.searcher.meter.budget;
        // The solver knows no depth, so under a depth limit it gets only its share.
        if self.task.aim != Aim::Play && budget.max_depth == MAX_DEPTH {
            return (nodes >= (easy / 16).min(MAX_NODES_BEFORE_SOLVING)).then_some(u64::MAX);
        }
        let percent = if budget.max_nodes == u64::MAX {
            SOLVER_PERCENT_OF_TIME
        } else {
            SOLVER_PERCENT_OF_NODES
        };
        let proofs = if self.top.is_some() {
            EASY_PROOFS_AFTER_BEST_FIRST
        } else {
            EASY_PROOFS_BEFORE_SOLVING
        };
        (self.task.selective && nodes >= proofs * easy).then_some(nodes / 100 * percent)
    }

    fn mark(&mut self, to: u8, wins: bool, effort: u64) {
        if let Some(root_move) = self.moves.iter_mut().find(|it| it.to == to) {
            (root_move.value, root_move.effort) =
                (if wins { WIN } else { -WIN }, root_move.effort + effort);
        }
    }

    /// Proves moves, best first, until enough are known or so many more nodes are spent.
    fn solve(&mut self, nodes: u64) {
        let (root, count) = (self.root, self.count());
        self.solver.deadline = self.nodes().saturating_add(nodes);
        // A player needs the truth about its favourite. A proof may take whichever move is easiest.
        let is_whole = self.moves.len() == root.legal_targets().count() as usize;
        if is_whole
            && count == 1
            && (self.task.aim != Aim::Play || self.is_decided())
            && let Some(Proof { wins, best, .. }) = self.solver.proof(root)
        {
            let settled: Vec<u8> =
                self.moves.iter().map(|it| it.to).filter(|&to| !wins || to == best).collect();
            settled.into_iter().for_each(|to| self.mark(to, wins, u64::from(to == best)));
        }
        for slot in 0..self.moves.len() {
            let to = self.moves[slot].to;
            if let Some((wins, work)) = self.solver.known_after(root, to) {
                self.mark(to, wins, 1 << (work / 2));
            }
        }
        if self.task.is_every_move() {
            return self.solve_every_move();
        }
        loop {
            self.moves = by_standing(&self.moves);
            let Some(&RootMove { to, .. }) = self.moves[..count].iter().find(|it| !it.is_proven())
            else {
                return;
            };
            let before = self.nodes();
            let Some(wins) = self.solver.wins_by(root, &root.after(to.into()), NodeType::All)
            else {
                return;
            };
            self.mark(to, wins, self.nodes() - before);
        }
    }

    /// The lines. After a proof, what is left of the budget goes into the distance to the end.
    fn conclude(&mut self) -> Vec<Line> {
        let (root, count, budget) = (self.root, self.count(), self.solver.searcher.meter.budget);
        if self.thread > 0 {
            return Vec::new();
        } else if self.task.is_every_move() {
            return self.conclude_every_move();
        }
        let mut distance = None;
        if count == 1 && self.moves[0].is_proven() {
            // This finds the plain line while there is time, so that it is in the table afterwards.
            let RootMove { to, value, .. } = self.moves[0];
            self.solver.proven_line(root, &self.moves[0], None);
            if value == WIN && self.solver.table.get(self.solver.table.key(root, 0)).is_none() {
                self.solver
                    .table
                    .put(self.solver.table.key(root, 0), Proof::new(true, to, self.nodes()));
            }
            let nodes = match self.task.aim {
                Aim::Play if budget.is_clocked || budget.max_depth < MAX_DEPTH => {
                    QUICK_DISTANCE_NODES
                }
                Aim::Result => {
                    QUICK_DISTANCE_NODES.min(self.nodes() / NODES_PER_DISTANCE_NODE + 100)
                }
                _ => u64::MAX,
            };
            self.solver.deadline = self.nodes().saturating_add(nodes);
            distance = self.solver.find_distance(root, &mut self.moves);
            self.solver.deadline = self.solver.deadline.max(self.nodes() + QUICK_DISTANCE_NODES);
        }
        let best = self.moves[..count].to_vec();
        let line = |root_move: &RootMove| match root_move.is_proven() {
            true => self.solver.proven_line(root, root_move, distance),
            false => self.open_line(root_move),
        };
        best.iter().map(line).collect()
    }
}
