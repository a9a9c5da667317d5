//! Seeded randomness that is the same on every platform and in every release.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};

#[cfg(feature = "entropy")]
use super::error::{Error, Result};

/// A seed from the operating system, for callers who gave none.
#[cfg(feature = "entropy")]
pub fn fresh_seed() -> Result<u64> {
    rand::TryRng::try_next_u64(&mut rand::rngs::SysRng)
        .map_err(|cause| Error::Resource(format!("no random seed: {cause}")))
}

/// What a generator is for, so that one seed gives unrelated numbers to each use.
/// The numbers are part of what a seed means and must not change.
#[derive(Clone, Copy, Debug)]
pub enum Stream {
    /// Walls and cards.
    Deal = 1,
    /// The die, by turn.
    Die = 2,
    /// Unseen backs, by square.
    Back = 3,
    /// Random play.
    Playout = 4,
    /// An engine's own choices.
    Search = 5,
    /// The games of a match.
    Match = 6,
    /// The games of a batch.
    Batch = 7,
}

/// xoshiro256++. Ranges are sampled here because `rand` may change its method between versions.
#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// The generator for item `index` of a stream.
    #[inline]
    pub fn new(seed: u64, stream: Stream, index: u64) -> Rng {
        let scramble = |word| Xoshiro256PlusPlus::seed_from_u64(word).next_u64();
        let base = scramble(scramble(seed) ^ stream as u64);
        Rng(Xoshiro256PlusPlus::seed_from_u64(base ^ scramble(index)))
    }

    /// The generator itself, for distributions whose samples need not be the same in every release.
    pub fn source(&mut self) -> &mut impl rand::Rng {
        &mut self.0
    }

    /// 64 random bits.
    #[inline(always)]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`, with a bias under 2^-32.
    #[inline(always)]
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.next_u64()) * u128::from(bound)) >> 64) as u32
    }

    /// A number in `0.0..1.0`.
    #[inline(always)]
    pub fn unit(&mut self) -> f32 {
        (self.next_u64() >> 40) as f32 / (1 << 24) as f32
    }
}
