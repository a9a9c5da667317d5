//! Writing games.

use std::fmt::{self, Display, Write as _};

use super::header::{OUTSIDE_DICE, result_word};
use super::{FORMAT, escape};
use crate::core::{GameKind, Move, Player};
use crate::games::position::Position;
use crate::play::game::Game;
use crate::play::game::clock::Seconds;

/// The game's record.
impl Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = result_word(self.result());
        write_reserved(f, "Format", FORMAT)?;
        for (name, value) in self.tags() {
            write!(f, "[{name} \"")?;
            escape::write(f, value, &['"'])?;
            f.write_str("\"]\n")?;
        }
        write_reserved(f, "Start", self.start())?;
        if self.start().double_size() {
            write_reserved(f, "DoubleSize", true)?;
        }
        if self.has_outside_dice() {
            write_reserved(f, "Seed", OUTSIDE_DICE)?;
        } else {
            write_reserved(f, "Seed", self.seed())?;
        }
        if let Some(control) = self.time_control() {
            write_reserved(f, "Time-Control", control)?;
        }
        write_reserved(f, "Result", result)?;
        if let Some((_, ending)) = self.declared() {
            write_reserved(f, "Ended-By", ending)?;
        }
        write_moves(f, self)?;
        writeln!(f, "\n{result}")
    }
}

fn write_reserved(f: &mut fmt::Formatter<'_>, name: &str, value: impl Display) -> fmt::Result {
    writeln!(f, "[{name} \"{value}\"]")
}

fn write_comment(f: &mut fmt::Formatter<'_>, lead: char, text: Option<&str>) -> fmt::Result {
    let Some(text) = text else { return Ok(()) };
    write!(f, "{lead}{{")?;
    escape::write(f, text, &['{', '}'])?;
    f.write_char('}')
}

fn write_moves(f: &mut fmt::Formatter<'_>, game: &Game) -> fmt::Result {
    write_comment(f, '\n', game.comment_at(0))?;
    let mut moves = 0;
    for (ply, &(mv, _)) in game.history().iter().enumerate() {
        let is_first = ply == 0 || starts_line(mv, game.position_before(ply));
        f.write_char(if is_first { '\n' } else { ' ' })?;
        if mv.is_chance() {
            write!(f, "{mv}")?;
        } else {
            moves += 1;
            write!(f, "{moves}. {mv}")?;
            game.mark(moves).map_or(Ok(()), |mark| write!(f, "{mark}"))?;
            game.move_time(moves).map_or(Ok(()), |time| write!(f, " ({}s)", Seconds(time)))?;
            write_comment(f, ' ', game.comment_at(moves))?;
        }
    }
    Ok(())
}

/// A line is a turn of Cardmaze, or a move of Red with Blue's answer in Trails.
fn starts_line(mv: Move, before: &Position) -> bool {
    match before.game() {
        GameKind::Trails => before.side() == Player::Red,
        GameKind::Cardmaze => matches!(mv, Move::Roll(_)),
    }
}
