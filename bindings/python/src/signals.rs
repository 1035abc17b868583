//! Giving Python a turn while a query runs: for its signals, Ctrl-C among them, and for the output.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::output;

const BETWEEN_TURNS: Duration = Duration::from_millis(30);
const LOOKS_BETWEEN_CLOCKS: u32 = 8;

thread_local! {
    /// The exception for which the running query is being stopped.
    static PENDING: RefCell<Option<PyErr>> = const { RefCell::new(None) };
    static LAST_TURN: Cell<Option<Instant>> = const { Cell::new(None) };
    static LOOKS: Cell<u32> = const { Cell::new(0) };
}

pub fn stop_with(error: PyErr) {
    PENDING.set(Some(error));
}

#[inline]
pub fn take_pending() -> Option<PyErr> {
    PENDING.take()
}

/// Whether the running query is to stop.
pub fn is_stopping() -> bool {
    LOOKS.set((LOOKS.get() + 1) % LOOKS_BETWEEN_CLOCKS);
    let is_late = || LAST_TURN.get().is_none_or(|last| last.elapsed() > BETWEEN_TURNS);
    if LOOKS.get() == 0 && is_late() || output::is_urgent() {
        let outcome =
            Python::try_attach(|python| output::deliver(python).and_then(|()| python.check_signals()));
        outcome.and_then(Result::err).into_iter().for_each(stop_with);
        LAST_TURN.set(Some(Instant::now()));
    }
    PENDING.with_borrow(Option::is_some)
}
