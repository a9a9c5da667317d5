//! Action numbers, masks, observations and symmetries.

use numpy::Element;
use pyo3::prelude::*;
use pyo3::types::PyString;
use stalemaze_engine::arrays::{self, Layout};
use stalemaze_engine::bindings::reserve;
use stalemaze_engine::{Error, Player, Position};

use super::numpy_args::{Output, holds_bytes};
use crate::python::args::{self, Arg, wrong_type};
use crate::python::error::{Result, guard, value_error};
use crate::python::move_text::move_text;
use crate::python::position::PyPosition;

/// The positions in an iterable.
pub fn positions(values: Arg) -> Result<Vec<Position>> {
    let items = values.try_iter().ok().filter(|_| !values.is_instance_of::<PyString>());
    let items = items.ok_or_else(|| wrong_type("positions", "a list of Positions", values))?;
    let mut positions = Vec::new();
    for item in items {
        reserve(&mut positions, 1, "the positions").map_err(Error::from)?;
        positions.push(PyPosition::read("each position", &item?)?);
    }
    Ok(positions)
}

/// `"red"` or `"blue"`.
pub fn player(name: &str, value: Arg) -> Result<Player> {
    let refuse = |_| value_error(format!("{name} must be \"red\" or \"blue\""));
    args::text(name, value)?.parse().map_err(refuse)
}

type Description = (&'static str, [usize; 3], usize, Vec<(&'static str, u8)>, usize);

/// The game, shape, action count, planes and symmetry count that these positions share.
#[pyfunction]
fn describe(positions: Arg) -> Result<Description> {
    guard(|| {
        let layout = Layout::shared_by(&self::positions(positions)?)?;
        let planes = layout.planes().to_vec();
        Ok((layout.game().name(), layout.shape(), layout.actions(), planes, layout.symmetries()))
    })
}

/// The number of a player's legal move.
#[pyfunction]
#[pyo3(signature = (position, r#move))]
fn action_of(position: Arg, r#move: Arg) -> Result<usize> {
    guard(|| Ok(arrays::action_of(&PyPosition::read("position", position)?, args::mv(r#move)?)?))
}

/// The legal move with that number.
#[pyfunction]
fn move_of<'py>(position: Arg<'_, 'py>, action: Arg) -> Result<Bound<'py, PyString>> {
    let py = position.py();
    guard(|| {
        let (position, action) =
            (PyPosition::read("position", position)?, args::int("action", action)?);
        Ok(move_text(py, arrays::move_of(&position, action)?))
    })
}

/// The legal actions, lowest first.
#[pyfunction]
fn legal_actions(position: Arg) -> Result<Vec<usize>> {
    guard(|| {
        let position = PyPosition::read("position", position)?;
        let mut mask = vec![false; Layout::of(&position).actions()];
        arrays::write_legal_mask(&position, &mut mask)?;
        Ok((0..mask.len()).filter(|&action| mask[action]).collect())
    })
}

/// A position's image under one of its layout's symmetries.
#[pyfunction]
fn transform(position: Arg, symmetry: Arg) -> Result<PyPosition> {
    guard(|| {
        let position = PyPosition::read("position", position)?;
        Ok(PyPosition(arrays::transform(&position, args::int("symmetry", symmetry)?)?))
    })
}

/// The squares and the actions from which a symmetry fills each square and action.
#[pyfunction]
fn sources(position: Arg, symmetry: Arg) -> Result<(Vec<usize>, Vec<usize>)> {
    guard(|| {
        let layout = Layout::of(&PyPosition::read("position", position)?);
        let symmetry = args::int("symmetry", symmetry)?;
        Ok((layout.square_sources(symmetry)?, layout.action_sources(symmetry)?))
    })
}

fn observe<T: Element + From<u8>>(positions: Arg, viewer: Option<Player>, out: Arg) -> Result<()> {
    let py = out.py();
    let (positions, mut out) = (self::positions(positions)?, Output::<T>::new("obs", out)?);
    let rows = out.slice()?.chunks_mut(Layout::shared_by(&positions)?.observation_len());
    for (position, row) in positions.iter().zip(rows) {
        py.check_signals()?;
        arrays::write_observation(position, viewer.unwrap_or(position.side()), row)?;
    }
    Ok(())
}

/// Fills `out` with what `player`, or else each position's side, sees.
#[pyfunction]
fn write_observations(positions: Arg, player: Option<Arg>, out: Arg) -> Result<()> {
    let write = if holds_bytes(out) { observe::<u8> } else { observe::<f32> };
    guard(|| write(positions, player.map(|it| self::player("player", it)).transpose()?, out))
}

/// Fills `out` with the legal masks.
#[pyfunction]
fn write_masks(positions: Arg, out: Arg) -> Result<()> {
    guard(|| {
        let (positions, mut out) = (self::positions(positions)?, Output::<bool>::new("mask", out)?);
        let rows = out.slice()?.chunks_mut(Layout::shared_by(&positions)?.actions());
        for (position, row) in positions.iter().zip(rows) {
            arrays::write_legal_mask(position, row)?;
        }
        Ok(())
    })
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(describe, module)?)?;
    module.add_function(wrap_pyfunction!(action_of, module)?)?;
    module.add_function(wrap_pyfunction!(legal_actions, module)?)?;
    module.add_function(wrap_pyfunction!(move_of, module)?)?;
    module.add_function(wrap_pyfunction!(transform, module)?)?;
    module.add_function(wrap_pyfunction!(sources, module)?)?;
    module.add_function(wrap_pyfunction!(write_observations, module)?)?;
    module.add_function(wrap_pyfunction!(write_masks, module)?)
}
