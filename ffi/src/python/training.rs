//! The submodule `stalemaze._native.training`.

use std::iter::repeat;
use std::path::PathBuf;

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyString;
use stalemaze_engine::Weights;
use stalemaze_engine::bindings::training::{
    self, BATCH, Example, Losses, MAX_MOVES, NEWEST_FEATURE_SET, Order, Shape,
};

use super::args::{self, Arg};
use super::deal;
use super::error::{Result, guard};
use super::monitor::interruptible;
use super::play::files::PyClaim;
use super::position::PyPosition;
use super::weights::PyWeights;

fn read_shape(game: Arg, feature_set: Arg, width: Arg) -> Result<Shape> {
    let game = args::parsed("game", game)?;
    Ok(Shape::new(game, args::int("feature_set", feature_set)?, args::int("width", width)?)?)
}

#[pyfunction]
fn usable_cores() -> usize {
    stalemaze_engine::bindings::usable_cores()
}

type ArrayShapes = [(&'static str, Vec<usize>); 7];

/// The name and the axes of each array of a network.
#[pyfunction]
fn array_shapes(game: Arg, feature_set: Arg, width: Arg) -> Result<ArrayShapes> {
    Ok(read_shape(game, feature_set, width)?.arrays())
}

#[pyfunction]
fn to_weights(
    game: Arg,
    set: Arg,
    width: Arg,
    numbers: PyReadonlyArray1<f32>,
) -> Result<PyWeights> {
    let shape = read_shape(game, set, width)?;
    guard(|| Ok(PyWeights(Weights::quantise(shape, numbers.as_array().iter().copied())?)))
}

/// The shapes of a network's arrays, and all their numbers.
#[pyfunction]
fn from_weights<'py>(weights: PyRef<'py, PyWeights>) -> (ArrayShapes, Bound<'py, PyArray1<f32>>) {
    let (shape, numbers) = weights.0.to_floats();
    (shape.arrays(), PyArray1::from_vec(weights.py(), numbers))
}

/// The bytes of a new file of data.
#[pyfunction]
fn generate(py: Python<'_>, order: Arg) -> Result<Vec<u8>> {
    let (game, teaches_advance) = training::task(&args::entry(order, "task", args::string)?)?;
    let name = PyString::new(py, game.name());
    let order = Order {
        game,
        teaches_advance,
        deal: args::given(order, "deal").map(|it| deal::options(&name, &it)).transpose()?,
        weights: args::optional(order, "weights", PyWeights::read)?,
        positions: args::entry(order, "positions", args::int)?,
        seed: args::entry(order, "seed", args::int)?,
        effort: args::entry(order, "effort", args::int)?,
        solved_squares: args::entry(order, "solved_squares", args::int)?,
    };
    interruptible(py, |signals| training::generate(&order, signals))
}

#[pyclass(module = "stalemaze._native.training", frozen)]
struct Data(training::Data);

#[pymethods]
impl Data {
    #[new]
    fn new(py: Python<'_>, paths: Vec<PathBuf>) -> Result<Self> {
        interruptible(py, |signals| training::Data::load(&paths, signals).map(Data))
    }

    fn game(&self) -> &'static str {
        self.0.game.name()
    }

    fn ids(&self) -> Vec<u64> {
        self.0.ids()
    }

    fn __len__(&self) -> usize {
        self.0.count()
    }

    /// A position, its value and its best move.
    fn sample(&self, index: usize) -> Result<(PyPosition, f32, Option<String>)> {
        let (position, value, best) = guard(|| Ok(self.0.record(index, false).labelled()))?;
        Ok((PyPosition(position), value, best.map(|mv| mv.to_string())))
    }

    /// The examples in a range of records: their values, their rows, and all their features.
    /// A row has the bucket, whether it is held out, each side's count of features, and the moves.
    fn examples<'py>(
        &self,
        py: Python<'py>,
        set: u32,
        span: (usize, usize),
    ) -> Result<Packed<'py>> {
        let (mut example, mut values, mut rows, mut features) =
            (Example::default(), vec![], vec![], vec![]);
        interruptible(py, |_| {
            for record in (span.0..span.1).map(|index| self.0.record(index, false)) {
                if example.encode(set, &record.sample()) {
                    let [own, other] = example.features.each_ref().map(|it| it.rows());
                    let labels =
                        [example.bucket, record.is_held_out().into(), own.len(), other.len()];
                    let moves = example.moves.iter().map(|&it| it as i16).chain(repeat(-1));
                    values.push(example.value);
                    rows.extend(
                        labels.map(|it| it as i16).into_iter().chain(moves.take(MAX_MOVES)),
                    );
                    features.extend(own.iter().chain(other).map(|&it| it as i16));
                }
            }
            Ok(())
        })?;
        Ok((values, PyArray1::from_vec(py, rows), PyArray1::from_vec(py, features)))
    }
}

type Packed<'py> = (Vec<f32>, Bound<'py, PyArray1<i16>>, Bound<'py, PyArray1<i16>>);

/// The mean losses of the value and of the policy.
type Means = (Option<f64>, Option<f64>);

fn means(losses: Losses) -> Means {
    let mean = |sum: f64, count: f64| (count > 0.0).then(|| sum / count);
    (mean(losses.value, losses.examples), mean(losses.policy, losses.examples_with_best))
}

#[pyclass(module = "stalemaze._native.training")]
struct Trainer(training::Trainer);

#[pymethods]
impl Trainer {
    #[new]
    fn new(game: Arg, feature_set: Arg, width: Arg, seed: Arg) -> Result<Self> {
        let shape = read_shape(game, feature_set, width)?;
        Ok(Trainer(training::Trainer::new(shape, args::int("seed", seed)?)?))
    }

    #[staticmethod]
    fn load(path: Arg) -> Result<Self> {
        guard(|| Ok(Trainer(training::Trainer::load(&args::path("checkpoint", path)?)?)))
    }

    #[staticmethod]
    fn resume(claim: &PyClaim) -> Result<Option<Self>> {
        claim.with(|claim| Ok(training::Trainer::resume(claim)?.map(Trainer)))
    }

    #[staticmethod]
    fn from_weights(weights: &PyWeights) -> Result<Self> {
        Ok(Trainer(training::Trainer::from_weights(&weights.0)?))
    }

    #[getter]
    fn steps(&self) -> u32 {
        self.0.steps
    }

    fn __bytes__(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    fn quantise(&self, bits: Arg) -> Result<PyWeights> {
        Ok(PyWeights(self.0.quantise(args::int("bits", bits)?)?))
    }

    fn fit(&mut self, py: Python, data: &Data, rates: Vec<f32>, threads: usize) -> Result<Means> {
        interruptible(py, |signals| self.0.fit(&data.0, &rates, threads, signals)).map(means)
    }

    fn validate(&self, py: Python, data: &Data, most: usize) -> Result<Means> {
        interruptible(py, |_| self.0.validate(&data.0, most)).map(means)
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("BATCH", BATCH)?;
    module.add("MAX_MOVES", MAX_MOVES)?;
    module.add("NEWEST_FEATURE_SET", NEWEST_FEATURE_SET)?;
    module.add_function(wrap_pyfunction!(array_shapes, module)?)?;
    module.add_function(wrap_pyfunction!(from_weights, module)?)?;
    module.add_function(wrap_pyfunction!(generate, module)?)?;
    module.add_function(wrap_pyfunction!(to_weights, module)?)?;
    module.add_function(wrap_pyfunction!(usable_cores, module)?)?;
    module.add_class::<Data>()?;
    module.add_class::<Trainer>()
}
