//! Where games begin.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use stalemaze_engine::batch::Starts;
use stalemaze_engine::self_play::replay;

use super::arrays::positions;
use super::numpy_args::Input;
use crate::python::args::{self, Arg};
use crate::python::deal;
use crate::python::error::{Result, guard, type_error};
use crate::python::position::PyPosition;

/// A supply of start positions: a game's name with the options of its deal, or a list.
#[pyclass(name = "Starts", module = "stalemaze._native.research", frozen)]
pub struct PyStarts(pub Starts);

#[pymethods]
impl PyStarts {
    #[new]
    fn new(game: Arg, options: &Bound<'_, PyDict>) -> Result<Self> {
        guard(|| {
            let names = || deal::option_names().chain(["near_end", "random_opening"]);
            let is_known = |name: &String| names().any(|it| it == name);
            if let Some(name) =
                options.keys().iter().map(|it| it.to_string()).find(|it| !is_known(it))
            {
                return Err(type_error(format!("{name} is not an option of a deal")));
            }
            let mut starts = if game.is_instance_of::<PyString>() {
                Starts::new(deal::options(game, options)?)?
            } else {
                let given = positions(game)?;
                deal::refuse_options(options, "given positions")?;
                Starts::positions(given)?
            };
            if args::optional(options, "random_opening", args::boolean)? == Some(true) {
                starts = starts.random_opening()?;
            }
            Ok(PyStarts(match args::optional(options, "near_end", args::int)? {
                Some(distance) => starts.near_end(distance)?,
                None => starts,
            }))
        })
    }

    fn deal(&self, seed: Option<Arg>) -> Result<PyPosition> {
        guard(|| Ok(PyPosition(self.0.deal(args::seed(seed)?)?)))
    }

    /// The positions in which a game of self-play took its actions.
    fn replay(&self, seed: u64, actions: Arg) -> Result<Vec<PyPosition>> {
        guard(|| {
            let positions = replay(&self.0, seed, Input::new("actions", actions)?.slice()?)?;
            Ok(positions.into_iter().map(PyPosition).collect())
        })
    }
}
