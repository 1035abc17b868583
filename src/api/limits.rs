//! What a query may spend, and stopping one from outside.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::toplevel::Allowance;

/// What each query, and each consult, may spend. By default that is 1 GiB, and any time and inferences.
///
/// `catch/3` can catch running out of memory, but not the other two. The engine is usable afterwards.
///
/// ```
/// use ferz::{Engine, ErrorKind, Limits};
///
/// let mut engine = Engine::builder().limits(Limits::default().inferences(10_000)).build();
/// engine.consult("spin.pl", "spin :- spin.")?;
/// let error = engine.query("catch(spin, _, true)")?.next().unwrap().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::InferenceLimit);
/// # Ok::<(), ferz::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Limits {
    inferences: Option<u64>,
    time: Option<Duration>,
    memory: Option<usize>,
}

impl Limits {
    /// Limits the calls that a query makes, over all its answers.
    pub fn inferences(self, count: u64) -> Limits {
        Limits { inferences: Some(count), ..self }
    }

    /// Limits the time that a query runs, over all its answers. The host's time between answers is free.
    pub fn time(self, duration: Duration) -> Limits {
        Limits { time: Some(duration), ..self }
    }

    /// Limits the bytes that the engine holds: stacks, terms, clauses, atoms and tables.
    pub fn memory(self, bytes: usize) -> Limits {
        Limits { memory: Some(bytes), ..self }
    }

    /// These limits, with those of `other` where none is set.
    pub(super) fn or(self, other: Limits) -> Limits {
        Limits {
            inferences: self.inferences.or(other.inferences),
            time: self.time.or(other.time),
            memory: self.memory.or(other.memory),
        }
    }

    pub(crate) fn allowance(self) -> Allowance {
        Allowance { inferences: self.inferences, time: self.time, memory: self.memory }
    }
}

/// Stops an engine's query from another thread. See [`Engine::interrupt_handle`](crate::Engine::interrupt_handle).
#[derive(Clone, Debug)]
pub struct Interrupt(pub(super) Arc<AtomicBool>);

impl Interrupt {
    /// Stops the query or the consult that is under way. It has no effect on those that start later.
    pub fn trigger(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(super) fn reset(&self) {
        self.0.store(false, Ordering::Relaxed);
    }
}
