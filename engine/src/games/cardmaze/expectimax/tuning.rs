//! The tunable constants of the Cardmaze search.

/// Each chance node is searched this many times more narrowly than the turn before it.
pub const NARROWING: usize = 8;
/// The breadth of the first pass.
pub const FIRST_BREADTH: usize = 2;
/// The root's beam is this many times as wide as the search's breadth,
pub const ROOT_BEAM_PER_BREADTH: usize = 2;
/// but no wider than this, which bounds a search's memory.
pub const MAX_BEAM_WIDTH: usize = 4096;
/// A search to a given depth grows at least this broad, so as not to miss good turns.
pub const MIN_LAST_BREADTH: usize = 64;
/// The killer moves that are kept for each roll.
pub const KILLERS: usize = 4;
/// A plan this near the best one's score may overtake it in a deeper search, so it is not cut off.
pub const CONTENDER_MARGIN: f32 = 0.04;

/// The breadths at which the player's next turn is sampled, since a full search costs too much.
pub const FOLLOW_UP_BREADTHS: std::ops::Range<usize> = 16..128;
/// The opponent's rolls, in the order in which they join that sample.
pub const FOLLOW_UP_ROLLS: [usize; 6] = [2, 5, 3, 4, 1, 6];
/// The plans that are followed up, at least.
pub const FOLLOW_UP_PLANS: usize = 4;
/// The sample's beam is two wide, and one wider for each so much breadth beyond the first.
pub const BREADTH_PER_FOLLOW_UP_WIDTH: usize = 32;
/// The share of the sample's correction that is believed.
pub const FOLLOW_UP_WEIGHT: f32 = 0.8;
