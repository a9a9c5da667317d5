//! An `Agent` in a match: a tree for each game in progress, and one batch for them all.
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
    agents: HashMap<usize, Agent>,
    /// The slots that have a row in the batch.
    waiting: Vec<usize>,
}

fn agent_in(agents: &mut HashMap<usize, Agent>, slot: usize) -> &mut Agent {
    agents.get_mut(&slot).expect("the match began a game in this slot")
}

#[pymethods]
impl AgentSlots {
    #[new]
    fn new(settings: Arg) -> Result<Self> {
        let options = tree_options(settings)?;
        Ok(AgentSlots { options, agents: HashMap::new(), waiting: Vec::new() })
    }

    fn new_game(&mut self, slot: usize, seed: u64) -> Result<()> {
        self.agents.insert(slot, Agent::new(self.options, seed)?);
        Ok(())
    }

    fn start(&mut self, turns: Vec<(usize, PyRef<PyPosition>)>) -> Result<()> {
        self.waiting = turns.iter().map(|turn| turn.0).collect();
        let start = |(slot, at): &(_, PyRef<PyPosition>)| {
            agent_in(&mut self.agents, *slot).start(&[at.0], false)
        };
        guard(|| Ok(turns.iter().try_for_each(start)?))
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
