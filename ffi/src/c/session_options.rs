//! How a session is set up, and its buttons.

use std::mem::MaybeUninit;
use std::time::Duration;

use stalemaze_engine::TimeControl;
use stalemaze_engine::bindings::duration;
use stalemaze_engine::session::{Command, Options, Seat, View};

use super::arguments::{read_bool, read_enum};
use super::growable::{Growable, growable, read_struct};
use super::status::Result;
use super::status::smz_status::SMZ_INVALID_ARGUMENT;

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
pub(super) const OPENINGS: &[(smz_opening, (bool, bool))] = {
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

/// A button's command, and whether it applies now. Hurrying is none of a session, but of its thread.
type Button = (Option<&'static Command>, fn(&View) -> bool);

pub(super) const BUTTONS: &[(smz_command, Button)] = {
    use smz_command::*;
    &[
        (SMZ_UNDO, (Some(&Command::Undo), |view| view.can.undo)),
        (SMZ_REDO, (Some(&Command::Redo), |view| view.can.redo)),
        (SMZ_HINT, (Some(&Command::Hint), |view| view.can.hint)),
        (SMZ_RESIGN, (Some(&Command::Resign), |view| view.can.resign)),
        (SMZ_AGREE_DRAW, (Some(&Command::Draw), |view| view.can.draw)),
        (SMZ_PASS, (Some(&Command::Pass), |view| view.can.pass)),
        (SMZ_ROLL, (Some(&Command::Roll), |view| view.can.roll)),
        (SMZ_PAUSE, (Some(&Command::Pause { on: true }), |view| !view.paused)),
        (SMZ_GO_ON, (Some(&Command::Pause { on: false }), |view| view.paused)),
        (SMZ_HURRY, (None, |view| view.busy)),
        (SMZ_REVIEW, (Some(&Command::Review), |view| view.can.review)),
        (SMZ_SHOW_ANALYSIS, (Some(&Command::Evaluate { on: true }), |view| !view.evaluating)),
        (SMZ_HIDE_ANALYSIS, (Some(&Command::Evaluate { on: false }), |view| view.evaluating)),
        (SMZ_PLAY_FROM_HERE, (Some(&Command::PlayFromHere), |view| view.can.play_from_here)),
        (SMZ_TRY_BETTER, (Some(&Command::TryBetter), |view| view.can.try_better)),
        (SMZ_PREVIOUS_GAME, (Some(&Command::PreviousGame), |view| view.can.previous_game)),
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

pub(super) unsafe fn read_options(options: *const smz_session_options) -> Result<Options> {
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
