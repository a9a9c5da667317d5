//! What a match is played on, and how much of it.

use std::path::PathBuf;

use super::openings::{place_centrally, play_at_random};
use super::score::Sprt;
use super::{MAX_GAMES, MAX_OPENING_MOVES};
use crate::core::{Error, GameKind, MAX_THREADS, Result, Rng, check_range};
use crate::games::deal::DealOptions;
use crate::games::position::Position;
use crate::play::game::Game;
use crate::play::game::clock::TimeControl;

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
    /// A clock for each player in each game. A move that takes longer than is left loses on time.
    pub time_control: Option<TimeControl>,
    /// Unless it is empty, as by default, the pairs start from these in turn instead of a deal.
    pub openings: Vec<Position>,
    /// Random moves that are added to each pair's start, to make more of them differ; 0 by default.
    pub opening_moves: usize,
    /// Whether the second game of a pair always gets dice of its own. By default it gets those of
    /// the first, which cancels some luck, where neither player could remember them: between
    /// engines, baselines and entrants [without memory](super::Entrant::without_memory).
    pub independent_dice: bool,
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
            time_control: None,
            openings: Vec::new(),
            opening_moves: 0,
            independent_dice: false,
        }
    }

    /// The game that is played: that of the openings, if there are any.
    pub fn game(&self) -> GameKind {
        self.openings.first().map_or(self.deal.game(), Position::game)
    }

    /// Where both games of a pair start.
    pub(super) fn start(&self, pair: usize, rng: &mut Rng) -> Result<Position> {
        let dealt = self.deal.deal(rng.next_u64())?;
        let start = match pair.checked_rem(self.openings.len()) {
            Some(index) => self.openings[index],
            None if self.random_opening => place_centrally(place_centrally(dealt, rng)?, rng)?,
            None => dealt,
        };
        play_at_random(start, self.opening_moves, rng)
    }

    pub(super) fn check(&self) -> Result<()> {
        check_range("threads", self.threads.unwrap_or(1), 1..=MAX_THREADS)?;
        check_range("opening_moves", self.opening_moves, 0..=MAX_OPENING_MOVES)?;
        check_range("the number of openings", self.openings.len(), 0..=MAX_GAMES)?;
        self.sprt.iter().try_for_each(Sprt::check)?;
        for (number, opening) in (1..).zip(&self.openings) {
            if opening.result().is_some() || opening.game() != self.game() {
                let reason =
                    format!("opening {number} is not an unfinished position of {}", self.game());
                return Err(Error::InvalidArgument(reason));
            }
        }
        let mut game = Game::new(self.deal.deal(0)?, 0);
        game.set_time_control(self.time_control)?;
        if game.time_control().is_some_and(|control| control.clock.is_zero()) {
            return Err(Error::InvalidArgument("clock must be at least a millisecond".into()));
        }
        Ok(())
    }
}
