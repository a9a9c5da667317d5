//! The stages of one pass, in which ever fewer plans are searched ever deeper.

use super::lookahead::Scope;
use super::tuning::*;
use crate::games::cardmaze::state::Cardmaze;

/// A deeper look at the best plans so far.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// With this breadth.
    Rescore(usize),
    FollowUp,
}

/// The stages of a pass, each with the number of plans that it takes. The first is at the end.
pub fn stages(state: &Cardmaze, scope: Scope, is_selective: bool) -> Vec<(Stage, usize)> {
    let (widest, mut keep, mut stages) = (scope.breadth / NARROWING, scope.breadth / 2, Vec::new());
    if is_selective && FOLLOW_UP_BREADTHS.contains(&scope.breadth) {
        if scope.horizon > state.turn + 2 {
            stages.push((Stage::FollowUp, widest.max(FOLLOW_UP_PLANS)));
        }
        stages.push((Stage::Rescore(widest.min(NARROWING - 1)), keep));
        return stages;
    }
    let mut breadth = if is_selective { 0 } else { widest - 1 };
    while breadth < widest {
        breadth = widest.min(breadth * NARROWING + NARROWING - 1);
        stages.insert(0, (Stage::Rescore(breadth), keep.max(2)));
        keep /= NARROWING;
    }
    stages
}
