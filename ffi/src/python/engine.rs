//! What `stalemaze.Engine` wraps. The wrapper makes threads take turns.

use std::io;
use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use stalemaze_engine::bindings::{Checkpoint, Goal, Query, SharedEngine, lock};
use stalemaze_engine::{GameKind, Move, SolveOptions, Weights, ugi};

use super::args::{self, Arg};
use super::effects::{Line, to_line};
use super::error::{Result, guard, value_error};
use super::monitor::interruptible;
use super::position::PyPosition;
use super::weights::PyWeights;

/// An engine, the user's weights in it, and the checkpoint of a proof that it shares.
#[pyclass(module = "stalemaze._native", frozen)]
struct Searcher(SharedEngine, Vec<Weights>, Mutex<Option<Checkpoint>>);

#[pymethods]
impl Searcher {
    #[new]
    fn new(py: Python<'_>, options: Arg) -> Result<Self> {
        let (options, weights) = (args::engine_options(options)?, PyWeights::read_option(options)?);
        let engine = interruptible(py, |signals| SharedEngine::new(options, signals))?;
        engine.set_weights(&weights)?;
        Ok(Searcher(engine, weights, Mutex::default()))
    }

    fn options<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyDict>> {
        let (options, fields) = (self.0.options(), PyDict::new(py));
        fields.set_item("threads", options.threads)?;
        fields.set_item("hash_mb", options.hash_mb)?;
        fields.set_item("level", options.level)?;
        fields.set_item("seed", options.seed)?;
        fields.set_item("algorithm", options.algorithm.name())?;
        if !self.1.is_empty() {
            fields.set_item("weights", PyTuple::new(py, self.1.iter().cloned().map(PyWeights))?)?;
        }
        Ok(fields)
    }

    fn weights(&self) -> Vec<PyWeights> {
        GameKind::ALL.iter().map(|&game| PyWeights(self.0.weights(game))).collect()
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

    fn set_level(&self, level: Arg) -> Result<()> {
        let level = args::int("level", level)?;
        guard(|| Ok(self.0.change(|engine| engine.set_level(level))?))
    }

    /// Runs the engine's method of that name, with the keywords that it was called with.
    fn run(
        &self,
        method: &str,
        position: Arg,
        keywords: Arg,
        progress: Option<Py<PyAny>>,
        stops: u64,
    ) -> Result<Vec<Line>> {
        guard(|| {
            let (py, position) = (position.py(), PyPosition::read("position", position)?);
            let goal = match method {
                "search" => Goal::Move,
                "solve" => Goal::Proof(read_solve_options(keywords)?),
                "solve_moves" => Goal::EveryMove(read_solve_options(keywords)?),
                _ => Goal::BestMoves(args::entry(keywords, "count", args::int)?),
            };
            let moves = args::optional(keywords, "moves", read_moves)?;
            let query = Query::new(&position, args::limits(keywords)?, goal, moves.as_deref())?;
            let lines = interruptible(py, |signals| {
                signals.on_progress = progress;
                self.0.run(&query, stops, signals)
            })?;
            Ok(lines.iter().map(to_line).collect())
        })
    }

    fn evaluate(&self, position: Arg, keywords: Arg, stops: u64) -> Result<f32> {
        let (py, position) = (position.py(), PyPosition::read("position", position)?);
        let limits = args::limits(keywords)?;
        interruptible(py, |signals| self.0.evaluate(&position, limits, stops, signals))
    }

    fn proof_parts(
        &self,
        position: &Bound<'_, PyPosition>,
        wanted: usize,
    ) -> Result<Vec<PyPosition>> {
        let (py, position) = (position.py(), position.get().0);
        let parts = interruptible(py, |signals| {
            self.0.change(|it| it.proof_parts(&position, wanted, signals))
        })?;
        Ok(parts.into_iter().map(PyPosition).collect())
    }

    /// With the result of `part`, which was the last search's position.
    fn export_proof(
        &self,
        py: Python<'_>,
        position: &PyPosition,
        part: Option<&PyPosition>,
    ) -> Result<Vec<u8>> {
        let last = self.0.seen();
        let solved = part.map(|part| &part.0).zip(last.first());
        interruptible(py, |_| self.0.change(|engine| engine.export_proof(&position.0, solved)))
    }

    fn import_proof(&self, position: &PyPosition, progress: &[u8]) -> Result<()> {
        guard(|| Ok(self.0.change(|engine| engine.import_proof(&position.0, progress))?))
    }

    /// Claims the checkpoint of a shared proof until `close_checkpoint`.
    fn open_checkpoint(&self, position: &PyPosition, path: Arg) -> Result<()> {
        let (py, path) = (path.py(), args::path("checkpoint", path)?);
        let resumed =
            interruptible(py, |_| self.0.change(|it| it.resume_proof(&position.0, &path)));
        *lock(&self.2) = Some(resumed?);
        Ok(())
    }

    /// Saves it, if there is one.
    fn save_checkpoint(&self, py: Python<'_>) -> Result<()> {
        interruptible(py, |_| match &mut *lock(&self.2) {
            Some(checkpoint) => self.0.change(|engine| engine.save_proof(checkpoint)),
            None => Ok(()),
        })
    }

    fn close_checkpoint(&self) {
        lock(&self.2).take();
    }
}

fn read_solve_options(keywords: Arg) -> Result<SolveOptions> {
    let mut options = SolveOptions::default();
    options.shortest = args::entry(keywords, "shortest", args::boolean)?;
    options.checkpoint = args::optional(keywords, "checkpoint", args::path)?;
    Ok(options)
}

fn read_moves(name: &str, moves: Arg) -> Result<Vec<Move>> {
    /// Far more than any position has, so that an endless iterable is refused.
    const MOST: usize = 10_000;
    let items = moves.try_iter().ok().filter(|_| !moves.is_instance_of::<PyString>());
    let items = items.ok_or_else(|| args::wrong_type(name, "a list of moves", moves))?;
    let moves: Vec<Move> = items.take(MOST + 1).map(|it| args::mv(&it?)).collect::<Result<_>>()?;
    if moves.len() > MOST {
        return Err(value_error(format!("{name} may list at most {MOST} moves")));
    }
    Ok(moves)
}

/// Speaks UGI on the process's standard input and output.
#[pyfunction]
fn serve_ugi(py: Python<'_>) -> Result<()> {
    guard(|| Ok(py.detach(|| ugi::serve(io::stdin().lock(), io::stdout()))?))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(serve_ugi, module)?)?;
    module.add_class::<Searcher>()
}
