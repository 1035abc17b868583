//! Reading instructions, and getting from one to the next.
//!
//! The machine trusts the compiler: that registers and offsets are in range, that the right number of `Arg`
//! instructions follow each that needs them, that every path ends in a jump, and that what an instruction
//! points to lives as long as it does. Code is freed only when no stack word points into it.
#![allow(unsafe_code)]

use crate::compile::{Instr, LiveSlots, Offset};

/// The instruction at `address`.
#[inline(always)]
pub(super) fn read<'a>(address: *const Instr) -> &'a Instr {
    // SAFETY: the machine only holds the addresses of instructions, in code that has not been freed.
    unsafe { &*address }
}

#[inline(always)]
pub(super) fn jump(from: *const Instr, offset: Offset) -> *const Instr {
    from.wrapping_byte_offset(offset as isize)
}

/// The live slots of the frame that `continuation` returns to.
pub(super) fn live_slots(continuation: *const Instr) -> LiveSlots {
    match *read(continuation.wrapping_sub(1)) {
        Instr::Call { live, .. } | Instr::CallLocal { live, .. } | Instr::Frame { live } => live,
        #[cfg(native)]
        Instr::Enter { live, .. } => live,
        _ => unreachable!("a continuation follows a call"),
    }
}

/// Does nothing, in a different way for each exit.
///
/// The loop is a tenth faster if each instruction ends with its own copy of the jump to the next. LLVM makes
/// those copies only of a block that at most 16 others lead to, so the arms reach it through these few.
/// Three marks keep one of them from being copied first.
#[inline(always)]
pub(super) fn leave_by(exit: u32) {
    macro_rules! exits {
        ($($number:literal)*) => {
            match exit {
                $($number => (0..3).for_each(|_| mark::<$number>()),)*
                _ => {}
            }
        };
    }
    exits!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14);
}

/// Starts the calling function on a cache line. Left to the linker, the loop's speed varies by a twentieth.
#[inline(always)]
pub(super) fn align_function() {
    #[cfg(all(target_arch = "x86_64", target_os = "linux"))]
    // SAFETY: the assembly raises the alignment of the function's section, and adds at most a one-byte no-op.
    unsafe {
        std::arch::asm!(".p2align 6, , 1", options(nomem, nostack, preserves_flags));
    }
}

#[inline(always)]
fn mark<const NUMBER: u32>() {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    // SAFETY: the assembly is only a comment.
    unsafe {
        std::arch::asm!("/* {} */", const NUMBER, options(nomem, nostack, preserves_flags));
    }
}
