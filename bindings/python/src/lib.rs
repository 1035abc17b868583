//! `ferz._native`: the parts of the Python package that run often. The rest is in `python/ferz/`.

mod callbacks;
mod classes;
mod engine;
mod errors;
mod from_python;
mod handles;
mod output;
mod query;
mod scope;
mod signals;
mod to_python;

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

/// A value as Prolog writes it, with quotes, and in brackets if it could not stand beside `=`.
#[pyfunction]
fn written(value: &Bound<PyAny>) -> PyResult<String> {
    let equation = ferz::Term::compound("=", ["x".into(), from_python::term_of(value)?]).to_string();
    Ok(equation["x=".len()..].trim_start().to_owned())
}

/// Runs the `ferz` command, and returns its exit status.
#[pyfunction]
fn run_command(python: Python, words: Vec<OsString>) -> i32 {
    let status = python.detach(|| ferz::cli::run_command(words));
    // Only a Rust program's own end would flush this. The command has reported any fault of its output.
    let _ = std::io::stdout().flush();
    status
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<engine::Engine>()?;
    module.add_class::<query::Query>()?;
    module.add_function(wrap_pyfunction!(written, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)
}
