//! The tunable constants of the Cardmaze search.

/// Each chance node is searched this many times more narrowly than the turn before it.
pub const NARROWING: usize = 8;
/// The root's beam is this many times as wide as the search's breadth,
pub const ROOT_BEAM_PER_BREADTH: usize = 4;
/// but no wider than this, which bounds a search's memory.
pub const MAX_BEAM_WIDTH: usize = 4096;
/// A search to a given depth grows at least this broad, so as not to miss good turns.
pub const MIN_LAST_BREADTH: usize = 64;
