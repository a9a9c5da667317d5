//! The deals of both games, and the reading of their options.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use stalemaze_engine::{CardmazeOptions, DealOptions, GameKind, TrailsOptions};

use super::args::{self, Arg};
use super::error::{Result, guard, value_error};
use super::position::PyPosition;

/// The options that a deal of either game may have.
pub const OPTIONS: [&str; 6] = ["variant", "width", "height", "walls", "plain_jumps", "limit"];

/// Refuses those of `names` that `settings` gives a value.
pub fn refuse(settings: &Bound<'_, PyDict>, names: &[&str], subject: &str) -> Result<()> {
    match names.iter().find(|name| args::given(settings, name).is_some()) {
        Some(name) => Err(value_error(format!("{name} does not apply to {subject}"))),
        None => Ok(()),
    }
}

/// The deal of the game with that name, by the [`OPTIONS`] among `settings`.
pub fn options(game: Arg, settings: &Bound<'_, PyDict>) -> Result<DealOptions> {
    let given = OPTIONS.map(|name| args::given(settings, name));
    let [variant, width, height, walls, plain_jumps, limit] = given.each_ref().map(Option::as_ref);
    if args::text("game", game)?.parse::<GameKind>()? == GameKind::Trails {
        refuse(settings, &["limit"], "trails")?;
        Ok(trails_options(variant, width, height, walls, plain_jumps)?.into())
    } else {
        refuse(settings, &["width", "height", "walls", "plain_jumps"], "cardmaze")?;
        Ok(cardmaze_options(variant, limit)?.into())
    }
}

/// The arguments of `trails` but for the seed. `None` keeps the variant's value.
fn trails_options(
    variant: Option<Arg>,
    width: Option<Arg>,
    height: Option<Arg>,
    walls: Option<Arg>,
    plain_jumps: Option<Arg>,
) -> Result<TrailsOptions> {
    let mut options = match variant {
        Some(variant) => TrailsOptions::variant(&args::text("variant", variant)?)?,
        None => TrailsOptions::default(),
    };
    options.width = width.map_or(Ok(options.width), |it| args::int("width", it))?;
    options.height = height.map_or(Ok(options.height), |it| args::int("height", it))?;
    options.walls = walls.map_or(Ok(options.walls), |it| args::int("walls", it))?;
    options.plain_jumps = plain_jumps.map_or(Ok(true), |it| args::boolean("plain_jumps", it))?;
    Ok(options)
}

/// The arguments of `cardmaze` but for the seed. `None` keeps the variant's value.
fn cardmaze_options(variant: Option<Arg>, limit: Option<Arg>) -> Result<CardmazeOptions> {
    let mut options = match variant {
        Some(variant) => CardmazeOptions::variant(&args::text("variant", variant)?)?,
        None => CardmazeOptions::default(),
    };
    options.limit = limit.map_or(Ok(options.limit), |it| args::int("limit", it))?;
    Ok(options)
}

/// A start position of Trails.
///
/// `variant` is "1-1" to "3-4". It sets the special jump and, unless `walls` is given, the number
/// of walls. `width` and `height` are 4 to 11. `plain_jumps=False` forbids ordinary jumps.
/// A seed gives the same deal everywhere; without one the deal is fresh.
#[pyfunction]
#[pyo3(
    signature = (variant = None, *, seed = None, width = None, height = None, walls = None, plain_jumps = None),
    text_signature = "(variant='3-2', *, seed=None, width=8, height=8, walls=None, plain_jumps=True)"
)]
fn trails(
    variant: Option<Arg>,
    seed: Option<Arg>,
    width: Option<Arg>,
    height: Option<Arg>,
    walls: Option<Arg>,
    plain_jumps: Option<Arg>,
) -> Result<PyPosition> {
    guard(|| {
        let options = trails_options(variant, width, height, walls, plain_jumps)?;
        Ok(PyPosition(options.deal(args::seed(seed)?)?))
    })
}

/// A start position of Cardmaze, with Red's roll due.
///
/// `variant` is "1" to "4": cards are two-sided in "2" and "4", and drawn at double size in "3"
/// and "4". The game is drawn once turn `limit` is over.
/// A seed gives the same deal everywhere; without one the deal is fresh.
#[pyfunction]
#[pyo3(
    signature = (variant = None, *, seed = None, limit = None),
    text_signature = "(variant='1', *, seed=None, limit=1000)"
)]
fn cardmaze(variant: Option<Arg>, seed: Option<Arg>, limit: Option<Arg>) -> Result<PyPosition> {
    guard(|| Ok(PyPosition(cardmaze_options(variant, limit)?.deal(args::seed(seed)?)?)))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    module.add_function(wrap_pyfunction!(trails, module)?)?;
    module.add_function(wrap_pyfunction!(cardmaze, module)?)?;
    module.add("TRAILS_VARIANTS", PyTuple::new(py, TrailsOptions::VARIANTS)?)?;
    module.add("CARDMAZE_VARIANTS", PyTuple::new(py, CardmazeOptions::VARIANTS)?)
}
