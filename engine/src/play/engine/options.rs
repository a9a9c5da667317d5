//! How an engine is set up.

use crate::core::{MAX_HASH_MB, MAX_LEVEL, MAX_THREADS, Result, by_name, check_range};

/// How an engine searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Each game's own search, which is the stronger at level 10. For Trails it is graph search
    /// there and alpha-beta below, both with the solver. For Cardmaze it is expectimax.
    #[default]
    Minimax,
    /// Monte-Carlo tree search, on one thread. Its depth is the longest line tried, in plies.
    Mcts,
}

impl Algorithm {
    /// `"minimax"` or `"mcts"`.
    pub const fn name(self) -> &'static str {
        match self {
            Algorithm::Minimax => "minimax",
            Algorithm::Mcts => "mcts",
        }
    }
}

by_name!(
    Algorithm::name,
    [Algorithm::Minimax, Algorithm::Mcts],
    "algorithm must be minimax or mcts"
);

/// An engine's settings. Start from the default and change any field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct EngineOptions {
    /// Search threads; 1 by default. With one, a node or depth limit gives repeatable results.
    pub threads: usize,
    /// Mebibytes for the transposition table or the tree; 64 by default.
    pub hash_mb: usize,
    /// Strength from 1 to 10; by default 10, full strength.
    pub level: u32,
    /// Seeds the mistakes of the lower levels; 0 by default.
    pub seed: u64,
    /// The kind of search. Levels 1 to 4 of Trails and 1 to 9 of Cardmaze play alike with either.
    pub algorithm: Algorithm,
}

impl Default for EngineOptions {
    fn default() -> Self {
        let algorithm = Algorithm::default();
        EngineOptions { threads: 1, hash_mb: 64, level: MAX_LEVEL, seed: 0, algorithm }
    }
}

impl EngineOptions {
    pub(crate) fn check(&self) -> Result<()> {
        check_range("threads", self.threads, 1..=MAX_THREADS)?;
        check_range("hash_mb", self.hash_mb, 1..=MAX_HASH_MB)?;
        check_range("level", self.level, 1..=MAX_LEVEL).map(drop)
    }
}
