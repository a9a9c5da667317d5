//! An engine that one thread searches with while others watch and stop it.

mod runner;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

pub use runner::Runner;

use super::Engine;
use super::options::EngineOptions;
use super::query::Query;
use crate::core::{Error, GameKind, Limits, Monitor, Result, SearchResult, lock};
use crate::games::position::Position;
use crate::search::Weights;

/// What the watchers see. Its lock is only ever held briefly.
#[derive(Default)]
struct Report {
    options: EngineOptions,
    /// For each game.
    weights: Vec<Weights>,
    searching: bool,
    latest: Vec<SearchResult>,
    /// Why the last search failed, until somebody is told.
    failure: Option<Error>,
    /// `latest` as of the last look, so that results read one by one belong together.
    seen: Vec<SearchResult>,
}

impl Report {
    fn of(engine: &Engine) -> Report {
        let weights = GameKind::ALL.iter().flat_map(|&game| engine.weights_in_use(game)).collect();
        Report { options: engine.options(), weights, ..Report::default() }
    }

    fn look(&mut self) -> Result<&[SearchResult]> {
        self.seen = self.latest.clone();
        self.failure.take().map_or(Ok(&self.seen), Err)
    }

    fn clear(&mut self, searching: bool) {
        let weights = std::mem::take(&mut self.weights);
        *self = Report { options: self.options, weights, searching, ..Report::default() };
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

    fn warn(&mut self, failure: &Error) {
        self.caller.warn(failure);
    }
}

impl Shared {
    fn idle_report(&self) -> Result<MutexGuard<'_, Report>> {
        let busy = "the engine is searching: wait for that to end; a callback may only stop it";
        Some(lock(&self.report)).filter(|it| !it.searching).ok_or(Error::InvalidState(busy.into()))
    }

    /// Does `work`, and returns its outcome with the report, before another search can begin.
    fn occupy<T>(
        &self,
        stops_before: u64,
        caller: &mut dyn Monitor,
        work: impl FnOnce(&mut Engine, &mut dyn Monitor) -> Result<T>,
    ) -> (Result<T>, MutexGuard<'_, Report>) {
        let (mut engine, mut watcher) =
            (lock(&self.engine), Watcher { shared: self, stops_before, caller });
        let outcome = catch_unwind(AssertUnwindSafe(|| work(&mut engine, &mut watcher)));
        let outcome = outcome.unwrap_or_else(|panic| {
            let seed = engine.options().seed;
            engine.reset(seed);
            Err(Error::from_panic(&*panic))
        });
        drop(engine);
        let mut report = lock(&self.report);
        report.clear(false);
        self.finished.notify_all();
        (outcome, report)
    }

    fn search(
        &self,
        query: &Query,
        stops: u64,
        caller: &mut dyn Monitor,
    ) -> MutexGuard<'_, Report> {
        let (lines, mut report) = self.occupy(stops, caller, |engine, it| engine.answer(query, it));
        match lines {
            Ok(lines) => report.latest = lines,
            Err(failure) => report.failure = Some(failure),
        }
        report
    }
}

/// An [`Engine`] behind a shared reference. It refuses a second search while one is running.
pub struct SharedEngine {
    shared: Arc<Shared>,
    worker: Mutex<Option<Runner<()>>>,
}

impl SharedEngine {
    /// See [`Engine::new`]. `monitor` may give up on a large table.
    pub fn new(options: EngineOptions, monitor: &mut dyn Monitor) -> Result<SharedEngine> {
        let engine = Engine::new_monitored(options, monitor)?;
        let shared = Shared {
            report: Mutex::new(Report::of(&engine)),
            engine: Mutex::new(engine),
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
        *report = Report::of(&engine);
        Ok(result)
    }

    /// See [`Engine::weights`].
    #[cfg(feature = "weights")]
    pub fn weights(&self, game: GameKind) -> Weights {
        lock(&self.shared.report).weights[game as usize].clone()
    }

    /// See [`Engine::set_weights`].
    pub fn set_weights(&self, weights: &[Weights]) -> Result<()> {
        self.change(|engine| {
            weights.iter().for_each(|it| engine.set_weights(it.clone()));
            Ok(())
        })
    }

    /// See [`Engine::reset`].
    pub fn reset(&self, seed: u64) -> Result<()> {
        self.change(|engine| {
            engine.reset(seed);
            Ok(())
        })
    }

    /// Searches on this thread. `stops` is [`SharedEngine::stops`] as of the asking, so that a
    /// stop is not lost while the caller waits for its turn.
    pub fn run(
        &self,
        query: &Query,
        stops: u64,
        monitor: &mut dyn Monitor,
    ) -> Result<Vec<SearchResult>> {
        self.shared.idle_report()?.clear(true);
        Ok(self.shared.search(query, stops, monitor).look()?.to_vec())
    }

    /// [`Engine::evaluate`], in the manner of [`SharedEngine::run`].
    pub fn evaluate(
        &self,
        position: &Position,
        limits: Limits,
        stops: u64,
        monitor: &mut dyn Monitor,
    ) -> Result<f32> {
        self.shared.idle_report()?.clear(true);
        self.shared.occupy(stops, monitor, |engine, it| engine.evaluate(position, limits, it)).0
    }

    /// Searches on a new thread.
    pub fn start(&self, query: Query) -> Result<()> {
        // The worker waits for this lock, so nothing changes unless its thread can be made.
        let mut report = self.shared.idle_report()?;
        let (shared, stops) = (Arc::clone(&self.shared), self.stops());
        let worker = Runner::start(move |_| {
            drop(lock(&shared.report));
            drop(shared.search(&query, stops, &mut ()));
            Ok(())
        })?;
        report.clear(true);
        *lock(&self.worker) = Some(worker);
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
    }
}
