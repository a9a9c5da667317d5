//! The rules of Cardmaze.

pub mod board;
pub mod deal;
mod explain;
mod notation;
pub mod state;
pub mod view;

/// The turn limit that the notation leaves out.
const DEFAULT_LIMIT: u32 = 1000;
