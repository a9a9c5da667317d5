//! Running a batch's jobs on its workers, and passing on the first failure.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::core::{Error, JobQueue, Monitor, Result, lock, poll};

/// Games in one thread's job, unless each takes a search.
pub(super) const GAMES_PER_JOB: usize = 256;

/// The caller's monitor, whose stop is passed on to the other threads.
struct Relay<'a> {
    monitor: &'a mut dyn Monitor,
    stop: &'a AtomicBool,
}

impl Monitor for Relay<'_> {
    fn should_stop(&mut self) -> bool {
        if self.monitor.should_stop() {
            self.stop.store(true, Ordering::Relaxed);
        }
        self.stop.load(Ordering::Relaxed)
    }
}

/// Does every job, on one thread for each worker, the caller's among them. After a failure or a
/// stop by `monitor` no further job is begun.
pub(super) fn share<W: Send, J>(
    workers: &mut [W],
    jobs: impl ExactSizeIterator<Item = J> + Send,
    monitor: &mut dyn Monitor,
    work: impl Fn(&mut W, J, &mut dyn Monitor) -> Result<()> + Sync,
) -> Result<()> {
    let Some((own, others)) = workers.split_first_mut() else { return Ok(()) };
    let helpers = others.iter_mut().take(jobs.len().saturating_sub(1));
    let (stop, failure) = (&AtomicBool::new(false), Mutex::new(None::<Error>));
    let queue = &JobQueue::new(jobs, stop);
    let take_jobs = |worker: &mut W, monitor: &mut dyn Monitor| {
        let take = |job| poll(monitor).and_then(|()| work(worker, job, monitor));
        if let Err(error) = { queue }.try_for_each(take) {
            lock(&failure).get_or_insert(error);
            stop.store(true, Ordering::Relaxed);
        }
    };
    queue.share(helpers.map(|worker| move || take_jobs(worker, &mut { stop })), |_| {
        let mut relay = Relay { monitor, stop };
        take_jobs(own, &mut relay);
        queue.wait(|| _ = relay.should_stop());
    });
    match lock(&failure).take() {
        Some(error) => Err(error),
        None if stop.load(Ordering::Relaxed) => Err(Error::Interrupted),
        None => Ok(()),
    }
}
