//! A game in progress, with its clocks.

use std::time::Duration;

use super::entrant::Entrant;
use super::fixture::Fixture;
use super::match_game::{MatchGame, MoveReport, is_finished};
use super::options::MatchOptions;
use super::strategy::{Choice, Situation};
use crate::core::{Error, GameResult, Player, Result};
use crate::play::game::Game;
use crate::play::game::ending::Ending;

/// Characters kept of the reason for a forfeit.
const LONGEST_REASON: usize = 1000;

pub(super) struct Referee {
    pub fixture: Fixture,
    /// For Red's and Blue's strategies.
    pub seeds: [u64; 2],
    game: Game,
    clocks: Option<[Duration; 2]>,
    increment: Duration,
    reports: Vec<MoveReport>,
    forfeit: Option<String>,
    /// For each side, why it could not get ready. It forfeits when it is to move.
    pub unready: [Option<Error>; 2],
}

/// Whether an error ends the whole match, rather than losing a game.
pub(super) fn is_fatal(error: &Error) -> bool {
    matches!(error, Error::Interrupted | Error::Resource(_))
}

impl Referee {
    /// The game before its first move.
    pub fn new(fixture: Fixture, entrants: &[Entrant], options: &MatchOptions) -> Result<Referee> {
        let (start, dice, seeds) = fixture.deal(options, fixture.shares_dice(entrants, options))?;
        let control = options.time_control;
        Ok(Referee {
            fixture,
            seeds,
            game: Game::new(start, dice),
            clocks: control.map(|control| [control.clock; 2]),
            increment: control.map_or(Duration::ZERO, |control| control.increment),
            reports: Vec::new(),
            forfeit: None,
            unready: [None, None],
        })
    }

    /// Who is to move, unless the game is finished.
    pub fn mover(&self) -> Option<Player> {
        (!is_finished(&self.game)).then(|| self.game.position().side())
    }

    /// Whether that entrant is to move.
    pub fn awaits(&self, entrant: usize) -> bool {
        self.mover().is_some_and(|mover| self.fixture.entrant(mover) == entrant)
    }

    pub fn situation(&self) -> Situation<'_> {
        Situation { game: &self.game, clocks: self.clocks, increment: self.increment }
    }

    /// Why the mover could not get ready, if it could not.
    pub fn check_ready(&mut self) -> Result<()> {
        self.unready[self.game.position().side().index()].take().map_or(Ok(()), Err)
    }

    /// Takes the mover's answer, which came after `time`.
    pub fn rule_on(&mut self, answer: Result<Choice>, time: Duration) -> Result<()> {
        let mover = self.game.position().side();
        let clock = self.clocks.as_mut().map(|clocks| &mut clocks[mover.index()]);
        let (ending, reason) = match (answer, clock) {
            (Err(error), _) if is_fatal(&error) => return Err(error),
            (_, Some(left)) if time >= *left => {
                (Ending::Time, format!("lost on time: took {time:.1?} with {left:.1?} left"))
            }
            (answer, clock) => match answer.and_then(|it| self.game.play(it.mv).map(|()| it)) {
                Ok(Choice { value, nodes, .. }) => {
                    clock.into_iter().for_each(|left| *left = *left - time + self.increment);
                    self.reports.push(MoveReport { value, nodes, time: Some(time) });
                    return Ok(());
                }
                Err(error) if is_fatal(&error) => return Err(error),
                Err(fault) => (Ending::Forfeit, fault.to_string()),
            },
        };
        self.forfeit = Some(reason.chars().take(LONGEST_REASON).collect());
        self.game.end(GameResult::Win(mover.opponent()), ending)
    }

    pub fn finish(self) -> MatchGame {
        MatchGame::new(self.fixture, &self.game, self.reports, self.forfeit)
    }
}
