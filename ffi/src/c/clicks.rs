//! What a click means, and why a move is refused.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use stalemaze_engine::{Click, Position, Refusal};

use super::arguments::{fixed_text, write_list};
use super::enums::to_c;
use super::game::{read_game, smz_game};
use super::growable::{Growable, growable, write_struct};
use super::moves::{
    SMZ_NO_MOVE, decode, decode_optional_spot, decode_spot, encode, encode_spot, encode_square,
    smz_move, smz_square,
};
use super::position::{read_position, smz_position};
use super::reasons::{REASONS, smz_reason};
use super::status::{call, smz_status};

/// Enough bytes for the message of any refusal, with its NUL.
pub const SMZ_MESSAGE_SIZE: usize = 256;

/// Why a move is illegal.
#[repr(C)]
pub struct smz_refusal {
    pub struct_size: u32,
    /// `SMZ_REASON_NONE` for a legal move.
    pub reason: smz_reason,
    /// The square to point at, or `SMZ_NO_SQUARE`.
    pub square: smz_square,
    /// The reason in English; "" for a legal move.
    pub message: [c_char; SMZ_MESSAGE_SIZE],
}
growable!(smz_refusal, message);

impl From<Option<Refusal>> for smz_refusal {
    fn from(refusal: Option<Refusal>) -> Self {
        let refusal = refusal.as_ref();
        Self {
            struct_size: Self::SIZE,
            reason: refusal.map_or(smz_reason::SMZ_REASON_NONE, |it| to_c(REASONS, it.reason)),
            square: encode_square(refusal.and_then(|it| it.square)),
            message: fixed_text(refusal.map_or("", |it| &it.message)),
        }
    }
}

/// The outcome of a click. With neither a move nor a reason, it only changed the selection.
#[repr(C)]
pub struct smz_click {
    pub struct_size: u32,
    /// What is selected now, or `SMZ_NO_SQUARE`. Pass it to the next click.
    pub selected: smz_square,
    /// The legal move that the click completed, for you to play, or `SMZ_NO_MOVE`.
    pub r#move: smz_move,
    /// With the next two fields, why it made no move, as in `smz_refusal`.
    pub reason: smz_reason,
    pub square: smz_square,
    pub message: [c_char; SMZ_MESSAGE_SIZE],
}
growable!(smz_click, message);

impl smz_click {
    fn new(click: Click, position: &Position) -> Self {
        let smz_refusal { reason, square, message, .. } = click.refusal.into();
        let selected = encode_spot(click.selected, position);
        let r#move = click.mv.map_or(SMZ_NO_MOVE, encode);
        Self { struct_size: Self::SIZE, selected, r#move, reason, square, message }
    }
}

/// Why a move is illegal here. The call succeeds for legal and illegal moves alike.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_position_refusal(
    position: Option<&smz_position>,
    r#move: smz_move,
    refusal: *mut smz_refusal,
) -> smz_status {
    let ask = || Ok(read_position(position)?.refusal(decode(r#move)?).into());
    call(|| write_struct(refusal, "refusal", ask))
}

/// The same for a game, which refuses every move after `smz_game_end`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_refusal(
    game: Option<&smz_game>,
    r#move: smz_move,
    refusal: *mut smz_refusal,
) -> smz_status {
    let ask = || Ok(read_game(game)?.refusal(decode(r#move)?).into());
    call(|| write_struct(refusal, "refusal", ask))
}

/// What a click on a square, `SMZ_START` or `SMZ_TARGET` means, given what the click before it
/// `selected`. It plays nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_click(
    game: Option<&smz_game>,
    selected: smz_square,
    square: smz_square,
    click: *mut smz_click,
) -> smz_status {
    call(|| {
        let game = read_game(game)?;
        let position = game.position();
        let (selected, spot) =
            (decode_optional_spot(selected, position)?, decode_spot(square, position)?);
        write_struct(click, "click", || Ok(smz_click::new(game.click(selected, spot), position)))
    })
}

/// The moves to mark on the board: those of what is `selected`, or with `SMZ_NO_SQUARE` every move
/// that takes a token somewhere.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_position_targets(
    position: Option<&smz_position>,
    selected: smz_square,
    buffer: *mut smz_move,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| {
        let position = read_position(position)?;
        let targets = position.targets(decode_optional_spot(selected, position)?);
        write_list(targets.into_iter().map(encode), buffer, capacity, count)
    })
}
