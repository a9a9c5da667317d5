//! What `stalemaze.Engine` wraps. The wrapper makes threads take turns.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use stalemaze_engine::bindings::{Goal, Request, SharedEngine};
use stalemaze_engine::{Monitor, SearchResult};

use super::args::{self, Arg};
use super::error::{Result, guard};
use super::monitor::{Signals, interruptible};
use super::position::PyPosition;

/// The fields of `stalemaze.SearchResult`, in order.
type Line = (String, f64, bool, Vec<String>, u64, u32, f64);

fn to_line(result: &SearchResult) -> Line {
    let line = result.line.iter().map(ToString::to_string).collect();
    let SearchResult { mv, value, proven, nodes, depth, time, .. } = *result;
    (mv.to_string(), value.into(), proven, line, nodes, depth, time.as_secs_f64())
}

struct SearchMonitor<'a> {
    signals: &'a mut Signals,
    progress: Option<Py<PyAny>>,
}

impl Monitor for SearchMonitor<'_> {
    fn should_stop(&mut self) -> bool {
        self.signals.should_stop()
    }

    fn progress(&mut self, lines: &[SearchResult]) {
        if let Some(callback) = &self.progress {
            let lines: Vec<Line> = lines.iter().map(to_line).collect();
            self.signals.call(|py| callback.call1(py, (lines,)).map(drop));
        }
    }
}

#[pyclass(module = "stalemaze._native", frozen)]
struct Searcher(SharedEngine);

#[pymethods]
impl Searcher {
    #[new]
    fn new(py: Python<'_>, options: Arg) -> Result<Self> {
        let options = args::engine_options(options)?;
        interruptible(py, |_| SharedEngine::new(options)).map(Searcher)
    }

    fn options<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyDict>> {
        let (options, fields) = (self.0.options(), PyDict::new(py));
        fields.set_item("threads", options.threads)?;
        fields.set_item("hash_mb", options.hash_mb)?;
        fields.set_item("level", options.level)?;
        fields.set_item("seed", options.seed)?;
        fields.set_item("algorithm", options.algorithm.name())?;
        Ok(fields)
    }

    fn reset(&self, py: Python<'_>, seed: Arg) -> Result<()> {
        let seed = args::int("seed", seed)?;
        interruptible(py, |_| self.0.reset(seed))
    }

    fn stop(&self) {
        self.0.stop();
    }

    fn stops(&self) -> u64 {
        self.0.stops()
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
            let position = PyPosition::read("position", position)?;
            let limits = args::limits(time.as_ref(), nodes.as_ref(), depth.as_ref())?;
            let goal = match method {
                "search" => Goal::Move,
                "solve" => Goal::Proof,
                _ => Goal::BestMoves(args::int("count", count)?),
            };
            let request = Request::new(position, limits, goal, stops_before)?;
            let lines = interruptible(py, |signals| {
                self.0.run(request, &mut SearchMonitor { signals, progress })
            })?;
            Ok(lines.iter().map(to_line).collect())
        })
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Searcher>()
}
