//! What a person can do, and which part of the session does it.

use std::collections::BTreeMap;
use std::time::Duration;

use super::settings::Setup;
use super::sitting::{Hold, Sitting, refuse};
use super::{Passing, Session};
use crate::core::{Move, Result, Turn};

/// What a person did. Each is safe at any moment, also during a search.
///
/// With the feature `serde` it reads from objects such as `{"action": "click", "spot": "d4"}`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "action", rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Command {
    /// A click on the board. The second of a double click never makes a second move.
    Click {
        /// Such as `d4` or `red-area`. A click beside the board lets go of the selection.
        spot: Option<String>,
        /// The [version](super::View::version) that the person saw, where views take time to arrive.
        version: Option<u32>,
    },
    /// A typed move. A Trails destination, a die's pips, or a card's name or code is enough.
    Enter {
        /// What was typed, or the move of a [`Choice`](super::Choice).
        text: String,
        /// As for a click.
        version: Option<u32>,
    },
    /// The button that passes when nothing else is legal.
    Pass,
    /// The button that rolls for a person who has no die at hand, with outside dice.
    Roll,
    /// Replaces an outside roll or card, and plays again whatever still fits after it.
    Correct {
        /// That of an [`Outcome`](super::Outcome); by default the last roll, or the last card.
        ply: Option<usize>,
        /// The right outcome, as it would be typed.
        text: String,
    },
    /// Takes back a person's last move with the engine's answer, or an ending. Between two
    /// engines it takes back one move, and pauses.
    Undo,
    /// Reverses an undo.
    Redo,
    /// Asks for the best move, at full strength whatever the level.
    Hint,
    /// Gives up for the only person, or for the one of two who is to move.
    Resign,
    /// Two people agree on a draw.
    Draw,
    /// Stops the engine and the clocks, or lets them go on.
    Pause {
        /// False to go on.
        on: bool,
    },
    /// Changes one setting. A finished game keeps its players, and a begun one its clock.
    Set {
        /// As for [`Options::set`](super::Options::set).
        name: String,
        /// Its text.
        value: String,
    },
    /// Puts the game aside and deals one like it, but for `settings`. Without a seed,
    /// Cardmaze is dealt fairly.
    Deal {
        /// Any of `game`, `variant`, `seed`, `dice` (`seeded` or `outside`), `red`, `blue`, `level`,
        /// `time`, `clock`, and the options of a [deal](crate::DealOptions::set), each as text.
        #[cfg_attr(feature = "serde", serde(default))]
        settings: BTreeMap<String, String>,
    },
    /// Puts the game aside and goes on with a saved one, with its seats, level and clocks.
    Open {
        /// The text of one game.
        record: String,
        /// See [`Options::replay`](super::Options::replay).
        #[cfg_attr(feature = "serde", serde(default))]
        replay: bool,
        /// See [`Options::puzzle`](super::Options::puzzle).
        #[cfg_attr(feature = "serde", serde(default))]
        puzzle: bool,
    },
    /// Brings back the game that was put aside last. The one that it leaves goes to the end of the line.
    PreviousGame,
    /// Discards the games that were put aside.
    ForgetGames,
    /// Shows an earlier position without changing the game.
    Seek {
        /// How many moves to show. More than there are shows them all.
        moves: usize,
    },
    /// Puts the game aside and goes on from the position shown.
    PlayFromHere,
    /// Likewise, but plays the review's better move in place of the last one shown.
    TryBetter,
    /// Reviews the game, as soon as the engine has made its moves.
    Review,
    /// Shows or hides the expected score of each position, and near the end of Trails the moves
    /// that win and lose.
    Evaluate {
        /// False to hide it.
        on: bool,
    },
}

impl Command {
    /// A click on that spot.
    pub fn click(spot: impl ToString) -> Command {
        Command::Click { spot: Some(spot.to_string()), version: None }
    }

    /// That move, typed.
    pub fn enter(text: impl ToString) -> Command {
        Command::Enter { text: text.to_string(), version: None }
    }

    /// That setting.
    pub fn set(name: &str, value: impl ToString) -> Command {
        Command::Set { name: name.into(), value: value.to_string() }
    }

    /// A deal with those settings.
    pub fn deal(settings: &[(&str, &str)]) -> Command {
        let owned = |&(name, value): &(&str, &str)| (name.into(), value.into());
        Command::Deal { settings: settings.iter().map(owned).collect() }
    }
}

impl Session {
    /// Carries out a command at the time `now`. A refusal changes no game, and is also shown as
    /// the view's [message](super::View::message).
    pub fn apply(&mut self, command: Command, now: Duration) -> Result<()> {
        // A move that the person has not seen must not come before their command.
        self.pass_time(now);
        self.passing.blamed = None;
        let outcome = self.carry_out(command);
        if let Err(error) = &outcome {
            self.passing.message = error.to_string();
        }
        self.refresh();
        outcome
    }

    fn carry_out(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Click { version: Some(seen), spot: Some(_) }
            | Command::Enter { version: Some(seen), .. }
                if seen != self.version =>
            {
                refuse("the engine moved before that arrived: look again")
            }
            Command::Click { spot, .. } => self.click(spot.map(|it| it.parse()).transpose()?),
            Command::Enter { text, .. } => self.enter(&text),
            Command::Pass => self.press(|_| Ok(Move::Pass)),
            Command::Roll => self.press(Session::random_roll),
            Command::Correct { ply, text } => self.correct(ply, &text),
            Command::Undo => self.change_game(Sitting::undo),
            Command::Redo => self.change_game(Sitting::redo),
            Command::Resign => self.change_game(Sitting::resign),
            Command::Draw => self.change_game(Sitting::agree_draw),
            Command::Hint => self.ask_for_hint(),
            Command::Set { name, value } => self.set(&name, &value),
            Command::Deal { settings } => self.deal(settings),
            Command::Open { record, replay, puzzle } => self.open(record.parse()?, replay, puzzle),
            Command::PreviousGame => self.previous_game(),
            Command::PlayFromHere => self.play_from_here(),
            Command::TryBetter => self.try_better(),
            Command::Review => self.ask_for_review(),
            Command::ForgetGames => self.adjust(|it| it.earlier.clear()),
            Command::Evaluate { on } => self.adjust(|it| it.is_evaluating = on),
            Command::Pause { on } => {
                self.adjust(|it| it.sitting.hold = if on { Hold::Pause } else { Hold::Nothing })
            }
            Command::Seek { moves } => self.adjust(|it| {
                it.sitting.browsed = Some(moves).filter(|&n| n < it.sitting.game.move_count());
                it.new_plies_from = None;
            }),
        }
    }

    /// For a change that leaves the game, and so any work on it, as it is.
    fn adjust(&mut self, change: impl FnOnce(&mut Session)) -> Result<()> {
        self.passing = Passing::default();
        change(self);
        Ok(())
    }

    fn change_game(&mut self, change: fn(&mut Sitting) -> Result<()>) -> Result<()> {
        change(&mut self.sitting)?;
        let has_moves = self.sitting.game.move_count() > 0;
        self.reviewing = self.reviewing.filter(|_| has_moves).map(|_| 0.0);
        self.note_change(None);
        Ok(())
    }

    fn ask_for_hint(&mut self) -> Result<()> {
        self.sitting.check_human_to_move()?;
        if self.sitting.game.position().turn() == Turn::Chance {
            return refuse("a roll or a show is due first");
        }
        self.adjust(|it| it.passing.wants_hint = true)
    }

    fn ask_for_review(&mut self) -> Result<()> {
        if self.sitting.game.move_count() == 0 {
            return refuse("there is no move to review");
        }
        // Two engines would never leave it a moment.
        if self.sitting.humans().is_empty() && self.sitting.is_engine_due() {
            self.sitting.hold = Hold::Pause;
        }
        self.adjust(|it| (it.is_evaluating, it.reviewing) = (true, it.reviewing.or(Some(0.0))))
    }

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let mut options = self.display.with(self.sitting.setup);
        options.set(name, value)?;
        let setup = options.setup(Setup::default())?;
        let sitting = &mut self.sitting;
        let is_fresh = sitting.game.move_count() == 0 && !sitting.is_over();
        let takes_clock = is_fresh && sitting.puzzle.is_none();
        if name == "clock" && takes_clock {
            sitting.game.set_time_control(setup.clock)?;
            sitting.spent = Duration::ZERO;
        }
        if std::mem::replace(&mut sitting.setup, setup) != setup {
            sitting.note_seats();
            self.note_change(None);
        }
        if options.animation != self.display.animation {
            self.new_plies_from = None;
        }
        self.display = options;
        self.passing.message = match name {
            "clock" if !takes_clock => "The clock applies from the next deal.".into(),
            _ => String::new(),
        };
        Ok(())
    }
}
