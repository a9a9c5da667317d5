//! What a move of Trails did.

use super::view::{Cell, TrailsView};
use crate::core::{Effects, Square};

impl TrailsView {
    /// Fills in what differs in the board `after` the move.
    pub(crate) fn compare(&self, after: &Self, effects: &mut Effects) {
        let ball = Some(Cell::Ball(effects.player));
        let is_new = |&square: &Square| after.cell(square) == ball && self.cell(square) != ball;
        effects.filled = after.squares().filter(is_new).collect();
        if effects.filled.first().copied() != effects.mv.from() {
            effects.filled.reverse();
        }
    }
}
