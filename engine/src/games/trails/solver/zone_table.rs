//! Recent proofs, found by their relevance zones as in partition search.
//!
//! An entry holds its whole zone and not a hash of it, so there are no collisions. It is too long
//! to be written at once, so each thread has a part of the table to itself. Sharing would also
//! cost more in cache lines than it saves in nodes.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::node::{Node, below, hash};
use super::zone::{Verdict, Zone};
use crate::core::bounds::MAX_THREADS;
use crate::core::cpu::prefetch;
use crate::core::error::Result;
use crate::core::monitor::Monitor;
use crate::games::trails::grid::Grid;
use crate::search::transposition_table::allocate;

const WAYS: usize = 4;

/// A tag and 64 squares of a zone for each way.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([[AtomicU64; 4]; WAYS]);

/// A zone of a large board takes the same way of two buckets, one for each half.
pub struct ZoneTable(Vec<Bucket>);

/// One thread's part of the table.
#[derive(Clone, Copy)]
pub struct Zones<'a>(&'a [Bucket]);

/// Where the zones that may fit a position are kept.
pub struct Place<'a> {
    buckets: &'a [Bucket],
    /// The tokens, the special jumps and the rules, with the lowest bit left for the result.
    tag: u64,
}

impl ZoneTable {
    /// It has at least two buckets for every thread.
    pub fn new(kilobytes: usize, monitor: &mut dyn Monitor) -> Result<ZoneTable> {
        let len = ((kilobytes << 10) / size_of::<Bucket>()).max(2 * MAX_THREADS);
        allocate(len, monitor).map(ZoneTable)
    }

    pub fn clear(&mut self) {
        self.0.fill_with(Default::default);
    }

    pub fn part(&self, thread: usize, threads: usize) -> Zones<'_> {
        let len = self.0.len() / threads / 2 * 2;
        Zones(&self.0[thread * len..][..len])
    }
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
        let hash = hash(tag, near & node.free);
        let halves = size_of::<B>() / 8;
        let buckets = &self.0[below(hash, self.0.len() / halves) * halves..][..halves];
        buckets.iter().for_each(prefetch);
        Place { buckets, tag }
    }
}

impl Place<'_> {
    /// A proof that holds for the position.
    #[inline(always)]
    pub fn get<B: Grid>(&self, node: &Node<B>) -> Option<Verdict<B>> {
        let mut found = WAYS;
        for way in 0..WAYS {
            let (tag, [free, others, barred]) = self.read::<B>(way);
            let (winner, loser) = select_unpredictable(
                tag & 1 == 1,
                (node.mover.spots, node.waiter.spots),
                (node.waiter.spots, node.mover.spots),
            );
            let squares = (free | others) & (free ^ node.free);
            let jumps = others & free & !winner | barred & loser;
            let [low, high] = (squares | jumps).halves();
            found = select_unpredictable(low | high | (tag ^ self.tag) >> 1 == 0, way, found);
        }
        if found == WAYS {
            return None;
        }
        let (tag, [free, others, barred]) = self.read::<B>(found % WAYS);
        let zone = Zone { free, taken: others & !free, needed: others & free, barred };
        Some(Verdict { wins: tag & 1 == 1, zone })
    }

    #[inline(always)]
    fn read<B: Grid>(&self, way: usize) -> (u64, [B; 3]) {
        let last = usize::from(B::STRIDE > 8);
        let word = |half: usize, slot: usize| self.buckets[half].0[way][slot].load(Relaxed);
        let set = |slot| B::from_halves([word(0, slot), word(last, slot)]);
        // A small board's entry may have replaced one half.
        let tag = if last == 0 || word(0, 0) == word(last, 0) { word(0, 0) } else { 0 };
        (tag, [set(1), set(2), set(3)])
    }

    /// Replaces the entry that `dice`, which may be any number, picks.
    #[inline(always)]
    pub fn put<B: Grid>(&self, Verdict { wins, zone }: Verdict<B>, dice: u64) {
        // Needed squares are free and taken ones are not, so they can share a word.
        let sets = [zone.free.halves(), (zone.taken | zone.needed).halves(), zone.barred.halves()];
        for (half, Bucket(ways)) in self.buckets.iter().enumerate() {
            let entry = [self.tag | u64::from(wins), sets[0][half], sets[1][half], sets[2][half]];
            for (slot, word) in ways[dice as usize % WAYS].iter().zip(entry) {
                slot.store(word, Relaxed);
            }
        }
    }
}
