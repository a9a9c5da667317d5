//! Training the networks: generating labelled positions, and fitting a network to them.
//!
//! Python's `stalemaze.training` runs the steps, keeps their files and gates the result.

mod cardmaze_games;
pub mod data;
pub mod examples;
pub mod generate;
pub mod gradients;
mod packing;
mod trails_games;
pub mod trainer;
