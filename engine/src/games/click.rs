//! What a click on the board means, decided here for every front end.

use super::cardmaze::view::CardmazeView;
use super::position::{Position, View};
use crate::core::moves::Move;
use crate::core::player::Turn;
use crate::core::refusal::{Reason, Refusal};
use crate::core::spot::Spot;

/// The outcome of a click. With neither a move nor a refusal, it only changed the selection.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Click {
    /// What is selected now. Pass it to the next click, and to [`Position::targets`].
    pub selected: Option<Spot>,
    /// The legal move that the click completed, for the caller to play.
    pub mv: Option<Move>,
    /// Why it made no move, if the user should be told.
    pub refusal: Option<Refusal>,
}

impl Click {
    pub(crate) fn refused(selected: Option<Spot>, refusal: Refusal) -> Click {
        Click { selected, mv: None, refusal: Some(refusal) }
    }
}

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
        match (self.view(), spot) {
            // Any decision at all is refused with the right reason.
            _ if !matches!(self.turn(), Turn::Player(_)) => self.attempt(Move::Pass, None),
            (View::Trails(board), Spot::Square(to)) => match board.token(self.side()) {
                Some(from) if from == to => Click { selected: Some(spot), ..Click::default() },
                Some(from) => self.attempt(Move::Go(from, to), None),
                None => self.attempt(Move::Place(to), None),
            },
            (View::Trails(_), Spot::Area(_)) => {
                Click::refused(None, Reason::OffBoard.saying("Trails has no areas"))
            }
            (View::Cardmaze(board), _) => match selected {
                Some(from) => self.second_click(&board, from, spot),
                None => self.first_click(&board, spot),
            },
        }
    }

    /// The moves to mark on the board: those of the `selected` token or area, or with no selection
    /// every move that takes a token somewhere.
    pub fn targets(&self, selected: Option<Spot>) -> Vec<Move> {
        let is_marked = |&mv: &Move| match (self.path(mv), selected) {
            (Some((from, _)), Some(selected)) => from == selected,
            (Some((from, to)), None) => from != to || matches!(mv, Move::Place(_)),
            (None, _) => false,
        };
        self.legal_moves().filter(is_marked).collect()
    }

    /// Where the mover's token starts and ends.
    fn path(&self, mv: Move) -> Option<(Spot, Spot)> {
        let (start, target) = (Spot::Area(self.side()), Spot::Area(self.side().opponent()));
        Some(match mv {
            Move::Place(square) => (Spot::Square(square), Spot::Square(square)),
            Move::Go(from, to) => (Spot::Square(from), Spot::Square(to)),
            Move::Enter(corner) => (start, Spot::Square(corner)),
            Move::Leave(corner) => (target, Spot::Square(corner)),
            Move::Arrive(from) => (Spot::Square(from), target),
            Move::Pass | Move::Roll(_) | Move::Show(_) => return None,
        })
    }

    /// The reverse of [`Position::path`], legal or not.
    fn move_along(&self, from: Spot, to: Spot) -> Option<Move> {
        match (from, to) {
            (Spot::Square(from), Spot::Square(to)) => Some(Move::Go(from, to)),
            (Spot::Area(owner), Spot::Square(to)) if owner == self.side() => Some(Move::Enter(to)),
            (Spot::Area(_), Spot::Square(to)) => Some(Move::Leave(to)),
            (Spot::Square(from), Spot::Area(owner)) if owner != self.side() => {
                Some(Move::Arrive(from))
            }
            (_, Spot::Area(_)) => None,
        }
    }

    fn attempt(&self, mv: Move, kept: Option<Spot>) -> Click {
        match self.refusal(mv) {
            Some(refusal) => Click::refused(kept, refusal),
            None => Click { mv: Some(mv), ..Click::default() },
        }
    }

    fn first_click(&self, board: &CardmazeView, spot: Spot) -> Click {
        if !self.targets(Some(spot)).is_empty() {
            return Click { selected: Some(spot), ..Click::default() };
        }
        let side = self.side();
        let ends_there = |&mv: &Move| self.path(mv).is_some_and(|(_, to)| to == spot);
        let reaching: Vec<Move> = self.legal_moves().filter(ends_there).collect();
        let (place, square) = match spot {
            Spot::Square(square) => (square.to_string(), Some(square)),
            Spot::Area(_) => ("the target".into(), None),
        };
        let refuse = |reason: Reason, words: String| Refusal { square, ..reason.saying(words) };
        // What holds a token is selected even if it cannot move. Otherwise the next click, meant as
        // its destination, would move another token there.
        match (&reaching[..], spot) {
            (&[mv], _) => self.attempt(mv, None),
            ([_, ..], _) => {
                let words = format!("more than one token can go to {place}: click one first");
                Click::refused(None, refuse(Reason::Ambiguous, words))
            }
            (_, Spot::Area(owner)) if owner == side || board.in_target(side) > 0 => {
                let way_out = self.move_along(spot, Spot::Square(board.corner(owner)));
                self.attempt(way_out.expect("an area has a way out"), Some(spot))
            }
            (_, Spot::Square(square)) if board.token(square).is_some() => {
                let refusal = self.refusal(Move::Go(square, square));
                let refusal = refusal.filter(|it| it.reason != Reason::CannotRotate);
                let stuck = || refuse(Reason::NoExit, format!("the token on {place} is hemmed in"));
                Click::refused(Some(spot), refusal.unwrap_or_else(stuck))
            }
            _ => {
                let words = format!("no token of {side} can go to {place} in one move");
                Click::refused(None, refuse(Reason::Unreachable, words))
            }
        }
    }

    fn second_click(&self, board: &CardmazeView, from: Spot, to: Spot) -> Click {
        let Some(mv) = self.move_along(from, to) else {
            return match self.first_click(board, to) {
                _ if from == to => Click::default(),
                Click { mv: Some(_), .. } => {
                    let rule = "a token leaves an area only through its corner";
                    Click::refused(None, Reason::Unreachable.saying(rule))
                }
                picked => picked,
            };
        };
        let click = self.attempt(mv, Some(from));
        let picks_another = from != to
            && match to {
                Spot::Square(square) => {
                    board.token(square).is_some_and(|it| it.player == self.side())
                }
                Spot::Area(_) => board.in_target(self.side()) > 0,
            };
        match (&click.refusal, to) {
            // The selection is dropped, so that a further click can pick what is there.
            (Some(refusal), _) if picks_another && refusal.reason == Reason::Occupied => {
                Click { selected: None, ..click }
            }
            (Some(_), Spot::Area(_)) if picks_another => Click { selected: None, ..click },
            (Some(_), Spot::Square(_)) if picks_another => self.first_click(board, to),
            _ => click,
        }
    }
}
