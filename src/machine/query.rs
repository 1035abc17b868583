//! A query, as the host runs it: `begin`, `advance` until it has had enough, `clean_up`, `end`.
//!
//! Between those the host may make and read terms as a built-in does, but keeps no cell across one.

use super::heap::{REGISTER_CELLS, Register};
use super::{Machine, Origin, Thrown, fixed};
use crate::compile::Instr;
use crate::term::{Atom, Cell, Stop, names};

/// Why the machine has returned to the host.
#[derive(Clone)]
pub enum Step {
    /// [`Machine::query_term`] holds the answer.
    Answer {
        may_have_more: bool,
    },
    NoMore,
    /// A ball that nothing caught.
    Error(Thrown),
    Stopped(Stop),
    /// The slice is over, or a built-in asked for the host's attention. Advancing goes on from there.
    Paused,
}

pub(super) struct Progress {
    /// Where the next `advance` starts.
    pub resume: *const Instr,
    pub thrown: Option<Thrown>,
    pub stopped_at: Option<Origin>,
    step: Step,
}

impl Progress {
    pub fn resuming(resume: *const Instr) -> Progress {
        Progress { resume, thrown: None, stopped_at: None, step: Step::NoMore }
    }
}

impl Default for Progress {
    fn default() -> Progress {
        Progress::resuming(fixed::EXHAUSTED)
    }
}

impl Machine {
    /// Starts a query, when none is open. `kept` is the term to read answers from.
    pub fn begin(&mut self, module: Atom, goal: Cell, kept: Cell) {
        debug_assert!(self.choice_level() == self.stack.floor, "the last query has not been ended");
        (self.registers[0], self.heap.roots[0]) = (goal, kept);
        self.settle();
        if self.outer.is_empty() {
            self.heap.trail.truncate(0);
        }
        self.stack.set_marks(self.stack.choice, self.heap.top, self.heap.trail.len());
        self.reset_boundary();
        self.call_site = std::ptr::null();
        self.query.resume = self.call_goal(module);
    }

    /// At an answer: has the next `advance` call `goal`, in `system`, and give its answer in place of this one.
    pub fn extend_answer(&mut self, goal: Cell) {
        self.registers[0] = goal;
        self.query.resume = self.call_goal(names::SYSTEM);
    }

    pub fn query_term(&self) -> Cell {
        self.heap.roots[0]
    }

    /// Runs to the next answer, or for a slice of so many inferences.
    pub fn advance(&mut self, slice: u64) -> Step {
        self.start_slice(slice);
        self.settle();
        let start = std::mem::replace(&mut self.query.resume, fixed::EXHAUSTED);
        let step = self.run(start);
        if let Step::Answer { .. } = step {
            self.query.resume = fixed::FAIL;
        }
        step
    }

    pub(super) fn leave(&mut self, step: Step) -> *const Instr {
        self.query.step = step;
        fixed::LEAVE
    }

    #[inline(never)]
    pub(super) fn take_step(&mut self) -> Step {
        std::mem::replace(&mut self.query.step, Step::NoMore)
    }

    /// Cuts the query. If that leaves cleanup goals to run, it returns true, and they are the query from now on.
    pub fn clean_up(&mut self) -> bool {
        self.shallow_alternative = std::ptr::null();
        self.settle();
        if self.cleanup_count == 0 {
            return false;
        }
        self.heap.set_register(Register::Pending, Cell::NIL);
        self.heap.set_register(Register::WokenLevel, Cell::NIL);
        self.abandon_from(self.stack.floor);
        self.cut(0);
        (self.stack.frame, self.stack.continuation) = self.stack.resumption(self.stack.choice);
        self.query.resume = fixed::SUCCEED;
        true
    }

    /// Drops the query, if one is open, and all that it has left.
    pub fn end(&mut self) {
        self.shallow_alternative = std::ptr::null();
        if let Some(outer) = self.outer.pop() {
            return self.unnest(outer);
        }
        self.evaluator.watch.end_query();
        self.tidy_states();
        self.settle();
        self.stack.cut_to(0);
        self.backtrack();
        self.heap.cells()[..REGISTER_CELLS].fill(Cell::NIL);
        self.heap.trail.truncate(0);
        (self.heap.roots[0], self.heap.top, self.cleanup_count) = (Cell::NIL, self.heap.floor, 0);
        self.stack.set_marks(self.stack.choice, self.heap.top, 0);
        self.reset_boundary();
        self.bags.drop_from(0);
        (self.query, self.limits.pause_requested) = Default::default();
        self.end_states();
        self.release_memory();
    }
}
