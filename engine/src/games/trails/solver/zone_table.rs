//! Recent proofs, found by their relevance zones as in partition search.
//!
//! An entry holds its whole zone and not a hash of it, so there are no collisions. It is too long
//! to be written at once, so each thread has a part of the table to itself.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::zone::{Verdict, Zone};
use crate::core::bounds::MAX_THREADS;
use crate::core::cpu::prefetch;
use crate::core::error::Result;
use crate::core::monitor::Monitor;
use crate::games::trails::grid::Grid;
use crate::games::trails::state::{Camp, Trails};
use crate::search::transposition_table::allocate;

const WAYS: usize = 4;

/// A tag and 64 squares of a zone for each way, the newest first.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([[AtomicU64; 4]; WAYS]);

/// The zones of small boards, and those of large ones in two halves.
pub struct ZoneTable {
    small: Vec<Bucket>,
    large: Vec<[Bucket; 2]>,
}

/// One thread's part of the table.
#[derive(Clone, Copy)]
pub struct Zones<'a> {
    small: &'a [Bucket],
    large: &'a [[Bucket; 2]],
}

/// Where the zones that may fit a position are kept.
pub struct Place<'a> {
    buckets: &'a [Bucket],
    /// The tokens, the special jumps and the rules, with the lowest bit left for the result.
    tag: u64,
}

impl ZoneTable {
    /// It has at least a bucket for every thread.
    pub fn new(kilobytes: usize, monitor: &mut dyn Monitor) -> Result<ZoneTable> {
        let len = ((kilobytes << 10) / (4 * size_of::<Bucket>())).max(MAX_THREADS);
        Ok(ZoneTable { small: allocate(2 * len, monitor)?, large: allocate(len, monitor)? })
    }

    pub fn clear(&mut self) {
        self.small.fill_with(Default::default);
        self.large.fill_with(Default::default);
    }

    pub fn part(&self, thread: usize, threads: usize) -> Zones<'_> {
        let (small, large) = (self.small.len() / threads, self.large.len() / threads);
        Zones {
            small: &self.small[thread * small..][..small],
            large: &self.large[thread * large..][..large],
        }
    }
}

impl<'a> Zones<'a> {
    /// The opening must be over. The squares beside the tokens pick the bucket, since nearly every
    /// zone has them. `question` tells apart different questions about one position.
    ///
    /// There is no place while a shared jump is unspent. A zone allows a move to be an ordinary
    /// jump in one position and the special one in another, which then matters to both sides.
    #[inline(always)]
    pub fn place<B: Grid>(self, state: &Trails<B>, question: u8) -> Option<Place<'a>> {
        if state.rules.shared_jump && state.mover.special.is_some() {
            return None;
        }
        let (mover, waiter) = (&state.mover, &state.waiter);
        let special = |camp: &Camp<B>| camp.special.map_or(0, |jump| jump as u8 + 1);
        let rules = state.rules.code();
        let tag =
            [0, mover.token, waiter.token, special(mover), special(waiter), rules, question, 1];
        let tag = u64::from_le_bytes(tag);
        let near = (B::neighbours(mover.token) | B::neighbours(waiter.token)) & state.free;
        let [low, high] = near.halves();
        let hash = (low ^ high.rotate_left(17) ^ tag.wrapping_mul(0xBF58_476D_1CE4_E5B9))
            .wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let below = |len: usize| ((u128::from(hash) * len as u128) >> 64) as usize;
        let buckets = match B::STRIDE > 8 {
            true => &self.large[below(self.large.len())],
            false => std::slice::from_ref(&self.small[below(self.small.len())]),
        };
        buckets.iter().for_each(prefetch);
        Some(Place { buckets, tag })
    }
}

impl Place<'_> {
    /// A proof that holds for the position.
    #[inline(always)]
    pub fn get<B: Grid>(&self, state: &Trails<B>) -> Option<Verdict<B>> {
        let free = state.free;
        let spots = [&state.waiter, &state.mover].map(|camp| free & state.jump_spots(camp));
        let mut fits = 0u32;
        for way in 0..WAYS {
            let (tag, Verdict { wins, zone }) = self.read::<B>(way);
            let (needed, barred) = (spots[usize::from(wins)], !spots[usize::from(!wins)]);
            let whole = Zone { free, taken: !free, needed, barred };
            fits |= u32::from((tag == self.tag) & zone.is_within(&whole)) << way;
        }
        (fits != 0).then(|| self.read(fits.trailing_zeros() as usize % WAYS).1)
    }

    #[inline(always)]
    fn read<B: Grid>(&self, way: usize) -> (u64, Verdict<B>) {
        let last = usize::from(B::STRIDE > 8);
        let word = |half: usize, slot: usize| self.buckets[half].0[way][slot].load(Relaxed);
        let set = |slot| B::from_halves([word(0, slot), word(last, slot)]);
        let (tag, free, others) = (word(0, 0), set(1), set(2));
        let zone = Zone { free, taken: others & !free, needed: others & free, barred: set(3) };
        (tag & !1, Verdict { wins: tag & 1 == 1, zone })
    }

    #[inline(always)]
    pub fn put<B: Grid>(&self, Verdict { wins, zone }: Verdict<B>) {
        // Needed squares are free and taken ones are not, so they can share a word.
        let sets = [zone.free, zone.taken | zone.needed, zone.barred].map(B::halves);
        for (half, Bucket(ways)) in self.buckets.iter().enumerate() {
            let mut entry =
                [self.tag | u64::from(wins), sets[0][half], sets[1][half], sets[2][half]];
            for way in ways {
                for (slot, word) in way.iter().zip(&mut entry) {
                    let older = slot.load(Relaxed);
                    slot.store(*word, Relaxed);
                    *word = older;
                }
            }
        }
    }
}
