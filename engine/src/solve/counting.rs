//! Deciding a Trails position by counting: one side has more safe moves than the other can make.

use crate::platform::cpu::Cpu;
use crate::rules::trails::grid::Grid;
use crate::rules::trails::state::{Camp, SpecialJump, Trails};

/// Whether the mover wins, if counting shows it. The opening must be over.
#[inline(always)]
pub fn decide_by_counting<B: Grid>(cpu: impl Cpu, state: &Trails<B>) -> Option<bool> {
    if outlasts(cpu, state, &state.waiter, &state.mover, 0) {
        return Some(false);
    }
    outlasts(cpu, state, &state.mover, &state.waiter, 1).then_some(true)
}

/// The most moves that a camp can still make, if it is shut in.
pub fn most_moves<B: Grid>(state: &Trails<B>, camp: &Camp<B>) -> Option<u32> {
    range(state, camp, u32::MAX).map(B::count)
}

/// Whether `walker` can make so many moves, whatever `rival` does.
pub fn survives<B: Grid>(
    cpu: impl Cpu,
    state: &Trails<B>,
    walker: &Camp<B>,
    rival: &Camp<B>,
    moves: u32,
) -> bool {
    range(state, rival, u32::MAX).is_some_and(|exposed| walks(cpu, state, walker, exposed, moves))
}

/// Whether `walker` can make `extra` more moves than `rival`, whatever the rival does.
#[inline(always)]
fn outlasts<B: Grid>(
    cpu: impl Cpu,
    state: &Trails<B>,
    walker: &Camp<B>,
    rival: &Camp<B>,
    extra: u32,
) -> bool {
    let Some(exposed) = range(state, rival, state.free.count() / 2) else { return false };
    walks(cpu, state, walker, exposed, exposed.count() + extra)
}

/// Whether a greedy walk of `needed` moves keeps off the squares that the rival may take.
#[inline(always)]
fn walks<B: Grid>(
    cpu: impl Cpu,
    state: &Trails<B>,
    walker: &Camp<B>,
    exposed: B,
    needed: u32,
) -> bool {
    let (mut walker, mut safe) = (*walker, state.free & !exposed);
    if safe.count() < needed {
        return false;
    }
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
            return false;
        }
        walker.balls |= B::bit(walker.token);
        walker.token = next as u8;
        safe &= !B::bit(walker.token);
    }
    true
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
