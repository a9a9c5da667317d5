//! Listing a position's moves in a first, cheap order.

use std::ops::ControlFlow;

use super::node::{LONG, Node};
use super::symmetry::distinct_targets;
use super::tuning::*;
use crate::core::{Backend, Cpu, with_cpu};
use crate::games::trails::grid::Grid;
use crate::games::trails::move_list::{MoveList, ScoredMove, insert_sorted};
use crate::games::trails::state::{Trails, TrailsPhase};

/// [`rank_moves`] at any stage. In the opening it only leaves out mirror images.
pub fn list_moves<B: Grid>(
    backend: Backend,
    state: &Trails<B>,
    targets: B,
    killers: [u8; 3],
    moves: &mut MoveList,
) -> ControlFlow<u8> {
    if state.phase == TrailsPhase::Play {
        return rank_moves(backend, &Node::of(state), targets, killers, moves);
    }
    moves.extend(distinct_targets(state, targets).indices().map(|to| ScoredMove { score: 0, to }));
    ControlFlow::Continue(())
}

/// Lists the moves by how small a proof they promise, or breaks at one that leaves no reply.
#[inline(always)]
pub fn rank_moves<B: Grid>(
    backend: Backend,
    node: &Node<B>,
    targets: B,
    killers: [u8; 3],
    moves: &mut MoveList,
) -> ControlFlow<u8> {
    with_cpu!(backend, cpu => {
        for to in targets.indices() {
            let Some(score) = score(cpu, node, to) else { return ControlFlow::Break(to) };
            let killed = i32::from(killers[1] == to) + i32::from(killers[2] == to);
            insert_sorted(moves, to, score + KILLER_BONUS * killed);
        }
        ControlFlow::Continue(())
    })
}

/// `None` for a move that leaves no reply.
#[inline(always)]
fn score<B: Grid>(cpu: impl Cpu, node: &Node<B>, to: u8) -> Option<i32> {
    let Node { free, mover: rival, waiter: own, .. } = node.step(to).child;
    let replies = rival.targets(cpu, free);
    if replies.is_empty() {
        return None;
    }
    let count = |set: B| set.count() as i32;
    let (steps, [room, _]) = (B::neighbours(to), B::surroundings(to));
    let spends = i32::from(own.special() != node.mover.special());
    let is_threatened = i32::from(rival.special() == LONG);
    Some(
        MOBILITY_GAIN * log(own.targets(cpu, free))
            - REPLIES_COST * log(replies)
            - COST_PER_REPLY * count(replies)
            + TOUCHING_GAIN * i32::from(steps.has(rival.token()))
            + NEARNESS_GAIN * i32::from(room.has(rival.token()))
            + (SPENDING_GAIN + SPENDING_GAIN_AGAINST_LONG * is_threatened) * spends
            - COST_PER_FREE_SQUARE * (count(free) - count(node.free))
            + GAIN_PER_SPOT * count(own.spots)
            + GAIN_PER_SQUARE_AROUND * count(room & free)
            + GAIN_PER_SQUARE_BEHIND * count(B::neighbours(node.mover.token()) & free)
            - COST_PER_UNCONTESTED_STEP * count(steps & free & !replies),
    )
}

/// Sixteen times the natural logarithm of one more than twice the moves.
#[inline(always)]
fn log<B: Grid>(moves: B) -> i32 {
    const LOGS: [u8; 16] = [0, 18, 26, 31, 35, 38, 41, 43, 45, 47, 49, 50, 52, 53, 54, 55];
    LOGS[moves.count().min(15) as usize].into()
}
