//! What a click means in Cardmaze: one selects a token or an area, and the next says where it goes.

use super::state::Cardmaze;
use crate::core::{Click, Move, Portable, Reason, Refusal, Spot, State};

impl Cardmaze {
    /// A player must be to move.
    pub(crate) fn click(&self, selected: Option<Spot>, spot: Spot) -> Click {
        match selected {
            Some(from) => self.second_click(from, spot),
            None => self.first_click(spot),
        }
    }

    /// The moves that start on the selected spot. With none, the rotations are left out unless
    /// there is nothing else, since nearly every token has one.
    pub(crate) fn marked_moves(&self, selected: Option<Spot>) -> Vec<Move> {
        match (selected, self.moves_where(|from, to| from != to)) {
            (Some(spot), _) => self.moves_where(|from, _| from == spot),
            (None, steps) if steps.is_empty() => self.moves_where(|_, _| true),
            (None, steps) => steps,
        }
    }

    /// The legal moves whose start and end pass a test.
    fn moves_where(&self, test: impl Fn(Spot, Spot) -> bool) -> Vec<Move> {
        let moves = self.actions(Portable).into_iter().map(|action| self.to_move(action));
        moves
            .filter(|&mv| matches!(mv.spots(self.side), (Some(from), Some(to)) if test(from, to)))
            .collect()
    }

    /// The reverse of [`Move::spots`], legal or not.
    fn move_along(&self, from: Spot, to: Spot) -> Option<Move> {
        match (from, to) {
            (Spot::Square(from), Spot::Square(to)) => Some(Move::Go(from, to)),
            (Spot::Area(owner), Spot::Square(to)) if owner == self.side => Some(Move::Enter(to)),
            (Spot::Area(_), Spot::Square(to)) => Some(Move::Leave(to)),
            (Spot::Square(from), Spot::Area(owner)) if owner != self.side => {
                Some(Move::Arrive(from))
            }
            (_, Spot::Area(_)) => None,
        }
    }

    /// Whether one of the mover's tokens is there.
    fn holds_token(&self, spot: Spot) -> bool {
        match spot {
            Spot::Square(at) => self.view().token(at).is_some_and(|it| it.player == self.side),
            Spot::Area(owner) if owner == self.side => self.at_start[self.side.index()] > 0,
            Spot::Area(_) => self.arrived[self.side.index()] > 0,
        }
    }

    fn can_move_from(&self, spot: Spot) -> bool {
        !self.marked_moves(Some(spot)).is_empty()
    }

    fn first_click(&self, spot: Spot) -> Click {
        let (side, board) = (self.side, self.view());
        let (place, square) = match spot {
            Spot::Square(square) => (square.to_string(), Some(square)),
            Spot::Area(_) => ("the target".into(), None),
        };
        let refuse = |reason: Reason, words: String| Refusal { square, ..reason.saying(words) };
        // The mover's token is selected even if it cannot move. Otherwise the next click, meant as
        // its destination, would move another token there.
        let kept = self.holds_token(spot).then_some(spot);
        // What is marked comes first, so a click on the target arrives rather than selects.
        match (&self.moves_where(|from, to| to == spot && from != spot)[..], spot) {
            (&[mv], _) => Click::attempt(self, mv, None),
            ([_, ..], _) => {
                let words = format!("more than one token can go to {place}: click one first");
                Click::refused(None, refuse(Reason::Ambiguous, words))
            }
            _ if self.can_move_from(spot) => Click::selecting(spot),
            (_, Spot::Area(owner)) if owner == side || kept.is_some() => {
                let way_out = self.move_along(spot, Spot::Square(board.corner(owner)));
                Click::attempt(self, way_out.expect("an area has a way out"), Some(spot))
            }
            (_, Spot::Square(square)) if board.token(square).is_some() => {
                let refusal = self.check(Portable, Move::Go(square, square)).err();
                let refusal = refusal.filter(|it| it.reason != Reason::CannotRotate);
                let stuck = || refuse(Reason::NoExit, format!("the token on {place} is hemmed in"));
                Click::refused(kept, refusal.unwrap_or_else(stuck))
            }
            _ => {
                let words = format!("no token of {side} can go to {place} in one move");
                Click::refused(None, refuse(Reason::Unreachable, words))
            }
        }
    }

    fn second_click(&self, from: Spot, to: Spot) -> Click {
        let Some(mv) = self.move_along(from, to) else {
            return match self.first_click(to) {
                _ if from == to => Click::default(),
                _ if self.can_move_from(to) => Click::selecting(to),
                Click { mv: Some(_), .. } => {
                    let rule = "a token leaves an area only through its corner";
                    Click::refused(None, Reason::Unreachable.saying(rule))
                }
                picked => picked,
            };
        };
        let click = Click::attempt(self, mv, Some(from));
        match (&click.refusal, to) {
            (None, _) => click,
            _ if from == to || !self.holds_token(to) => click,
            // The selection is dropped, so that a further click can pick what is there.
            (Some(refusal), _) if refusal.reason == Reason::Occupied => {
                Click { selected: None, ..click }
            }
            (_, Spot::Square(_)) => self.first_click(to),
            // A first click on the target would arrive, so this is the way to select it.
            _ if self.can_move_from(to) && !self.moves_where(|_, end| end == to).is_empty() => {
                Click::selecting(to)
            }
            _ => Click { selected: None, ..click },
        }
    }
}
