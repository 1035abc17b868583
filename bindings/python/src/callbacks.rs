//! Predicates that are written in Python.
//!
//! The engine knows each by its place in a list that Python's collector can see, since it often refers to the engine.

use ferz::{Call, Term};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyTuple};

use crate::scope::calling_back;
use crate::{errors, from_python, to_python};

#[derive(Clone, Copy)]
pub struct Callback {
    pub place: usize,
    pub inputs: usize,
    pub outputs: usize,
}

#[inline]
fn attached<T>(work: impl FnOnce(Python) -> PyResult<T>) -> ferz::Result<T> {
    Python::attach(|python| work(python).map_err(|error| errors::thrown(python, error)))
}

impl Callback {
    #[inline]
    fn call<'py>(self, python: Python<'py>, call: &mut Call) -> PyResult<Bound<'py, PyAny>> {
        let input = |index| {
            to_python::value_of(python, &call.get(index).map_err(|error| errors::raised(python, error))?)
        };
        let inputs = PyTuple::new(python, (0..self.inputs).map(input).collect::<PyResult<Vec<_>>>()?)?;
        calling_back(python, call, |engine| engine.callbacks.bind(python).get_item(self.place)?.call1(inputs))
    }

    /// The outputs that a returned or yielded value stands for.
    fn outputs(self, value: &Bound<PyAny>) -> PyResult<Vec<Term>> {
        match (self.outputs, value.cast::<PyTuple>()) {
            (0, _) => Ok(Vec::new()),
            (1, _) => Ok(vec![from_python::term_of(value)?]),
            (count, Ok(tuple)) if tuple.len() == count => {
                tuple.iter().map(|item| from_python::term_of(&item)).collect()
            }
            (count, _) => Err(PyTypeError::new_err(format!(
                "a predicate with {count} outputs must give a tuple of as many"
            ))),
        }
    }

    pub fn define_function(self, engine: &mut ferz::Engine, name: &str) -> ferz::Result<()> {
        engine.define(name, self.inputs + self.outputs, move |call| {
            let outputs = attached(|python| {
                let result = self.call(python, call)?;
                (self.outputs > 0 || result.is_truthy()?).then(|| self.outputs(&result)).transpose()
            })?;
            let Some(outputs) = outputs else { return Ok(false) };
            (self.inputs..)
                .zip(outputs)
                .try_fold(true, |holds, (index, value)| Ok(holds && call.unify(index, value)?))
        })
    }

    pub fn define_generator(self, engine: &mut ferz::Engine, name: &str) -> ferz::Result<()> {
        engine.define_steps(name, self.inputs + self.outputs, move |call| {
            let values: Py<PyIterator> =
                attached(|python| Ok(self.call(python, call)?.try_iter()?.unbind()))?;
            Ok(move |call: &mut Call| {
                attached(|python| {
                    let value =
                        calling_back(python, call, |_| values.bind(python).clone().next().transpose())?;
                    let inputs = std::iter::repeat_n(Term::var("_"), self.inputs);
                    value.map(|value| Ok((inputs.chain(self.outputs(&value)?).collect(), true))).transpose()
                })
            })
        })
    }
}
