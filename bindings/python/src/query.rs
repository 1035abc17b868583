//! A query as Python asks it, and the iterator of its answers.

use std::sync::{Mutex, PoisonError};
use std::task::Poll;
use std::time::Duration;

use ferz::{Answer, Limits, Term};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyDict;
use pyo3::{PyTraverseError, PyVisit};

use crate::classes::import;
use crate::engine::Engine;
use crate::scope::{self, Scope, Ticket, misuse};
use crate::{errors, from_python, to_python};

/// Most queries end within this, and are spared giving up the GIL.
const FIRST_SLICE: Duration = Duration::from_micros(200);
const ASYNC_SLICE: Duration = Duration::from_millis(2);

type Item = Option<ferz::Result<Answer>>;

pub fn limited(
    base: Limits,
    time: Option<f64>,
    inferences: Option<u64>,
    memory: Option<usize>,
) -> PyResult<Limits> {
    if time.is_some_and(|seconds| seconds.is_nan() || seconds < 0.0) {
        return Err(PyValueError::new_err("a time limit is a number of seconds that is not negative"));
    }
    let limits =
        time.map_or(base, |seconds| base.time(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)));
    let limits = inferences.map_or(limits, |count| limits.inferences(count));
    Ok(memory.map_or(limits, |bytes| limits.memory(bytes)))
}

pub struct Request {
    pub text: PyBackedStr,
    pub limits: Limits,
    bindings: Vec<(PyBackedStr, Term)>,
    assumed: Vec<Term>,
}

impl Request {
    pub fn new(
        text: PyBackedStr,
        limits: Limits,
        bindings: Option<&Bound<PyDict>>,
        assume: Option<&Bound<PyAny>>,
    ) -> PyResult<Request> {
        let binding = |(name, value): (Bound<PyAny>, _)| Ok((name.extract()?, from_python::term_of(&value)?));
        let bindings = bindings.into_iter().flatten().map(binding).collect::<PyResult<_>>()?;
        let facts = assume.map(crate::engine::items).transpose()?;
        let assumed =
            facts.into_iter().flatten().map(|fact| from_python::term_of(&fact?)).collect::<PyResult<_>>()?;
        Ok(Request { text, limits, bindings, assumed })
    }

    /// Does `work` with the query, which has yet to run.
    #[inline]
    pub fn start<T>(
        &self,
        python: Python,
        scope: &mut Scope,
        work: impl FnOnce(ferz::Query) -> T,
    ) -> PyResult<T> {
        scope.start(python, &self.text, self.limits, |query| {
            let bound = self.bindings.iter().try_fold(query, |query, (name, value)| query.bind(name, value));
            let ready = bound.and_then(|query| self.assumed.iter().try_fold(query, ferz::Query::assume));
            ready.map(work).map_err(|error| errors::raised(python, error))
        })
    }
}

#[inline]
pub fn next(python: Python, query: &mut ferz::Query) -> Item {
    match query.next_within(FIRST_SLICE) {
        Poll::Ready(item) => item,
        Poll::Pending => python.detach(|| query.next()),
    }
}

#[inline]
pub fn answer<'py>(python: Python<'py>, item: Item) -> PyResult<Option<Bound<'py, PyAny>>> {
    item.map(|item| to_python::answer_of(python, &item.map_err(|error| errors::raised(python, error))?))
        .transpose()
}

enum State {
    Fresh(Request),
    Open(Ticket),
    Over,
}

/// The answers to a query, each found when it is asked for.
///
/// It is an iterator, an asynchronous iterator, and a context manager that closes it.
#[pyclass(frozen, module = "ferz")]
pub struct Query {
    engine: Py<Engine>,
    state: Mutex<State>,
}

impl Query {
    pub fn new(engine: &Bound<Engine>, request: Request) -> Query {
        Query { engine: engine.clone().unbind(), state: Mutex::new(State::Fresh(request)) }
    }

    /// An asynchronous one goes on for a slice, and is pending while another task has the engine.
    fn advance(&self, python: Python, is_async: bool) -> PyResult<Poll<Item>> {
        let mut state = self.state.try_lock().map_err(|_| misuse("the query is running already"))?;
        if let State::Over = *state {
            return Ok(Poll::Ready(None));
        }
        scope::with(self.engine.bind(python), |scope| {
            if let State::Fresh(request) = &*state {
                if is_async && scope.is_taken(python)? {
                    return Ok(Poll::Pending);
                }
                let owner =
                    (is_async || !request.assumed.is_empty()).then(|| scope::owner(python)).transpose()?;
                let parked = request.start(python, scope, |query| query.park())?;
                *state = State::Open(scope.keep(parked, owner));
            }
            let State::Open(ticket) = &*state else { return Ok(Poll::Ready(None)) };
            let outcome = scope.resume(ticket, |query| match is_async {
                true => match query.next_within(FIRST_SLICE) {
                    Poll::Pending => python.detach(|| query.next_within(ASYNC_SLICE)),
                    ready => ready,
                },
                false => Poll::Ready(next(python, query)),
            })?;
            if let Poll::Ready(None | Some(Err(_))) = outcome {
                *state = State::Over;
                scope.close_unwanted();
            }
            Ok(outcome)
        })
    }
}

#[pymethods]
impl Query {
    /// Wants no more answers. Its cleanup goals run, and what it has assumed is gone.
    fn close(&self, python: Python) -> PyResult<()> {
        let mut state = self.state.try_lock().map_err(|_| misuse("the query is running"))?;
        if let State::Open(ticket) = std::mem::replace(&mut *state, State::Over) {
            // If the engine is busy now, its next use closes this.
            let _ = scope::with(self.engine.bind(python), |scope| {
                let _ = scope.resume(&ticket, |_| ());
                drop(ticket);
                scope.close_unwanted();
                Ok(())
            });
        }
        Ok(())
    }

    fn __iter__(this: Bound<Self>) -> Bound<Self> {
        this
    }

    fn __next__<'py>(&self, python: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        if let Poll::Ready(item) = self.advance(python, false)? { answer(python, item) } else { Ok(None) }
    }

    /// Whether a slice has come to the next item, and that item.
    fn _slice<'py>(&self, python: Python<'py>) -> PyResult<(bool, Option<Bound<'py, PyAny>>)> {
        if let Poll::Ready(item) = self.advance(python, true)? {
            Ok((true, answer(python, item)?))
        } else {
            Ok((false, None))
        }
    }

    /// Whether it has yet to have its turn.
    fn _is_waiting(&self) -> bool {
        self.state.try_lock().is_ok_and(|state| matches!(*state, State::Fresh(_)))
    }

    fn __aiter__(this: Bound<Self>) -> Bound<Self> {
        this
    }

    fn __anext__(this: Bound<Self>) -> PyResult<Bound<PyAny>> {
        import(this.py(), "ferz._tasks", "next_answer")?.call1((this,))
    }

    fn __enter__(this: Bound<Self>) -> Bound<Self> {
        this
    }

    #[pyo3(signature = (*_details))]
    fn __exit__(&self, python: Python, _details: &Bound<PyAny>) -> PyResult<()> {
        self.close(python)
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.engine)
    }
}

impl Drop for Query {
    fn drop(&mut self) {
        let state = self.state.get_mut().unwrap_or_else(PoisonError::into_inner);
        if matches!(state, State::Open(_)) {
            *state = State::Over;
            // Leaving a loop drops its query, which must end as surely as one that is closed.
            Python::try_attach(|python| {
                // An exception that is on its way out of the loop must not be taken for one of a cleanup goal's.
                let passing = PyErr::take(python);
                let _ = scope::with(self.engine.bind(python), |_| Ok(()));
                passing.into_iter().for_each(|error| error.restore(python));
            });
        }
    }
}
