//! A finished game of a match.

use std::hash::{Hash, Hasher};
use std::time::Duration;

use twox_hash::XxHash64;

use super::fixture::Fixture;
use crate::core::{GameResult, MAX_PLIES, Move};
use crate::games::position::Position;
use crate::play::game::Game;
use crate::play::game::ending::Ending;

/// What is known of how a move was found.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MoveReport {
    /// The mover's expected score after it, if the player told.
    pub value: Option<f32>,
    /// Positions visited, if the player told.
    pub nodes: Option<u64>,
    /// How long the referee waited for it. A file keeps this to the millisecond, and those of the
    /// first release do not have it.
    pub time: Option<Duration>,
}

/// A finished game of a match. Two are equal whatever their `reports`, which vary from run to run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MatchGame {
    /// Who played, and in which pair.
    pub fixture: Fixture,
    /// The position after the deal and any opening.
    pub start: Position,
    /// The seed of the dice and backs.
    pub seed: u64,
    /// The players' moves.
    pub moves: Vec<Move>,
    /// One for each of `moves`.
    pub reports: Vec<MoveReport>,
    /// Who won.
    pub result: GameResult,
    /// Why it ended.
    pub ending: Ending,
    /// What the loser did, if they forfeited or lost on time.
    pub forfeit: Option<String>,
    /// A hash of the seats, the start and every ply, by which a repeated game is known.
    pub(super) fingerprint: u64,
}

impl MatchGame {
    /// The game must be finished.
    pub(super) fn new(
        fixture: Fixture,
        game: &Game,
        reports: Vec<MoveReport>,
        forfeit: Option<String>,
    ) -> MatchGame {
        let (start, seed, moves) = (*game.start(), game.seed(), game.moves().collect());
        let result = game.result().unwrap_or(GameResult::Draw);
        let ending = game.ending().unwrap_or(Ending::Rules);
        let mut hasher = XxHash64::default();
        (fixture.red, start, result).hash(&mut hasher);
        game.history().iter().for_each(|(mv, _)| mv.hash(&mut hasher));
        let fingerprint = hasher.finish();
        MatchGame { fixture, start, seed, moves, reports, result, ending, forfeit, fingerprint }
    }

    /// An entrant's half points from this game.
    pub(super) fn half_points(&self, entrant: usize) -> usize {
        match self.result {
            GameResult::Win(winner) => 2 * usize::from(self.fixture.entrant(winner) == entrant),
            GameResult::Draw => 1,
        }
    }
}

impl PartialEq for MatchGame {
    fn eq(&self, other: &MatchGame) -> bool {
        let facts = |it: &MatchGame| (it.fixture, it.start, it.seed, it.result, it.ending);
        (facts(self), &self.moves, &self.forfeit) == (facts(other), &other.moves, &other.forfeit)
    }
}

impl Eq for MatchGame {}

/// A game that fills a record before its turn limit counts as drawn.
pub(super) fn is_finished(game: &Game) -> bool {
    game.result().is_some() || game.history().len() >= MAX_PLIES
}
