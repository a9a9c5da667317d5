//! Pictures.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::slice;

use stalemaze_engine::Position;
use stalemaze_engine::svg::{self, MAX_MARKS};

use super::arguments::{null, read_bool, read_optional_text, write_text};
use super::game::{read_game, smz_game};
use super::growable::{Growable, growable, read_struct, write_struct};
use super::moves::{
    SMZ_NO_MOVE, decode, decode_optional_spot, decode_square, smz_move, smz_square,
};
use super::position::{read_position, smz_position};
use super::status::smz_status::SMZ_INVALID_ARGUMENT;
use super::status::{Result, call, smz_status};

/// A move, legal or not, drawn with a weight from 0 (not at all) to 1 (bold).
#[repr(C)]
pub struct smz_arrow {
    pub r#move: smz_move,
    pub weight: f64,
}

/// A value that tints a square, scaled to the largest.
#[repr(C)]
pub struct smz_heat {
    pub square: smz_square,
    pub value: f64,
}

/// A legal move, marked where it ends by a tick if it wins and by a cross if not.
#[repr(C)]
pub struct smz_verdict {
    pub r#move: smz_move,
    pub wins: MaybeUninit<bool>,
}

/// What a picture shows besides the position. Fill it with `smz_svg_options_default`, then change
/// any field. Each list has at most 4096 entries, and may be NULL if it has none.
#[repr(C)]
pub struct smz_svg_options {
    pub struct_size: u32,
    /// The picture's width in pixels, at most 16384. With 0 it follows from the board.
    pub size: u32,
    /// A move whose squares are lit, or `SMZ_NO_MOVE`.
    pub last_move: smz_move,
    /// Whether files and ranks are labelled; true by default.
    pub coordinates: MaybeUninit<bool>,
    /// Legal moves, each marked where it ends.
    pub targets: *const smz_move,
    pub target_count: usize,
    pub arrows: *const smz_arrow,
    pub arrow_count: usize,
    pub heat: *const smz_heat,
    pub heat_count: usize,
    /// Red's name, or NULL.
    pub red: *const c_char,
    /// Blue's name, or NULL.
    pub blue: *const c_char,
    /// Points to a square, `SMZ_START` or `SMZ_TARGET` to outline. NULL or `SMZ_NO_SQUARE` is none.
    pub selected: *const smz_square,
    /// In the same way, where to leave out the mover's token while you drag or animate it.
    pub lifted: *const smz_square,
    /// Whether to use only what nanosvg, and so SDL_image, can draw. Such a picture has no text:
    /// `smz_game_labels` gives that.
    pub flat: MaybeUninit<bool>,
    pub verdicts: *const smz_verdict,
    pub verdict_count: usize,
    /// A line of text below the picture, which makes it that much taller, or NULL.
    pub caption: *const c_char,
}
growable!(smz_svg_options, blue);

/// Zero, NULL and `SMZ_NO_MOVE` stand for none.
unsafe fn defaults() -> smz_svg_options {
    let coordinates = MaybeUninit::new(svg::Options::default().coordinates);
    smz_svg_options { struct_size: smz_svg_options::SIZE, coordinates, ..std::mem::zeroed() }
}

unsafe fn read_marks<C, R>(
    marks: *const C,
    count: usize,
    name: &str,
    convert: fn(&C) -> Result<R>,
) -> Result<Vec<R>> {
    match count {
        0 => Ok(Vec::new()),
        _ if marks.is_null() => Err(null(name)),
        1..=MAX_MARKS => slice::from_raw_parts(marks, count).iter().map(convert).collect(),
        _ => Err(SMZ_INVALID_ARGUMENT
            .because(format!("{name} must have at most {MAX_MARKS} entries, not {count}"))),
    }
}

pub(super) unsafe fn read_options(
    options: *const smz_svg_options,
    position: &Position,
) -> Result<svg::Options> {
    let given = read_struct(options, "options", defaults())?;
    let mut options = svg::Options::default();
    options.size = (given.size != 0).then_some(given.size);
    options.coordinates = read_bool(given.coordinates, "coordinates")?;
    if given.last_move != SMZ_NO_MOVE {
        options.last_move = Some(decode(given.last_move)?);
    }
    options.targets = read_marks(given.targets, given.target_count, "targets", |&mv| decode(mv))?;
    options.arrows = read_marks(given.arrows, given.arrow_count, "arrows", |arrow| {
        Ok((decode(arrow.r#move)?, arrow.weight))
    })?;
    options.heat = read_marks(given.heat, given.heat_count, "heat", |heat| {
        Ok((decode_square(heat.square)?, heat.value))
    })?;
    options.verdicts = read_marks(given.verdicts, given.verdict_count, "verdicts", |verdict| {
        Ok((decode(verdict.r#move)?, read_bool(verdict.wins, "wins")?))
    })?;
    options.caption = read_optional_text(given.caption, "caption")?.map(String::from);
    options.red = read_optional_text(given.red, "red")?.map(String::from);
    options.blue = read_optional_text(given.blue, "blue")?.map(String::from);
    let spot = |spot: Option<&_>| spot.map_or(Ok(None), |&it| decode_optional_spot(it, position));
    (options.selected, options.lifted) =
        (spot(given.selected.as_ref())?, spot(given.lifted.as_ref())?);
    options.flat = read_bool(given.flat, "flat")?;
    Ok(options)
}

/// The default options of a picture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_svg_options_default(options: *mut smz_svg_options) -> smz_status {
    call(|| write_struct(options, "options", || Ok(defaults())))
}

/// Writes a position's picture as SVG. NULL options are the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_position_svg(
    position: Option<&smz_position>,
    options: *const smz_svg_options,
    buffer: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| {
        let position = read_position(position)?;
        let picture = svg::position(position, &read_options(options, position)?)?;
        write_text(picture, buffer, capacity, needed)
    })
}

/// Like `smz_position_svg`, with the game's die, its last move and the names in its tags.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_svg(
    game: Option<&smz_game>,
    options: *const smz_svg_options,
    buffer: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| {
        let game = read_game(game)?;
        let picture = svg::game(game, &read_options(options, game.position())?)?;
        write_text(picture, buffer, capacity, needed)
    })
}
