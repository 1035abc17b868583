//! The check at a call, and the limits on time and inferences that it enforces.
//!
//! The limits are looked at after so many calls, or after so much other work, whichever comes first. Whatever
//! walks, copies or searches is charged for that where it is done, so a built-in need not know. One that can take
//! long by itself calls [`Machine::spend`] on its way.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::heap::{Register, WORK_BETWEEN_LOOKS};
use super::{Machine, Step, fixed};
use crate::compile::{Instr, Reg};
use crate::term::{Cell, Deadline, Fault, Moment, Tag, Terms, Watch};

/// The most calls between two looks at the clock, the interrupt flag and the memory in use. The calls from one
/// look to the next are then a prime number, so that the looks fall on every part of a loop.
const FUEL: u64 = 2038;
const INFERENCES_WITH_NO_CLOCK: u64 = 10_000;
/// What each built-in is charged besides, which bounds how many of them run between two looks.
const BUILTIN_WORK: usize = 128;

/// What a query may spend.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub memory: usize,
    pub deadline: Deadline,
}

impl Default for Budget {
    fn default() -> Budget {
        Budget { memory: 1 << 30, deadline: Deadline::default() }
    }
}

#[derive(Default)]
pub(super) struct Limits {
    budget: Budget,
    /// What the queries around this one may spend.
    ceiling: Option<Budget>,
    /// The inferences made, and those that the machine's fuel stands for.
    granted: u64,
    /// The machine pauses at the first call after this many inferences.
    slice_end: u64,
    slice_start: u64,
    /// It also pauses at the first look after the host's clock reads this.
    slice_deadline: Option<Duration>,
    pub pause_requested: bool,
    pub has_yielded: bool,
}

impl Machine {
    pub fn budget(&self) -> Budget {
        self.limits.budget
    }

    pub fn set_budget(&mut self, mut budget: Budget) {
        if let Some(Budget { memory, deadline }) = self.limits.ceiling {
            budget =
                Budget { memory: memory.min(budget.memory), deadline: deadline.earlier(budget.deadline) };
        }
        self.limits.budget = budget;
        self.evaluator.watch.set_deadline(budget.deadline);
        self.evaluator.max_bytes = budget.memory / 2;
        self.streams.most_pending_bytes = Some(budget.memory / 2);
        self.drain_fuel();
    }

    /// Starts the limits of a nested query, and returns the outer ones. A query that is in a host's predicate is
    /// still running, and so bounds it.
    pub(super) fn nest_limits(&mut self) -> Limits {
        let deadline = match self.caller {
            Some(_) => self.watch().last_moment(),
            None => self.limits.ceiling.unwrap_or_default().deadline,
        };
        self.drain_fuel();
        let ceiling = Some(Budget { deadline, ..self.budget() });
        let inner =
            Limits { budget: self.budget(), ceiling, granted: self.inferences(), ..Limits::default() };
        std::mem::replace(&mut self.limits, inner)
    }

    pub(super) fn restore_limits(&mut self, outer: Limits) {
        self.drain_fuel();
        self.limits = Limits { granted: self.inferences(), ..outer };
        self.set_budget(self.budget());
    }

    pub(super) fn start_slice(&mut self, inferences: u64) {
        self.limits.slice_start = self.inferences();
        self.limits.slice_end = self.inferences().saturating_add(inferences.max(1));
        self.limits.has_yielded = false;
        self.drain_fuel();
    }

    pub fn slice_deadline(&self) -> Option<Duration> {
        self.limits.slice_deadline
    }

    pub fn set_slice_deadline(&mut self, deadline: Option<Duration>) {
        self.limits.slice_deadline = deadline;
    }

    /// Has the next slice end after `duration`, and returns how many inferences it should be given.
    pub fn limit_slice(&mut self, duration: Duration) -> u64 {
        self.limits.slice_deadline = self.door.host.clock().map(|now| now.saturating_add(duration));
        self.limits.slice_deadline.map_or(INFERENCES_WITH_NO_CLOCK, |_| u64::MAX)
    }

    pub fn is_slice_late(&self) -> bool {
        self.limits.slice_deadline.is_some_and(|end| self.door.host.clock().is_none_or(|now| now >= end))
    }

    /// Whether the last pause needs the host to have its turn: the slice's time is up, or the program waits.
    pub fn has_yielded(&self) -> bool {
        self.limits.has_yielded
    }

    /// Has the next call pause for the host's turn.
    pub fn yield_soon(&mut self) {
        self.limits.has_yielded = true;
        self.pause_soon();
    }

    fn drain_fuel(&mut self) {
        (self.limits.granted, self.fuel) = (self.inferences(), 0);
    }

    /// Takes back the count of a call that will be counted again when it is resumed.
    pub(super) fn uncount_call(&mut self) {
        self.limits.granted -= 1;
    }

    /// Setting it, from any thread, stops the running query. The machine clears it as it stops.
    pub fn interrupt_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.door.interrupt)
    }

    pub fn inferences(&self) -> u64 {
        self.limits.granted.wrapping_sub(self.fuel as u64)
    }

    /// The watch, told where the machine is.
    #[inline]
    pub fn watch(&self) -> &Watch {
        let shield =
            self.as_cons(self.heap.register(Register::Shields)).map(|[depth, _]| depth.int_value() as usize);
        self.evaluator.watch.moment.set(Moment { inferences: self.inferences(), shield });
        &self.evaluator.watch
    }

    /// What is due now: a stop, an alarm's ball, or that the running built-in has taken too much of the heap.
    pub fn poll(&self) -> Result<(), Fault> {
        self.watch().look()?;
        if self.heap.spilled_bytes() > self.budget().memory { Err(Fault::memory()) } else { Ok(()) }
    }

    /// Charges for work of about so many cells, and polls now and then. After an error, every poll gives one.
    #[inline(always)]
    pub fn spend(&self, steps: usize) -> Result<(), Fault> {
        self.charge(steps);
        if self.heap.work.get() - self.heap.polled_work.get() > WORK_BETWEEN_LOOKS {
            self.poll_anew()
        } else {
            Ok(())
        }
    }

    #[cold]
    #[inline(never)]
    fn poll_anew(&self) -> Result<(), Fault> {
        self.poll().map(|()| self.heap.polled_work.set(self.heap.work.get()))
    }

    /// The check before a built-in. It covers a clause that runs many in place, with no call between.
    #[inline(always)]
    pub(super) fn admit_builtin(&mut self) -> Result<(), Fault> {
        self.charge(BUILTIN_WORK);
        if self.heap.is_overworked() {
            std::hint::cold_path();
            self.look_soon();
            return self.spend(0);
        }
        Ok(())
    }

    /// Keeps the first `depth` alarms, and sets `alarm` after them. One that rings is cleared.
    pub fn set_alarm(&mut self, depth: usize, alarm: Option<Deadline>) {
        self.evaluator.watch.set_alarm(depth, alarm);
        self.drain_fuel();
    }

    /// Has limits and interrupts wait, until [`Machine::unshield`] or backtracking.
    pub fn shield(&mut self) {
        let depth = Cell::count(self.evaluator.watch.alarm_depth());
        let shields = self.heap.push([depth, self.heap.register(Register::Shields)]);
        self.heap.set_register(Register::Shields, Cell::pointer(Tag::List, shields));
    }

    pub fn unshield(&mut self) {
        if let Some([_, outer]) = self.as_cons(self.heap.register(Register::Shields)) {
            self.heap.set_register(Register::Shields, outer);
        }
    }

    pub fn is_shielded(&self) -> bool {
        self.heap.register(Register::Shields) != Cell::NIL
    }

    /// Has the next call look at the limits.
    pub fn look_soon(&mut self) {
        self.heap.trigger = 0;
    }

    /// Has the next call return [`Step::Paused`] to the host.
    pub fn pause_soon(&mut self) {
        self.limits.pause_requested = true;
        self.look_soon();
    }

    pub(super) fn reset_trigger(&mut self) {
        let is_wanted = self.heap.attention
            || self.heap.is_overworked()
            || self.limits.pause_requested
            || self.flags.switches.collect_always;
        self.heap.trigger = if is_wanted { 0 } else { self.next_collection() };
    }

    /// The slow side of a call's check. The first `arity` registers are live, and the call goes on at `resume`.
    #[cold]
    #[inline(never)]
    pub(super) fn attend(&mut self, arity: usize, resume: *const Instr) -> *const Instr {
        self.reserve();
        // Waking a goal comes here often, and is no reason to look at everything.
        let is_routine = self.fuel < 0 || !self.heap.attention || self.heap.is_overworked();
        let refuelled = if is_routine { self.refuel(resume) } else { Ok(()) };
        if let Err(fault) = refuelled.and_then(|()| self.check_memory(arity, resume, is_routine)) {
            return self.throw_limit(fault);
        }
        // However short a slice is, it gets somewhere.
        if is_routine && self.inferences() > self.limits.slice_start + 1 && self.is_slice_late() {
            self.yield_soon();
        }
        if self.must_wake() {
            return self.wake(resume, 0..arity as Reg, Cell::NIL);
        }
        let pauses =
            std::mem::take(&mut self.limits.pause_requested) || self.inferences() > self.limits.slice_end;
        self.reset_trigger();
        if pauses {
            self.query.resume = resume;
            return self.leave(Step::Paused);
        }
        resume
    }

    fn refuel(&mut self, resume: *const Instr) -> Result<(), Fault> {
        // Each slice starts with no fuel, which says nothing of where time goes.
        if self.inferences() > self.limits.slice_start + 1 {
            self.sample(resume);
            self.sample(self.stack.continuation);
        }
        (self.heap.work, self.heap.polled_work) = Default::default();
        if let Some(tabler) = self.tabler.filter(|_| !self.database.changes.is_empty()) {
            (tabler.follow_changes)(self);
        }
        let (made, watch) = (self.inferences(), self.watch());
        let outcome = watch.look();
        let fuel = watch.inferences_left().min(self.limits.slice_end.saturating_sub(made)).min(FUEL);
        (self.limits.granted, self.fuel) = (made + fuel, fuel as i64);
        let Some(oversee) = self.overseer.filter(|_| outcome.is_ok()) else { return outcome };
        // The machine's own instructions keep state that a woken goal would lose.
        let outcome = oversee(self, !fixed::holds(resume)).inspect_err(|_| self.drain_fuel());
        self.reserve();
        outcome
    }
}
