//! Trails: its rules, its players and its solver.

pub mod alpha_beta;
#[cfg(feature = "lab")]
pub mod arrays;
#[cfg(feature = "lab")]
pub mod baseline;
mod builder;
mod click;
pub mod clock;
pub mod deal;
mod effects;
mod evaluator;
mod explain;
pub mod features;
pub mod graph;
pub mod graph_search;
pub mod grid;
pub mod levels;
pub mod move_list;
pub mod notation;
#[cfg(feature = "pictures")]
pub mod picture;
pub mod rules;
pub mod search;
pub mod solver;
pub mod state;
pub mod tables;
pub mod view;
mod words;

/// The fewest files or ranks.
const MIN_SIDE: u8 = 4;
