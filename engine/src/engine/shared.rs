//! An engine that one thread searches with while others watch and stop it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use super::options::EngineOptions;
use super::{Engine, Goal};
use crate::platform::threads::{STACK_BYTES, lock};
use crate::rules::position::Position;
use crate::types::error::{Error, Result};
use crate::types::limits::Limits;
use crate::types::monitor::Monitor;
use crate::types::search_result::SearchResult;

/// What the watchers see. Its lock is only ever held briefly.
#[derive(Default)]
struct Report {
    options: EngineOptions,
    searching: bool,
    latest: Vec<SearchResult>,
    /// Why the last search failed, until somebody is told.
    failure: Option<Error>,
    /// `latest` as of the last look, so that results read one by one belong together.
    seen: Vec<SearchResult>,
}

impl Report {
    fn look(&mut self) -> Result<&[SearchResult]> {
        self.seen = self.latest.clone();
        self.failure.take().map_or(Ok(&self.seen), Err)
    }

    fn clear(&mut self, searching: bool) {
        *self = Report { options: self.options, searching, ..Report::default() };
    }
}

struct Shared {
    engine: Mutex<Engine>,
    report: Mutex<Report>,
    finished: Condvar,
    /// A count rather than a flag, so that no search has to clear it and thereby lose a stop.
    stops: AtomicU64,
}

struct Watcher<'a> {
    shared: &'a Shared,
    stops_before: u64,
    caller: &'a mut dyn Monitor,
}

impl Monitor for Watcher<'_> {
    fn should_stop(&mut self) -> bool {
        self.shared.stops.load(Relaxed) != self.stops_before || self.caller.should_stop()
    }

    fn progress(&mut self, lines: &[SearchResult]) {
        lock(&self.shared.report).latest = lines.to_vec();
        self.caller.progress(lines);
    }
}

/// A search that the engine will accept, so that a refusal never comes late.
pub struct Request {
    position: Position,
    limits: Limits,
    goal: Goal,
    stops_before: u64,
}

impl Request {
    /// `stops_before` is [`SharedEngine::stops`] as of the asking: any later stop ends the search.
    pub fn new(position: Position, limits: Limits, goal: Goal, stops_before: u64) -> Result<Self> {
        goal.check(&position, limits)?;
        Ok(Request { position, limits, goal, stops_before })
    }
}

impl Shared {
    fn idle_report(&self) -> Result<MutexGuard<'_, Report>> {
        let busy = "the engine is searching: wait for that to end; a callback may only stop it";
        Some(lock(&self.report)).filter(|it| !it.searching).ok_or(Error::InvalidState(busy.into()))
    }

    /// Searches, and returns the report while no other search can have begun.
    fn search(&self, request: Request, caller: &mut dyn Monitor) -> MutexGuard<'_, Report> {
        let Request { position, limits, goal, stops_before } = request;
        let (mut engine, mut watcher) =
            (lock(&self.engine), Watcher { shared: self, stops_before, caller });
        let search = AssertUnwindSafe(|| engine.pursue(goal, &position, limits, &mut watcher));
        let lines = catch_unwind(search).unwrap_or_else(|panic| {
            let seed = engine.options().seed;
            engine.reset(seed);
            Err(Error::from_panic(&*panic))
        });
        drop(engine);
        let mut report = lock(&self.report);
        report.clear(false);
        match lines {
            Ok(lines) => report.latest = lines,
            Err(failure) => report.failure = Some(failure),
        }
        self.finished.notify_all();
        report
    }
}

/// An [`Engine`] behind a shared reference. It refuses a second search while one is running.
pub struct SharedEngine {
    shared: Arc<Shared>,
    worker: Mutex<Option<JoinHandle<()>>>,
}

impl SharedEngine {
    /// See [`Engine::new`].
    pub fn new(options: EngineOptions) -> Result<SharedEngine> {
        let shared = Shared {
            engine: Mutex::new(Engine::new(options)?),
            report: Mutex::new(Report { options, ..Report::default() }),
            finished: Condvar::new(),
            stops: AtomicU64::new(0),
        };
        Ok(SharedEngine { shared: Arc::new(shared), worker: Mutex::new(None) })
    }

    /// See [`Engine::options`].
    pub fn options(&self) -> EngineOptions {
        lock(&self.shared.report).options
    }

    /// Changes an idle engine.
    pub fn change<T>(&self, change: impl FnOnce(&mut Engine) -> Result<T>) -> Result<T> {
        let (mut report, mut engine) = (self.shared.idle_report()?, lock(&self.shared.engine));
        let result = change(&mut engine)?;
        *report = Report { options: engine.options(), ..Report::default() };
        Ok(result)
    }

    /// See [`Engine::reset`].
    pub fn reset(&self, seed: u64) -> Result<()> {
        self.change(|engine| {
            engine.reset(seed);
            Ok(())
        })
    }

    /// Searches on this thread.
    pub fn run(&self, request: Request, monitor: &mut dyn Monitor) -> Result<Vec<SearchResult>> {
        self.shared.idle_report()?.clear(true);
        Ok(self.shared.search(request, monitor).look()?.to_vec())
    }

    /// Searches on a new thread.
    pub fn start(&self, request: Request) -> Result<()> {
        // The worker waits for this lock, so nothing changes unless its thread can be made.
        let (mut report, shared) = (self.shared.idle_report()?, Arc::clone(&self.shared));
        let work = move || {
            drop(lock(&shared.report));
            drop(shared.search(request, &mut ()));
        };
        let worker = thread::Builder::new().name("stalemaze".into()).stack_size(STACK_BYTES);
        let worker = worker
            .spawn(work)
            .map_err(|why| Error::Resource(format!("no search thread: {why}")))?;
        report.clear(true);
        lock(&self.worker).replace(worker).map(JoinHandle::join);
        Ok(())
    }

    /// Whether a search is running, and how many results there are to read.
    pub fn poll(&self) -> Result<(bool, usize)> {
        let mut report = lock(&self.shared.report);
        Ok((report.searching, report.look()?.len()))
    }

    /// Ends every search that has been requested, with its best result so far.
    pub fn stop(&self) {
        self.shared.stops.fetch_add(1, Relaxed);
    }

    /// How often [`SharedEngine::stop`] has been called.
    pub fn stops(&self) -> u64 {
        self.shared.stops.load(Relaxed)
    }

    /// The best result, once the search has ended.
    pub fn wait(&self) -> Result<SearchResult> {
        let waited = self.shared.finished.wait_while(lock(&self.shared.report), |it| it.searching);
        let best = waited.unwrap_or_else(PoisonError::into_inner).look()?.first().cloned();
        best.ok_or_else(|| Error::InvalidState("no search has been started".into()))
    }

    /// The results as of the last poll, wait or blocking search.
    pub fn seen(&self) -> Vec<SearchResult> {
        lock(&self.shared.report).seen.clone()
    }
}

impl Drop for SharedEngine {
    fn drop(&mut self) {
        self.stop();
        lock(&self.worker).take().map(JoinHandle::join);
    }
}
