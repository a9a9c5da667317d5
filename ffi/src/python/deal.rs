//! The deals of both games, and the reading of their options.

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use stalemaze_engine::bindings::DEAL_SETTINGS;
use stalemaze_engine::{CardmazeOptions, DealOptions, GameKind, TrailsOptions};

use super::args::{self, Arg};
use super::error::{Result, guard, value_error};
use super::position::PyPosition;

/// The names of the options that a deal of any game may have.
pub fn option_names() -> impl Iterator<Item = &'static str> {
    ["variant"].into_iter().chain(DEAL_SETTINGS.map(|setting| setting.name))
}

/// Refuses any option of a deal that `settings` gives a value.
pub fn refuse_options(settings: Arg, subject: &str) -> Result<()> {
    match option_names().find(|name| args::given(settings, name).is_some()) {
        Some(name) => Err(value_error(format!("{name} does not apply to {subject}"))),
        None => Ok(()),
    }
}

/// The deal of the game with that name, by the options among `settings`.
pub fn options(game: Arg, settings: Arg) -> Result<DealOptions> {
    read_options(args::parsed("game", game)?, |name| args::given(settings, name))
}

fn read_options<'py>(
    game: GameKind,
    given: impl Fn(&str) -> Option<Bound<'py, PyAny>>,
) -> Result<DealOptions> {
    let variant = given("variant").map(|it| args::string("variant", &it)).transpose()?;
    let mut options = DealOptions::variant(game, variant.as_deref())?;
    for setting in DEAL_SETTINGS {
        let text = match given(setting.name) {
            Some(value) if setting.is_flag => args::boolean(setting.name, &value)?.to_string(),
            Some(value) => args::int::<u32>(setting.name, &value)?.to_string(),
            None => continue,
        };
        options.set(setting.name, &text)?;
    }
    Ok(options)
}

fn deal(game: GameKind, seed: Option<Arg>, named: &[(&str, Option<Arg>)]) -> Result<PyPosition> {
    let given = |name: &str| named.iter().find(|it| it.0 == name)?.1.cloned();
    guard(|| {
        let (options, seed) = (read_options(game, given)?, args::seed(seed)?);
        // A fair deal takes long enough to hold up other threads.
        let start = match options {
            DealOptions::Cardmaze(it) if it.fair => {
                Python::attach(|py| py.detach(|| it.deal(seed)))
            }
            _ => options.deal(seed),
        };
        Ok(PyPosition(start?))
    })
}

/// A start position of Trails.
///
/// `variant` is "1-1" to "3-4". It sets the special jump and, unless `walls` is given, the number
/// of walls. `width` and `height` are 4 to 11. `plain_jumps=False` forbids ordinary jumps. With
/// `shared_jump=True` the game has one special jump in all, rather than one for each player.
/// A seed gives the same deal everywhere; without one the deal is fresh.
#[pyfunction]
#[pyo3(
    signature = (variant = None, *, seed = None, width = None, height = None, walls = None, plain_jumps = None, shared_jump = None),
    text_signature = "(variant='3-2', *, seed=None, width=8, height=8, walls=None, plain_jumps=True, shared_jump=False)"
)]
fn trails(
    variant: Option<Arg>,
    seed: Option<Arg>,
    width: Option<Arg>,
    height: Option<Arg>,
    walls: Option<Arg>,
    plain_jumps: Option<Arg>,
    shared_jump: Option<Arg>,
) -> Result<PyPosition> {
    let board = [("width", width), ("height", height), ("walls", walls)];
    let rules = [("variant", variant), ("plain_jumps", plain_jumps), ("shared_jump", shared_jump)];
    deal(GameKind::Trails, seed, &[&board[..], &rules].concat())
}

/// A start position of Cardmaze, with Red's roll due.
///
/// `variant` is "1" to "4": cards are two-sided in "2" and "4", and drawn at double size in "3"
/// and "4". The game is drawn once turn `limit` is over. The die has `die` sides, 2 to 6. With
/// `wait=1` a train stops a token only for the rest of the turn. With `may_stop=True` a player may
/// pass at any move, which ends the turn. `fair=True` draws deals until one favours neither colour
/// much, which takes about a third of a second.
/// A seed gives the same deal everywhere; without one the deal is fresh.
#[pyfunction]
#[pyo3(
    signature = (variant = None, *, seed = None, limit = None, die = None, wait = None, may_stop = None, fair = None),
    text_signature = "(variant='1', *, seed=None, limit=1000, die=6, wait=2, may_stop=False, fair=False)"
)]
fn cardmaze(
    variant: Option<Arg>,
    seed: Option<Arg>,
    limit: Option<Arg>,
    die: Option<Arg>,
    wait: Option<Arg>,
    may_stop: Option<Arg>,
    fair: Option<Arg>,
) -> Result<PyPosition> {
    let rules = [("limit", limit), ("die", die), ("wait", wait), ("may_stop", may_stop)];
    deal(GameKind::Cardmaze, seed, &[&[("variant", variant), ("fair", fair)][..], &rules].concat())
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    module.add_function(wrap_pyfunction!(trails, module)?)?;
    module.add_function(wrap_pyfunction!(cardmaze, module)?)?;
    module.add("GAMES", PyTuple::new(py, GameKind::ALL.iter().map(|game| game.name()))?)?;
    module.add(
        "DEAL_SETTINGS",
        DEAL_SETTINGS.map(|it| (it.name, it.game.name(), it.is_flag, it.help)),
    )?;
    module.add("TRAILS_VARIANTS", PyTuple::new(py, TrailsOptions::VARIANTS)?)?;
    module.add("CARDMAZE_VARIANTS", PyTuple::new(py, CardmazeOptions::VARIANTS)?)
}
