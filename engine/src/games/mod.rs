//! The rules of both games, and positions that hold either.

pub mod builder;
pub mod cardmaze;
pub mod click;
pub mod deal;
pub mod effects;
pub mod perft;
pub mod position;
pub mod state;
pub mod trails;
pub mod words;
