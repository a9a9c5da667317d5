//! Start positions.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::num::NonZero;

use stalemaze_engine::{CardmazeOptions, DealOptions, TrailsOptions};

use super::arguments::{output, read_bool, read_enum, read_optional_text};
use super::enums::{GAME_KINDS, SPECIAL_JUMPS, smz_game_kind, smz_special_jump, to_c};
use super::growable::{Growable, growable, read_struct, write_struct};
use super::position::smz_position;
use super::status::{Result, call, smz_status};

/// How to deal Trails. Fill it with `smz_trails_options_variant`, then change any field.
#[repr(C)]
pub struct smz_trails_options {
    pub struct_size: u32,
    /// Files, 4 to 11.
    pub width: u32,
    /// Ranks, 4 to 11.
    pub height: u32,
    /// Any count that leaves four squares free.
    pub walls: u32,
    pub special_jump: MaybeUninit<smz_special_jump>,
    /// Whether ordinary jumps are allowed.
    pub plain_jumps: MaybeUninit<bool>,
    /// Unused.
    pub reserved: [MaybeUninit<u8>; 3],
    /// Whether the game has one special jump in all, rather than one for each player.
    pub shared_jump: MaybeUninit<bool>,
}
growable!(smz_trails_options, plain_jumps);

/// How to deal Cardmaze. Fill it with `smz_cardmaze_options_variant`, then change any field.
#[repr(C)]
pub struct smz_cardmaze_options {
    pub struct_size: u32,
    /// The game is drawn once this turn is over: 1 to 1000000.
    pub limit: u32,
    /// Whether a card turns over when a token lands on it.
    pub two_sided: MaybeUninit<bool>,
    /// Whether pictures are drawn at double size.
    pub double_size: MaybeUninit<bool>,
    /// The sides of the die, 2 to 6. 0 means 6.
    pub die: u32,
    /// The wait that a train sets: 2, or 1 for only the rest of the turn. 0 means 2.
    pub wait: u32,
    /// Whether a player who can move may pass, and so end the turn early.
    pub may_stop: MaybeUninit<bool>,
    /// Whether deals are drawn from the seed until one favours neither colour much. That takes
    /// about a third of a second.
    pub fair: MaybeUninit<bool>,
}
growable!(smz_cardmaze_options, double_size);

impl From<TrailsOptions> for smz_trails_options {
    fn from(options: TrailsOptions) -> Self {
        Self {
            struct_size: Self::SIZE,
            width: options.width,
            height: options.height,
            walls: options.walls,
            special_jump: MaybeUninit::new(to_c(SPECIAL_JUMPS, options.special_jump)),
            plain_jumps: MaybeUninit::new(options.plain_jumps),
            reserved: [MaybeUninit::new(0); 3],
            shared_jump: MaybeUninit::new(options.shared_jump),
        }
    }
}

impl From<CardmazeOptions> for smz_cardmaze_options {
    fn from(options: CardmazeOptions) -> Self {
        Self {
            struct_size: Self::SIZE,
            limit: options.limit,
            two_sided: MaybeUninit::new(options.two_sided),
            double_size: MaybeUninit::new(options.double_size),
            die: options.die,
            wait: options.wait,
            may_stop: MaybeUninit::new(options.may_stop),
            fair: MaybeUninit::new(options.fair),
        }
    }
}

unsafe fn read_variant<T: Default>(
    variant: *const c_char,
    look_up: fn(&str) -> stalemaze_engine::Result<T>,
) -> Result<T> {
    Ok(read_optional_text(variant, "variant")?.map(look_up).transpose()?.unwrap_or_default())
}

/// Deals a variant: "1-1" to "3-4" for Trails, "1" to "4" for Cardmaze, or NULL for the default.
/// A seed gives the same deal on every platform and in every release.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_deal(
    game: MaybeUninit<smz_game_kind>,
    variant: *const c_char,
    seed: u64,
    position: Option<&mut MaybeUninit<Box<smz_position>>>,
) -> smz_status {
    call(|| {
        let (game, variant) =
            (read_enum(game, "game", GAME_KINDS)?, read_optional_text(variant, "variant")?);
        let dealt = DealOptions::variant(game, variant)?.deal(seed);
        output(position, "position", || Ok(dealt?.into()))
    })
}

/// The options of a Trails variant, or of the default "3-2" if `variant` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_trails_options_variant(
    variant: *const c_char,
    options: *mut smz_trails_options,
) -> smz_status {
    let look_up = || Ok(read_variant(variant, TrailsOptions::variant)?.into());
    call(|| write_struct(options, "options", look_up))
}

/// Deals Trails. NULL options are the default variant's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_trails_deal(
    options: *const smz_trails_options,
    seed: u64,
    position: Option<&mut MaybeUninit<Box<smz_position>>>,
) -> smz_status {
    call(|| {
        let trails = read_trails_options(options)?;
        output(position, "position", || Ok(trails.deal(seed)?.into()))
    })
}

pub(super) unsafe fn read_trails_options(
    options: *const smz_trails_options,
) -> Result<TrailsOptions> {
    let mut trails = TrailsOptions::default();
    let given = read_struct(options, "options", trails.into())?;
    (trails.width, trails.height, trails.walls) = (given.width, given.height, given.walls);
    trails.special_jump = read_enum(given.special_jump, "special_jump", SPECIAL_JUMPS)?;
    trails.plain_jumps = read_bool(given.plain_jumps, "plain_jumps")?;
    trails.shared_jump = read_bool(given.shared_jump, "shared_jump")?;
    Ok(trails)
}

/// The options of a Cardmaze variant, or of the default "1" if `variant` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_cardmaze_options_variant(
    variant: *const c_char,
    options: *mut smz_cardmaze_options,
) -> smz_status {
    let look_up = || Ok(read_variant(variant, CardmazeOptions::variant)?.into());
    call(|| write_struct(options, "options", look_up))
}

/// Deals Cardmaze, with Red's roll due. NULL options are the default variant's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_cardmaze_deal(
    options: *const smz_cardmaze_options,
    seed: u64,
    position: Option<&mut MaybeUninit<Box<smz_position>>>,
) -> smz_status {
    call(|| {
        let mut cardmaze = CardmazeOptions::default();
        let given = read_struct(options, "options", cardmaze.into())?;
        cardmaze.limit = given.limit;
        cardmaze.two_sided = read_bool(given.two_sided, "two_sided")?;
        cardmaze.double_size = read_bool(given.double_size, "double_size")?;
        // A program that fills in only the fields that it knows leaves these at 0.
        cardmaze.die = NonZero::new(given.die).map_or(cardmaze.die, NonZero::get);
        cardmaze.wait = NonZero::new(given.wait).map_or(cardmaze.wait, NonZero::get);
        cardmaze.may_stop = read_bool(given.may_stop, "may_stop")?;
        cardmaze.fair = read_bool(given.fair, "fair")?;
        output(position, "position", || Ok(cardmaze.deal(seed)?.into()))
    })
}
