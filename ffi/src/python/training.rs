//! The submodule `stalemaze._native.training`.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use stalemaze_engine::Weights;
use stalemaze_engine::bindings::training::{
    self, BATCH, Example, Losses, MAX_MOVES, NEWEST_FEATURE_SET, Order, Shape, Task,
};

use super::args::{self, Arg};
use super::deal;
use super::error::{Result, guard};
use super::monitor::interruptible;
use super::play::files::PyClaim;
use super::position::PyPosition;
use super::weights::PyWeights;

fn read_shape(game: Arg, feature_set: Arg, width: Arg) -> Result<Shape> {
    let game = args::text("game", game)?.parse()?;
    Ok(Shape::new(game, args::int("feature_set", feature_set)?, args::int("width", width)?)?)
}

#[pyfunction]
fn usable_cores() -> usize {
    stalemaze_engine::bindings::usable_cores()
}

/// The name and the axes of each array of a network.
#[pyfunction]
fn array_shapes(
    game: Arg,
    feature_set: Arg,
    width: Arg,
) -> Result<Vec<(&'static str, Vec<usize>)>> {
    Ok(read_shape(game, feature_set, width)?.arrays().into())
}

#[pyfunction]
fn to_weights(
    game: Arg,
    feature_set: Arg,
    width: Arg,
    numbers: PyReadonlyArray1<f32>,
) -> Result<PyWeights> {
    let shape = read_shape(game, feature_set, width)?;
    guard(|| Ok(PyWeights(Weights::quantise(shape, numbers.as_array().iter().copied())?)))
}

/// The feature set, the width and the numbers.
#[pyfunction]
fn from_weights<'py>(
    py: Python<'py>,
    weights: &PyWeights,
) -> (u32, usize, Bound<'py, PyArray1<f32>>) {
    let (shape, numbers) = weights.0.to_floats();
    (shape.feature_set, shape.width, PyArray1::from_vec(py, numbers))
}

/// The bytes of a new shard.
#[pyfunction]
fn generate(py: Python<'_>, order: Arg) -> Result<Vec<u8>> {
    let item = |name| order.get_item(name);
    let task: Task = args::text("task", &item("task")?)?.parse()?;
    let game = task.game().name().into_pyobject(py).map_err(PyErr::from)?;
    let order = Order {
        task,
        deal: args::given(order, "deal").map(|it| deal::options(&game, &it)).transpose()?,
        weights: args::given(order, "weights")
            .map(|it| PyWeights::read("weights", &it))
            .transpose()?,
        positions: args::int("positions", &item("positions")?)?,
        seed: args::int("seed", &item("seed")?)?,
        effort: args::int("effort", &item("effort")?)?,
        solved_squares: args::int("solved_squares", &item("solved_squares")?)?,
    };
    interruptible(py, |signals| Ok(training::generate(&order, signals)?.into_bytes()))
}

#[pyclass(module = "stalemaze._native.training", frozen)]
struct Shard(training::Shard);

#[pymethods]
impl Shard {
    #[new]
    fn new(path: Arg) -> Result<Self> {
        let (py, path) = (path.py(), args::path("path", path)?);
        interruptible(py, |_| training::Shard::load(&path).map(Shard))
    }

    #[getter]
    fn game(&self) -> &'static str {
        self.0.game.name()
    }

    #[getter]
    fn id(&self) -> u64 {
        self.0.id()
    }

    fn __len__(&self) -> usize {
        self.0.count()
    }

    /// A position, its value and its best move.
    fn sample(&self, index: usize) -> Result<(PyPosition, f32, Option<String>)> {
        guard(|| {
            let sample = self.0.record(index).sample();
            Ok((
                PyPosition(sample.position()),
                sample.value,
                sample.best_move().map(|mv| mv.to_string()),
            ))
        })
    }

    /// The examples of a range of records, with the most features of a side. A row holds the
    /// bucket, whether it is held out, the moves and each side's features, padded with -1.
    fn examples<'py>(
        &self,
        py: Python<'py>,
        feature_set: u32,
        start: usize,
        stop: usize,
    ) -> Result<(Bound<'py, PyArray1<i16>>, Vec<f32>, usize)> {
        let (rows, values, most) = interruptible(py, |_| {
            let records = (start..stop).map(|index| self.0.record(index));
            let examples: Vec<_> = records
                .filter_map(|it| Some((Example::of(feature_set, &it.sample())?, it.is_held_out())))
                .collect();
            let most = examples
                .iter()
                .flat_map(|it| &it.0.features)
                .map(|it| it.rows().len())
                .max()
                .unwrap_or(0);
            let mut rows = Vec::new();
            for (Example { features: [own, other], bucket, moves, .. }, is_held_out) in &examples {
                rows.extend([*bucket as i16, i16::from(*is_held_out)]);
                for (list, length) in
                    [(&moves[..], MAX_MOVES), (own.rows(), most), (other.rows(), most)]
                {
                    rows.extend(
                        list.iter().map(|&it| it as i16).chain(std::iter::repeat(-1)).take(length),
                    );
                }
            }
            Ok((rows, examples.iter().map(|it| it.0.value).collect(), most))
        })?;
        Ok((PyArray1::from_vec(py, rows), values, most))
    }
}

/// The mean losses of the value and of the policy.
fn means(losses: Losses) -> (Option<f64>, Option<f64>) {
    let mean = |sum: f64, count: f64| (count > 0.0).then(|| sum / count);
    (mean(losses.value, losses.examples), mean(losses.policy, losses.examples_with_best))
}

#[pyclass(module = "stalemaze._native.training")]
struct Trainer(training::Trainer);

#[pymethods]
impl Trainer {
    #[new]
    fn new(game: Arg, feature_set: Arg, width: Arg, seed: Arg) -> Result<Self> {
        Ok(Trainer(training::Trainer::new(
            read_shape(game, feature_set, width)?,
            args::int("seed", seed)?,
        )?))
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

    fn fit(
        &mut self,
        py: Python<'_>,
        shards: Vec<Py<Shard>>,
        rates: Vec<f32>,
        threads: usize,
    ) -> Result<(Option<f64>, Option<f64>)> {
        let shards: Vec<_> = shards.iter().map(|it| &it.get().0).collect();
        interruptible(py, |signals| self.0.fit(&shards, &rates, threads, signals)).map(means)
    }

    fn validate(
        &self,
        py: Python<'_>,
        shards: Vec<Py<Shard>>,
        most: usize,
    ) -> Result<(Option<f64>, Option<f64>)> {
        let shards: Vec<_> = shards.iter().map(|it| &it.get().0).collect();
        interruptible(py, |_| self.0.validate(&shards, most)).map(means)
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
    module.add_class::<Shard>()?;
    module.add_class::<Trainer>()
}
