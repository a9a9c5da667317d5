//! The distance to the end of a proven game, if the winner hurries and the loser holds out.
//!
//! It is found by iterative deepening on one question: can the loser make so many more moves? That
//! is a game like any other, which the loser wins by lasting, so zones and counting serve it too.

use std::ops::ControlFlow;

use super::counting::outlasts;
use super::dfs::{NodeType, Solver};
use super::killers::NO_KILLERS;
use super::mobility::rank_moves;
use super::node::Node;
use super::table::Proof;
use super::tuning::*;
use super::zone::{Verdict, Zone};
use crate::core::{Cpu, Player, State, with_cpu};
use crate::games::trails::features::policy;
use crate::games::trails::grid::Grid;
use crate::games::trails::move_list::{MoveList, ScoredMove, insert_sorted};
use crate::games::trails::state::{Trails, TrailsPhase};

/// The tag of a key whose `best` is a number of turns, plus 1 if the mover hurries. Checkpoints may
/// hold lower tags with another meaning.
const TURNS_TAG: u8 = 254;

impl Solver<'_, '_> {
    /// Whether `winner` can win within `plies`; `None` if the solver had to give up.
    pub fn ends_within<B: Grid>(
        &mut self,
        state: &Trails<B>,
        winner: Player,
        plies: u32,
    ) -> Option<bool> {
        let (hurries, targets) = (state.side == winner, state.legal_targets());
        if targets.is_empty() || plies == 0 {
            return Some(targets.is_empty() && !hurries);
        } else if state.phase == TrailsPhase::Play {
            // The loser's turns, the last of which may come just after the last ply.
            let turns = (plies + 2 - u32::from(hurries)) / 2;
            return Some(self.race(state, hurries, turns)?.wins == hurries);
        }
        for to in targets.indices() {
            if self.ends_within(&state.after(to.into()), winner, plies - 1)? == hurries {
                return Some(hurries);
            }
        }
        Some(!hurries)
    }

    /// Whether the mover gets its way. The side that hurries wants the other stalemated on one of
    /// its next `turns`, of which there is at least one.
    pub fn race<B: Grid>(
        &mut self,
        state: &Trails<B>,
        hurries: bool,
        turns: u32,
    ) -> Option<Verdict<B>> {
        with_cpu!(self.searcher.backend, cpu => self.look_up_race(cpu, state, hurries, turns))
    }

    #[inline(always)]
    fn look_up_race<B: Grid>(
        &mut self,
        cpu: impl Cpu,
        state: &Trails<B>,
        hurries: bool,
        turns: u32,
    ) -> Option<Verdict<B>> {
        let free = state.free.count();
        // Every move takes a free square, so the game cannot last that long.
        if 2 * turns + u32::from(hurries) > free {
            let Verdict { wins, zone } =
                self.verdict(state, if hurries { NodeType::Cut } else { NodeType::All })?;
            // With more free squares it might.
            let is_in_time = wins == hurries;
            return Some(Verdict {
                wins,
                zone: Zone { taken: zone.taken | (!state.free).when(is_in_time), ..zone },
            });
        } else if self.is_spent(1) {
            return None;
        }
        let node = &Node::of(state);
        let (targets, zone) = Zone::with_targets(cpu, node);
        if targets.is_empty() {
            return Some(Verdict { wins: false, zone });
        } else if !hurries && turns == 1 {
            let steps = targets & B::neighbours(state.mover.token);
            let to = if steps.is_empty() { targets } else { steps }.first();
            return Some(Verdict { wins: false, zone: Zone::EMPTY }.before(&node.step(to)));
        }
        let place = (!node.shares_a_jump())
            .then(|| self.zones.place(node, (2 * turns) as u8 + u8::from(hurries)));
        let key = (turns >= RACE_TABLE_FROM)
            .then(|| self.table.key(state, TURNS_TAG + u8::from(hurries)));
        if let Some(key) = key {
            self.table.entries.prefetch(key.main);
        }
        if let Some(zone) = outlasts(cpu, node, !hurries, (free - turns).max(free / 2), turns) {
            return Some(Verdict { wins: !hurries, zone });
        } else if let Some(zone) = outlasts(cpu, node, hurries, turns - 1, u32::MAX) {
            return Some(Verdict { wins: hurries, zone });
        } else if let Some(place) = &place
            && let Some(verdict) = place.get(cpu, node)
        {
            return Some(verdict);
        } else if let Some(Proof { wins, best: known, .. }) =
            key.and_then(|key| self.table.get(key))
            && if wins == hurries { turns >= known.into() } else { turns <= known.into() }
        {
            return Some(Verdict { wins, zone: Zone::whole(node, wins) });
        }
        let started = self.searcher.meter.nodes;
        let verdict = self.run_race(cpu, state, (targets, zone), hurries, turns)?;
        if let Some(place) = place {
            place.put(verdict, self.searcher.meter.nodes);
        }
        if let Some(key) = key {
            self.table.put(
                key,
                Proof::new(verdict.wins, turns as u8, self.searcher.meter.nodes - started),
            );
        }
        Some(verdict)
    }

    #[inline(always)]
    fn run_race<B: Grid>(
        &mut self,
        cpu: impl Cpu,
        state: &Trails<B>,
        (targets, mut refuted): (B, Zone<B>),
        hurries: bool,
        turns: u32,
    ) -> Option<Verdict<B>> {
        let (backend, node, mut moves) = (cpu.backend(), &Node::of(state), MoveList::new());
        if let ControlFlow::Break(to) = rank_moves(backend, node, targets, NO_KILLERS, &mut moves) {
            return Some(Verdict::of_stalemating(cpu, &node.step(to)));
        }
        if turns >= RACE_POLICY_FROM {
            let logits = policy(backend, self.searcher.network, state, targets);
            for ScoredMove { score, to } in std::mem::take(&mut moves) {
                insert_sorted(&mut moves, to, logits[usize::from(to)] + score / 2);
            }
        }
        let killers = self.killers.slots(node);
        if let Some(to) = killers.best_in(node)
            && let Some(slot) = moves.iter().position(|it| it.to == to)
        {
            moves[..=slot].rotate_right(1);
        }
        for ScoredMove { to, .. } in moves {
            let reply =
                self.race(&state.after(to.into()), !hurries, turns - u32::from(!hurries))?;
            let Verdict { wins, zone } = reply.before(&node.step(to));
            if wins {
                killers.set(to);
                return Some(Verdict { wins: true, zone });
            }
            refuted = refuted | zone;
        }
        Some(Verdict { wins: false, zone: refuted })
    }
}
