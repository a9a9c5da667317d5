//! What a search returns, and shows to a [`Monitor`](crate::Monitor).

use std::time::Duration;

use super::moves::Move;

/// A move with what the search learned of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SearchResult {
    /// The move.
    pub mv: Move,
    /// The mover's expected score after it, from -1 (a loss) to 1 (a win).
    pub value: f32,
    /// Whether `value` is exact under best play rather than an estimate.
    pub proven: bool,
    /// The expected play, starting with `mv`. It ends where chance would act.
    pub line: Vec<Move>,
    /// The plies to the end of a proven game of Trails, if the winner hurries and the loser holds
    /// out. `None` where that is not known.
    pub distance: Option<u32>,
    /// Positions visited by the whole search.
    pub nodes: u64,
    /// The depth finished: plies in Trails, turns in Cardmaze.
    pub depth: u32,
    /// How long the whole search took.
    pub time: Duration,
}

impl SearchResult {
    /// The nodes of this very answer. A move from a kept plan repeats those that made the plan.
    pub(crate) fn nodes_spent(&self) -> u64 {
        if self.time.is_zero() { 0 } else { self.nodes }
    }
}
