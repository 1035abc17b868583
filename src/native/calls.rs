//! The templates that call and return, and those of frames.

use super::emitter::{Emitter, Label};
use super::registers::{FRAME, LIST, RAX, RCX, RDX, cells, emit};
use crate::compile::{INSTR_BYTES, Instr, Offset, Procedure, Reg};
use crate::term::Functor;

impl Emitter<'_> {
    /// rax := the address of a new frame or choice point of so many bytes
    pub(super) fn extend_stack(&mut self, bytes: i32) {
        let (at, bail) = (self.at, self.bail());
        emit!(self; mov rax, [BYTE machine + at.choice]; cmp rax, frame; cmovb rax, frame);
        self.add(RAX, RAX, bytes);
        emit!(self; cmp rax, [BYTE machine + at.stack_end]; jae =>bail);
    }

    pub(super) fn push_frame(&mut self, slots: usize) {
        let (at, words) = (self.at, &self.at.frames);
        self.extend_stack(cells(slots) - i32::from(words.lowest));
        emit!(self
            ; mov rcx, [BYTE machine + at.continuation]
            ; mov [BYTE rax + words.caller], frame
            ; mov [BYTE rax + words.continuation], rcx
        );
        self.copy(FRAME, RAX);
    }

    pub(super) fn pop_frame(&mut self) {
        let (at, words) = (self.at, &self.at.frames);
        emit!(self
            ; mov rax, [BYTE frame + words.continuation]
            ; mov frame, [BYTE frame + words.caller]
            ; mov [BYTE machine + at.continuation], rax
        );
    }

    /// Goes to the instruction at `rax`: straight on if it has native code, and else to `interpreted`.
    pub(super) fn go_to_instr(&mut self, interpreted: Label) {
        let (tag, native) = Instr::enter_layout();
        emit!(self; cmp BYTE [rax], tag; jne =>interpreted; jmp QWORD [BYTE rax + native]);
    }

    /// Leaves for `rax`, as a call with so many arguments from `site`, whose check the machine is to make.
    fn leave_unchecked(&mut self, site: *const Instr, arity: usize) {
        self.put_address(RCX, site);
        self.put_own(RDX, arity as u64);
        emit!(self; jmp QWORD [->leave_unchecked]);
    }

    pub(super) fn check_heap(&mut self, unchecked: Label) {
        let at = self.at;
        emit!(self; cmp top, [BYTE machine + at.trigger]; jae =>unchecked);
    }

    /// Has the coming call return to the next instruction.
    fn set_continuation(&mut self) {
        let at = self.at;
        self.put_address(RAX, self.code.address(self.place.position + 1));
        emit!(self; mov [BYTE machine + at.continuation], rax);
    }

    /// rax := the entry of `callee`, with the call counted and checked. Returns where to go to leave for it.
    fn count_call(&mut self, callee: *const Procedure) -> Label {
        #[allow(unsafe_code)]
        // SAFETY: the database keeps every procedure that some code calls.
        let callee = unsafe { &*callee };
        let (site, arity) = (self.code.address(self.place.position), callee.functor.arity());
        let leaving = self.aside(move |this| this.leave_unchecked(site, arity));
        self.put_address(RAX, callee.entry_place());
        emit!(self; mov rax, [rax]; sub fuel, 1; jl =>leaving);
        self.check_heap(leaving);
        leaving
    }

    pub(super) fn call(&mut self, callee: *const Procedure) {
        self.set_continuation();
        self.execute(callee);
        self.enter_next();
    }

    /// A last call.
    pub(super) fn execute(&mut self, callee: *const Procedure) {
        let leaving = self.count_call(callee);
        self.go_to_instr(leaving);
    }

    /// A last call of this same code, unless the predicate has changed. A list in that register skips the switch.
    pub(super) fn repeat(&mut self, callee: *const Procedure, on_list: Option<(Reg, Offset)>) {
        let (leaving, start) = (self.count_call(callee), self.code.entry_position());
        self.put_address(RCX, self.code.address(start));
        emit!(self; cmp rax, rcx; jne =>leaving);
        if let Some((reg, target)) = on_list {
            let target = self.run(self.position_at(target), Some((reg, Functor::CONS.header())));
            let term = self.x(reg, RAX);
            self.test_tag(term, LIST);
            emit!(self; jz =>target);
        }
        let start = self.entry(start);
        emit!(self; jmp =>start);
    }

    fn check_local_call(&mut self, arity: u16, target: Offset) {
        let [site, target] = [0, target].map(|offset| self.code.address(self.position_at(offset)));
        let leaving = self.aside(move |this| {
            this.put_address(RAX, target);
            this.leave_unchecked(site, arity.into());
        });
        self.check_heap(leaving);
    }

    pub(super) fn call_local(&mut self, arity: u16, target: Offset) {
        self.set_continuation();
        match target {
            INSTR_BYTES => self.check_local_call(arity, target),
            _ => self.execute_local(arity, target),
        }
        self.enter_next();
    }

    pub(super) fn execute_local(&mut self, arity: u16, target: Offset) {
        self.check_local_call(arity, target);
        let block = self.entry(self.position_at(target));
        emit!(self; jmp =>block);
    }

    /// Returns.
    pub(super) fn proceed(&mut self) {
        let at = self.at;
        let unchecked = self.aside(|this| this.leave_unchecked(std::ptr::null(), 0));
        let interpreted = self.aside(|this| emit!(this; jmp QWORD [->leave]));
        emit!(self; mov rax, [BYTE machine + at.continuation]);
        self.check_heap(unchecked);
        self.go_to_instr(interpreted);
    }
}
