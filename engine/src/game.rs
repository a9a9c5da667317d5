//! A game in progress.

use crate::position::AnyState;
use crate::{Error, Move, Position, Result};

/// A start position, a seed and the moves so far.
///
/// The game rolls and reveals by itself, so [`Game::position`] is never a chance node. The die
/// depends on the seed and the turn alone, and a back on the seed and its square: undo cannot
/// reroll, and two games on one seed get the same dice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    seed: u64,
    /// Every ply with the position after it. Those from `played` on wait for a redo.
    line: Vec<(Move, Position)>,
    played: usize,
}

impl Game {
    /// A game from `start`, with its dice and unseen backs fixed by `seed`.
    pub fn new(start: Position, seed: u64) -> Game {
        let mut game = Game { start, seed, line: Vec::new(), played: 0 };
        game.settle_chance();
        game
    }

    /// The position that the game was made from, before any roll.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The seed of the dice and backs.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        self.history().last().map_or(&self.start, |(_, position)| position)
    }

    /// Every ply so far, chance outcomes included, each with the position after it.
    pub fn history(&self) -> &[(Move, Position)] {
        &self.line[..self.played]
    }

    /// The players' moves so far. Playing them in a new game with this start and seed repeats it.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + '_ {
        decisions(self.history())
    }

    /// The moves that [`Game::redo`] would play, in that order.
    pub fn undone_moves(&self) -> impl DoubleEndedIterator<Item = Move> + '_ {
        decisions(&self.line[self.played..])
    }

    /// Plays a move and any chance that follows it. Moves that were undone are forgotten.
    pub fn play(&mut self, mv: Move) -> Result<()> {
        let next = self.position().play(mv)?;
        self.line.truncate(self.played);
        self.push(mv, next);
        self.settle_chance();
        Ok(())
    }

    /// Takes back the last move with the chance that followed it, and returns that move.
    pub fn undo(&mut self) -> Result<Move> {
        let last = self.history().iter().rposition(|(mv, _)| !mv.is_chance());
        self.played = last.ok_or_else(|| Error::InvalidState("there is no move to undo".into()))?;
        Ok(self.line[self.played].0)
    }

    /// Plays the last undone move again, and returns it.
    pub fn redo(&mut self) -> Result<Move> {
        let Some((&(mv, _), rest)) = self.line[self.played..].split_first() else {
            return Err(Error::InvalidState("there is no move to redo".into()));
        };
        self.played += 1 + rest.iter().take_while(|(mv, _)| mv.is_chance()).count();
        Ok(mv)
    }

    fn push(&mut self, mv: Move, next: Position) {
        self.line.push((mv, next));
        self.played += 1;
    }

    fn settle_chance(&mut self) {
        while let AnyState::Cardmaze(state) = &self.position().state
            && let Some(action) = state.seeded_chance(self.seed)
        {
            let position = *self.position();
            self.push(position.to_move(action), position.after(action));
        }
    }
}

fn decisions(plies: &[(Move, Position)]) -> impl DoubleEndedIterator<Item = Move> + '_ {
    plies.iter().map(|&(mv, _)| mv).filter(|mv| !mv.is_chance())
}
