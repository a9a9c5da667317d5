//! Post-game analysis: what each move lost, and how lucky each roll was.
//!
//! ```
//! use stalemaze_engine::{Game, Player, review};
//!
//! let game: Game = r#"[Start "trails ..../.x../..../.... r long rb"] a1 d4 d4d3 a1c1 *"#.parse()?;
//! let review = review::review(&game, &review::Options::default(), &mut ())?;
//! assert_eq!(review.moves.len(), 4);
//! assert_eq!(review.luck(Player::Red), 0.0);
//! # Ok::<(), stalemaze_engine::Error>(())
//! ```
//!
//! Every figure is in expected score, which runs from -1 for a loss to 1 for a win.

mod plies;
mod report;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, OnceLock};

use plies::{Analyst, Finding};

use super::game::Game;
use super::game::mark::Mark;
use crate::core::bounds::{MAX_THREADS, check_range};
use crate::core::error::{Error, Result};
use crate::core::game_kind::GameKind;
use crate::core::limits::Limits;
use crate::core::memory::filled;
use crate::core::monitor::Monitor;
use crate::core::moves::Move;
use crate::core::player::Player;
use crate::core::threads::{JobQueue, lock, usable_cores};

/// How hard a review looks. Start from the default and change any field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The limits of each search, of which a move takes one or two. With none, an ordinary game
    /// takes a few seconds. Without a time limit the review is the same on any number of threads.
    pub limits: Limits,
    /// How many moves are reviewed at once; by default one for each core.
    pub threads: Option<usize>,
}

impl Options {
    /// Refuses options that [`review`] would refuse.
    #[doc(hidden)]
    pub fn check(&self) -> Result<()> {
        check_range("threads", self.threads.unwrap_or(1), 1..=MAX_THREADS)?;
        if self.limits.clock.is_some() {
            return Err(Error::InvalidArgument("a review takes a time, not a clock".into()));
        }
        self.limits.check()
    }
}

/// Watches a review, on the thread that asked for it.
pub trait ReviewMonitor: Monitor {
    /// Called whenever more of the game's `total` plies are `done`.
    fn reviewed(&mut self, _done: usize, _total: usize) {}
}

impl ReviewMonitor for () {}

impl ReviewMonitor for &AtomicBool {}

/// A player's move beside the best one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Its number among the players' moves, from 1.
    pub number: usize,
    /// The move that was played.
    pub mv: Move,
    /// Who played it.
    pub player: Player,
    /// The player's expected score after it.
    pub value: f32,
    /// Whether `value` is exact under best play.
    pub proven: bool,
    /// The best move found. It is `mv` whenever that lost nothing.
    pub best: Move,
    /// How much more `best` would have scored: 0 or more.
    pub loss: f32,
    /// [`Mark::Dubious`], [`Mark::Mistake`] or [`Mark::Blunder`], if the loss earns one.
    pub mark: Option<Mark>,
}

/// A roll or a show beside the others that could have come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewedChance {
    /// How many of the players' moves came before it.
    pub moves_before: usize,
    /// The outcome.
    pub mv: Move,
    /// Who rolled, or turned the card over.
    pub player: Player,
    /// The player's expected score after it, less the mean over all the outcomes.
    pub luck: f32,
}

/// What [`review`] found. It prints as a report in English.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// The game that was reviewed.
    pub game: Game,
    /// One entry for each of [`Game::moves`].
    pub moves: Vec<ReviewedMove>,
    /// One entry for each roll and show.
    pub chances: Vec<ReviewedChance>,
    /// The number of the move from which on its player was proven lost, if there is one.
    /// A deeper review may find an earlier one.
    pub lost_after: Option<usize>,
}

impl Review {
    /// All that a player's moves lost, which measures skill: the less, the better.
    pub fn loss(&self, player: Player) -> f32 {
        self.moves.iter().filter(|it| it.player == player).fold(0.0, |sum, it| sum + it.loss)
    }

    /// All that a player's rolls and shows gained. Over many games it averages zero.
    pub fn luck(&self, player: Player) -> f32 {
        self.chances.iter().filter(|it| it.player == player).fold(0.0, |sum, it| sum + it.luck)
    }
}

/// Reviews the moves played so far. Fails with [`Error::Interrupted`] if `monitor` stops it.
pub fn review(game: &Game, options: &Options, monitor: &mut dyn ReviewMonitor) -> Result<Review> {
    options.check()?;
    let (mut moves, mut chances) = (Vec::new(), Vec::new());
    for (ply, finding) in analyse_plies(game, options, monitor)?.into_iter().enumerate() {
        let (mv, player) = (game.history()[ply].0, game.position_before(ply).side());
        match finding {
            Finding::Luck(luck) => {
                chances.push(ReviewedChance { moves_before: moves.len(), mv, player, luck });
            }
            Finding::Choice { best, played } => {
                let (number, loss) = (moves.len() + 1, best.value - played.value);
                let (value, proven, best) = (played.value, played.proven, best.mv);
                let mark = mark_for(game.start().game(), loss);
                moves.push(ReviewedMove { number, mv, player, value, proven, best, loss, mark });
            }
        }
    }
    Ok(Review { game: game.clone(), lost_after: lost_after(&moves), moves, chances })
}

fn analyse_plies(
    game: &Game,
    options: &Options,
    monitor: &mut dyn ReviewMonitor,
) -> Result<Vec<Finding>> {
    let total = game.history().len();
    let cores = || usable_cores().min(MAX_THREADS);
    let findings: Vec<OnceLock<Finding>> = filled(total, "the review")?;
    let (stop, done, failure) = (&AtomicBool::new(false), AtomicUsize::new(0), Mutex::new(None));
    let fail = |error| {
        lock(&failure).get_or_insert(error);
        stop.store(true, Relaxed);
    };
    let queue = &JobQueue::new(0..total, stop);
    let work = || -> Result<()> {
        let mut analyst = Analyst::new(game, options.limits, stop)?;
        for ply in queue {
            _ = findings[ply].set(analyst.analyse(ply)?);
            done.fetch_add(1, Relaxed);
        }
        Ok(())
    };
    let threads = options.threads.unwrap_or_else(cores).min(total);
    queue.share((0..threads).map(|_| || work().unwrap_or_else(fail)), |started| {
        started.unwrap_or_else(|shortage| fail(shortage.into()));
        let mut told = 0;
        let mut poll = || {
            if std::mem::replace(&mut told, done.load(Relaxed)) < told {
                monitor.reviewed(told, total);
            }
            if monitor.should_stop() {
                fail(Error::Interrupted);
            }
        };
        queue.wait(&mut poll);
        poll();
    });
    if let Some(error) = lock(&failure).take() {
        return Err(error);
    }
    let mut findings: Vec<_> = findings.into_iter().filter_map(OnceLock::into_inner).collect();
    plies::back_up_proofs(game, &mut findings);
    Ok(findings)
}

/// Each mark takes twice the loss of the one before. Dice keep Cardmaze's values closer together.
fn mark_for(game: GameKind, loss: f32) -> Option<Mark> {
    let least = if game == GameKind::Cardmaze { 0.04 } else { 0.1 };
    let marks = [(4.0, Mark::Blunder), (2.0, Mark::Mistake), (1.0, Mark::Dubious)];
    marks.into_iter().find(|&(times, _)| loss >= times * least).map(|(_, mark)| mark)
}

/// The loser's first move among the last ones, which all keep one player proven to win.
fn lost_after(moves: &[ReviewedMove]) -> Option<usize> {
    let loser = |it: &ReviewedMove| {
        let side = if it.value < 0.0 { it.player } else { it.player.opponent() };
        (it.proven && it.value.abs() == 1.0).then_some(side)
    };
    let last = loser(moves.last()?)?;
    let decided = moves.iter().rev().take_while(|it| loser(it) == Some(last));
    decided.filter(|it| it.player == last).last().map(|it| it.number)
}
