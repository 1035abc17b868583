//! Errors on their way between Prolog and Python.

use ferz::{Diagnostic, Error, ErrorKind, Term};
use pyo3::exceptions::{PyException, PyKeyboardInterrupt, PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::classes::import;
use crate::{from_python, handles, signals, to_python};

pub fn diagnostics<'py>(python: Python<'py>, all: &[Diagnostic]) -> PyResult<Bound<'py, PyList>> {
    let class = import(python, "ferz._errors", "Diagnostic")?;
    let one = |own: &Diagnostic| {
        let severity = if own.is_error() {
            "error"
        } else if own.is_warning() {
            "warning"
        } else {
            "note"
        };
        class.call1((severity, own.message(), own.file(), own.line(), own.column(), own.help()))
    };
    PyList::new(python, all.iter().map(one).collect::<PyResult<Vec<_>>>()?)
}

/// The exception in `error(python_error(Class, Exception), _)`.
fn carried<'py>(python: Python<'py>, ball: &Term) -> Option<Bound<'py, PyAny>> {
    let (_, parts) = ball.parts().filter(|(name, _)| *name == "error")?;
    let (_, parts) = parts.first()?.parts().filter(|(name, _)| *name == "python_error")?;
    handles::object_of(python, parts.get(1)?).filter(|object| object.is_instance_of::<PyException>())
}

pub fn raised(python: Python, error: Error) -> PyErr {
    let class = match error.kind() {
        _ if let Some(own) = error.term().and_then(|ball| carried(python, ball)) => {
            return PyErr::from_value(own);
        }
        ErrorKind::Interrupted => {
            return signals::take_pending().unwrap_or_else(|| PyKeyboardInterrupt::new_err(()));
        }
        ErrorKind::Parameter => return PyValueError::new_err(error.to_string()),
        ErrorKind::Io => return PyOSError::new_err(error.to_string()),
        ErrorKind::Syntax => "QuerySyntaxError",
        ErrorKind::Load => "LoadError",
        ErrorKind::TimeLimit => "TimeLimitError",
        ErrorKind::InferenceLimit => "InferenceLimitError",
        ErrorKind::MemoryLimit => "MemoryLimitError",
        _ => "PrologError",
    };
    let make = || {
        let halt = if let ErrorKind::Halt(status) = error.kind() {
            Some(Term::compound("halt", [status]))
        } else {
            None
        };
        // A cyclic ball has no value, but still has its words.
        let term = error.term().or(halt.as_ref()).and_then(|ball| to_python::value_of(python, ball).ok());
        import(python, "ferz._errors", class)?.call1((
            error.to_string(),
            term,
            diagnostics(python, error.diagnostics())?,
        ))
    };
    make().map_or_else(|fault| fault, PyErr::from_value)
}

/// What an exception in a predicate becomes. No program can catch one that is not an `Exception`, such as Ctrl-C's.
pub fn thrown(python: Python, error: PyErr) -> Error {
    let exception = error.clone_ref(python).into_value(python).into_bound(python).into_any();
    if !exception.is_instance_of::<PyException>() {
        signals::stop_with(error);
    }
    let own_ball = || {
        let class = import(python, "ferz._errors", "PrologError").ok()?;
        let term = exception.get_type().is(&class).then(|| exception.getattr("term").ok())??;
        from_python::term_of(&term).ok().filter(|_| !term.is_none())
    };
    Error::throw(own_ball().unwrap_or_else(|| {
        let class = exception.get_type().name().map(|name| name.to_string()).unwrap_or_default();
        let formal = Term::compound("python_error", [class.into(), handles::term_of(&exception)]);
        Term::compound("error", [formal, Term::var("_")])
    }))
}
