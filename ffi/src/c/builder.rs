//! Half-made positions, for an editor.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use stalemaze_engine::{Cell, Face, Facing, PositionBuilder};

use super::arguments::{output, read_bool, read_enum, required, write_text};
use super::board::{
    cardmaze_info, smz_cardmaze_info, smz_cell, smz_square_info, smz_trails_info, square_info,
    trails_info,
};
use super::enums::{CARD_KINDS, FACINGS, PLAYERS, smz_card_kind, smz_facing, smz_player};
use super::growable::write_struct;
use super::moves::{decode_square, smz_square};
use super::position::{read_position, smz_position};
use super::status::smz_status::SMZ_INVALID_ARGUMENT;
use super::status::{Result, call, smz_status};

/// A board that may be half made. Its game, variant and size are those of the position it began
/// as. A setter for the other game fails with `SMZ_INVALID_STATE`.
pub struct smz_builder(PositionBuilder);

fn read(builder: Option<&smz_builder>) -> Result<&PositionBuilder> {
    Ok(&required(builder, "builder")?.0)
}

fn change(builder: Option<&mut smz_builder>) -> Result<&mut PositionBuilder> {
    Ok(&mut required(builder, "builder")?.0)
}

unsafe fn read_cell(cell: MaybeUninit<smz_cell>, player: MaybeUninit<smz_player>) -> Result<Cell> {
    use smz_cell::*;
    let cells = [SMZ_CELL_FREE, SMZ_CELL_WALL, SMZ_CELL_TOKEN, SMZ_CELL_BALL].map(|it| (it, it));
    Ok(match read_enum(cell, "cell", &cells)? {
        SMZ_CELL_FREE => Cell::Free,
        SMZ_CELL_WALL => Cell::Wall,
        SMZ_CELL_TOKEN => Cell::Token(read_enum(player, "player", PLAYERS)?),
        SMZ_CELL_BALL => Cell::Ball(read_enum(player, "player", PLAYERS)?),
    })
}

unsafe fn read_face(
    kind: MaybeUninit<smz_card_kind>,
    facing: MaybeUninit<smz_facing>,
) -> Result<Option<Face>> {
    let facing = read_enum(facing, "facing", FACINGS)?;
    let face = read_enum(kind, "kind", CARD_KINDS)?
        .map(|kind| Face::new(kind, facing.unwrap_or(Facing::North)));
    if facing.is_none() && face.and_then(Face::facing).is_some() {
        return Err(SMZ_INVALID_ARGUMENT.because("only a train has no facing"));
    }
    Ok(face)
}

/// A new builder that holds a position, such as a fresh deal.
#[unsafe(no_mangle)]
pub extern "C" fn smz_builder_new(
    position: Option<&smz_position>,
    builder: Option<&mut MaybeUninit<Box<smz_builder>>>,
) -> smz_status {
    let make = || Ok(Box::new(smz_builder(PositionBuilder::new(read_position(position)?))));
    call(|| output(builder, "builder", make))
}

/// Frees a builder.
#[unsafe(no_mangle)]
pub extern "C" fn smz_builder_free(builder: Option<Box<smz_builder>>) {
    drop(builder);
}

/// Takes every piece, wall and card off the board, and empties the areas.
#[unsafe(no_mangle)]
pub extern "C" fn smz_builder_clear(builder: Option<&mut smz_builder>) -> smz_status {
    call(|| change(builder).map(PositionBuilder::clear))
}

/// Sets whose turn it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_builder_set_side(
    builder: Option<&mut smz_builder>,
    player: MaybeUninit<smz_player>,
) -> smz_status {
    call(|| {
        change(builder)?.set_side(read_enum(player, "player", PLAYERS)?);
        Ok(())
    })
}

/// Sets what stands on a square. `player` counts only for a token or a ball. A Trails token leaves
/// any square that it was on before.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_builder_set_cell(
    builder: Option<&mut smz_builder>,
    square: smz_square,
    cell: MaybeUninit<smz_cell>,
    player: MaybeUninit<smz_player>,
) -> smz_status {
    call(|| Ok(change(builder)?.set_cell(decode_square(square)?, read_cell(cell, player)?)?))
}

/// Trails: whether a player still has the variant's special jump.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_builder_set_special_jump(
    builder: Option<&mut smz_builder>,
    player: MaybeUninit<smz_player>,
    unspent: MaybeUninit<bool>,
) -> smz_status {
    call(|| {
        let player = read_enum(player, "player", PLAYERS)?;
        Ok(change(builder)?.set_special_jump(player, read_bool(unspent, "unspent")?)?)
    })
}

/// Cardmaze: the wait, 0 to 2, of the token on a square.
#[unsafe(no_mangle)]
pub extern "C" fn smz_builder_set_wait(
    builder: Option<&mut smz_builder>,
    square: smz_square,
    wait: u32,
) -> smz_status {
    call(|| Ok(change(builder)?.set_wait(decode_square(square)?, wait)?))
}

/// Cardmaze: the face that is up on a square. `SMZ_CARD_NONE` takes the card away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_builder_set_top(
    builder: Option<&mut smz_builder>,
    square: smz_square,
    kind: MaybeUninit<smz_card_kind>,
    facing: MaybeUninit<smz_facing>,
) -> smz_status {
    call(|| Ok(change(builder)?.set_top(decode_square(square)?, read_face(kind, facing)?)?))
}

/// Cardmaze with two-sided cards: the face underneath. `SMZ_CARD_NONE` is one not yet seen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_builder_set_back(
    builder: Option<&mut smz_builder>,
    square: smz_square,
    kind: MaybeUninit<smz_card_kind>,
    facing: MaybeUninit<smz_facing>,
) -> smz_status {
    call(|| Ok(change(builder)?.set_back(decode_square(square)?, read_face(kind, facing)?)?))
}

/// Cardmaze: how many of a player's tokens are at the start, and how many in the target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_builder_set_areas(
    builder: Option<&mut smz_builder>,
    player: MaybeUninit<smz_player>,
    at_start: u32,
    in_target: u32,
) -> smz_status {
    call(|| {
        let (builder, player) = (change(builder)?, read_enum(player, "player", PLAYERS)?);
        Ok(builder.set_areas(player, at_start, in_target)?)
    })
}

/// Cardmaze: the turn, from 1, and the moves left in it; 0 means that its roll is due.
#[unsafe(no_mangle)]
pub extern "C" fn smz_builder_set_turn(
    builder: Option<&mut smz_builder>,
    turn_number: u32,
    moves_left: u32,
) -> smz_status {
    call(|| Ok(change(builder)?.set_turn(turn_number, moves_left)?))
}

/// Whose turn it is.
#[unsafe(no_mangle)]
pub extern "C" fn smz_builder_side(
    builder: Option<&smz_builder>,
    side: Option<&mut MaybeUninit<smz_player>>,
) -> smz_status {
    call(|| output(side, "side", || Ok(read(builder)?.side().into())))
}

/// Like `smz_position_get_square`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_builder_get_square(
    builder: Option<&smz_builder>,
    square: smz_square,
    info: *mut smz_square_info,
) -> smz_status {
    call(|| write_struct(info, "info", || square_info(read(builder)?.view(), square)))
}

/// Like `smz_position_get_trails`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_builder_get_trails(
    builder: Option<&smz_builder>,
    info: *mut smz_trails_info,
) -> smz_status {
    call(|| write_struct(info, "info", || trails_info(read(builder)?.view())))
}

/// Like `smz_position_get_cardmaze`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_builder_get_cardmaze(
    builder: Option<&smz_builder>,
    info: *mut smz_cardmaze_info,
) -> smz_status {
    call(|| write_struct(info, "info", || cardmaze_info(read(builder)?.view())))
}

/// Writes what keeps the board from being a position, one thing to a line; "" if nothing does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_builder_lacks(
    builder: Option<&smz_builder>,
    buffer: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| write_text(read(builder)?.lacks().join("\n"), buffer, capacity, needed))
}

/// A new position, or `SMZ_INVALID_POSITION` while the board lacks anything.
#[unsafe(no_mangle)]
pub extern "C" fn smz_builder_build(
    builder: Option<&smz_builder>,
    position: Option<&mut MaybeUninit<Box<smz_position>>>,
) -> smz_status {
    call(|| output(position, "position", || Ok(read(builder)?.build()?.into())))
}
