//! What a native shell needs beside a flat picture: its text, its measures, and sprites.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use stalemaze_engine::svg::{self, Geometry};

use super::arguments::{fixed_text, output, read_text, write_list, write_text};
use super::game::{read_game, smz_game};
use super::growable::{Growable, growable, write_struct};
use super::moves::{decode_spot, encode_spot, smz_square};
use super::position::{read_position, smz_position};
use super::status::{Result, call, smz_status};
use super::svg::{read_options, smz_svg_options};

/// A piece of text that a flat picture leaves for you to draw. Lengths are in pixels.
#[repr(C)]
pub struct smz_label {
    /// From the picture's left edge.
    pub x: f64,
    /// From the picture's top edge to the baseline.
    pub y: f64,
    /// The part of the text's width that lies left of `x`: 0, 0.5 or 1.
    pub anchor: f64,
    /// The font's size.
    pub size: f64,
    /// As 0xRRGGBB.
    pub colour: u32,
    pub text: [c_char; 260],
}

impl From<svg::Label> for smz_label {
    fn from(svg::Label { x, y, anchor, size, colour, text, .. }: svg::Label) -> Self {
        // A long caption is cut at a character's end.
        let end = (0..=text.len().min(259)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
        Self { x, y, anchor, size, colour, text: fixed_text(&text[..end]) }
    }
}

/// A picture's measures in pixels.
#[repr(C)]
pub struct smz_geometry {
    pub struct_size: u32,
    pub width: u32,
    pub height: u32,
    /// The size at which `smz_sprite` matches the picture.
    pub sprite_size: u32,
}
growable!(smz_geometry, sprite_size);

/// Pixels from a picture's top left corner.
#[repr(C)]
pub struct smz_point {
    pub x: f64,
    pub y: f64,
}

fn geometry_of(position: Option<&smz_position>, size: u32) -> Result<Geometry> {
    Ok(Geometry::new(read_position(position)?, (size != 0).then_some(size))?)
}

/// The text of `smz_game_svg` with the same options. For a bare position, use a game with outside
/// dice that starts from it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_labels(
    game: Option<&smz_game>,
    options: *const smz_svg_options,
    buffer: *mut smz_label,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| {
        let game = read_game(game)?;
        let labels = svg::labels(game, &read_options(options, game.position())?)?;
        write_list(labels.into_iter().map(Into::into), buffer, capacity, count)
    })
}

/// The measures of a position's picture. `size` is as in `smz_svg_options`, here and below.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_position_get_geometry(
    position: Option<&smz_position>,
    size: u32,
    geometry: *mut smz_geometry,
) -> smz_status {
    let measure = |it: Geometry| smz_geometry {
        struct_size: smz_geometry::SIZE,
        width: it.width(),
        height: it.height(),
        sprite_size: it.sprite_size(),
    };
    call(|| write_struct(geometry, "geometry", || geometry_of(position, size).map(measure)))
}

/// What lies at a point of the picture: a square, the mover's `SMZ_START` or `SMZ_TARGET`, or
/// `SMZ_NO_SQUARE`.
#[unsafe(no_mangle)]
pub extern "C" fn smz_position_spot_at(
    position: Option<&smz_position>,
    size: u32,
    x: f64,
    y: f64,
    square: Option<&mut MaybeUninit<smz_square>>,
) -> smz_status {
    let find =
        || Ok(encode_spot(geometry_of(position, size)?.spot_at(x, y), read_position(position)?));
    call(|| output(square, "square", find))
}

/// The middle of a square, or of the mover's `SMZ_START` or `SMZ_TARGET`, in the picture.
#[unsafe(no_mangle)]
pub extern "C" fn smz_position_centre(
    position: Option<&smz_position>,
    size: u32,
    square: smz_square,
    point: Option<&mut MaybeUninit<smz_point>>,
) -> smz_status {
    call(|| {
        let spot = decode_spot(square, read_position(position)?)?;
        let (x, y) = geometry_of(position, size)?.centre(spot)?;
        output(point, "point", || Ok(smz_point { x, y }))
    })
}

/// Writes the names that `smz_sprite` takes, one to a line, such as "red-token" and "card-Kn".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_sprite_names(
    buffer: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| write_text(svg::sprite_names().join("\n"), buffer, capacity, needed))
}

/// Writes one piece, card, die or mark as flat SVG, `size` pixels square. All sprites share one
/// scale, at which a card fills the square.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_sprite(
    sprite: *const c_char,
    size: u32,
    buffer: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| write_text(svg::sprite(read_text(sprite, "sprite")?, size)?, buffer, capacity, needed))
}
