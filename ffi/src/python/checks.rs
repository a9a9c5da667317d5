//! The readers of [`args`], for the arguments that the package's Python code keeps or counts with.

use pyo3::prelude::*;

use super::args::{self, Arg};
use super::error::Result;

/// A whole number from 0, read as every other argument is.
#[pyfunction]
fn read_int(name: &str, value: Arg) -> Result<u64> {
    args::int(name, value)
}

/// `True` or `False`, and nothing that merely counts as one.
#[pyfunction]
fn read_bool(name: &str, value: Arg) -> Result<bool> {
    args::boolean(name, value)
}

/// The argument `seed`, or a fresh seed for `None`.
#[pyfunction]
fn read_seed(value: Option<Arg>) -> Result<u64> {
    args::seed(value)
}

/// Refuses the limits that a search would refuse, before a game has begun with them.
#[pyfunction]
#[pyo3(signature = (*, time = None, nodes = None, depth = None))]
fn check_limits(time: Option<Arg>, nodes: Option<Arg>, depth: Option<Arg>) -> Result<()> {
    args::limits(time, nodes, depth).map(drop)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(read_bool, module)?)?;
    module.add_function(wrap_pyfunction!(read_int, module)?)?;
    module.add_function(wrap_pyfunction!(read_seed, module)?)?;
    module.add_function(wrap_pyfunction!(check_limits, module)?)
}
