//! Guided tree search and self-play. Python calls the network between `request` and `respond`.

use std::sync::Mutex;

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use stalemaze_engine::self_play::{Agent, AgentOptions, Guided, PlayedGame, SelfPlay};

use super::arrays::positions;
use super::exclusive;
use super::numpy_args::{Input, Output};
use super::starts::PyStarts;
use crate::python::args::{self, Arg};
use crate::python::error::{Result, guard};
use crate::python::monitor::interruptible;
use crate::python::move_text::move_text;

pub fn tree_options(settings: Arg) -> Result<AgentOptions> {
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

fn request(work: &Mutex<impl Guided + Send>, obs: Arg, mask: Arg) -> Result<usize> {
    guard(|| {
        let (py, work) = (obs.py(), &mut *exclusive(work)?);
        let (mut obs, mut mask) = (Output::new("obs", obs)?, Output::new("mask", mask)?);
        let (obs, mask) = (obs.slice()?, mask.slice()?);
        interruptible(py, |signals| work.request_monitored(obs, mask, signals))
    })
}

fn respond(work: &Mutex<impl Guided>, priors: Arg, values: Arg) -> Result<()> {
    guard(|| {
        let (priors, values) = (Input::new("priors", priors)?, Input::new("values", values)?);
        Ok(exclusive(work)?.respond(priors.slice()?, values.slice()?)?)
    })
}

/// One tree for each of many positions.
#[pyclass(name = "Agent", module = "stalemaze._native.research", frozen)]
pub struct PyAgent(Mutex<Agent>);

#[pymethods]
impl PyAgent {
    #[new]
    fn new(settings: Arg, seed: Arg) -> Result<Self> {
        guard(|| {
            Ok(Self(Mutex::new(Agent::new(tree_options(settings)?, args::int("seed", seed)?)?)))
        })
    }

    fn start(&self, positions: Arg, explore: Arg) -> Result<()> {
        let (positions, explore) =
            (self::positions(positions)?, args::boolean("explore", explore)?);
        guard(|| Ok(exclusive(&self.0)?.start(&positions, explore)?))
    }

    fn request(&self, obs: Arg, mask: Arg) -> Result<usize> {
        request(&self.0, obs, mask)
    }

    fn respond(&self, priors: Arg, values: Arg) -> Result<()> {
        respond(&self.0, priors, values)
    }

    /// Fills the zeroed arrays `action`, `value`, `policy` and `visits`, and returns the moves.
    fn decide<'py>(&self, out: Arg<'_, 'py>) -> Result<Vec<Bound<'py, PyString>>> {
        guard(|| {
            let mut agent = exclusive(&self.0)?;
            let (decisions, width) = (agent.decide()?, agent.layout().actions());
            let (mut action, mut value) =
                (Output::named("action", out)?, Output::named("value", out)?);
            let (mut policy, mut visits) =
                (Output::named("policy", out)?, Output::named("visits", out)?);
            let (action, value) = (action.slice()?, value.slice()?);
            let (policy, visits) = (policy.slice()?, visits.slice()?);
            for (row, decision) in decisions.iter().enumerate() {
                (action[row], value[row]) = (decision.action as i32, decision.value);
                for branch in &decision.branches {
                    policy[row * width + branch.action] = branch.policy;
                    visits[row * width + branch.action] = branch.visits as i32;
                }
            }
            Ok(decisions.iter().map(|decision| move_text(out.py(), decision.mv)).collect())
        })
    }
}

/// Games of a guided search against itself.
#[pyclass(name = "SelfPlay", module = "stalemaze._native.research", frozen)]
pub struct PySelfPlay(Mutex<SelfPlay>);

#[pymethods]
impl PySelfPlay {
    #[new]
    fn new(
        starts: &PyStarts,
        games: (u64, u64),
        batch_size: Arg,
        seed: u64,
        settings: Arg,
    ) -> Result<Self> {
        guard(|| {
            let (batch_size, options) =
                (args::int("batch_size", batch_size)?, tree_options(settings)?);
            let play =
                SelfPlay::new(starts.0.clone(), games.0..games.1, batch_size, seed, options)?;
            Ok(Self(Mutex::new(play)))
        })
    }

    fn request(&self, obs: Arg, mask: Arg) -> Result<usize> {
        request(&self.0, obs, mask)
    }

    fn respond(&self, priors: Arg, values: Arg) -> Result<()> {
        respond(&self.0, priors, values)
    }

    /// The games that have ended since the last call, each as the fields of a `Transcript`.
    fn take_finished<'py>(&self, py: Python<'py>) -> Result<Vec<Bound<'py, PyTuple>>> {
        guard(|| exclusive(&self.0)?.take_finished().map(|game| transcript(py, game)).collect())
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
