//! Borrowing NumPy arrays as slices.

use numpy::{Element, PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn, PyReadwriteArrayDyn};
use pyo3::prelude::*;

use crate::python::args::{Arg, wrong_type};
use crate::python::error::{Raised, Result, value_error};

fn unusable(name: &str) -> Raised {
    value_error(format!(
        "{name} must be contiguous, aligned and share no memory with another array"
    ))
}

fn typed<'a, 'py, T: Element>(
    name: &str,
    value: Arg<'a, 'py>,
) -> Result<&'a Bound<'py, PyArrayDyn<T>>> {
    value.cast().map_err(|_| wrong_type(name, "an array of the right dtype", value))
}

/// Whether `value` is an array of bytes.
pub fn holds_bytes(value: Arg) -> bool {
    value.cast::<PyArrayDyn<u8>>().is_ok()
}

/// An array to read.
pub struct Input<'py, T: Element>(&'static str, PyReadonlyArrayDyn<'py, T>);

impl<'py, T: Element> Input<'py, T> {
    pub fn new(name: &'static str, value: Arg<'_, 'py>) -> Result<Self> {
        Ok(Input(name, typed(name, value)?.try_readonly().map_err(|_| unusable(name))?))
    }

    pub fn slice(&self) -> Result<&[T]> {
        self.1.as_slice().map_err(|_| unusable(self.0))
    }
}

/// An array to fill.
pub struct Output<'py, T: Element>(&'static str, PyReadwriteArrayDyn<'py, T>);

impl<'py, T: Element> Output<'py, T> {
    pub fn new(name: &'static str, value: Arg<'_, 'py>) -> Result<Self> {
        Ok(Output(name, typed(name, value)?.try_readwrite().map_err(|_| unusable(name))?))
    }

    /// The array under `name` in a dict.
    pub fn named(name: &'static str, arrays: Arg<'_, 'py>) -> Result<Self> {
        Output::new(name, &arrays.get_item(name)?)
    }

    pub fn slice(&mut self) -> Result<&mut [T]> {
        self.1.as_slice_mut().map_err(|_| unusable(self.0))
    }
}
