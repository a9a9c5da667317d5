//! What a click means in Trails: it names the square where the token goes.

use super::grid::Grid;
use super::state::Trails;
use crate::core::{Click, Move, Portable, Reason, Spot, State};

impl<B: Grid> Trails<B> {
    /// A player must be to move. With one token, the selection changes nothing.
    pub(crate) fn click(&self, _selected: Option<Spot>, spot: Spot) -> Click {
        let Spot::Square(to) = spot else {
            return Click::refused(None, Reason::OffBoard.saying("Trails has no areas"));
        };
        match self.mover.placed().map(B::square) {
            Some(from) if from == to => Click::selecting(spot),
            Some(from) => Click::attempt(self, Move::Go(from, to), None),
            None => Click::attempt(self, Move::Place(to), None),
        }
    }

    /// The moves that start on the selected spot, or all of them.
    pub(crate) fn marked_moves(&self, selected: Option<Spot>) -> Vec<Move> {
        let start = |mv: &Move| mv.from().or(mv.to()).map(Spot::Square);
        let moves = self.actions(Portable).into_iter().map(|action| self.to_move(action));
        moves.filter(|mv| selected.is_none() || selected == start(mv)).collect()
    }
}
