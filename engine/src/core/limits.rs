//! What bounds a search.

use std::time::Duration;

use super::bounds::{MAX_DEPTH, check_range};
use super::error::{Error, Result};

/// When a search ends: at the first limit reached.
///
/// The default sets none, and the search then spends its level's fixed number of nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Limits {
    /// Wall-clock time.
    pub time: Option<Duration>,
    /// Positions visited, at least 1. `u64::MAX` searches until stopped.
    pub nodes: Option<u64>,
    /// Plies in Trails and turns in Cardmaze, at least 1.
    pub depth: Option<u32>,
    /// The time left on the mover's clock, of which the engine decides how much to spend.
    pub clock: Option<Duration>,
    /// What that clock gains after each move.
    pub increment: Duration,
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

    /// The mover's clock alone.
    pub fn clock(left: Duration, increment: Duration) -> Limits {
        Limits { clock: Some(left), increment, ..Limits::default() }
    }

    /// A limit on nodes alone.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// A limit on depth alone.
    pub fn depth(depth: u32) -> Limits {
        Limits { depth: Some(depth), ..Limits::default() }
    }

    /// The limits of each of so many searches that share these.
    pub(crate) fn shared_by(self, searches: usize) -> Limits {
        let count = searches as u32;
        Limits {
            time: self.time.map(|time| time / count),
            nodes: self.nodes.map(|nodes| nodes.div_ceil(count.into())),
            clock: self.clock.map(|clock| clock / count),
            increment: self.increment / count,
            ..self
        }
    }

    /// Refuses limits that a search would refuse.
    #[doc(hidden)]
    pub fn check(&self) -> Result<()> {
        if self.nodes == Some(0) {
            return Err(Error::InvalidArgument("nodes must be at least 1, not 0".into()));
        }
        if !cfg!(feature = "clock") && self.time.or(self.clock).is_some() {
            return Err(Error::InvalidArgument("a limit on time needs the feature clock".into()));
        }
        if self.clock.is_none() && !self.increment.is_zero() {
            return Err(Error::InvalidArgument("an increment needs a clock".into()));
        }
        check_range("depth", self.depth.unwrap_or(1), 1..=MAX_DEPTH).map(drop)
    }
}
