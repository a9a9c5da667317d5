//! The rules of Trails.

mod deal;
mod explain;
mod grid;
mod notation;
mod rules;
mod view;

pub use deal::TrailsOptions;
pub use grid::Grid;
pub(crate) use notation::parse;
pub use rules::{Camp, Trails};
pub use view::{Cell, SpecialJump, TrailsPhase, TrailsView};

/// The fewest files or ranks.
const MIN_SIDE: u8 = 4;
