//! The submodule `stalemaze._native.play`: games, their records, pictures and reviews.

pub mod files;
mod game;
mod picture;
mod records;
mod review;

use pyo3::prelude::*;

pub use game::PyGame;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(super::error::use_classes, module)?)?;
    module.add_class::<PyGame>()?;
    module.add_class::<records::GameReader>()?;
    module.add_function(wrap_pyfunction!(records::first_title, module)?)?;
    module.add_function(wrap_pyfunction!(records::read_games, module)?)?;
    module.add_function(wrap_pyfunction!(records::write_games, module)?)?;
    module.add_class::<files::PyClaim>()?;
    module.add_function(wrap_pyfunction!(files::check_writable, module)?)?;
    module.add_function(wrap_pyfunction!(files::replace_file, module)?)?;
    module.add_function(wrap_pyfunction!(review::review, module)?)?;
    module.add_function(wrap_pyfunction!(picture::labels, module)?)?;
    module.add_function(wrap_pyfunction!(picture::sprite, module)?)?;
    module.add_function(wrap_pyfunction!(picture::sprite_names, module)?)?;
    module.add_class::<picture::PyGeometry>()?;
    module.add_function(wrap_pyfunction!(picture::svg, module)?)
}
