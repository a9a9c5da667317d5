//! The tunable constants of the Trails search.
//!
//! Values and logits are in units of [`ONE`], and depths in units of [`PLY`].

use crate::search::ONE;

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
