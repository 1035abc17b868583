//! What the native part uses of the part in Python.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

pub struct Classes {
    pub term: Py<PyAny>,
    pub var: Py<PyAny>,
    pub string: Py<PyAny>,
    pub answer: Py<PyAny>,
    pub fraction: Py<PyAny>,
    pub rational: Py<PyAny>,
}

pub fn import<'py>(python: Python<'py>, module: &str, name: &str) -> PyResult<Bound<'py, PyAny>> {
    python.import(module)?.getattr(name)
}

pub fn classes(python: Python<'_>) -> PyResult<&Classes> {
    static CLASSES: PyOnceLock<Classes> = PyOnceLock::new();
    CLASSES.get_or_try_init(python, || {
        let class = |module, name| import(python, module, name).map(Bound::unbind);
        Ok(Classes {
            term: class("ferz._terms", "Term")?,
            var: class("ferz._terms", "Var")?,
            string: class("ferz._terms", "String")?,
            answer: class("ferz._terms", "Answer")?,
            fraction: class("fractions", "Fraction")?,
            rational: class("numbers", "Rational")?,
        })
    })
}
