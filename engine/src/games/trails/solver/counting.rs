//! Deciding a Trails position by counting: one side has more safe moves than the other can make.

use super::node::{LONG, Node, Side, WILD};
use super::zone::Zone;
use crate::core::{Backend, Cpu, with_cpu};
use crate::games::trails::grid::Grid;
use crate::games::trails::state::Trails;

/// Whether the mover wins, if counting shows it. The opening must be over.
pub fn decide_by_counting<B: Grid>(backend: Backend, state: &Trails<B>) -> Option<bool> {
    let node = &Node::of(state);
    let proves = |wins| with_cpu!(backend, cpu => prove_by_counting(cpu, node, wins).is_some());
    [false, true].into_iter().find(|&wins| proves(wins))
}

/// The zone of a proof that the mover wins, or that it loses, if counting gives one.
#[inline(always)]
pub fn prove_by_counting<B: Grid>(
    cpu: impl Cpu,
    node: &Node<B>,
    mover_wins: bool,
) -> Option<Zone<B>> {
    outlasts(cpu, node, mover_wins, node.free.count() / 2, u32::MAX)
}

/// The zone of a proof that the mover, or else the waiter, outlasts a rival who is shut in to at
/// most `most` squares, or at least makes `enough` moves.
#[inline(always)]
pub fn outlasts<B: Grid>(
    cpu: impl Cpu,
    node: &Node<B>,
    mover_wins: bool,
    most: u32,
    enough: u32,
) -> Option<Zone<B>> {
    let (winner, loser) = node.winner_and_loser(mover_wins);
    let exposed = range(node.free, loser, most)?;
    let path =
        walk(cpu, node, winner, exposed, enough.min(exposed.count() + u32::from(mover_wins)))?;
    // The loser stays shut in while no square beside its range is free, and no jump leads out.
    let held = exposed | B::bit(loser.token());
    let (near, behind) = (held.grown(), held.leapt() & !held.grown());
    let taken = (near | behind.when(loser.special() > 0)) & !node.free;
    Some(path | Zone { taken, barred: behind & !loser.spots, ..Zone::EMPTY })
}

/// The zone of a greedy walk of `needed` moves, if it keeps off the squares that the rival may take.
#[inline(always)]
fn walk<B: Grid>(
    cpu: impl Cpu,
    node: &Node<B>,
    walker: Side<B>,
    exposed: B,
    needed: u32,
) -> Option<Zone<B>> {
    let (mut token, mut safe) = (walker.token(), node.free & !exposed);
    if safe.count() < needed {
        return None;
    }
    // The rival may spend a shared jump first.
    let mut special = if node.shares_a_jump() { 0 } else { walker.special() };
    let (mut balls, mut crossed, mut landed) = (B::EMPTY, B::EMPTY, B::EMPTY);
    // The rival takes no safe square and frees none, so this walk stays legal.
    for _ in 0..needed {
        let mut options = B::neighbours(token) & safe;
        if options.is_empty() {
            let landings = B::reach(cpu, token, safe | exposed).landings & safe;
            let spots = walker.spots | balls.grown().when(node.has_plain_jumps());
            options = landings & B::two_away(token) & spots;
            if options.is_empty() {
                options = (landings & B::two_away(token)).when(special > 0)
                    | landings.when(special == LONG);
                special = 0;
            }
            if options.is_empty() {
                return None;
            }
        }
        // Squares with few ways on come first, or they would be cut off.
        let mut next = u32::MAX;
        for to in options.indices() {
            let ways_on = (B::neighbours(to) & safe).count();
            next = next.min((ways_on.wrapping_sub(1) % 16) << 8 | u32::from(to));
        }
        let between = B::between(token, next as u8);
        crossed |= between;
        landed |= B::bit(next as u8).when(!between.is_empty());
        balls |= B::bit(token);
        token = next as u8;
        safe &= !B::bit(token);
    }
    let (free, taken) = (node.free & !exposed & !safe, crossed & !node.free);
    Some(Zone { free, taken, needed: landed & walker.spots, barred: B::EMPTY })
}

/// Every square that a side could ever take, unless they are more than `most`.
///
/// A jump that lands beside a future ball lands beside a square of this set, so only the
/// present balls add any. A long jump can cross whatever is filled later, and bounds nothing.
#[inline(always)]
fn range<B: Grid>(free: B, side: Side<B>, most: u32) -> Option<B> {
    if side.special() == LONG {
        return None;
    }
    let spots = side.spots | free.when(side.special() == WILD);
    let widened = |range: B| range.grown() & free | range.leapt() & spots;
    let mut range = B::neighbours(side.token()) & free | B::two_away(side.token()) & spots;
    loop {
        let narrower = widened(range);
        range = widened(narrower);
        if range.count() > most {
            return None;
        } else if range == narrower {
            return Some(range);
        }
    }
}
