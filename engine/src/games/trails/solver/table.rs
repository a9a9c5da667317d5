//! The solver's transposition table, which holds only proven results.

use crate::core::{Monitor, Result, mix};
use crate::games::trails::grid::Grid;
use crate::games::trails::state::Trails;
use crate::search::{Packed, TranspositionTable};

/// A position's 88-bit hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub main: u64,
    check: [u8; 3],
}

/// What has been proven of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proof {
    /// Whether the mover wins.
    pub wins: bool,
    /// A winning move, or else the one that took longest to refute.
    pub best: u8,
    /// Twice the binary logarithm of the nodes that it took.
    pub work: u8,
}

impl Proof {
    #[inline(always)]
    pub fn new(wins: bool, best: u8, nodes: u64) -> Proof {
        Proof { wins, best, work: 2 * (nodes + 1).ilog2() as u8 }
    }

    /// One whose work was done elsewhere, and which the table should keep before any other.
    pub fn precious(wins: bool, best: u8) -> Proof {
        Proof::new(wins, best, u64::MAX - 1)
    }
}

/// A proof with the rest of its key.
#[derive(Clone, Copy)]
pub struct Entry([u8; 3], pub Proof);

impl Packed for Entry {
    #[inline(always)]
    fn pack(self) -> [u8; 5] {
        let Entry([a, b, c], Proof { wins, best, work }) = self;
        [a, b, c, best, work << 1 | u8::from(wins)]
    }

    #[inline(always)]
    fn unpack([a, b, c, best, last]: [u8; 5]) -> Entry {
        Entry([a, b, c], Proof { wins: last & 1 == 1, best, work: last >> 1 })
    }

    #[inline(always)]
    fn worth(self) -> u8 {
        self.1.work
    }
}

pub struct ProofTable {
    pub entries: TranspositionTable<Entry>,
    /// Where the two halves of every key start from.
    pub seeds: [u64; 2],
}

impl ProofTable {
    pub fn new(kilobytes: usize, seed: u64, monitor: &mut dyn Monitor) -> Result<ProofTable> {
        let mut table =
            ProofTable { entries: TranspositionTable::new(kilobytes, monitor)?, seeds: [0; 2] };
        table.reset(seed);
        Ok(table)
    }

    /// Each seed gives other keys, so that a second proof does not share the first's collisions.
    pub fn reset(&mut self, seed: u64) {
        self.entries.clear();
        self.seeds = [0x243F_6A88_85A3_08D3, 0x1319_8A2E_0370_7344].map(|digits| mix(digits, seed));
    }

    /// `tag` tells apart different questions about one position.
    #[inline(always)]
    pub fn key<B: Grid>(&self, state: &Trails<B>, tag: u8) -> Key {
        let mut hashes = self.seeds;
        state.hash_words(tag, |it| {
            hashes = [mix(hashes[0], it), mix(hashes[1], it.rotate_left(23))]
        });
        let [a, b, c, ..] = hashes[1].to_le_bytes();
        Key { main: hashes[0], check: [a, b, c] }
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<Proof> {
        self.entries.get(key.main).filter(|entry| entry.0 == key.check).map(|entry| entry.1)
    }

    #[inline(always)]
    pub fn put(&self, key: Key, proof: Proof) {
        self.entries.put(key.main, Entry(key.check, proof));
    }
}
