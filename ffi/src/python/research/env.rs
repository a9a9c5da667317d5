//! The games behind `VectorEnv`.

use std::sync::Mutex;

use numpy::Element;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use stalemaze_engine::arrays::{self, Entry};
use stalemaze_engine::batch::{Buffers, EnvOptions, Episode, Opponent, VectorEnv, game_seed};

use super::arrays::{player, positions};
use super::exclusive;
use super::numpy_args::{Input, Output, holds_bytes};
use super::starts::PyStarts;
use crate::python::args::{self, Arg, wrong_type};
use crate::python::error::{Result, guard, value_error};
use crate::python::monitor::interruptible;
use crate::python::position::PyPosition;

fn opponent(value: Arg) -> Result<Option<Opponent>> {
    let expected = "None, \"random\" or a level from 1 to 10";
    if value.is_none() {
        Ok(None)
    } else if value.hasattr("__index__")? {
        Ok(Some(Opponent::Level(args::int("opponent", value)?)))
    } else if !value.is_instance_of::<PyString>() {
        Err(wrong_type("opponent", expected, value))
    } else if value.eq("random")? {
        Ok(Some(Opponent::Random))
    } else {
        Err(value_error(format!("opponent must be {expected}")))
    }
}

fn env_options(settings: Arg) -> Result<EnvOptions> {
    let mut options = EnvOptions::default();
    options.threads = args::int("threads", &settings.get_item("threads")?)?;
    options.opponent = opponent(&settings.get_item("opponent")?)?;
    options.player = player(&settings.get_item("player")?)?;
    options.shaping = args::float("shaping", &settings.get_item("shaping")?)? as f32;
    options.discount = args::float("discount", &settings.get_item("discount")?)? as f32;
    options.forfeit = args::boolean("forfeit", &settings.get_item("forfeit")?)?;
    Ok(options)
}

fn seeds(values: Arg) -> Result<Vec<u64>> {
    values.try_iter()?.map(|seed| args::int("seed", &seed?)).collect()
}

/// Games that step together.
#[pyclass(module = "stalemaze._native.research", frozen)]
pub struct Batch(Mutex<VectorEnv>);

#[pymethods]
impl Batch {
    /// `seed` is one for the batch, or a list of `count` that makes each game a batch of its own.
    #[new]
    fn new(starts: &PyStarts, count: Arg, seed: Arg, settings: Arg) -> Result<Self> {
        let (py, starts, options) = (count.py(), starts.0.clone(), env_options(settings)?);
        let count: usize = args::int("count", count)?;
        let listed = seed.is_instance_of::<PyList>();
        let seeds = if listed { seeds(seed)? } else { vec![args::int("seed", seed)?] };
        let seeds = (0..count).map(|index| match listed {
            true => game_seed(seeds[index], 0),
            false => game_seed(seeds[0], index as u64),
        });
        let env =
            interruptible(py, |signals| VectorEnv::with_seeds(starts, seeds, options, signals))?;
        Ok(Batch(Mutex::new(env)))
    }

    #[staticmethod]
    fn resume(starts: &PyStarts, positions: Arg, seeds: Arg, settings: Arg) -> Result<Self> {
        guard(|| {
            let pairs = self::positions(positions)?.into_iter().zip(self::seeds(seeds)?);
            let episodes = pairs.map(|(position, seed)| Episode { position, seed }).collect();
            let env = VectorEnv::resume(starts.0.clone(), episodes, env_options(settings)?)?;
            Ok(Batch(Mutex::new(env)))
        })
    }

    fn positions(&self) -> Result<Vec<PyPosition>> {
        Ok(exclusive(&self.0)?.positions().copied().map(PyPosition).collect())
    }

    fn seeds(&self) -> Result<Vec<u64>> {
        Ok(exclusive(&self.0)?.episodes().iter().map(|game| game.seed).collect())
    }

    fn players(&self) -> Result<Vec<i8>> {
        Ok(exclusive(&self.0)?.positions().map(|position| position.side() as i8).collect())
    }

    /// Fills `out["obs"]`, `out["mask"]` and `out["player"]`.
    fn observe(&self, out: Arg) -> Result<()> {
        let write = if holds_bytes(&out.get_item("obs")?) { observe::<u8> } else { observe::<f32> };
        guard(|| write(&mut *exclusive(&self.0)?, out))
    }

    /// Fills the arrays in `out`, and returns the last positions of the games that ended with
    /// their observations, in an array from `allocate(rows)`.
    fn step<'py>(&self, actions: Arg, out: Arg, allocate: Arg<'_, 'py>) -> Result<Ended<'py>> {
        let run = if holds_bytes(&out.get_item("obs")?) { step::<u8> } else { step::<f32> };
        guard(|| run(&mut *exclusive(&self.0)?, actions, out, allocate))
    }
}

type Ended<'py> = (Bound<'py, PyAny>, Vec<PyPosition>);

fn observe<T: Element + Entry>(env: &mut VectorEnv, out: Arg) -> Result<()> {
    let mut obs = Output::<T>::named("obs", out)?;
    let (mut mask, mut player) = (Output::named("mask", out)?, Output::named("player", out)?);
    let (obs, mask, player) = (obs.slice()?, mask.slice()?, player.slice()?);
    Ok(out.py().detach(move || env.observe(obs, mask, player))?)
}

fn step<'py, T: Element + Entry>(
    env: &mut VectorEnv,
    actions: Arg,
    out: Arg,
    allocate: Arg<'_, 'py>,
) -> Result<Ended<'py>> {
    let actions = Input::<i64>::new("actions", actions)?;
    let (mut obs, mut mask) = (Output::<T>::named("obs", out)?, Output::named("mask", out)?);
    let (mut player, mut reward) = (Output::named("player", out)?, Output::named("reward", out)?);
    let mut terminated = Output::named("terminated", out)?;
    let mut truncated = Output::named("truncated", out)?;
    let buffers = Buffers {
        obs: obs.slice()?,
        mask: mask.slice()?,
        player: player.slice()?,
        reward: reward.slice()?,
        terminated: terminated.slice()?,
        truncated: truncated.slice()?,
    };
    let actions = actions.slice()?;
    let finished = interruptible(out.py(), |signals| env.step(actions, buffers, signals))?;
    let final_obs = allocate.call1((finished.len(),))?;
    let mut rows = Output::<T>::new("final_obs", &final_obs)?;
    for (game, row) in finished.iter().zip(rows.slice()?.chunks_mut(env.layout().observation_len()))
    {
        arrays::write_observation(&game.position, game.player, row)?;
    }
    Ok((final_obs, finished.iter().map(|game| PyPosition(game.position)).collect()))
}
