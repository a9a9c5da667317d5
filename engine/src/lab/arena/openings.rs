//! Where the games of a match begin: random openings, and files of positions.

use std::fs::File;
use std::path::Path;

use super::MAX_GAMES;
use crate::core::files::file_error;
use crate::core::{Error, Move, Result, Rng, Turn, reserve, sorted};
use crate::games::position::{Position, View};
use crate::play::record::lines::Lines;

/// The positions in a text file, one to a line. Blank lines are passed over, and so is whatever
/// follows a `#`. The file may be encoded as a [record](crate::play::record) may.
pub fn read_openings(path: impl AsRef<Path>) -> Result<Vec<Position>> {
    let path = path.as_ref();
    let read = || {
        let mut lines = Lines::new(File::open(path).map_err(file_error(path))?);
        let (mut openings, mut line) = (Vec::new(), String::new());
        while lines.read(&mut line)? {
            let fault = |reason| Error::InvalidRecord { line: lines.number(), reason };
            // A spreadsheet quotes a line that has commas, as Cardmaze's do.
            let is_wrapping = |c: char| c.is_whitespace() || matches!(c, '"' | '\u{feff}');
            let text = line.split('#').next().unwrap_or_default().trim_matches(is_wrapping);
            if openings.len() == MAX_GAMES && !text.is_empty() {
                return Err(fault(format!("a match takes at most {MAX_GAMES} openings")));
            } else if !text.is_empty() {
                reserve(&mut openings, 1, "the openings")?;
                openings.push(text.parse().map_err(|error: Error| fault(error.to_string()))?);
            }
        }
        let none = || Error::InvalidArgument(format!("{} holds no position", path.display()));
        Some(openings).filter(|openings| !openings.is_empty()).ok_or_else(none)
    };
    read().map_err(|error| error.in_file(Some(path)))
}

/// Makes up to `count` random moves that do not end the game, with any chance between them.
pub(super) fn play_at_random(
    mut position: Position,
    mut count: usize,
    rng: &mut Rng,
) -> Result<Position> {
    while count > 0 {
        let goes_on = |&mv: &Move| position.play(mv).is_ok_and(|next| next.result().is_none());
        let moves = position.legal_moves().filter(goes_on).map(|mv| (mv.to_string(), mv));
        // Sorted, so that a seed's opening does not depend on the order of move generation.
        let moves = sorted(&moves.collect::<Vec<_>>(), |a, b| a.0.cmp(&b.0));
        let Some(&(_, mv)) = moves.get(rng.below(moves.len() as u32) as usize) else { break };
        count -= usize::from(position.turn() != Turn::Chance);
        position = position.play(mv)?;
    }
    Ok(position)
}

/// Places the next Trails token in the middle half of the files and ranks, and so that the game
/// goes on. On a board too crowded for that, the first wish is dropped, and then the second.
pub(crate) fn place_centrally(position: Position, rng: &mut Rng) -> Result<Position> {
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
    Ok(sorted(&choices, |a, b| a.1.cmp(&b.1))[rng.below(choices.len() as u32) as usize].2)
}
