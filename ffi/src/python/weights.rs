//! `stalemaze.Weights`.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyList, PyTuple};
use stalemaze_engine::Weights;
use stalemaze_engine::bindings::replace_file;

use super::args::{self, Arg};
use super::error::{Result, guard, value_error};

/// A network for one game, from the path of a `.nnue` file or from its bytes.
///
/// A file that is damaged, foreign or over 32 MiB is refused. A pickle holds the whole network.
#[pyclass(name = "Weights", module = "stalemaze", frozen, eq)]
#[derive(PartialEq)]
pub struct PyWeights(pub Weights);

impl PyWeights {
    /// Weights, their path or their bytes.
    pub fn read(name: &str, value: Arg) -> Result<Weights> {
        guard(|| match (value.cast::<PyWeights>(), value.extract::<PyBackedBytes>()) {
            (Ok(weights), _) => Ok(weights.get().0.clone()),
            (_, Ok(bytes)) => Ok(Weights::from_bytes(&*bytes)?),
            _ => Ok(Weights::load(args::path(name, value)?)?),
        })
    }

    /// The `weights` among an engine's options: none, one, or a list with one for each game.
    pub fn read_option(options: Arg) -> Result<Vec<Weights>> {
        let Some(given) = args::given(options, "weights") else { return Ok(Vec::new()) };
        let is_list = given.is_instance_of::<PyList>() || given.is_instance_of::<PyTuple>();
        let mut all: Vec<Weights> = Vec::new();
        for item in if is_list { given.extract()? } else { vec![given] } {
            let weights = PyWeights::read("weights", &item)?;
            let game = weights.game();
            if all.iter().any(|other| other.game() == game) {
                return Err(value_error(format!("weights holds two networks for {game}")));
            }
            all.push(weights);
        }
        Ok(all)
    }
}

#[pymethods]
impl PyWeights {
    #[new]
    fn new(source: Arg) -> Result<Self> {
        PyWeights::read("source", source).map(PyWeights)
    }

    /// The game that it evaluates.
    #[getter]
    fn game(&self) -> &'static str {
        self.0.game().name()
    }

    /// A hash of the contents.
    #[getter]
    fn id(&self) -> String {
        self.0.id()
    }

    /// Writes a `.nnue` file.
    fn save(&self, path: Arg) -> Result<()> {
        guard(|| Ok(replace_file(&args::path("path", path)?, self.0.as_bytes())?))
    }

    fn __bytes__(&self) -> &[u8] {
        self.0.as_bytes()
    }

    fn __getnewargs__(&self) -> (&[u8],) {
        (self.0.as_bytes(),)
    }

    fn __hash__(&self) -> u64 {
        u64::from_str_radix(&self.0.id(), 16).unwrap_or_default()
    }

    fn __repr__(&self) -> String {
        format!("<Weights {} for {}>", self.0.id(), self.0.game())
    }
}
