//! Posing a puzzle: the engine defends as long as it can, and refutes a move that lets the win go.

use super::findings::Puzzle;
use super::request::Suggestion;
use super::settings::Setup;
use super::sitting::Sitting;
use crate::core::{Error, GameKind, GameResult, Move, Result, capitalised};
use crate::play::game::Game;

/// How a puzzle stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum PuzzleState {
    /// No move so far is known to be wrong.
    Solving,
    /// A move has let the win go. An undo takes it back.
    Failed,
    /// It has been played to the win.
    Solved,
}

impl Sitting {
    /// The start of `record`, without the moves that give the solution away.
    pub fn posing(record: &Game, setup: Setup) -> Result<Sitting> {
        if record.start().game() != GameKind::Trails || record.start().result().is_some() {
            let reason = "a puzzle is a position of Trails in which a player is to move";
            return Err(Error::InvalidArgument(reason.into()));
        }
        let mut game = Game::new(*record.start(), record.seed());
        record.tags().try_for_each(|(name, value)| game.set_tag(name, value))?;
        Ok(Sitting { puzzle: Some(Puzzle::default()), ..Sitting::of(game, setup) })
    }

    /// Learns from the defender's best move whether the person's last one kept the win.
    pub fn judge_attempt(&mut self, defence: &Suggestion) {
        let (number, is_open) = (self.game.move_count(), self.refutation().is_none());
        match &mut self.puzzle {
            Some(puzzle) if is_open && defence.proven && defence.value > 0.0 => {
                puzzle.refuted = Some((number, defence.line.clone()));
            }
            Some(puzzle) if is_open && defence.proven => puzzle.confirmed = number,
            _ => {}
        }
    }

    fn refutation(&self) -> Option<&(usize, Vec<Move>)> {
        self.puzzle.as_ref()?.refuted.as_ref().filter(|it| it.0 <= self.game.move_count())
    }

    pub fn puzzle_state(&self) -> Option<PuzzleState> {
        self.puzzle.as_ref().map(|_| match self.game.result() {
            Some(GameResult::Win(winner)) if winner == self.game.start().side() => {
                PuzzleState::Solved
            }
            None if self.refutation().is_none() => PuzzleState::Solving,
            _ => PuzzleState::Failed,
        })
    }

    pub fn puzzle_words(&self) -> Option<String> {
        let (solver, moves) = (self.game.start().side(), self.game.move_count());
        let confirmed = self.puzzle.as_ref()?.confirmed;
        Some(match (self.puzzle_state()?, self.refutation()) {
            (PuzzleState::Solved, _) => "Solved.".into(),
            (_, Some((number, line))) => {
                let wrong = self.game.moves().nth(number.checked_sub(1)?)?;
                let line: Vec<_> = line.iter().map(Move::to_string).collect();
                let (defender, line) = (capitalised(solver.opponent()), line.join(" "));
                format!("{wrong} loses: {defender} wins by {line}. Undo to try again.")
            }
            (PuzzleState::Failed, _) => "Not solved. Undo to try again.".into(),
            _ if moves == 0 => format!("{} to move and win.", capitalised(solver)),
            _ if self.game.position().side() != solver => String::new(),
            _ if confirmed + 1 >= moves => "That keeps the win. Go on.".into(),
            _ => "The engine could not prove whether that move wins.".into(),
        })
    }
}
