//! Telling whoever explains a failure which constraint failed, and what it left with no value.

use super::solver::{Room, Solver};
use crate::machine::Machine;
use crate::term::{Cell, Terms};

/// A failure of propagation, before it is undone.
pub struct DeadEnd {
    /// The goal that posted the constraint, in the words given to [`watch`].
    pub constraint: String,
    /// A variable that has no value left, or a value that was given to one; and the domain that it had.
    pub emptied: Option<[Cell; 2]>,
}

pub(super) struct Witness {
    pub goal: String,
    hear: fn(&mut Machine, DeadEnd),
}

/// Has `hear` told of the next failure. `goal` stands for the constraints that are posted from now on.
pub fn watch(machine: &mut Machine, goal: String, hear: fn(&mut Machine, DeadEnd)) {
    machine.state::<Room>().witness = Some(Witness { goal, hear });
}

impl Solver<'_> {
    #[cold]
    pub fn tell_witness(&mut self) {
        let Some(hear) = self.room.witness.as_ref().map(|witness| witness.hear) else { return };
        let constraint = self.origin().as_atom().filter(|&origin| Cell::from(origin) != Cell::NIL);
        let constraint = constraint.map(|text| self.machine.atoms.name(text).to_owned()).unwrap_or_default();
        let emptied = self
            .emptied
            .map(|[term, state]| [self.machine.deref(term), self.domain_in(state).to_term(self.machine)]);
        hear(self.machine, DeadEnd { constraint, emptied });
        self.room.witness = None;
    }
}
