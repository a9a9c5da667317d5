//! What `stalemaze.puzzles` wraps.

use pyo3::prelude::*;
use pyo3::types::PyString;
use stalemaze_engine::puzzles::{self, Options, Puzzle};
use stalemaze_engine::{DealOptions, Monitor};

use super::args::{self, Arg};
use super::deal;
use super::error::Result;
use super::monitor::{Signals, callback, interruptible};
use super::position::PyPosition;

/// The fields of `stalemaze.Puzzle`, in order.
type Fields = (PyPosition, String, Vec<String>, u32, u32, String, String);

struct Progress<'a>(&'a mut Signals, Py<PyAny>);

impl Monitor for Progress<'_> {
    fn should_stop(&mut self) -> bool {
        self.0.should_stop()
    }

    fn advanced(&mut self, _done: usize, _total: usize) {
        self.0.call(|py| callback::call(self.1.bind(py), ()).map(drop));
    }
}

/// `on_found` is called once for each puzzle.
#[pyfunction]
pub fn find_puzzles(count: Arg, settings: Arg, on_found: Py<PyAny>) -> Result<Vec<Fields>> {
    let py = count.py();
    let DealOptions::Trails(deal) = deal::options(&PyString::new(py, "trails"), settings)? else {
        unreachable!("Trails was asked for")
    };
    let mut options = Options::new(deal, args::seed(args::given(settings, "seed").as_ref())?);
    options.difficulty = args::int("difficulty", &settings.get_item("difficulty")?)?;
    let count = args::int("count", count)?;
    let found = interruptible(py, |it| puzzles::find(count, options, &mut Progress(it, on_found)))?;
    let fields = |it: &Puzzle| {
        let (position, line) = (PyPosition(it.position), it.line.iter().map(ToString::to_string));
        let record = it.game()?.to_string();
        Ok((
            position,
            it.mv.to_string(),
            line.collect(),
            it.distance,
            it.difficulty,
            it.caption(),
            record,
        ))
    };
    found.iter().map(fields).collect()
}
