//! Running the goals that bindings have woken, in the middle of a clause.
//!
//! The live registers go into a frame, the goals are called, and `Resume` goes back to the instruction
//! that was about to run. A call, a cut, a test, a built-in and `Wake` are the instructions that allow it.

use super::heap::Register;
use super::{Machine, fixed};
use crate::compile::{Instr, Reg};
use crate::term::{Cell, Functor, Terms, names};

const SAVED_REGISTERS: usize = 0;
const SAVED_LEVEL: usize = 1;
/// Not a term, so not among the frame's live slots.
pub(super) const SAVED_ADDRESS: usize = 2;

impl Machine {
    /// Whether goals are waiting to run before a cut, a test or a built-in.
    #[inline(always)]
    pub(super) fn must_wake(&mut self) -> bool {
        self.heap.attention && self.check_attention()
    }

    #[cold]
    #[inline(never)]
    fn check_attention(&mut self) -> bool {
        self.settle();
        self.heap.attention =
            self.has_pending_goals() || self.heap.register(Register::WokenLevel) != Cell::NIL;
        self.has_pending_goals()
    }

    /// Wakes before the compiled instruction at `here`. One with no site is a bare failure.
    #[cold]
    #[inline(never)]
    pub(super) fn wake_at(&mut self, here: *const Instr) -> *const Instr {
        let Some((_, site)) = self.database.code.site(here) else { return self.backtrack() };
        let (live, before_neck) = (site.live.clone(), site.before_neck);
        let mut level = self.heap.register(Register::WokenLevel);
        if let Some(arity) = before_neck.filter(|_| level == Cell::NIL) {
            level = Cell::count(self.choice_level());
            if !self.shallow_alternative.is_null() {
                self.push_put_off_choice(arity.into());
            }
        }
        self.wake(here, live.iter().copied(), level)
    }

    pub(super) fn wake(
        &mut self,
        resume: *const Instr,
        live: impl Iterator<Item = Reg>,
        level: Cell,
    ) -> *const Instr {
        let saved: Vec<Cell> =
            live.flat_map(|reg| [Cell::small(reg.into()), self.registers[usize::from(reg)]]).collect();
        let saved = self.compound(names::TUPLE, &saved);
        self.stack.push_frame(3);
        self.stack.set_slot(SAVED_REGISTERS, saved);
        self.stack.set_slot(SAVED_LEVEL, level);
        self.stack.set_slot(SAVED_ADDRESS, Cell::from_bits(resume.expose_provenance() as u64));
        self.stack.continuation = fixed::RESUME;
        self.registers[0] = self.heap.register(Register::Pending);
        self.heap.set_register(Register::Pending, Cell::NIL);
        self.heap.set_register(Register::WokenLevel, Cell::NIL);
        self.heap.attention = false;
        self.settle();
        self.reset_trigger();
        self.entry_in(names::SYSTEM, Functor::new(names::WAKE, 1))
    }

    #[inline(never)]
    pub(super) fn resume(&mut self) -> *const Instr {
        let mut saved = self.heap.args(self.stack.slot(SAVED_REGISTERS));
        while let (Some(reg), Some(value)) = (saved.next(), saved.next()) {
            self.registers[reg.int_value() as usize] = value;
        }
        drop(saved);
        if self.stack.slot(SAVED_LEVEL) != Cell::NIL {
            self.heap.set_register(Register::WokenLevel, self.stack.slot(SAVED_LEVEL));
        }
        let resume = std::ptr::with_exposed_provenance(self.stack.slot(SAVED_ADDRESS).bits() as usize);
        self.stack.pop_frame();
        // The clause may build terms before its next check, and so may the goals that have just run.
        self.reserve();
        resume
    }

    /// A cut at the neck, when goals are waiting or have already run.
    #[cold]
    #[inline(never)]
    pub(super) fn careful_neck_cut(&mut self, here: *const Instr) -> *const Instr {
        if !self.must_wake() {
            self.shallow_alternative = std::ptr::null();
            let woken_level = self.heap.register(Register::WokenLevel).as_int();
            self.cut(woken_level.map_or(self.choice_level(), |level| level as usize));
            if !self.must_wake() {
                self.heap.set_register(Register::WokenLevel, Cell::NIL);
                return here.wrapping_add(1);
            }
        }
        self.wake_at(here)
    }
}
