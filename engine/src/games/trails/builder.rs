//! Editing a Trails board.

use super::view::{Cell, TrailsView};
use crate::core::{Player, Square};

impl TrailsView {
    /// Frees every square.
    pub(crate) fn clear(&mut self) {
        self.squares().for_each(|square| self.set(square, Cell::Free));
    }

    /// Sets a square of the board. A token leaves any square that it was on before.
    pub(crate) fn set_cell(&mut self, square: Square, cell: Cell) {
        if let Cell::Token(player) = cell
            && let Some(old) = self.token(player)
        {
            self.set(old, Cell::Free);
        }
        self.set(square, cell);
    }

    /// A shared jump is set for both players.
    pub(crate) fn set_special_jump(&mut self, player: Player, unspent: bool) {
        self.has_special[player.index()] = unspent;
        if self.shared_jump() {
            self.has_special = [unspent; 2];
        }
    }
}
