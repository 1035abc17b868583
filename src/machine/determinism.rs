//! Goals that must succeed exactly once: those of `$/0`, `$/1` and `det/1`.
//!
//! A check is a frame to return through, which holds two terms for the error, and above it a choice point that reports
//! a failure.

use super::stack::Choice;
use super::{Machine, fixed};
use crate::compile::Instr;
use crate::term::{Cell, Functor, names};

const SHOWN_SLOT: usize = 0;
const CAUSE_SLOT: usize = 1;

impl Machine {
    /// Checks what runs from now until it returns. No clause's frame is the current one.
    #[inline(never)]
    pub(super) fn require_once(&mut self, shown: Cell, cause: Cell) {
        // A check that is the last thing another does takes its place, so that a loop runs in constant memory.
        if self.stack.continuation == fixed::LEAVE_ONCE && self.is_own_choice(self.stack.choice) {
            self.stack.choice = self.stack.older(self.stack.choice);
            self.stack.pop_frame();
        }
        self.stack.push_frame(2);
        self.stack.set_slot(SHOWN_SLOT, shown);
        self.stack.set_slot(CAUSE_SLOT, cause);
        self.stack.continuation = fixed::LEAVE_ONCE;
        self.push_choice(0, fixed::NO_ANSWER);
    }

    /// Whether it is that of the check whose frame is the current one.
    #[inline(always)]
    fn is_own_choice(&self, choice: Choice) -> bool {
        self.stack.alternative(choice) == fixed::NO_ANSWER
            && self.stack.resumption(choice).0 == self.stack.frame
    }

    #[inline(never)]
    pub(super) fn leave_once(&mut self) -> *const Instr {
        if self.is_own_choice(self.stack.choice) {
            self.stack.choice = self.stack.older(self.stack.choice);
            self.reset_boundary();
        } else if let Some(own) = self.own_choice() {
            self.stack.set_alternative(own, fixed::FAIL);
            return self.report_outcome(names::NONDET.into());
        }
        self.stack.pop_frame();
        self.proceed()
    }

    /// A check has none once it has reported, nor in a continuation that has been resumed.
    #[cold]
    fn own_choice(&self) -> Option<Choice> {
        let mut newer = self.stack.choices().take_while(|&choice| self.stack.is_above_frame(choice));
        newer.find(|&choice| self.is_own_choice(choice))
    }

    /// Ends the current check with the library's report, which may let the program go on.
    #[cold]
    #[inline(never)]
    pub(super) fn report_outcome(&mut self, outcome: Cell) -> *const Instr {
        self.registers[..3].copy_from_slice(&[
            outcome,
            self.stack.slot(SHOWN_SLOT),
            self.stack.slot(CAUSE_SLOT),
        ]);
        self.stack.pop_frame();
        self.entry_in(names::SYSTEM, Functor::new(names::NOT_DETERMINISTIC, 3))
    }
}
