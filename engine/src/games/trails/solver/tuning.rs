//! The tunable constants of the Trails solver and of the best-first search.
//!
//! Move scores are in the units of a policy logit. Most constants were tuned by SPSA.

use crate::search::ONE;

/// The most memory for one thread's relevance zones. They are soon outdated, and best kept in the
/// cache.
pub const ZONE_KILOBYTES: usize = 4096;
/// Positions with fewer free squares go to the endgame's solver,
pub const ENDGAME_BELOW: u32 = 24;
/// but not within so many of the root's, so that a proof that is cut short leaves results behind.
pub const TABLED_SQUARES: u32 = 8;
/// Those with fewer free squares are looked up by their zones.
pub const ZONES_BELOW: u32 = 28;
/// From so many, the policy orders the moves,
pub const POLICY_ORDERING_FROM: u32 = 22;
/// and from so many a best-first search does.
pub const SEARCH_ORDERING_FROM: u32 = 38;
/// Below so many free squares, a killer move is tried before any ordering.
pub const KILLERS_TRUSTED_BELOW: u32 = 41;
/// Threads share the positions with at least so many free squares.
pub const SHARING_FROM: u32 = 24;
/// The search for a distance uses the transposition table from so many turns of the loser,
pub const RACE_TABLE_FROM: u32 = 4;
/// and the policy from so many.
pub const RACE_POLICY_FROM: u32 = 6;

/// A move's score grows with the logarithm of the moves that it keeps,
pub const MOBILITY_GAIN: i32 = 26;
/// and falls with that of the replies, and with their number.
pub const REPLIES_COST: i32 = 46;
pub const COST_PER_REPLY: i32 = 120;
/// It gains for ending within two steps of the rival, and more for ending beside it,
pub const NEARNESS_GAIN: i32 = 130;
pub const TOUCHING_GAIN: i32 = 260;
/// and for spending the special jump, which leaves fewer kinds of position.
pub const SPENDING_GAIN: i32 = 270;
pub const SPENDING_GAIN_AGAINST_LONG: i32 = 590;
/// These count free squares: all, those where the mover's jumps may land, those within two steps
/// of its token, those beside the square that it left, and its steps that the rival cannot take.
pub const COST_PER_FREE_SQUARE: i32 = 140;
pub const GAIN_PER_SPOT: i32 = 77;
pub const GAIN_PER_SQUARE_AROUND: i32 = 66;
pub const GAIN_PER_SQUARE_BEHIND: i32 = 52;
pub const COST_PER_UNCONTESTED_STEP: i32 = 80;
/// The bonus of a killer move from less alike surroundings.
pub const KILLER_BONUS: i32 = 300;
/// That score counts so many sixteenths beside the policy.
pub const MOBILITY_WEIGHT: i32 = 40;
/// A long slide leaves a smaller game, but without the policy it is too often a mistake.
pub const SAVING_PER_FILLED_SQUARE: i32 = 800;
/// Moves that a search finds this likely to win count as equal, so that the cheapest comes first.
pub const CERTAIN: i32 = 3 * ONE;
/// That search ends once a position is this clearly won or lost.
pub const CLEAR: i32 = 2 * ONE;
/// Its log-odds count this many times as much as the score above.
pub const SEARCH_WEIGHT: i32 = 4;

/// The visits of that search. They grow by a third with each free square.
pub fn ordering_visits(free: u32) -> u32 {
    ((1500u64 * 1500) << ((free - SEARCH_ORDERING_FROM) * 7 / 8).min(20)).isqrt() as u32
}

/// The nodes of an easy proof: about four times as many for every five more free squares.
pub fn easy_proof(free: u32) -> u64 {
    1 << (free * 2 / 5).min(40)
}

/// How much the priors count against the scores seen.
pub const C_PUCT: f32 = 1.05;
/// The root explores more, since only the choice among its moves matters, and not their mean.
pub const ROOT_C_PUCT: f32 = 2.0;
/// First play urgency: an untried move is taken to be this much worse than its node.
pub const FIRST_PLAY_REDUCTION: f32 = 0.26;
/// Both of those shrink by this share as a node's score nears a win or a loss.
pub const CERTAINTY_DAMPING: f32 = 0.8;
/// The policy's logits are multiplied by this,
pub const POLICY_SHARPNESS: f32 = 0.7;
/// and the value's by this many sixteenths, since the search plays better than the labels did.
pub const VALUE_SHARPNESS: i32 = 29;
/// An edge is sent one more visit at once for each so many that it has had.
pub const VISITS_PER_BATCH: u32 = 16;
/// The move to play has the best score less this over the root of its visits.
pub const CONFIDENCE_MARGIN: f32 = 2.5;
/// A node is given to the solver for so many nodes a visit,
pub const SOLVER_NODES_PER_VISIT: u64 = 4;
/// once that comes to so many easy proofs.
pub const EASY_PROOFS_AT_A_NODE: u64 = 5;

/// Alpha-beta tries the solver at the root once it has spent the nodes of this many easy proofs,
pub const EASY_PROOFS_BEFORE_SOLVING: u64 = 2;
/// and the best-first search, which has been asking it all along, of this many.
pub const EASY_PROOFS_AFTER_BEST_FIRST: u64 = 14;
/// The solver then gets this many percent of the search's nodes under a limit on nodes,
pub const SOLVER_PERCENT_OF_NODES: u64 = 30;
/// and this many otherwise, since its nodes take less time.
pub const SOLVER_PERCENT_OF_TIME: u64 = 120;
/// `solve` spends at most these nodes on an estimate to fall back on.
pub const MAX_NODES_BEFORE_SOLVING: u64 = 1 << 16;
/// What is spent on the distance to the end where time is better saved, as under a clock.
pub const QUICK_DISTANCE_NODES: u64 = 20_000;
/// `solve` spends no more on it than one in so many of the proof's nodes, unless asked.
pub const NODES_PER_DISTANCE_NODE: u64 = 16;
/// The nodes for playing out a proven line, off the budget: normally, and once that is spent.
pub const LINE_NODES: [u64; 2] = [300_000, 1_000];
/// A position with no more free squares is too small to be sent to another machine.
pub const SMALLEST_PART: u32 = 20;
