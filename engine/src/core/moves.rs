//! Moves of both games and their notation.

use std::fmt;

use super::face::Face;
use super::square::Square;

/// The most sides of Cardmaze's die, and so the most moves in a turn.
pub const DIE_SIDES: u8 = 6;

/// One ply: a player's decision or a chance outcome.
///
/// Parsing ignores case, surrounding space, and a dash or space between the two halves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Trails: put the token on a square (`d4`).
    Place(Square),
    /// From one square to another (`d4d7`). In Cardmaze the same square twice rotates its card.
    Go(Square, Square),
    /// Cardmaze: from the start onto one's corner (`Sa1`).
    Enter(Square),
    /// Cardmaze: from a square into the target (`g7T`).
    Arrive(Square),
    /// Cardmaze: from the target back onto the opponent's corner (`Tg7`).
    Leave(Square),
    /// Cardmaze: give up the turn (`pass`), when nothing else is legal or by the option `may_stop`.
    Pass,
    /// Cardmaze: the die's outcome (`roll:4`).
    Roll(u8),
    /// Cardmaze: a back seen for the first time (`show:Kn`).
    Show(Face),
}

/// What a legal move is called in the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveKind {
    /// Trails: the token is put on the board.
    Place,
    /// Trails: over free squares, filling them.
    Slide,
    /// Trails: an ordinary jump.
    Jump,
    /// Trails: a wild or long jump, which spends the special jump.
    SpecialJump,
    /// Cardmaze: from the start onto the board.
    Enter,
    /// Cardmaze: from card to card, perhaps capturing.
    Step,
    /// Cardmaze: the card under a token turns a quarter clockwise.
    Rotate,
    /// Cardmaze: into the target.
    Arrive,
    /// Cardmaze: out of the target.
    Leave,
    /// Cardmaze: the rest of the turn is lost.
    Pass,
    /// Cardmaze: the die.
    Roll,
    /// Cardmaze: a back is seen.
    Show,
}

impl MoveKind {
    /// The kind in lower case, such as `"special_jump"`.
    pub const fn name(self) -> &'static str {
        match self {
            MoveKind::Place => "place",
            MoveKind::Slide => "slide",
            MoveKind::Jump => "jump",
            MoveKind::SpecialJump => "special_jump",
            MoveKind::Enter => "enter",
            MoveKind::Step => "step",
            MoveKind::Rotate => "rotate",
            MoveKind::Arrive => "arrive",
            MoveKind::Leave => "leave",
            MoveKind::Pass => "pass",
            MoveKind::Roll => "roll",
            MoveKind::Show => "show",
        }
    }
}

impl Move {
    /// The square that a token leaves, if it was on the board.
    pub const fn from(self) -> Option<Square> {
        match self {
            Move::Go(square, _) | Move::Arrive(square) => Some(square),
            _ => None,
        }
    }

    /// The square where a token ends, if that is on the board.
    pub const fn to(self) -> Option<Square> {
        match self {
            Move::Place(square)
            | Move::Go(_, square)
            | Move::Enter(square)
            | Move::Leave(square) => Some(square),
            _ => None,
        }
    }

    /// Whether this is a roll or a show rather than a decision.
    pub const fn is_chance(self) -> bool {
        matches!(self, Move::Roll(_) | Move::Show(_))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Place(square) => write!(f, "{square}"),
            Move::Go(from, to) => write!(f, "{from}{to}"),
            Move::Enter(corner) => write!(f, "S{corner}"),
            Move::Arrive(from) => write!(f, "{from}T"),
            Move::Leave(corner) => write!(f, "T{corner}"),
            Move::Pass => f.write_str("pass"),
            Move::Roll(pips) => write!(f, "roll:{pips}"),
            Move::Show(face) => write!(f, "show:{face}"),
        }
    }
}
