//! The rules of Trails.

pub mod deal;
mod explain;
pub mod grid;
pub mod notation;
pub mod state;
pub mod view;

/// The fewest files or ranks.
const MIN_SIDE: u8 = 4;
