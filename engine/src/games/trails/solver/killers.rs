//! Killer moves, kept by what a token has around it.
//!
//! A winner that answers alike in like surroundings meets the same positions again, however the
//! loser wanders elsewhere. So these save far more through the table than as good guesses.

use std::cell::Cell;
use std::hint::select_unpredictable;

use super::node::{Node, hash};
use crate::core::below;
use crate::games::trails::grid::Grid;

/// Each slot holds a square's index plus one. A collision only costs time.
#[derive(Clone, Copy)]
pub struct Killers<'a>(pub &'a [Cell<u8>]);

/// What [`Slots::get`] gives where no move has won yet.
pub const NO_KILLERS: [u8; 3] = [u8::MAX; 3];

/// A position's slots, for the free squares within three steps, two and one.
pub struct Slots<'a>([&'a Cell<u8>; 3]);

impl<'a> Killers<'a> {
    #[inline(always)]
    pub fn slots<B: Grid>(self, node: &Node<B>) -> Slots<'a> {
        let (token, rival) = (node.mover.token(), node.waiter.token());
        let [two, three] = B::surroundings(token);
        let own = u64::from(token) << 1 | u64::from(node.is_blues_turn());
        let rival = select_unpredictable(two.has(rival), rival, u8::MAX);
        let specials = node.mover.special() << 2 | node.waiter.special();
        let both = own | u64::from(rival) << 8 | u64::from(specials) << 16 | 1 << 20;
        let [three, two, one] =
            [three & node.free, two & node.free, B::neighbours(token) & node.free];
        Slots([self.slot(both, three), self.slot(both, two), self.slot(own, one)])
    }

    #[inline(always)]
    fn slot<B: Grid>(self, context: u64, near: B) -> &'a Cell<u8> {
        &self.0[below(hash(context, near), self.0.len())]
    }
}

impl Slots<'_> {
    /// The squares of the moves that last won. They need not be legal, or even on the board.
    #[inline(always)]
    pub fn get(&self) -> [u8; 3] {
        let [first, second, third] = self.0;
        [first.get().wrapping_sub(1), second.get().wrapping_sub(1), third.get().wrapping_sub(1)]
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
            slot.set(to + 1);
        }
    }
}
