//! The one way to write a file.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use stalemaze_engine::Error;
use stalemaze_engine::bindings::lock;
use stalemaze_engine::bindings::{self, AtomicFile, Claim};

use crate::python::args::{self, Arg};
use crate::python::error::{Result, guard};

/// Replaces any file at `path` with `data`, whole or not at all.
#[pyfunction]
pub fn replace_file(py: Python<'_>, path: Arg, data: &[u8]) -> Result<()> {
    let path = args::path("path", path)?;
    guard(|| Ok(py.detach(|| bindings::replace_file(&path, data))?))
}

/// Raises now what writing a file of that usual `extension` would raise later. Changes nothing.
#[pyfunction]
pub fn check_writable(path: Arg, extension: &str) -> Result<()> {
    guard(|| {
        let path = args::path("path", path)?;
        bindings::check_extension(&path, extension)?;
        // To open and close a pipe would end its reader's input.
        if path.is_file() || path.is_dir() || !path.exists() {
            AtomicFile::create(&path)?;
        }
        Ok(())
    })
}

/// The sole right to write a file of that usual `extension`, until the end of a `with` block.
#[pyclass(name = "Claim", module = "stalemaze._native.play", frozen)]
pub struct PyClaim(Mutex<Option<Claim>>);

impl PyClaim {
    /// Runs `work` on the claim, unless that has ended.
    pub fn with<T>(&self, work: impl FnOnce(&mut Claim) -> Result<T>) -> Result<T> {
        let ended = || Error::InvalidState("the file is no longer claimed".into());
        guard(|| work(lock(&self.0).as_mut().ok_or_else(ended)?))
    }
}

#[pymethods]
impl PyClaim {
    #[new]
    fn new(path: Arg, extension: &str) -> Result<PyClaim> {
        guard(|| Ok(PyClaim(Mutex::new(Some(Claim::take(&args::path("path", path)?, extension)?)))))
    }

    /// Replaces the file whole or not at all.
    fn replace(&self, py: Python<'_>, data: &[u8]) -> Result<()> {
        py.detach(|| self.with(|claim| Ok(claim.replace(data)?)))
    }

    fn __enter__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(&self, _exception: &Bound<'_, PyTuple>) {
        lock(&self.0).take();
    }
}
