//! A board as the package's data classes.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};
use stalemaze_engine::{
    CardmazeView, Cell, Face, Facing, Player, SpecialJump, TrailsPhase, TrailsView, View,
};

use super::error::{class, value_error};

pub fn to_python<'py>(py: Python<'py>, view: &View) -> PyResult<Bound<'py, PyAny>> {
    let (name, fields) = match view {
        View::Trails(view) => ("TrailsView", trails_fields(py, view)?),
        View::Cardmaze(view) => ("CardmazeView", cardmaze_fields(py, view)?),
        _ => return Err(value_error("this game has no view".into()).into()),
    };
    class(py, name)?.call((), Some(&fields))
}

pub fn by_player<'py, T: IntoPyObject<'py>>(
    py: Python<'py>,
    value: impl Fn(Player) -> T,
) -> PyResult<Bound<'py, PyDict>> {
    Player::BOTH.map(|player| (player.name(), value(player))).into_py_dict(py)
}

pub fn face(py: Python<'_>, face: Face) -> PyResult<Bound<'_, PyAny>> {
    let exits = PyTuple::new(py, face.exits().map(Facing::name).collect::<Vec<_>>())?;
    let fields = (face.to_string(), face.kind().name(), face.facing().map(Facing::name), exits);
    class(py, "Face")?.call1(fields)
}

fn trails_fields<'py>(py: Python<'py>, view: &TrailsView) -> PyResult<Bound<'py, PyDict>> {
    let cell_name = |cell| match cell {
        Cell::Free => "free",
        Cell::Wall => "wall",
        Cell::Token(player) => ["red_token", "blue_token"][player.index()],
        Cell::Ball(player) => ["red_ball", "blue_ball"][player.index()],
    };
    let phase = match view.phase() {
        TrailsPhase::Place => "place",
        TrailsPhase::FirstStep => "first_step",
        TrailsPhase::Play => "play",
    };
    let cells = view.squares().map(|square| (square.to_string(), view.cell(square).map(cell_name)));
    let fields = PyDict::new(py);
    fields.set_item("width", view.width())?;
    fields.set_item("height", view.height())?;
    fields.set_item("cells", cells.into_py_dict(py)?)?;
    fields.set_item("tokens", by_player(py, |it| view.token(it).map(|at| at.to_string()))?)?;
    fields.set_item("phase", phase)?;
    fields.set_item("special_jump", view.special_jump().map(SpecialJump::name))?;
    fields.set_item("has_special_jump", by_player(py, |it| view.has_special_jump(it))?)?;
    fields.set_item("plain_jumps", view.plain_jumps())?;
    fields.set_item("shared_jump", view.shared_jump())?;
    Ok(fields)
}

fn cardmaze_fields<'py>(py: Python<'py>, view: &CardmazeView) -> PyResult<Bound<'py, PyDict>> {
    let (tops, backs, tokens) = (PyDict::new(py), PyDict::new(py), PyDict::new(py));
    let optional = |side: Option<Face>| side.map(|it| face(py, it)).transpose();
    for square in view.squares() {
        let name = square.to_string();
        tops.set_item(&name, optional(view.top(square))?)?;
        backs.set_item(&name, optional(view.back(square))?)?;
        if let Some(token) = view.token(square) {
            tokens.set_item(name, class(py, "Token")?.call1((token.player.name(), token.wait))?)?;
        }
    }
    let fields = PyDict::new(py);
    fields.set_item("width", view.width())?;
    fields.set_item("height", view.height())?;
    fields.set_item("tops", tops)?;
    fields.set_item("backs", backs)?;
    fields.set_item("tokens", tokens)?;
    fields.set_item("corners", by_player(py, |it| view.corner(it).to_string())?)?;
    fields.set_item("at_start", by_player(py, |it| view.at_start(it))?)?;
    fields.set_item("in_target", by_player(py, |it| view.in_target(it))?)?;
    fields.set_item("moves_left", view.moves_left())?;
    fields.set_item("turn_number", view.turn_number())?;
    fields.set_item("limit", view.limit())?;
    fields.set_item("two_sided", view.two_sided())?;
    fields.set_item("die", view.die())?;
    fields.set_item("wait", view.wait())?;
    fields.set_item("may_stop", view.may_stop())?;
    Ok(fields)
}
