//! All that native code knows of the machine. The machine fills it in from its own types.

use crate::compile::Instr;
use crate::term::Cell;

/// The machine, by an address within it from which its busiest fields are a byte's distance away.
type Machine = *mut u8;

/// Runs native code from an address that an `Enter` holds.
pub type Gate = unsafe extern "sysv64" fn(Machine, usize) -> Exit;

/// How native code has ended.
#[repr(C)]
pub struct Exit {
    pub next: *const Instr,
    /// If that is the destination of a call or a return whose check has yet to be made: its number of arguments.
    /// Otherwise it is negative.
    pub unchecked_arity: isize,
}

/// What came of an instruction that the machine ran for native code.
#[repr(transparent)]
pub struct Verdict(usize);

impl Verdict {
    pub const SUCCEEDED: Verdict = Verdict(0);
    pub const FAILED: Verdict = Verdict(1);

    pub fn leave_for(next: *const Instr) -> Verdict {
        Verdict(next.expose_provenance())
    }
}

/// What came of a unification. Compared with `Yes`, each sets the flags differently.
#[repr(u32)]
pub enum Unified {
    /// It may have woken goals, so the interpreter must do it again.
    Woke,
    Yes,
    No,
}

/// Distances from the address of a frame.
pub struct FrameWords {
    pub continuation: i8,
    pub caller: i8,
    /// What lies below this is slots.
    pub lowest: i8,
}

/// Distances from the address of a choice point.
pub struct ChoiceWords {
    pub alternative: i8,
    pub trail_length: i8,
    pub heap_top: i8,
    pub continuation: i8,
    pub frame: i8,
    pub older: i8,
    pub arity: i8,
    /// What lies below this is registers.
    pub lowest: i8,
}

/// Each number is the distance of the machine's field of that name.
pub struct Layout {
    pub heap_top: i8,
    pub trigger: i8,
    pub boundary: i8,
    pub heap_floor: i8,
    pub trail_first: i8,
    pub trail_last: i8,
    pub trail_length: i8,
    pub frame: i8,
    pub choice: i8,
    pub continuation: i8,
    pub stack_floor: i8,
    pub stack_base: i8,
    pub stack_end: i8,
    pub shallow_trail_length: i8,
    pub shallow_alternative: i32,
    pub fuel: i32,
    pub call_site: i32,
    pub restored: i32,
    pub registers: i32,

    pub frames: FrameWords,
    pub choices: ChoiceWords,
    /// A trail entry's size is two to this power.
    pub entry_size_log: i8,
    pub entry_address: i8,
    pub entry_old: i8,

    /// The alternative that marks a choice point with a cleanup goal.
    pub cleanup: *const Instr,
    /// That of `between/3`, whose registers are the next integer, the last, and the variable.
    pub next_integer: *const Instr,

    /// Runs an instruction of a twin: one that has no template, or the second half of a pair of lists.
    pub step: unsafe extern "sysv64" fn(Machine, *const Instr) -> Verdict,
    pub unify: unsafe extern "sysv64" fn(Machine, Cell, Cell) -> Unified,
    /// Its sign is that of the standard order.
    pub order: unsafe extern "sysv64" fn(Machine, Cell, Cell) -> i32,
    pub grow_trail: unsafe extern "sysv64" fn(Machine),
}
