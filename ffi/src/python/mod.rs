//! The extension module `stalemaze._native`.
//!
//! Every function takes its arguments as [`args::Arg`] and reads them through [`args`], so that
//! a wrong type raises one of our errors, and runs its body in [`error::guard`].

mod arena;
mod args;
mod deal;
mod effects;
mod engine;
mod entrant;
mod error;
mod monitor;
mod move_text;
mod play;
mod position;
mod puzzles;
mod research;
mod session;
mod training;
mod view;
mod weights;

use pyo3::prelude::*;

type Register = fn(&Bound<'_, PyModule>) -> PyResult<()>;

/// pyo3 keeps an `__all__`, which each stub would have to repeat.
fn drop_name_list(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.delattr("__all__")
}

fn add_submodule(parent: &Bound<'_, PyModule>, name: &str, register: Register) -> PyResult<()> {
    let py = parent.py();
    let full_name = format!("stalemaze._native.{name}");
    let module = PyModule::new(py, &full_name)?;
    register(&module)?;
    drop_name_list(&module)?;
    parent.setattr(name, &module)?;
    // An extension is not a package, so `import` and pickle find its submodules only here.
    py.import("sys")?.getattr("modules")?.set_item(full_name, module)
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    args::register(module)?;
    module.add_class::<position::PyPosition>()?;
    deal::register(module)?;
    engine::register(module)?;
    module.add_class::<weights::PyWeights>()?;
    module.add_function(wrap_pyfunction!(puzzles::find_puzzles, module)?)?;
    arena::register(module)?;
    drop_name_list(module)?;
    add_submodule(module, "training", training::register)?;
    add_submodule(module, "play", play::register)?;
    add_submodule(module, "session", session::register)?;
    add_submodule(module, "research", research::register)
}
