//! What `stalemaze.Session` wraps. Commands and views cross as the JSON that a browser's board uses.

use std::sync::Mutex;

use pyo3::prelude::*;
use stalemaze_engine::bindings::lock;
use stalemaze_engine::session::{self, Command, LiveSession, Options, Session};
use stalemaze_engine::{Engine, Game, TimeControl, fresh_seed};

use super::args::{self, Arg};
use super::deal;
use super::engine::{read_limits, read_seconds};
use super::error::{Result, guard, value_error};
use super::monitor::interruptible;
use super::play::PyGame;
use super::position::PyPosition;
use super::weights::PyWeights;

#[pyclass(name = "LiveSession", module = "stalemaze._native.session", frozen)]
struct PySession(Mutex<LiveSession>);

fn read_options(settings: Arg) -> Result<Options> {
    let (mut options, given) = (Options::default(), |name| args::given(settings, name));
    for name in ["red", "blue"] {
        if let Some(seat) = given(name) {
            options.set(name, &args::text(name, &seat)?)?;
        }
    }
    let flag = |name| given(name).map_or(Ok(false), |it| args::boolean(name, &it));
    (options.replay, options.puzzle) = (flag("replay")?, flag("puzzle")?);
    options.level = given("level").map(|it| args::int("level", &it)).transpose()?;
    options.size = given("size").map(|it| args::int("size", &it)).transpose()?;
    options.delay = read_seconds(settings, "delay")?.unwrap_or_default();
    options.limits = read_limits(settings)?;
    if let Some(clock) = options.limits.clock.take() {
        options.clock =
            Some(TimeControl::new(clock, std::mem::take(&mut options.limits.increment)));
    }
    Ok(options)
}

impl PySession {
    /// The lock is held only briefly, and never while Python runs.
    fn with<T>(&self, body: impl FnOnce(&mut LiveSession) -> T) -> Result<T> {
        guard(|| Ok(body(&mut lock(&self.0))))
    }
}

#[pymethods]
impl PySession {
    /// `game` is a game's name, a Position or a Game, and `settings` the keywords of a Session.
    #[new]
    fn new(game: Arg, settings: Arg) -> Result<Self> {
        let options = read_options(settings)?;
        let seed = args::given(settings, "seed");
        if game.is_instance_of::<pyo3::types::PyString>() {
            let deal = deal::options(game, settings)?;
            let seed = seed.map(|it| args::int("seed", &it)).transpose()?;
            let live = interruptible(game.py(), |_| LiveSession::deal(deal, seed, &options))?;
            return Ok(PySession(Mutex::new(live)));
        }
        let game = if let Ok(start) = game.cast::<PyPosition>() {
            Game::new(start.get().0, args::seed(seed.as_ref())?)
        } else if !game.is_instance_of::<PyGame>() {
            return Err(args::wrong_type("game", "a game's name, a Position or a Game", game));
        } else if seed.is_some() {
            return Err(value_error("a Game has its own seed".into()));
        } else {
            PyGame::read("game", game)?
        };
        deal::refuse_options(settings, "a game that is dealt already")?;
        guard(|| Ok(PySession(Mutex::new(LiveSession::new(game, &options)?))))
    }

    #[staticmethod]
    fn restore(text: Arg) -> Result<Self> {
        let text = args::text("text", text)?;
        guard(|| Ok(PySession(Mutex::new(Session::restore(&text, fresh_seed()?)?.into()))))
    }

    /// Takes the `options` of an Engine.
    fn set_engine(&self, py: Python<'_>, options: Arg) -> Result<()> {
        let (options, weights) = (args::engine_options(options)?, PyWeights::read_option(options)?);
        let mut engine = interruptible(py, |_| Engine::new(options))?;
        weights.into_iter().for_each(|it| engine.set_weights(it));
        self.with(|live| live.set_engine(engine))
    }

    /// Raises a refusal, which is also the view's message.
    fn apply(&self, command: &str) -> Result<()> {
        let command: Command = serde_json::from_str(command)
            .map_err(|why| value_error(format!("the session has no such command: {why}")))?;
        Ok(self.with(|live| live.apply(command))??)
    }

    fn tick(&self) -> Result<bool> {
        self.with(LiveSession::tick)
    }

    fn is_busy(&self) -> Result<bool> {
        self.with(|live| live.session().is_busy())
    }

    fn serial(&self) -> Result<u32> {
        self.with(|live| live.session().serial())
    }

    fn hurry(&self) -> Result<()> {
        self.with(|live| live.hurry())
    }

    fn say(&self, message: Arg) -> Result<()> {
        let message = args::text("message", message)?;
        self.with(|live| live.say(&message))
    }

    fn view(&self) -> Result<String> {
        self.with(|live| serde_json::to_string(&live.view()).expect("a view is plain data"))
    }

    fn game(&self) -> Result<PyGame> {
        self.with(|live| live.session().game().into())
    }

    fn store(&self) -> Result<String> {
        self.with(|live| live.session().store())
    }
}

/// Every variant of both games, as JSON.
#[pyfunction]
fn variants() -> String {
    serde_json::to_string(&session::variants()).expect("a menu is plain data")
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(variants, module)?)?;
    module.add_class::<PySession>()
}
