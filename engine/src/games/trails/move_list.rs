//! Moves in the order in which a search tries them.

use arrayvec::ArrayVec;

use crate::core::MAX_ACTIONS;

/// A move with its ordering score.
#[derive(Clone, Copy)]
pub struct ScoredMove {
    pub score: i32,
    pub to: u8,
}

/// Highest score first.
pub type MoveList = ArrayVec<ScoredMove, MAX_ACTIONS>;

/// Inserts a move behind all that score at least as much.
#[inline(always)]
pub fn insert_sorted(moves: &mut MoveList, to: u8, score: i32) {
    let (mut slot, item) = (moves.len(), ScoredMove { score, to });
    moves.push(item);
    while slot > 0 && moves[slot - 1].score < score {
        moves[slot] = moves[slot - 1];
        slot -= 1;
    }
    moves[slot] = item;
}
