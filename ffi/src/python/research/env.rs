//! The games behind `VectorEnv`.

use std::sync::Mutex;

use numpy::Element;
use pyo3::prelude::*;
use pyo3::types::PyList;
use stalemaze_engine::arrays::{self, Entry};
use stalemaze_engine::batch::{Buffers, EnvOptions, Episode, VectorEnv, game_seed};

use super::arrays::{player, positions};
use super::exclusive;
use super::numpy_args::{Input, Output, holds_bytes};
use super::starts::PyStarts;
use crate::python::args::{self, Arg};
use crate::python::entrant::{Abort, entrant};
use crate::python::error::{Result, guard};
use crate::python::monitor::{callback, interruptible};
use crate::python::position::PyPosition;

/// The options, and where their opponents leave an exception.
fn options(settings: Arg, opponents: Arg) -> Result<(EnvOptions, Abort)> {
    let abort = Abort::on_any_exception();
    let mut options = EnvOptions::default();
    options.threads = args::entry(settings, "threads", args::int)?;
    options.player = args::optional(settings, "player", player)?;
    options.shaping = args::entry(settings, "shaping", args::float)? as f32;
    options.discount = args::entry(settings, "discount", args::float)? as f32;
    options.forfeit = args::entry(settings, "forfeit", args::boolean)?;
    options.opponents =
        opponents.try_iter()?.map(|it| entrant(&it?, &abort)).collect::<Result<_>>()?;
    Ok((options, abort))
}

fn seeds(values: Arg) -> Result<Vec<u64>> {
    let read = |seed: PyResult<Bound<PyAny>>| {
        values.py().check_signals()?;
        args::int("seed", &seed?)
    };
    values.try_iter()?.map(read).collect()
}

/// Games that step together.
#[pyclass(module = "stalemaze._native.research", frozen)]
pub struct Batch(Mutex<VectorEnv>, Abort);

#[pymethods]
impl Batch {
    /// `seed` is one for the batch, or a list of `count` that makes each game a batch of its own.
    /// `positions` is empty, or has a start for each game.
    #[new]
    fn new(
        starts: &PyStarts,
        settings: Arg,
        opponents: Arg,
        count: Arg,
        seed: Arg,
        positions: Arg,
    ) -> Result<Self> {
        let ((options, abort), positions) =
            (options(settings, opponents)?, self::positions(positions)?);
        let count: usize = args::int("count", count)?;
        let listed = seed.is_instance_of::<PyList>();
        let seeds = if listed { seeds(seed)? } else { vec![args::int("seed", seed)?] };
        let seeds = (0..count).map(|index| match listed {
            true => game_seed(seeds[index], 0),
            false => game_seed(seeds[0], index as u64),
        });
        let env = interruptible(seed.py(), |signals| {
            VectorEnv::begin(starts.0.clone(), options, seeds, &positions, signals)
        });
        Ok(Batch(Mutex::new(abort.or(env)?), abort))
    }

    #[staticmethod]
    fn resume(
        starts: &PyStarts,
        settings: Arg,
        opponents: Arg,
        positions: Arg,
        seeds: Arg,
    ) -> Result<Self> {
        guard(|| {
            let pairs = self::positions(positions)?.into_iter().zip(self::seeds(seeds)?);
            let games: Vec<_> = pairs.map(|(position, seed)| Episode { position, seed }).collect();
            let (options, abort) = options(settings, opponents)?;
            Ok(Batch(Mutex::new(VectorEnv::resume(starts.0.clone(), options, &games)?), abort))
        })
    }

    fn replace(&self, indices: Vec<usize>, other: &Batch) -> Result<()> {
        guard(|| {
            exclusive(&self.0)?.replace(&indices, &*exclusive(&other.0)?);
            Ok(())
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

    fn opponents(&self) -> Result<Vec<usize>> {
        Ok(exclusive(&self.0)?.opponents().collect())
    }

    /// Fills `out["obs"]`, `out["mask"]` and `out["player"]`.
    fn observe(&self, out: Arg) -> Result<()> {
        let write = if holds_bytes(&out.get_item("obs")?) { observe::<u8> } else { observe::<f32> };
        guard(|| write(&mut *exclusive(&self.0)?, out))
    }

    /// Fills the arrays in `out`, and returns the last positions of the games that ended with
    /// their observations, in an array from `allocate(rows)`.
    fn step<'py>(
        &self,
        actions: Arg,
        waiting: Vec<usize>,
        next_seeds: Option<Arg>,
        out: Arg,
        allocate: Arg<'_, 'py>,
    ) -> Result<Ended<'py>> {
        let run = if holds_bytes(&out.get_item("obs")?) { step::<u8> } else { step::<f32> };
        let env = &mut *exclusive(&self.0)?;
        let seeds = next_seeds.map(|it| Input::new("seeds", it)).transpose()?;
        env.set_next_seeds(seeds.as_ref().map_or(Ok(&[][..]), Input::slice)?);
        self.1.or(guard(|| run(env, actions, &waiting, out, allocate)))
    }
}

type Ended<'py> = (Bound<'py, PyAny>, Vec<PyPosition>);

fn observe<T: Element + Entry>(env: &mut VectorEnv, out: Arg) -> Result<()> {
    let mut obs = Output::<T>::named("obs", out)?;
    let (mut mask, mut player) = (Output::named("mask", out)?, Output::named("player", out)?);
    let (obs, mask, player) = (obs.slice()?, mask.slice()?, player.slice()?);
    interruptible(out.py(), move |signals| env.observe_monitored(obs, mask, player, signals))
}

fn step<'py, T: Element + Entry>(
    env: &mut VectorEnv,
    actions: Arg,
    waiting: &[usize],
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
    let finished =
        interruptible(out.py(), |signals| env.step_except(actions, waiting, buffers, signals))?;
    let final_obs = callback::call(allocate, (finished.len(),))?;
    let mut rows = Output::<T>::new("final_obs", &final_obs)?;
    for (game, row) in finished.iter().zip(rows.slice()?.chunks_mut(env.layout().observation_len()))
    {
        arrays::write_observation(&game.position, game.player, row)?;
    }
    Ok((final_obs, finished.iter().map(|game| PyPosition(game.position)).collect()))
}
