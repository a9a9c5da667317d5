//! The submodule `stalemaze._native.play`: games, their records and their pictures.

mod game;
mod picture;
mod records;

use pyo3::prelude::*;

pub use game::PyGame;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyGame>()?;
    module.add_class::<records::GameReader>()?;
    module.add_function(wrap_pyfunction!(records::read_games, module)?)?;
    module.add_function(wrap_pyfunction!(records::write_games, module)?)?;
    module.add_function(wrap_pyfunction!(records::replace_file, module)?)?;
    module.add_function(wrap_pyfunction!(picture::svg, module)?)
}
