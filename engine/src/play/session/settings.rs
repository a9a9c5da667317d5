//! Who plays and how strongly, and how that is kept in a game's tags.

use std::time::Duration;

use crate::core::{
    Error, GameKind, Limits, MAX_LEVEL, Player, Result, by_name, capitalised, check_range, must_be,
};
use crate::play::game::Game;
use crate::play::game::clock::{TimeControl, duration};
use crate::play::svg::MAX_SIZE;

const ENGINE_NAME: &str = "stalemaze level ";
const LEVEL_TAG: &str = "Level";
const TIME_TAG: &str = "ThinkingTime";
const MAX_DELAY_SECONDS: f64 = 3600.0;

/// Who plays a side. It prints as and parses from `human` or `engine`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Seat {
    /// A person at the screen.
    Human,
    /// The engine.
    Engine,
}

impl Seat {
    /// `"human"` or `"engine"`.
    pub const fn name(self) -> &'static str {
        ["human", "engine"][self as usize]
    }
}

by_name!(Seat::name, [Seat::Human, Seat::Engine], "a seat is human or engine");

/// How a session begins. Start from the default and change any field.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Who plays Red: by default as the game was saved, or else a human.
    pub red: Option<Seat>,
    /// Who plays Blue: by default as saved, or else the engine, but a human with outside dice.
    pub blue: Option<Seat>,
    /// The engine's strength: by default as saved, or else 10.
    pub level: Option<u32>,
    /// The time, nodes or depth of a move or a hint: by default the time saved, or else the level's.
    pub limits: Limits,
    /// The clocks: by default the game's own.
    pub clock: Option<TimeControl>,
    /// The least time that a position is shown before the engine moves.
    pub delay: Duration,
    /// How long each ply is [animated](super::View::animating). By default none is.
    pub animation: Duration,
    /// The picture's [width](crate::svg::Options::size).
    pub size: Option<u32>,
    /// Whether the picture is [flat](crate::svg::Options::flat).
    pub flat: bool,
    /// Whether to open at the game's start and review it.
    pub replay: bool,
    /// Whether to pose the game's start as a puzzle, which the side to move is to win.
    pub puzzle: bool,
}

impl Options {
    /// Sets `red`, `blue`, `level`, `time`, `clock`, `delay`, `animation` or `size` from its text.
    /// Times are seconds. Empty text gives the default, but is no seat or level.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let value = value.trim();
        let given = Some(value).filter(|it| !it.is_empty());
        let refuse = |kind: &str| must_be(name, kind, value);
        let seat = || value.parse().map_err(|_| refuse("human or engine"));
        let number = |text: &str| text.parse().map_err(|_| refuse("a whole number"));
        let seconds = |text: &str| {
            let time = text.parse().ok().and_then(|it| duration(name, it).ok());
            time.ok_or_else(|| refuse("seconds from 0, as in 0.5"))
        };
        match name {
            "red" => self.red = Some(seat()?),
            "blue" => self.blue = Some(seat()?),
            "level" => self.level = Some(number(value)?),
            "time" => self.limits.time = given.map(seconds).transpose()?,
            "clock" => self.clock = given.map(str::parse).transpose()?,
            "delay" => self.delay = given.map_or(Ok(Duration::ZERO), seconds)?,
            "animation" => self.animation = given.map_or(Ok(Duration::ZERO), seconds)?,
            "size" => self.size = given.map(number).transpose()?,
            _ => {
                let known = "red, blue, level, time, clock, delay, animation or size";
                return Err(must_be("the setting", known, name));
            }
        }
        Ok(())
    }

    /// These options, with a game's own settings in their places.
    pub(super) fn with(&self, setup: Setup) -> Options {
        let Setup { seats: [red, blue], level, limits, clock } = setup;
        Options { red: Some(red), blue: Some(blue), level: Some(level), limits, clock, ..*self }
    }

    /// Checks all these options, and gives a game's, with `base` wherever they leave a choice.
    pub(super) fn setup(&self, base: Setup) -> Result<Setup> {
        for (name, time) in [("delay", self.delay), ("animation", self.animation)] {
            check_range(name, time.as_secs_f64(), 0.0..=MAX_DELAY_SECONDS)?;
        }
        check_range("size", self.size.unwrap_or(1), 1..=MAX_SIZE)?;
        if self.limits.clock.is_some() {
            return Err(Error::InvalidArgument(
                "a session's clock is not one of its limits".into(),
            ));
        }
        self.limits.check()?;
        if let Some(TimeControl { clock, increment }) = self.clock {
            duration("the clock", clock.as_secs_f64())?;
            duration("the increment", increment.as_secs_f64())?;
        }
        Ok(Setup {
            seats: [self.red.unwrap_or(base.seats[0]), self.blue.unwrap_or(base.seats[1])],
            level: check_range("level", self.level.unwrap_or(base.level), 1..=MAX_LEVEL)?,
            limits: if self.limits == Limits::default() { base.limits } else { self.limits },
            clock: self.clock.or(base.clock),
        })
    }
}

/// The settings of a game, which the next deal takes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Setup {
    pub seats: [Seat; 2],
    pub level: u32,
    pub limits: Limits,
    pub clock: Option<TimeControl>,
}

impl Default for Setup {
    fn default() -> Setup {
        let seats = [Seat::Human, Seat::Engine];
        Setup { seats, level: MAX_LEVEL, limits: Limits::default(), clock: None }
    }
}

pub(super) fn seat_tag(side: Player) -> &'static str {
    ["RedType", "BlueType"][side.index()]
}

impl Setup {
    /// What a game was saved with. Where its tags are silent, the level and limits are these.
    pub fn as_saved(self, game: &Game) -> Setup {
        let is_at_a_table = game.has_outside_dice() && game.start().game() == GameKind::Cardmaze;
        let usual = if is_at_a_table { [Seat::Human; 2] } else { Setup::default().seats };
        let seat = |side| game.tag(seat_tag(side)).and_then(|it| it.parse().ok());
        let level = game.tag(LEVEL_TAG).and_then(|it| it.parse().ok());
        let level = level.filter(|it| (1..=MAX_LEVEL).contains(it));
        let time = game.tag(TIME_TAG).and_then(|it| Limits::seconds(it.parse().ok()?).ok());
        let otherwise =
            Limits { time: self.limits.time.filter(|_| level.is_none()), ..self.limits };
        Setup {
            seats: Player::BOTH.map(|side| seat(side).unwrap_or(usual[side.index()])),
            level: level.unwrap_or(self.level),
            limits: time.filter(|it| it.check().is_ok()).unwrap_or(otherwise),
            clock: game.time_control(),
        }
    }

    /// Puts who plays into the tags. Names that people gave stay.
    pub fn note(&self, game: &mut Game) {
        let level = self.level;
        for (side, seat) in Player::BOTH.into_iter().zip(self.seats) {
            if game.tag(capitalised(side)).is_none_or(|name| name.starts_with(ENGINE_NAME)) {
                let name = (seat == Seat::Engine).then(|| format!("{ENGINE_NAME}{level}"));
                put_tag(game, capitalised(side), name);
            }
            put_tag(game, seat_tag(side), Some(seat.to_string()));
        }
        put_tag(game, LEVEL_TAG, Some(level.to_string()));
        put_tag(game, TIME_TAG, self.limits.time.map(|it| format!("{:?}", it.as_secs_f64())));
    }
}

/// A game that has no room for another tag is played all the same.
pub(super) fn put_tag(game: &mut Game, name: &str, value: Option<String>) {
    match value {
        Some(value) => drop(game.set_tag(name, &value)),
        None => drop(game.remove_tag(name)),
    }
}
