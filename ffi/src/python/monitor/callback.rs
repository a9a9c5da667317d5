//! Calling Python code from a thread that may outlive the interpreter.
//!
//! Before 3.14, CPython ends a daemon thread that wants the GIL during shutdown with
//! `pthread_exit`. On glibc that unwinds the stack, and unwinding into Rust aborts the process.
//! Later versions leave the thread waiting for ever instead, and so do these functions.

use std::hint::black_box;

use pyo3::exceptions::PyStopIteration;
use pyo3::ffi::{PyObject, PyObject_CallObject};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyTuple};

fn wait_for_ever() -> ! {
    loop {
        std::thread::park();
    }
}

struct WaitOnUnwind;

impl Drop for WaitOnUnwind {
    fn drop(&mut self) {
        wait_for_ever()
    }
}

/// `Python::attach`, which would panic once the interpreter has shut down.
pub fn attach<T>(body: impl FnOnce(Python<'_>) -> T) -> T {
    Python::try_attach(body).unwrap_or_else(|| wait_for_ever())
}

/// `function(*args)`. Use it for any code that may run long enough to lose the GIL.
#[allow(unsafe_code)]
pub fn call<'py>(
    function: &Bound<'py, PyAny>,
    args: impl IntoPyObject<'py, Target = PyTuple, Output = Bound<'py, PyTuple>, Error: Into<PyErr>>,
) -> PyResult<Bound<'py, PyAny>> {
    type Declared = unsafe extern "C" fn(*mut PyObject, *mut PyObject) -> *mut PyObject;
    type Unwinding = unsafe extern "C-unwind" fn(*mut PyObject, *mut PyObject) -> *mut PyObject;
    let py = function.py();
    let args = args.into_pyobject(py).map_err(Into::into)?;
    // SAFETY: the two ABIs differ only in whether the call may unwind, as this one may. The GIL is
    // held, both objects are alive, and the result is a new reference or null.
    unsafe {
        // Seeing PyO3's declaration, the optimiser would drop the guard.
        let call = black_box(std::mem::transmute::<Declared, Unwinding>(PyObject_CallObject));
        let guard = WaitOnUnwind;
        let result = call(function.as_ptr(), args.as_ptr());
        std::mem::forget(guard);
        Bound::from_owned_ptr_or_err(py, result)
    }
}

/// The next item of an iterator, which may be a generator that runs any code.
pub fn next<'py>(items: &Bound<'py, PyIterator>) -> PyResult<Option<Bound<'py, PyAny>>> {
    match call(&items.getattr("__next__")?, ()) {
        Err(end) if end.is_instance_of::<PyStopIteration>(items.py()) => Ok(None),
        item => item.map(Some),
    }
}
