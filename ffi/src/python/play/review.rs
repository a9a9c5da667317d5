//! The analysis behind `stalemaze.review`.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use stalemaze_engine::Mark;
use stalemaze_engine::review::Options;

use super::PyGame;
use crate::python::args::{self, Arg};
use crate::python::error::Result;
use crate::python::monitor::interruptible;
use crate::python::view::by_player;

/// The fields of a `Review`, with its entries as tuples. `progress` gets the plies done and all.
#[pyfunction]
pub fn review<'py>(
    game: Arg<'_, 'py>,
    settings: Arg,
    progress: Py<PyAny>,
) -> Result<Bound<'py, PyDict>> {
    let (py, game) = (game.py(), PyGame::read("game", game)?);
    let mut options = Options::default();
    options.limits = args::limits(settings)?;
    options.threads = args::optional(settings, "threads", args::int)?;
    let (annotated, review) = interruptible(py, |signals| {
        signals.on_advance = Some(progress);
        let review = stalemaze_engine::review::review(&game, &options, signals)?;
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
