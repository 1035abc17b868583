//! A query inside another, which is at an answer, in a host's predicate, or not yet begun.
//!
//! Two choice points part them. The lower keeps all that the outer query has on the stack and the heap. The upper is
//! to the inner query what the oldest choice point is to the outermost: no cut and no exception goes past it.

use super::heap::Register;
use super::limits::Limits;
use super::query::Progress;
use super::state::Shelf;
use super::{Carrier, Machine, Origin, Overseer, fixed};
use crate::compile::Instr;
use crate::database::PredicateId;
use crate::term::{Atom, Cell, Terms, Watch, names};

/// What the outer query had outside the stack and the heap.
pub(super) struct Outer {
    /// The height of the choice stack at the lower choice point, and the floor that it had.
    level: usize,
    floor: usize,
    resume: *const Instr,
    call_site: *const Instr,
    caller: Option<Atom>,
    module: Atom,
    cleanup_count: usize,
    limits: Limits,
    watch: Watch,
    pub states: Shelf,
    watcher: Option<PredicateId>,
    traced_origin: Option<fn(&mut Machine) -> Option<Origin>>,
    overseer: Option<Overseer>,
    carrier: Option<Carrier>,
}

impl Machine {
    /// How many queries are around the present one.
    pub fn nesting(&self) -> usize {
        self.outer.len()
    }

    /// Sets the present query aside until [`Machine::end`] ends the next. Cells move.
    pub fn nest(&mut self) {
        self.settle();
        self.registers[0] = std::mem::replace(&mut self.heap.roots[0], Cell::NIL);
        self.push_choice(1, fixed::EXHAUSTED);
        let level = self.choice_level();
        (self.stack.frame, self.stack.continuation) = (self.stack.host_frame(), fixed::SUCCEED);
        Register::ALL.into_iter().for_each(|register| self.heap.set_register(register, Cell::NIL));
        self.push_choice(0, fixed::EXHAUSTED);
        let (floor, limits) = (self.choice_level(), self.nest_limits());
        self.outer.push(Outer {
            level,
            floor: std::mem::replace(&mut self.stack.floor, floor),
            resume: std::mem::take(&mut self.query).resume,
            call_site: self.call_site,
            caller: self.caller.take(),
            module: std::mem::replace(&mut self.flags.syntax.module, names::USER),
            cleanup_count: std::mem::take(&mut self.cleanup_count),
            limits,
            watch: std::mem::replace(&mut self.evaluator.watch, Watch::new(&self.door)),
            states: self.states.shelve(),
            watcher: self.database.set_watcher(None),
            traced_origin: self.traced_origin.take(),
            overseer: self.overseer.take(),
            carrier: self.carrier.take(),
        });
    }

    pub(super) fn unnest(&mut self, outer: Outer) {
        self.settle();
        self.abandon_from(self.stack.floor);
        self.stack.floor = outer.floor;
        self.stack.cut_to(outer.level);
        self.backtrack();
        self.reset_boundary();
        self.heap.roots[0] = self.registers[0];
        // The outer query may have goals that wait to be woken.
        self.heap.attention = true;
        self.look_soon();
        self.query = Progress::resuming(outer.resume);
        (self.call_site, self.caller, self.cleanup_count) =
            (outer.call_site, outer.caller, outer.cleanup_count);
        (self.flags.syntax.module, self.evaluator.watch) = (outer.module, outer.watch);
        (self.traced_origin, self.overseer, self.carrier) =
            (outer.traced_origin, outer.overseer, outer.carrier);
        self.database.set_watcher(outer.watcher);
        self.states.unshelve(outer.states);
        self.restore_limits(outer.limits);
    }

    /// Keeps cells up to date while a nested query runs, as the arguments of [`Machine::query_term`] from the second.
    pub fn hold(&mut self, cells: impl Iterator<Item = Cell>) {
        let parts: Vec<Cell> = [self.heap.roots[0]].into_iter().chain(cells).collect();
        self.heap.roots[0] = self.compound(names::TUPLE, &parts);
    }

    /// Those cells, as they are now.
    pub fn held(&self) -> impl Iterator<Item = Cell> {
        (1..self.arity(self.query_term())).map(|index| self.stored_arg(self.query_term(), index))
    }

    pub fn release(&mut self) {
        self.heap.roots[0] = self.field(self.query_term(), 0).unwrap_or(Cell::NIL);
    }
}
