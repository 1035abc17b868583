//! Entering and leaving code, with the one check that a call makes.
#![allow(unsafe_code)]

use std::hint::unreachable_unchecked;

use super::code::{jump, read};
use super::{Machine, fixed};
use crate::compile::{Instr, Procedure, case_position};
use crate::term::{Tag, Terms};

impl Machine {
    /// The target of the switch at `pc`.
    #[inline(always)]
    pub(super) fn switch(&mut self, pc: *const Instr) -> *const Instr {
        let Instr::Switch { ref bits, reg, ref on_list, ref on_var, ref on_other } = *read(pc) else {
            return pc;
        };
        let mut term = self.x(reg);
        if term.is(Tag::List) {
            return jump(pc, *on_list);
        }
        term = self.deref(term);
        self.set_x(reg, term);
        if term.is(Tag::List) {
            return jump(pc, *on_list);
        }
        let Some(wanted) = self.index_key(term) else { return jump(pc, *on_var) };
        let case = |position: usize| match read(pc.wrapping_add(1 + position)) {
            Instr::Case { key, target } => (*key, target),
            // SAFETY: `1 << bits` cases follow a switch.
            _ => unsafe { unreachable_unchecked() },
        };
        if *bits == 0 && case(0).0 != wanted {
            return jump(pc, *on_other);
        }
        let mut position = case_position(wanted, *bits);
        loop {
            match case(position) {
                (key, &target) if key == wanted => return jump(pc, target),
                (_, 0) => return jump(pc, *on_other),
                _ => position = (position + 1) & ((1 << *bits) - 1),
            }
        }
    }

    /// Counts a call, and says whether the machine must look up from its work first.
    #[inline(always)]
    fn count_call(&mut self) -> bool {
        self.fuel -= 1;
        self.needs_attention()
    }

    #[inline(always)]
    pub(super) fn needs_attention(&self) -> bool {
        self.fuel < 0 || self.heap.top >= self.heap.trigger
    }

    /// Makes the call of the instruction at `pc`.
    #[inline(always)]
    pub(super) fn call(&mut self, pc: *const Instr, callee: *const Procedure) -> *const Instr {
        // SAFETY: the database keeps every procedure for as long as the machine lives.
        let callee = unsafe { &*callee };
        self.call_site = pc;
        if self.count_call() {
            return self.attend(callee.functor.arity(), callee.entry());
        }
        self.enter_code(callee.entry())
    }

    /// Counts a last call, and says whether its predicate is still entered at `entry`, with nothing to attend to.
    /// Finding the way on by a branch, and not by loads, lets the turns of a loop overlap.
    #[inline(always)]
    pub(super) fn repeats(&mut self, pc: *const Instr, entry: i16, callee: *const Procedure) -> bool {
        self.call_site = pc;
        // SAFETY: as in `call`.
        !self.count_call() && unsafe { &*callee }.entry() == jump(pc, entry.into())
    }

    /// Makes a call that has been counted.
    #[cold]
    #[inline(never)]
    pub(super) fn call_slowly(&mut self, callee: *const Procedure) -> *const Instr {
        // SAFETY: as in `call`.
        let callee = unsafe { &*callee };
        if self.needs_attention() {
            self.attend(callee.functor.arity(), callee.entry())
        } else {
            callee.entry()
        }
    }

    #[inline(always)]
    pub(super) fn call_local(&mut self, pc: *const Instr, arity: u16, target: *const Instr) -> *const Instr {
        if self.heap.top >= self.heap.trigger {
            self.attend_at(pc, arity.into(), target)
        } else {
            self.enter_code(target)
        }
    }

    /// Runs the instructions that code commonly starts with, which saves dispatching on them.
    #[inline(always)]
    pub(super) fn enter_code(&mut self, entry: *const Instr) -> *const Instr {
        let pc = self.switch(entry);
        self.start_trying(pc)
    }

    #[inline(always)]
    pub(super) fn start_trying(&mut self, pc: *const Instr) -> *const Instr {
        let Instr::Try { alternative } = *read(pc) else { return pc };
        self.put_off_choice(jump(pc, alternative));
        pc.wrapping_add(1)
    }

    /// Returns from a call that may have taken heap, or woken goals, since its last check.
    #[inline(always)]
    pub(super) fn proceed(&mut self) -> *const Instr {
        let continuation = self.stack.continuation;
        if self.heap.top >= self.heap.trigger {
            self.attend_at(std::ptr::null(), 0, continuation)
        } else {
            continuation
        }
    }

    /// Attends where the latest call is long past, so that an error comes from `site` or else from the frames.
    #[cold]
    #[inline(never)]
    pub(super) fn attend_at(
        &mut self,
        site: *const Instr,
        arity: usize,
        resume: *const Instr,
    ) -> *const Instr {
        self.call_site = site;
        self.attend(arity, resume)
    }

    /// Makes a call's check for an instruction that may loop with no call; `None` means go on with it.
    #[inline(always)]
    pub(super) fn check(&mut self, pc: *const Instr, live: usize) -> Option<*const Instr> {
        if self.count_call() { self.attend_within(pc, live) } else { None }
    }

    /// The same for one of the machine's own alternatives.
    #[inline(always)]
    pub(super) fn check_retry(&mut self, pc: *const Instr) -> Option<*const Instr> {
        self.call_site = std::ptr::null();
        self.check(pc, self.restored.int_value() as usize)
    }

    #[cold]
    #[inline(never)]
    fn attend_within(&mut self, pc: *const Instr, live: usize) -> Option<*const Instr> {
        let next = self.attend(live, pc);
        if next == fixed::LEAVE && self.query.resume == pc {
            self.uncount_call();
        }
        (next != pc).then_some(next)
    }

    #[cold]
    #[inline(never)]
    pub(super) fn grow_stack(&mut self, size: usize) {
        self.stack.make_room(size);
    }
}
