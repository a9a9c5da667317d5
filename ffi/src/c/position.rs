//! Positions: their notation, their moves, and play.

use std::ffi::c_char;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::mem::MaybeUninit;

use stalemaze_engine::Position;

use super::arguments::{output, read_text, required, write_list, write_text};
use super::moves::{decode, encode, smz_move};
use super::status::{Result, call, smz_status};

/// Enough for the legal moves or the chance outcomes of any position.
#[allow(dead_code, reason = "for C alone")]
pub const SMZ_MAX_MOVES: usize = 128;
/// Enough bytes for the notation of any position, with its NUL.
#[allow(dead_code, reason = "for C alone")]
pub const SMZ_POSITION_TEXT_SIZE: usize = 512;

/// A position of either game. It holds no history and no dice.
pub struct smz_position(Position);

impl From<Position> for Box<smz_position> {
    fn from(position: Position) -> Self {
        Box::new(smz_position(position))
    }
}

#[inline]
pub(super) fn read_position(position: Option<&smz_position>) -> Result<&Position> {
    Ok(&required(position, "position")?.0)
}

/// A roll or a show with its odds.
#[repr(C)]
pub struct smz_chance_outcome {
    pub r#move: smz_move,
    pub probability: f64,
}

/// Reads a position from its notation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_position_parse(
    text: *const c_char,
    position: Option<&mut MaybeUninit<Box<smz_position>>>,
) -> smz_status {
    let parse = || Ok(read_text(text, "text")?.parse::<Position>()?.into());
    call(|| output(position, "position", parse))
}

/// Writes a position's notation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_position_text(
    position: Option<&smz_position>,
    buffer: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| write_text(read_position(position)?, buffer, capacity, needed))
}

/// A new position equal to this one.
#[unsafe(no_mangle)]
pub extern "C" fn smz_position_clone(
    position: Option<&smz_position>,
    copy: Option<&mut MaybeUninit<Box<smz_position>>>,
) -> smz_status {
    call(|| output(copy, "copy", || Ok((*read_position(position)?).into())))
}

/// Frees a position.
#[unsafe(no_mangle)]
pub extern "C" fn smz_position_free(position: Option<Box<smz_position>>) {
    drop(position);
}

/// Whether two positions have the same notation.
#[unsafe(no_mangle)]
pub extern "C" fn smz_position_equal(
    position: Option<&smz_position>,
    other: Option<&smz_position>,
    equal: Option<&mut MaybeUninit<bool>>,
) -> smz_status {
    let compare = || Ok(*read_position(position)? == required(other, "other")?.0);
    call(|| output(equal, "equal", compare))
}

/// A hash that equal positions share. It may differ between platforms and releases.
#[unsafe(no_mangle)]
pub extern "C" fn smz_position_hash(
    position: Option<&smz_position>,
    hash: Option<&mut MaybeUninit<u64>>,
) -> smz_status {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    call(|| output(hash, "hash", || Ok(hasher.hash_one(read_position(position)?))))
}

/// The legal moves: a chance node's outcomes, and none when the game is over.
/// `smz_position_effects` gives each one's kind, start and end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_position_legal_moves(
    position: Option<&smz_position>,
    buffer: *mut smz_move,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| write_list(read_position(position)?.legal_moves().map(encode), buffer, capacity, count))
}

/// A chance node's outcomes with their probabilities; none at any other position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_position_chance_outcomes(
    position: Option<&smz_position>,
    buffer: *mut smz_chance_outcome,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| {
        let outcomes = read_position(position)?.chance_outcomes().into_iter();
        let convert = |(mv, probability)| smz_chance_outcome { r#move: encode(mv), probability };
        write_list(outcomes.map(convert), buffer, capacity, count)
    })
}

/// A new position: the one after a move or chance outcome.
#[unsafe(no_mangle)]
pub extern "C" fn smz_position_play(
    position: Option<&smz_position>,
    r#move: smz_move,
    next: Option<&mut MaybeUninit<Box<smz_position>>>,
) -> smz_status {
    call(|| output(next, "next", || Ok(read_position(position)?.play(decode(r#move)?)?.into())))
}

/// Plays a move or chance outcome in place, without allocating.
#[unsafe(no_mangle)]
pub extern "C" fn smz_position_apply(
    position: Option<&mut smz_position>,
    r#move: smz_move,
) -> smz_status {
    call(|| {
        let position = &mut required(position, "position")?.0;
        *position = position.play(decode(r#move)?)?;
        Ok(())
    })
}

/// Counts the sequences of exactly `depth` plies, chance outcomes included. It cannot be stopped.
#[unsafe(no_mangle)]
pub extern "C" fn smz_position_perft(
    position: Option<&smz_position>,
    depth: u32,
    count: Option<&mut MaybeUninit<u64>>,
) -> smz_status {
    call(|| output(count, "count", || Ok(read_position(position)?.perft(depth)?)))
}
