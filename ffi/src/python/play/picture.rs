//! The renderer behind `stalemaze.svg`, and the art for native shells.

use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};
use stalemaze_engine::svg::{self as art, Geometry, MAX_MARKS, Options};
use stalemaze_engine::{Game, Move, Position};

use super::PyGame;
use crate::python::args::{self, Arg};
use crate::python::error::{Result, guard};
use crate::python::position::PyPosition;

/// One move or several. One past the limit is enough for the engine to refuse an endless supply.
fn moves(name: &str, value: Arg) -> Result<Vec<Move>> {
    if value.is_instance_of::<PyString>() {
        return Ok(vec![args::mv(value)?]);
    }
    let items = value.try_iter().map_err(|_| args::wrong_type(name, "a list of moves", value))?;
    items.take(MAX_MARKS + 1).map(|item| args::mv(&item?)).collect()
}

fn by_move<T>(name: &str, value: Arg, read: args::Read<T>) -> Result<Vec<(Move, T)>> {
    value.cast::<PyMapping>().map_err(|_| args::wrong_type(name, "a dict", value))?;
    let entry = |key: Bound<'_, PyAny>| {
        Ok((args::mv(&key)?, read(&format!("each value of {name}"), &value.get_item(&key)?)?))
    };
    value.try_iter()?.take(MAX_MARKS + 1).map(|key| entry(key?)).collect()
}

fn read_options(position: &Position, given: Arg) -> Result<Options> {
    let get = |name| args::given(given, name);
    let text = |name| args::optional(given, name, args::string);
    let mut options = Options::default();
    options.size = args::optional(given, "size", args::int)?;
    options.coordinates = args::entry(given, "coordinates", args::boolean)?;
    options.last_move = get("last_move").map(|mv| args::mv(&mv)).transpose()?;
    (options.red, options.blue, options.caption) = (text("red")?, text("blue")?, text("caption")?);
    if let Some(verdicts) = get("verdicts") {
        options.verdicts = by_move("verdicts", &verdicts, args::boolean)?;
    }
    options.selected = args::optional(given, "selected", args::parsed)?;
    options.lifted = args::optional(given, "lifted", args::parsed)?;
    options.flat = args::optional(given, "flat", args::boolean)? == Some(true);
    if let Some(targets) = get("targets") {
        options.targets = match targets.extract::<bool>() {
            Ok(all) => position.legal_moves().filter(|_| all).collect(),
            Err(_) => moves("targets", &targets)?,
        };
    }
    options.arrows = match get("arrows") {
        Some(arrows) if arrows.cast::<PyMapping>().is_ok() => {
            by_move("arrows", &arrows, args::float)?
        }
        Some(arrows) => moves("arrows", &arrows)?.into_iter().map(|mv| (mv, 1.0)).collect(),
        None => Vec::new(),
    };
    if let Some(heat) = get("heat") {
        // A square parses as the placement on it.
        let on_square = |(mv, value): (Move, f64)| Some((mv.to().or(mv.from())?, value));
        options.heat =
            by_move("heat", &heat, args::float)?.into_iter().filter_map(on_square).collect();
    }
    Ok(options)
}

/// Runs `draw` on a Game, or on the game that has a Position's picture.
fn with_subject<T>(
    subject: Arg,
    options: Arg,
    draw: fn(&Game, &Options) -> stalemaze_engine::Result<T>,
) -> Result<T> {
    guard(|| {
        if let Ok(game) = subject.cast::<PyGame>() {
            let options = read_options(&game.get().with(|game| Ok(*game.position()))?, options)?;
            return game.get().with(|game| draw(game, &options));
        }
        let refuse = |_| args::wrong_type("subject", "a Position or a Game", subject);
        let position = subject.cast::<PyPosition>().map_err(refuse)?.get().0;
        Ok(draw(&Game::with_outside_dice(position), &read_options(&position, options)?)?)
    })
}

/// The picture of a Position or a Game. `options` has the keywords of `stalemaze.svg`.
#[pyfunction]
pub fn svg(subject: Arg, options: Arg) -> Result<String> {
    with_subject(subject, options, art::game)
}

type LabelFields = (String, f64, f64, f64, f64, u32);

/// The fields of each `Label` of that picture.
#[pyfunction]
pub fn labels(subject: Arg, options: Arg) -> Result<Vec<LabelFields>> {
    let labels = with_subject(subject, options, art::labels)?.into_iter();
    Ok(labels.map(|it| (it.text, it.x, it.y, it.anchor, it.size, it.colour)).collect())
}

/// The flat SVG of one piece, card, die or mark.
#[pyfunction]
pub fn sprite(name: Arg, size: Arg) -> Result<String> {
    guard(|| Ok(art::sprite(&args::text("name", name)?, args::int("size", size)?)?))
}

/// The names that `sprite` takes, such as "red-token", "card-Kn" and "die-6".
#[pyfunction]
pub fn sprite_names() -> Vec<String> {
    art::sprite_names()
}

/// Where things lie in a position's picture of that `size`, in pixels from its top left corner.
#[pyclass(name = "Geometry", module = "stalemaze", frozen)]
pub struct PyGeometry(Geometry, Position);

#[pymethods]
impl PyGeometry {
    #[new]
    #[pyo3(signature = (position, size = None))]
    fn new(position: Arg, size: Option<Arg>) -> Result<Self> {
        let position = PyPosition::read("position", position)?;
        let size = size.map(|size| args::int("size", size)).transpose()?;
        guard(|| Ok(Self(Geometry::new(&position, size)?, position)))
    }

    /// The picture's width.
    #[getter]
    fn width(&self) -> u32 {
        self.0.width()
    }

    /// The picture's height, without any caption.
    #[getter]
    fn height(&self) -> u32 {
        self.0.height()
    }

    /// The size at which a sprite matches the picture.
    #[getter]
    fn sprite_size(&self) -> u32 {
        self.0.sprite_size()
    }

    /// The square, "red-area" or "blue-area" at a point, or None.
    fn spot_at(&self, x: Arg, y: Arg) -> Result<Option<String>> {
        let (x, y) = (args::float("x", x)?, args::float("y", y)?);
        guard(|| Ok(self.0.spot_at(x, y).map(|spot| spot.to_string())))
    }

    /// The middle of a square or area.
    fn centre(&self, spot: Arg) -> Result<(f64, f64)> {
        guard(|| Ok(self.0.centre(args::parsed("spot", spot)?)?))
    }

    fn __getnewargs__(&self) -> (PyPosition, u32) {
        (PyPosition(self.1), self.0.width())
    }

    fn __repr__(&self) -> String {
        format!("<Geometry of {} by {} pixels>", self.0.width(), self.0.height())
    }
}
