//! The reasons for a refusal, with fixed numbers.

use stalemaze_engine::Reason;

/// The rule that a refused move or click breaks. Later releases may add reasons.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum smz_reason {
    /// Nothing was refused.
    SMZ_REASON_NONE = 0,
    /// The game has ended.
    SMZ_REASON_GAME_OVER = 1,
    /// This game, or this phase of it, has no move of that form.
    SMZ_REASON_WRONG_FORM = 2,
    /// The square is off the board.
    SMZ_REASON_OFF_BOARD = 3,
    /// The mover has no token on the square, or in the area.
    SMZ_REASON_NO_TOKEN = 4,
    /// The square where the move ends is taken.
    SMZ_REASON_OCCUPIED = 5,
    /// A pass is allowed only in Cardmaze, and only when nothing else is.
    SMZ_REASON_CANNOT_PASS = 6,
    /// Trails: Blue's first move is a slide of one square.
    SMZ_REASON_FIRST_STEP = 7,
    /// Trails: the square is not along a rank, file or diagonal from the token.
    SMZ_REASON_NOT_STRAIGHT = 8,
    /// Trails: the square blocks a slide, and the move is no jump either.
    SMZ_REASON_BLOCKED = 9,
    /// Trails: the jump is no ordinary one, and the variant has no special jump for it.
    SMZ_REASON_NO_SUCH_JUMP = 10,
    /// Trails: the jump needs the special jump, which is spent.
    SMZ_REASON_JUMP_SPENT = 11,
    /// Cardmaze: the die must be rolled first.
    SMZ_REASON_ROLL_DUE = 12,
    /// Cardmaze: the card on the square must be shown first.
    SMZ_REASON_SHOW_DUE = 13,
    /// Cardmaze: a player is to move, so no roll or show is due.
    SMZ_REASON_MOVE_DUE = 14,
    /// Cardmaze: the die or the card cannot show that.
    SMZ_REASON_IMPOSSIBLE_OUTCOME = 15,
    /// Cardmaze: the area is left through another corner, which is the square.
    SMZ_REASON_WRONG_CORNER = 16,
    /// Cardmaze: the token on the square waits at a train crossing.
    SMZ_REASON_WAITING = 17,
    /// Cardmaze: the train crossing on the square cannot be rotated.
    SMZ_REASON_CANNOT_ROTATE = 18,
    /// Cardmaze: the card on the square does not lead there.
    SMZ_REASON_NO_EXIT = 19,
    /// A click: no token of the mover can go to the square or the area.
    SMZ_REASON_UNREACHABLE = 20,
    /// A click: more than one token can go there, so one must be selected first.
    SMZ_REASON_AMBIGUOUS = 21,
}

pub(super) const REASONS: &[(smz_reason, Reason)] = {
    use smz_reason::*;
    &[
        (SMZ_REASON_GAME_OVER, Reason::GameOver),
        (SMZ_REASON_WRONG_FORM, Reason::WrongForm),
        (SMZ_REASON_OFF_BOARD, Reason::OffBoard),
        (SMZ_REASON_NO_TOKEN, Reason::NoToken),
        (SMZ_REASON_OCCUPIED, Reason::Occupied),
        (SMZ_REASON_CANNOT_PASS, Reason::CannotPass),
        (SMZ_REASON_FIRST_STEP, Reason::FirstStep),
        (SMZ_REASON_NOT_STRAIGHT, Reason::NotStraight),
        (SMZ_REASON_BLOCKED, Reason::Blocked),
        (SMZ_REASON_NO_SUCH_JUMP, Reason::NoSuchJump),
        (SMZ_REASON_JUMP_SPENT, Reason::JumpSpent),
        (SMZ_REASON_ROLL_DUE, Reason::RollDue),
        (SMZ_REASON_SHOW_DUE, Reason::ShowDue),
        (SMZ_REASON_MOVE_DUE, Reason::MoveDue),
        (SMZ_REASON_IMPOSSIBLE_OUTCOME, Reason::ImpossibleOutcome),
        (SMZ_REASON_WRONG_CORNER, Reason::WrongCorner),
        (SMZ_REASON_WAITING, Reason::Waiting),
        (SMZ_REASON_CANNOT_ROTATE, Reason::CannotRotate),
        (SMZ_REASON_NO_EXIT, Reason::NoExit),
        (SMZ_REASON_UNREACHABLE, Reason::Unreachable),
        (SMZ_REASON_AMBIGUOUS, Reason::Ambiguous),
    ]
};

const _: () = assert!(REASONS.len() == Reason::ALL.len());
