//! The two games, and what chooses between them.

pub mod builder;
pub mod cardmaze;
pub mod click;
pub mod clock;
pub mod deal;
pub mod effects;
pub mod feature_sets;
pub mod levels;
pub mod position;
pub mod trails;
pub mod words;
