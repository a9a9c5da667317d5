//! The Trails solver: a depth-first proof of who wins.
//!
//! Threads share a proof as in ABDADA: each puts off a move that another is working on, and leaves
//! a position as soon as another has proven it.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::counting::decide_by_counting;
use super::endgame;
use super::graph::Graph;
use super::killers::Killers;
use super::mobility::list_moves;
use super::table::{Key, Proof, ProofTable};
use super::tuning::*;
use crate::platform::cpu::Cpu;
use crate::rules::state::State;
use crate::rules::trails::grid::Grid;
use crate::rules::trails::state::{Trails, TrailsPhase};
use crate::search::alpha_beta::Searcher;
use crate::search::alpha_beta::move_list::{MoveList, ScoredMove};

/// The positions that some thread is working on. A collision only costs time.
pub struct Busy(Vec<AtomicU64>);

impl Busy {
    pub fn new(threads: usize) -> Option<Busy> {
        (threads > 1).then(|| Busy((0..1024 * threads).map(|_| AtomicU64::new(0)).collect()))
    }

    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.0[key.main as usize % self.0.len()]
    }

    fn has(&self, key: Key) -> bool {
        self.slot(key).load(Relaxed) == key.main
    }
}

/// What a position is expected to be, which decides how much its move ordering is worth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeType {
    /// Won: one good move is enough, and the size of the proof depends on which.
    Cut,
    /// Lost: every move has to be refuted.
    All,
}

/// One thread's solver.
pub struct Solver<'a, 'm, C> {
    /// It has the network, and counts the nodes.
    pub searcher: Searcher<'a, 'm, C>,
    pub table: &'a ProofTable,
    pub(super) graph: &'a Graph,
    pub(super) killers: &'a Killers,
    /// Threads that share a proof share this.
    pub(super) busy: Option<&'a Busy>,
    /// Whether the best-first search works for the solver, and so must not ask it.
    pub(super) is_ordering: bool,
    /// The node count at which to give up.
    pub deadline: u64,
    /// The positions above this one that other threads may prove meanwhile.
    pub(super) ancestors: Vec<Key>,
}

impl<C: Cpu> Solver<'_, '_, C> {
    /// Whether the move from `parent` to `child` wins; `None` if the solver had to give up.
    #[inline(always)]
    pub fn wins_by<B: Grid>(
        &mut self,
        parent: &Trails<B>,
        child: &Trails<B>,
        node: NodeType,
    ) -> Option<bool> {
        // Blue moves twice in the opening.
        match child.side == parent.side {
            true => self.wins(child, NodeType::Cut),
            false => self.wins(child, node).map(|wins| !wins),
        }
    }

    /// Whether the mover wins.
    pub fn wins<B: Grid>(&mut self, state: &Trails<B>, node: NodeType) -> Option<bool> {
        self.searcher.cpu.run(
            #[inline(always)]
            || self.prove(state, node),
        )
    }

    #[inline(always)]
    pub(super) fn is_spent(&mut self, nodes: u64) -> bool {
        self.searcher.meter.count(nodes) || self.searcher.meter.nodes >= self.deadline
    }

    #[inline(always)]
    fn prove<B: Grid>(&mut self, state: &Trails<B>, node: NodeType) -> Option<bool> {
        let (cpu, free) = (self.searcher.cpu, state.free.count());
        let (targets, is_opening) = (state.targets(cpu), state.phase != TrailsPhase::Play);
        if free <= ENDGAME_SQUARES && !is_opening {
            let (wins, nodes) = endgame::wins(cpu, state, targets);
            self.searcher.meter.count(nodes);
            return Some(wins);
        }
        if self.is_spent(1) {
            return None;
        }
        let key = self.table.key(state, 0);
        self.table.entries.prefetch(key.main);
        if !is_opening && let Some(wins) = decide_by_counting(cpu, state) {
            return Some(wins);
        }
        let mut moves = MoveList::new();
        if list_moves(cpu, state, targets, &mut moves).is_break() || moves.is_empty() {
            return Some(!targets.is_empty());
        }
        if let Some(proof) = self.table.get(key) {
            return Some(proof.wins);
        }
        let proof = self.try_moves(state, key, &mut moves, node)?;
        self.table.put(key, proof);
        Some(proof.wins)
    }

    /// The result with a move: a winning one, or the one that took longest to refute. Unlike
    /// [`Solver::wins`] it takes no shortcut that names no move. The game must not be over.
    pub fn proof<B: Grid>(&mut self, state: &Trails<B>) -> Option<Proof> {
        let (cpu, key, mut moves) = (self.searcher.cpu, self.table.key(state, 0), MoveList::new());
        let proof = match list_moves(cpu, state, state.targets(cpu), &mut moves) {
            ControlFlow::Break(to) => Proof::new(true, to, 0),
            _ => self
                .table
                .get(key)
                .or_else(|| self.try_moves(state, key, &mut moves, NodeType::Cut))?,
        };
        self.table.put(key, proof);
        Some(proof)
    }

    /// What the table says of the move from `parent` to `to`: whether it wins, and its work.
    pub(super) fn known_after<B: Grid>(&self, parent: &Trails<B>, to: u8) -> Option<(bool, u8)> {
        let child = parent.after(to.into());
        let proof = self.table.get(self.table.key(&child, 0))?;
        Some((proof.wins == (child.side == parent.side), proof.work))
    }

    #[inline(always)]
    fn try_moves<B: Grid>(
        &mut self,
        state: &Trails<B>,
        key: Key,
        moves: &mut MoveList,
        node: NodeType,
    ) -> Option<Proof> {
        let (started, busy) =
            (self.searcher.meter.nodes, self.busy.filter(|_| state.free.count() >= SHARING_FROM));
        if let Some(busy) = busy {
            if self.ancestors.iter().any(|&above| self.table.get(above).is_some()) {
                return None;
            }
            self.ancestors.push(key);
            busy.slot(key).store(key.main, Relaxed);
        }
        let outcome = self.try_killer_first(state, moves, node, busy);
        let proof =
            outcome.map(|(wins, best)| Proof::new(wins, best, self.searcher.meter.nodes - started));
        let Some(busy) = busy else { return proof };
        self.ancestors.pop();
        _ = busy.slot(key).compare_exchange(key.main, 0, Relaxed, Relaxed);
        proof.or_else(|| self.table.get(key))
    }

    #[inline(always)]
    fn try_killer_first<B: Grid>(
        &mut self,
        state: &Trails<B>,
        moves: &mut MoveList,
        node: NodeType,
        busy: Option<&Busy>,
    ) -> Option<(bool, u8)> {
        let slots = (state.phase == TrailsPhase::Play).then(|| self.killers.slots(state));
        let killers = slots.as_ref().map_or([u8::MAX; 3], |slots| slots.get());
        let find = |to: u8| moves.iter().position(|it| it.to == to);
        let is_trusted =
            node == NodeType::Cut && moves.len() > 1 && state.free.count() < KILLERS_TRUSTED_BELOW;
        let mut winning = None;
        if is_trusted && let Some(slot) = find(killers[0]).or_else(|| find(killers[1])) {
            let to = moves.remove(slot).to;
            winning =
                self.wins_by(state, &state.after(to.into()), NodeType::All)?.then_some((true, to));
        }
        if winning.is_none() {
            self.order(state, moves, node, killers);
        }
        let (wins, best) = match (winning, busy) {
            (Some(outcome), _) => outcome,
            (_, Some(busy)) => self.try_shared(state, moves, node, busy)?,
            _ => self.try_in_order(state, moves, node)?,
        };
        if let Some(slots) = slots.filter(|_| wins) {
            slots.set(best);
        }
        Some((wins, best))
    }

    /// The result, and the move that wins or took longest to refute.
    #[inline(always)]
    fn try_in_order<B: Grid>(
        &mut self,
        state: &Trails<B>,
        moves: &MoveList,
        node: NodeType,
    ) -> Option<(bool, u8)> {
        let mut expected = if node == NodeType::Cut { NodeType::All } else { NodeType::Cut };
        let mut hardest = (0, moves[0].to);
        for &ScoredMove { to, .. } in moves {
            let before = self.searcher.meter.nodes;
            if self.wins_by(state, &state.after(to.into()), expected)? {
                return Some((true, to));
            }
            hardest = hardest.max((self.searcher.meter.nodes - before, to));
            expected = NodeType::Cut;
        }
        Some((false, hardest.1))
    }

    /// [`Solver::try_in_order`] beside other threads.
    fn try_shared<B: Grid>(
        &mut self,
        state: &Trails<B>,
        moves: &MoveList,
        node: NodeType,
        busy: &Busy,
    ) -> Option<(bool, u8)> {
        let table = self.table;
        let is_taken = |to: u8| busy.has(table.key(&state.after(to.into()), 0));
        let mut waiting: VecDeque<_> = moves.iter().map(|it| (it.to, false)).collect();
        // Where one move should do, all threads work on the one that the first of them chose.
        let mut is_favourite = node == NodeType::Cut;
        if is_favourite && let Some(slot) = waiting.iter().position(|it| is_taken(it.0)) {
            waiting.make_contiguous()[..=slot].rotate_right(1);
        }
        let mut hardest = (0, moves[0].to);
        while let Some((to, was_put_off)) = waiting.pop_front() {
            if !is_favourite && !was_put_off && is_taken(to) {
                waiting.push_back((to, true));
                continue;
            }
            let (before, expected) = (
                self.searcher.meter.nodes,
                if is_favourite { NodeType::All } else { NodeType::Cut },
            );
            if self.wins_by(state, &state.after(to.into()), expected)? {
                return Some((true, to));
            }
            (hardest, is_favourite) =
                (hardest.max((self.searcher.meter.nodes - before, to)), false);
        }
        Some((false, hardest.1))
    }
}
