//! The tunable constants of the Trails search and of its solver.
//!
//! Values and logits are in units of [`ONE`], and depths in units of [`PLY`].

use crate::eval::nnue::ONE;

/// A ply of depth. Reductions are finer than that.
pub const PLY: i32 = 4;

/// Reverse futility pruning trusts a static evaluation this far above beta,
pub const REVERSE_FUTILITY_MARGIN: i32 = 200;
/// and this much more for each unit of depth.
pub const REVERSE_FUTILITY_PER_DEPTH: i32 = 30;
/// At a beta below this the position is as good as lost, and a proof is worth more than pruning.
pub const REVERSE_FUTILITY_FLOOR: i32 = -8 * ONE;

/// Late move reduction takes this much depth from every move but the first,
pub const LATE_MOVE_REDUCTION: i32 = 3;
/// and one unit more for each so much that its policy logit is behind the best.
pub const LOGIT_PER_REDUCTION: i32 = ONE * 2 / 13;
/// Late move pruning skips a move that is reduced to less than this.
pub const LATE_MOVE_PRUNING_DEPTH: i32 = -6;
/// At the root, this many moves after the MultiPV lines are not reduced.
pub const UNREDUCED_ROOT_MOVES: usize = 2;
/// What a forced move costs in depth: nearly a one-reply extension.
pub const FORCED_MOVE_DEPTH: i32 = 1;

/// A search tries the solver once it has spent the nodes of this many easy proofs.
pub const EASY_PROOFS_BEFORE_SOLVING: u64 = 4;
/// `solve` spends at most these nodes on ordering the root's moves.
pub const MAX_NODES_BEFORE_SOLVING: u64 = 1 << 18;

/// The free squares from which the solver orders moves by the policy as well as by proof cost,
pub const POLICY_ORDERING_FROM: i32 = 16;
/// by the static evaluation after each,
pub const VALUE_ORDERING_FROM: i32 = 22;
/// and by searches,
pub const SEARCH_ORDERING_FROM: i32 = 26;
/// which go a ply deeper for every so many squares more.
pub const SQUARES_PER_ORDERING_PLY: i32 = 3;
/// Those searches need no exact value for a move this far below the best.
pub const ORDERING_WINDOW: i32 = 2 * ONE;
/// Below this static evaluation no move is likely to win, so their order does not matter.
pub const LIKELY_LOST: i32 = -2 * ONE;
/// A move that the policy ordering puts this far behind the best is not searched for its place.
pub const IMPLAUSIBLE: i32 = 6 * ONE;
/// How many times the estimated proof cost counts against a policy logit.
pub const PROOF_COST_WEIGHT: i32 = 2;
/// How many times a searched value outweighs the policy ordering.
pub const VALUE_WEIGHT: i32 = 5;

/// The estimated proof cost of a move rises with each reply that it allows,
pub const COST_PER_REPLY: i32 = 100;
/// and if it leaves the mover without a move of its own.
pub const COST_OF_NO_MOVE: i32 = 10 * ONE;
/// It falls with each such move,
pub const SAVING_PER_OWN_MOVE: i32 = 40;
/// and with each square that it fills.
pub const SAVING_PER_FILLED_SQUARE: i32 = 250;
