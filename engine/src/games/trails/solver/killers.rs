//! Killer moves, kept by what a token has around it.
//!
//! A winner that answers alike in like surroundings meets the same positions again, however the
//! loser wanders elsewhere. So these save far more through the table than as good guesses.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use crate::core::bitboard::mix;
use crate::core::cpu::prefetch;
use crate::core::error::Result;
use crate::core::monitor::Monitor;
use crate::games::trails::grid::Grid;
use crate::games::trails::state::Trails;
use crate::search::transposition_table::allocate;

/// Each slot holds a square's index plus one. A collision only costs time.
pub struct Killers(Vec<AtomicU8>);

/// A position's slots, for the free squares within three steps, two and one.
pub struct Slots<'a>([&'a AtomicU8; 3]);

impl Killers {
    pub fn new(kilobytes: usize, monitor: &mut dyn Monitor) -> Result<Killers> {
        allocate(kilobytes << 10, monitor).map(Killers)
    }

    pub fn clear(&mut self) {
        self.0.fill_with(AtomicU8::default);
    }

    /// The opening must be over.
    #[inline(always)]
    pub fn slots<B: Grid>(&self, state: &Trails<B>) -> Slots<'_> {
        let (mover, waiter) = (&state.mover, &state.waiter);
        let one = B::neighbours(mover.token);
        let two = one.grown();
        let rival = if two.has(waiter.token) { waiter.token } else { u8::MAX };
        let own = u64::from(mover.token) << 1 | state.side as u64;
        let both = own << 16
            | u64::from(rival) << 8
            | u64::from(mover.special.is_some()) << 1
            | u64::from(waiter.special.is_some());
        let slot = |context: u64, near: B| {
            let [low, high] = (near & state.free).halves();
            let hash = mix(context.wrapping_mul(0xBF58_476D_1CE4_E5B9), low ^ high.rotate_left(17));
            &self.0[((u128::from(hash) * self.0.len() as u128) >> 64) as usize]
        };
        Slots([slot(both | 4, two.grown()), slot(both, two), slot(own, one)])
    }
}

impl Slots<'_> {
    #[inline(always)]
    pub fn prefetch(&self) {
        self.0.into_iter().for_each(prefetch);
    }

    /// The squares of the moves that last won. They need not be legal, or even on the board.
    #[inline(always)]
    pub fn get(&self) -> [u8; 3] {
        self.0.map(|slot| slot.load(Relaxed).wrapping_sub(1))
    }

    /// The first of the two that were found in the most alike surroundings to be among `targets`.
    #[inline(always)]
    pub fn best_among<B: Grid>(&self, targets: B) -> Option<u8> {
        let [first, second, _] = self.get();
        [first, second].into_iter().find(|&to| to < B::STRIDE * B::STRIDE && targets.has(to))
    }

    #[inline(always)]
    pub fn set(&self, to: u8) {
        // Writing only changes keeps threads from taking the line from each other.
        self.0
            .iter()
            .filter(|slot| slot.load(Relaxed) != to + 1)
            .for_each(|slot| slot.store(to + 1, Relaxed));
    }
}
