//! How an engine is set up, and what bounds a search.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::bounds::{MAX_DEPTH, MAX_HASH_MB, MAX_LEVEL, MAX_THREADS, check_range};
use crate::error::quoted;
use crate::{Error, Result};

/// How an engine searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Alpha-beta for Trails and expectimax for Cardmaze. The stronger one.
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

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(text: &str) -> Result<Algorithm> {
        let known = [Algorithm::Minimax, Algorithm::Mcts].into_iter().find(|it| it.name() == text);
        known.ok_or_else(|| {
            Error::InvalidArgument(format!(
                "algorithm must be minimax or mcts, not {}",
                quoted(text)
            ))
        })
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// An engine's settings. Start from the default and change any field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct EngineOptions {
    /// Search threads; 1 by default. With one, a node or depth limit gives repeatable results.
    pub threads: usize,
    /// Mebibytes for the hash table or the tree; 64 by default.
    pub hash_mb: usize,
    /// Strength from 1 to 10; by default 10, full strength.
    pub level: u32,
    /// Seeds the mistakes of the lower levels; 0 by default.
    pub seed: u64,
    /// The kind of search.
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

/// When a search ends: at the first limit reached.
///
/// The default sets none, and the search then spends its level's fixed number of nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Limits {
    /// Wall-clock time.
    pub time: Option<Duration>,
    /// Positions visited, at least 1. `u64::MAX` searches until stopped.
    pub nodes: Option<u64>,
    /// Plies in Trails and turns in Cardmaze, at least 1.
    pub depth: Option<u32>,
}

impl Limits {
    /// A limit on time alone.
    pub fn time(time: Duration) -> Limits {
        Limits { time: Some(time), ..Limits::default() }
    }

    /// A limit on time alone. Refuses a negative, NaN or infinite number.
    pub fn seconds(seconds: f64) -> Result<Limits> {
        Duration::try_from_secs_f64(seconds).map(Limits::time).map_err(|_| {
            Error::InvalidArgument(format!(
                "time must be a finite number of seconds, 0 or more, not {seconds:?}"
            ))
        })
    }

    /// A limit on nodes alone.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// A limit on depth alone.
    pub fn depth(depth: u32) -> Limits {
        Limits { depth: Some(depth), ..Limits::default() }
    }

    /// Refuses limits that a search would refuse.
    #[doc(hidden)]
    pub fn check(&self) -> Result<()> {
        if self.nodes == Some(0) {
            return Err(Error::InvalidArgument("nodes must be at least 1, not 0".into()));
        }
        check_range("depth", self.depth.unwrap_or(1), 1..=MAX_DEPTH).map(drop)
    }
}
