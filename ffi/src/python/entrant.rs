//! The players of a match: engines, baselines and Python functions.

use std::sync::{Arc, Mutex};

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use stalemaze_engine::arena::{Entrant, Strategy};
use stalemaze_engine::{Error, Monitor, Move, Position};

use super::args::{self, Arg};
use super::error::Result;
use super::position::PyPosition;

/// Where a player leaves an exception that ends the whole match, such as `KeyboardInterrupt`.
#[derive(Clone, Default)]
pub struct Abort(Arc<Mutex<Option<PyErr>>>);

impl Abort {
    fn set(&self, raised: PyErr) -> Error {
        if let Ok(mut slot) = self.0.lock() {
            slot.get_or_insert(raised);
        }
        Error::Interrupted
    }

    /// The exception if there is one, or else `result`.
    pub fn or<T>(&self, result: Result<T>) -> Result<T> {
        self.0.lock().ok().and_then(|mut slot| slot.take()).map_or(result, |it| Err(it.into()))
    }
}

/// A `_Seat` of `stalemaze._entrant`.
struct PythonStrategy {
    seat: Py<PyAny>,
    /// Handed over with the game's first position, where an exception can forfeit.
    new_seed: Option<u64>,
    abort: Abort,
}

impl Strategy for PythonStrategy {
    fn new_game(&mut self, seed: u64) {
        self.new_seed = Some(seed);
    }

    fn choose(
        &mut self,
        position: &Position,
        _: &mut dyn Monitor,
    ) -> stalemaze_engine::Result<Move> {
        Python::attach(|py| {
            match self.seat.bind(py).call1((PyPosition(*position), self.new_seed.take())) {
                Ok(answer) => match answer.cast::<PyString>() {
                    Ok(text) => text.to_string_lossy().parse(),
                    Err(_) => Err(Error::InvalidMove(format!(
                        "the player must return a str, not {}",
                        args::type_name(&answer)
                    ))),
                },
                Err(raised) if raised.is_instance_of::<PyException>(py) => {
                    Err(Error::InvalidState(format!("the player raised {raised}")))
                }
                Err(raised) => Err(self.abort.set(raised)),
            }
        })
    }
}

/// An entrant from the name, the player and the three limits that `stalemaze._entrant` lists.
/// The player is an engine's options, a baseline's name, or a function that makes a seat.
pub fn entrant(listed: Arg, abort: &Abort) -> Result<Entrant> {
    type Limit<'py> = Option<Bound<'py, PyAny>>;
    let (name, player, time, nodes, depth): (Bound<PyAny>, Bound<PyAny>, Limit, Limit, Limit) =
        listed.extract()?;
    let name = args::text("name", &name)?;
    let limits = args::limits(time.as_ref(), nodes.as_ref(), depth.as_ref())?;
    if player.is_instance_of::<PyDict>() {
        return Ok(Entrant::engine(args::engine_options(&player)?, limits)?.named(&name));
    }
    if player.is_instance_of::<PyString>() {
        return Ok(Entrant::baseline(args::text("player", &player)?.parse()?, limits)?.named(&name));
    }
    let (make_seat, abort) = (player.unbind(), abort.clone());
    Ok(Entrant::new(&name, move || {
        let seat = Python::attach(|py| make_seat.call0(py)).map_err(|raised| abort.set(raised))?;
        Ok(Box::new(PythonStrategy { seat, new_seed: None, abort: abort.clone() }))
    }))
}
