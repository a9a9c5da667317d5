//! Playing many games, on the calling thread or on several.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use super::entrant::Entrant;
use super::match_game::{Fixture, MatchGame};
use super::options::MatchOptions;
use super::strategy::Strategy;
use crate::platform::threads::JobQueue;
use crate::types::bounds::MAX_THREADS;
use crate::types::error::{Error, Result};
use crate::types::monitor::Monitor;

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Passes on only the wish to stop, and remembers it.
struct StopOnly<'a, M: ?Sized>(&'a mut M, bool);

impl<M: Monitor + ?Sized> Monitor for StopOnly<'_, M> {
    fn should_stop(&mut self) -> bool {
        self.1 = self.1 || self.0.should_stop();
        self.1
    }
}

/// Plays one game after another, and keeps its two strategies for as long as they are needed.
pub(super) struct Table<'a> {
    entrants: &'a [Entrant],
    options: &'a MatchOptions,
    strategies: Vec<(usize, Box<dyn Strategy>)>,
}

impl<'a> Table<'a> {
    pub fn new(entrants: &'a [Entrant], options: &'a MatchOptions) -> Self {
        Table { entrants, options, strategies: Vec::new() }
    }

    pub fn play(
        &mut self,
        fixture: Fixture,
        monitor: &mut (impl Monitor + ?Sized),
    ) -> Result<MatchGame> {
        let seats = [fixture.red, fixture.blue];
        if seats[0] == seats[1] || seats.iter().any(|&seat| seat >= self.entrants.len()) {
            return Err(Error::InvalidArgument("the game is not in the schedule".into()));
        }
        self.strategies.retain(|(entrant, _)| seats.contains(entrant));
        for seat in seats {
            if self.strategies.iter().all(|(entrant, _)| *entrant != seat) {
                self.strategies.push((seat, self.entrants[seat].strategy()?));
            }
        }
        self.strategies.sort_by_key(|(entrant, _)| *entrant != fixture.red);
        let (red, blue) = self.strategies.split_at_mut(1);
        let strategies: [&mut dyn Strategy; 2] = [red[0].1.as_mut(), blue[0].1.as_mut()];
        MatchGame::play(fixture, self.options, strategies, &mut StopOnly(monitor, false))
    }
}

/// Plays games between one set of two entrants, and gives each to `count` until that returns true.
pub(super) fn run<M: Monitor + ?Sized>(
    (entrants, options): (&[Entrant], &MatchOptions),
    fixtures: &[Fixture],
    monitor: &mut M,
    mut count: impl FnMut(MatchGame, &mut M) -> Result<bool>,
) -> Result<()> {
    let Some(&Fixture { red, blue, .. }) = fixtures.first() else { return Ok(()) };
    let threads = options.threads.unwrap_or_else(|| {
        let cores = thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
        cores / entrants[red].threads.max(entrants[blue].threads)
    });
    if threads <= 1 {
        let mut table = Table::new(entrants, options);
        for &fixture in fixtures {
            if count(table.play(fixture, monitor)?, monitor)? {
                break;
            }
        }
        return Ok(());
    }

    let (stop, (sender, finished)) = (&AtomicBool::new(false), channel());
    let queue = &JobQueue::new(fixtures.iter(), stop);
    let workers = std::iter::repeat_n(sender, threads.min(fixtures.len())).map(|sender| {
        move || {
            let mut table = Table::new(entrants, options);
            _ = { queue }.try_for_each(|&game| sender.send(table.play(game, &mut { stop })).ok());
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
