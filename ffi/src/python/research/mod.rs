//! The submodule `stalemaze._native.research`.
//!
//! Python allocates the arrays and checks their shapes, so that a lack of memory is its
//! `MemoryError`. The functions here fill them.

pub mod arrays;
mod env;
mod numpy_args;
mod search;
mod slots;
mod starts;

use std::sync::{Mutex, MutexGuard};

use pyo3::prelude::*;
use stalemaze_engine::{Error, self_play};

use super::error::Result;

/// Refuses a second caller rather than making it wait while it holds the GIL.
fn exclusive<T>(shared: &Mutex<T>) -> Result<MutexGuard<'_, T>> {
    let busy = "this object is in use by another call, or a bug left it unusable";
    Ok(shared.try_lock().map_err(|_| Error::InvalidState(busy.into()))?)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    arrays::register(module)?;
    module.add("MAX_TREES", self_play::MAX_TREES)?;
    module.add("MAX_SIMULATIONS", self_play::MAX_SIMULATIONS)?;
    module.add_class::<starts::PyStarts>()?;
    module.add_class::<env::Batch>()?;
    module.add_class::<slots::AgentSlots>()?;
    module.add_class::<search::PyAgent>()?;
    module.add_class::<search::PySelfPlay>()
}
