//! An `Agent` as a player: a tree for each game in progress, and one batch for them all.
//!
//! Each game has an agent of its own, so that it goes as it would have gone alone.

use std::collections::HashMap;

use pyo3::prelude::*;
use stalemaze_engine::self_play::{Agent, AgentOptions, Guided};

use super::numpy_args::{Input, Output};
use super::search::tree_options;
use crate::python::args::Arg;
use crate::python::error::{Result, guard};
use crate::python::monitor::interruptible;
use crate::python::position::PyPosition;

#[pyclass(module = "stalemaze._native.research")]
pub struct AgentSlots {
    options: AgentOptions,
    /// By slot, each with its seed.
    agents: HashMap<usize, (u64, Agent)>,
    /// The slots that have a row in the batch.
    waiting: Vec<usize>,
}

fn agent_in(agents: &mut HashMap<usize, (u64, Agent)>, slot: usize) -> &mut Agent {
    &mut agents.get_mut(&slot).expect("a search was started in this slot").1
}

#[pymethods]
impl AgentSlots {
    #[new]
    fn new(settings: Arg) -> Result<Self> {
        let options = tree_options(settings)?;
        Ok(AgentSlots { options, agents: HashMap::new(), waiting: Vec::new() })
    }

    /// Starts a search for each slot, seed and position. A new seed begins a new game.
    fn start(&mut self, turns: Vec<(usize, u64, PyRef<PyPosition>)>) -> Result<()> {
        self.waiting = turns.iter().map(|turn| turn.0).collect();
        guard(|| {
            for (slot, seed, position) in turns {
                if self.agents.get(&slot).is_none_or(|(last, _)| *last != seed) {
                    self.agents.insert(slot, (seed, Agent::new(self.options, seed)?));
                }
                agent_in(&mut self.agents, slot).start(&[position.0], false)?;
            }
            Ok(())
        })
    }

    fn request(&mut self, obs: Arg, mask: Arg) -> Result<usize> {
        let (py, mut obs, mut mask) =
            (obs.py(), Output::new("obs", obs)?, Output::new("mask", mask)?);
        let (obs, mask) = (obs.slice()?, mask.slice()?);
        interruptible(py, |signals| {
            for slot in std::mem::take(&mut self.waiting) {
                let (agent, row) = (agent_in(&mut self.agents, slot), self.waiting.len());
                let (obs_len, actions) =
                    (agent.layout().observation_len(), agent.layout().actions());
                let (obs, mask) =
                    (&mut obs[row * obs_len..][..obs_len], &mut mask[row * actions..][..actions]);
                if agent.request_monitored(obs, mask, signals)? == 1 {
                    self.waiting.push(slot);
                }
            }
            Ok(self.waiting.len())
        })
    }

    fn respond(&mut self, priors: Arg, values: Arg) -> Result<()> {
        let (priors, values) = (Input::new("priors", priors)?, Input::new("values", values)?);
        let (priors, values) = (priors.slice()?, values.slice()?);
        guard(|| {
            let rows = priors.chunks(priors.len() / values.len()).zip(values);
            for (&slot, (priors, &value)) in self.waiting.iter().zip(rows) {
                agent_in(&mut self.agents, slot).respond(priors, &[value])?;
            }
            Ok(())
        })
    }

    /// The move in a slot, with its value and its simulations.
    fn decide(&mut self, slot: usize) -> Result<(String, f32, u32)> {
        guard(|| {
            let decision = agent_in(&mut self.agents, slot).decide()?.swap_remove(0);
            Ok((decision.mv.to_string(), decision.value, self.options.simulations))
        })
    }
}
