//! The submodule `stalemaze._native.research`.
//!
//! Python allocates the arrays and checks their shapes, so that a lack of memory is its
//! `MemoryError`. The functions here fill them.

pub mod arrays;
mod env;
mod numpy_args;
mod search;
mod starts;

use pyo3::prelude::*;
use stalemaze_engine::self_play;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    arrays::register(module)?;
    module.add("MAX_TREES", self_play::MAX_TREES)?;
    module.add("MAX_SIMULATIONS", self_play::MAX_SIMULATIONS)?;
    module.add_class::<starts::PyStarts>()?;
    module.add_class::<env::Batch>()?;
    module.add_class::<search::PyAgent>()?;
    module.add_class::<search::PySelfPlay>()
}
