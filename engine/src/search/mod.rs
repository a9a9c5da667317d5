//! Choosing moves.

pub(crate) mod budget;
pub(crate) mod cardmaze;
mod engine;
mod levels;
mod mcts;
mod options;
mod table;
mod trails;

pub use engine::Engine;
pub use options::{Algorithm, EngineOptions, Limits};

use crate::SearchResult;

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    /// A good move.
    Move,
    /// The exact result.
    Proof,
}

/// What a game's search is asked for, beside its limits.
#[derive(Clone, Copy)]
pub(crate) struct Task {
    goal: Goal,
    /// How many of the best moves need a value and a line.
    count: usize,
    threads: usize,
    /// Whether unpromising moves may be searched less. Only tests turn this off.
    selective: bool,
}
