//! Choice points: pushing, cutting and backtracking.

use super::heap::Register;
use super::{Machine, fixed};
use crate::compile::Instr;
use crate::term::{Cell, names};

impl Machine {
    /// Pushes a choice point that saves the first `arity` registers. The heap has not spilled, or else
    /// the caller raises its boundary.
    #[inline(always)]
    pub(super) fn push_choice(&mut self, arity: usize, alternative: *const Instr) {
        self.stack.push_choice(&self.registers, arity, alternative, self.heap.top, self.heap.trail.len());
        self.heap.boundary = self.heap.top;
    }

    /// Remembers a choice point without pushing it. Until the neck, the clause leaves its arguments alone.
    #[inline(always)]
    pub(super) fn put_off_choice(&mut self, alternative: *const Instr) {
        self.shallow_alternative = alternative;
        self.shallow_trail_length = self.heap.trail.len();
        self.heap.boundary = self.heap.top;
    }

    /// Pushes the choice point that was put off, unless waking some goals already has.
    #[inline(always)]
    pub(super) fn push_put_off_choice(&mut self, arity: usize) {
        let alternative = std::mem::replace(&mut self.shallow_alternative, std::ptr::null());
        if alternative.is_null() {
            return self.forget_woken_level();
        }
        self.stack.push_choice(
            &self.registers,
            arity,
            alternative,
            self.heap.boundary,
            self.shallow_trail_length,
        );
    }

    #[cold]
    #[inline(never)]
    fn forget_woken_level(&mut self) {
        self.heap.set_register(Register::WokenLevel, Cell::NIL);
    }

    #[inline(always)]
    pub(super) fn reset_boundary(&mut self) {
        self.heap.boundary = self.stack.heap_top(self.stack.choice).max(self.heap.floor);
    }

    /// Goes back to the newest choice point, drops it, and returns its alternative.
    #[inline(always)]
    pub(super) fn backtrack(&mut self) -> *const Instr {
        if self.heap.attention {
            self.settle_before_backtracking();
        }
        let mut alternative = self.shallow_alternative;
        if alternative.is_null() {
            self.heap.undo_to(self.stack.trail_length(self.stack.choice));
            self.reset_boundary();
            (alternative, self.restored) = self.stack.pop_choice(&mut self.registers);
        } else {
            self.heap.undo_to(self.shallow_trail_length);
            self.shallow_alternative = std::ptr::null();
        }
        self.heap.top = self.heap.boundary;
        alternative
    }

    /// Binding an attributed variable may have spilled. Nothing is pending at a choice point.
    #[cold]
    #[inline(never)]
    fn settle_before_backtracking(&mut self) {
        self.settle();
        self.heap.attention = false;
    }

    /// The height of the choice stack.
    #[inline(always)]
    pub fn choice_level(&self) -> usize {
        self.stack.level(self.stack.choice)
    }

    /// Drops the choice points above `level`, and schedules their cleanup goals.
    #[inline(always)]
    pub fn cut(&mut self, level: usize) {
        if self.cleanup_count > 0 {
            return self.cut_with_cleanup(level);
        }
        self.stack.cut_to(level);
        self.reset_boundary();
    }

    #[cold]
    #[inline(never)]
    fn cut_with_cleanup(&mut self, level: usize) {
        let (mut choice, mut goals) = (self.stack.choice, smallvec::SmallVec::<[Cell; 2]>::new());
        while self.stack.level(choice) > level.max(self.stack.floor) {
            if self.stack.alternative(choice) == fixed::CLEANUP {
                goals.push(self.stack.saved(choice)[1]);
            }
            choice = self.stack.older(choice);
        }
        self.stack.cut_to(level);
        self.reset_boundary();
        if !goals.is_empty() {
            self.cleanup_count -= goals.len();
            let goals = self.list(&goals);
            self.shield();
            let clean_up = self.compound(names::SHIELDED_CLEAN_UP, &[goals]);
            self.schedule(clean_up);
        }
    }

    /// Drops the oldest choice point above `level`, and keeps the newer ones.
    #[inline(never)]
    pub fn soft_cut(&mut self, level: usize) {
        let level = level.max(self.stack.floor);
        let oldest = self.stack.choices().take_while(|&choice| self.stack.level(choice) > level).last();
        match oldest {
            Some(choice) if choice == self.stack.choice => self.cut(level),
            Some(choice) if self.stack.alternative(choice) != fixed::CLEANUP => {
                self.stack.set_alternative(choice, fixed::FAIL)
            }
            _ => {}
        }
    }
}
