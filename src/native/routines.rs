//! The code that all of a machine's native code shares: the ways in and out, and calls of the machine.
//!
//! Within native code the processor's stack is aligned for a call.

use dynasmrt::x64::Rq;

use super::emitter::{Assembler, Label};
use super::layout::{Gate, Layout, Unified};
use super::memory::Executable;
use super::registers::{ATTRIBUTED, CELL, NONVAR_BITS, RAX, RCX, RDX, STRUCT, TAG_MASK, X, cells, emit};
use crate::term::Functor;

/// Those that a function must preserve, by the System V convention.
const CALLEE_SAVED: [Rq; 6] = [Rq::RBX, Rq::RBP, Rq::R12, Rq::R13, Rq::R14, Rq::R15];

/// The machine unifies larger structures, and charges for that.
const OPENED_ARGUMENTS: i32 = 64;

pub(super) struct Routines {
    memory: Executable,
    /// The name by which code calls each, and its offset.
    offsets: Vec<(&'static str, usize)>,
}

impl Routines {
    pub fn new(at: &'static Layout) -> Option<Routines> {
        let mut writer = Writer { ops: Assembler::new(0), at, offsets: Vec::new() };
        writer.gate();
        writer.leave();
        writer.step();
        writer.unify();
        writer.order();
        writer.grow_trail();
        Some(Routines { memory: Executable::new(&writer.ops.finalize().ok()?)?, offsets: writer.offsets })
    }

    #[allow(unsafe_code)]
    pub fn gate(&self) -> Gate {
        // SAFETY: the memory starts with the gate, which keeps to this signature and its convention.
        unsafe {
            std::mem::transmute::<*const u8, Gate>(std::ptr::with_exposed_provenance(self.memory.start()))
        }
    }

    /// Defines `->name` as a word that holds the address of each routine, which may be too far for a direct jump.
    pub fn link(&self, ops: &mut Assembler) {
        use dynasmrt::{DynasmApi, DynasmLabelApi};
        ops.align(size_of::<u64>(), 0);
        for &(name, offset) in &self.offsets {
            ops.global_label(name);
            ops.push_u64((self.memory.start() + offset) as u64);
        }
    }
}

/// Trails the binding of `$var`, by way of `$spare`. It sets the zero flag if the trail must now grow.
macro_rules! push_trail {
    ($target:expr, $var:expr, $spare:expr) => {{
        let at = $target.at;
        emit!($target
            ; mov Rq($spare), [BYTE machine + at.trail_length]
            ; add QWORD [BYTE machine + at.trail_length], 1
            ; shl Rq($spare), at.entry_size_log
            ; add Rq($spare), [BYTE machine + at.trail_first]
            ; mov [BYTE Rq($spare) + at.entry_address], Rq($var)
            ; mov [BYTE Rq($spare) + at.entry_old], Rq($var)
            ; cmp Rq($spare), [BYTE machine + at.trail_last]
        )
    }};
}

pub(super) use push_trail;

struct Writer {
    ops: Assembler,
    at: &'static Layout,
    offsets: Vec<(&'static str, usize)>,
}

impl Writer {
    fn begin(&mut self, name: &'static str) {
        use dynasmrt::{DynasmApi, DynasmLabelApi};
        self.ops.global_label(name);
        self.offsets.push((name, self.ops.offset().0));
    }

    fn store_state(&mut self) {
        let at = self.at;
        emit!(self; mov [BYTE machine + at.heap_top], top; mov [BYTE machine + at.frame], frame);
        emit!(self; mov [machine + at.fuel], fuel);
        for (index, reg) in X.into_iter().enumerate() {
            emit!(self; mov [machine + (at.registers + cells(index))], Rq(reg));
        }
    }

    fn load_state(&mut self) {
        let at = self.at;
        emit!(self; mov top, [BYTE machine + at.heap_top]; mov frame, [BYTE machine + at.frame]);
        emit!(self; mov fuel, [machine + at.fuel]);
        for (index, reg) in X.into_iter().enumerate() {
            emit!(self; mov Rq(reg), [machine + (at.registers + cells(index))]);
        }
    }

    /// Calls a function of the machine, with the arguments after the first in `rcx` and `rdx`. Only its result, in
    /// `rcx`, and the heap's top come back: the other registers are kept, but for `rdx` and those of floats.
    fn call_machine(&mut self, function: *const ()) {
        let at = self.at;
        let mut kept: Vec<Rq> =
            X.into_iter().filter(|reg| !CALLEE_SAVED.contains(reg)).chain([RAX]).collect();
        // With the routine's own return address, they must be even in number.
        kept.extend(kept.len().is_multiple_of(2).then_some(RAX));
        kept.iter().for_each(|&reg| emit!(self; push Rq(reg)));
        emit!(self
            ; mov [BYTE machine + at.heap_top], top
            ; mov rdi, machine
            ; mov rsi, rcx
            ; mov rax, QWORD function.expose_provenance() as i64
            ; call rax
            ; mov rcx, rax
            ; mov top, [BYTE machine + at.heap_top]
        );
        kept.iter().rev().for_each(|&reg| emit!(self; pop Rq(reg)));
    }

    /// A [`Gate`].
    fn gate(&mut self) {
        CALLEE_SAVED.into_iter().for_each(|reg| emit!(self; push Rq(reg)));
        emit!(self; sub rsp, 8; mov machine, rdi; mov rax, rsi);
        self.load_state();
        emit!(self; jmp rax);
    }

    /// Returns from the gate, for the instruction at `rax`. To bail, `rcx` is the alternative that has been put off.
    /// For a call that is unchecked, `rcx` is its site and `rdx` its arity.
    fn leave(&mut self) {
        let at = self.at;
        self.begin("bail");
        emit!(self; mov [machine + at.shallow_alternative], rcx);
        self.begin("leave");
        emit!(self; mov rdx, -1; jmp BYTE >storing);
        self.begin("leave_unchecked");
        emit!(self; mov [machine + at.call_site], rcx; storing:);
        self.store_state();
        emit!(self; ->stored:; add rsp, 8);
        CALLEE_SAVED.into_iter().rev().for_each(|reg| emit!(self; pop Rq(reg)));
        emit!(self; ret);
    }

    /// Has the machine run the instruction at `rdx`, where `rcx` is the alternative that has been put off. It sets the
    /// zero flag for success, or else does not return.
    fn step(&mut self) {
        let at = self.at;
        emit!(self; .align 16);
        self.begin("step");
        self.store_state();
        emit!(self
            ; mov [machine + at.shallow_alternative], rcx
            ; sub rsp, 8
            ; mov rdi, machine
            ; mov rsi, rdx
            ; mov rax, QWORD (at.step as *const ()).expose_provenance() as i64
            ; call rax
            ; add rsp, 8
            ; cmp rax, 1
            ; ja >leaving
        );
        self.load_state();
        emit!(self; test eax, eax; ret; leaving:; add rsp, 8; mov rdx, -1; jmp ->stored);
    }

    /// rcx = rdx. It leaves `rax` alone, and the flags are those of comparing a [`Unified`] with `Yes`.
    ///
    /// It opens one pair of structures itself, and leaves all that is deeper to the machine.
    fn unify(&mut self) {
        let [unified, decided, compound, by_machine] = [(); 4].map(|()| self.ops.new_dynamic_label());
        let [next, stopped, nested] = [(); 3].map(|()| self.ops.new_dynamic_label());
        emit!(self; .align 16);
        self.begin("unify");
        emit!(self; push rax);
        self.unify_simply([unified, decided, compound, by_machine]);
        emit!(self
            ; =>by_machine
            ; call ->unify_by_machine
            ; =>decided
            ; pop rax
            ; ret
            ; =>unified
            ; xor ecx, ecx
            ; pop rax
            ; ret
            ; =>compound
        );
        self.open_structures(by_machine, decided);
        emit!(self; argument:; mov rcx, [rax]; mov rdx, [rax + rsi]);
        self.unify_simply([next, stopped, nested, nested]);
        emit!(self
            ; =>nested
            ; call ->unify_by_machine
            ; jne BYTE =>stopped
            ; =>next
            ; add rax, BYTE CELL
            ; cmp rax, rdi
            ; jne <argument
            ; =>stopped
            ; pop rdi
            ; pop rsi
            ; pop rax
            ; ret
            ; ->unify_by_machine:
        );
        self.call_machine(self.at.unify as *const ());
        emit!(self; cmp ecx, Unified::Yes as i32; ret);
    }

    /// For two structures of one functor and few arguments: saves `rsi` and `rdi`, and makes `rax` the address of the
    /// left's first argument, `rsi` the distance from there to the right's, and `rdi` the end of the left.
    fn open_structures(&mut self, by_machine: Label, apart: Label) {
        emit!(self
            ; lea eax, [BYTE rcx - STRUCT]
            ; test al, TAG_MASK
            ; jnz =>by_machine
            ; lea eax, [BYTE rdx - STRUCT]
            ; test al, TAG_MASK
            ; jnz =>apart
            ; mov rax, [BYTE rcx - STRUCT]
            ; xor rax, [BYTE rdx - STRUCT]
            ; jnz =>apart
            ; mov rax, [BYTE rcx - STRUCT]
            ; shr rax, Functor::ARITY_SHIFT as i8
            ; sub rax, 1
            ; cmp rax, OPENED_ARGUMENTS
            ; jae =>by_machine
            ; push rsi
            ; push rdi
            ; lea rdi, [BYTE rcx + rax * 8 + (2 * CELL - STRUCT)]
            ; lea rax, [BYTE rcx + (CELL - STRUCT)]
            ; mov rsi, rdx
            ; sub rsi, rcx
        );
    }

    /// Settles the pairs of `rcx` and `rdx` that need no look inside a term. At `apart`, the flags say `No`.
    fn unify_simply(&mut self, [unified, apart, compound, attributed]: [Label; 4]) {
        let at = self.at;
        emit!(self
            ; left:
            ; test cl, TAG_MASK
            ; jnz BYTE >right
            ; cmp rcx, [rcx]
            ; mov rcx, [rcx]
            ; jne BYTE <left
            // The left is an unbound variable. Of two, the younger is bound.
            ; value:
            ; test dl, NONVAR_BITS
            ; jnz BYTE >bind
            ; test dl, ATTRIBUTED
            ; jnz =>attributed
            ; cmp rdx, [rdx]
            ; mov rdx, [rdx]
            ; jne BYTE <value
            ; cmp rcx, rdx
            ; je =>unified
            ; ja BYTE >bind
            ; swap:
            ; xchg rcx, rdx
            ; bind:
            ; mov [rcx], rdx
            ; cmp rcx, [BYTE machine + at.boundary]
            ; jae =>unified
        );
        push_trail!(self, RCX, RDX);
        emit!(self
            ; jne =>unified
            ; call ->grow_trail
            ; jmp =>unified
            // The left is no plain variable.
            ; right:
            ; test cl, NONVAR_BITS
            ; jz =>attributed
            ; again:
            ; test dl, TAG_MASK
            ; jnz BYTE >values
            ; cmp rdx, [rdx]
            ; mov rdx, [rdx]
            ; jne BYTE <again
            ; jmp BYTE <swap
            ; values:
            ; cmp rcx, rdx
            ; je =>unified
            ; test dl, NONVAR_BITS
            ; jz =>attributed
            // Neither is a variable, so this bit marks a constant, and no other term is equal to one.
            ; test cl, ATTRIBUTED
            ; jnz =>apart
            ; test dl, ATTRIBUTED
            ; jnz =>apart
            ; jmp =>compound
        );
    }

    /// Sets the flags as a signed comparison of `rcx` and `rdx` in the standard order would.
    fn order(&mut self) {
        self.begin("order");
        self.call_machine(self.at.order as *const ());
        emit!(self; cmp ecx, 0; ret);
    }

    /// It leaves `rax` alone.
    fn grow_trail(&mut self) {
        self.begin("grow_trail");
        self.call_machine(self.at.grow_trail as *const ());
        emit!(self; ret);
    }
}
