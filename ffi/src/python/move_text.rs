//! Moves as Python strings, each made once: formatting would cost more than generating them.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;
use stalemaze_engine::bindings::DIE_SIDES;
use stalemaze_engine::{Move, Square};

const SIDE: usize = 11;
const SQUARES: usize = SIDE * SIDE;
/// One row for each origin square, and five for the moves that are not between two squares.
const SLOTS: usize = (SQUARES + 5) * SQUARES;

static TEXTS: [PyOnceLock<Py<PyString>>; SLOTS] = [const { PyOnceLock::new() }; SLOTS];

#[inline]
fn slot(mv: Move) -> Option<usize> {
    let number = |square: Square| usize::from(square.rank()) * SIDE + usize::from(square.file());
    let (row, column) = match mv {
        Move::Go(from, to) => (number(from), number(to)),
        Move::Place(to) => (SQUARES, number(to)),
        Move::Enter(to) => (SQUARES + 1, number(to)),
        Move::Arrive(from) => (SQUARES + 2, number(from)),
        Move::Leave(to) => (SQUARES + 3, number(to)),
        Move::Roll(pips @ 1..=DIE_SIDES) => (SQUARES + 4, pips.into()),
        _ => return None,
    };
    Some(row * SQUARES + column)
}

/// A move in the notation.
#[inline]
pub fn move_text(py: Python<'_>, mv: Move) -> Bound<'_, PyString> {
    let format = || PyString::new(py, &mv.to_string());
    let Some(cached) = slot(mv).map(|slot| &TEXTS[slot]) else { return format() };
    if let Some(text) = cached.get(py) {
        return text.bind(py).clone();
    }
    // Unlike `get_or_init`, this never lets go of the GIL. Losing a race is harmless.
    let text = format();
    let _ = cached.set(py, text.clone().unbind());
    text
}
