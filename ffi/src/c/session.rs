//! A game being played at a screen: making one, and what a person does.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::time::Duration;

use stalemaze_engine::bindings::duration;
use stalemaze_engine::session::{Command, LiveSession, Options, Seat, Session};
use stalemaze_engine::svg::Geometry;
use stalemaze_engine::{TimeControl, fresh_seed};

use super::arguments::{
    output, read_bool, read_enum, read_optional_text, read_text, required, write_text,
};
use super::enums::{GAME_KINDS, smz_game_kind};
use super::game::{read_game, smz_game};
use super::growable::{Growable, growable, read_struct};
use super::moves::{decode_optional_spot, smz_square};
use super::status::smz_status::SMZ_INVALID_ARGUMENT;
use super::status::{Result, call, smz_status};
use super::view::Shown;

/// A game being played at a screen: seats, clocks, selection, hints, undo, replay and review. Pass
/// on what the person does, call `smz_session_tick` now and then, and draw `smz_session_get_view`.
/// The engine thinks on a thread of its own, and every call is safe meanwhile. The reason for a
/// refused command is also the view's `message`, so a front end may ignore its status.
pub struct smz_session {
    pub(super) live: LiveSession,
    /// What the last view points to.
    pub(super) shown: Shown,
}

/// Who plays a side.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum smz_seat {
    /// As an option, the default. As whom a board waits for, nobody.
    SMZ_SEAT_NONE = 0,
    SMZ_SEAT_HUMAN = 1,
    SMZ_SEAT_ENGINE = 2,
}

pub(super) const SEATS: &[(smz_seat, Option<Seat>)] = {
    use smz_seat::*;
    &[
        (SMZ_SEAT_NONE, None),
        (SMZ_SEAT_HUMAN, Some(Seat::Human)),
        (SMZ_SEAT_ENGINE, Some(Seat::Engine)),
    ]
};

/// How a game is opened.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum smz_opening {
    /// To go on with it.
    SMZ_OPEN_PLAY = 0,
    /// At its start, with a review.
    SMZ_OPEN_REPLAY = 1,
    /// Its start as a puzzle, which the side to move is to win.
    SMZ_OPEN_PUZZLE = 2,
}

/// Whether it is a replay, and whether a puzzle.
const OPENINGS: &[(smz_opening, (bool, bool))] = {
    use smz_opening::*;
    &[
        (SMZ_OPEN_PLAY, (false, false)),
        (SMZ_OPEN_REPLAY, (true, false)),
        (SMZ_OPEN_PUZZLE, (false, true)),
    ]
};

/// What a button does.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum smz_command {
    /// Takes back a person's last move with the engine's answer, or an ending.
    SMZ_UNDO = 0,
    SMZ_REDO = 1,
    /// Asks for the best move, at full strength whatever the level.
    SMZ_HINT = 2,
    /// Gives up for the only person, or for the one of two who is to move.
    SMZ_RESIGN = 3,
    /// Two people agree on a draw.
    SMZ_AGREE_DRAW = 4,
    /// When nothing else is legal, a click on the board passes too.
    SMZ_PASS = 5,
    /// With outside dice, rolls for a person who has no die at hand.
    SMZ_ROLL = 6,
    /// Stops the engine and the clocks.
    SMZ_PAUSE = 7,
    SMZ_GO_ON = 8,
    /// Ends the search for a move or a hint with the best one so far.
    SMZ_HURRY = 9,
    /// Reviews the game, as soon as the engine has made its moves.
    SMZ_REVIEW = 10,
    /// Shows the expected score of each position, and the moves that are proven to win or lose.
    SMZ_SHOW_ANALYSIS = 11,
    SMZ_HIDE_ANALYSIS = 12,
    /// Puts the game aside and goes on from the position shown.
    SMZ_PLAY_FROM_HERE = 13,
    /// Likewise, but plays the review's better move in place of the last one shown.
    SMZ_TRY_BETTER = 14,
    /// Brings back the game that was put aside last.
    SMZ_PREVIOUS_GAME = 15,
}

/// Hurrying is no command of a session, but of its thread.
const COMMANDS: &[(smz_command, Option<&Command>)] = {
    use smz_command::*;
    &[
        (SMZ_UNDO, Some(&Command::Undo)),
        (SMZ_REDO, Some(&Command::Redo)),
        (SMZ_HINT, Some(&Command::Hint)),
        (SMZ_RESIGN, Some(&Command::Resign)),
        (SMZ_AGREE_DRAW, Some(&Command::Draw)),
        (SMZ_PASS, Some(&Command::Pass)),
        (SMZ_ROLL, Some(&Command::Roll)),
        (SMZ_PAUSE, Some(&Command::Pause { on: true })),
        (SMZ_GO_ON, Some(&Command::Pause { on: false })),
        (SMZ_HURRY, None),
        (SMZ_REVIEW, Some(&Command::Review)),
        (SMZ_SHOW_ANALYSIS, Some(&Command::Evaluate { on: true })),
        (SMZ_HIDE_ANALYSIS, Some(&Command::Evaluate { on: false })),
        (SMZ_PLAY_FROM_HERE, Some(&Command::PlayFromHere)),
        (SMZ_TRY_BETTER, Some(&Command::TryBetter)),
        (SMZ_PREVIOUS_GAME, Some(&Command::PreviousGame)),
    ]
};

/// How a session begins. In every field 0 is the default, so `SMZ_INIT` gives the defaults, and so
/// does NULL for the struct. Times are seconds.
#[repr(C)]
pub struct smz_session_options {
    pub struct_size: u32,
    /// By default as the game was saved, or else a human.
    pub red: MaybeUninit<smz_seat>,
    /// By default as saved, or else the engine, but a human with outside dice.
    pub blue: MaybeUninit<smz_seat>,
    /// By default as saved, or else `SMZ_MAX_LEVEL`.
    pub level: u32,
    /// The engine's time for a move or a hint: by default as saved, or else the level's nodes.
    pub time: f64,
    /// Each side's time for the whole game: by default the game's own clock.
    pub clock: f64,
    /// What each move adds to that.
    pub increment: f64,
    /// The least time that a position is shown before the engine moves.
    pub delay: f64,
    /// How long each ply is animated.
    pub animation: f64,
    /// The picture's width in pixels.
    pub size: u32,
    /// Whether the picture is flat, as in `smz_svg_options`.
    pub flat: MaybeUninit<bool>,
}
growable!(smz_session_options, flat);

unsafe fn read_options(options: *const smz_session_options) -> Result<Options> {
    let zeros =
        smz_session_options { struct_size: smz_session_options::SIZE, ..std::mem::zeroed() };
    let (given, mut options) = (read_struct(options, "options", zeros)?, Options::default());
    options.red = read_enum(given.red, "red", SEATS)?;
    options.blue = read_enum(given.blue, "blue", SEATS)?;
    options.level = (given.level != 0).then_some(given.level);
    options.limits.time = Some(duration("time", given.time)?).filter(|it| !it.is_zero());
    let clock =
        TimeControl::new(duration("clock", given.clock)?, duration("increment", given.increment)?);
    if clock.clock.is_zero() && !clock.increment.is_zero() {
        return Err(SMZ_INVALID_ARGUMENT.because("an increment needs a clock"));
    }
    options.clock = Some(clock).filter(|it| it.clock > Duration::ZERO);
    options.delay = duration("delay", given.delay)?;
    options.animation = duration("animation", given.animation)?;
    options.size = (given.size != 0).then_some(given.size);
    options.flat = read_bool(given.flat, "flat")?;
    Ok(options)
}

fn handle(live: LiveSession) -> Box<smz_session> {
    Box::new(smz_session { live, shown: Shown::default() })
}

fn apply(
    session: Option<&mut smz_session>,
    command: impl FnOnce(&LiveSession) -> Result<Command>,
) -> smz_status {
    call(|| {
        let live = &mut required(session, "session")?.live;
        Ok(live.apply(command(live)?)?)
    })
}

/// A session with a fresh deal of a variant, or of the default one for NULL. Cardmaze is dealt fairly.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_session_new(
    game: MaybeUninit<smz_game_kind>,
    variant: *const c_char,
    options: *const smz_session_options,
    session: Option<&mut MaybeUninit<Box<smz_session>>>,
) -> smz_status {
    call(|| {
        let game = read_enum(game, "game", GAME_KINDS)?.name();
        let settings =
            [("game", game), ("variant", read_optional_text(variant, "variant")?.unwrap_or(""))];
        output(session, "session", || {
            Ok(handle(LiveSession::deal(&settings, &read_options(options)?)?))
        })
    })
}

/// A session with a copy of a game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_session_from_game(
    game: Option<&smz_game>,
    opening: MaybeUninit<smz_opening>,
    options: *const smz_session_options,
    session: Option<&mut MaybeUninit<Box<smz_session>>>,
) -> smz_status {
    call(|| {
        let (game, mut options) = (read_game(game)?.clone(), read_options(options)?);
        (options.replay, options.puzzle) = read_enum(opening, "opening", OPENINGS)?;
        output(session, "session", || Ok(handle(LiveSession::new(game, &options)?)))
    })
}

/// Stops the engine, waits for its thread to end, and frees the session.
#[unsafe(no_mangle)]
pub extern "C" fn smz_session_free(session: Option<Box<smz_session>>) {
    drop(session);
}

/// Takes the engine's answer if it has come, and runs the clocks. It never waits. The view's
/// `serial` tells whether anything has changed.
#[unsafe(no_mangle)]
pub extern "C" fn smz_session_tick(session: Option<&mut smz_session>) -> smz_status {
    call(|| required(session, "session").map(|it| _ = it.live.tick()))
}

/// Ticks until a person is to act or the game is over, and any hint or review is done.
#[unsafe(no_mangle)]
pub extern "C" fn smz_session_wait(session: Option<&mut smz_session>) -> smz_status {
    call(|| required(session, "session").map(|it| _ = it.live.wait(&mut ())))
}

/// A click on a square, on `SMZ_START` or `SMZ_TARGET` of the side to move in the picture, or
/// beside the board for `SMZ_NO_SQUARE`. The second of a double click never makes a second move.
#[unsafe(no_mangle)]
pub extern "C" fn smz_session_click(
    session: Option<&mut smz_session>,
    square: smz_square,
) -> smz_status {
    apply(session, |live| {
        let spot = decode_optional_spot(square, live.session().scene().0.position())?;
        Ok(Command::Click { spot: spot.map(|it| it.to_string()), version: None })
    })
}

/// A click at a point of the picture, in pixels from its top left corner.
#[unsafe(no_mangle)]
pub extern "C" fn smz_session_click_at(
    session: Option<&mut smz_session>,
    x: f64,
    y: f64,
) -> smz_status {
    apply(session, |live| {
        let (game, options) = live.session().scene();
        let spot = Geometry::new(game.position(), options.size)?.spot_at(x, y);
        Ok(Command::Click { spot: spot.map(|it| it.to_string()), version: None })
    })
}

/// A typed move. A Trails destination is enough, and with outside dice the pips or a card's name,
/// such as "clock north".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_session_enter(
    session: Option<&mut smz_session>,
    text: *const c_char,
) -> smz_status {
    apply(session, |_| Ok(Command::enter(read_text(text, "text")?)))
}

/// Replaces the outside roll or card that is ply number `ply` of the game, from 0, and plays again
/// whatever still fits after it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_session_correct(
    session: Option<&mut smz_session>,
    ply: usize,
    text: *const c_char,
) -> smz_status {
    apply(session, |_| {
        Ok(Command::Correct { ply: Some(ply), text: read_text(text, "text")?.into() })
    })
}

/// A press of a button.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_session_press(
    session: Option<&mut smz_session>,
    command: MaybeUninit<smz_command>,
) -> smz_status {
    call(|| {
        let live = &mut required(session, "session")?.live;
        match read_enum(command, "command", COMMANDS)? {
            Some(command) => live.apply(command.clone())?,
            None => live.hurry(),
        }
        Ok(())
    })
}

/// Shows the position after that many moves, or the last one, without changing the game.
#[unsafe(no_mangle)]
pub extern "C" fn smz_session_seek(session: Option<&mut smz_session>, shown: usize) -> smz_status {
    apply(session, |_| Ok(Command::Seek { moves: shown }))
}

/// Changes "red" or "blue" ("human" or "engine"), "level", "time", "clock" (as in "300+2"),
/// "delay", "animation" or "size". A finished game keeps its players, and a begun one its clock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_session_set(
    session: Option<&mut smz_session>,
    setting: *const c_char,
    text: *const c_char,
) -> smz_status {
    apply(session, |_| Ok(Command::set(read_text(setting, "setting")?, read_text(text, "text")?)))
}

/// Puts the game aside and deals one like it, but for `settings` such as "game=cardmaze die=4".
/// They may be game, variant, seed, dice (seeded or outside), red, blue, level, time, clock, and the
/// options of a deal, with flags as true or false.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_session_deal(
    session: Option<&mut smz_session>,
    settings: *const c_char,
) -> smz_status {
    apply(session, |_| {
        let words = read_text(settings, "settings")?.split_whitespace();
        let pairs: Option<Vec<_>> = words.map(|word| word.split_once('=')).collect();
        let malformed =
            || SMZ_INVALID_ARGUMENT.because("each setting must be written as name=value");
        Ok(Command::deal(&pairs.ok_or_else(malformed)?))
    })
}

/// Puts the game aside for a copy of another, with the seats, level and clocks that it was saved with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_session_open(
    session: Option<&mut smz_session>,
    game: Option<&smz_game>,
    opening: MaybeUninit<smz_opening>,
) -> smz_status {
    apply(session, |_| {
        let (replay, puzzle) = read_enum(opening, "opening", OPENINGS)?;
        Ok(Command::Open { record: read_game(game)?.to_string(), replay, puzzle })
    })
}

/// Shows your own words as the view's `message`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_session_say(
    session: Option<&mut smz_session>,
    text: *const c_char,
) -> smz_status {
    call(|| {
        required(session, "session")?.live.say(read_text(text, "text")?);
        Ok(())
    })
}

/// A copy of the game as far as it has been played, with the seats and settings in its tags.
#[unsafe(no_mangle)]
pub extern "C" fn smz_session_game(
    session: Option<&smz_session>,
    game: Option<&mut MaybeUninit<Box<smz_game>>>,
) -> smz_status {
    call(|| output(game, "game", || Ok(required(session, "session")?.live.session().game().into())))
}

/// Writes the whole session as text, with the games put aside and their seeds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_session_store(
    session: Option<&smz_session>,
    buffer: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| {
        write_text(required(session, "session")?.live.session().store(), buffer, capacity, needed)
    })
}

/// The session that `smz_session_store` wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_session_restore(
    text: *const c_char,
    session: Option<&mut MaybeUninit<Box<smz_session>>>,
) -> smz_status {
    let restore = || Ok(handle(Session::restore(read_text(text, "text")?, fresh_seed()?)?.into()));
    call(|| output(session, "session", restore))
}
