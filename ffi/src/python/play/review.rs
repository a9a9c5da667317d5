//! The analysis behind `stalemaze.review`.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use stalemaze_engine::review::Options;
use stalemaze_engine::{Mark, Monitor};

use super::PyGame;
use crate::python::args::{self, Arg};
use crate::python::error::Result;
use crate::python::monitor::{Signals, interruptible};
use crate::python::view::by_player;

struct Watcher<'a> {
    signals: &'a mut Signals,
    progress: &'a Py<PyAny>,
}

impl Monitor for Watcher<'_> {
    fn should_stop(&mut self) -> bool {
        self.signals.should_stop()
    }

    fn advanced(&mut self, done: usize, total: usize) {
        self.signals.call(|py| self.progress.call1(py, (done, total)));
    }
}

/// The fields of a `Review`, with its entries as tuples. `progress` gets the plies done and all.
#[pyfunction]
pub fn review<'py>(
    game: Arg<'_, 'py>,
    settings: Arg,
    progress: Py<PyAny>,
) -> Result<Bound<'py, PyDict>> {
    let (py, game) = (game.py(), PyGame::read("game", game)?);
    let [time, nodes, depth, threads] =
        ["time", "nodes", "depth", "threads"].map(|name| args::given(settings, name));
    let mut options = Options::default();
    options.limits = args::limits(time.as_ref(), nodes.as_ref(), depth.as_ref())?;
    options.threads = threads.map(|threads| args::int("threads", &threads)).transpose()?;
    let (annotated, review) = interruptible(py, |signals| {
        let watcher = &mut Watcher { signals, progress: &progress };
        let review = stalemaze_engine::review::review(&game, &options, watcher)?;
        Ok((review.annotated()?, review))
    })?;
    let moves = review.moves.iter().map(|it| {
        let (mv, best, mark) = (it.mv.to_string(), it.best.to_string(), it.mark.map(Mark::symbol));
        (it.number, mv, it.player.name(), it.value, it.proven, best, it.loss, mark)
    });
    let chances = review.chances.iter();
    let chances = chances.map(|it| (it.moves_before, it.mv.to_string(), it.player.name(), it.luck));
    let fields = PyDict::new(py);
    fields.set_item("moves", moves.collect::<Vec<_>>())?;
    fields.set_item("chances", chances.collect::<Vec<_>>())?;
    fields.set_item("loss", by_player(py, |player| review.loss(player))?)?;
    fields.set_item("luck", by_player(py, |player| review.luck(player))?)?;
    fields.set_item("lost_after", review.lost_after)?;
    fields.set_item("_report", review.to_string())?;
    fields.set_item("_annotated", PyGame::from(annotated))?;
    fields.set_item("game", PyGame::from(review.game))?;
    Ok(fields)
}
