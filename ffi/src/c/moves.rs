//! Squares and moves as numbers.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use stalemaze_engine::{CardKind, Face, Facing, Move, Position, Spot, Square};

use super::arguments::{output, read_text, write_text};
use super::status::smz_status::{SMZ_INVALID_ARGUMENT, SMZ_INVALID_MOVE};
use super::status::{Result, call, smz_status};

/// `SMZ_SQUARE(file, rank)`, or one of `SMZ_NO_SQUARE`, `SMZ_START` and `SMZ_TARGET`.
pub type smz_square = i32;

/// No square: where a Trails token comes from when it is placed, and both ends of a pass.
pub const SMZ_NO_SQUARE: smz_square = -1;
/// Cardmaze: the area behind the mover's own corner.
pub const SMZ_START: smz_square = -2;
/// Cardmaze: the area behind the opponent's corner.
pub const SMZ_TARGET: smz_square = -3;

/// A decision or a chance outcome. Compare moves with ==, but store them as text: the numbers may
/// change between releases.
pub type smz_move = u32;

/// No move has this number.
pub const SMZ_NO_MOVE: smz_move = 0;
/// Enough bytes for the notation of any move, with its NUL.
#[allow(dead_code, reason = "for C alone")]
pub const SMZ_MOVE_TEXT_SIZE: usize = 16;

#[inline]
fn pack(square: Square) -> u8 {
    square.rank() << 4 | square.file()
}

#[inline]
fn unpack(byte: u8) -> Option<Square> {
    Square::new(byte & 15, byte >> 4)
}

pub(super) fn encode_square(square: impl Into<Option<Square>>) -> smz_square {
    square.into().map_or(SMZ_NO_SQUARE, |square| pack(square).into())
}

pub(super) fn decode_square(square: smz_square) -> Result<Square> {
    let decoded = u8::try_from(square).ok().and_then(unpack);
    decoded.ok_or_else(|| SMZ_INVALID_ARGUMENT.because(format!("{square} is no board's square")))
}

/// C names an area by what it is to the side to move.
pub(super) fn encode_spot(spot: Option<Spot>, position: &Position) -> smz_square {
    match spot {
        Some(Spot::Area(owner)) if owner == position.side() => SMZ_START,
        Some(Spot::Area(_)) => SMZ_TARGET,
        Some(Spot::Square(square)) => encode_square(square),
        None => SMZ_NO_SQUARE,
    }
}

pub(super) fn decode_spot(spot: smz_square, position: &Position) -> Result<Spot> {
    Ok(match spot {
        SMZ_START => Spot::Area(position.side()),
        SMZ_TARGET => Spot::Area(position.side().opponent()),
        _ => Spot::Square(decode_square(spot)?),
    })
}

pub(super) fn decode_optional_spot(spot: smz_square, position: &Position) -> Result<Option<Spot>> {
    (spot != SMZ_NO_SQUARE).then(|| decode_spot(spot, position)).transpose()
}

/// A form and two operands, a byte each.
#[inline]
pub(super) fn encode(mv: Move) -> smz_move {
    u32::from_le_bytes(match mv {
        Move::Place(square) => [1, pack(square), 0, 0],
        Move::Go(from, to) => [2, pack(from), pack(to), 0],
        Move::Enter(corner) => [3, pack(corner), 0, 0],
        Move::Arrive(from) => [4, pack(from), 0, 0],
        Move::Leave(corner) => [5, pack(corner), 0, 0],
        Move::Pass => [6, 0, 0, 0],
        Move::Roll(pips) => [7, pips, 0, 0],
        Move::Show(face) => [8, face.kind() as u8, face.facing().map_or(0, |way| way as u8), 0],
        _ => unreachable!("every move has a number in C"),
    })
}

#[inline]
pub(super) fn decode(number: smz_move) -> Result<Move> {
    let decoded = match number.to_le_bytes() {
        [1, square, 0, 0] => unpack(square).map(Move::Place),
        [2, from, to, 0] => unpack(from).zip(unpack(to)).map(|(from, to)| Move::Go(from, to)),
        [3, corner, 0, 0] => unpack(corner).map(Move::Enter),
        [4, from, 0, 0] => unpack(from).map(Move::Arrive),
        [5, corner, 0, 0] => unpack(corner).map(Move::Leave),
        [6, 0, 0, 0] => Some(Move::Pass),
        [7, pips @ 0..=9, 0, 0] => Some(Move::Roll(pips)),
        [8, kind @ 0..6, way @ 0..4, 0] => {
            let face = Face::new(CardKind::ALL[usize::from(kind)], Facing::ALL[usize::from(way)]);
            Some(Move::Show(face)).filter(|&show| encode(show) == number)
        }
        _ => None,
    };
    decoded.ok_or_else(|| SMZ_INVALID_MOVE.because(format!("no move has the number {number}")))
}

/// Where the token starts and ends. `smz_move_between` is the inverse.
pub(super) fn ends(mv: Move) -> (smz_square, smz_square) {
    match mv {
        Move::Enter(corner) => (SMZ_START, encode_square(corner)),
        Move::Arrive(from) => (encode_square(from), SMZ_TARGET),
        Move::Leave(corner) => (SMZ_TARGET, encode_square(corner)),
        _ => (encode_square(mv.from()), encode_square(mv.to())),
    }
}

fn between(from: smz_square, to: smz_square) -> Result<Move> {
    Ok(match (from, to) {
        (SMZ_NO_SQUARE, SMZ_NO_SQUARE) => Move::Pass,
        (SMZ_TARGET..=SMZ_NO_SQUARE, SMZ_TARGET..=SMZ_NO_SQUARE) => {
            return Err(SMZ_INVALID_MOVE.because("a move starts or ends on the board"));
        }
        (_, SMZ_START | SMZ_NO_SQUARE) => {
            return Err(SMZ_INVALID_MOVE.because("a move ends on the board or in the target"));
        }
        (SMZ_NO_SQUARE, _) => Move::Place(decode_square(to)?),
        (SMZ_START, _) => Move::Enter(decode_square(to)?),
        (SMZ_TARGET, _) => Move::Leave(decode_square(to)?),
        (_, SMZ_TARGET) => Move::Arrive(decode_square(from)?),
        _ => Move::Go(decode_square(from)?, decode_square(to)?),
    })
}

/// Reads a move or chance outcome from its notation. Whether it is legal is not asked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_move_parse(
    text: *const c_char,
    r#move: Option<&mut MaybeUninit<smz_move>>,
) -> smz_status {
    call(|| output(r#move, "move", || Ok(encode(read_text(text, "text")?.parse()?))))
}

/// The move from one click to the next, with the ends that `smz_effects` gives it. The same square
/// twice rotates its card. Whether it is legal is not asked.
#[unsafe(no_mangle)]
pub extern "C" fn smz_move_between(
    from: smz_square,
    to: smz_square,
    r#move: Option<&mut MaybeUninit<smz_move>>,
) -> smz_status {
    call(|| output(r#move, "move", || between(from, to).map(encode)))
}

/// Writes a move's notation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_move_text(
    r#move: smz_move,
    buffer: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| write_text(decode(r#move)?, buffer, capacity, needed))
}
