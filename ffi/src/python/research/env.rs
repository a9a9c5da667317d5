//! The games behind `VectorEnv`.

use std::sync::Mutex;

use numpy::Element;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use stalemaze_engine::arrays::{self, Entry};
use stalemaze_engine::batch::{
    Buffers, EnvOptions, Episode, Host, Member, Opponent, Setup, VectorEnv, game_seed,
};
use stalemaze_engine::{Error, Monitor};

use super::arrays::{player, positions};
use super::exclusive;
use super::numpy_args::{Input, Output, holds_bytes};
use super::starts::PyStarts;
use crate::python::args::{self, Arg};
use crate::python::error::{Result, guard};
use crate::python::monitor::{Signals, callback, interruptible};
use crate::python::position::PyPosition;

/// A member as `stalemaze._environments.league` lists it: `None` for one that moves in Python, "random", the
/// three limits of the textbook player, or a level.
fn member(value: Arg) -> Result<Member> {
    Ok(if value.is_none() {
        Member::Hosted
    } else if value.is_instance_of::<PyString>() {
        Member::BuiltIn(Opponent::Random)
    } else if value.is_instance_of::<PyTuple>() {
        let [time, nodes, depth]: [Option<Bound<PyAny>>; 3] = value.extract()?;
        let limits = args::limits(time.as_ref(), nodes.as_ref(), depth.as_ref())?;
        Member::BuiltIn(Opponent::Textbook(limits))
    } else {
        Member::BuiltIn(Opponent::Level(args::int("opponent", value)?))
    })
}

fn setup(starts: &PyStarts, settings: Arg, league: Arg) -> Result<Setup> {
    let mut options = EnvOptions::default();
    options.threads = args::int("threads", &settings.get_item("threads")?)?;
    options.player = player(&settings.get_item("player")?)?;
    options.shaping = args::float("shaping", &settings.get_item("shaping")?)? as f32;
    options.discount = args::float("discount", &settings.get_item("discount")?)? as f32;
    options.forfeit = args::boolean("forfeit", &settings.get_item("forfeit")?)?;
    let members = league.getattr("members")?;
    let league = members.try_iter()?.map(|it| member(&it?)).collect::<Result<_>>()?;
    Ok(Setup { starts: starts.0.clone(), options, league })
}

fn seeds(values: Arg) -> Result<Vec<u64>> {
    let read = |seed: PyResult<Bound<PyAny>>| {
        values.py().check_signals()?;
        args::int("seed", &seed?)
    };
    values.try_iter()?.map(read).collect()
}

/// Asks a `League` for the moves of its members that play in Python.
struct PythonHost<'a> {
    signals: &'a mut Signals,
    league: &'a Py<PyAny>,
}

impl Monitor for PythonHost<'_> {
    fn should_stop(&mut self) -> bool {
        self.signals.should_stop()
    }
}

impl Host for PythonHost<'_> {
    fn choose(&mut self, member: usize, games: &[Episode]) -> stalemaze_engine::Result<Vec<i64>> {
        let actions = self.signals.call(|py| {
            let positions = PyList::new(py, games.iter().map(|game| PyPosition(game.position)))?;
            let seeds = PyList::new(py, games.iter().map(Episode::opponent_seed))?;
            let choose = self.league.bind(py).getattr("choose")?;
            callback::call(&choose, (member, positions, seeds))?.extract()
        });
        actions.ok_or(Error::Interrupted)
    }
}

fn hosted<T: Send>(
    league: Arg,
    work: impl Send + FnOnce(&mut dyn Host) -> stalemaze_engine::Result<T>,
) -> Result<T> {
    let (py, league) = (league.py(), league.as_unbound());
    interruptible(py, |signals| work(&mut PythonHost { signals, league }))
}

/// Games that step together.
#[pyclass(module = "stalemaze._native.research", frozen)]
pub struct Batch(Mutex<VectorEnv>);

#[pymethods]
impl Batch {
    /// `seed` is one for the batch, or a list of `count` that makes each game a batch of its own.
    /// `positions` is empty, or has a start for each game.
    #[new]
    fn new(
        starts: &PyStarts,
        settings: Arg,
        league: Arg,
        count: Arg,
        seed: Arg,
        positions: Arg,
    ) -> Result<Self> {
        let (setup, positions) = (setup(starts, settings, league)?, self::positions(positions)?);
        let count: usize = args::int("count", count)?;
        let listed = seed.is_instance_of::<PyList>();
        let seeds = if listed { seeds(seed)? } else { vec![args::int("seed", seed)?] };
        let seeds = (0..count).map(|index| match listed {
            true => game_seed(seeds[index], 0),
            false => game_seed(seeds[0], index as u64),
        });
        let env = hosted(league, |host| VectorEnv::begin(setup, seeds, &positions, host))?;
        Ok(Batch(Mutex::new(env)))
    }

    #[staticmethod]
    fn resume(
        starts: &PyStarts,
        settings: Arg,
        league: Arg,
        positions: Arg,
        seeds: Arg,
    ) -> Result<Self> {
        guard(|| {
            let pairs = self::positions(positions)?.into_iter().zip(self::seeds(seeds)?);
            let games: Vec<_> = pairs.map(|(position, seed)| Episode { position, seed }).collect();
            Ok(Batch(Mutex::new(VectorEnv::resume(setup(starts, settings, league)?, &games)?)))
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
        league: Arg,
        out: Arg,
        allocate: Arg<'_, 'py>,
    ) -> Result<Ended<'py>> {
        let run = if holds_bytes(&out.get_item("obs")?) { step::<u8> } else { step::<f32> };
        guard(|| run(&mut *exclusive(&self.0)?, actions, &waiting, league, out, allocate))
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
    league: Arg,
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
    let finished = hosted(league, |host| env.step_hosted(actions, waiting, buffers, host))?;
    let final_obs = callback::call(allocate, (finished.len(),))?;
    let mut rows = Output::<T>::new("final_obs", &final_obs)?;
    for (game, row) in finished.iter().zip(rows.slice()?.chunks_mut(env.layout().observation_len()))
    {
        arrays::write_observation(&game.position, game.player, row)?;
    }
    Ok((final_obs, finished.iter().map(|game| PyPosition(game.position)).collect()))
}
