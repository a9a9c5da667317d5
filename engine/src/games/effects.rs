//! What a move did, in either game.

use super::position::{Position, View};
use crate::core::{Effects, Move, Result};

impl Position {
    /// What a move or chance outcome does here, or why it is illegal.
    ///
    /// ```
    /// use stalemaze_engine::{MoveKind, Position};
    ///
    /// let position: Position = "trails B.../b.../..../R... r none -".parse()?;
    /// let effects = position.effects("a1d1".parse()?)?;
    /// assert_eq!(effects.kind, MoveKind::Slide);
    /// assert_eq!(effects.filled, ["a1".parse()?, "b1".parse()?, "c1".parse()?]);
    /// # Ok::<(), stalemaze_engine::Error>(())
    /// ```
    pub fn effects(&self, mv: Move) -> Result<Effects> {
        let next = self.play(mv)?;
        let result = next.result();
        let mut effects = Effects {
            mv,
            kind: self.move_kind(mv)?,
            player: self.side(),
            filled: Vec::new(),
            capture: None,
            card: None,
            starts_wait: false,
            ends_turn: result.is_none() && next.side() != self.side(),
            result,
        };
        // The boards are compared, so that no rule is written a second time here.
        match (self.view(), next.view()) {
            (View::Trails(before), View::Trails(after)) => before.compare(&after, &mut effects),
            (View::Cardmaze(before), View::Cardmaze(after)) => {
                before.compare(&after, &mut effects);
            }
            _ => unreachable!("a move keeps the game"),
        }
        Ok(effects)
    }
}
