//! What `stalemaze.Engine` wraps. The wrapper makes threads take turns.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, TryLockError};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use stalemaze_engine::{Engine, Error, Monitor, SearchResult};

use super::args::{self, Arg};
use super::error::{Result, guard};
use super::monitor::{Signals, interruptible};

/// The fields of `stalemaze.SearchResult`, in order.
type Line = (String, f64, bool, Vec<String>, u64, u32, f64);

fn to_line(result: &SearchResult) -> Line {
    let line = result.line.iter().map(ToString::to_string).collect();
    let SearchResult { mv, value, proven, nodes, depth, time, .. } = *result;
    (mv.to_string(), value.into(), proven, line, nodes, depth, time.as_secs_f64())
}

struct SearchMonitor<'a> {
    signals: &'a mut Signals,
    stops: &'a AtomicU64,
    stops_before: u64,
    progress: Option<Py<PyAny>>,
}

impl Monitor for SearchMonitor<'_> {
    fn should_stop(&mut self) -> bool {
        self.stops.load(Ordering::Relaxed) != self.stops_before || self.signals.should_stop()
    }

    fn progress(&mut self, lines: &[SearchResult]) {
        if let Some(callback) = &self.progress {
            let lines: Vec<Line> = lines.iter().map(to_line).collect();
            self.signals.call(|py| callback.call1(py, (lines,)).map(drop));
        }
    }
}

#[pyclass(module = "stalemaze._native", frozen)]
struct Searcher {
    engine: Mutex<Engine>,
    /// Calls of `stop`. A count rather than a flag, so that no search has to clear it and
    /// thereby lose a stop that was meant for it.
    stops: AtomicU64,
}

impl Searcher {
    fn engine(&self) -> stalemaze_engine::Result<MutexGuard<'_, Engine>> {
        match self.engine.try_lock() {
            Ok(engine) => Ok(engine),
            Err(TryLockError::WouldBlock) => Err(Error::InvalidState(
                "the engine is searching: a progress callback may only call stop()".into(),
            )),
            Err(TryLockError::Poisoned(panicked)) => {
                self.engine.clear_poison();
                let mut engine = panicked.into_inner();
                let seed = engine.options().seed;
                engine.reset(seed);
                Ok(engine)
            }
        }
    }
}

#[pymethods]
impl Searcher {
    #[new]
    fn new(py: Python<'_>, options: Arg) -> Result<Self> {
        let options = args::engine_options(options)?;
        let engine = interruptible(py, |_| Engine::new(options))?;
        Ok(Searcher { engine: Mutex::new(engine), stops: AtomicU64::new(0) })
    }

    fn options<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyDict>> {
        let (options, fields) = (self.engine()?.options(), PyDict::new(py));
        fields.set_item("threads", options.threads)?;
        fields.set_item("hash_mb", options.hash_mb)?;
        fields.set_item("level", options.level)?;
        fields.set_item("seed", options.seed)?;
        fields.set_item("algorithm", options.algorithm.name())?;
        Ok(fields)
    }

    fn reset(&self, py: Python<'_>, seed: Arg) -> Result<()> {
        let seed = args::int("seed", seed)?;
        interruptible(py, |_| self.engine().map(|mut engine| engine.reset(seed)))
    }

    fn stop(&self) {
        self.stops.fetch_add(1, Ordering::Relaxed);
    }

    fn stops(&self) -> u64 {
        self.stops.load(Ordering::Relaxed)
    }

    /// Runs the engine's method of that name.
    fn run(
        &self,
        method: &str,
        position: Arg,
        limits: [Option<Bound<'_, PyAny>>; 3],
        count: Arg,
        progress: Option<Py<PyAny>>,
        stops_before: u64,
    ) -> Result<Vec<Line>> {
        guard(|| {
            let (py, [time, nodes, depth]) = (position.py(), limits);
            let position = args::position("position", position)?;
            let limits = args::limits(time.as_ref(), nodes.as_ref(), depth.as_ref())?;
            let count = args::int("count", count)?;
            let lines = interruptible(py, |signals| {
                let mut engine = self.engine()?;
                let watch =
                    &mut SearchMonitor { signals, stops: &self.stops, stops_before, progress };
                match method {
                    "search" => Ok(vec![engine.search_monitored(&position, limits, watch)?]),
                    "solve" => Ok(vec![engine.solve_monitored(&position, limits, watch)?]),
                    _ => engine.analyse_monitored(&position, limits, count, watch),
                }
            })?;
            Ok(lines.iter().map(to_line).collect())
        })
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Searcher>()
}
