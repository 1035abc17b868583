//! The base of `ferz.Engine`.

use std::path::PathBuf;
use std::sync::Mutex;

use ferz::{Diagnostic, Limits, Term};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBytes, PyDict, PyIterator, PyList, PyString, PyTuple};
use pyo3::{PyTraverseError, PyVisit};

use crate::callbacks::Callback;
use crate::errors::{self, raised};
use crate::from_python::term_of;
use crate::output::Writer;
use crate::query::{self, Query, Request, limited};
use crate::scope::{self, Open, Scope, misuse};
use crate::signals;

/// The native part of an engine.
#[pyclass(subclass, frozen, weakref, module = "ferz._native")]
pub struct Engine {
    /// It is `None` once closed.
    pub state: Mutex<Option<(ferz::Engine, Vec<Open>)>>,
    pub callbacks: Py<PyList>,
    limits: Mutex<Limits>,
}

/// Text is iterable, but was never meant as a collection.
pub fn items<'py>(collection: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyIterator>> {
    if collection.is_instance_of::<PyString>() || collection.is_instance_of::<PyBytes>() {
        return Err(PyTypeError::new_err("expected a collection, such as a tuple or a list, but found text"));
    }
    collection.try_iter()
}

impl Engine {
    fn limits(&self) -> Limits {
        self.limits.lock().map(|limits| *limits).unwrap_or_default()
    }

    fn install(&self, engine: ferz::Engine, limits: Limits) -> PyResult<()> {
        let busy = || misuse("the engine is in use");
        *self.limits.lock().map_err(|_| busy())? = limits;
        let earlier = self.state.try_lock().map_err(|_| busy())?.replace((engine, Vec::new()));
        drop(earlier);
        Ok(())
    }

    /// Does `work` with the whole engine, and without the GIL.
    fn apart<T: Send>(
        this: &Bound<Self>,
        work: impl FnOnce(&mut ferz::Engine) -> ferz::Result<T> + Send,
    ) -> PyResult<T> {
        scope::with(this, |scope| {
            let engine = scope.whole_engine(this.py())?;
            this.py().detach(|| work(engine)).map_err(|error| raised(this.py(), error))
        })
    }

    /// Loads into a fork, which takes the engine's place only if all goes well.
    fn load<'py>(
        this: &Bound<'py, Self>,
        work: impl FnOnce(&mut ferz::Engine) -> ferz::Result<Vec<Diagnostic>> + Send,
    ) -> PyResult<Bound<'py, PyList>> {
        let warnings = Engine::apart(this, |engine| {
            let mut next = engine.fork();
            work(&mut next).inspect(|_| *engine = next)
        })?;
        errors::diagnostics(this.py(), &warnings)
    }

    /// Runs a goal about `Given`, for when a query is open.
    fn nested(
        this: &Bound<Self>,
        scope: &mut Scope,
        goal: &str,
        given: Term,
    ) -> PyResult<Option<ferz::Answer>> {
        scope.start(this.py(), goal, this.get().limits(), |query| {
            let answer = query.bind("_Given", given).and_then(|mut query| query.next().transpose());
            answer.map_err(|error| raised(this.py(), error))
        })
    }

    fn assert(this: &Bound<Self>, fact: Term) -> PyResult<()> {
        scope::with(this, |scope| match scope.idle_engine() {
            Some(engine) => engine.assert(fact).map_err(|error| raised(this.py(), error)),
            None => Engine::nested(this, scope, "assertz(_Given)", fact).map(drop),
        })
    }
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (*_args, **_options))]
    fn new(python: Python, _args: &Bound<PyTuple>, _options: Option<&Bound<PyDict>>) -> Engine {
        Engine {
            state: Mutex::default(),
            callbacks: PyList::empty(python).unbind(),
            limits: Mutex::default(),
        }
    }

    fn _start(
        &self,
        limits: (Option<f64>, Option<u64>, Option<usize>),
        iso: bool,
        permits: [bool; 3],
    ) -> PyResult<()> {
        let (limits, [files, environment, shell]) =
            (limited(Limits::default(), limits.0, limits.1, limits.2)?, permits);
        let builder = ferz::Engine::builder().iso(iso).limits(limits).interrupt_when(signals::is_stopping);
        let builder = builder.allow_files(files).allow_environment(environment).allow_shell(shell);
        self.install(builder.output(Writer("stdout")).error_output(Writer("stderr")).build(), limits)
    }

    fn _fork_into(this: &Bound<Self>, copy: &Engine) -> PyResult<()> {
        copy.install(Engine::apart(this, |engine| Ok(engine.fork()))?, this.get().limits())?;
        copy.callbacks.bind(this.py()).set_slice(0, usize::MAX, this.get().callbacks.bind(this.py()))
    }

    fn _define(
        this: &Bound<Self>,
        name: &str,
        function: &Bound<PyAny>,
        shape: (u8, u8),
        yields: bool,
    ) -> PyResult<()> {
        let callbacks = this.get().callbacks.bind(this.py());
        let callback = Callback { place: callbacks.len(), inputs: shape.0.into(), outputs: shape.1.into() };
        callbacks.append(function)?;
        Engine::apart(this, |engine| {
            if yields {
                callback.define_generator(engine, name)
            } else {
                callback.define_function(engine, name)
            }
        })
    }

    fn _consult_file<'py>(this: &Bound<'py, Self>, path: PathBuf) -> PyResult<Bound<'py, PyList>> {
        Engine::load(this, |engine| engine.consult_file(path))
    }

    /// The text and the page for a goal's search, or for a board of some size.
    fn _explain(this: &Bound<Self>, goal: &str, board: Option<(usize, bool)>) -> PyResult<(String, String)> {
        Engine::apart(this, |engine| {
            let story = if let Some((size, all)) = board {
                engine.explain_queens(size, all)
            } else {
                engine.explain(goal)
            };
            story.map(|story| (story.to_string(), story.to_html()))
        })
    }

    /// Whether a query has an answer, and what it writes on the way.
    fn _output_of(
        this: &Bound<Self>,
        text: PyBackedStr,
        bindings: &Bound<PyDict>,
    ) -> PyResult<(bool, String)> {
        let (python, mut written) = (this.py(), Vec::new());
        let request = Request::new(text, this.get().limits(), Some(bindings), None)?;
        let item = scope::with(this, |scope| {
            request.start(python, scope, |query| query::next(python, &mut query.output(&mut written)))
        })?;
        let holds = item.transpose().map_err(|error| raised(python, error))?.is_some();
        Ok((holds, String::from_utf8_lossy(&written).into_owned()))
    }

    /// Loads the program `text`, runs its directives, and returns its warnings.
    ///
    /// Consulting the same `name` again replaces its clauses. A program with any fault is refused whole, with a
    /// `LoadError`, and the engine stays as it was.
    fn consult<'py>(this: &Bound<'py, Self>, name: &str, text: &str) -> PyResult<Bound<'py, PyList>> {
        Engine::load(this, |engine| engine.consult(name, text))
    }

    /// The likely mistakes that show only in the whole program, such as a misspelt predicate.
    fn check<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        errors::diagnostics(this.py(), &Engine::apart(this, |engine| Ok(engine.check()))?)
    }

    /// The first answer to a query, or `None`.
    ///
    /// Keep values out of `text`, and give them as `bindings`. The facts in `assume` hold for this query alone.
    /// `time`, `inferences` and `memory` take the place of the engine's limits.
    #[pyo3(signature = (text, /, *, assume = None, time = None, inferences = None, memory = None, **bindings))]
    fn once<'py>(
        this: &Bound<'py, Self>,
        text: PyBackedStr,
        assume: Option<&Bound<PyAny>>,
        time: Option<f64>,
        inferences: Option<u64>,
        memory: Option<usize>,
        bindings: Option<&Bound<PyDict>>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let (python, limits) = (this.py(), limited(this.get().limits(), time, inferences, memory)?);
        let request = Request::new(text, limits, bindings, assume)?;
        scope::with(this, |scope| {
            query::answer(python, request.start(python, scope, |mut query| query::next(python, &mut query))?)
        })
    }

    /// The answers to a query, for `for` or `async for`. The arguments are those of `once`.
    ///
    /// Queries nest: one that is begun inside another's loop sees what that assumes, and is closed when that goes on.
    #[pyo3(signature = (text, /, *, assume = None, time = None, inferences = None, memory = None, **bindings))]
    fn query(
        this: &Bound<Self>,
        text: PyBackedStr,
        assume: Option<&Bound<PyAny>>,
        time: Option<f64>,
        inferences: Option<u64>,
        memory: Option<usize>,
        bindings: Option<&Bound<PyDict>>,
    ) -> PyResult<Query> {
        let request =
            Request::new(text, limited(this.get().limits(), time, inferences, memory)?, bindings, assume)?;
        // A faulty text is told at once, unless the query has to wait for its turn.
        scope::with(this, |scope| match scope.is_taken(this.py())? {
            true => Ok(()),
            false => scope.start(this.py(), &request.text, request.limits, |_| Ok(())),
        })?;
        Ok(Query::new(this, request))
    }

    /// Adds a fact of the dynamic predicate `name` for each of `rows`, and counts them.
    ///
    /// With no `rows`, `name` is one fact, such as `Term("parent", "tom", "bob")`. A row that is refused leaves
    /// those before it added.
    #[pyo3(signature = (name, rows = None, /))]
    fn add(this: &Bound<Self>, name: &Bound<PyAny>, rows: Option<&Bound<PyAny>>) -> PyResult<usize> {
        let Some(rows) = rows else { return Engine::assert(this, term_of(name)?).map(|()| 1) };
        let (name, mut args) = (name.extract::<PyBackedStr>()?, Vec::new());
        items(rows)?.try_fold(0, |count, row| {
            items(&row?)?.try_for_each(|value| term_of(&value?).map(|term| args.push(term)))?;
            Engine::assert(this, Term::compound(&name, args.drain(..)))?;
            this.py().check_signals().map(|()| count + 1)
        })
    }

    /// Removes every fact that unifies with `pattern`, such as `Term("parent", "tom", Var())`, and counts them.
    #[pyo3(signature = (pattern, /))]
    fn retract(this: &Bound<Self>, pattern: &Bound<PyAny>) -> PyResult<usize> {
        let (python, pattern) = (this.py(), term_of(pattern)?);
        scope::with(this, |scope| {
            let count = match scope.idle_engine() {
                Some(engine) => engine.retract(pattern),
                None => Engine::nested(
                    this,
                    scope,
                    "findall(x, retract(_Given), _All), length(_All, Count)",
                    pattern,
                )?
                .map_or(Ok(0), |answer| answer.get("Count")),
            };
            count.map_err(|error| raised(python, error))
        })
    }

    /// Ends its queries and frees its memory. Any later use raises `RuntimeError`.
    fn close(this: &Bound<Self>) -> PyResult<()> {
        if this.get().state.try_lock().is_ok_and(|state| state.is_none()) {
            return Ok(());
        }
        Engine::apart(this, |_| Ok(()))?;
        let closed = this.get().state.try_lock().map_err(|_| misuse("the engine is in use"))?.take();
        drop(closed);
        Ok(())
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.callbacks)
    }
}
