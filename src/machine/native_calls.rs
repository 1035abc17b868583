//! What the machine gives native code: where its fields are, and the functions to call.
#![allow(unsafe_code)]

use std::mem::offset_of;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::code::read;
use super::trail::TrailEntry;
use super::{Machine, fixed, stack};
use crate::compile::Instr;
use crate::native::{ChoiceWords, FrameWords, Layout, Unified, Verdict};
use crate::term::{CELL_BYTES, Cell, Terms};

/// Native code holds the machine by this byte of it, which a signed byte's distance takes furthest from.
pub(super) const HANDLE_OFFSET: usize = 128;

const fn far(offset: usize) -> i32 {
    offset as i32 - HANDLE_OFFSET as i32
}

const fn near(offset: usize) -> i8 {
    assert!(far(offset) <= i8::MAX as i32);
    far(offset) as i8
}

const fn below(words: usize) -> i8 {
    -((words * CELL_BYTES) as i8)
}

pub(super) const LAYOUT: Layout = Layout {
    heap_top: near(offset_of!(Machine, heap.top)),
    trigger: near(offset_of!(Machine, heap.trigger)),
    boundary: near(offset_of!(Machine, heap.boundary)),
    heap_floor: near(offset_of!(Machine, heap.floor)),
    trail_first: near(offset_of!(Machine, heap.trail.first)),
    trail_last: near(offset_of!(Machine, heap.trail.last)),
    trail_length: near(offset_of!(Machine, heap.trail.length)),
    frame: near(offset_of!(Machine, stack.frame)),
    choice: near(offset_of!(Machine, stack.choice)),
    continuation: near(offset_of!(Machine, stack.continuation)),
    stack_floor: near(offset_of!(Machine, stack.floor)),
    stack_base: near(offset_of!(Machine, stack.base)),
    stack_end: near(offset_of!(Machine, stack.end)),
    shallow_trail_length: near(offset_of!(Machine, shallow_trail_length)),
    shallow_alternative: far(offset_of!(Machine, shallow_alternative)),
    fuel: far(offset_of!(Machine, fuel)),
    call_site: far(offset_of!(Machine, call_site)),
    restored: far(offset_of!(Machine, restored)),
    registers: far(offset_of!(Machine, registers)),
    frames: FrameWords {
        continuation: below(stack::FRAME_CONTINUATION),
        caller: below(stack::FRAME_CALLER),
        lowest: below(stack::FRAME_WORDS),
    },
    choices: ChoiceWords {
        alternative: below(stack::ALTERNATIVE),
        trail_length: below(stack::TRAIL_LENGTH),
        heap_top: below(stack::HEAP_TOP),
        continuation: below(stack::CONTINUATION),
        frame: below(stack::FRAME),
        older: below(stack::OLDER),
        arity: below(stack::ARITY),
        lowest: below(stack::CHOICE_WORDS),
    },
    entry_size_log: size_of::<TrailEntry>().ilog2() as i8,
    entry_address: offset_of!(TrailEntry, address) as i8,
    entry_old: offset_of!(TrailEntry, old) as i8,
    cleanup: fixed::CLEANUP,
    next_integer: fixed::NEXT_INTEGER,
    step,
    unify,
    order,
    grow_trail,
};

const _: () = assert!(size_of::<TrailEntry>().is_power_of_two());

/// # Safety
/// `handle` must be what the gate was given, and native code must be waiting for this call.
#[inline(always)]
unsafe fn machine<'a>(handle: *mut u8) -> &'a mut Machine {
    // SAFETY: the handle was made from the only reference to the machine, which rests until the gate returns.
    unsafe { &mut *handle.sub(HANDLE_OFFSET).cast() }
}

unsafe extern "sysv64" fn step(handle: *mut u8, here: *const Instr) -> Verdict {
    // SAFETY: only native code calls this, with its handle.
    let machine = unsafe { machine(handle) };
    let next = catch_unwind(AssertUnwindSafe(|| machine.run_for_native(here))).unwrap_or_else(|panic| {
        machine.tier.panic = Some(panic);
        fixed::LEAVE
    });
    let verdict = match next {
        _ if machine.heap.attention => return Verdict::leave_for(next),
        _ if next == here.wrapping_add(1) => Verdict::SUCCEEDED,
        _ if next == fixed::FAIL => Verdict::FAILED,
        _ => return Verdict::leave_for(next),
    };
    machine.shallow_alternative = std::ptr::null();
    verdict
}

unsafe extern "sysv64" fn unify(handle: *mut u8, left: Cell, right: Cell) -> Unified {
    // SAFETY: as in `step`.
    let heap = unsafe { &mut machine(handle).heap };
    match heap.unify(left, right) {
        _ if heap.attention => Unified::Woke,
        true => Unified::Yes,
        false => Unified::No,
    }
}

unsafe extern "sysv64" fn order(handle: *mut u8, left: Cell, right: Cell) -> i32 {
    // SAFETY: as in `step`.
    let machine = unsafe { machine(handle) };
    let order = machine.compare(left, right);
    machine.heap.note_work(0);
    order as i32
}

unsafe extern "sysv64" fn grow_trail(handle: *mut u8) {
    // SAFETY: as in `step`.
    unsafe { machine(handle) }.heap.trail.grow();
}

impl Machine {
    /// Runs the instruction at `here`.
    #[inline(always)]
    fn run_for_native(&mut self, here: *const Instr) -> *const Instr {
        match *read(here) {
            Instr::Builtin { arity, builtin, ref args } => self.builtin_in_place(here, builtin, args, arity),
            _ => self.run_rare_case(here),
        }
    }

    #[inline(never)]
    fn run_rare_case(&mut self, here: *const Instr) -> *const Instr {
        let next_if = |holds: bool| if holds { here.wrapping_add(1) } else { fixed::FAIL };
        let next = match *read(here) {
            Instr::GetListsNewNew { ref cells } => next_if(self.get_new_head(&cells[1])),
            Instr::GetListsNewOld { ref cells } | Instr::GetListsOldOld { ref cells } => {
                next_if(self.get_old_head(&cells[1]))
            }
            Instr::Field { to, from, index } => {
                self.set_x(to, self.arg(self.x(from), index as usize));
                next_if(true)
            }
            Instr::PutRecord { to, count, cells } => {
                // SAFETY: they are the cells of a record that the code owns.
                self.put_record(to, unsafe { std::slice::from_raw_parts(cells, count as usize) });
                next_if(true)
            }
            Instr::SoftCut { level } => {
                self.soft_cut(self.deref(self.x(level)).int_value() as usize);
                next_if(true)
            }
            Instr::ExactlyOnce { shown, cause } => {
                self.require_once(self.x(shown), self.x(cause));
                next_if(true)
            }
            Instr::Reserve => next_if(true),
            ref instr => self.calculate_slowly(here, instr),
        };
        // Native code may have boxed floats that the compiler has not accounted for.
        self.reserve();
        next
    }
}
