//! An engine that one thread can search with while others watch and stop it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use stalemaze_engine::{Engine, EngineOptions, Limits, Monitor, Position, SearchResult};

use super::status::smz_status::{SMZ_INVALID_ARGUMENT, SMZ_INVALID_STATE, SMZ_RESOURCE_ERROR};
use super::status::{Result, catch_panic};

/// As much as a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

#[derive(Clone, Copy)]
pub(super) enum Goal {
    Move,
    BestMoves(usize),
    Proof,
}

/// A search that the engine will accept, so that a refusal never comes late.
pub(super) struct Task {
    position: Position,
    limits: Limits,
    goal: Goal,
}

impl Task {
    pub(super) fn new(position: Position, limits: Limits, goal: Goal) -> Result<Task> {
        limits.check()?;
        position.player_to_move()?;
        if let Goal::BestMoves(0) = goal {
            return Err(SMZ_INVALID_ARGUMENT.because("count must be at least 1, not 0"));
        }
        Ok(Task { position, limits, goal })
    }
}

/// What the watchers see. Its lock is only ever held briefly.
struct Report {
    options: EngineOptions,
    searching: bool,
    latest: Result<Vec<SearchResult>>,
    /// `latest` as of the last look, so that results read one by one belong together.
    seen: Vec<SearchResult>,
}

impl Report {
    fn look(&mut self) -> Result<usize> {
        self.seen = self.latest.clone()?;
        Ok(self.seen.len())
    }
}

struct Shared {
    engine: Mutex<Engine>,
    report: Mutex<Report>,
    finished: Condvar,
    stop: AtomicBool,
}

/// A panic has been reported as a status, and must not make the handle unusable too.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Monitor for &Shared {
    fn should_stop(&mut self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    fn progress(&mut self, lines: &[SearchResult]) {
        lock(&self.report).latest = Ok(lines.to_vec());
    }
}

impl Shared {
    fn idle_report(&self) -> Result<MutexGuard<'_, Report>> {
        let report = lock(&self.report);
        if report.searching {
            let message = "the engine is searching: call smz_engine_stop, then smz_engine_wait";
            return Err(SMZ_INVALID_STATE.because(message));
        }
        Ok(report)
    }

    fn begin(&self, report: &mut Report) {
        (report.searching, report.latest, report.seen) = (true, Ok(Vec::new()), Vec::new());
        self.stop.store(false, Ordering::Relaxed);
    }

    /// Searches, and returns the report while no other search can have begun.
    fn finish(mut self: &Self, task: Task) -> MutexGuard<'_, Report> {
        let Task { position, limits, goal } = task;
        let engine = &self.engine;
        let lines = catch_panic(|| {
            let mut engine = lock(engine);
            Ok(match goal {
                Goal::Move => vec![engine.search_monitored(&position, limits, &mut self)?],
                Goal::BestMoves(count) => {
                    engine.analyse_monitored(&position, limits, count, &mut self)?
                }
                Goal::Proof => vec![engine.solve_monitored(&position, limits, &mut self)?],
            })
        });
        let mut report = lock(&self.report);
        (report.searching, report.latest) = (false, lines);
        self.finished.notify_all();
        report
    }
}

pub(super) struct SharedEngine {
    shared: Arc<Shared>,
    worker: Mutex<Option<JoinHandle<()>>>,
}

impl SharedEngine {
    pub(super) fn new(options: EngineOptions) -> Result<SharedEngine> {
        let report = Report { options, searching: false, latest: Ok(Vec::new()), seen: Vec::new() };
        let shared = Shared {
            engine: Mutex::new(Engine::new(options)?),
            report: Mutex::new(report),
            finished: Condvar::new(),
            stop: AtomicBool::new(false),
        };
        Ok(SharedEngine { shared: Arc::new(shared), worker: Mutex::new(None) })
    }

    pub(super) fn options(&self) -> EngineOptions {
        lock(&self.shared.report).options
    }

    pub(super) fn reset(&self, seed: u64) -> Result<()> {
        let mut report = self.shared.idle_report()?;
        lock(&self.shared.engine).reset(seed);
        (report.options.seed, report.latest, report.seen) = (seed, Ok(Vec::new()), Vec::new());
        Ok(())
    }

    /// Searches on this thread.
    pub(super) fn run(&self, task: Task) -> Result<Vec<SearchResult>> {
        self.shared.begin(&mut *self.shared.idle_report()?);
        let mut report = self.shared.finish(task);
        report.look()?;
        Ok(report.seen.clone())
    }

    /// Searches on a new thread.
    pub(super) fn start(&self, task: Task) -> Result<()> {
        // The worker waits for this lock, so nothing changes unless its thread can be made.
        let mut report = self.shared.idle_report()?;
        let shared = Arc::clone(&self.shared);
        let work = move || {
            drop(lock(&shared.report));
            drop(shared.finish(task));
        };
        let builder = thread::Builder::new().name("stalemaze".into()).stack_size(STACK_BYTES);
        let worker = builder
            .spawn(work)
            .map_err(|cause| SMZ_RESOURCE_ERROR.because(format!("no search thread: {cause}")))?;
        self.shared.begin(&mut report);
        join(lock(&self.worker).replace(worker));
        Ok(())
    }

    /// Whether a search is running, and how many results there are to read.
    pub(super) fn poll(&self) -> Result<(bool, usize)> {
        let mut report = lock(&self.shared.report);
        Ok((report.searching, report.look()?))
    }

    pub(super) fn stop(&self) {
        self.shared.stop.store(true, Ordering::Relaxed);
    }

    /// The best result, once the search has ended.
    pub(super) fn wait(&self) -> Result<SearchResult> {
        let waited = self.shared.finished.wait_while(lock(&self.shared.report), |it| it.searching);
        let mut report = waited.unwrap_or_else(PoisonError::into_inner);
        report.look()?;
        let best = report.seen.first().cloned();
        best.ok_or_else(|| SMZ_INVALID_STATE.because("no search has been started"))
    }

    /// The results as of the last poll, wait or blocking search.
    pub(super) fn seen(&self) -> Vec<SearchResult> {
        lock(&self.shared.report).seen.clone()
    }
}

fn join(worker: Option<JoinHandle<()>>) {
    // The worker catches its own panics.
    let _ = worker.map(JoinHandle::join);
}

impl Drop for SharedEngine {
    fn drop(&mut self) {
        self.stop();
        join(lock(&self.worker).take());
    }
}
