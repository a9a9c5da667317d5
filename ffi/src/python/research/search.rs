//! Guided tree search and self-play. Python calls the network between `request` and `respond`.
//!
//! Python never lets two calls share one of these objects.

use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use stalemaze_engine::Error;
use stalemaze_engine::bindings::filled;
use stalemaze_engine::self_play::{Agent, AgentOptions, Guided, PlayedGame, SelfPlay};

use super::arrays::positions;
use super::numpy_args::{Input, Output};
use super::starts::PyStarts;
use crate::python::args::{self, Arg};
use crate::python::error::{Result, guard};
use crate::python::monitor::interruptible;
use crate::python::move_text::move_text;

fn tree_options(settings: Arg) -> Result<AgentOptions> {
    let int = |name| args::entry(settings, name, args::int);
    let float = |name| args::entry(settings, name, args::float).map(|wide| wide as f32);
    let mut options = AgentOptions::default();
    options.algorithm = args::entry(settings, "algorithm", args::parsed)?;
    options.simulations = int("simulations")?;
    options.considered = int("considered")?;
    options.c_puct = float("c_puct")?;
    options.temperature = float("temperature")?;
    options.temperature_moves = args::optional(settings, "temperature_moves", args::int)?;
    options.noise = float("noise")?;
    options.noise_alpha = float("noise_alpha")?;
    options.reuse = args::entry(settings, "reuse", args::boolean)?;
    Ok(options)
}

fn request(work: &mut (dyn Guided + Send), obs: Arg, mask: Arg) -> Result<usize> {
    let (py, mut obs, mut mask) = (obs.py(), Output::new("obs", obs)?, Output::new("mask", mask)?);
    let (obs, mask) = (obs.slice()?, mask.slice()?);
    interruptible(py, |signals| work.request_monitored(obs, mask, signals))
}

fn respond(work: &mut dyn Guided, priors: Arg, values: Arg) -> Result<()> {
    let (priors, values) = (Input::new("priors", priors)?, Input::new("values", values)?);
    guard(|| Ok(work.respond(priors.slice()?, values.slice()?)?))
}

/// One tree for each of many positions.
#[pyclass(name = "Agent", module = "stalemaze._native.research")]
pub struct PyAgent(Agent);

#[pymethods]
impl PyAgent {
    #[new]
    fn new(settings: Arg, seed: Arg) -> Result<Self> {
        guard(|| Ok(Self(Agent::new(tree_options(settings)?, args::int("seed", seed)?)?)))
    }

    fn start(&mut self, positions: Arg, explore: Arg) -> Result<()> {
        let positions = self::positions(positions)?;
        guard(|| Ok(self.0.start(&positions, args::boolean("explore", explore)?)?))
    }

    /// Starts a search for each game's slot and seed.
    fn start_games(&mut self, games: Vec<(usize, u64)>, positions: Arg) -> Result<()> {
        guard(|| Ok(self.0.start_games(games, &self::positions(positions)?)?))
    }

    fn request(&mut self, obs: Arg, mask: Arg) -> Result<usize> {
        request(&mut self.0, obs, mask)
    }

    fn respond(&mut self, priors: Arg, values: Arg) -> Result<()> {
        respond(&mut self.0, priors, values)
    }

    /// The fields of `Decisions`.
    fn decide<'py>(&mut self, py: Python<'py>) -> Result<Bound<'py, PyTuple>> {
        let decisions = guard(|| Ok(self.0.decide()?))?;
        let (rows, width) = (decisions.len(), self.0.layout().actions());
        let mut policy = filled(rows * width, "the search").map_err(Error::from)?;
        let mut visits = filled(rows * width, "the search").map_err(Error::from)?;
        for (row, decision) in decisions.iter().enumerate() {
            for branch in &decision.branches {
                policy[row * width + branch.action] = branch.policy;
                visits[row * width + branch.action] = branch.visits as i32;
            }
        }
        let fields = (
            Vec::from_iter(decisions.iter().map(|decision| move_text(py, decision.mv))),
            PyArray1::from_iter(py, decisions.iter().map(|decision| decision.action as i32)),
            PyArray1::from_iter(py, decisions.iter().map(|decision| decision.value)),
            PyArray1::from_vec(py, policy).reshape([rows, width])?,
            PyArray1::from_vec(py, visits).reshape([rows, width])?,
        );
        Ok(fields.into_pyobject(py)?)
    }
}

/// Games of a guided search against itself.
#[pyclass(name = "SelfPlay", module = "stalemaze._native.research")]
pub struct PySelfPlay(SelfPlay);

#[pymethods]
impl PySelfPlay {
    #[new]
    fn new(
        starts: &PyStarts,
        span: (u64, u64),
        width: usize,
        seed: u64,
        settings: Arg,
    ) -> Result<Self> {
        let options = tree_options(settings)?;
        guard(|| Ok(Self(SelfPlay::new(starts.0.clone(), span.0..span.1, width, seed, options)?)))
    }

    fn request(&mut self, obs: Arg, mask: Arg) -> Result<usize> {
        request(&mut self.0, obs, mask)
    }

    fn respond(&mut self, priors: Arg, values: Arg) -> Result<()> {
        respond(&mut self.0, priors, values)
    }

    /// The games that have ended since the last call, each as the fields of a `Transcript`.
    fn take_finished<'py>(&mut self, py: Python<'py>) -> Result<Vec<Bound<'py, PyTuple>>> {
        guard(|| self.0.take_finished().map(|game| transcript(py, game)).collect())
    }
}

fn transcript(py: Python<'_>, mut game: PlayedGame) -> Result<Bound<'_, PyTuple>> {
    for decision in &mut game.decisions {
        decision.branches.sort_unstable_by_key(|branch| branch.action);
    }
    let (decisions, sides) = (&game.decisions, game.decisions.iter().map(|it| it.position.side()));
    let branches = decisions.iter().flat_map(|decision| &decision.branches);
    let fields = (
        game.number,
        game.seed,
        PyArray1::from_iter(py, decisions.iter().map(|decision| decision.action as i32)),
        PyArray1::from_iter(py, sides.clone().map(|side| side as i8)),
        PyArray1::from_iter(py, decisions.iter().map(|decision| decision.value)),
        PyArray1::from_iter(py, sides.map(|side| game.result.value_for(side))),
        PyArray1::from_iter(py, branches.map(|branch| branch.policy)),
    );
    Ok(fields.into_pyobject(py)?)
}
