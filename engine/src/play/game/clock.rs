//! A game's time control and the time that each move took. The caller reads the real clock.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::Game;
use super::ending::Ending;
use crate::core::{Error, GameResult, MAX_CLOCK_SECONDS, Move, Player, Result, breaks};

/// A Fischer clock. It prints as and parses from seconds, as in `300+2.5` or `60`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TimeControl {
    /// Each player's time at the start.
    pub clock: Duration,
    /// What a player gains after each move, of which a Cardmaze turn has up to six.
    pub increment: Duration,
}

impl TimeControl {
    /// So much time at the start, and so much more after each move.
    pub const fn new(clock: Duration, increment: Duration) -> TimeControl {
        TimeControl { clock, increment }
    }
}

impl FromStr for TimeControl {
    type Err = Error;

    fn from_str(text: &str) -> Result<TimeControl> {
        let (clock, increment) = text.split_once('+').unwrap_or((text, "0"));
        let refuse = || breaks("a time control is seconds and an increment, as in 300+2.5", text);
        let seconds = |part| parse_seconds(part).ok_or_else(refuse);
        Ok(TimeControl { clock: seconds(clock)?, increment: seconds(increment)? })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", Seconds(self.clock), Seconds(self.increment))
    }
}

/// Prints a time as seconds, to the millisecond and without trailing zeros.
pub(crate) struct Seconds(pub Duration);

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.as_millis() as f64 / 1000.0)
    }
}

pub(crate) fn parse_seconds(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.trim().parse().ok()?).ok()
}

/// A time given in seconds. Refuses what no clock can show.
pub fn duration(name: &str, seconds: f64) -> Result<Duration> {
    let time = Duration::try_from_secs_f64(seconds).ok();
    time.filter(|_| seconds <= MAX_CLOCK_SECONDS as f64).ok_or_else(|| {
        Error::InvalidArgument(format!(
            "{name} must be from 0 to {MAX_CLOCK_SECONDS} seconds, not {seconds:?}"
        ))
    })
}

/// A time as a record keeps it, so that a saved game equals the one in memory.
fn to_the_millisecond(name: &str, time: Duration) -> Result<Duration> {
    duration(name, time.as_secs_f64())?;
    Ok(Duration::from_millis((time.as_micros() as u64 + 500) / 1000))
}

impl Game {
    /// The time control, if the game has one.
    pub fn time_control(&self) -> Option<TimeControl> {
        self.time_control
    }

    /// Sets or removes the time control. Like every time in a game, it is kept to the millisecond.
    pub fn set_time_control(&mut self, control: Option<TimeControl>) -> Result<()> {
        let rounded = |TimeControl { clock, increment }| -> Result<_> {
            let clock = to_the_millisecond("the clock", clock)?;
            Ok(TimeControl { clock, increment: to_the_millisecond("the increment", increment)? })
        };
        self.time_control = control.map(rounded).transpose()?;
        Ok(())
    }

    /// [`Game::play`], noting how long the player took. Whether that was too long is for the caller
    /// to judge, with [`Game::time_left`] and [`Game::end`].
    pub fn play_timed(&mut self, mv: Move, time: Duration) -> Result<()> {
        if mv.is_chance() {
            return Err(Error::InvalidArgument(format!(
                "{mv} is no player's move, so it has no time"
            )));
        }
        to_the_millisecond("a move's time", time)?;
        self.play(mv)?;
        self.set_move_time(self.move_count, Some(time))
    }

    /// How long the move with that number took, if it was noted.
    pub fn move_time(&self, number: usize) -> Option<Duration> {
        self.note(number)?.time
    }

    /// Sets or removes the time of the move with that number.
    pub fn set_move_time(&mut self, number: usize, time: Option<Duration>) -> Result<()> {
        self.check_move_number(number)?;
        let time = time.map(|time| to_the_millisecond("a move's time", time)).transpose()?;
        self.notes.change(number, |note| note.time = time);
        Ok(())
    }

    /// What a player's clock shows after the moves so far, if the game has a time control. A move
    /// without a time counts as instant. Once a flag has fallen, by a move that took more than was
    /// left or by [`Ending::Time`], that clock stays at zero.
    pub fn time_left(&self, player: Player) -> Option<Duration> {
        let TimeControl { clock, increment } = self.time_control?;
        let after_moves = |player| {
            let mut theirs = (1..).zip(self.moves_with_players()).filter(|(_, it)| it.0 == player);
            theirs.try_fold(clock, |left, (number, _)| {
                Some(left.checked_sub(self.move_time(number).unwrap_or_default())? + increment)
            })
        };
        let has_lost_on_time = match self.declared() {
            Some((GameResult::Win(winner), Ending::Time)) => player != winner,
            Some((_, Ending::Time)) => {
                player == self.position().side() && after_moves(player.opponent()).is_some()
            }
            _ => false,
        };
        Some(after_moves(player).filter(|_| !has_lost_on_time).unwrap_or_default())
    }
}
