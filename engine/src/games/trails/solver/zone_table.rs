//! Recent proofs, found by their relevance zones as in partition search.
//!
//! An entry holds its whole zone and not a hash of it, so there are no collisions.

use std::cell::Cell;

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::node::{Node, hash};
use super::zone::{Verdict, Zone};
use crate::core::{Cpu, below, prefetch};
use crate::games::trails::grid::Grid;

const WAYS: usize = 4;

/// The tags of its ways, and then three sets of 64 squares for each. A zone of a large board takes
/// the same way of two buckets.
#[derive(Default)]
#[repr(align(64))]
pub struct Bucket([[Cell<u64>; WAYS]; 4]);

#[derive(Clone, Copy)]
pub struct Zones<'a>(pub &'a [Bucket]);

/// Where the zones that may fit a position are kept.
pub struct Place<'a> {
    buckets: &'a [Bucket],
    /// The tokens, the special jumps and the rules, with the lowest bit left for the result.
    tag: u64,
}

impl<'a> Zones<'a> {
    /// The squares to which the waiter could step or jump pick the bucket, since nearly every zone
    /// of a win has them. `question` tells apart different questions about one position.
    ///
    /// No shared jump may be left. A zone allows a move to be an ordinary jump in one position and
    /// the special one in another, which would then matter to both sides.
    #[inline(always)]
    pub fn place<B: Grid>(self, node: &Node<B>, question: u8) -> Place<'a> {
        let tag = node.code() << 1 | u64::from(question) << 40 | u64::from(B::STRIDE) << 48;
        let near = B::neighbours(node.waiter.token()) | B::two_away(node.waiter.token());
        let halves = size_of::<B>() / 8;
        let first = below(hash(tag, near & node.free), self.0.len() / halves) * halves;
        let buckets = &self.0[first..][..halves];
        buckets.iter().for_each(prefetch);
        Place { buckets, tag }
    }
}

impl Place<'_> {
    /// A proof that holds for the position.
    #[inline(always)]
    pub fn get<B: Grid>(&self, cpu: impl Cpu, node: &Node<B>) -> Option<Verdict<B>> {
        let (simd, last) = (cpu.simd(), size_of::<B>() / 8 - 1);
        let mut misfits = u64x4::splat(simd, 0);
        for (half, Bucket(words)) in self.buckets[..=last].iter().enumerate() {
            let (tags, free) = (load(simd, &words[0]), load(simd, &words[1]));
            let (others, barred) = (load(simd, &words[2]), load(simd, &words[3]));
            let (mover, waiter) =
                (node.mover.spots.halves()[half], node.waiter.spots.halves()[half]);
            let swap = ((tags & 1) - 1) & (mover ^ waiter);
            let (winner, loser) = (swap ^ mover, swap ^ waiter);
            misfits |= (tags ^ self.tag) >> 1 | (free | others) & (free ^ node.free.halves()[half]);
            misfits |= others & free & !winner | barred & loser;
        }
        let fits = misfits.simd_eq(0).to_bitmask();
        if fits == 0 {
            return None;
        }
        let way = fits.trailing_zeros() as usize % WAYS;
        let word = |half: usize, slot: usize| self.buckets[half].0[slot][way].get();
        let set = |slot| B::from_halves([word(0, slot), word(last, slot)]);
        let (free, others) = (set(1), set(2));
        let zone = Zone { free, taken: others & !free, needed: others & free, barred: set(3) };
        Some(Verdict { wins: word(0, 0) & 1 == 1, zone })
    }

    /// Replaces the entry that `dice`, which may be any number, picks.
    #[inline(always)]
    pub fn put<B: Grid>(&self, Verdict { wins, zone }: Verdict<B>, dice: u64) {
        // Needed squares are free and taken ones are not, so they can share a word.
        let sets = [zone.free.halves(), (zone.taken | zone.needed).halves(), zone.barred.halves()];
        for (half, Bucket(words)) in self.buckets.iter().enumerate() {
            let entry = [self.tag | u64::from(wins), sets[0][half], sets[1][half], sets[2][half]];
            for (ways, word) in words.iter().zip(entry) {
                ways[dice as usize % WAYS].set(word);
            }
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, [a, b, c, d]: &[Cell<u64>; WAYS]) -> u64x4<S> {
    u64x4::simd_from(simd, [a.get(), b.get(), c.get(), d.get()])
}
