//! What a click on the board means, decided here for every front end.

use super::position::{Position, with_state};
use crate::core::{Click, Move, Spot, Turn};

impl Position {
    /// What a click on `spot` means, given what the click before it `selected`.
    ///
    /// In Trails a click names the square where the token goes. In Cardmaze a click selects a
    /// token or an area and the next names where it goes; a second click on a token rotates its
    /// card. With nothing selected, a click on a spot that one move reaches makes that move.
    ///
    /// ```
    /// use stalemaze_engine::{Position, Reason};
    ///
    /// let position: Position = "trails B.../b.../..../R... r none -".parse()?;
    /// assert_eq!(position.click(None, "d1".parse()?).mv, Some("a1d1".parse()?));
    /// assert_eq!(position.click(None, "b3".parse()?).refusal.unwrap().reason, Reason::NotStraight);
    /// # Ok::<(), stalemaze_engine::Error>(())
    /// ```
    pub fn click(&self, selected: Option<Spot>, spot: Spot) -> Click {
        with_state!(&self.state, state => match self.turn() {
            Turn::Player(_) => state.click(selected, spot),
            // Any decision at all is refused with the right reason.
            _ => Click::attempt(state, Move::Pass, None),
        })
    }

    /// The moves to mark on the board: those of the `selected` token or area, or with no selection
    /// every move that takes a token somewhere. Where there is none, those are the rotations.
    pub fn targets(&self, selected: Option<Spot>) -> Vec<Move> {
        with_state!(&self.state, state => state.marked_moves(selected))
    }
}
