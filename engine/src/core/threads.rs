//! Sharing jobs among threads, for searches, matches and batches alike.
//!
//! The threads are scoped to the call that starts them, so a process can fork between calls.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Builder, Thread};
use std::time::Duration;

use super::memory::{Shortage, room_for};

/// As much as a main thread has, since a match's player may be a Python function.
pub const STACK_BYTES: usize = 8 << 20;
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// The cores that this process may use, which in a container can be far fewer than the machine has.
pub fn usable_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// The jobs that nobody has taken yet. Iterating takes them, until the queue is stopped.
pub struct JobQueue<'a, I> {
    jobs: Mutex<I>,
    stop: &'a AtomicBool,
    busy_helpers: AtomicUsize,
    lead: Thread,
}

impl<'a, I: Iterator + Send> JobQueue<'a, I> {
    /// A queue that ends early once `stop` is set, as it is by a panic on any of its threads.
    pub fn new(jobs: I, stop: &'a AtomicBool) -> Self {
        let (jobs, lead) = (Mutex::new(jobs), thread::current());
        JobQueue { jobs, stop, busy_helpers: AtomicUsize::new(0), lead }
    }

    /// Runs each of `helpers` on a thread of its own and `lead` on this one, and waits for all.
    /// `lead` is told if the system refused a thread, whose jobs are then left to the others.
    /// Without the feature `threads`, the helpers run first, on this one.
    pub fn share<R>(
        &self,
        helpers: impl ExactSizeIterator<Item = impl FnOnce() + Send>,
        lead: impl FnOnce(Result<(), Shortage>) -> R,
    ) -> R {
        let count = helpers.len();
        if count == 0 || !cfg!(feature = "threads") {
            helpers.for_each(|help| help());
            return lead(Ok(()));
        }
        thread::scope(|scope| {
            // Starting threads until the system refuses one would leave those running no memory,
            // and a failed allocation aborts. So there must be room for twice their stacks.
            let room = room_for::<u8>(2 * STACK_BYTES * count, format_args!("{count} threads"));
            let mut threads = Vec::new();
            let started = std::hint::black_box(room).map(drop).and_then(|()| {
                helpers.into_iter().try_for_each(|help| {
                    let busy = Busy::new(self);
                    let work = move || (help(), drop(busy));
                    let spawned = Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
                    spawned
                        .map(|thread| threads.push(thread))
                        .map_err(|why| Shortage(format!("cannot start a thread: {why}")))
                })
            });
            let _on_panic = StopOnPanic(self.stop);
            let outcome = lead(started);
            // A scope waits only for the work. A thread that outlived the call would be a leak to
            // Valgrind, and would crash a program that then unloads the library.
            for thread in threads {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            }
            outcome
        })
    }

    /// Makes the lead wait for the helpers, and calls `poll` every few milliseconds meanwhile.
    pub fn wait(&self, mut poll: impl FnMut()) {
        while self.busy_helpers.load(Acquire) > 0 {
            poll();
            thread::park_timeout(POLL_INTERVAL);
        }
    }
}

impl<I: Iterator> Iterator for &JobQueue<'_, I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        if self.stop.load(Relaxed) { None } else { lock(&self.jobs).next() }
    }
}

struct StopOnPanic<'a>(&'a AtomicBool);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        self.0.fetch_or(thread::panicking(), Relaxed);
    }
}

/// Counts a helper for as long as it works.
struct Busy<'a, I> {
    queue: &'a JobQueue<'a, I>,
    _on_panic: StopOnPanic<'a>,
}

impl<'a, I> Busy<'a, I> {
    fn new(queue: &'a JobQueue<'a, I>) -> Self {
        queue.busy_helpers.fetch_add(1, Relaxed);
        Busy { queue, _on_panic: StopOnPanic(queue.stop) }
    }
}

impl<I> Drop for Busy<'_, I> {
    fn drop(&mut self) {
        self.queue.busy_helpers.fetch_sub(1, Release);
        self.queue.lead.unpark();
    }
}

/// Locks a mutex even after a panic, which has been reported by then.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
