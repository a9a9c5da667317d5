//! Start positions of either game, and the one parser of their options.

use super::cardmaze::deal::{self as cardmaze, CardmazeOptions};
use super::position::{AnyState, Position, View};
use super::trails::deal::{self as trails, TrailsOptions};
use crate::core::{DealSetting, Error, Field, GameKind, Result, must_be};

impl TrailsOptions {
    /// A start position. A seed gives the same walls on every platform and in every release.
    pub fn deal(&self, seed: u64) -> Result<Position> {
        Ok(Position::new(self.lay_out(seed)?.into()))
    }
}

impl CardmazeOptions {
    /// A start position, with Red's roll due. A seed gives the same cards on every platform and
    /// in every release.
    pub fn deal(&self, seed: u64) -> Result<Position> {
        let state = AnyState::Cardmaze(self.lay_out(seed)?);
        Ok(Position::new(state).with_double_size(self.double_size))
    }
}

/// Either game, and how it is dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DealOptions {
    /// Trails.
    Trails(TrailsOptions),
    /// Cardmaze.
    Cardmaze(CardmazeOptions),
}

/// Every option of a deal but its variant and seed.
pub const DEAL_SETTINGS: [DealSetting; trails::SETTINGS.len() + cardmaze::SETTINGS.len()] = {
    let mut all = [trails::SETTINGS[0]; trails::SETTINGS.len() + cardmaze::SETTINGS.len()];
    let (first, second) = all.split_at_mut(trails::SETTINGS.len());
    first.copy_from_slice(&trails::SETTINGS);
    second.copy_from_slice(&cardmaze::SETTINGS);
    all
};

impl GameKind {
    /// The names of the game's variants.
    pub const fn variants(self) -> &'static [&'static str] {
        match self {
            GameKind::Trails => TrailsOptions::VARIANTS,
            GameKind::Cardmaze => CardmazeOptions::VARIANTS,
        }
    }
}

impl DealOptions {
    /// One of a game's [variants](GameKind::variants), or its default one.
    pub fn variant(game: GameKind, name: Option<&str>) -> Result<DealOptions> {
        Ok(match (game, name) {
            (GameKind::Trails, None) => TrailsOptions::default().into(),
            (GameKind::Trails, Some(name)) => TrailsOptions::variant(name)?.into(),
            (GameKind::Cardmaze, None) => CardmazeOptions::default().into(),
            (GameKind::Cardmaze, Some(name)) => CardmazeOptions::variant(name)?.into(),
        })
    }

    /// The options that deal boards like a position's.
    pub fn of(position: &Position) -> DealOptions {
        match position.view() {
            View::Trails(board) => TrailsOptions::of(&board).into(),
            View::Cardmaze(board) => {
                CardmazeOptions::of(board.0.rules, position.double_size()).into()
            }
        }
    }

    /// Sets an option such as `width` or `may_stop` from its text. Refuses one that the game does
    /// not have. Ranges are checked by the deal.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let game = self.game();
        let refuse = |kind| must_be(name, kind, value);
        match self.field(name) {
            Some(Field::Number(it)) => *it = value.parse().map_err(|_| refuse("a whole number"))?,
            Some(Field::Flag(it)) => *it = value.parse().map_err(|_| refuse("true or false"))?,
            None => return Err(Error::InvalidArgument(format!("{name} does not apply to {game}"))),
        }
        Ok(())
    }

    /// An option as the text that [`set`](Self::set) takes, if the game has it.
    pub fn get(&self, name: &str) -> Option<String> {
        Some(match { *self }.field(name)? {
            Field::Number(number) => number.to_string(),
            Field::Flag(flag) => flag.to_string(),
        })
    }

    fn field(&mut self, name: &str) -> Option<Field<'_>> {
        match self {
            DealOptions::Trails(options) => options.field(name),
            DealOptions::Cardmaze(options) => options.field(name),
        }
    }

    /// Which game is dealt.
    pub fn game(&self) -> GameKind {
        match self {
            DealOptions::Trails(_) => GameKind::Trails,
            DealOptions::Cardmaze(_) => GameKind::Cardmaze,
        }
    }

    /// The variant that is nearest to these options.
    pub fn nearest_variant(&self) -> &'static str {
        match self {
            DealOptions::Trails(options) => options.nearest_variant(),
            DealOptions::Cardmaze(options) => options.nearest_variant(),
        }
    }

    /// A few words on the variant and any other rule options, such as `long, 5 walls`, for a menu.
    pub fn description(&self) -> String {
        match self {
            DealOptions::Trails(options) => options.description(),
            DealOptions::Cardmaze(options) => options.description(),
        }
    }

    /// Another variant of this game, with those of these options that it leaves open.
    #[doc(hidden)]
    pub fn with_variant(self, name: &str) -> Result<DealOptions> {
        Ok(match self {
            _ if name == self.nearest_variant() => self,
            DealOptions::Trails(options) => options.with_variant(name)?.into(),
            DealOptions::Cardmaze(options) => options.with_variant(name)?.into(),
        })
    }

    /// A start position of that game.
    pub fn deal(&self, seed: u64) -> Result<Position> {
        match self {
            DealOptions::Trails(options) => options.deal(seed),
            DealOptions::Cardmaze(options) => options.deal(seed),
        }
    }
}

impl From<TrailsOptions> for DealOptions {
    fn from(options: TrailsOptions) -> DealOptions {
        DealOptions::Trails(options)
    }
}

impl From<CardmazeOptions> for DealOptions {
    fn from(options: CardmazeOptions) -> DealOptions {
        DealOptions::Cardmaze(options)
    }
}
