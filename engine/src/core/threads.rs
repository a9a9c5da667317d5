//! Sharing jobs among threads, for searches, matches and batches alike.
//!
//! The threads are scoped to the call that starts them, so a process can fork between calls.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Builder, JoinHandle, Thread};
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
    crew: Crew<'a>,
}

/// The threads of a queue. No type of job is in it, so that starting them is compiled only once.
struct Crew<'a> {
    stop: &'a AtomicBool,
    busy_helpers: AtomicUsize,
    lead: Thread,
}

impl<'a, I: Iterator + Send> JobQueue<'a, I> {
    /// A queue that ends early once `stop` is set, as it is by a panic on any of its threads.
    pub fn new(jobs: I, stop: &'a AtomicBool) -> Self {
        let crew = Crew { stop, busy_helpers: AtomicUsize::new(0), lead: thread::current() };
        JobQueue { jobs: Mutex::new(jobs), crew }
    }

    /// Runs each of `helpers` on a thread of its own and `lead` on this one, and waits for all.
    /// `lead` is told if the system refused a thread, whose jobs are then left to the others.
    /// Without the feature `threads`, the helpers run first, on this one.
    pub fn share<R>(
        &self,
        helpers: impl ExactSizeIterator<Item = impl FnOnce() + Send>,
        lead: impl FnOnce(Result<(), Shortage>) -> R,
    ) -> R {
        if helpers.len() == 0 || !cfg!(feature = "threads") {
            helpers.for_each(|help| help());
            return lead(Ok(()));
        }
        let (helpers, mut outcome) = (helpers.map(|help| Box::new(help) as _).collect(), None);
        self.crew.run(helpers, Box::new(|started| outcome = Some(lead(started))));
        outcome.expect("the lead has run")
    }

    /// Makes the lead wait for the helpers, and calls `poll` every few milliseconds meanwhile.
    pub fn wait(&self, mut poll: impl FnMut()) {
        while self.crew.busy_helpers.load(Acquire) > 0 {
            poll();
            thread::park_timeout(POLL_INTERVAL);
        }
    }
}

impl Crew<'_> {
    fn run(
        &self,
        helpers: Vec<Box<dyn FnOnce() + Send + '_>>,
        lead: Box<dyn FnOnce(Result<(), Shortage>) + '_>,
    ) {
        thread::scope(|scope| {
            // Starting threads until the system refuses one would leave those running no memory,
            // and a failed allocation aborts. So there must be room for twice their stacks.
            let (count, mut threads) = (helpers.len(), Vec::new());
            let room = room_for::<u8>(2 * STACK_BYTES * count, format_args!("{count} threads"));
            let started = std::hint::black_box(room).map(drop).and_then(|()| {
                helpers.into_iter().try_for_each(|help| {
                    let busy = Busy::new(self);
                    let work = move || (help(), drop(busy));
                    let spawned = Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
                    spawned.map(|thread| threads.push(thread)).map_err(no_thread)
                })
            });
            let _on_panic = StopOnPanic(self.stop);
            lead(started);
            // A scope waits only for the work. A thread that outlived the call would be a leak to
            // Valgrind, and would crash a program that then unloads the library.
            for thread in threads {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            }
        });
    }
}

/// Starts a thread that may outlive the call.
pub fn spawn(builder: Builder, work: Box<dyn FnOnce() + Send>) -> Result<JoinHandle<()>, Shortage> {
    builder.spawn(work).map_err(no_thread)
}

fn no_thread(why: std::io::Error) -> Shortage {
    Shortage(format!("cannot start a thread: {why}"))
}

impl<I: Iterator> Iterator for &JobQueue<'_, I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        if self.crew.stop.load(Relaxed) { None } else { lock(&self.jobs).next() }
    }
}

struct StopOnPanic<'a>(&'a AtomicBool);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        self.0.fetch_or(thread::panicking(), Relaxed);
    }
}

/// Counts a helper for as long as it works.
struct Busy<'a>(&'a Crew<'a>);

impl<'a> Busy<'a> {
    fn new(crew: &'a Crew<'a>) -> Self {
        crew.busy_helpers.fetch_add(1, Relaxed);
        Busy(crew)
    }
}

impl Drop for Busy<'_> {
    fn drop(&mut self) {
        let _on_panic = StopOnPanic(self.0.stop);
        self.0.busy_helpers.fetch_sub(1, Release);
        self.0.lead.unpark();
    }
}

/// Locks a mutex even after a panic, which has been reported by then.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
