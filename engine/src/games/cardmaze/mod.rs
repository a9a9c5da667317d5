//! Cardmaze: its rules and its players.

#[cfg(feature = "lab")]
pub mod arrays;
#[cfg(feature = "lab")]
pub mod baseline;
#[cfg(feature = "lab")]
pub mod baseline_distances;
pub mod board;
mod builder;
mod click;
pub mod clock;
pub mod deal;
mod effects;
pub mod evaluator;
pub mod expectimax;
mod explain;
pub mod fair;
pub mod features;
pub mod levels;
pub mod maze_distances;
mod notation;
#[cfg(feature = "pictures")]
pub mod picture;
mod quad;
pub mod rules;
pub mod solver;
pub mod state;
pub mod view;
mod words;
