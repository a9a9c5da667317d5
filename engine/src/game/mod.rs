//! A game in progress.

pub(crate) mod notes;

use notes::Notes;

use crate::platform::memory::reserve;
use crate::rules::position::{AnyState, Position};
use crate::types::bounds::MAX_PLIES;
use crate::types::error::{Error, Result};
use crate::types::moves::Move;
use crate::types::player::{GameResult, Player};

/// A start position, a seed and the moves so far.
///
/// The game rolls and reveals by itself, so [`Game::position`] is never a chance node. The die
/// depends on the seed and the turn alone, and a back on the seed and its square: undo cannot
/// reroll, and two games on one seed get the same dice.
///
/// A game also carries tags and comments. It prints as and parses from a [record](crate::record).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    seed: u64,
    /// Every ply with the position after it. Those from `played` on wait for a redo.
    line: Vec<(Move, Position)>,
    played: usize,
    /// The players' moves among the `played` plies.
    move_count: usize,
    notes: Notes,
}

impl Game {
    /// A game from `start`, with its dice and unseen backs fixed by `seed`.
    pub fn new(start: Position, seed: u64) -> Game {
        let notes = Notes::default();
        let mut game = Game { start, seed, line: Vec::new(), played: 0, move_count: 0, notes };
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

    /// How the game ended, if it has.
    pub fn result(&self) -> Option<GameResult> {
        self.position().result()
    }

    /// A sentence in English on who is to do what, or on how the game ended.
    pub fn standing(&self) -> String {
        self.position().standing(self.roll())
    }

    /// Cardmaze: the last roll of the die, if this game has made one.
    pub fn roll(&self) -> Option<u8> {
        self.history().iter().rev().find_map(|&(mv, _)| match mv {
            Move::Roll(pips) => Some(pips),
            _ => None,
        })
    }

    /// Every ply so far, chance outcomes included, each with the position after it.
    pub fn history(&self) -> &[(Move, Position)] {
        &self.line[..self.played]
    }

    /// The players' moves so far. Playing them in a new game with this start and seed repeats it.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + '_ {
        decisions(self.history())
    }

    /// How many [`Game::moves`] there are.
    pub fn move_count(&self) -> usize {
        self.move_count
    }

    /// The moves that [`Game::redo`] would play, in that order.
    pub fn undone_moves(&self) -> impl DoubleEndedIterator<Item = Move> + '_ {
        decisions(&self.line[self.played..])
    }

    /// Plays a move and any chance that follows it. Moves that were undone are forgotten,
    /// with their comments.
    pub fn play(&mut self, mv: Move) -> Result<()> {
        let next = self.position().play(mv)?;
        if self.played >= MAX_PLIES {
            return Err(Error::InvalidState(format!("a game holds at most {MAX_PLIES} plies")));
        }
        // The move, a show and a roll.
        reserve(&mut self.line, 3, "the move")?;
        self.line.truncate(self.played);
        self.notes.forget_comments_after(self.move_count);
        self.push(mv, next);
        self.move_count += 1;
        self.settle_chance();
        Ok(())
    }

    /// Takes back the last move with the chance that followed it, and returns that move.
    pub fn undo(&mut self) -> Result<Move> {
        let last = self.history().iter().rposition(|(mv, _)| !mv.is_chance());
        self.played = last.ok_or_else(|| Error::InvalidState("there is no move to undo".into()))?;
        self.move_count -= 1;
        Ok(self.line[self.played].0)
    }

    /// Takes back the last move that one of `players` made, and every move after it. With the
    /// humans as `players`, this also undoes the engine's answer, which it would only play again.
    pub fn undo_for(&mut self, players: &[Player]) -> Result<Move> {
        let mover = |ply: usize| ply.checked_sub(1).map_or(self.start, |it| self.line[it].1).side();
        let is_theirs =
            |&ply: &usize| !self.line[ply].0.is_chance() && players.contains(&mover(ply));
        let last = (0..self.played).rev().find(is_theirs);
        let last =
            last.ok_or_else(|| Error::InvalidState("there is no move of yours to undo".into()))?;
        self.move_count -= decisions(&self.line[last..self.played]).count();
        self.played = last;
        Ok(self.line[last].0)
    }

    /// Plays the last undone move again, and returns it.
    pub fn redo(&mut self) -> Result<Move> {
        let Some((&(mv, _), rest)) = self.line[self.played..].split_first() else {
            return Err(Error::InvalidState("there is no move to redo".into()));
        };
        self.played += 1 + rest.iter().take_while(|(mv, _)| mv.is_chance()).count();
        self.move_count += 1;
        Ok(mv)
    }

    /// The tags as names and values, in the order in which they were first set.
    pub fn tags(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.notes.tags()
    }

    /// A tag's value. The players' names go in `Red` and `Blue`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|&(known, _)| known == name).map(|(_, value)| value)
    }

    /// Sets a tag to any text. A name is letters, digits and `_`, and none of those that a record
    /// fills in by itself: `Format`, `Start`, `Seed`, `DoubleSize` and `Result`.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<()> {
        self.notes.set_tag(name, value)
    }

    /// Removes a tag and returns its value.
    pub fn remove_tag(&mut self, name: &str) -> Option<String> {
        self.notes.remove_tag(name)
    }

    /// The comments so far, each with the number of moves before it.
    pub fn comments(&self) -> impl Iterator<Item = (usize, &str)> {
        self.notes.comments().take_while(|&(moves, _)| moves <= self.move_count)
    }

    /// The comment on the last move, or on the start before the first.
    pub fn comment(&self) -> Option<&str> {
        self.notes.comment(self.move_count)
    }

    /// Sets the [`Game::comment`]. Empty text removes it.
    pub fn set_comment(&mut self, text: &str) -> Result<()> {
        self.notes.set_comment(self.move_count, text)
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
