//! The tags above a game's moves.

use super::{FORMAT, fault};
use crate::core::{Error, GameKind, GameResult, Player, Result, must_be};
use crate::games::position::Position;
use crate::play::game::Game;
use crate::play::game::clock::TimeControl;
use crate::play::game::ending::Ending;
use crate::play::game::notes::{Notes, reserved_tag};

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
    /// The reserved tags so far.
    seen: Vec<&'static str>,
    start: Option<Position>,
    seed: Option<u64>,
    outside_dice: bool,
    double_size: bool,
    time_control: Option<(u64, TimeControl)>,
    pub notes: Notes,
    /// With its line.
    pub result: Option<(u64, Option<GameResult>)>,
    /// With its line.
    pub ending: Option<(u64, Ending)>,
}

impl Header {
    pub fn add(&mut self, line: u64, name: &str, value: &str) -> Result<()> {
        let reserved = reserved_tag(name);
        let repeated = match reserved {
            Some(tag) => self.seen.contains(&tag),
            None => self.notes.tags().any(|(known, _)| known == name),
        };
        if repeated {
            let hint = "if a new game begins here, end the one above with its result or *";
            return Err(Error::InvalidArgument(format!("a second {name} tag: {hint}")));
        }
        let Some(tag) = reserved else { return self.notes.set_tag(name, value) };
        self.seen.push(tag);
        let value = value.trim();
        let refuse = |kind| must_be(name, kind, value);
        match tag {
            "Format" => match value.parse::<u32>() {
                Ok(1..=FORMAT) => {}
                Ok(newer @ 1..) => {
                    let reason = format!("format {newer} is newer than this version's {FORMAT}");
                    return Err(Error::InvalidArgument(reason + ": upgrade stalemaze to read it"));
                }
                _ => return Err(refuse("a version such as 1")),
            },
            "Start" => self.start = Some(value.parse()?),
            "Seed" if value.eq_ignore_ascii_case(OUTSIDE_DICE) => self.outside_dice = true,
            "Seed" => {
                let forms = "a whole number from 0 to 2^64 - 1, or outside";
                self.seed = Some(value.parse().map_err(|_| refuse(forms))?);
            }
            "DoubleSize" => {
                let flag = value.to_ascii_lowercase().parse();
                self.double_size = flag.map_err(|_| refuse("true or false"))?;
            }
            "Result" => {
                let result = parse_result(value).ok_or_else(|| refuse("red, blue, draw or *"))?;
                self.result = Some((line, result));
            }
            "Ended-By" => self.ending = Some((line, value.to_ascii_lowercase().parse()?)),
            "Time-Control" => self.time_control = Some((line, value.parse()?)),
            _ => unreachable!("every reserved tag is read"),
        }
        Ok(())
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
