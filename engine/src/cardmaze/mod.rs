//! The rules of Cardmaze.

pub(crate) mod board;
mod deal;
mod explain;
mod notation;
mod rules;
mod view;

pub use deal::CardmazeOptions;
pub use rules::Cardmaze;
pub use view::{CardmazeView, Token};

/// The turn limit that the notation leaves out.
const DEFAULT_LIMIT: u32 = 1000;
