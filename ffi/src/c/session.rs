//! A game being played at a screen.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use stalemaze_engine::fresh_seed;
use stalemaze_engine::session::{Command, LiveSession, Session};
use stalemaze_engine::svg::{self, Geometry};

use super::arguments::{
    item, output, read_enum, read_optional_text, read_text, required, write_list, write_text,
};
use super::art::smz_label;
use super::effects::smz_effects;
use super::enums::{GAME_KINDS, smz_game_kind};
use super::game::{read_game, smz_game};
use super::growable::write_struct;
use super::moves::{decode_optional_spot, smz_square};
use super::position::smz_position;
use super::session_options::{
    BUTTONS, OPENINGS, read_options, smz_command, smz_opening, smz_session_options,
};
use super::status::smz_status::SMZ_INVALID_ARGUMENT;
use super::status::{Result, call, smz_status};
use super::view::{Shown, smz_view, to_view};

/// A game being played at a screen: seats, clocks, selection, hints, undo, replay and review. Pass
/// on what the person does, call `smz_session_tick` now and then, and draw `smz_session_get_view`.
/// The engine thinks on a thread of its own, and every call is safe meanwhile. The reason for a
/// refused command is also the view's `message`, so a front end may ignore its status.
pub struct smz_session {
    live: LiveSession,
    /// What the last view points to.
    shown: Shown,
}

fn handle(live: LiveSession) -> Box<smz_session> {
    Box::new(smz_session { live, shown: Shown::default() })
}

fn read(session: Option<&smz_session>) -> Result<&Session> {
    Ok(required(session, "session")?.live.session())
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
        match read_enum(command, "command", BUTTONS)?.0 {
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
    call(|| output(game, "game", || Ok(read(session)?.game().into())))
}

/// Writes the whole session as text, with the games put aside and their seeds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_session_store(
    session: Option<&smz_session>,
    buffer: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| write_text(read(session)?.store(), buffer, capacity, needed))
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

/// All that a screen shows, as of the last tick or command.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_session_get_view(
    session: Option<&mut smz_session>,
    view: *mut smz_view,
) -> smz_status {
    call(|| {
        write_struct(view, "view", || {
            let session = required(session, "session")?;
            Ok(to_view(&session.live.view(), &mut session.shown))
        })
    })
}

/// The position in the view's picture.
#[unsafe(no_mangle)]
pub extern "C" fn smz_session_position(
    session: Option<&smz_session>,
    position: Option<&mut MaybeUninit<Box<smz_position>>>,
) -> smz_status {
    let shown = || Ok((*read(session)?.scene().0.position()).into());
    call(|| output(position, "position", shown))
}

/// What one of the plies just played does, for an index below the view's `ply_count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_session_get_ply(
    session: Option<&smz_session>,
    index: usize,
    effects: *mut smz_effects,
) -> smz_status {
    call(|| {
        let plies = read(session)?.view().plies;
        write_struct(effects, "effects", || {
            Ok(item(&plies, index, "index")?.effects.clone().into())
        })
    })
}

/// The text that a flat picture in the view leaves for you to draw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_session_labels(
    session: Option<&smz_session>,
    buffer: *mut smz_label,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| {
        let (game, options) = read(session)?.scene();
        let labels = svg::labels(&game, &options)?;
        write_list(labels.into_iter().map(Into::into), buffer, capacity, count)
    })
}
