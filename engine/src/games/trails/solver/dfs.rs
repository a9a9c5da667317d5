//! The Trails solver: a depth-first proof of who wins.

use std::ops::ControlFlow;

use super::busy::Busy;
use super::counting::prove_by_counting;
use super::killers::{Killers, NO_KILLERS, Slots};
use super::mobility::list_moves;
use super::node::Node;
use super::table::{Key, Proof, ProofTable};
use super::tuning::*;
use super::zone::{Verdict, Zone};
use super::zone_table::Zones;
use crate::core::{Cpu, Portable, State, with_cpu};
use crate::games::trails::alpha_beta::Searcher;
use crate::games::trails::graph::Graph;
use crate::games::trails::grid::Grid;
use crate::games::trails::move_list::MoveList;
use crate::games::trails::state::{Trails, TrailsPhase};

/// What a position is expected to be, which decides how much its move ordering is worth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeType {
    /// Won: one good move is enough, and the size of the proof depends on which.
    Cut,
    /// Lost: every move has to be refuted.
    All,
}

/// One thread's solver.
pub struct Solver<'a, 'm> {
    /// It has the network, and counts the nodes.
    pub searcher: Searcher<'a, 'm>,
    pub table: &'a ProofTable,
    pub graph: &'a Graph,
    pub killers: Killers<'a>,
    pub zones: Zones<'a>,
    /// Threads that share a proof share this.
    pub busy: Option<&'a Busy>,
    /// Whether the best-first search works for the solver, and so must not ask it.
    pub is_ordering: bool,
    /// Positions with fewer free squares are solved without the transposition table.
    pub endgame_below: u32,
    /// The node count at which to give up.
    pub deadline: u64,
    /// The positions above this one that other threads may prove meanwhile.
    pub ancestors: Vec<Key>,
}

/// A position's result, with the move that wins or took longest to refute.
pub type Outcome<B> = (Verdict<B>, u8);

impl Solver<'_, '_> {
    /// Whether the move from `parent` to `child` wins; `None` if the solver had to give up.
    #[inline(always)]
    pub fn wins_by<B: Grid>(
        &mut self,
        parent: &Trails<B>,
        child: &Trails<B>,
        kind: NodeType,
    ) -> Option<bool> {
        // Blue moves twice in the opening.
        match child.side == parent.side {
            true => self.wins(child, NodeType::Cut),
            false => self.wins(child, kind).map(|wins| !wins),
        }
    }

    /// Whether the mover wins.
    pub fn wins<B: Grid>(&mut self, state: &Trails<B>, kind: NodeType) -> Option<bool> {
        self.verdict(state, kind).map(|verdict| verdict.wins)
    }

    /// The same with its zone, which means nothing in the opening.
    #[inline(always)]
    pub fn verdict<B: Grid>(&mut self, state: &Trails<B>, kind: NodeType) -> Option<Verdict<B>> {
        with_cpu!(self.searcher.backend, cpu => self.prove(cpu, state, kind))
    }

    /// Whether the move to `to` wins, and what that asks of `state`.
    pub fn try_move<B: Grid>(
        &mut self,
        state: &Trails<B>,
        to: u8,
        kind: NodeType,
    ) -> Option<Verdict<B>> {
        let child = &state.after(to.into());
        if state.phase != TrailsPhase::Play {
            return Some(Verdict { wins: self.wins_by(state, child, kind)?, zone: Zone::EMPTY });
        }
        Some(self.verdict(child, kind)?.before(&Node::of(state).step(to)))
    }

    #[inline(always)]
    pub fn is_spent(&mut self, nodes: u64) -> bool {
        self.searcher.meter.count(nodes) || self.searcher.meter.nodes >= self.deadline
    }

    #[inline(always)]
    fn prove<B: Grid>(
        &mut self,
        cpu: impl Cpu,
        state: &Trails<B>,
        kind: NodeType,
    ) -> Option<Verdict<B>> {
        let (node, free) = (&Node::of(state), state.free.count());
        let (is_play, is_cut) = (state.phase == TrailsPhase::Play, kind == NodeType::Cut);
        let has_zones = is_play && !node.shares_a_jump();
        if has_zones && free < self.endgame_below {
            return self.solve_endgame(cpu, node, kind);
        } else if self.is_spent(1) {
            return None;
        }
        let place = (has_zones && free < ZONES_BELOW).then(|| self.zones.place(node, 0));
        let key = self.table.key(state, 0);
        self.table.entries.prefetch(key.main);
        if is_play && let Some(zone) = prove_by_counting(cpu, node, is_cut) {
            return Some(Verdict { wins: is_cut, zone });
        } else if let Some(place) = &place
            && let Some(verdict) = place.get(cpu, node)
        {
            return Some(verdict);
        } else if let Some(Proof { wins, .. }) = self.table.get(key) {
            return Some(Verdict { wins, zone: Zone::whole(node, wins) });
        }
        let (verdict, _) = self.try_moves(state, key, kind)?;
        if let Some(place) = place {
            place.put(verdict, self.searcher.meter.nodes);
        }
        Some(verdict)
    }

    /// The result with a move: a winning one, or the one that took longest to refute. Unlike
    /// [`Solver::wins`] it takes no shortcut that names no move. The game must not be over.
    pub fn proof<B: Grid>(&mut self, state: &Trails<B>) -> Option<Proof> {
        let (backend, key, mut moves) =
            (self.searcher.backend, self.table.key(state, 0), MoveList::new());
        let proof = match list_moves(backend, state, state.legal_targets(), NO_KILLERS, &mut moves)
        {
            ControlFlow::Break(to) => Proof::new(true, to, 0),
            _ => self.table.get(key).or_else(|| {
                let started = self.searcher.meter.nodes;
                let (verdict, best) = self.try_moves(state, key, NodeType::Cut)?;
                Some(Proof::new(verdict.wins, best, self.searcher.meter.nodes - started))
            })?,
        };
        self.table.put(key, proof);
        Some(proof)
    }

    /// What the table says of the move from `parent` to `to`: whether it wins, and its work.
    pub fn known_after<B: Grid>(&self, parent: &Trails<B>, to: u8) -> Option<(bool, u8)> {
        let child = parent.after(to.into());
        let proof = self.table.get(self.table.key(&child, 0))?;
        Some((proof.wins == (child.side == parent.side), proof.work))
    }

    /// Searches the moves, and keeps the result in the table.
    fn try_moves<B: Grid>(
        &mut self,
        state: &Trails<B>,
        key: Key,
        kind: NodeType,
    ) -> Option<Outcome<B>> {
        let (started, node) = (self.searcher.meter.nodes, &Node::of(state));
        let killers = (state.phase == TrailsPhase::Play).then(|| self.killers.slots(node));
        let busy = self.busy.filter(|_| state.free.count() >= SHARING_FROM);
        if let Some(busy) = busy {
            self.enter(busy, key)?;
        }
        let outcome = self.try_killer_first(state, killers.as_ref(), kind, busy);
        if let Some((Verdict { wins, .. }, best)) = outcome {
            if wins && let Some(killers) = killers {
                killers.set(best);
            }
            self.table.put(key, Proof::new(wins, best, self.searcher.meter.nodes - started));
        }
        let Some(busy) = busy else { return outcome };
        self.leave(busy, key);
        outcome.or_else(|| {
            let Proof { wins, best, .. } = self.table.get(key)?;
            Some((Verdict { wins, zone: Zone::whole(node, wins) }, best))
        })
    }

    /// A killer move mostly wins, and then the others are never listed.
    fn try_killer_first<B: Grid>(
        &mut self,
        state: &Trails<B>,
        killers: Option<&Slots>,
        kind: NodeType,
        busy: Option<&Busy>,
    ) -> Option<Outcome<B>> {
        let (backend, node) = (self.searcher.backend, &Node::of(state));
        let mut best = 0;
        let (mut targets, mut refuted) = match state.phase {
            TrailsPhase::Play => with_cpu!(backend, cpu => Zone::with_targets(cpu, node)),
            _ => (state.legal_targets(), Zone::EMPTY),
        };
        if kind == NodeType::Cut
            && state.free.count() < KILLERS_TRUSTED_BELOW
            && let Some(to) = killers.and_then(|killers| killers.best_in(node))
        {
            let verdict = self.try_move(state, to, NodeType::All)?;
            if verdict.wins {
                return Some((verdict, to));
            }
            (targets, refuted, best) = (targets & !B::bit(to), refuted | verdict.zone, to);
        }
        if !targets.is_empty() {
            let (moves, hints) = (&mut MoveList::new(), killers.map_or(NO_KILLERS, Slots::get));
            if let ControlFlow::Break(to) = list_moves(backend, state, targets, hints, moves) {
                return Some((Verdict::of_stalemating(Portable, &node.step(to)), to));
            }
            self.order(state, moves, kind);
            let (verdict, to) = self.try_in_order(state, moves, kind, busy)?;
            if verdict.wins {
                return Some((verdict, to));
            }
            (refuted, best) = (refuted | verdict.zone, to);
        }
        Some((Verdict { wins: false, zone: refuted }, best))
    }
}
