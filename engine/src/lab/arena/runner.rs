//! Playing many games, on the calling thread or on several.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use super::entrant::Entrant;
use super::fixture::Fixture;
use super::match_game::MatchGame;
use super::options::MatchOptions;
use super::table::Table;
use crate::core::bounds::MAX_THREADS;
use crate::core::error::{Error, Result};
use crate::core::monitor::Monitor;
use crate::core::threads::{JobQueue, usable_cores};

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Plays games between one set of two entrants, and gives each to `count` until that returns true.
pub(super) fn run<M: Monitor + ?Sized>(
    (entrants, options): (&[Entrant], &MatchOptions),
    fixtures: &[Fixture],
    monitor: &mut M,
    mut count: impl FnMut(MatchGame, &mut M) -> Result<bool>,
) -> Result<()> {
    let Some(&first @ Fixture { red, blue, .. }) = fixtures.first() else { return Ok(()) };
    let threads = options.threads.unwrap_or_else(|| {
        let cores = usable_cores().min(MAX_THREADS);
        cores / entrants[red].threads().max(entrants[blue].threads())
    });
    let threads = threads.clamp(1, fixtures.len());
    let table = || Table::new(entrants, options, first, fixtures.len().div_ceil(threads));
    if threads == 1 {
        let (mut table, fixtures) = (table()?, &mut fixtures.iter().copied());
        while let Some(game) = table.next_game(fixtures, monitor)?
            && !count(game, monitor)?
        {}
        return Ok(());
    }

    let (stop, (sender, finished)) = (&AtomicBool::new(false), channel());
    let queue = &JobQueue::new(fixtures.iter().copied(), stop);
    let workers = std::iter::repeat_n(sender, threads).map(|sender| {
        move || {
            let play = || {
                let mut table = table()?;
                while let Some(game) = table.next_game(&mut { queue }, &mut { stop })? {
                    _ = sender.send(Ok(game));
                }
                Result::<()>::Ok(())
            };
            if let Err(error) = play() {
                _ = sender.send(Err(error));
            }
        }
    });
    let mut collect = || loop {
        match finished.recv_timeout(POLL_INTERVAL) {
            Ok(game) => {
                if count(game?, monitor)? {
                    return Ok(());
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        if monitor.should_stop() {
            return Err(Error::Interrupted);
        }
    };
    queue.share(workers, |started| {
        let outcome = started.map_err(Error::from).and_then(|()| collect());
        stop.store(true, Relaxed);
        outcome
    })
}
