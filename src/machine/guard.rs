//! Goals run under a guard: `catch/3` and `setup_call_cleanup/3`.
//!
//! A guard is a choice point, with a frame to return through. The choice point saves a flag, a goal, and
//! for a catch its catcher. The flag is bound while control has left the guarded goal with choice points
//! still in it; backtracking into those unbinds it.

use super::{Machine, Outcome, fixed};
use crate::compile::Instr;
use crate::term::{Cell, Functor, Tag, Terms, names};

pub(super) const LEVEL_SLOT: usize = 0;
const EXITED_SLOT: usize = 1;

impl Machine {
    /// Succeeds as `catch(Goal, Catcher, Recovery)` does in the caller's module. Return its result at once.
    pub fn then_catch(&mut self, goal: Cell, catcher: Cell, recovery: Cell) -> Outcome {
        self.registers[2] = catcher;
        self.guard(goal, recovery, 3, fixed::CATCH)
    }

    /// Succeeds as `call_cleanup(Goal, Cleanup)` does in the caller's module. Return its result at once.
    pub fn then_call_cleanup(&mut self, goal: Cell, cleanup: Cell) -> Outcome {
        self.cleanup_count += 1;
        self.guard(goal, cleanup, 2, fixed::CLEANUP)
    }

    /// Whether some goal is waiting to find out when it has no choice points left.
    pub fn has_cleanups(&self) -> bool {
        self.cleanup_count > 0
    }

    fn guard(&mut self, goal: Cell, handler: Cell, saved: usize, kind: *const Instr) -> Outcome {
        let (module, exited) = (self.caller(), self.var());
        self.registers[0] = exited;
        let qualified = self.heap.push([Functor::new(names::COLON, 2).header(), module.into(), handler]);
        self.registers[1] = Cell::pointer(Tag::Struct, qualified);
        self.push_choice(saved, kind);
        self.heap.raise_boundary();
        self.push_guard_frame(Cell::count(self.choice_level()), exited);
        self.then_call(module, goal)
    }

    #[inline(always)]
    fn push_guard_frame(&mut self, level: Cell, exited: Cell) {
        self.stack.push_frame(2);
        self.stack.set_slot(LEVEL_SLOT, level);
        self.stack.set_slot(EXITED_SLOT, exited);
        self.stack.continuation = fixed::LEAVE_GUARD;
    }

    /// Puts back a guard of a continuation. A cleanup has no handler: that ran when its goal was suspended.
    pub(super) fn restore_guard(&mut self, exited: Cell, handler: Cell, catcher: Cell) {
        if handler == Cell::NIL {
            return self.push_guard_frame(Cell::small(-1), exited);
        }
        self.registers[..3].copy_from_slice(&[exited, handler, catcher]);
        self.push_choice(3, fixed::CATCH);
        self.heap.raise_boundary();
        self.push_guard_frame(Cell::count(self.choice_level()), exited);
    }

    #[inline(never)]
    pub(super) fn leave_guard(&mut self) -> *const Instr {
        let level = self.stack.slot(LEVEL_SLOT).int_value() as usize;
        let exited = self.deref(self.stack.slot(EXITED_SLOT));
        self.stack.pop_frame();
        if self.choice_level() == level {
            self.cut(level - 1);
        } else if exited.is_var() {
            self.heap.bind(exited, names::TRUE.into());
        }
        self.proceed()
    }

    /// Runs the cleanup goal of the guard just popped, and then `sequel`: `fail` or `throw(Ball)`.
    #[inline(never)]
    pub(super) fn clean_up_then(&mut self, sequel: Cell) -> *const Instr {
        self.cleanup_count -= 1;
        self.registers[0] = sequel;
        // Either sequel backtracks, which ends the shield.
        self.shield();
        self.settle();
        self.entry_in(names::SYSTEM, Functor::new(names::CLEAN_UP_THEN, 2))
    }
}
