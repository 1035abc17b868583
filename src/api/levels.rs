//! What each open query has done to its machine, outermost first, so that it can be undone even if the query is leaked.

use std::sync::atomic::Ordering;

use super::{Error, ErrorKind, Result};
use crate::database::PredicateId;
use crate::machine::{Machine, State};
use crate::stream::{Output, StreamId};
use crate::toplevel::{Allowance, Run, Spent};
use crate::{tabling, trace};

/// Each query inside a Rust predicate takes some of the native stack.
pub(super) const MAX_NESTING: usize = 32;

#[derive(Default)]
pub(super) struct Level {
    /// No two levels of an engine share it.
    pub serial: u64,
    is_nested: bool,
    /// The limits for its cleanup goals, until those have run.
    pub unfinished: Option<Allowance>,
    /// The output before this query had its own.
    pub displaced_output: Option<Output>,
    /// Each fact by its identity.
    pub assumed: Vec<(PredicateId, u64)>,
    /// What the queries inside it have spent, which it has yet to be charged.
    pub debt: Spent,
    pub was_interrupted: bool,
}

#[derive(Default)]
pub(super) struct Levels {
    pub open: Vec<Level>,
    opened: u64,
}

impl State for Levels {
    fn fork(&self) -> Levels {
        Levels::default()
    }
}

pub(super) fn depth(machine: &mut Machine) -> usize {
    machine.state::<Levels>().open.len()
}

/// Opens a level for the outermost query, or for one that [`nest`] has made room for. Returns its place and serial.
pub(super) fn open(machine: &mut Machine, unfinished: Option<Allowance>) -> (usize, u64) {
    let (is_nested, levels) = (machine.nesting() > 0, machine.state::<Levels>());
    levels.opened += 1;
    levels.open.push(Level { serial: levels.opened, is_nested, unfinished, ..Level::default() });
    (levels.open.len() - 1, levels.opened)
}

pub(super) fn nest(machine: &mut Machine) -> Result<()> {
    if machine.nesting().max(depth(machine).saturating_sub(1)) >= MAX_NESTING {
        return Err(Error::new(ErrorKind::Parameter, format!("queries nest at most {MAX_NESTING} deep")));
    }
    machine.nest();
    trace::Slot::clear_all(machine);
    Ok(())
}

/// Closes the levels from `depth` on.
#[inline]
pub(super) fn close_from(machine: &mut Machine, depth: usize) {
    let mut count = self::depth(machine);
    while count > depth {
        count = close_innermost(machine);
    }
}

/// Returns how many are left.
fn close_innermost(machine: &mut Machine) -> usize {
    let levels = &mut machine.state::<Levels>().open;
    let count = levels.len();
    if let Some(allowance) = levels.last_mut().and_then(|level| level.unfinished.take()) {
        Run::abandoned(allowance).finish(machine);
        return count;
    }
    let Some(level) = levels.pop() else { return 0 };
    levels.last_mut().into_iter().for_each(|outer| outer.debt += level.debt);
    for (predicate, identity) in level.assumed {
        if let Some(slot) = machine.database[predicate].rows.slot_with(identity) {
            machine.database.erase(predicate, slot);
            machine.tidy_clauses(predicate);
        }
        tabling::note_assumption(machine, predicate);
    }
    // An interrupt is meant for the queries around it too.
    if level.was_interrupted && level.is_nested {
        machine.door.interrupt.store(true, Ordering::Relaxed);
    }
    if let Some(outer) = level.displaced_output {
        machine.streams.replace_output(StreamId::USER_OUTPUT, outer);
    }
    count - 1
}
