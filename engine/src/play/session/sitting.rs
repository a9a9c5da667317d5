//! One game on the board, with who plays it and which of its positions is shown.

use std::collections::VecDeque;
use std::time::Duration;

use super::findings::{Analysis, Puzzle};
use super::settings::{Seat, Setup, put_tag};
use crate::core::{Error, GameResult, Move, Player, Result, Turn};
use crate::games::position::Position;
use crate::play::game::Game;
use crate::play::game::clock::duration;
use crate::play::game::ending::Ending;
use crate::play::game::notes::Note;

/// The time spent on the move in progress, as in `3.5 on move 12`.
const SPENT_TAG: &str = "TimeSpent";

/// What keeps the engine and the clocks waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hold {
    Nothing,
    /// A game is being looked at, and goes on with a person's move.
    UntilMove,
    Pause,
}

/// All that is put aside at a new deal, and brought back with the previous game.
#[derive(Clone, Debug)]
pub(super) struct Sitting {
    pub game: Game,
    pub setup: Setup,
    /// The number of moves shown, if that is fewer than have been played.
    pub browsed: Option<usize>,
    /// On the move in progress.
    pub spent: Duration,
    pub hold: Hold,
    pub analysis: Analysis,
    pub puzzle: Option<Puzzle>,
    /// The plies after a corrected outcome that are yet to be played again, with their notes.
    pub kept: VecDeque<(Move, Note)>,
    /// The seed of the fair deal that is to replace this plain one.
    pub awaited_deal: Option<u64>,
}

pub(super) fn refuse<T>(reason: &str) -> Result<T> {
    Err(Error::InvalidState(reason.into()))
}

impl Sitting {
    pub fn opened(mut game: Game, setup: Setup, replay: bool, puzzle: bool) -> Result<Sitting> {
        if puzzle && replay {
            return Err(Error::InvalidArgument("ask for a replay or a puzzle, not both".into()));
        }
        if puzzle {
            return Sitting::posing(&game, setup);
        }
        if game.result().is_none() {
            game.set_time_control(setup.clock)?;
        }
        let mut sitting = Sitting::of(game, setup);
        if !replay {
            sitting.note_seats();
        }
        Ok(sitting)
    }

    pub fn of(mut game: Game, setup: Setup) -> Sitting {
        let this_move = format!(" on move {}", game.move_count() + 1);
        let spent = game.remove_tag(SPENT_TAG);
        let spent = spent.and_then(|it| it.strip_suffix(&this_move)?.parse().ok());
        Sitting {
            game,
            setup,
            browsed: None,
            spent: spent.and_then(|it| duration(SPENT_TAG, it).ok()).unwrap_or_default(),
            hold: Hold::Nothing,
            analysis: Analysis::default(),
            puzzle: None,
            kept: VecDeque::new(),
            awaited_deal: None,
        }
    }

    /// The game as it is saved.
    pub fn record(&self) -> Game {
        let (mut game, millis) = (self.game.clone(), self.spent.as_millis());
        if millis > 0 && !self.is_over() {
            let spent = format!("{} on move {}", millis as f64 / 1000.0, game.move_count() + 1);
            put_tag(&mut game, SPENT_TAG, Some(spent));
        }
        game
    }

    /// A finished game keeps its players, whatever is set for the next.
    pub fn note_seats(&mut self) {
        if !self.is_over() && self.puzzle.is_none() {
            self.setup.note(&mut self.game);
        }
    }

    pub fn is_over(&self) -> bool {
        self.game.result().is_some()
    }

    pub fn shown(&self) -> usize {
        self.browsed.unwrap_or(self.game.move_count())
    }

    /// A copy of the game as it stood after that many of the moves played.
    pub fn game_at(&self, moves: usize) -> Game {
        let mut game = self.game.clone();
        if moves < game.move_count() {
            game.go_to(moves).expect("the game has that many moves");
        }
        game
    }

    /// The position before each move, and the one now.
    pub fn positions(&self) -> impl Iterator<Item = &Position> {
        let plies = self.game.history().iter().enumerate().filter(|(_, ply)| !ply.0.is_chance());
        plies.map(|(ply, _)| self.game.position_before(ply)).chain([self.game.position()])
    }

    pub fn position_at(&self, moves: usize) -> Position {
        *self.positions().nth(moves).expect("the game has that many moves")
    }

    pub fn seat(&self, side: Player) -> Seat {
        match self.puzzle {
            Some(_) if side == self.game.start().side() => Seat::Human,
            Some(_) => Seat::Engine,
            None => self.setup.seats[side.index()],
        }
    }

    pub fn humans(&self) -> Vec<Player> {
        Player::BOTH.into_iter().filter(|&side| self.seat(side) == Seat::Human).collect()
    }

    /// Whom the game waits for. Outside dice are a person's to roll.
    pub fn due(&self) -> Option<Seat> {
        match self.game.position().turn() {
            _ if self.is_over() || self.awaited_deal.is_some() => None,
            Turn::Player(side) => Some(self.seat(side)),
            _ => Some(Seat::Human),
        }
    }

    /// Whom the board waits for, which is nobody while an earlier position is shown.
    pub fn to_move(&self) -> Option<Seat> {
        self.due().filter(|_| self.browsed.is_none())
    }

    pub fn is_engine_due(&self) -> bool {
        self.to_move() == Some(Seat::Engine) && self.hold == Hold::Nothing
    }

    pub fn must_pass(&self) -> bool {
        self.to_move() == Some(Seat::Human) && self.game.position().legal_moves().eq([Move::Pass])
    }

    pub fn check_current(&self) -> Result<()> {
        match self.browsed {
            _ if self.awaited_deal.is_some() => refuse("the cards are still being dealt"),
            Some(_) => refuse("an earlier position is shown: choose Play from here"),
            None => Ok(()),
        }
    }

    pub fn check_human_to_move(&self) -> Result<()> {
        self.check_current()?;
        match self.due() {
            None => refuse("the game is over"),
            Some(Seat::Engine) => refuse("it is the engine's turn"),
            Some(Seat::Human) => Ok(()),
        }
    }

    pub fn play(&mut self, mv: Move) -> Result<()> {
        let moves = self.game.move_count();
        match self.game.time_control() {
            Some(_) if !mv.is_chance() => self.game.play_timed(mv, self.spent)?,
            _ => self.game.play(mv)?,
        }
        self.analysis.forget_after(moves, mv.is_chance());
        match &mut self.puzzle {
            Some(puzzle) => puzzle.forget_after(moves),
            None => self.setup.note(&mut self.game),
        }
        self.spent = Duration::ZERO;
        if self.hold == Hold::UntilMove {
            self.hold = Hold::Nothing;
        }
        Ok(())
    }

    /// Takes back a person's last move and the engine's after it, which it would only play again.
    pub fn undo(&mut self) -> Result<()> {
        self.check_current()?;
        let (humans, ending) = (self.humans(), self.game.declared());
        if humans.is_empty() {
            self.game.undo()?;
            self.hold = Hold::Pause;
        } else {
            self.game.undo_for(&humans)?;
        }
        // A flag that has been raised again must not fall at once.
        if ending.is_none_or(|(_, ending)| ending == Ending::Time) {
            self.spent = Duration::ZERO;
        }
        self.kept.clear();
        Ok(())
    }

    pub fn redo(&mut self) -> Result<()> {
        self.check_current()?;
        self.game.redo()?;
        while !self.humans().is_empty()
            && self.due() == Some(Seat::Engine)
            && self.game.redo().is_ok()
        {}
        self.spent = Duration::ZERO;
        Ok(())
    }

    /// Gives up for the only person, or for the one of two who is to move.
    pub fn resign(&mut self) -> Result<()> {
        self.check_current()?;
        let loser = match self.humans()[..] {
            [] => return refuse("no human plays, so nobody can resign"),
            [only] => only,
            _ => self.game.position().side(),
        };
        self.end(GameResult::Win(loser.opponent()), Ending::Resignation)
    }

    pub fn agree_draw(&mut self) -> Result<()> {
        self.check_current()?;
        if self.humans().len() < 2 {
            return refuse("the engine agrees to no draw");
        }
        self.end(GameResult::Draw, Ending::Agreement)
    }

    pub fn end(&mut self, result: GameResult, ending: Ending) -> Result<()> {
        self.note_seats();
        self.game.end(result, ending)?;
        self.kept.clear();
        Ok(())
    }
}
