//! The outcome of a click on the board.

use super::cpu::Portable;
use super::moves::Move;
use super::refusal::Refusal;
use super::spot::Spot;
use super::state::State;

/// The outcome of a click. With neither a move nor a refusal, it only changed the selection.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Click {
    /// What is selected now. Pass it to the next click, and to
    /// [`Position::targets`](crate::Position::targets).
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

    pub(crate) fn selecting(spot: Spot) -> Click {
        Click { selected: Some(spot), ..Click::default() }
    }

    /// The move if it is legal, or else its refusal, with `kept` still selected.
    pub(crate) fn attempt(state: &impl State, mv: Move, kept: Option<Spot>) -> Click {
        match state.check(Portable, mv) {
            Ok(_) => Click { mv: Some(mv), ..Click::default() },
            Err(refusal) => Click::refused(kept, refusal),
        }
    }
}
