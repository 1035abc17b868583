//! What the tracer keeps on the heap, where the collector updates it and backtracking restores it.

use crate::machine::{Machine, Root, State};
use crate::term::{Cell, Terms};

/// Each holds `[]` when a query starts.
#[derive(Clone, Copy)]
pub enum Slot {
    /// The innermost running [`Frame`](super::frame::Frame).
    Frame,
    /// Where the goal that is on its way to the watcher was written.
    Site,
    /// How many goals have been called on the present branch of the search.
    Calls,
    /// The named variables, newest first.
    Names,
    /// The stamp of the newest binding that has been told.
    Stamp,
    /// The goal of the event that an embedder is looking at.
    Goal,
    /// Whether an inquiry's search is running.
    Searching,
    /// Whatever the observer likes.
    Kept,
}

/// They are all made at once, because no root can be made in the middle of a tentative unification.
#[derive(Clone, Default)]
struct Roots(Option<[Root; Slot::Kept as usize + 1]>);

impl State for Roots {
    fn fork(&self) -> Roots {
        self.clone()
    }
}

impl Slot {
    /// Empties them all, until backtracking.
    pub fn clear_all(machine: &mut Machine) {
        for root in machine.state::<Roots>().0.into_iter().flatten() {
            machine.set_arg(machine.root_holder(root), 0, Cell::NIL);
        }
    }

    fn holder(self, machine: &mut Machine) -> Cell {
        let roots = machine.state::<Roots>().0.unwrap_or_else(|| {
            let roots = std::array::from_fn(|_| machine.new_root());
            *machine.state::<Roots>().0.insert(roots)
        });
        machine.root_holder(roots[self as usize])
    }

    pub fn get(self, machine: &mut Machine) -> Cell {
        let holder = self.holder(machine);
        machine.arg(holder, 0)
    }

    /// The number that it holds, or else 0.
    pub fn count(self, machine: &mut Machine) -> usize {
        self.get(machine).as_int().unwrap_or(0) as usize
    }

    pub fn set(self, machine: &mut Machine, value: Cell) {
        let holder = self.holder(machine);
        machine.set_arg(holder, 0, value);
    }
}
