//! How a game ends away from the board, and its clock.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::time::Duration;

use stalemaze_engine::bindings::duration;
use stalemaze_engine::{GameResult, Player, TimeControl};

use super::arguments::{output, read_enum, write_text};
use super::enums::{ENDINGS, smz_ending, smz_player};
use super::game::{change_game, read_game, smz_game};
use super::growable::{Growable, growable, write_struct};
use super::moves::{decode, smz_move};
use super::status::{call, smz_status};

/// In place of seconds: there is no such time.
pub const SMZ_NO_TIME: i32 = -1;

const RESULTS: &[(smz_player, GameResult)] = &[
    (smz_player::SMZ_RED, GameResult::Win(Player::Red)),
    (smz_player::SMZ_BLUE, GameResult::Win(Player::Blue)),
    (smz_player::SMZ_DRAW, GameResult::Draw),
];

/// A game's Fischer clock, in seconds. Without a time control every field is `SMZ_NO_TIME`.
#[repr(C)]
pub struct smz_clock {
    pub struct_size: u32,
    /// Each player's time at the start.
    pub clock: f64,
    /// What a player gains after each move.
    pub increment: f64,
    /// What each player's clock shows after the moves so far.
    pub left: [f64; 2],
}
growable!(smz_clock, left);

fn seconds(time: Option<Duration>) -> f64 {
    time.map_or(SMZ_NO_TIME.into(), |time| time.as_secs_f64())
}

fn optional_duration(name: &str, seconds: f64) -> stalemaze_engine::Result<Option<Duration>> {
    (seconds != f64::from(SMZ_NO_TIME)).then(|| duration(name, seconds)).transpose()
}

/// Ends a game that the rules have not ended. `result` is `SMZ_RED` or `SMZ_BLUE` for the winner,
/// or `SMZ_DRAW`. The game then takes no move until `smz_game_undo` takes the ending back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_end(
    game: Option<&mut smz_game>,
    result: MaybeUninit<smz_player>,
    ending: MaybeUninit<smz_ending>,
) -> smz_status {
    call(|| {
        let result = read_enum(result, "result", RESULTS)?;
        Ok(change_game(game)?.end(result, read_enum(ending, "ending", ENDINGS)?)?)
    })
}

/// Writes a sentence in English on who is to do what, or on how the game ended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_standing(
    game: Option<&smz_game>,
    buffer: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| write_text(read_game(game)?.standing(), buffer, capacity, needed))
}

/// Sets the time control in seconds, or removes it if `clock` is `SMZ_NO_TIME`. A game keeps all
/// its times to the millisecond.
#[unsafe(no_mangle)]
pub extern "C" fn smz_game_set_time_control(
    game: Option<&mut smz_game>,
    clock: f64,
    increment: f64,
) -> smz_status {
    call(|| {
        let with_increment =
            |clock| duration("increment", increment).map(|it| TimeControl::new(clock, it));
        let control = optional_duration("clock", clock)?.map(with_increment).transpose()?;
        Ok(change_game(game)?.set_time_control(control)?)
    })
}

/// The time control, and what is left of it. The library reads no clock: it adds up the times of
/// the moves, and leaves it to you to end a game on time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_get_clock(
    game: Option<&smz_game>,
    clock: *mut smz_clock,
) -> smz_status {
    call(|| {
        let game = read_game(game)?;
        write_struct(clock, "clock", || {
            Ok(smz_clock {
                struct_size: smz_clock::SIZE,
                clock: seconds(game.time_control().map(|it| it.clock)),
                increment: seconds(game.time_control().map(|it| it.increment)),
                left: Player::BOTH.map(|player| seconds(game.time_left(player))),
            })
        })
    })
}

/// `smz_game_play`, noting the seconds that the player took.
#[unsafe(no_mangle)]
pub extern "C" fn smz_game_play_timed(
    game: Option<&mut smz_game>,
    r#move: smz_move,
    time: f64,
) -> smz_status {
    call(|| Ok(change_game(game)?.play_timed(decode(r#move)?, duration("time", time)?)?))
}

/// The seconds that the move with this number took, counted from 1, or `SMZ_NO_TIME`.
#[unsafe(no_mangle)]
pub extern "C" fn smz_game_move_time(
    game: Option<&smz_game>,
    number: usize,
    time: Option<&mut MaybeUninit<f64>>,
) -> smz_status {
    call(|| output(time, "time", || Ok(seconds(read_game(game)?.move_time(number)))))
}

/// Sets those seconds. `SMZ_NO_TIME` removes them.
#[unsafe(no_mangle)]
pub extern "C" fn smz_game_set_move_time(
    game: Option<&mut smz_game>,
    number: usize,
    time: f64,
) -> smz_status {
    call(|| Ok(change_game(game)?.set_move_time(number, optional_duration("time", time)?)?))
}
