//! Deciding a Trails position by counting: one side has more safe moves than the other can make.

use super::zone::Zone;
use crate::core::cpu::Cpu;
use crate::games::trails::grid::Grid;
use crate::games::trails::rules::SpecialJump;
use crate::games::trails::state::{Camp, Trails};

/// Whether the mover wins, if counting shows it. The opening must be over.
#[inline(always)]
pub fn decide_by_counting<B: Grid>(cpu: impl Cpu, state: &Trails<B>) -> Option<bool> {
    if prove_by_counting(cpu, state, false).is_some() {
        return Some(false);
    }
    prove_by_counting(cpu, state, true).map(|_| true)
}

/// The zone of a proof that the mover wins, or that it loses, if counting gives one.
#[inline(always)]
pub fn prove_by_counting<B: Grid>(
    cpu: impl Cpu,
    state: &Trails<B>,
    mover_wins: bool,
) -> Option<Zone<B>> {
    outlasts(cpu, state, mover_wins, state.free.count() / 2, u32::MAX)
}

/// The zone of a proof that the mover, or else the waiter, outlasts a rival who is shut in to at
/// most `most` squares, or at least makes `enough` moves.
#[inline(always)]
pub fn outlasts<B: Grid>(
    cpu: impl Cpu,
    state: &Trails<B>,
    mover_wins: bool,
    most: u32,
    enough: u32,
) -> Option<Zone<B>> {
    let (winner, loser) = match mover_wins {
        true => (&state.mover, &state.waiter),
        false => (&state.waiter, &state.mover),
    };
    let exposed = range(state, loser, most)?;
    let path =
        walk(cpu, state, winner, exposed, enough.min(exposed.count() + u32::from(mover_wins)))?;
    // The loser stays shut in while no square beside its range is free, and no jump leads out.
    let near = (exposed | B::bit(loser.token)).grown();
    let behind = near.grown() & !near;
    let taken = (near | behind.when(loser.special.is_some())) & !state.free;
    let barred = behind & !(state.free & state.jump_spots(loser));
    Some(path | Zone { taken, barred, ..Zone::EMPTY })
}

/// The zone of a greedy walk of `needed` moves, if it keeps off the squares that the rival may take.
#[inline(always)]
fn walk<B: Grid>(
    cpu: impl Cpu,
    state: &Trails<B>,
    walker: &Camp<B>,
    exposed: B,
    needed: u32,
) -> Option<Zone<B>> {
    let (spots, mut walker, mut safe) = (state.jump_spots(walker), *walker, state.free & !exposed);
    // The rival may spend a shared jump first.
    walker.special = walker.special.filter(|_| !state.rules.shared_jump);
    if safe.count() < needed {
        return None;
    }
    let (mut crossed, mut landed) = (B::EMPTY, B::EMPTY);
    // The rival takes no safe square and frees none, so this walk stays legal.
    for _ in 0..needed {
        let mut options = B::neighbours(walker.token) & safe;
        if options.is_empty() {
            let landings = B::reach(cpu, walker.token, safe | exposed).landings & safe;
            options = landings & B::two_away(walker.token) & state.jump_spots(&walker);
            if options.is_empty() {
                options = landings & state.allowed_landings(&walker);
                walker.special = None;
            }
        }
        // Squares with few ways on come first, or they would be cut off.
        let mut next = u32::MAX;
        for to in options.indices() {
            let ways_on = (B::neighbours(to) & safe).count();
            next = next.min((ways_on.wrapping_sub(1) % 16) << 8 | u32::from(to));
        }
        if options.is_empty() {
            return None;
        }
        let between = B::between(walker.token, next as u8);
        crossed |= between;
        landed |= B::bit(next as u8).when(!between.is_empty());
        walker.balls |= B::bit(walker.token);
        walker.token = next as u8;
        safe &= !B::bit(walker.token);
    }
    let (free, taken) = (state.free & !exposed & !safe, crossed & !state.free);
    Some(Zone { free, taken, needed: landed & spots, barred: B::EMPTY })
}

/// Every square that a camp could ever take, unless they are more than `most`.
///
/// A jump that lands beside a future ball lands beside a square of this set, so only the
/// present balls add any. A long jump can cross whatever is filled later, and bounds nothing.
#[inline(always)]
fn range<B: Grid>(state: &Trails<B>, camp: &Camp<B>, most: u32) -> Option<B> {
    let spots = match camp.special {
        Some(SpecialJump::Long) => return None,
        Some(SpecialJump::Wild) => state.free,
        None => state.free & state.jump_spots(camp),
    };
    let token = B::bit(camp.token);
    let mut range = B::EMPTY;
    loop {
        let near = (range | token).grown();
        let mut wider = range | near & state.free;
        if wider == range {
            for spot in (spots & near.grown() & !range).indices() {
                wider |= B::bit(spot).when(!(B::two_away(spot) & (range | token)).is_empty());
            }
            if wider == range {
                return Some(range);
            }
        }
        if wider.count() > most {
            return None;
        }
        range = wider;
    }
}
