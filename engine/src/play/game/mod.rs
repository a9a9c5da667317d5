//! A game in progress.

pub(crate) mod clock;
pub(crate) mod ending;
pub(crate) mod mark;
pub(crate) mod notes;

use clock::TimeControl;
use ending::Ending;
use notes::Notes;

use crate::core::{Error, GameResult, MAX_PLIES, Move, Player, Result, check_range, reserve};
use crate::games::position::{AnyState, Position};

/// A start position, a source of dice and the moves so far.
///
/// A game from [`Game::new`] rolls and reveals by itself, so [`Game::position`] is never a chance
/// node. The die depends on the seed and the turn alone, and a back on the seed and its square:
/// undo cannot reroll, and two games on one seed get the same dice. In a game from
/// [`Game::with_outside_dice`] the caller plays the rolls and shows like moves.
///
/// A game also carries tags, comments, marks and times. It prints as and parses from a
/// [record](crate::play::record). Wherever a move has a number, the players' moves are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    /// `None` with outside dice.
    seed: Option<u64>,
    /// Every ply with the position after it. Those from `played` on wait for a redo.
    line: Vec<(Move, Position)>,
    played: usize,
    /// The players' moves among the `played` plies.
    move_count: usize,
    /// What [`Game::end`] declared after the last ply of `line`.
    declared: Option<(GameResult, Ending)>,
    /// Whether `declared` is in force, rather than waiting for a redo.
    ended: bool,
    time_control: Option<TimeControl>,
    pub(super) notes: Notes,
}

impl Game {
    /// A game from `start`, with its dice and unseen backs fixed by `seed`.
    pub fn new(start: Position, seed: u64) -> Game {
        let mut game = Game { seed: Some(seed), ..Game::with_outside_dice(start) };
        game.settle_chance();
        game
    }

    /// A game from `start` whose rolls and shows the caller plays, as at a table or on a server.
    pub fn with_outside_dice(start: Position) -> Game {
        Game {
            start,
            seed: None,
            line: Vec::new(),
            played: 0,
            move_count: 0,
            declared: None,
            ended: false,
            time_control: None,
            notes: Notes::default(),
        }
    }

    /// A copy that is safe to show to the players, since nothing in it tells a future roll or an
    /// unseen back. It has outside dice, no undone moves, and no tag whose name ends in `Seed`.
    pub fn public(&self) -> Game {
        let mut game = Game { seed: None, ..self.clone() };
        if !game.ended {
            game.forget_undone();
        }
        game.notes.remove_seed_tags();
        game
    }

    /// The position that the game was made from, before any roll.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The seed of the dice and backs; 0 with outside dice.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    /// Whether the caller plays the rolls and shows.
    pub fn has_outside_dice(&self) -> bool {
        self.seed.is_none()
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        self.position_before(self.played)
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

    /// The players' moves that [`Game::redo`] would play, in that order.
    pub fn undone_moves(&self) -> impl DoubleEndedIterator<Item = Move> + '_ {
        decisions(&self.line[self.played..])
    }

    /// Plays a move and, with seeded dice, any chance that follows it. Whatever was undone is
    /// forgotten, with its comments, marks and times.
    pub fn play(&mut self, mv: Move) -> Result<()> {
        if let Some(refusal) = self.refusal_after_ending() {
            return Err(refusal.into_error(mv));
        }
        let next = self.position().play(mv)?;
        if self.played >= MAX_PLIES && !mv.is_chance() {
            return Err(Error::InvalidState(format!("a game holds at most {MAX_PLIES} plies")));
        }
        // The move, a show and a roll.
        reserve(&mut self.line, 3, "the move")?;
        self.forget_undone();
        self.push(mv, next);
        self.settle_chance();
        Ok(())
    }

    /// Takes back the last [`Game::play`] and returns its move, which with outside dice may be a
    /// roll or a show. After [`Game::end`] it takes back only that, and returns [`Move::Pass`] as
    /// the null move.
    pub fn undo(&mut self) -> Result<Move> {
        self.undo_last(&|_, _| true, "there is no move to undo")
    }

    /// Takes back the last move that one of `players` made, and all that came after it. With the
    /// humans as `players`, this also undoes the engine's answer, which it would only play again.
    /// An outside roll or show counts as theirs, and an ending is taken back by itself.
    pub fn undo_for(&mut self, players: &[Player]) -> Result<Move> {
        let is_theirs = |mv: Move, mover| mv.is_chance() || players.contains(&mover);
        self.undo_last(&is_theirs, "there is no move of yours to undo")
    }

    /// Takes back an ending, or else all from the last of the caller's plies that passes a test.
    fn undo_last(&mut self, test: &dyn Fn(Move, Player) -> bool, if_none: &str) -> Result<Move> {
        if std::mem::take(&mut self.ended) {
            return Ok(Move::Pass);
        }
        let passes = |&ply: &usize| {
            let mv = self.line[ply].0;
            self.caller_plays(mv) && test(mv, self.position_before(ply).side())
        };
        let last = (0..self.played).rev().find(passes);
        let last = last.ok_or_else(|| Error::InvalidState(if_none.into()))?;
        self.stand_before(last);
        Ok(self.line[last].0)
    }

    /// Reverses the last [`Game::undo`], and returns what that returned.
    pub fn redo(&mut self) -> Result<Move> {
        let Some((&(mv, _), rest)) = self.line[self.played..].split_first() else {
            if self.ended || self.declared.is_none() {
                return Err(Error::InvalidState("there is no move to redo".into()));
            }
            self.ended = true;
            return Ok(Move::Pass);
        };
        let seeded = rest.iter().take_while(|&&(mv, _)| !self.caller_plays(mv)).count();
        self.stand_before(self.played + 1 + seeded);
        Ok(mv)
    }

    /// Undoes or redoes until `moves` moves are played, with the chance or the ending that follows
    /// the last of them. This is how a replay steps through a game with either kind of dice.
    pub fn go_to(&mut self, moves: usize) -> Result<()> {
        let all = self.move_count + self.undone_moves().count();
        check_range("the number of moves", moves, 0..=all)?;
        let mut plies = (0..self.line.len()).filter(|&ply| !self.line[ply].0.is_chance());
        self.stand_before(plies.nth(moves).unwrap_or(self.line.len()));
        self.ended = moves == all && self.declared.is_some();
        Ok(())
    }

    /// Each of [`Game::moves`] with the player who made it.
    pub(crate) fn moves_with_players(&self) -> impl Iterator<Item = (Player, Move)> + '_ {
        let ply = |ply: usize| (self.position_before(ply).side(), self.line[ply].0);
        (0..self.played).map(ply).filter(|(_, mv)| !mv.is_chance())
    }

    pub(crate) fn position_before(&self, ply: usize) -> &Position {
        ply.checked_sub(1).map_or(&self.start, |last| &self.line[last].1)
    }

    /// Refuses a number that names none of the moves so far.
    fn check_move_number(&self, number: usize) -> Result<()> {
        if self.move_count == 0 {
            return Err(Error::InvalidState("the game has no move yet".into()));
        }
        check_range("a move's number", number, 1..=self.move_count).map(drop)
    }

    fn caller_plays(&self, mv: Move) -> bool {
        !mv.is_chance() || self.has_outside_dice()
    }

    fn stand_before(&mut self, ply: usize) {
        if ply < self.played {
            self.move_count -= decisions(&self.line[ply..self.played]).count();
        } else {
            self.move_count += decisions(&self.line[self.played..ply]).count();
        }
        self.played = ply;
    }

    fn forget_undone(&mut self) {
        self.line.truncate(self.played);
        self.declared = None;
        self.notes.forget_after(self.move_count);
    }

    fn push(&mut self, mv: Move, next: Position) {
        self.line.push((mv, next));
        self.stand_before(self.line.len());
    }

    fn settle_chance(&mut self) {
        while let (Some(seed), AnyState::Cardmaze(state)) = (self.seed, &self.position().state)
            && let Some(action) = state.seeded_chance(seed)
        {
            let position = *self.position();
            self.push(position.to_move(action), position.after(action));
        }
    }
}

fn decisions(plies: &[(Move, Position)]) -> impl DoubleEndedIterator<Item = Move> + '_ {
    plies.iter().map(|&(mv, _)| mv).filter(|mv| !mv.is_chance())
}
