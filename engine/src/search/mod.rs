//! Choosing moves.

pub mod alpha_beta;
pub mod budget;
pub mod expectimax;
pub mod levels;
pub mod mcts;
pub mod transposition_table;

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// A good move.
    Move,
    /// The exact result.
    Proof,
}

/// What a game's search is asked for, beside its limits.
#[derive(Clone, Copy)]
pub struct Task {
    pub goal: Goal,
    /// How many of the best moves need a value and a line.
    pub count: usize,
    pub threads: usize,
    /// Whether unpromising moves may be searched less. Only tests turn this off.
    pub selective: bool,
}
