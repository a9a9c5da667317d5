//! Writing games.

use std::fmt::{self, Display, Write as _};

use super::escape;
use super::header::{Field, OUTSIDE_DICE, result_word};
use crate::core::game_kind::GameKind;
use crate::core::moves::Move;
use crate::core::player::Player;
use crate::games::position::{Position, View};
use crate::play::game::Game;
use crate::play::game::clock::Seconds;

/// The game's record.
impl Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = result_word(self.result());
        write_field(f, Field::Format, oldest_format(self))?;
        for (name, value) in self.tags() {
            write!(f, "[{name} \"")?;
            escape::write(f, value, &['"'])?;
            f.write_str("\"]\n")?;
        }
        write_field(f, Field::Start, self.start())?;
        if self.start().double_size() {
            write_field(f, Field::DoubleSize, true)?;
        }
        if self.has_outside_dice() {
            write_field(f, Field::Seed, OUTSIDE_DICE)?;
        } else {
            write_field(f, Field::Seed, self.seed())?;
        }
        if let Some(control) = self.time_control() {
            write_field(f, Field::TimeControl, control)?;
        }
        write_field(f, Field::Result, result)?;
        if let Some((_, ending)) = self.declared() {
            write_field(f, Field::EndedBy, ending)?;
        }
        write_moves(f, self)?;
        writeln!(f, "\n{result}")
    }
}

/// Format 1 wherever it will do, so that older versions can read as many games as possible.
fn oldest_format(game: &Game) -> u32 {
    let is_noted = |number| game.mark(number).is_some() || game.move_time(number).is_some();
    let needs_2 = game.has_outside_dice()
        || game.declared().is_some()
        || game.time_control().is_some()
        || (1..=game.move_count()).any(is_noted);
    if needs_2 { 2 } else { 1 }
}

fn write_field(f: &mut fmt::Formatter<'_>, field: Field, value: impl Display) -> fmt::Result {
    writeln!(f, "[{} \"{value}\"]", field.name())
}

fn write_moves(f: &mut fmt::Formatter<'_>, game: &Game) -> fmt::Result {
    let mut comments = game.comments().peekable();
    let mut write_comment = |f: &mut fmt::Formatter<'_>, moves, lead| {
        let Some((_, text)) = comments.next_if(|&(at, _)| at == moves) else { return Ok(()) };
        write!(f, "{lead}{{")?;
        escape::write(f, text, &['{', '}'])?;
        f.write_char('}')
    };
    write_comment(f, 0, '\n')?;
    let (mut before, mut number, mut moves) = (game.start(), 0, 0);
    for (mv, after) in game.history() {
        if number == 0 {
            number = first_number(before);
            write!(f, "\n{number}.")?;
        } else if starts_line(*mv, before) {
            number += 1;
            write!(f, "\n{number}.")?;
        }
        write!(f, " {mv}")?;
        if !mv.is_chance() {
            moves += 1;
            game.mark(moves).map_or(Ok(()), |mark| write!(f, "{mark}"))?;
            game.move_time(moves).map_or(Ok(()), |time| write!(f, " ({}s)", Seconds(time)))?;
            write_comment(f, moves, ' ')?;
        }
        before = after;
    }
    Ok(())
}

fn first_number(start: &Position) -> u32 {
    match start.view() {
        View::Trails(_) => 1,
        View::Cardmaze(board) => board.turn_number(),
    }
}

/// A line is a turn of Cardmaze, or a move of Red with Blue's answer in Trails.
fn starts_line(mv: Move, before: &Position) -> bool {
    match before.game() {
        GameKind::Trails => before.side() == Player::Red,
        GameKind::Cardmaze => matches!(mv, Move::Roll(_)),
    }
}
