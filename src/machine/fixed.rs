//! The instructions that belong to no predicate, at addresses that the machine can compare.

use crate::compile::{Instr, LiveSlots};

struct Fixed([Instr; 19]);

#[allow(unsafe_code)]
// SAFETY: it is never written, and none of its instructions holds a pointer.
unsafe impl Sync for Fixed {}

static FIXED: Fixed = Fixed([
    Instr::Fail,
    Instr::Leave,
    Instr::Exhausted,
    Instr::Redo,
    Instr::NextRow,
    Instr::Catch,
    Instr::Cleanup,
    Instr::Frame { live: LiveSlots::mask(0) },
    Instr::Succeed,
    Instr::Frame { live: LiveSlots::first(2) },
    Instr::LeaveGuard,
    Instr::Frame { live: LiveSlots::first(2) },
    Instr::Resume,
    Instr::Frame { live: LiveSlots::first(2) },
    Instr::Delimiter,
    Instr::NextInteger,
    Instr::NoAnswer,
    Instr::Frame { live: LiveSlots::first(2) },
    Instr::LeaveOnce,
]);

const fn at(position: usize) -> *const Instr {
    FIXED.0.as_ptr().wrapping_add(position)
}

pub(super) const FAIL: *const Instr = at(0);
pub(super) const LEAVE: *const Instr = at(1);
pub(super) const EXHAUSTED: *const Instr = at(2);
pub(super) const REDO: *const Instr = at(3);
pub(super) const NEXT_ROW: *const Instr = at(4);
pub(super) const CATCH: *const Instr = at(5);
pub(super) const CLEANUP: *const Instr = at(6);
pub(super) const SUCCEED: *const Instr = at(8);
pub(super) const LEAVE_GUARD: *const Instr = at(10);
pub(super) const RESUME: *const Instr = at(12);
pub(super) const DELIMITER: *const Instr = at(14);
pub(super) const NEXT_INTEGER: *const Instr = at(15);
pub(super) const NO_ANSWER: *const Instr = at(16);
pub(super) const LEAVE_ONCE: *const Instr = at(18);

pub(super) fn holds(address: *const Instr) -> bool {
    FIXED.0.as_ptr_range().contains(&address)
}
