//! Keeping the facts that a host assumes for one query out of the tables of the others.
//!
//! Tables are dropped only if one has read such a predicate, and not even then if they all follow its changes.

use super::{Tables, inspection};
use crate::database::PredicateId;
use crate::machine::Machine;

#[derive(Default)]
pub struct Assumptions {
    /// Since the tables were last dropped: whether one has read an assumed predicate that is incremental, or not.
    has_read_tracked: bool,
    has_read_untracked: bool,
    pub has_plain_table: bool,
}

impl Assumptions {
    pub fn note_read(&mut self, is_tracked: bool) {
        *if is_tracked { &mut self.has_read_tracked } else { &mut self.has_read_untracked } = true;
    }
}

/// An assumed fact of `predicate` has come or gone.
pub fn note_assumption(machine: &mut Machine, predicate: PredicateId) {
    let is_first = !std::mem::replace(&mut machine.database[predicate].is_assumed, true);
    if is_first {
        machine.database.unlink(predicate);
    }
    if machine.tabler.is_some() {
        let Tables { assumptions, agenda, .. } = machine.state();
        if is_first
            || assumptions.has_read_untracked
            || assumptions.has_read_tracked && assumptions.has_plain_table
        {
            // A table that is being filled outlives this, and so does what is known of it.
            if agenda.fillings.is_empty() {
                *assumptions = Assumptions::default();
            }
            let _ = inspection::abolish_all(machine, []);
        }
    }
}
