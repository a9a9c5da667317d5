//! Where games begin.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use stalemaze_engine::GameKind;
use stalemaze_engine::batch::Starts;

use super::arrays::positions;
use crate::python::args::{self, Arg};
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
            let unread = options.copy()?;
            let take = |name: &str| {
                let value = unread.call_method1("pop", (name, game.py().None()))?;
                PyResult::Ok((!value.is_none()).then_some(value))
            };
            let (what, starts) = if !game.is_instance_of::<PyString>() {
                ("given positions", Starts::positions(positions(game)?)?)
            } else if args::text("game", game)?.parse::<GameKind>()? == GameKind::Trails {
                let options = args::trails_options(
                    take("variant")?.as_ref(),
                    take("width")?.as_ref(),
                    take("height")?.as_ref(),
                    take("walls")?.as_ref(),
                    take("plain_jumps")?.as_ref(),
                )?;
                ("trails", Starts::trails(options)?)
            } else {
                let options =
                    args::cardmaze_options(take("variant")?.as_ref(), take("limit")?.as_ref())?;
                ("cardmaze", Starts::cardmaze(options)?)
            };
            let starts = match take("near_end")? {
                Some(distance) => starts.near_end(args::int("near_end", &distance)?)?,
                None => starts,
            };
            match unread.iter().find(|(name, value)| !value.is_none() || !is_deal_option(name)) {
                Some((name, _)) => Err(type_error(format!("{name} is not an option of {what}"))),
                None => Ok(PyStarts(starts)),
            }
        })
    }

    fn deal(&self, seed: Option<Arg>) -> Result<PyPosition> {
        guard(|| Ok(PyPosition(self.0.deal(args::seed(seed)?)?)))
    }
}

fn is_deal_option(name: Arg) -> bool {
    let known = ["variant", "width", "height", "walls", "plain_jumps", "limit"];
    known.iter().any(|option| name.eq(option).unwrap_or(false))
}
