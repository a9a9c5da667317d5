//! Files of many games.

use std::sync::Mutex;

use pyo3::prelude::*;
use stalemaze_engine::bindings::lock;
use stalemaze_engine::record::{Reader, Writer};

use super::PyGame;
use crate::python::args::{self, Arg};
use crate::python::error::{Result, guard};
use crate::python::monitor::callback;

pub fn open(path: Arg, encoding: Option<Arg>) -> Result<Reader> {
    let (py, path) = (path.py(), args::path("path", path)?);
    let reader = py.detach(|| Reader::open(path))?;
    match encoding {
        Some(encoding) => Ok(reader.with_encoding(&args::text("encoding", encoding)?)?),
        None => Ok(reader),
    }
}

/// The games of a file, which is closed after the last one or an error.
#[pyclass(module = "stalemaze._native.play", frozen)]
pub struct GameReader(Mutex<Option<Reader>>);

#[pymethods]
impl GameReader {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> Result<Option<PyGame>> {
        guard(|| {
            // `list()` of a long file runs no bytecode, so nothing else would see Ctrl-C.
            py.check_signals()?;
            let game = py.detach(|| {
                let mut reader = lock(&self.0);
                let game = reader.as_mut()?.next();
                reader.take_if(|_| !matches!(game, Some(Ok(_))));
                game
            });
            Ok(game.transpose()?.map(PyGame::from))
        })
    }
}

/// An iterator over the games of a file, which holds one at a time and checks every move.
///
/// A game that cannot be read raises InvalidRecordError with the line and the cause. A file without a
/// byte-order mark is read as UTF-8, unless you name its `encoding`, such as "windows-1252".
#[pyfunction]
#[pyo3(signature = (path, *, encoding = None))]
pub fn read_games(path: Arg, encoding: Option<Arg>) -> Result<GameReader> {
    guard(|| Ok(GameReader(Mutex::new(Some(open(path, encoding)?)))))
}

/// The first line of a file that is part of no game, such as a title.
#[pyfunction]
pub fn first_title(path: Arg, encoding: Option<Arg>) -> Result<Option<u64>> {
    guard(|| {
        let mut reader = open(path, encoding)?;
        path.py().detach(|| reader.by_ref().try_for_each(|game| game.map(drop)))?;
        Ok(reader.first_title())
    })
}

/// Writes the games of any iterable to one file, and returns how many there were.
///
/// Any file at `path` is replaced whole or, if anything fails, not at all.
#[pyfunction]
pub fn write_games(py: Python<'_>, path: Arg, games: Arg) -> Result<u64> {
    guard(|| {
        let path = args::path("path", path)?;
        let games = games
            .try_iter()
            .map_err(|_| args::wrong_type("games", "an iterable of Games", games))?;
        let mut writer = py.detach(|| Writer::create(path))?;
        let mut count = 0;
        while let Some(item) = callback::next(&games)? {
            py.check_signals()?;
            let game = PyGame::read("each game", &item)?;
            py.detach(|| writer.write(&game))?;
            count += 1;
        }
        py.detach(|| writer.finish())?;
        Ok(count)
    })
}
