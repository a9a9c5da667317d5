//! Games in progress.

use std::mem::MaybeUninit;

use stalemaze_engine::{Game, Move, Position};

use super::arguments::{item, output, read_enum, required, write_list};
use super::effects::smz_effects;
use super::enums::{PLAYERS, smz_ending, smz_player};
use super::growable::{Growable, growable, write_struct};
use super::moves::{decode, encode, smz_move};
use super::position::{read_position, smz_position};
use super::status::smz_status::SMZ_INVALID_ARGUMENT;
use super::status::{Result, call, smz_status};

/// A start position, a source of dice and the moves so far. A "move" is a player's decision; a
/// "ply" is a move, a roll or a show.
pub struct smz_game(Game);

impl From<Game> for Box<smz_game> {
    fn from(game: Game) -> Self {
        Box::new(smz_game(game))
    }
}

pub(super) fn read_game(game: Option<&smz_game>) -> Result<&Game> {
    Ok(&required(game, "game")?.0)
}

pub(super) fn change_game(game: Option<&mut smz_game>) -> Result<&mut Game> {
    Ok(&mut required(game, "game")?.0)
}

/// Where a game stands.
#[repr(C)]
pub struct smz_game_info {
    pub struct_size: u32,
    /// Cardmaze: the last roll of the die. 0 if there has been none.
    pub roll: u32,
    /// The seed of the dice and backs; 0 with outside dice.
    pub seed: u64,
    /// The moves so far.
    pub move_count: u32,
    /// The plies so far.
    pub ply_count: u32,
    /// The moves that can be redone.
    pub undone_count: u32,
    pub tag_count: u32,
    /// `SMZ_RED`, `SMZ_BLUE`, `SMZ_DRAW`, or `SMZ_NONE` until the game is over. Unlike a position's
    /// result, it counts `smz_game_end`.
    pub result: smz_player,
    pub ending: smz_ending,
    /// Whether you play the rolls and shows.
    pub outside_dice: bool,
}
growable!(smz_game_info, tag_count);

fn game_info(game: &Game) -> smz_game_info {
    smz_game_info {
        struct_size: smz_game_info::SIZE,
        roll: game.roll().map_or(0, u32::from),
        seed: game.seed(),
        move_count: game.move_count() as u32,
        ply_count: game.history().len() as u32,
        undone_count: game.undone_moves().count() as u32,
        tag_count: game.tags().len() as u32,
        result: game.result().into(),
        ending: game.ending().into(),
        outside_dice: game.has_outside_dice(),
    }
}

fn position_after(game: &Game, plies: usize) -> Result<&Position> {
    match game.history().get(..plies) {
        Some(history) => Ok(history.last().map_or(game.start(), |(_, position)| position)),
        None => Err(SMZ_INVALID_ARGUMENT
            .because(format!("plies must be from 0 to {}, not {plies}", game.history().len()))),
    }
}

fn numbers(moves: impl Iterator<Item = Move>) -> impl ExactSizeIterator<Item = smz_move> {
    moves.map(encode).collect::<Vec<_>>().into_iter()
}

/// A new game from a position, with its dice and unseen backs fixed by `seed`. It rolls and
/// reveals by itself, and undo cannot reroll.
#[unsafe(no_mangle)]
pub extern "C" fn smz_game_new(
    position: Option<&smz_position>,
    seed: u64,
    game: Option<&mut MaybeUninit<Box<smz_game>>>,
) -> smz_status {
    call(|| output(game, "game", || Ok(Game::new(*read_position(position)?, seed).into())))
}

/// A new game from a position, whose rolls and shows you play like moves.
#[unsafe(no_mangle)]
pub extern "C" fn smz_game_with_outside_dice(
    position: Option<&smz_position>,
    game: Option<&mut MaybeUninit<Box<smz_game>>>,
) -> smz_status {
    call(|| output(game, "game", || Ok(Game::with_outside_dice(*read_position(position)?).into())))
}

/// A new game that is safe to show to the players: a copy with outside dice, no undone moves, and
/// no tag whose name ends in "Seed".
#[unsafe(no_mangle)]
pub extern "C" fn smz_game_public(
    game: Option<&smz_game>,
    copy: Option<&mut MaybeUninit<Box<smz_game>>>,
) -> smz_status {
    call(|| output(copy, "copy", || Ok(read_game(game)?.public().into())))
}

/// A new game with the same history, future dice and tags.
#[unsafe(no_mangle)]
pub extern "C" fn smz_game_clone(
    game: Option<&smz_game>,
    copy: Option<&mut MaybeUninit<Box<smz_game>>>,
) -> smz_status {
    call(|| output(copy, "copy", || Ok(read_game(game)?.clone().into())))
}

/// Frees a game.
#[unsafe(no_mangle)]
pub extern "C" fn smz_game_free(game: Option<Box<smz_game>>) {
    drop(game);
}

/// The die, the seed, the length of the history and the result.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_get_info(
    game: Option<&smz_game>,
    info: *mut smz_game_info,
) -> smz_status {
    call(|| write_struct(info, "info", || read_game(game).map(game_info)))
}

/// A new position: the game's now. Only with outside dice can it be a chance node.
#[unsafe(no_mangle)]
pub extern "C" fn smz_game_position(
    game: Option<&smz_game>,
    position: Option<&mut MaybeUninit<Box<smz_position>>>,
) -> smz_status {
    call(|| output(position, "position", || Ok((*read_game(game)?.position()).into())))
}

/// A new position: the game's after that many plies, from 0 for the start to `ply_count`.
#[unsafe(no_mangle)]
pub extern "C" fn smz_game_position_after(
    game: Option<&smz_game>,
    plies: usize,
    position: Option<&mut MaybeUninit<Box<smz_position>>>,
) -> smz_status {
    call(|| output(position, "position", || Ok((*position_after(read_game(game)?, plies)?).into())))
}

/// What a ply did, counted from 0. After a move or a redo, animate the plies that are new.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_effects(
    game: Option<&smz_game>,
    ply: usize,
    effects: *mut smz_effects,
) -> smz_status {
    call(|| {
        let game = read_game(game)?;
        let &(mv, _) = item(game.history(), ply, "ply")?;
        write_struct(effects, "effects", || Ok(position_after(game, ply)?.effects(mv)?.into()))
    })
}

/// The players' moves so far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_moves(
    game: Option<&smz_game>,
    buffer: *mut smz_move,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| write_list(numbers(read_game(game)?.moves()), buffer, capacity, count))
}

/// The moves that `smz_game_redo` would play, in that order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_undone_moves(
    game: Option<&smz_game>,
    buffer: *mut smz_move,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| write_list(numbers(read_game(game)?.undone_moves()), buffer, capacity, count))
}

/// Plays a move and, with seeded dice, any chance that follows it.
/// Moves that were undone are forgotten.
#[unsafe(no_mangle)]
pub extern "C" fn smz_game_play(game: Option<&mut smz_game>, r#move: smz_move) -> smz_status {
    call(|| Ok(change_game(game)?.play(decode(r#move)?)?))
}

/// Takes back the last `smz_game_play` or `smz_game_end`.
#[unsafe(no_mangle)]
pub extern "C" fn smz_game_undo(game: Option<&mut smz_game>) -> smz_status {
    call(|| Ok(change_game(game)?.undo().map(drop)?))
}

/// Takes back a player's last move and all that came after it, such as the engine's answer. An
/// outside roll or show counts as the player's, and an ending is taken back by itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_undo_for(
    game: Option<&mut smz_game>,
    player: MaybeUninit<smz_player>,
) -> smz_status {
    call(|| Ok(change_game(game)?.undo_for(&[read_enum(player, "player", PLAYERS)?]).map(drop)?))
}

/// Undoes or redoes until so many moves are played, with the chance or the ending that follows.
#[unsafe(no_mangle)]
pub extern "C" fn smz_game_go_to(game: Option<&mut smz_game>, moves: usize) -> smz_status {
    call(|| Ok(change_game(game)?.go_to(moves)?))
}

/// Reverses the last `smz_game_undo`.
#[unsafe(no_mangle)]
pub extern "C" fn smz_game_redo(game: Option<&mut smz_game>) -> smz_status {
    call(|| Ok(change_game(game)?.redo().map(drop)?))
}
