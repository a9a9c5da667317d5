//! Long jobs on several threads, whose results are taken on the caller's: the plies of a review,
//! and the games of a match.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::error::{Error, Result};
use super::monitor::Monitor;
use super::threads::{JobQueue, lock};

/// Passes on only the wish to stop, and remembers it, so that a search which it cut short never
/// passes for a whole one.
struct Latched<'a, M: ?Sized>(&'a mut M, bool);

impl<M: Monitor + ?Sized> Monitor for Latched<'_, M> {
    fn should_stop(&mut self) -> bool {
        self.1 = self.1 || self.0.should_stop();
        self.1
    }
}

/// Does the jobs with a worker from `make` on each of so many threads, and gives each result to
/// `take` on this one, until that returns true. A lone worker runs on this thread.
///
/// `next` works on jobs until it has a result, and gives `None` once there will be no more. It must
/// fail if its monitor has asked it to stop.
pub fn gather<J: Copy + Sync, W, R: Send, M: Monitor + ?Sized>(
    jobs: &[J],
    threads: usize,
    make: impl Fn() -> Result<W> + Sync,
    next: impl Fn(&mut W, &mut dyn Iterator<Item = J>, &mut dyn Monitor) -> Result<Option<R>> + Sync,
    monitor: &mut M,
    mut take: impl FnMut(R, &mut M) -> Result<bool>,
) -> Result<()> {
    let mut jobs = jobs.iter().copied();
    if threads == 1 || !cfg!(feature = "threads") {
        let mut worker = make()?;
        while let Some(output) = next(&mut worker, &mut jobs, &mut Latched(monitor, false))?
            && !take(output, monitor)?
        {}
        return Ok(());
    }
    let (stop, finished) = (&AtomicBool::new(false), Mutex::new(Vec::new()));
    let queue = &JobQueue::new(jobs, stop);
    let work = || -> Result<()> {
        let mut worker = make()?;
        while let Some(output) = next(&mut worker, &mut { queue }, &mut { stop })? {
            lock(&finished).push(Ok(output));
        }
        Ok(())
    };
    let help = || work().unwrap_or_else(|error| lock(&finished).push(Err(error)));
    // Whether `take` has had enough.
    let mut collect = || {
        let outputs = std::mem::take(&mut *lock(&finished));
        let mut outputs = outputs.into_iter();
        while !monitor.should_stop() {
            let Some(output) = outputs.next() else { return Ok(false) };
            if take(output?, monitor)? {
                return Ok(true);
            }
        }
        Err(Error::Interrupted)
    };
    queue.share(std::iter::repeat_n(&help, threads), |started| {
        let mut outcome = started.map(|()| false).map_err(Error::from);
        let mut poll = || {
            if matches!(outcome, Ok(false)) {
                outcome = collect();
            }
            // At once: a worker that the monitor has just hurried must not begin another search.
            stop.fetch_or(!matches!(outcome, Ok(false)), Relaxed);
        };
        queue.wait(&mut poll);
        poll();
        outcome.map(drop)
    })
}
