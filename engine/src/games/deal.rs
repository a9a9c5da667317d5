//! Start positions of either game, and the one parser of their options.

use super::cardmaze::deal::CardmazeOptions;
use super::position::{AnyState, Position, View};
use super::trails::deal::TrailsOptions;
use super::trails::view::Cell;
use crate::core::error::{Error, Result, quoted};
use crate::core::game_kind::GameKind;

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

/// An option of one game's deal, as [`DealOptions::set`] knows it.
pub struct DealSetting {
    /// Its name on every surface.
    pub name: &'static str,
    /// The game that has it.
    pub game: GameKind,
    /// Whether it is true or false, rather than a number.
    pub is_flag: bool,
    /// A few words for a help text, with the default.
    pub help: &'static str,
}

/// Every option of a deal but its variant and seed.
pub const DEAL_SETTINGS: [DealSetting; 9] = {
    const fn number(name: &'static str, game: GameKind, help: &'static str) -> DealSetting {
        DealSetting { name, game, is_flag: false, help }
    }
    const fn flag(name: &'static str, game: GameKind, help: &'static str) -> DealSetting {
        DealSetting { name, game, is_flag: true, help }
    }
    [
        number("width", GameKind::Trails, "files, 4 to 11 (8)"),
        number("height", GameKind::Trails, "ranks, 4 to 11 (8)"),
        number("walls", GameKind::Trails, "walls (the variant's)"),
        flag("plain_jumps", GameKind::Trails, "allow ordinary jumps (yes)"),
        flag("shared_jump", GameKind::Trails, "one special jump for both players together (no)"),
        number("limit", GameKind::Cardmaze, "turns before a draw (1000)"),
        number("die", GameKind::Cardmaze, "sides of the die, 2 to 6 (6)"),
        number("wait", GameKind::Cardmaze, "turns that a train stops a token, 1 or 2 (2)"),
        flag("may_stop", GameKind::Cardmaze, "allow a pass at any move (no)"),
    ]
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
            View::Trails(board) => DealOptions::Trails(TrailsOptions {
                width: board.width().into(),
                height: board.height().into(),
                walls: board.squares().filter(|&at| board.cell(at) == Some(Cell::Wall)).count()
                    as u32,
                special_jump: board.special_jump(),
                plain_jumps: board.plain_jumps(),
                shared_jump: board.shared_jump(),
            }),
            View::Cardmaze(board) => {
                CardmazeOptions::of(board.0.rules, position.double_size()).into()
            }
        }
    }

    /// Sets an option such as `width` or `may_stop` from its text. Refuses one that the game does
    /// not have. Ranges are checked by the deal.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let game = self.game();
        let refuse =
            |kind| Error::InvalidArgument(format!("{name} must be {kind}, not {}", quoted(value)));
        let number = || value.parse().map_err(|_| refuse("a whole number"));
        let flag = || value.parse().map_err(|_| refuse("true or false"));
        match (self, name) {
            (DealOptions::Trails(it), "width") => it.width = number()?,
            (DealOptions::Trails(it), "height") => it.height = number()?,
            (DealOptions::Trails(it), "walls") => it.walls = number()?,
            (DealOptions::Trails(it), "plain_jumps") => it.plain_jumps = flag()?,
            (DealOptions::Trails(it), "shared_jump") => it.shared_jump = flag()?,
            (DealOptions::Cardmaze(it), "limit") => it.limit = number()?,
            (DealOptions::Cardmaze(it), "die") => it.die = number()?,
            (DealOptions::Cardmaze(it), "wait") => it.wait = number()?,
            (DealOptions::Cardmaze(it), "may_stop") => it.may_stop = flag()?,
            _ => return Err(Error::InvalidArgument(format!("{name} does not apply to {game}"))),
        }
        Ok(())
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
        let number = match self {
            DealOptions::Trails(it) => {
                4 * it.special_jump.map_or(0, |jump| jump as usize + 1)
                    + (it.walls.saturating_add(2) / 5).min(3) as usize
            }
            DealOptions::Cardmaze(it) => {
                usize::from(it.two_sided) + 2 * usize::from(it.double_size)
            }
        };
        self.game().variants()[number]
    }

    /// A few words on what a variant sets, such as `long, 5 walls`, for a menu.
    pub fn description(&self) -> String {
        match self {
            DealOptions::Trails(it) => {
                format!(
                    "{}, {} walls",
                    it.special_jump.map_or("plain", |jump| jump.name()),
                    it.walls
                )
            }
            DealOptions::Cardmaze(it) => {
                let sides = if it.two_sided { "two" } else { "one" };
                format!("{sides}-sided{}", if it.double_size { ", large" } else { "" })
            }
        }
    }

    /// Another variant of this game, with those of these options that it leaves open.
    #[doc(hidden)]
    pub fn with_variant(self, name: &str) -> Result<DealOptions> {
        Ok(match self {
            _ if name == self.nearest_variant() => self,
            DealOptions::Trails(it) => {
                let TrailsOptions { walls, special_jump, .. } = TrailsOptions::variant(name)?;
                let shared_jump = it.shared_jump && special_jump.is_some();
                TrailsOptions { walls, special_jump, shared_jump, ..it }.into()
            }
            DealOptions::Cardmaze(it) => {
                let CardmazeOptions { two_sided, double_size, .. } =
                    CardmazeOptions::variant(name)?;
                CardmazeOptions { two_sided, double_size, ..it }.into()
            }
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
