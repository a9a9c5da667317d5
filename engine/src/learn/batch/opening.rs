//! The random opening of a match.

use crate::rules::position::{Position, View};
use crate::types::error::Result;
use crate::types::moves::Move;
use crate::types::random::Rng;

/// Places the next Trails token in the middle half of the files and ranks, and so that the game
/// goes on. On a board too crowded for that, the first wish is dropped, and then the second.
pub(super) fn place_centrally(position: Position, rng: &mut Rng) -> Result<Position> {
    let View::Trails(board) = position.view() else { return Ok(position) };
    let is_middle = |line: u8, lines: u8| (lines / 4..lines - lines / 4).contains(&line);
    let is_central = |mv: Move| {
        mv.to().is_some_and(|to| {
            is_middle(to.file(), board.width()) && is_middle(to.rank(), board.height())
        })
    };
    let mut choices = Vec::new();
    for mv in position.legal_moves() {
        let next = position.play(mv)?;
        choices.push(((next.result().is_none(), is_central(mv)), mv.to(), next));
    }
    let best = choices.iter().map(|choice| choice.0).max();
    choices.retain(|choice| Some(choice.0) == best);
    // Sorted, so that a seed's opening does not depend on the order of move generation.
    choices.sort_by_key(|choice| choice.1);
    Ok(choices[rng.below(choices.len() as u32) as usize].2)
}
