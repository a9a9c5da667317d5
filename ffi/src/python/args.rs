//! Reading arguments. NumPy scalars count as numbers, and each refusal names the argument.

use std::borrow::Cow;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyString};
use stalemaze_engine::bindings::duration;
use stalemaze_engine::{EngineOptions, Error, Limits, Move, Square, fresh_seed};

use super::error::{Raised, Result, type_error, value_error};

/// An argument as Python passed it.
pub type Arg<'a, 'py> = &'a Bound<'py, PyAny>;

/// One of the readers here, which takes an argument's name and its value.
pub type Read<T> = fn(&str, Arg) -> Result<T>;

/// The error for an argument that is not `expected`, such as "an int".
pub fn wrong_type(name: &str, expected: &str, value: Arg) -> Raised {
    let found = type_name(value);
    let advice = match (name, &*found) {
        ("position", "Game") => ": pass its .position",
        ("position", "str") => ": make one with Position(text), trails() or cardmaze()",
        ("game", "MatchGame") => ": pass its .to_game()",
        ("move", "SearchResult") => ": pass its .move",
        _ => "",
    };
    type_error(format!("{name} must be {expected}, not {found}{advice}"))
}

/// The name of a value's class.
pub fn type_name(value: Arg) -> String {
    value.get_type().name().map_or("that".into(), |name| name.to_string())
}

/// The value under `name` in a dict, unless it is missing or `None`.
pub fn given<'py>(settings: Arg<'_, 'py>, name: &str) -> Option<Bound<'py, PyAny>> {
    settings.get_item(name).ok().filter(|value| !value.is_none())
}

/// What `read` makes of the value under `name` in a dict, which must have one.
pub fn entry<T>(settings: Arg, name: &str, read: Read<T>) -> Result<T> {
    read(name, &settings.get_item(name)?)
}

/// The same for a value that may be missing or `None`.
pub fn optional<T>(settings: Arg, name: &str, read: Read<T>) -> Result<Option<T>> {
    given(settings, name).map(|value| read(name, &value)).transpose()
}

/// A whole number from 0 that fits `T`. The engine checks any narrower range.
pub fn int<T: TryFrom<u64>>(name: &str, value: Arg) -> Result<T> {
    let index = value.call_method0(pyo3::intern!(value.py(), "__index__"));
    let Some(number) = index.ok().filter(|_| !value.is_instance_of::<PyBool>()) else {
        return Err(wrong_type(name, "an int", value));
    };
    if let Some(fits) = number.extract::<u64>().ok().and_then(|wide| T::try_from(wide).ok()) {
        return Ok(fits);
    }
    let fault = if number.lt(0)? { "must not be negative" } else { "is too large" };
    let shown = number.extract::<i128>().map_or(String::new(), |short| format!(": {short}"));
    Err(value_error(format!("{name} {fault}{shown}")))
}

/// A real number, NaN and the infinities included.
pub fn float(name: &str, value: Arg) -> Result<f64> {
    match value.extract() {
        Ok(number) if !value.is_instance_of::<PyBool>() => Ok(number),
        Err(_) if value.is_instance_of::<pyo3::types::PyInt>() => {
            Err(value_error(format!("{name} is too large")))
        }
        _ => Err(wrong_type(name, "a number", value)),
    }
}

/// A time in seconds.
pub fn seconds(name: &str, value: Arg) -> Result<Duration> {
    Ok(duration(name, float(name, value)?)?)
}

/// `True` or `False`, and nothing that merely counts as one.
#[pyfunction(name = "read_bool")]
pub fn boolean(name: &str, value: Arg) -> Result<bool> {
    value.extract().map_err(|_| wrong_type(name, "True or False", value))
}

/// A `str`. Lone surrogates become replacement characters, which every parser refuses.
#[inline]
pub fn text<'a>(name: &str, value: Arg<'a, '_>) -> Result<Cow<'a, str>> {
    let text = value.cast::<PyString>().map_err(|_| wrong_type(name, "a str", value))?;
    Ok(text.to_string_lossy())
}

/// A `str` or an `os.PathLike`.
pub fn path(name: &str, value: Arg) -> Result<PathBuf> {
    value.extract().map_err(|_| wrong_type(name, "a str or a Path", value))
}

/// A move in the notation.
#[inline]
pub fn mv(value: Arg) -> Result<Move> {
    let text = text("move", value)?;
    // The full parser, which forgives case and spacing, would take a third of `Position.play`.
    let square = |file: u8, rank: u8| Square::new(file.wrapping_sub(b'a'), rank.wrapping_sub(b'1'));
    if let [file, rank @ ..=b'9', to_file, to_rank @ ..=b'9'] = *text.as_bytes()
        && let (Some(from), Some(to)) = (square(file, rank), square(to_file, to_rank))
    {
        return Ok(Move::Go(from, to));
    }
    Ok(text.parse()?)
}

/// A spot, a game's name or anything else that is read from a `str`.
pub fn parsed<T: FromStr<Err = Error>>(name: &str, value: Arg) -> Result<T> {
    Ok(text(name, value)?.parse()?)
}

/// A `str` to keep.
pub fn string(name: &str, value: Arg) -> Result<String> {
    text(name, value).map(Cow::into_owned)
}

/// The argument `seed`, or a fresh seed for `None`.
#[pyfunction(name = "read_seed")]
pub fn seed(value: Option<Arg>) -> Result<u64> {
    value.map_or_else(|| Ok(fresh_seed()?), |value| int("seed", value))
}

/// The limits of a search, from a dict of its keywords.
pub fn limits(keywords: Arg) -> Result<Limits> {
    let time = optional(keywords, "time", float)?;
    let mut limits = time.map(Limits::seconds).transpose()?.unwrap_or_default();
    limits.nodes = optional(keywords, "nodes", int)?;
    limits.depth = optional(keywords, "depth", int)?;
    limits.check()?;
    limits.clock = optional(keywords, "clock", seconds)?;
    limits.increment = optional(keywords, "increment", seconds)?.unwrap_or_default();
    Ok(limits)
}

/// The settings of an `Engine`, from a mapping such as its `options`.
pub fn engine_options(settings: Arg) -> Result<EngineOptions> {
    let mut options = EngineOptions::default();
    options.threads = entry(settings, "threads", int)?;
    options.hash_mb = entry(settings, "hash_mb", int)?;
    options.level = entry(settings, "level", int)?;
    options.seed = seed(given(settings, "seed").as_ref())?;
    options.algorithm = entry(settings, "algorithm", parsed)?;
    Ok(options)
}

/// A whole number from 0, read as every other argument is.
#[pyfunction]
fn read_int(name: &str, value: Arg) -> Result<u64> {
    int(name, value)
}

/// Refuses the limits that a search would refuse, before a game has begun with them.
#[pyfunction]
#[pyo3(signature = (**keywords))]
fn check_limits(keywords: Option<&Bound<'_, PyDict>>) -> Result<()> {
    keywords.map_or(Ok(()), |it| limits(it).map(drop))
}

/// Gives Python the readers for the arguments that the package's own code keeps or counts with.
pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(boolean, module)?)?;
    module.add_function(wrap_pyfunction!(read_int, module)?)?;
    module.add_function(wrap_pyfunction!(seed, module)?)?;
    module.add_function(wrap_pyfunction!(check_limits, module)?)
}
