//! The solver for the last free squares, where nine nodes in ten lie.
//!
//! It has no transposition table, network or threads. A winner nearly always answers alike, so
//! only its own positions are looked up by their zones.

use std::hint::select_unpredictable;
use std::ops::ControlFlow;

use super::counting::prove_by_counting;
use super::dfs::{NodeType, Solver};
use super::killers::Slots;
use super::mobility::rank_moves;
use super::node::Node;
use super::zone::{Verdict, Zone};
use crate::core::Cpu;
use crate::games::trails::grid::Grid;
use crate::games::trails::move_list::{MoveList, insert_sorted};

impl Solver<'_, '_> {
    /// No shared jump may be left, since zones do not serve that.
    pub fn solve_endgame<B: Grid>(
        &mut self,
        cpu: impl Cpu,
        node: &Node<B>,
        kind: NodeType,
    ) -> Option<Verdict<B>> {
        cpu.run(
            #[inline(always)]
            || match kind {
                NodeType::Cut => self.look_up_or_search(cpu, node),
                NodeType::All => self.search_all_node(cpu, node),
            },
        )
    }

    #[inline(always)]
    fn look_up_or_search<B: Grid>(&mut self, cpu: impl Cpu, node: &Node<B>) -> Option<Verdict<B>> {
        self.searcher.meter.nodes += 1;
        let place = self.zones.place(node, 0);
        if let Some(verdict) = place.get(cpu, node) {
            return Some(verdict);
        }
        let verdict = self.search_cut_node(cpu, node)?;
        place.put(verdict, self.searcher.meter.nodes);
        Some(verdict)
    }

    #[inline(always)]
    fn search_cut_node<B: Grid>(&mut self, cpu: impl Cpu, node: &Node<B>) -> Option<Verdict<B>> {
        cpu.run(
            #[inline(always)]
            || self.seek_win(cpu, node),
        )
    }

    /// A killer move mostly wins, and then the others are never listed.
    #[inline(always)]
    fn seek_win<B: Grid>(&mut self, cpu: impl Cpu, node: &Node<B>) -> Option<Verdict<B>> {
        let (killers, moves) = (self.killers.slots(node), &mut MoveList::new());
        if let Some(zone) = prove_by_counting(cpu, node, true) {
            return Some(Verdict { wins: true, zone });
        }
        let first = match killers.best_in(node) {
            Some(to) => to,
            None => match Zone::with_targets(cpu, node) {
                (targets, zone) if targets.is_empty() => {
                    return Some(Verdict { wins: false, zone });
                }
                (targets, _) => {
                    rank(cpu, node, targets, &killers, moves);
                    moves[0].to
                }
            },
        };
        let step = node.step(first);
        let Verdict { wins, zone: refuted } = self.search_all_node(cpu, &step.child)?.before(&step);
        if wins {
            killers.set(first);
            return Some(Verdict { wins, zone: refuted });
        }
        let (targets, mut zone) = Zone::with_targets(cpu, node);
        if moves.is_empty() {
            rank(cpu, node, targets & !B::bit(first), &killers, moves);
        }
        for it in moves.iter().filter(|it| it.to != first) {
            let step = node.step(it.to);
            let verdict = self.look_up_or_search(cpu, &step.child)?.before(&step);
            if verdict.wins {
                killers.set(it.to);
                return Some(verdict);
            }
            zone = zone | verdict.zone;
        }
        Some(Verdict { wins: false, zone: zone | refuted })
    }

    /// Moves towards the winner come first: what answers those mostly answers the others too.
    #[inline(always)]
    fn search_all_node<B: Grid>(&mut self, cpu: impl Cpu, node: &Node<B>) -> Option<Verdict<B>> {
        if self.is_spent(1) {
            return None;
        } else if let Some(zone) = prove_by_counting(cpu, node, false) {
            return Some(Verdict { wins: false, zone });
        }
        let (mut targets, mut zone) = Zone::with_targets(cpu, node);
        let [near, _] = B::surroundings(node.waiter.token());
        // This starts loading all their buckets.
        for to in targets.indices() {
            self.zones.place(&node.step(to).child, 0);
        }
        while !targets.is_empty() {
            let to =
                select_unpredictable((targets & near).is_empty(), targets, targets & near).first();
            targets &= !B::bit(to);
            let step = node.step(to);
            let verdict = self.look_up_or_search(cpu, &step.child)?.before(&step);
            if verdict.wins {
                self.killers.slots(node).set(to);
                return Some(verdict);
            }
            zone = zone | verdict.zone;
        }
        Some(Verdict { wins: false, zone })
    }
}

#[inline(always)]
fn rank<B: Grid>(cpu: impl Cpu, node: &Node<B>, targets: B, killers: &Slots, moves: &mut MoveList) {
    let only = match targets.count() {
        1 => ControlFlow::Break(targets.first()),
        _ => rank_moves(cpu.backend(), node, targets, killers.get(), moves),
    };
    if let ControlFlow::Break(to) = only {
        moves.clear();
        insert_sorted(moves, to, 0);
    }
}
