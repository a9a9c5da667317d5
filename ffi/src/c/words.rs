//! What a shell's menus and help say.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use stalemaze_engine::DealOptions;
use stalemaze_engine::session::{Variant, variants};

use super::arguments::{fixed_text, read_enum, write_list, write_text};
use super::enums::{GAME_KINDS, smz_game_kind};
use super::position::{read_position, smz_position};
use super::status::{call, smz_status};

/// A variant of a game, for a menu.
#[repr(C)]
pub struct smz_variant {
    /// What `smz_deal` takes, such as "3-2".
    pub name: [c_char; 16],
    /// A few words in English, such as "long, 5 walls".
    pub description: [c_char; 64],
    /// Whether it is the one dealt when none is named.
    pub is_default: bool,
}

/// A game's variants.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_variants(
    game: MaybeUninit<smz_game_kind>,
    buffer: *mut smz_variant,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| {
        let game = read_enum(game, "game", GAME_KINDS)?;
        let describe = |it: Variant| smz_variant {
            name: fixed_text(it.name),
            description: fixed_text(&it.description),
            is_default: it.is_default,
        };
        let variants: Vec<_> = variants().into_iter().filter(|it| it.game == game).collect();
        write_list(variants.into_iter().map(describe), buffer, capacity, count)
    })
}

/// Writes the name of the variant that is nearest to a position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_position_variant(
    position: Option<&smz_position>,
    buffer: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| {
        let variant = DealOptions::of(read_position(position)?).nearest_variant();
        write_text(variant, buffer, capacity, needed)
    })
}

/// Writes the rules of a position's own variant in English, one paragraph to a line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_position_rules(
    position: Option<&smz_position>,
    buffer: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| write_text(read_position(position)?.rules().join("\n"), buffer, capacity, needed))
}

/// Writes, in the same way, what the signs in its picture mean and how to click and type a move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_position_instructions(
    position: Option<&smz_position>,
    buffer: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| {
        write_text(read_position(position)?.instructions().join("\n"), buffer, capacity, needed)
    })
}
