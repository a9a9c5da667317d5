//! The renderer behind `stalemaze.svg`.

use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};
use stalemaze_engine::svg::{MAX_MARKS, Options};
use stalemaze_engine::{Move, Position};

use super::PyGame;
use crate::python::args::{self, Arg};
use crate::python::error::{Result, guard};
use crate::python::position::PyPosition;

/// One move or several. One past the limit is enough for the engine to refuse an endless supply.
fn moves(name: &str, value: Arg) -> Result<Vec<Move>> {
    if value.is_instance_of::<PyString>() {
        return Ok(vec![args::mv(value)?]);
    }
    let items = value.try_iter().map_err(|_| args::wrong_type(name, "a list of moves", value))?;
    items.take(MAX_MARKS + 1).map(|item| args::mv(&item?)).collect()
}

fn weighted(name: &str, value: Arg) -> Result<Vec<(Move, f64)>> {
    value.cast::<PyMapping>().map_err(|_| args::wrong_type(name, "a dict", value))?;
    let entry = |key: Bound<'_, PyAny>| {
        Ok((
            args::mv(&key)?,
            args::float(&format!("each value of {name}"), &value.get_item(&key)?)?,
        ))
    };
    value.try_iter()?.take(MAX_MARKS + 1).map(|key| entry(key?)).collect()
}

fn read_options(position: &Position, given: Arg) -> Result<Options> {
    let get = |name| args::given(given, name);
    let name = |side| -> Result<_> {
        get(side).map(|text| Ok(args::text(side, &text)?.into_owned())).transpose()
    };
    let mut options = Options::default();
    options.size = get("size").map(|size| args::int("size", &size)).transpose()?;
    options.coordinates = args::boolean("coordinates", &given.get_item("coordinates")?)?;
    options.last_move = get("last_move").map(|mv| args::mv(&mv)).transpose()?;
    (options.red, options.blue) = (name("red")?, name("blue")?);
    if let Some(targets) = get("targets") {
        options.targets = match targets.extract::<bool>() {
            Ok(all) => position.legal_moves().filter(|_| all).collect(),
            Err(_) => moves("targets", &targets)?,
        };
    }
    options.arrows = match get("arrows") {
        Some(arrows) if arrows.cast::<PyMapping>().is_ok() => weighted("arrows", &arrows)?,
        Some(arrows) => moves("arrows", &arrows)?.into_iter().map(|mv| (mv, 1.0)).collect(),
        None => Vec::new(),
    };
    if let Some(heat) = get("heat") {
        // A square parses as the placement on it.
        let on_square = |(mv, value): (Move, f64)| Some((mv.to().or(mv.from())?, value));
        options.heat = weighted("heat", &heat)?.into_iter().filter_map(on_square).collect();
    }
    Ok(options)
}

/// The picture of a Position or a Game. `options` has every keyword of `stalemaze.svg`.
#[pyfunction]
pub fn svg(subject: Arg, options: Arg) -> Result<String> {
    guard(|| {
        if let Ok(game) = subject.cast::<PyGame>() {
            let options = read_options(&game.get().with(|game| Ok(*game.position()))?, options)?;
            return game.get().with(|game| stalemaze_engine::svg::game(game, &options));
        }
        let refuse = |_| args::wrong_type("subject", "a Position or a Game", subject);
        let position = subject.cast::<PyPosition>().map_err(refuse)?.get().0;
        Ok(stalemaze_engine::svg::position(&position, &read_options(&position, options)?)?)
    })
}
