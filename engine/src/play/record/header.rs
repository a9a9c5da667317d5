//! The tags above a game's moves.

use super::{FORMAT, fault};
use crate::core::error::{Result, quoted};
use crate::core::game_kind::GameKind;
use crate::core::player::{GameResult, Player};
use crate::games::position::Position;
use crate::play::game::Game;
use crate::play::game::clock::TimeControl;
use crate::play::game::ending::Ending;
use crate::play::game::notes::{Notes, RESERVED_TAGS};

/// A tag that follows from the game itself.
#[derive(Clone, Copy, Debug)]
pub(super) enum Field {
    Format,
    Start,
    Seed,
    DoubleSize,
    Result,
    EndedBy,
    TimeControl,
}

impl Field {
    pub fn name(self) -> &'static str {
        RESERVED_TAGS[self as usize]
    }

    pub fn named(name: &str) -> Option<Field> {
        use Field::*;
        [Format, Start, Seed, DoubleSize, Result, EndedBy, TimeControl]
            .into_iter()
            .find(|field| field.name().eq_ignore_ascii_case(name))
    }
}

/// The Seed tag's value in a game with outside dice.
pub(super) const OUTSIDE_DICE: &str = "outside";

/// The Result tag's value, and the word that ends the moves.
pub(super) fn result_word(result: Option<GameResult>) -> &'static str {
    result.map_or("*", GameResult::name)
}

pub(super) fn parse_result(word: &str) -> Option<Option<GameResult>> {
    let [red, blue] = Player::BOTH.map(|winner| Some(GameResult::Win(winner)));
    [None, red, blue, Some(GameResult::Draw)]
        .into_iter()
        .find(|&result| result_word(result).eq_ignore_ascii_case(word))
}

#[derive(Default)]
pub(super) struct Header {
    seen: [bool; RESERVED_TAGS.len()],
    start: Option<Position>,
    seed: Option<u64>,
    outside_dice: bool,
    double_size: bool,
    time_control: Option<(u64, TimeControl)>,
    notes: Notes,
    /// With its line.
    pub result: Option<(u64, Option<GameResult>)>,
    /// With its line.
    pub ending: Option<(u64, Ending)>,
}

impl Header {
    pub fn add(&mut self, line: u64, name: &str, value: &str) -> Result<()> {
        let field = Field::named(name);
        let repeated = match field {
            Some(field) => std::mem::replace(&mut self.seen[field as usize], true),
            None => self.notes.tags().any(|(known, _)| known == name),
        };
        if repeated {
            let hint = "if a new game begins here, end the one above with its result or *";
            return Err(fault(line, format!("a second {name} tag: {hint}")));
        }
        let Some(field) = field else {
            return self.notes.set_tag(name, value).map_err(|error| fault(line, error));
        };
        let value = value.trim();
        let must_be = |what| fault(line, format!("{name} must be {what}, not {}", quoted(value)));
        match field {
            Field::Format => match value.parse::<u32>() {
                Ok(1..=FORMAT) => {}
                Ok(newer @ 1..) => {
                    let reason = format!("format {newer} is newer than this version's {FORMAT}");
                    return Err(fault(line, reason + ": upgrade stalemaze to read it"));
                }
                _ => return Err(must_be("a version such as 1")),
            },
            Field::Start => self.start = Some(value.parse().map_err(|error| fault(line, error))?),
            Field::Seed if value.eq_ignore_ascii_case(OUTSIDE_DICE) => self.outside_dice = true,
            Field::Seed => {
                let forms = "a whole number from 0 to 2^64 - 1, or outside";
                self.seed = Some(value.parse().map_err(|_| must_be(forms))?);
            }
            Field::DoubleSize => {
                let flag = value.to_ascii_lowercase().parse();
                self.double_size = flag.map_err(|_| must_be("true or false"))?;
            }
            Field::Result => {
                let result = parse_result(value).ok_or_else(|| must_be("red, blue, draw or *"))?;
                self.result = Some((line, result));
            }
            Field::EndedBy => {
                let ending = value.to_ascii_lowercase().parse().map_err(|why| fault(line, why))?;
                self.ending = Some((line, ending));
            }
            Field::TimeControl => {
                self.time_control = Some((line, value.parse().map_err(|why| fault(line, why))?));
            }
        }
        Ok(())
    }

    /// A comment among the tags counts as one on the start.
    pub fn comment(&mut self, line: u64, text: &str) -> Result<()> {
        self.notes.add_comment(0, text).map_err(|error| fault(line, error))
    }

    /// The game before its first move. `line` is that of the first tag.
    pub fn to_game(&self, line: u64) -> Result<Game> {
        let start = self.start.ok_or_else(|| fault(line, "the game has no Start tag"))?;
        let start = start.with_double_size(self.double_size);
        let mut game = match self.seed {
            Some(seed) => Game::new(start, seed),
            None if self.outside_dice => Game::with_outside_dice(start),
            None if start.game() == GameKind::Trails => Game::new(start, 0),
            None => {
                let hint = "for rolls made at a table, write [Seed \"outside\"]";
                return Err(fault(
                    line,
                    format!("the game has no Seed tag to fix its dice: {hint}"),
                ));
            }
        };
        game.notes = self.notes.clone();
        if let Some((line, control)) = self.time_control {
            game.set_time_control(Some(control)).map_err(|error| fault(line, error))?;
        }
        Ok(game)
    }
}
