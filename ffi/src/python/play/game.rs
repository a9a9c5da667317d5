//! `Game`.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString, PyTuple};
use stalemaze_engine::bindings::lock;
use stalemaze_engine::{Ending, Game, GameResult, Mark, Move, Player, TimeControl, svg};

use super::records;
use crate::python::args::{self, Arg, seconds};
use crate::python::effects;
use crate::python::error::{Result, class, guard, type_error, value_error};
use crate::python::move_text::move_text;
use crate::python::position::PyPosition;
use crate::python::view::by_player;

const PICKLE_VERSION: u32 = 1;

/// A game in progress: a start position, a source of dice and the moves so far, with its notes.
///
/// With `dice="seeded"` it rolls and reveals by itself, so `position` is never a chance node. The
/// seed fixes every die and unseen back: undo cannot reroll, and a saved game goes on as it would
/// have. Without a seed it takes a fresh one. With `dice="outside"` you play the rolls and shows
/// like moves, as in `play("roll:3")`.
///
/// `str()` gives the record. A copy or a pickle keeps undone moves too. Wherever a move has a
/// number, the players' moves are counted from 1.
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

    /// A copy of the argument `name`.
    pub fn read(name: &str, value: Arg) -> Result<Game> {
        value.cast::<Self>().map_err(|_| args::wrong_type(name, "a Game", value))?.get().snapshot()
    }

    /// A read-only mapping from each move's number to its note, where it has one.
    fn notes<'py, T: IntoPyObject<'py>>(
        &self,
        py: Python<'py>,
        note: impl Fn(&Game, usize) -> Option<T>,
    ) -> Result<Bound<'py, PyAny>> {
        let notes: Vec<(usize, T)> = self.with(|game| {
            Ok((0..=game.move_count()).filter_map(|at| Some((at, note(game, at)?))).collect())
        })?;
        Ok(py.import("types")?.call_method1("MappingProxyType", (notes.into_py_dict(py)?,))?)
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

fn comment_text(text: Option<Arg>) -> Result<String> {
    text.map_or(Ok(String::new()), |text| note("a comment", text))
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(
        signature = (position, *, seed = None, dice = None),
        text_signature = "(position, *, seed=None, dice='seeded')"
    )]
    fn new(position: Arg, seed: Option<Arg>, dice: Option<Arg>) -> Result<Self> {
        let start = PyPosition::read("position", position)?;
        guard(|| match dice.map(|dice| args::text("dice", dice)).transpose()?.as_deref() {
            None | Some("seeded") => Ok(Game::new(start, args::seed(seed)?).into()),
            Some("outside") if seed.is_none() => Ok(Game::with_outside_dice(start).into()),
            Some("outside") => Err(value_error("a game with outside dice takes no seed".into())),
            Some(other) => {
                Err(value_error(format!("dice must be 'seeded' or 'outside', not '{other:.40}'")))
            }
        })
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

    /// The seed of the dice and backs. None with outside dice.
    #[getter]
    fn seed(&self) -> Result<Option<u64>> {
        self.with(|game| Ok((!game.has_outside_dice()).then_some(game.seed())))
    }

    /// "seeded" or "outside".
    #[getter]
    fn dice(&self) -> Result<&'static str> {
        self.with(|game| Ok(if game.has_outside_dice() { "outside" } else { "seeded" }))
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

    /// Why the game ended: "rules" if it was played out, or what `end` was given. None until then.
    #[getter]
    fn ending(&self) -> Result<Option<&'static str>> {
        self.with(|game| Ok(game.ending().map(Ending::name)))
    }

    /// A sentence in English on who is to do what, or on how the game ended.
    fn standing(&self) -> Result<String> {
        self.with(|game| Ok(game.standing()))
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

    /// The players' moves that `redo` would play, in that order.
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

    /// Plays a move and, with seeded dice, any chance that follows it. Whatever was undone is
    /// forgotten. `time` notes the seconds that the player took.
    #[pyo3(signature = (r#move, *, time = None))]
    fn play(&self, r#move: Arg, time: Option<Arg>) -> Result<()> {
        let (mv, time) = (args::mv(r#move)?, time.map(|it| seconds("time", it)).transpose()?);
        self.with(|game| match time {
            Some(time) => game.play_timed(mv, time),
            None => game.play(mv),
        })
    }

    /// Ends a game that the rules have not ended. `result` is the winner or "draw", and `ending` is
    /// "resignation", "time", "agreement" or "forfeit". `undo` takes it back.
    fn end(&self, result: Arg, ending: Arg) -> Result<()> {
        let (result, ending) = (args::text("result", result)?, args::text("ending", ending)?);
        self.with(|game| game.end(result.parse()?, ending.parse()?))
    }

    /// Takes back the last `play` and returns its move. After `end` it takes back only that, and
    /// returns "pass" as the null move.
    fn undo(&self) -> Result<String> {
        self.with(|game| Ok(game.undo()?.to_string()))
    }

    /// Reverses the last `undo`, and returns what that returned.
    fn redo(&self) -> Result<String> {
        self.with(|game| Ok(game.redo()?.to_string()))
    }

    /// Undoes or redoes until so many moves are played, with the chance or ending that follows.
    fn go_to(&self, moves: Arg) -> Result<()> {
        let moves = args::int("moves", moves)?;
        self.with(|game| game.go_to(moves))
    }

    /// Why `play` would refuse a move, with a code and a square, or None for a legal one.
    fn refusal<'py>(&self, r#move: Arg<'_, 'py>) -> Result<Option<Bound<'py, PyAny>>> {
        let mv = args::mv(r#move)?;
        Ok(effects::refusal(r#move.py(), self.with(|game| Ok(game.refusal(mv)))?)?)
    }

    /// What a click on a square, "red-area" or "blue-area" means, given what the click before it
    /// `selected`. It plays nothing.
    #[pyo3(signature = (spot, *, selected = None))]
    fn click<'py>(&self, spot: Arg<'_, 'py>, selected: Option<Arg>) -> Result<Bound<'py, PyAny>> {
        let selected = selected.map(|it| args::parsed("selected", it)).transpose()?;
        let (py, spot) = (spot.py(), args::parsed("spot", spot)?);
        Ok(effects::click(py, self.with(|game| Ok(game.click(selected, spot)))?)?)
    }

    /// Each player's seconds at the start and the increment after each move, or None.
    /// A game keeps all its times to the millisecond.
    #[getter]
    fn time_control(&self) -> Result<Option<(f64, f64)>> {
        let control = self.with(|game| Ok(game.time_control()))?;
        Ok(control.map(|it| (it.clock.as_secs_f64(), it.increment.as_secs_f64())))
    }

    #[setter]
    fn set_time_control(&self, control: Option<Arg>) -> Result<()> {
        const PAIR: &str = "a pair (clock, increment)";
        let read = |pair: Arg| -> Result<_> {
            let refuse = |_| match pair.len() {
                Ok(length) if length != 2 && !pair.is_instance_of::<PyString>() => {
                    type_error(format!("time_control must be {PAIR}, but has length {length}"))
                }
                _ => args::wrong_type("time_control", PAIR, pair),
            };
            let [clock, increment]: [Bound<PyAny>; 2] = pair.extract().map_err(refuse)?;
            Ok(TimeControl::new(seconds("clock", &clock)?, seconds("increment", &increment)?))
        };
        let control = control.map(read).transpose()?;
        self.with(|game| game.set_time_control(control))
    }

    /// The seconds on each player's clock after the moves so far, or None without a time control.
    #[getter]
    fn time_left<'py>(&self, py: Python<'py>) -> Result<Option<Bound<'py, PyDict>>> {
        let left = self.with(|game| Ok(Player::BOTH.map(|it| game.time_left(it))))?;
        let [Some(red), Some(blue)] = left else { return Ok(None) };
        Ok(Some(by_player(py, |it| [red, blue][it.index()].as_secs_f64())?))
    }

    /// The seconds that moves took, by their numbers. Read-only: see `play` and `set_move_time`.
    #[getter]
    fn move_times<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        self.notes(py, |game, number| Some(game.move_time(number)?.as_secs_f64()))
    }

    /// Sets the seconds that the move with that number took. None removes them.
    fn set_move_time(&self, number: Arg, time: Option<Arg>) -> Result<()> {
        let number = args::int("number", number)?;
        let time = time.map(|it| seconds("time", it)).transpose()?;
        self.with(|game| game.set_move_time(number, time))
    }

    /// The record's own tags, to read and change like a dict. Names go in "Red" and "Blue".
    #[getter]
    fn tags<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        class(this.py(), "Tags")?.call1((this,))
    }

    /// The comment on the last move, or on the start before the first. Set None to remove it.
    #[getter]
    fn comment(&self) -> Result<Option<String>> {
        self.with(|game| Ok(game.comment().map(String::from)))
    }

    #[setter]
    fn set_comment(&self, text: Option<Arg>) -> Result<()> {
        let text = comment_text(text)?;
        self.with(|game| game.set_comment(&text))
    }

    /// The comments so far, by the number of moves before each. Read-only: see `set_comment_at`.
    #[getter]
    fn comments<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        self.notes(py, |game, number| game.comment_at(number).map(String::from))
    }

    /// Sets the comment on the move with that number, or on the start for 0. None removes it.
    fn set_comment_at(&self, number: Arg, text: Option<Arg>) -> Result<()> {
        let (number, text) = (args::int("number", number)?, comment_text(text)?);
        self.with(|game| game.set_comment_at(number, &text))
    }

    /// The moves' marks, such as "?!", by their numbers. Read-only: see `set_mark`.
    #[getter]
    fn marks<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        self.notes(py, |game, number| game.mark(number).map(Mark::symbol))
    }

    /// Marks the move with that number as "!!", "!", "!?", "?!", "?" or "??". None removes it.
    fn set_mark(&self, number: Arg, mark: Option<Arg>) -> Result<()> {
        let number = args::int("number", number)?;
        let mark = mark.map(|mark| args::parsed("mark", mark)).transpose()?;
        self.with(|game| game.set_mark(number, mark))
    }

    /// An equal game that is played apart from this one.
    fn copy(&self) -> Result<Self> {
        Ok(self.snapshot()?.into())
    }

    /// A copy that is safe to show to the players, since nothing in it tells a future roll or an
    /// unseen back. It has outside dice, no undone moves, and no tag whose name ends in "Seed".
    fn public(&self) -> Result<Self> {
        self.with(|game| Ok(game.public().into()))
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

    fn _repr_svg_(&self) -> Result<String> {
        self.with(|game| svg::game(game, &svg::Options::default()))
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
            let standing = match game.result() {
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
