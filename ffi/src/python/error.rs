//! The engine's errors and panics as the package's exceptions.

use std::panic::{AssertUnwindSafe, catch_unwind};

use pyo3::call::PyCallArgs;
use pyo3::exceptions::{PyImportError, PyKeyboardInterrupt};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use stalemaze_engine::Error;

static FIND_CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();

/// Takes the function that gives the package's exceptions and data classes by name, so that the
/// extension need not know the package.
#[pyfunction]
pub fn use_classes(py: Python<'_>, find: Py<PyAny>) {
    _ = FIND_CLASS.set(py, find);
}

/// One of the classes that [`use_classes`] has provided.
pub fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    let missing = || PyImportError::new_err("the extension works only inside its package");
    FIND_CLASS.get(py).ok_or_else(missing)?.bind(py).call1((name,))
}

/// An exception on its way to Python. `?` makes one from an engine error or a `PyErr`.
pub struct Raised(PyErr);

/// The result of anything that Python calls.
pub type Result<T> = std::result::Result<T, Raised>;

fn exception(name: &str, args: impl for<'py> PyCallArgs<'py>) -> Raised {
    Python::attach(|py| {
        let made = class(py, name).and_then(|it| it.call1(args));
        Raised(made.map_or_else(|failure| failure, PyErr::from_value))
    })
}

/// An `ArgumentTypeError`.
pub fn type_error(message: String) -> Raised {
    exception("ArgumentTypeError", (message,))
}

/// An `InvalidArgumentError`.
pub fn value_error(message: String) -> Raised {
    exception("InvalidArgumentError", (message,))
}

impl From<Error> for Raised {
    fn from(error: Error) -> Raised {
        let message = error.to_string();
        let class = match error {
            Error::InvalidPosition(_) => "InvalidPositionError",
            Error::InvalidMove(_) => "InvalidMoveError",
            Error::IllegalMove { .. } | Error::IllegalAction(_) => "IllegalMoveError",
            Error::InvalidArgument(_) => "InvalidArgumentError",
            Error::InvalidState(_) => "InvalidStateError",
            Error::Internal(_) => "InternalError",
            Error::Resource(_) => "ResourceError",
            Error::InvalidRecord { line, .. } => {
                return exception("InvalidRecordError", (message, line));
            }
            Error::File { path, source } => {
                let path = path.map(std::path::PathBuf::into_os_string);
                let (code, reason) = (source.raw_os_error(), source.to_string());
                return exception("file_error", (PyErr::from(source), code, reason, path));
            }
            Error::Interrupted => return Raised(PyKeyboardInterrupt::new_err(())),
            _ => "Error",
        };
        exception(class, (message,))
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Raised {
        Raised(error)
    }
}

impl From<Raised> for PyErr {
    fn from(raised: Raised) -> PyErr {
        raised.0
    }
}

/// Runs `body`, turning a panic into `InternalError`. Left to pyo3 it would be a
/// `PanicException`, which `except Exception` does not catch.
#[inline]
pub fn guard<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|it| Err(Error::from_panic(&*it).into()))
}
