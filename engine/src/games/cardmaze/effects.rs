//! What a ply of Cardmaze did.

use super::view::CardmazeView;
use crate::core::{Capture, CardChange, Effects};

impl CardmazeView {
    /// Fills in what differs in the board `after` the move.
    pub(crate) fn compare(&self, after: &Self, effects: &mut Effects) {
        effects.card = self
            .squares()
            .map(|square| CardChange { square, before: self.top(square), after: after.top(square) })
            .find(|card| card.before != card.after);

        let landing = effects.mv.to().or(effects.card.map(|card| card.square));
        let token = landing.and_then(|square| after.token(square));
        effects.starts_wait = token.is_some_and(|token| token.wait > 0);

        let rival = effects.player.opponent();
        let holds_rival = |square| self.token(square).is_some_and(|token| token.player == rival);
        let square = effects.mv.to().filter(|&square| holds_rival(square));
        if square.is_some() || after.at_start(rival) < self.at_start(rival) {
            let eliminated = after.at_start(rival) <= self.at_start(rival);
            effects.capture = Some(Capture { square, eliminated });
        }
    }
}
