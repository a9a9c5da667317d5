//! The players of a match or a batch: engines, baselines, other programs and Python code.

use std::ffi::OsString;
use std::sync::{Arc, Mutex};

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use stalemaze_engine::arena::{Choice, Entrant, External, Request, Situation, Strategy};
use stalemaze_engine::arrays::move_of;
use stalemaze_engine::{Error, Limits, Monitor, Move, Position, Result};

use super::args::{self, Arg};
use super::error;
use super::monitor::callback;
use super::position::PyPosition;
use super::weights::PyWeights;

/// Where a player leaves an exception that ends all the work, such as `KeyboardInterrupt`.
#[derive(Clone, Default)]
pub struct Abort {
    raised: Arc<Mutex<Option<PyErr>>>,
    /// Whether an ordinary exception does so too, rather than forfeiting a game.
    takes_all: bool,
}

impl Abort {
    pub fn on_any_exception() -> Abort {
        Abort { takes_all: true, ..Abort::default() }
    }

    fn set(&self, raised: PyErr) -> Error {
        if let Ok(mut slot) = self.raised.lock() {
            slot.get_or_insert(raised);
        }
        Error::Interrupted
    }

    /// Calls a function without arguments. Any exception ends the work.
    fn call<T>(
        &self,
        function: &Py<PyAny>,
        read: impl FnOnce(Bound<PyAny>) -> PyResult<T>,
    ) -> Result<T> {
        let answer = callback::attach(|py| callback::call(function.bind(py), ()).and_then(read));
        answer.map_err(|raised| self.set(raised))
    }

    /// The exception if there is one, or else `result`.
    pub fn or<T>(&self, result: error::Result<T>) -> error::Result<T> {
        self.raised.lock().ok().and_then(|mut slot| slot.take()).map_or(result, |it| Err(it.into()))
    }
}

/// A seat of `stalemaze._matches.seats`.
struct Seat {
    object: Py<PyAny>,
    abort: Abort,
}

impl Seat {
    /// Calls one of its methods, and reads the answer. An ordinary exception is the player's fault.
    fn call<T>(
        &self,
        method: &str,
        arguments: impl for<'py> FnOnce(Python<'py>) -> PyResult<Bound<'py, PyTuple>>,
        read: impl FnOnce(Arg) -> Result<T>,
    ) -> Result<T> {
        callback::attach(|py| {
            let method = self.object.bind(py).getattr(method);
            match method.and_then(|method| callback::call(&method, arguments(py)?)) {
                Ok(answer) => read(&answer),
                Err(raised)
                    if !self.abort.takes_all && raised.is_instance_of::<PyException>(py) =>
                {
                    Err(Error::InvalidState(format!("the player raised {raised}")))
                }
                Err(raised) => Err(self.abort.set(raised)),
            }
        })
    }

    fn ask(&self, position: &Position, limits: Limits) -> Result<Choice> {
        let clock = limits.clock.map(|left| (left.as_secs_f64(), limits.increment.as_secs_f64()));
        self.call("play", |py| (PyPosition(*position), clock).into_pyobject(py), read_choice)
    }
}

/// A move with its value and nodes, either of which may be `None`.
fn read_choice(answer: Arg) -> Result<Choice> {
    let refuse = |what| Error::InvalidMove(format!("the player must return {what}"));
    let (mv, value, nodes): (Bound<PyAny>, _, _) =
        answer.extract().map_err(|_| refuse("a value and nodes that are numbers".into()))?;
    let text = mv
        .cast::<PyString>()
        .map_err(|_| refuse(format!("a str, not {}", args::type_name(&mv))))?;
    let mut choice = Choice::from(text.to_string_lossy().parse::<Move>()?);
    (choice.value, choice.nodes) = (value, nodes);
    Ok(choice)
}

impl Strategy for Seat {
    fn choose(&mut self, position: &Position, _: &mut dyn Monitor) -> Result<Move> {
        Ok(self.ask(position, Limits::default())?.mv)
    }

    fn prepare(&mut self, seed: u64, _: &mut dyn Monitor) -> Result<()> {
        self.call("new_game", |py| (seed,).into_pyobject(py), |_| Ok(()))
    }

    fn play(&mut self, situation: &Situation, _: &mut dyn Monitor) -> Result<Choice> {
        self.ask(situation.position(), situation.with_clock(Limits::default()))
    }

    fn choose_many(&mut self, requests: &[Request], _: &mut dyn Monitor) -> Result<Vec<Choice>> {
        let read = |answers: Arg| {
            let answers = answers.try_iter().into_iter().flatten().flatten().zip(requests);
            answers
                .map(|(it, request)| match it.is_instance_of::<PyTuple>() {
                    true => read_choice(&it),
                    false => read_action(&it, &request.position),
                })
                .collect()
        };
        self.call("play_many", |py| columns(py, requests), read)
    }
}

/// The slots, the seeds and the positions. A tuple for each request would cost far more.
fn columns<'py>(py: Python<'py>, requests: &[Request]) -> PyResult<Bound<'py, PyTuple>> {
    let slots = PyList::new(py, requests.iter().map(|it| it.slot))?;
    let seeds = PyList::new(py, requests.iter().map(|it| it.seed))?;
    let positions = PyList::new(py, requests.iter().map(|it| PyPosition(it.position)))?;
    (slots, seeds, positions).into_pyobject(py)
}

/// The move with the number that a batch's opponent gave.
fn read_action(number: Arg, position: &Position) -> Result<Choice> {
    move_of(position, number.extract().unwrap_or(usize::MAX)).map(Choice::from).map_err(|_| {
        Error::IllegalAction(format!("the opponent's action {number} is not legal in {position}"))
    })
}

/// An entrant from the dict that `stalemaze._matches.entrant` makes of it.
pub fn entrant(listed: Arg, abort: &Abort) -> error::Result<Entrant> {
    let (given, item) = (|name| args::given(listed, name), |name| listed.get_item(name));
    let limits = args::limits(listed)?;
    let engine = given("engine").map(|it| args::engine_options(&it)).transpose()?;
    let weights = given("engine").map_or(Ok(Vec::new()), |it| PyWeights::read_option(&it))?;
    let mut entrant = if let Some(make_seat) = given("seat") {
        let (make_seat, abort) = (make_seat.unbind(), abort.clone());
        let entrant = Entrant::new("player", move || {
            let object = abort.call(&make_seat, |made| Ok(made.unbind()))?;
            Ok(Box::new(Seat { object, abort: abort.clone() }))
        });
        match engine {
            Some(options) => entrant.wrapping(options, &weights).limited(limits)?,
            None if given("batched").is_some() => entrant.batched().limited(limits)?,
            None => entrant.limited(limits)?,
        }
    } else if let Some(options) = engine {
        Entrant::engine_with_weights(options, &weights, limits)?
    } else if let Some(program) = given("external") {
        let mut external = External::new(program.getattr("command")?.extract::<Vec<OsString>>()?);
        external.options = program.call_method0("_option_texts")?.extract()?;
        external.timeout = args::seconds("timeout", &program.getattr("timeout")?)?;
        Entrant::external(external, limits)?
    } else {
        Entrant::baseline(args::parsed("player", &item("baseline")?)?, limits)?
    };
    if let Some(read) = given("contents") {
        let (read, abort) = (read.unbind(), abort.clone());
        entrant = entrant.with_contents(move || abort.call(&read, |parts| parts.extract()));
    }
    let versions: Vec<String> = item("versions")?.extract()?;
    let entrant = versions.iter().fold(entrant, |entrant, text| entrant.with_version(text));
    Ok(match given("name") {
        Some(name) => entrant.named(&args::text("name", &name)?),
        None => entrant,
    })
}
