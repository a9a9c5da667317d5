//! What `stalemaze.puzzles` wraps.

use pyo3::prelude::*;
use pyo3::types::PyString;
use stalemaze_engine::DealOptions;
use stalemaze_engine::puzzles::{self, Options, Puzzle};

use super::args::{self, Arg};
use super::deal;
use super::error::Result;
use super::monitor::interruptible;
use super::position::PyPosition;

/// The fields of `stalemaze.Puzzle`, in order.
type Fields = (PyPosition, String, Vec<String>, u32, u32, String, String);

/// `progress` gets the puzzles found and all that are wanted.
#[pyfunction]
pub fn find_puzzles(count: Arg, settings: Arg, progress: Py<PyAny>) -> Result<Vec<Fields>> {
    let py = count.py();
    let DealOptions::Trails(deal) = deal::options(&PyString::new(py, "trails"), settings)? else {
        unreachable!("Trails was asked for")
    };
    let mut options = Options::new(deal, args::seed(args::given(settings, "seed").as_ref())?);
    options.difficulty = args::entry(settings, "difficulty", args::int)?;
    let count = args::int("count", count)?;
    let found = interruptible(py, |signals| {
        signals.on_advance = Some(progress);
        puzzles::find(count, options, signals)
    })?;
    let fields = |it: &Puzzle| {
        let (mv, line) = (it.mv.to_string(), it.line.iter().map(ToString::to_string).collect());
        let (position, record) = (PyPosition(it.position), it.game()?.to_string());
        Ok((position, mv, line, it.distance, it.difficulty, it.caption(), record))
    };
    found.iter().map(fields).collect()
}
