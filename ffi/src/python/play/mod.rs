//! The submodule `stalemaze._native.play`: games, their records and their pictures.

mod game;
mod picture;
mod records;

use pyo3::prelude::*;

use super::args::{self, Arg};
use super::error::Result;
pub use game::PyGame;

/// Refuses the limits that a search would refuse, before a game has begun with them.
#[pyfunction]
#[pyo3(signature = (*, time = None, nodes = None, depth = None))]
fn check_limits(time: Option<Arg>, nodes: Option<Arg>, depth: Option<Arg>) -> Result<()> {
    args::limits(time, nodes, depth).map(drop)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyGame>()?;
    module.add_class::<records::GameReader>()?;
    module.add_function(wrap_pyfunction!(records::read_games, module)?)?;
    module.add_function(wrap_pyfunction!(records::write_games, module)?)?;
    module.add_function(wrap_pyfunction!(check_limits, module)?)?;
    module.add_function(wrap_pyfunction!(picture::svg, module)?)
}
