//! What a match is played on, and how much of it.

use std::path::PathBuf;

use super::score::Sprt;
use crate::rules::deal::DealOptions;
use crate::rules::position::{Position, View};
use crate::types::error::Result;
use crate::types::moves::Move;
use crate::types::random::Rng;

/// The settings of a match or a tournament. Start from [`MatchOptions::new`] and change any field.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MatchOptions {
    /// The game.
    pub deal: DealOptions,
    /// Fixes every deal, opening and die, and the players' own randomness.
    pub seed: u64,
    /// Games between each two entrants: an even number, 200 by default.
    pub games: usize,
    /// Games played at once. By default the cores, divided by the threads of the largest engine.
    pub threads: Option<usize>,
    /// Whether Trails starts with both tokens placed at random near the centre, as by default.
    pub random_opening: bool,
    /// A test that ends the games of two entrants as soon as it has a verdict.
    pub sprt: Option<Sprt>,
    /// A file to which each game is added as it ends. Games already there are not played again.
    pub path: Option<PathBuf>,
}

impl MatchOptions {
    /// The defaults for a game.
    pub fn new(deal: impl Into<DealOptions>, seed: u64) -> MatchOptions {
        MatchOptions {
            deal: deal.into(),
            seed,
            games: 200,
            threads: None,
            random_opening: true,
            sprt: None,
            path: None,
        }
    }

    /// Where both games of a pair start.
    pub(super) fn start(&self, rng: &mut Rng) -> Result<Position> {
        let dealt = self.deal.deal(rng.next_u64())?;
        if !self.random_opening {
            return Ok(dealt);
        }
        place_centrally(place_centrally(dealt, rng)?, rng)
    }
}

/// Places the next Trails token in the middle half of the files and ranks, and so that the game
/// goes on. On a board too crowded for that, the first wish is dropped, and then the second.
fn place_centrally(position: Position, rng: &mut Rng) -> Result<Position> {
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
