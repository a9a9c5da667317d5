//! Why a move is illegal, in a form that a shell can translate and point at.

use std::fmt;

use super::error::Error;
use super::moves::Move;
use super::square::Square;

/// Declares [`Reason`] with its names, so that the two cannot drift apart.
macro_rules! reasons {
    ($($(#[$doc:meta])* $variant:ident $name:literal,)*) => {
        /// The rule that a refused move breaks.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Reason {
            $($(#[$doc])* $variant,)*
        }

        impl Reason {
            /// Every reason. Later ones are added at the end.
            pub const ALL: &[Reason] = &[$(Reason::$variant),*];

            /// The reason in lower case, such as `"game_over"`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Reason::$variant => $name,)*
                }
            }
        }
    };
}

reasons! {
    /// The game has ended.
    GameOver "game_over",
    /// This game, or this phase of it, has no move of that form.
    WrongForm "wrong_form",
    /// The square is off the board.
    OffBoard "off_board",
    /// The mover has no token on the square, or in the area.
    NoToken "no_token",
    /// The square where the move ends is taken.
    Occupied "occupied",
    /// A pass is allowed only in Cardmaze, and without `may_stop` only when nothing else is.
    CannotPass "cannot_pass",
    /// Trails: Blue's first move is a slide of one square.
    FirstStep "first_step",
    /// Trails: the square is not along a rank, file or diagonal from the token.
    NotStraight "not_straight",
    /// Trails: the square blocks a slide, and the move is no jump either.
    Blocked "blocked",
    /// Trails: the jump is no ordinary one, and the variant has no special jump for it.
    NoSuchJump "no_such_jump",
    /// Trails: the jump needs the special jump, which is spent.
    JumpSpent "jump_spent",
    /// Cardmaze: the die must be rolled first.
    RollDue "roll_due",
    /// Cardmaze: the card on the square must be shown first.
    ShowDue "show_due",
    /// Cardmaze: a player is to move, so no roll or show is due.
    MoveDue "move_due",
    /// Cardmaze: the die or the card cannot show that.
    ImpossibleOutcome "impossible_outcome",
    /// Cardmaze: the area is left through another corner, which is the square.
    WrongCorner "wrong_corner",
    /// Cardmaze: the token on the square waits at a train crossing.
    Waiting "waiting",
    /// Cardmaze: the train crossing on the square cannot be rotated.
    CannotRotate "cannot_rotate",
    /// Cardmaze: the card on the square does not lead there.
    NoExit "no_exit",
    /// A click: no token of the mover can go to the square or the area.
    Unreachable "unreachable",
    /// A click: more than one token can go there, so one must be selected first.
    Ambiguous "ambiguous",
}

/// Why a move or a click was refused. It prints as its message.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal {
    /// The rule that it breaks.
    pub reason: Reason,
    /// The square to point at, if one is to blame.
    pub square: Option<Square>,
    /// The reason in English, as [`Error::IllegalMove`] gives it.
    pub message: String,
}

impl Reason {
    pub(crate) fn saying(self, message: impl Into<String>) -> Refusal {
        Refusal { reason: self, square: None, message: message.into() }
    }

    pub(crate) fn at(self, square: Square, message: impl Into<String>) -> Refusal {
        Refusal { square: Some(square), ..self.saying(message) }
    }
}

impl Refusal {
    pub(crate) fn into_error(self, mv: Move) -> Error {
        Error::IllegalMove { mv, reason: self.message }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
