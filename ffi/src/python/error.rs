//! The engine's errors and panics as the exceptions of `stalemaze._core.errors`.

use std::panic::{AssertUnwindSafe, catch_unwind};

use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use stalemaze_engine::Error;

/// An exception on its way to Python. `?` makes one from an engine error or a `PyErr`.
pub struct Raised(PyErr);

/// The result of anything that Python calls.
pub type Result<T> = std::result::Result<T, Raised>;

/// Calls a class or function of `stalemaze._core.errors`.
fn exception(name: &str, args: impl for<'py> PyCallArgs<'py>) -> Raised {
    Python::attach(|py| {
        let made = py.import("stalemaze._core.errors").and_then(|it| it.call_method1(name, args));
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
