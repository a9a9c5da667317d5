//! The one way to run work in the background.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, OnceLock};
use std::thread::{Builder, JoinHandle};

use crate::core::{Error, Monitor, Result, STACK_BYTES, spawn};

struct Watched<T> {
    stop: AtomicBool,
    done: AtomicUsize,
    total: AtomicUsize,
    outcome: OnceLock<Result<T>>,
}

impl<T> Monitor for &Watched<T> {
    fn should_stop(&mut self) -> bool {
        self.stop.load(Relaxed)
    }

    fn advanced(&mut self, done: usize, total: usize) {
        self.total.store(total, Relaxed);
        self.done.store(done, Relaxed);
    }
}

/// Work on a thread of its own, which others watch and stop. Dropping it stops the work and waits
/// for the thread.
pub struct Runner<T> {
    watched: Arc<Watched<T>>,
    thread: Option<JoinHandle<()>>,
}

impl<T: Send + Sync + 'static> Runner<T> {
    /// Begins `work`, and returns at once. A panic in it becomes its error.
    pub fn start(
        work: impl FnOnce(&mut dyn Monitor) -> Result<T> + Send + 'static,
    ) -> Result<Runner<T>> {
        let (stop, done, total, outcome) = Default::default();
        let watched = Arc::new(Watched { stop, done, total, outcome });
        let shared = Arc::clone(&watched);
        let run = move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| work(&mut &*shared)));
            _ = shared.outcome.set(outcome.unwrap_or_else(|it| Err(Error::from_panic(&*it))));
        };
        let builder = Builder::new().name("stalemaze".into()).stack_size(STACK_BYTES);
        Ok(Runner { watched, thread: Some(spawn(builder, Box::new(run))?) })
    }
}

impl<T> Runner<T> {
    /// Makes the work's monitor ask it to stop.
    pub fn stop(&self) {
        self.watched.stop.store(true, Relaxed);
    }

    /// The parts that are done and their total, as the work last told its monitor.
    pub fn advanced(&self) -> (usize, usize) {
        (self.watched.done.load(Relaxed), self.watched.total.load(Relaxed))
    }

    /// What the work returned, if it has ended.
    pub fn outcome(&self) -> Option<&Result<T>> {
        self.watched.outcome.get()
    }

    /// What the work returns.
    pub fn wait(&self) -> &Result<T> {
        self.watched.outcome.wait()
    }
}

impl<T> Drop for Runner<T> {
    fn drop(&mut self) {
        self.stop();
        self.thread.take().map(JoinHandle::join);
    }
}
