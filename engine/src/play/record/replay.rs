//! Playing a record's words into a game, and checking the result that it claims.

use std::time::Duration;

use super::fault;
use super::lexer::split_mark;
use crate::core::{Error, GameResult, Move, Result, quoted};
use crate::play::game::Game;
use crate::play::game::ending::Ending;

/// A game being read.
pub(super) struct Replay {
    game: Game,
    /// The plies that the text has reached. A seeded game is ahead by the chance that it settled.
    written: usize,
}

impl Replay {
    pub fn new(game: Game) -> Replay {
        Replay { game, written: 0 }
    }

    /// Takes a move, a mark, or a move with its mark.
    pub fn play(&mut self, word: &str) -> Result<()> {
        let (mv, mark) = split_mark(word);
        if !mv.is_empty() {
            self.play_move(mv)?;
        }
        if mark.is_empty() {
            return Ok(());
        }
        let number = self.last_move("a mark", Game::mark)?;
        self.game.set_mark(number, Some(mark.parse()?))
    }

    pub fn time(&mut self, time: Duration) -> Result<()> {
        self.game.set_move_time(self.last_move("a time", Game::move_time)?, Some(time))
    }

    pub fn comment(&mut self, text: &str) -> Result<()> {
        self.game.notes.add_comment(self.game.move_count(), text)
    }

    /// Takes the results that the text gives and the Ended-By tag, each with its line.
    /// `*` claims nothing, so a game that was finished by adding moves to its record still reads.
    pub fn finish(
        mut self,
        results: impl Iterator<Item = (u64, Option<GameResult>)>,
        ending: Option<(u64, Ending)>,
    ) -> Result<Game> {
        let claims: Vec<_> = results.filter_map(|(line, result)| Some((line, result?))).collect();
        if let Some((line, ending)) = ending.filter(|&(_, it)| Some(it) != self.game.ending()) {
            let Some(&(_, result)) = claims.first() else {
                return Err(fault(line, format!("the game ended by {ending}, but has no result")));
            };
            let failed = |error| fault(line, format!("the game cannot end by {ending}: {error}"));
            self.game.end(result, ending).map_err(failed)?;
        }
        let actual = self.game.result();
        let Some(&(line, claimed)) = claims.iter().find(|claim| Some(claim.1) != actual) else {
            return Ok(self.game);
        };
        let conflict = match actual {
            Some(actual) => format!("the moves end in {actual}"),
            None => "the game is not over: moves are missing, the result should be *, \
                     or a tag such as [Ended-By \"resignation\"] must say why it ended"
                .into(),
        };
        Err(fault(line, format!("the result is given as {claimed}, but {conflict}")))
    }

    fn play_move(&mut self, word: &str) -> Result<()> {
        let mv: Move = word.parse()?;
        let history = self.game.history();
        if !mv.is_chance() || self.game.has_outside_dice() {
            self.written = history.len() + 1;
            return self.game.play(mv);
        }
        let is_roll = |mv| matches!(mv, Move::Roll(_));
        let due = (self.written..history.len()).find(|&ply| is_roll(history[ply].0) == is_roll(mv));
        let reason = match due.map(|ply| (ply, history[ply].0)) {
            Some((ply, seeded)) if seeded == mv => {
                self.written = ply + 1;
                return Ok(());
            }
            Some((_, seeded)) => format!("seed {} gives {seeded} here", self.game.seed()),
            None => "none is due here".into(),
        };
        Err(Error::InvalidMove(format!("{} is written, but {reason}", quoted(word))))
    }

    /// The number of the move just written, which must not have such a `note` yet.
    fn last_move<T>(&self, what: &str, note: fn(&Game, usize) -> Option<T>) -> Result<usize> {
        let last = self.game.history()[..self.written].last();
        let number = self.game.move_count();
        if last.is_none_or(|(mv, _)| mv.is_chance()) || note(&self.game, number).is_some() {
            return Err(Error::InvalidMove(format!("{what} must follow a player's move, once")));
        }
        Ok(number)
    }
}
