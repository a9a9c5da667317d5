//! Sharing a list of jobs among threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use crate::threads::{lock, spawn_each};
use crate::{Error, Monitor, Result};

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

/// Does every job, on one thread for each worker, the caller's among them. After a failure no
/// further job is begun.
pub(super) fn share<W: Send, J>(
    workers: &mut [W],
    jobs: impl ExactSizeIterator<Item = J> + Send,
    monitor: &mut dyn Monitor,
    work: impl Fn(&mut W, J, &mut dyn Monitor) -> Result<()> + Sync,
) -> Result<()> {
    let Some((own, others)) = workers.split_first_mut() else { return Ok(()) };
    let helpers = jobs.len().saturating_sub(1);
    let (jobs, stop, failure) =
        (Mutex::new(jobs), AtomicBool::new(false), Mutex::new(None::<Error>));
    let next = || lock(&jobs).next();
    let run = |worker: &mut W, monitor: &mut dyn Monitor| {
        while let Some(job) = next() {
            let done =
                if stop.load(Ordering::Relaxed) { Ok(()) } else { work(worker, job, monitor) };
            if let Err(error) = done {
                lock(&failure).get_or_insert(error);
                stop.store(true, Ordering::Relaxed);
            }
        }
    };
    thread::scope(|scope| {
        let (run, stop) = (&run, &stop);
        let work = others.iter_mut().take(helpers).map(|worker| move || run(worker, &mut { stop }));
        // The jobs of a thread that the system refuses are left to the rest.
        spawn_each(scope, work).for_each(drop);
        run(own, &mut Relay { monitor, stop });
    });
    match lock(&failure).take() {
        Some(error) => Err(error),
        None if stop.load(Ordering::Relaxed) => Err(Error::Interrupted),
        None => Ok(()),
    }
}
