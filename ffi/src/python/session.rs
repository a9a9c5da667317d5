//! What `stalemaze.Session` wraps. Commands and views cross as the JSON that a browser's board uses.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::PyString;
use serde_json::json;
use stalemaze_engine::bindings::lock;
use stalemaze_engine::session::{self, Command, LiveSession, Options, Session};
use stalemaze_engine::{Engine, Game, TimeControl, fresh_seed};

use super::args::{self, Arg};
use super::deal;
use super::error::{Result, guard, value_error};
use super::monitor::interruptible;
use super::play::PyGame;
use super::position::PyPosition;
use super::weights::PyWeights;

#[pyclass(name = "LiveSession", module = "stalemaze._native.session", frozen)]
struct PySession(Mutex<LiveSession>);

fn read_options(settings: Arg) -> Result<Options> {
    let mut options = Options::default();
    for name in ["red", "blue"] {
        if let Some(seat) = args::optional(settings, name, args::string)? {
            options.set(name, &seat)?;
        }
    }
    options.replay = args::optional(settings, "replay", args::boolean)? == Some(true);
    options.puzzle = args::optional(settings, "puzzle", args::boolean)? == Some(true);
    options.level = args::optional(settings, "level", args::int)?;
    options.size = args::optional(settings, "size", args::int)?;
    options.delay = args::optional(settings, "delay", args::seconds)?.unwrap_or_default();
    options.limits = args::limits(settings)?;
    if let Some(clock) = options.limits.clock.take() {
        options.clock =
            Some(TimeControl::new(clock, std::mem::take(&mut options.limits.increment)));
    }
    Ok(options)
}

/// The settings of a deal that were given, once their types are checked.
fn deal_texts(game: Arg, settings: Arg) -> Result<Vec<(&'static str, String)>> {
    let (deal, given) = (deal::options(game, settings)?, |name| args::given(settings, name));
    let mut texts = vec![("game", deal.game().to_string())];
    texts.extend(given("variant").map(|it| ("variant", it.to_string())));
    texts.extend(args::optional(settings, "dice", args::string)?.map(|dice| ("dice", dice)));
    let seed: Option<u64> = args::optional(settings, "seed", args::int)?;
    texts.extend(seed.map(|seed| ("seed", seed.to_string())));
    let names = deal::option_names().filter(|name| given(name).is_some());
    texts.extend(names.filter_map(|name| Some((name, deal.get(name)?))));
    Ok(texts)
}

fn read_session(game: Arg, settings: Arg) -> Result<Session> {
    let (options, given) = (read_options(settings)?, |name| args::given(settings, name));
    if game.is_instance_of::<PyString>() {
        let texts = deal_texts(game, settings)?.into_iter().map(|(name, text)| (name.into(), text));
        return Ok(Session::dealt(texts.collect(), &options, fresh_seed()?)?);
    }
    let game = if let Ok(start) = game.cast::<PyPosition>() {
        Game::new(start.get().0, args::seed(given("seed").as_ref())?)
    } else if !game.is_instance_of::<PyGame>() {
        return Err(args::wrong_type("game", "a game's name, a Position or a Game", game));
    } else if given("seed").is_some() {
        return Err(value_error("a Game has its own seed".into()));
    } else {
        PyGame::read("game", game)?
    };
    if given("dice").is_some() {
        return Err(value_error("dice applies only to a deal: pass a Game with those dice".into()));
    }
    deal::refuse_options(settings, "a game that is dealt already")?;
    Ok(Session::new(game, &options, fresh_seed()?)?)
}

/// An engine from the `options` of one in Python.
fn read_engine(settings: Arg) -> Result<Engine> {
    let (options, weights) = (args::engine_options(settings)?, PyWeights::read_option(settings)?);
    let mut engine = interruptible(settings.py(), |_| Engine::new(options))?;
    weights.into_iter().for_each(|it| engine.set_weights(it));
    Ok(engine)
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
        guard(|| {
            let session = read_session(game, settings)?;
            let engine = args::given(settings, "engine").map(|it| read_engine(&it)).transpose()?;
            let live = game.py().detach(|| LiveSession::with_engine(session, engine));
            Ok(PySession(Mutex::new(live)))
        })
    }

    #[staticmethod]
    fn restore(text: Arg) -> Result<Self> {
        let text = args::text("text", text)?;
        guard(|| Ok(PySession(Mutex::new(Session::restore(&text, fresh_seed()?)?.into()))))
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

/// Every variant of both games and the options of their deals, as JSON.
#[pyfunction]
fn menu() -> String {
    json!({ "variants": session::variants(), "settings": session::deal_settings() }).to_string()
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(menu, module)?)?;
    module.add_class::<PySession>()
}
