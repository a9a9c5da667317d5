//! The order of a review's work: a look at every ply, then closer looks at the suspect moves.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::channel;

use super::Options;
use super::analyst::Analyst;
use super::finding::{Finding, back_up_proofs};
use crate::core::bounds::MAX_THREADS;
use crate::core::error::{Error, Result};
use crate::core::memory::filled;
use crate::core::monitor::Monitor;
use crate::core::threads::{JobQueue, lock, usable_cores};
use crate::play::game::Game;

/// A ply, with what an earlier look found.
type Job = (usize, Option<Finding>);

/// One finding for each ply.
pub(super) fn analyse(
    game: &Game,
    options: &Options,
    monitor: &mut dyn Monitor,
) -> Result<Vec<Finding>> {
    let (total, kind) = (game.history().len(), game.start().game());
    let mut findings = vec![Finding::Luck(0.0); total];
    let mut is_verified: Vec<bool> = filled(total, "the review")?;
    let mut jobs: Vec<Job> = (0..total).map(|ply| (ply, None)).collect();
    let (monitor, mut done) = (&mut Latched { monitor, has_stopped: false }, 0);
    while !jobs.is_empty() {
        run(game, options, &jobs, monitor, |(ply, earlier), finding, monitor| {
            (findings[ply], is_verified[ply]) = (finding, earlier.is_some());
            // The last ply is counted once no proof can raise another suspicion.
            done +=
                usize::from(done + 1 < total && (is_verified[ply] || !finding.is_suspect(kind)));
            monitor.advanced(done, total);
        })?;
        back_up_proofs(game, &mut findings);
        let suspects =
            (0..total).filter(|&ply| !is_verified[ply] && findings[ply].is_suspect(kind));
        jobs = suspects.map(|ply| (ply, Some(findings[ply]))).collect();
    }
    monitor.advanced(total, total);
    Ok((0..total).map(|ply| findings[ply].like_with_like(game.position_before(ply))).collect())
}

/// Does the jobs, and gives each one's finding to `take` on this thread.
fn run(
    game: &Game,
    options: &Options,
    jobs: &[Job],
    monitor: &mut dyn Monitor,
    mut take: impl FnMut(Job, Finding, &mut dyn Monitor),
) -> Result<()> {
    let threads = options.threads.unwrap_or_else(|| usable_cores().min(MAX_THREADS));
    if threads == 1 || !cfg!(feature = "threads") {
        let mut analyst = Analyst::new(game, options.limits, monitor)?;
        return jobs.iter().try_for_each(|&job| {
            take(job, analyst.analyse(job.0, job.1)?, analyst.monitor);
            if analyst.monitor.should_stop() { Err(Error::Interrupted) } else { Ok(()) }
        });
    }
    let (stop, failure, (found, findings)) = (&AtomicBool::new(false), Mutex::new(None), channel());
    let fail = |error| {
        lock(&failure).get_or_insert(error);
        stop.store(true, Relaxed);
    };
    let queue = &JobQueue::new(jobs.iter(), stop);
    let work = || -> Result<()> {
        let mut stop = stop;
        let mut analyst = Analyst::new(game, options.limits, &mut stop)?;
        for &job in queue {
            _ = found.send((job, analyst.analyse(job.0, job.1)?));
        }
        Ok(())
    };
    queue.share((0..threads.min(jobs.len())).map(|_| || work().unwrap_or_else(fail)), |started| {
        started.unwrap_or_else(|shortage| fail(shortage.into()));
        let mut poll = || {
            findings.try_iter().for_each(|(job, finding)| take(job, finding, monitor));
            if monitor.should_stop() {
                fail(Error::Interrupted);
            }
        };
        queue.wait(&mut poll);
        poll();
    });
    lock(&failure).take().map_or(Ok(()), Err)
}

/// Remembers a wish to stop, so that a search which it cut short never passes for a whole one.
struct Latched<'a> {
    monitor: &'a mut dyn Monitor,
    has_stopped: bool,
}

impl Monitor for Latched<'_> {
    fn should_stop(&mut self) -> bool {
        self.has_stopped = self.has_stopped || self.monitor.should_stop();
        self.has_stopped
    }

    fn advanced(&mut self, done: usize, total: usize) {
        self.monitor.advanced(done, total);
    }
}
