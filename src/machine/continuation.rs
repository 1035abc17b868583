//! Delimited continuations: what is left to do up to a delimiter, stored so that it can be done many times.
//!
//! A continuation's cuts go back to levels of the stack that it was captured on. Resume it no higher than
//! it was delimited, and they can drop only choice points of its own.

use std::sync::Arc;

use super::code::live_slots;
use super::{Machine, Outcome, fixed};
use crate::compile::Instr;
use crate::term::{Atom, Attributes, Cell, Functor, Record, Terms, names};

const SEQUEL_SLOT: usize = 0;
/// How many bags were open: one opened since then cannot be added to later.
const BAGS_SLOT: usize = 1;

/// It belongs to the machine that captured it.
pub struct Continuation {
    /// The term that it was captured with, then the live slots of each frame in turn.
    terms: Record,
    /// Outermost first: the address that returns to each frame, and a number of slots that is enough.
    frames: Box<[(usize, usize)]>,
    /// While any of these exists, the machine frees no code.
    keeps_code: Arc<()>,
}

impl Continuation {
    pub fn terms(&self) -> &Record {
        &self.terms
    }

    pub fn bytes(&self) -> usize {
        size_of::<Continuation>() + self.terms.bytes() + size_of_val(&*self.frames)
    }
}

impl Machine {
    /// Succeeds as `Goal, Sequel` does, with a delimiter after `Sequel`. Return its result at once.
    pub fn then_call_delimited(&mut self, module: Atom, goal: Cell, sequel: Cell) -> Outcome {
        self.stack.push_frame(2);
        self.stack.set_slot(SEQUEL_SLOT, sequel);
        self.stack.set_slot(BAGS_SLOT, Cell::count(self.bags.count()));
        self.stack.continuation = fixed::DELIMITER;
        self.then_call(module, goal)
    }

    #[inline(never)]
    pub(super) fn reach_delimiter(&mut self) -> *const Instr {
        self.registers[0] = self.stack.slot(SEQUEL_SLOT);
        self.stack.pop_frame();
        self.call_goal(names::SYSTEM)
    }

    /// What the running `control!` built-in would return to, up to the nearest delimiter, along with `term`.
    /// `None` if there is no delimiter, or the way there leads out of a `findall/3` or a woken goal.
    pub fn capture(&mut self, term: Cell) -> Option<Continuation> {
        let (mut frame, mut continuation) = (self.stack.frame, self.stack.continuation);
        let (mut frames, mut places) = (Vec::new(), Vec::new());
        loop {
            if self.stack.is_host(frame) || continuation == fixed::RESUME {
                return None;
            }
            frames.push((continuation.expose_provenance(), self.stack.slots_at_most(frame)));
            places.push((continuation, self.stack.frame_indexes(frame).1));
            if continuation == fixed::DELIMITER {
                break;
            }
            (frame, continuation) = self.stack.caller(frame);
        }
        let (words, mut terms) = (self.stack.words(), vec![term]);
        for (continuation, first_slot) in places.into_iter().rev() {
            live_slots(continuation).for_each(|slot| terms.push(words[first_slot - slot]));
        }
        if terms[1 + BAGS_SLOT] != Cell::count(self.bags.count()) {
            return None;
        }
        frames.reverse();
        let terms = self.compound_with(Functor::new(names::TUPLE, terms.len()), |index, _| terms[index]);
        let terms = self.record(terms, Attributes::Keep);
        Some(Continuation { terms, frames: frames.into(), keeps_code: Arc::clone(&self.code_keeper) })
    }

    /// Has the running `control!` built-in return into a copy of `continuation`, whose term it gives.
    pub fn resume_continuation(&mut self, continuation: &Continuation) -> Cell {
        assert!(
            Arc::ptr_eq(&continuation.keeps_code, &self.code_keeper),
            "the continuation is another machine's"
        );
        let terms = self.load(&continuation.terms);
        let mut next = 0;
        for &(address, slots) in &continuation.frames {
            self.stack.push_frame(slots);
            self.stack.continuation = std::ptr::with_exposed_provenance(address);
            live_slots(self.stack.continuation).for_each(|slot| {
                next += 1;
                self.stack.set_slot(slot, self.arg(terms, next));
            });
            if self.stack.continuation == fixed::DELIMITER {
                self.stack.set_slot(BAGS_SLOT, Cell::count(self.bags.count()));
            }
        }
        self.arg(terms, 0)
    }
}
