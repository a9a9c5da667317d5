//! Killer moves, kept by what a token has around it.
//!
//! A winner that answers alike in like surroundings meets the same positions again, however the
//! loser wanders elsewhere. So these save far more through the table than as good guesses.

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::node::{Node, below, hash};
use crate::core::error::Result;
use crate::core::monitor::Monitor;
use crate::games::trails::grid::Grid;
use crate::search::transposition_table::allocate;

/// Each slot holds a square's index plus one. A collision only costs time.
pub struct Killers(Vec<AtomicU8>);

/// What [`Slots::get`] gives where no move has won yet.
pub const NO_KILLERS: [u8; 3] = [u8::MAX; 3];

/// A position's slots, for the free squares within three steps, two and one.
pub struct Slots<'a>([&'a AtomicU8; 3]);

impl Killers {
    pub fn new(kilobytes: usize, monitor: &mut dyn Monitor) -> Result<Killers> {
        allocate(kilobytes << 10, monitor).map(Killers)
    }

    pub fn clear(&mut self) {
        self.0.fill_with(AtomicU8::default);
    }

    #[inline(always)]
    pub fn slots<B: Grid>(&self, node: &Node<B>) -> Slots<'_> {
        let (token, rival) = (node.mover.token(), node.waiter.token());
        let [two, three] = B::surroundings(token);
        let own = u64::from(token) << 1 | u64::from(node.is_blues_turn());
        let rival = select_unpredictable(two.has(rival), rival, u8::MAX);
        let specials = node.mover.special() << 2 | node.waiter.special();
        let both = own | u64::from(rival) << 8 | u64::from(specials) << 16 | 1 << 20;
        let slot = |context, near: B| &self.0[below(hash(context, near & node.free), self.0.len())];
        Slots([slot(both, three), slot(both, two), slot(own, B::neighbours(token))])
    }
}

impl Slots<'_> {
    /// The squares of the moves that last won. They need not be legal, or even on the board.
    #[inline(always)]
    pub fn get(&self) -> [u8; 3] {
        let [first, second, third] = self.0;
        [
            first.load(Relaxed).wrapping_sub(1),
            second.load(Relaxed).wrapping_sub(1),
            third.load(Relaxed).wrapping_sub(1),
        ]
    }

    /// The first legal one of the two that were found in the most alike surroundings.
    #[inline(always)]
    pub fn best_in<B: Grid>(&self, node: &Node<B>) -> Option<u8> {
        let [first, second, _] = self.get();
        if node.allows(first) { Some(first) } else { node.allows(second).then_some(second) }
    }

    #[inline(always)]
    pub fn set(&self, to: u8) {
        for slot in self.0 {
            slot.store(to + 1, Relaxed);
        }
    }
}
