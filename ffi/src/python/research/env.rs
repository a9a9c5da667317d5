//! The games behind `VectorEnv`.

use std::sync::{Mutex, MutexGuard};

use numpy::Element;
use pyo3::prelude::*;
use pyo3::types::PyList;
use stalemaze_engine::Error;
use stalemaze_engine::arrays::{self, Entry};
use stalemaze_engine::batch::{Buffers, EnvOptions, VectorEnv, game_seed};

use super::arrays::{player, positions};
use super::numpy_args::{Input, Output, holds_bytes};
use super::starts::PyStarts;
use crate::python::args::{self, Arg};
use crate::python::entrant::{Abort, entrant};
use crate::python::error::{Result, guard};
use crate::python::monitor::{callback, interruptible};
use crate::python::position::PyPosition;

fn options(settings: Arg, opponents: Arg, abort: &Abort) -> Result<EnvOptions> {
    let mut options = EnvOptions::default();
    options.threads = args::entry(settings, "threads", args::int)?;
    options.player = args::optional(settings, "player", player)?;
    options.shaping = args::entry(settings, "shaping", args::float)? as f32;
    options.discount = args::entry(settings, "discount", args::float)? as f32;
    options.forfeit = args::entry(settings, "forfeit", args::boolean)?;
    options.opponents =
        opponents.try_iter()?.map(|it| entrant(&it?, abort)).collect::<Result<_>>()?;
    Ok(options)
}

fn seeds(values: Arg) -> Result<Vec<u64>> {
    let read = |seed: PyResult<Bound<PyAny>>| {
        values.py().check_signals()?;
        args::int("seed", &seed?)
    };
    values.try_iter()?.map(read).collect()
}

/// Games that step together, and where their opponents leave an exception.
#[pyclass(module = "stalemaze._native.research", frozen)]
pub struct Batch(Mutex<VectorEnv>, Abort);

impl Batch {
    /// Refuses a second caller rather than making it wait while it holds the GIL.
    fn env(&self) -> Result<MutexGuard<'_, VectorEnv>> {
        let busy = "this object is in use by another call, or a bug left it unusable";
        Ok(self.0.try_lock().map_err(|_| Error::InvalidState(busy.into()))?)
    }
}

#[pymethods]
impl Batch {
    /// `seed` is one for the batch, or a list of `count` that makes each game a batch of its own.
    /// With `resumes`, the list is another batch's `seeds()`. `positions` is empty, or has a start
    /// for each game.
    #[new]
    fn new(
        starts: &PyStarts,
        settings: Arg,
        opponents: Arg,
        count: usize,
        seed: Arg,
        positions: Arg,
        resumes: bool,
    ) -> Result<Self> {
        let abort = Abort::on_any_exception();
        let (options, positions) =
            (options(settings, opponents, &abort)?, self::positions(positions)?);
        let listed = seed.is_instance_of::<PyList>();
        let seeds = if listed { seeds(seed)? } else { vec![args::int("seed", seed)?] };
        let mut seeds = (0..count).map(|index| match listed {
            true if resumes => seeds[index],
            true => game_seed(seeds[index], 0),
            false => game_seed(seeds[0], index as u64),
        });
        let env = interruptible(seed.py(), |signals| {
            VectorEnv::begin(starts.0.clone(), options, &mut seeds, &positions, signals)
        });
        Ok(Batch(Mutex::new(abort.or(env)?), abort))
    }

    fn replace(&self, indices: Vec<usize>, other: &Batch) -> Result<()> {
        guard(|| {
            self.env()?.replace(&indices, &*other.env()?);
            Ok(())
        })
    }

    fn positions(&self) -> Result<Vec<PyPosition>> {
        Ok(self.env()?.positions().copied().map(PyPosition).collect())
    }

    fn seeds(&self) -> Result<Vec<u64>> {
        Ok(self.env()?.seeds())
    }

    fn players(&self) -> Result<Vec<i8>> {
        Ok(self.env()?.positions().map(|position| position.side() as i8).collect())
    }

    fn opponents(&self) -> Result<Vec<usize>> {
        Ok(self.env()?.opponents())
    }

    /// Fills `out["obs"]`, `out["mask"]` and `out["player"]`.
    fn observe(&self, out: Arg) -> Result<()> {
        let write = if holds_bytes(&out.get_item("obs")?) { observe::<u8> } else { observe::<f32> };
        write(&*self.env()?, out)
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
        let (env, actions) = (&mut *self.env()?, Input::new("actions", actions)?);
        let seeds = next_seeds.map(|it| Input::new("seeds", it)).transpose()?;
        let seeds = seeds.as_ref().map_or(Ok(&[][..]), Input::slice)?;
        self.1.or(guard(|| run(env, actions.slice()?, &waiting, seeds, out, allocate)))
    }
}

type Ended<'py> = (Bound<'py, PyAny>, Vec<PyPosition>);

fn observe<T: Element + Entry>(env: &VectorEnv, out: Arg) -> Result<()> {
    let mut obs = Output::<T>::named("obs", out)?;
    let (mut mask, mut player) = (Output::named("mask", out)?, Output::named("player", out)?);
    let (obs, mask, player) = (obs.slice()?, mask.slice()?, player.slice()?);
    interruptible(out.py(), move |signals| env.observe_monitored(obs, mask, player, signals))
}

fn step<'py, T: Element + Entry>(
    env: &mut VectorEnv,
    actions: &[i64],
    waiting: &[usize],
    seeds: &[u64],
    out: Arg,
    allocate: Arg<'_, 'py>,
) -> Result<Ended<'py>> {
    let mut fill = |buffers: Buffers<T>| {
        interruptible(out.py(), |signals| {
            env.step_except(actions, waiting, seeds, buffers, signals)
        })
    };
    let finished = fill(Buffers {
        obs: Output::named("obs", out)?.slice()?,
        mask: Output::named("mask", out)?.slice()?,
        player: Output::named("player", out)?.slice()?,
        reward: Output::named("reward", out)?.slice()?,
        terminated: Output::named("terminated", out)?.slice()?,
        truncated: Output::named("truncated", out)?.slice()?,
    })?;
    let final_obs = callback::call(allocate, (finished.len(),))?;
    let (mut rows, len) =
        (Output::<T>::new("final_obs", &final_obs)?, env.layout().observation_len());
    for (game, row) in finished.iter().zip(rows.slice()?.chunks_mut(len)) {
        arrays::write_observation(&game.position, game.player, row)?;
    }
    Ok((final_obs, finished.iter().map(|game| PyPosition(game.position)).collect()))
}
