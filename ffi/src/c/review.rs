//! Reviews, which run in the background.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use stalemaze_engine::Player;
use stalemaze_engine::bindings::Runner;
use stalemaze_engine::review::{Options, Review, review};

use super::arguments::{item, output, required, write_text};
use super::enums::{MARKS, smz_mark, smz_player, to_c};
use super::game::{read_game, smz_game};
use super::growable::{Growable, growable, write_struct};
use super::moves::{encode, smz_move};
use super::search::{read_limits, smz_limits};
use super::status::smz_status::SMZ_INVALID_ARGUMENT;
use super::status::{Result, call, smz_status};

/// The analysis of a game. Every call on it but `smz_review_poll` and `smz_review_free` waits until
/// it is finished. Its figures are in expected score, from -1 for a loss to 1 for a win.
pub struct smz_review {
    runner: Runner<Review>,
    plies: usize,
}

fn finished(review: Option<&smz_review>) -> Result<&Review> {
    Ok(required(review, "review")?.runner.wait().as_ref()?)
}

/// How far a review has got.
#[repr(C)]
pub struct smz_review_progress {
    pub struct_size: u32,
    /// The plies that have been reviewed.
    pub done: u32,
    /// The game's plies.
    pub total: u32,
    /// Whether the other calls will return at once.
    pub finished: bool,
}
growable!(smz_review_progress, finished);

/// A review's totals.
#[repr(C)]
pub struct smz_review_info {
    pub struct_size: u32,
    pub move_count: u32,
    /// The rolls and shows.
    pub chance_count: u32,
    /// The number, from 1, of the move from which on its player was proven lost; otherwise 0.
    pub lost_after: u32,
    /// All that each player's moves lost.
    pub loss: [f64; 2],
    /// All that each player's rolls and shows gained.
    pub luck: [f64; 2],
}
growable!(smz_review_info, luck);

/// A player's move beside the best one.
#[repr(C)]
pub struct smz_reviewed_move {
    pub struct_size: u32,
    pub r#move: smz_move,
    /// The best move found. It is `move` whenever that lost nothing.
    pub best: smz_move,
    pub player: smz_player,
    /// The player's expected score after `move`.
    pub value: f64,
    /// How much more `best` would have scored: 0 or more.
    pub loss: f64,
    pub mark: smz_mark,
    /// Whether `value` is exact under best play.
    pub proven: bool,
}
growable!(smz_reviewed_move, proven);

/// A roll or a show beside the others that could have come.
#[repr(C)]
pub struct smz_reviewed_chance {
    pub struct_size: u32,
    pub r#move: smz_move,
    /// Who rolled, or turned the card over.
    pub player: smz_player,
    /// How many of the players' moves came before it.
    pub moves_before: u32,
    /// The player's expected score after it, less the mean over all the outcomes.
    pub luck: f64,
}
growable!(smz_reviewed_chance, luck);

/// Begins to review a copy of a game, and returns at once. `limits` are those of each search; with
/// NULL an ordinary game takes a few seconds. `threads` may be 0 for one on each core.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_review_new(
    game: Option<&smz_game>,
    limits: *const smz_limits,
    threads: u32,
    started: Option<&mut MaybeUninit<Box<smz_review>>>,
) -> smz_status {
    call(|| {
        output(started, "started", || {
            let (game, mut options) = (read_game(game)?.clone(), Options::default());
            let (limits, None) = read_limits(limits)? else {
                return Err(SMZ_INVALID_ARGUMENT.because("a review takes no list of moves"));
            };
            options.limits = limits;
            options.threads = (threads != 0).then_some(threads as usize);
            options.check()?;
            let plies = game.history().len();
            let runner = Runner::start(move |monitor| review(&game, &options, monitor))?;
            Ok(Box::new(smz_review { runner, plies }))
        })
    })
}

/// Stops a review if it still runs, and frees it.
#[unsafe(no_mangle)]
pub extern "C" fn smz_review_free(review: Option<Box<smz_review>>) {
    drop(review);
}

/// How far a review has got. It never waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_review_poll(
    review: Option<&smz_review>,
    progress: *mut smz_review_progress,
) -> smz_status {
    let measure = |review: &smz_review| smz_review_progress {
        struct_size: smz_review_progress::SIZE,
        finished: review.runner.outcome().is_some(),
        done: review.runner.advanced().0 as u32,
        total: review.plies as u32,
    };
    call(|| write_struct(progress, "progress", || required(review, "review").map(measure)))
}

/// The totals.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_review_get_info(
    review: Option<&smz_review>,
    info: *mut smz_review_info,
) -> smz_status {
    let sum_up = |review: &Review| smz_review_info {
        struct_size: smz_review_info::SIZE,
        move_count: review.moves.len() as u32,
        chance_count: review.chances.len() as u32,
        lost_after: review.lost_after.unwrap_or(0) as u32,
        loss: Player::BOTH.map(|player| review.loss(player).into()),
        luck: Player::BOTH.map(|player| review.luck(player).into()),
    };
    call(|| write_struct(info, "info", || finished(review).map(sum_up)))
}

/// One of the players' moves, for an index below `move_count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_review_get_move(
    review: Option<&smz_review>,
    index: usize,
    entry: *mut smz_reviewed_move,
) -> smz_status {
    call(|| {
        write_struct(entry, "entry", || {
            let found = item(&finished(review)?.moves, index, "index")?;
            Ok(smz_reviewed_move {
                struct_size: smz_reviewed_move::SIZE,
                r#move: encode(found.mv),
                best: encode(found.best),
                player: found.player.into(),
                value: found.value.into(),
                loss: found.loss.into(),
                mark: to_c(MARKS, found.mark),
                proven: found.proven,
            })
        })
    })
}

/// A roll or a show, for an index below `chance_count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_review_get_chance(
    review: Option<&smz_review>,
    index: usize,
    entry: *mut smz_reviewed_chance,
) -> smz_status {
    call(|| {
        write_struct(entry, "entry", || {
            let found = item(&finished(review)?.chances, index, "index")?;
            Ok(smz_reviewed_chance {
                struct_size: smz_reviewed_chance::SIZE,
                r#move: encode(found.mv),
                player: found.player.into(),
                moves_before: found.moves_before as u32,
                luck: found.luck.into(),
            })
        })
    })
}

/// Writes the review as a report in English.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_review_text(
    review: Option<&smz_review>,
    buffer: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| write_text(finished(review)?, buffer, capacity, needed))
}

/// A new game: the one reviewed, with the review's marks and comments added.
#[unsafe(no_mangle)]
pub extern "C" fn smz_review_annotated(
    review: Option<&smz_review>,
    game: Option<&mut MaybeUninit<Box<smz_game>>>,
) -> smz_status {
    call(|| output(game, "game", || Ok(finished(review)?.annotated()?.into())))
}
