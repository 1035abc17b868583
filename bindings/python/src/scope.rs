//! Where the next query of an engine runs: on the engine itself, or inside the predicate that is calling back.
//!
//! Python has no borrows, so a scope keeps its open queries as a stack. A new one nests in the newest, and going on
//! with one closes those that are newer.

use std::cell::RefCell;
use std::ptr::NonNull;
use std::sync::{Arc, TryLockError, Weak};

use ferz::{Call, Limits, Parked, Query};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::classes::import;
use crate::engine::Engine;
use crate::{errors, output, signals};

/// A thread and its asyncio task.
pub type Owner = (u64, u64);

/// The query is wanted for as long as this lives.
pub type Ticket = Arc<()>;

pub struct Open {
    ticket: Weak<()>,
    parked: Parked,
    /// For a query that others must not nest in: it assumes facts, or may be left in the middle of a slice.
    owner: Option<Owner>,
}

pub enum Base<'a, 'c> {
    Engine(&'a mut ferz::Engine),
    Call(&'a mut Call<'c>),
}

pub struct Scope<'a, 'c> {
    pub base: Base<'a, 'c>,
    open: &'a mut Vec<Open>,
}

/// An engine that is at work on this thread, and the scope of its predicate if one is calling back.
struct Frame {
    engine: Py<Engine>,
    scope: Option<NonNull<Scope<'static, 'static>>>,
}

thread_local! {
    static FRAMES: RefCell<Vec<Frame>> = const { RefCell::new(Vec::new()) };
}

fn in_frame<T>(frame: Frame, work: impl FnOnce() -> T) -> T {
    struct Leave;
    impl Drop for Leave {
        fn drop(&mut self) {
            drop(FRAMES.with_borrow_mut(Vec::pop));
        }
    }
    FRAMES.with_borrow_mut(|frames| frames.push(frame));
    let _leave = Leave;
    work()
}

pub fn misuse(text: &'static str) -> PyErr {
    PyRuntimeError::new_err(text)
}

pub fn owner(python: Python) -> PyResult<Owner> {
    import(python, "ferz._tasks", "owner")?.call0()?.extract()
}

/// Does `work` with the engine to itself. It never waits, so it cannot deadlock.
#[allow(unsafe_code)]
pub fn with<T>(engine: &Bound<Engine>, work: impl FnOnce(&mut Scope) -> PyResult<T>) -> PyResult<T> {
    let own = |frame: &&Frame| frame.engine.is(engine);
    let around = FRAMES.with_borrow(|frames| frames.iter().rfind(own).map(|frame| frame.scope));
    let run = |scope: &mut Scope| {
        let outcome = in_frame(Frame { engine: engine.clone().unbind(), scope: None }, || {
            scope.close_unwanted();
            work(scope)
        });
        let delivered = output::deliver(engine.py());
        signals::take_pending().map_or(Ok(()), Err).and(outcome).and_then(|result| delivered.map(|()| result))
    };
    match around {
        // SAFETY: a frame lasts no longer than `calling_back`, which leaves its scope alone meanwhile. This is the
        // engine's newest frame, and `run` puts one with no scope above it, so there is no second borrow. `work` takes
        // any lifetimes, so it cannot keep what it borrows.
        Some(Some(mut scope)) => run(unsafe { scope.as_mut() }),
        Some(None) => {
            Err(misuse("the engine is in the middle of a query, and only its predicates can call it"))
        }
        None => {
            let mut state = engine.get().state.try_lock().map_err(|error| match error {
                TryLockError::WouldBlock => {
                    misuse("another thread is using the engine; give each thread a fork()")
                }
                TryLockError::Poisoned(_) => misuse("the engine has crashed"),
            })?;
            let (engine, open) = state.as_mut().ok_or_else(|| misuse("the engine has been closed"))?;
            run(&mut Scope { base: Base::Engine(engine), open })
        }
    }
}

/// Does `work` for a predicate of the engine that is running. Queries that it leaves open are closed.
pub fn calling_back<T>(
    python: Python,
    call: &mut Call,
    work: impl FnOnce(&Engine) -> PyResult<T>,
) -> PyResult<T> {
    let running = FRAMES.with_borrow(|frames| frames.last().map(|frame| frame.engine.clone_ref(python)));
    let engine = running.ok_or_else(|| misuse("the engine is gone"))?;
    output::deliver(python)?;
    let mut scope = Scope { base: Base::Call(call), open: &mut Vec::new() };
    let frame = Frame { engine: engine.clone_ref(python), scope: Some(NonNull::from(&mut scope).cast()) };
    let outcome = in_frame(frame, || work(engine.get()));
    scope.close_from(0);
    outcome
}

impl Base<'_, '_> {
    fn unpark(&mut self, parked: Parked) -> Option<Query<'_>> {
        match self {
            Base::Engine(engine) => engine.unpark(parked),
            Base::Call(call) => call.unpark(parked),
        }
    }
}

impl Scope<'_, '_> {
    fn close_from(&mut self, depth: usize) {
        while self.open.len() > depth {
            drop(self.open.pop().and_then(|open| self.base.unpark(open.parked)));
        }
    }

    #[inline]
    pub fn close_unwanted(&mut self) {
        self.close_from(
            self.open.iter().rposition(|open| open.ticket.strong_count() > 0).map_or(0, |top| top + 1),
        );
    }

    /// Whether another thread or task has a query open that is not to be nested in.
    #[inline]
    pub fn is_taken(&self, python: Python) -> PyResult<bool> {
        self.open.iter().find_map(|open| open.owner).map_or(Ok(false), |other| Ok(other != owner(python)?))
    }

    fn expect_free(&self, python: Python) -> PyResult<()> {
        if self.is_taken(python)? {
            return Err(misuse("another thread or task has a query open on the engine; give each a fork()"));
        }
        Ok(())
    }

    /// The engine, if no query is open on it.
    #[inline]
    pub fn idle_engine(&mut self) -> Option<&mut ferz::Engine> {
        if let (Base::Engine(engine), []) = (&mut self.base, &self.open[..]) { Some(engine) } else { None }
    }

    /// The engine, once its queries have been closed.
    pub fn whole_engine(&mut self, python: Python) -> PyResult<&mut ferz::Engine> {
        self.expect_free(python)?;
        if let Base::Engine(_) = self.base {
            self.close_from(0);
        }
        self.idle_engine()
            .ok_or_else(|| misuse("inside a predicate, its engine can only query, add and retract"))
    }

    /// Does `work` with a new query.
    #[inline]
    pub fn start<T>(
        &mut self,
        python: Python,
        text: &str,
        limits: Limits,
        work: impl FnOnce(Query) -> PyResult<T>,
    ) -> PyResult<T> {
        self.expect_free(python)?;
        let run = |query: ferz::Result<Query>| {
            work(query.map_err(|error| errors::raised(python, error))?.limits(limits))
        };
        let Some(Open { ticket, parked, owner }) = self.open.pop() else {
            return run(match &mut self.base {
                Base::Engine(engine) => engine.query(text),
                Base::Call(call) => call.query(text),
            });
        };
        let mut outer = self.base.unpark(parked).ok_or_else(|| misuse("the outer query is gone"))?;
        let outcome = run(outer.nest(text, Some(limits)));
        self.open.push(Open { ticket, parked: outer.park(), owner });
        outcome
    }

    /// Keeps a query that has just been started.
    pub fn keep(&mut self, parked: Parked, owner: Option<Owner>) -> Ticket {
        let ticket = Ticket::default();
        self.open.push(Open { ticket: Arc::downgrade(&ticket), parked, owner });
        ticket
    }

    /// Does `work` with an open query.
    #[inline]
    pub fn resume<T>(&mut self, ticket: &Ticket, work: impl FnOnce(&mut Query) -> T) -> PyResult<T> {
        let closed = || {
            misuse(
                "the query has been closed: an outer one went on, its predicate returned, or the engine was consulted \
                 or forked; collect its answers with list() first, or run it on a fork()",
            )
        };
        let place = self.open.iter().rposition(|open| open.ticket.as_ptr() == Arc::as_ptr(ticket));
        self.close_from(place.ok_or_else(closed)? + 1);
        let Open { ticket, parked, owner } = self.open.pop().ok_or_else(closed)?;
        let mut query = self.base.unpark(parked).ok_or_else(closed)?;
        let result = work(&mut query);
        self.open.push(Open { ticket, parked: query.park(), owner });
        Ok(result)
    }
}
