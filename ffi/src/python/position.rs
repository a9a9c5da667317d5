//! `Position`.

use std::hash::Hash;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyList, PyString, PyTuple};
use stalemaze_engine::{GameResult, Player, Position, Turn, svg};

use super::args::{self, Arg};
use super::effects;
use super::error::{Result, guard};
use super::monitor::interruptible;
use super::move_text::move_text;

/// A position of either game, read from its notation.
///
/// It is immutable, hashable, equal by value and picklable, and `str()` gives the notation back.
/// `trails()` and `cardmaze()` deal start positions.
#[pyclass(name = "Position", module = "stalemaze", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyPosition(pub Position);

impl PyPosition {
    /// Reads the argument `name`.
    pub fn read(name: &str, value: Arg) -> Result<Position> {
        let position =
            value.cast::<Self>().map_err(|_| args::wrong_type(name, "a Position", value))?;
        Ok(position.get().0)
    }
}

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(signature = (text, *, double_size = None), text_signature = "(text, *, double_size=False)")]
    fn new(text: Arg, double_size: Option<Arg>) -> Result<Self> {
        guard(|| {
            let position: Position = args::text("a position", text)?.parse()?;
            let double = double_size.map_or(Ok(false), |it| args::boolean("double_size", it))?;
            Ok(Self(position.with_double_size(double)))
        })
    }

    /// "trails" or "cardmaze".
    #[getter]
    fn game(&self) -> &'static str {
        self.0.game().name()
    }

    /// Who acts next: "red", "blue", "chance", or None when the game is over.
    #[getter]
    fn turn<'py>(&self, py: Python<'py>) -> Result<Option<Bound<'py, PyString>>> {
        guard(|| {
            Ok(match self.0.turn() {
                Turn::Player(Player::Red) => Some(intern!(py, "red").clone()),
                Turn::Player(Player::Blue) => Some(intern!(py, "blue").clone()),
                Turn::Chance => Some(intern!(py, "chance").clone()),
                Turn::Over => None,
            })
        })
    }

    /// SIDE of the notation, "red" or "blue": whose turn it is, even while chance acts.
    #[getter]
    fn side(&self) -> &'static str {
        self.0.side().name()
    }

    /// "red" or "blue" for the winner, "draw", or None while the game goes on.
    #[getter]
    fn result(&self) -> Result<Option<&'static str>> {
        guard(|| Ok(self.0.result().map(GameResult::name)))
    }

    /// Whether pictures are drawn at double size, as in Cardmaze 3 and 4.
    /// Play and pickle keep this; the notation and equality ignore it.
    #[getter]
    fn double_size(&self) -> bool {
        self.0.double_size()
    }

    /// The legal moves: a chance node's outcomes, and none when the game is over.
    fn legal_moves<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyList>> {
        guard(|| Ok(PyList::new(py, self.0.legal_moves().map(|mv| move_text(py, mv)))?))
    }

    /// A chance node's outcomes with their probabilities; empty at any other position.
    fn chance_outcomes<'py>(&self, py: Python<'py>) -> Result<Vec<(Bound<'py, PyString>, f64)>> {
        guard(|| {
            let outcomes = self.0.chance_outcomes().into_iter();
            Ok(outcomes.map(|(mv, odds)| (move_text(py, mv), odds)).collect())
        })
    }

    /// The position after a move or chance outcome. IllegalMoveError says why one is refused.
    fn play<'py>(&self, r#move: Arg<'_, 'py>) -> Result<Bound<'py, Self>> {
        // Made into an object at once, since each layer of results would copy the position.
        guard(|| match self.0.play(args::mv(r#move)?) {
            Ok(next) => Ok(Bound::new(r#move.py(), Self(next))?),
            Err(refusal) => Err(refusal.into()),
        })
    }

    /// What the rules call a legal move here, such as "slide" or "rotate".
    fn move_kind(&self, r#move: Arg) -> Result<&'static str> {
        guard(|| Ok(self.0.move_kind(args::mv(r#move)?)?.name()))
    }

    /// Everything that a legal move or chance outcome would change here: enough to animate it.
    fn effects<'py>(&self, r#move: Arg<'_, 'py>) -> Result<Bound<'py, PyAny>> {
        guard(|| Ok(effects::effects(r#move.py(), self.0.effects(args::mv(r#move)?)?)?))
    }

    /// Why a move is illegal here, with a code and a square, or None for a legal one.
    fn refusal<'py>(&self, r#move: Arg<'_, 'py>) -> Result<Option<Bound<'py, PyAny>>> {
        guard(|| Ok(effects::refusal(r#move.py(), self.0.refusal(args::mv(r#move)?))?))
    }

    /// The moves to mark on a board: those of the `selected` square or area, or with no selection
    /// every move that takes a token somewhere.
    #[pyo3(signature = (*, selected = None))]
    fn targets(&self, selected: Option<Arg>) -> Result<Vec<String>> {
        let selected = selected.map(|it| args::parsed("selected", it)).transpose()?;
        guard(|| Ok(self.0.targets(selected).iter().map(ToString::to_string).collect()))
    }

    /// The number of sequences of exactly `depth` plies, chance outcomes included.
    fn perft(&self, py: Python<'_>, depth: Arg) -> Result<u64> {
        let depth = args::int("depth", depth)?;
        interruptible(py, |signals| self.0.perft_monitored(depth, signals))
    }

    /// Plays uniformly random moves to the end. Returns the last position and the plies played.
    #[pyo3(signature = (*, seed = None))]
    fn play_out(&self, seed: Option<Arg>) -> Result<(Self, u64)> {
        guard(|| {
            let (end, plies) = self.0.play_out(args::seed(seed)?);
            Ok((Self(end), plies))
        })
    }

    /// The board, square by square: a TrailsView or a CardmazeView.
    fn view<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        guard(|| Ok(super::view::to_python(py, &self.0.view())?))
    }

    /// The rules of this position's own variant, in a few paragraphs of English.
    fn rules(&self) -> Vec<String> {
        self.0.rules()
    }

    /// What the signs in its picture mean and how to click and type a move, in the same form.
    fn instructions(&self) -> Vec<String> {
        self.0.instructions()
    }

    fn __str__(&self) -> Result<String> {
        guard(|| Ok(self.0.to_string()))
    }

    fn __repr__(&self) -> Result<String> {
        let size = if self.0.double_size() { ", double_size=True" } else { "" };
        Ok(format!("Position('{}'{size})", self.__str__()?))
    }

    /// A pickle is a call of the public constructor, so it lasts as long as the notation.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let construct = py.import("copyreg")?.getattr("__newobj_ex__")?;
        let keywords = [("double_size", self.0.double_size())].into_py_dict(py)?;
        (construct, (py.get_type::<Self>(), (self.__str__()?,), keywords)).into_pyobject(py)
    }

    fn _repr_svg_(&self) -> Result<String> {
        guard(|| Ok(svg::position(&self.0, &svg::Options::default())?))
    }
}
