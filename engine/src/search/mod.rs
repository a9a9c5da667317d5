//! The parts of a search that know no game.

pub mod budget;
pub mod built_in;
pub mod evaluator;
pub mod features;
pub mod kernels;
pub mod nnue;
pub mod puct;
pub mod shape;
pub mod transposition_table;
pub mod weights;

// The layers above take these from here, in one import.
pub use budget::{Budget, Line, Meter};
pub use evaluator::Evaluate;
pub(crate) use features::feature_groups;
pub use features::{Group, Sizes};
pub use nnue::{
    Accumulator, BYTE_STEP, Features, MAX_DENSE, MAX_WEIGHT, Network, ONE, expected_score,
};
pub use shape::{DENSE, Layout, MAX_WIDTH, Shape, game_number, numbered_game};
pub use transposition_table::{Packed, TranspositionTable, allocate};
pub use weights::Weights;

use crate::core::Action;

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// A good move.
    Play,
    /// The exact result.
    Result,
    /// That, and the distance to the end.
    Distance,
}

/// What a game's search is asked for, beside its limits.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    /// The moves to choose from, in the order in which the rules list them. Never empty.
    pub root_moves: &'a [Action],
    pub aim: Aim,
    /// MultiPV: how many of the best moves need a value and a line.
    pub count: usize,
    pub threads: usize,
    /// Whether the level allows the strongest methods. The lower ones stay as they are.
    pub is_full_strength: bool,
    /// Whether moves may be reduced and pruned. Only tests turn this off.
    pub selective: bool,
}

impl Task<'_> {
    /// Whether each legal move is to be proven.
    pub fn is_every_move(&self) -> bool {
        self.aim != Aim::Play && self.count > 1
    }
}
