//! `Game`.

use std::collections::BTreeMap;
use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use stalemaze_engine::bindings::lock;
use stalemaze_engine::{Game, GameResult, Move, Player};

use super::records;
use crate::python::args::{self, Arg};
use crate::python::error::{Result, guard, value_error};
use crate::python::move_text::move_text;
use crate::python::position::PyPosition;

const PICKLE_VERSION: u32 = 1;

/// A game in progress: a start position, a seed and the moves so far, with tags and comments.
///
/// It rolls and reveals by itself, so `position` is never a chance node. The seed fixes every die
/// and unseen back: undo cannot reroll, and a saved game goes on as it would have. Without a seed
/// it takes a fresh one. `str()` gives the record. A copy or a pickle keeps undone moves too.
#[pyclass(name = "Game", module = "stalemaze", frozen)]
pub struct PyGame(Mutex<Game>);

impl From<Game> for PyGame {
    fn from(game: Game) -> PyGame {
        PyGame(Mutex::new(game))
    }
}

impl PyGame {
    /// Runs `body` on the game. It must not call Python, which could let in another thread.
    pub fn with<T>(
        &self,
        body: impl FnOnce(&mut Game) -> stalemaze_engine::Result<T>,
    ) -> Result<T> {
        guard(|| {
            let result = body(&mut lock(&self.0));
            Ok(result?)
        })
    }

    /// The game as it stands now.
    pub fn snapshot(&self) -> Result<Game> {
        self.with(|game| Ok(game.clone()))
    }
}

fn texts(py: Python<'_>, moves: Vec<Move>) -> Vec<Bound<'_, PyString>> {
    moves.into_iter().map(|mv| move_text(py, mv)).collect()
}

/// Text that is to be kept, so unlike [`args::text`] this alters nothing.
fn note(name: &str, value: Arg) -> Result<String> {
    args::text(name, value)?;
    value
        .extract()
        .map_err(|_| value_error(format!("{name} has a lone surrogate, which is not text")))
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (position, *, seed = None))]
    fn new(position: Arg, seed: Option<Arg>) -> Result<Self> {
        guard(|| Ok(Game::new(PyPosition::read("position", position)?, args::seed(seed)?).into()))
    }

    /// The game in a file that holds exactly one. `encoding` as in `read_games`.
    #[staticmethod]
    #[pyo3(signature = (path, *, encoding = None))]
    fn load(path: Arg, encoding: Option<Arg>) -> Result<Self> {
        guard(|| {
            let reader = records::open(path, encoding)?;
            Ok(path.py().detach(|| reader.single())?.into())
        })
    }

    /// The game in a record that holds exactly one: the reverse of `str(game)`.
    #[staticmethod]
    fn parse(text: Arg) -> Result<Self> {
        guard(|| Ok(note("text", text)?.parse::<Game>()?.into()))
    }

    /// Writes the record, replacing any file at `path` whole or not at all.
    fn save(&self, py: Python<'_>, path: Arg) -> Result<()> {
        let (path, game) = (args::path("path", path)?, self.snapshot()?);
        guard(|| Ok(py.detach(|| game.save(path))?))
    }

    /// The position that the game was made from, before any roll.
    #[getter]
    fn start(&self) -> Result<PyPosition> {
        self.with(|game| Ok(PyPosition(*game.start())))
    }

    /// The seed of the dice and backs.
    #[getter]
    fn seed(&self) -> Result<u64> {
        self.with(|game| Ok(game.seed()))
    }

    /// The position now.
    #[getter]
    fn position(&self) -> Result<PyPosition> {
        self.with(|game| Ok(PyPosition(*game.position())))
    }

    /// "red" or "blue" for the winner, "draw", or None while the game goes on.
    #[getter]
    fn result(&self) -> Result<Option<&'static str>> {
        self.with(|game| Ok(game.result().map(GameResult::name)))
    }

    /// Cardmaze: the last roll of the die. None if this game has made none.
    #[getter]
    fn roll(&self) -> Result<Option<u8>> {
        self.with(|game| Ok(game.roll()))
    }

    /// The players' moves so far. Playing them in a new game with this start and seed repeats it.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> Result<Vec<Bound<'py, PyString>>> {
        Ok(texts(py, self.with(|game| Ok(game.moves().collect()))?))
    }

    /// The moves that `redo` would play, in that order.
    #[getter]
    fn undone_moves<'py>(&self, py: Python<'py>) -> Result<Vec<Bound<'py, PyString>>> {
        Ok(texts(py, self.with(|game| Ok(game.undone_moves().collect()))?))
    }

    /// Every ply so far, rolls and shows included, each with the position after it.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> Result<Vec<(Bound<'py, PyString>, PyPosition)>> {
        let plies = self.with(|game| Ok(game.history().to_vec()))?.into_iter();
        Ok(plies.map(|(mv, after)| (move_text(py, mv), PyPosition(after))).collect())
    }

    /// Plays a move and any chance that follows it. Moves that were undone are forgotten.
    fn play(&self, r#move: Arg) -> Result<()> {
        let mv = args::mv(r#move)?;
        self.with(|game| game.play(mv))
    }

    /// Takes back the last move with the chance that followed it, and returns that move.
    fn undo(&self) -> Result<String> {
        self.with(|game| Ok(game.undo()?.to_string()))
    }

    /// Plays the last undone move again, and returns it.
    fn redo(&self) -> Result<String> {
        self.with(|game| Ok(game.redo()?.to_string()))
    }

    /// The record's own tags, to read and change like a dict. Names go in "Red" and "Blue".
    #[getter]
    fn tags<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("stalemaze._game")?.call_method1("Tags", (this,))
    }

    /// The comment on the last move, or on the start before the first. Set None to remove it.
    #[getter]
    fn comment(&self) -> Result<Option<String>> {
        self.with(|game| Ok(game.comment().map(String::from)))
    }

    #[setter]
    fn set_comment(&self, text: Option<Arg>) -> Result<()> {
        let text = text.map(|text| note("a comment", text)).transpose()?.unwrap_or_default();
        self.with(|game| game.set_comment(&text))
    }

    /// The comments so far, by the number of moves before each. Read-only: set `comment`.
    #[getter]
    fn comments<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        let comments: BTreeMap<usize, String> =
            self.with(|game| Ok(game.comments().map(|(at, text)| (at, text.into())).collect()))?;
        Ok(py.import("types")?.call_method1("MappingProxyType", (comments,))?)
    }

    /// An equal game that is played apart from this one.
    fn copy(&self) -> Result<Self> {
        Ok(self.snapshot()?.into())
    }

    fn _standing(&self) -> Result<String> {
        self.with(|game| Ok(game.standing()))
    }

    /// Undoes back to the last move of a side for which `true` is given, Red first.
    fn _undo_for(&self, sides: [bool; 2]) -> Result<()> {
        let players: Vec<_> = Player::BOTH.into_iter().filter(|it| sides[it.index()]).collect();
        self.with(|game| game.undo_for(&players)).map(drop)
    }

    fn _tags(&self) -> Result<Vec<(String, String)>> {
        self.with(|game| Ok(game.tags().map(|(name, value)| (name.into(), value.into())).collect()))
    }

    fn _set_tag(&self, name: Arg, value: Arg) -> Result<()> {
        let (name, value) = (note("a tag's name", name)?, note("a tag's value", value)?);
        self.with(|game| game.set_tag(&name, &value))
    }

    fn _remove_tag(&self, name: &str) -> Result<()> {
        self.with(|game| Ok(game.remove_tag(name))).map(drop)
    }

    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("stalemaze")?.call_method1("svg", (this,))
    }

    fn __copy__(&self) -> Result<Self> {
        self.copy()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: Arg) -> Result<Self> {
        self.copy()
    }

    fn __eq__(&self, other: &Self) -> Result<bool> {
        let other = other.snapshot()?;
        self.with(|game| Ok(*game == other))
    }

    fn __str__(&self) -> Result<String> {
        self.with(|game| Ok(game.to_string()))
    }

    fn __repr__(&self) -> Result<String> {
        self.with(|game| {
            let (position, moves) = (game.position(), game.move_count());
            let standing = match position.result() {
                Some(GameResult::Win(winner)) => format!("{winner} won"),
                Some(GameResult::Draw) => "drawn".into(),
                None => format!("{} to move", position.side()),
            };
            let plural = if moves == 1 { "" } else { "s" };
            Ok(format!("<Game of {}: {moves} move{plural}, {standing}>", position.game()))
        })
    }

    /// A pickle holds the record with every undone move redone, and how many to undo again.
    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyTuple>> {
        let mut game = self.snapshot()?;
        let undone = std::iter::from_fn(|| game.redo().ok()).count();
        let state = (PICKLE_VERSION, game.to_string(), undone);
        Ok((py.get_type::<Self>(), (PyPosition(*game.start()),), state).into_pyobject(py)?)
    }

    fn __setstate__(&self, state: Arg) -> Result<()> {
        if args::int::<u32>("the version", &state.get_item(0)?)? != PICKLE_VERSION {
            return Err(value_error("this Game was pickled by a newer stalemaze".into()));
        }
        let (_, record, undone): (u32, String, usize) = state.extract()?;
        self.with(|game| {
            let mut restored: Game = record.parse()?;
            (0..undone).try_for_each(|_| restored.undo().map(drop))?;
            *game = restored;
            Ok(())
        })
    }
}
