//! What a move does, what a click means and what a search found, as the package's data classes.

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use stalemaze_engine::{Click, Effects, GameResult, Refusal, SearchResult};

use super::error::class;
use super::view::face;

type Object<'py> = PyResult<Bound<'py, PyAny>>;

fn make<'py>(py: Python<'py>, name: &str, fields: impl PyCallArgs<'py>) -> Object<'py> {
    class(py, name)?.call1(fields)
}

fn text(value: Option<impl ToString>) -> Option<String> {
    value.map(|it| it.to_string())
}

pub fn effects(py: Python<'_>, effects: Effects) -> Object<'_> {
    let capture = effects.capture.map(|it| make(py, "Capture", (text(it.square), it.eliminated)));
    let card = effects.card.map(|card| {
        let [before, after] = [card.before, card.after].map(|it| it.map(|it| face(py, it)));
        make(py, "CardChange", (card.square.to_string(), before.transpose()?, after.transpose()?))
    });
    let fields = (
        effects.mv.to_string(),
        effects.kind.name(),
        effects.player.name(),
        effects.filled.iter().map(ToString::to_string).collect::<Vec<_>>(),
        capture.transpose()?,
        card.transpose()?,
        effects.starts_wait,
        effects.ends_turn,
        effects.result.map(GameResult::name),
    );
    make(py, "Effects", fields)
}

pub fn refusal(py: Python<'_>, refusal: Option<Refusal>) -> PyResult<Option<Bound<'_, PyAny>>> {
    refusal
        .map(|it| make(py, "Refusal", (it.reason.name(), text(it.square), it.message)))
        .transpose()
}

pub fn click(py: Python<'_>, click: Click) -> Object<'_> {
    make(py, "Click", (text(click.selected), text(click.mv), refusal(py, click.refusal)?))
}

/// The fields of `stalemaze.SearchResult`, in order.
pub type Line = (String, f64, bool, Vec<String>, u64, u32, f64, Option<u32>);

pub fn to_line(result: &SearchResult) -> Line {
    let line = result.line.iter().map(ToString::to_string).collect();
    let SearchResult { mv, value, proven, nodes, depth, time, distance, .. } = *result;
    (mv.to_string(), value.into(), proven, line, nodes, depth, time.as_secs_f64(), distance)
}
