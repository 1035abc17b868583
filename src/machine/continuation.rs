//! Delimited continuations: what is left to do up to a delimiter, stored so that it can be done many times.
//!
//! A continuation's cuts go back to levels of the stack that it was captured on. Resume it no higher than
//! it was delimited, and they can drop only choice points of its own.

use std::sync::Arc;

use super::code::live_slots;
use super::heap::Register;
use super::stack::Choice;
use super::{Machine, fixed, guard, wake};
use crate::compile::Instr;
use crate::term::{Attributes, Cell, Record, Terms, names};

pub(super) const RESULT_SLOT: usize = 0;
/// How many bags were open: one opened since then cannot be added to later.
const BAGS_SLOT: usize = 1;

/// Saves and restores what a layer above keeps on the heap for the running goals.
#[derive(Clone, Copy)]
pub struct Carrier(pub fn(&mut Machine) -> Cell, pub fn(&mut Machine, Cell));

/// It belongs to the machine that captured it.
pub struct Continuation {
    /// A tuple: the term that it was captured with, the delays, the carrier's term, and each frame from the
    /// outermost. A frame is its return address, its size, what its kind needs, and its live slots.
    terms: Record,
    /// While any of these exists, the machine frees no code.
    keeps_code: Arc<()>,
}

impl Continuation {
    pub fn terms(&self) -> &Record {
        &self.terms
    }
}

fn as_cell(address: *const Instr) -> Cell {
    Cell::count(address.expose_provenance())
}

impl Machine {
    /// Has the running `control!` built-in, or the goal that it runs, give `result` to the tabler and fail.
    pub fn delimit(&mut self, result: Cell) {
        self.stack.push_frame(2);
        self.stack.set_slot(RESULT_SLOT, result);
        self.stack.set_slot(BAGS_SLOT, Cell::count(self.bags.count()));
        self.stack.continuation = fixed::DELIMITER;
    }

    /// What the running `control!` built-in would return to, up to the nearest delimiter, along with `term`.
    /// `None` if there is no delimiter, or the way there leads out of a `findall/3`.
    pub fn capture(&mut self, term: Cell) -> Option<Continuation> {
        let (mut frame, mut continuation) = (self.stack.frame, self.stack.continuation);
        let (mut parts, mut choice) = (Vec::with_capacity(32), self.stack.choice);
        loop {
            if self.stack.is_host(frame) {
                return None;
            }
            let (start, first_slot) = (parts.len(), self.stack.frame_indexes(frame).1);
            parts.extend([as_cell(continuation), Cell::count(self.stack.slots_at_most(frame))]);
            if continuation == fixed::RESUME {
                let address = self.stack.words()[first_slot - wake::SAVED_ADDRESS];
                parts.push(Cell::count(address.bits() as usize));
            } else if continuation == fixed::LEAVE_GUARD {
                let level = self.stack.words()[first_slot - guard::LEVEL_SLOT];
                parts.extend(self.catch_at(level, &mut choice));
            }
            let words = self.stack.words();
            live_slots(continuation).for_each(|slot| parts.push(words[first_slot - slot]));
            parts[start..].reverse();
            if continuation == fixed::DELIMITER {
                (words[first_slot - BAGS_SLOT] == Cell::count(self.bags.count())).then_some(())?;
                break;
            }
            (frame, continuation) = self.stack.caller(frame);
        }
        let carried = self.carrier.map_or(Cell::NIL, |Carrier(save, _)| save(self));
        parts.extend([carried, self.delays(), term]);
        parts.reverse();
        let parts = self.compound(names::TUPLE, &parts);
        let terms = self.record(parts, Attributes::Keep);
        Some(Continuation { terms, keeps_code: Arc::clone(&self.code_keeper) })
    }

    /// The handler and the catcher of the `catch/3` at `level`, which is no higher than `choice`; or two `[]`.
    fn catch_at(&mut self, level: Cell, choice: &mut Choice) -> [Cell; 2] {
        while self.stack.level(*choice) > level.int_value() as usize {
            *choice = self.stack.older(*choice);
        }
        let is_catch = Cell::count(self.stack.level(*choice)) == level
            && self.stack.alternative(*choice) == fixed::CATCH;
        match *self.stack.saved(*choice) {
            [_, handler, catcher] if is_catch => [handler, catcher],
            _ => [Cell::NIL; 2],
        }
    }

    /// Has the running `control!` built-in return into a copy of `continuation`, whose term it gives.
    pub fn resume_continuation(&mut self, continuation: &Continuation) -> Cell {
        assert!(Arc::ptr_eq(&continuation.keeps_code, &self.code_keeper), "it is another machine's");
        let record = &continuation.terms;
        let copy = self.load_record(record);
        let mut parts = record.args(record.root()).map(|part| copy.term(part));
        let mut next = || parts.next().unwrap_or(Cell::NIL);
        let [term, delays, carried] = [next(), next(), next()];
        while let Some(address) = next().as_int() {
            let (resume, size) = (std::ptr::with_exposed_provenance(address as usize), next().int_value());
            if resume == fixed::LEAVE_GUARD {
                let [handler, catcher, _, exited] = [next(), next(), next(), next()];
                self.restore_guard(exited, handler, catcher);
                continue;
            }
            self.stack.push_frame(size as usize);
            self.stack.continuation = resume;
            if resume == fixed::RESUME {
                self.stack.set_slot(wake::SAVED_ADDRESS, Cell::from_bits(next().int_value() as u64));
            }
            live_slots(resume).for_each(|slot| self.stack.set_slot(slot, next()));
            if resume == fixed::DELIMITER {
                self.stack.set_slot(BAGS_SLOT, Cell::count(self.bags.count()));
            }
        }
        self.set_delays(delays);
        if let Some(Carrier(_, restore)) = self.carrier {
            restore(self, carried);
        }
        term
    }

    /// The list of what the present branch has taken on trust. See `tabling/delays.rs`.
    #[inline]
    pub fn delays(&self) -> Cell {
        self.heap.register(Register::Delays)
    }

    /// It lasts until backtracking.
    #[inline]
    pub fn set_delays(&mut self, delays: Cell) {
        if delays != self.delays() {
            self.heap.set_register(Register::Delays, delays);
        }
    }
}
