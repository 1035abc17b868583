//! The templates of choice points: pushing, cutting and backtracking.

use super::emitter::{Emitter, Label, Trying};
use super::registers::{CELL, INT, RAX, RCX, RDX, TAG_BITS, TAG_MASK, TOP, X, cells, emit};
use crate::compile::{FAIL, Offset, Reg};
use crate::term::Cell;
use dynasmrt::x64::Rq;

impl Emitter<'_> {
    /// Notes that the code so far may have bound a variable or taken heap.
    pub(super) fn note_changes(&mut self) {
        self.place.trying.iter_mut().for_each(|trying| trying.has_changes = true);
    }

    /// Where a failure goes from here.
    pub(super) fn failure(&mut self) -> Label {
        match self.place.trying {
            None => self.run(FAIL, None),
            Some(Trying { alternative, has_changes: false }) => self.entry(alternative),
            Some(Trying { alternative, .. }) => {
                self.undoers.get(&alternative).copied().unwrap_or_else(|| {
                    let undoer = self.aside(move |this| this.undo_and_go_to(alternative));
                    *self.undoers.entry(alternative).or_insert(undoer)
                })
            }
        }
    }

    /// Where a test goes that fails.
    pub(super) fn otherwise(&mut self, offset: Offset) -> Label {
        if offset == 0 { self.failure() } else { self.run(self.position_at(offset), self.place.switched) }
    }

    pub(super) fn fail(&mut self) {
        if self.place.position == FAIL {
            return self.backtrack();
        }
        let failure = self.failure();
        emit!(self; jmp =>failure);
    }

    /// Until the neck, failure goes to the alternative, with no choice point.
    pub(super) fn put_off_choice(&mut self, alternative: Offset) {
        let (at, alternative) = (self.at, self.position_at(alternative));
        self.entry(alternative);
        self.place.trying = Some(Trying { alternative, has_changes: false });
        emit!(self
            ; mov rax, [BYTE machine + at.trail_length]
            ; mov [BYTE machine + at.shallow_trail_length], rax
            ; mov [BYTE machine + at.boundary], top
        );
    }

    /// Pushes the choice point that was put off.
    pub(super) fn neck(&mut self, arity: u16) {
        let (at, trying) = (self.at, self.place.trying.expect("a neck follows a try"));
        emit!(self; mov rdx, [BYTE machine + at.boundary]);
        self.push_choice(arity, trying.alternative, RDX, at.shallow_trail_length);
        self.place.trying = None;
    }

    /// Pushes a choice point now.
    pub(super) fn choice(&mut self, arity: u16, alternative: Offset) {
        let at = self.at;
        self.push_choice(arity, self.position_at(alternative), TOP, at.trail_length);
        emit!(self; mov [BYTE machine + at.boundary], top);
    }

    /// `trail_length` is the field that holds it.
    fn push_choice(&mut self, arity: u16, alternative: usize, heap_top: Rq, trail_length: i8) {
        let (at, words) = (self.at, &self.at.choices);
        let first = i32::from(words.lowest) - cells(arity.into());
        self.extend_stack(-first);
        (0..arity).for_each(|reg| self.store_x(RAX, first + cells(reg.into()), reg));
        self.entry(alternative);
        self.put_address(RCX, self.code.address(alternative));
        emit!(self
            ; mov [BYTE rax + words.alternative], rcx
            ; mov QWORD [BYTE rax + words.arity], Cell::count(arity.into()).bits() as i32
            ; mov rcx, [BYTE machine + at.choice]
            ; mov [BYTE rax + words.older], rcx
            ; mov [BYTE rax + words.frame], frame
            ; mov rcx, [BYTE machine + at.continuation]
            ; mov [BYTE rax + words.continuation], rcx
            ; mov [BYTE rax + words.heap_top], Rq(heap_top)
            ; mov rcx, [BYTE machine + trail_length]
            ; lea rcx, [rcx * 8 + INT.into()]
            ; mov [BYTE rax + words.trail_length], rcx
            ; mov [BYTE machine + at.choice], rax
        );
    }

    /// x[to] := the height of the choice stack
    pub(super) fn level(&mut self, to: Reg) {
        let (at, tag_and_oldest) =
            (self.at, (i32::from(self.at.choices.lowest) << TAG_BITS) + i32::from(INT));
        emit!(self; mov rax, [BYTE machine + at.choice]; sub rax, [BYTE machine + at.stack_base]);
        self.make_x(to, |this, to| emit!(this; lea Rq(to), [rax * 8 + tag_and_oldest]));
    }

    /// Drops the choice points above x[level]. One with a cleanup goal is left to the interpreter.
    pub(super) fn cut(&mut self, level: Reg) {
        let (at, words, bail) = (self.at, &self.at.choices, self.bail());
        self.deref(RAX, level);
        emit!(self
            ; sar rax, TAG_BITS
            ; cmp rax, [BYTE machine + at.stack_floor]
            ; cmovb rax, [BYTE machine + at.stack_floor]
            ; add rax, [BYTE machine + at.stack_base]
            ; sub rax, BYTE words.lowest
            ; mov rdx, [BYTE machine + at.choice]
            ; cmp rdx, rax
            ; jbe BYTE >kept
        );
        self.put_address(RCX, at.cleanup);
        emit!(self
            ; dropping:
            ; cmp rcx, [BYTE rdx + words.alternative]
            ; je =>bail
            ; mov rdx, [BYTE rdx + words.older]
            ; cmp rdx, rax
            ; ja BYTE <dropping
            ; mov [BYTE machine + at.choice], rdx
            ; kept:
        );
        self.reset_boundary(RCX);
    }

    /// boundary, and `to` := the heap's top as of the choice point in `rdx`
    fn reset_boundary(&mut self, to: Rq) {
        let at = self.at;
        emit!(self
            ; mov Rq(to), [BYTE rdx + at.choices.heap_top]
            ; cmp Rq(to), [BYTE machine + at.heap_floor]
            ; cmovb Rq(to), [BYTE machine + at.heap_floor]
            ; mov [BYTE machine + at.boundary], Rq(to)
        );
    }

    /// Undoes the trail down to a length of `rax`, by way of `top`.
    fn undo_trail(&mut self) {
        let at = self.at;
        emit!(self
            ; mov rcx, [BYTE machine + at.trail_length]
            ; cmp rcx, rax
            ; jbe BYTE >undone
            ; mov [BYTE machine + at.trail_length], rax
            ; shl rax, at.entry_size_log
            ; shl rcx, at.entry_size_log
            ; add rax, [BYTE machine + at.trail_first]
            ; add rcx, [BYTE machine + at.trail_first]
            ; undoing:
            ; sub rcx, BYTE 1 << at.entry_size_log
            ; mov rdx, [BYTE rcx + at.entry_address]
            ; mov top, [BYTE rcx + at.entry_old]
            ; mov [rdx], top
            ; cmp rcx, rax
            ; ja BYTE <undoing
            ; undone:
        );
    }

    fn undo_and_go_to(&mut self, alternative: usize) {
        let (at, alternative) = (self.at, self.entry(alternative));
        emit!(self; mov rax, [BYTE machine + at.shallow_trail_length]);
        self.undo_trail();
        emit!(self; mov top, [BYTE machine + at.boundary]; jmp =>alternative);
    }

    /// Goes back to the newest choice point, drops it, and goes to its alternative.
    fn backtrack(&mut self) {
        let (at, words, restored) = (self.at, &self.at.choices, self.new_label());
        let interpreted = self.aside(Self::next_integer);
        // `rdx` is then the address of the choice point, less that of its arity as an integer.
        let first = words.lowest + INT;
        let many = self.aside(move |this| {
            emit!(this
                ; sub rcx, BYTE CELL
                ; movq xmm0, QWORD [rdx + rcx + words.lowest.into()]
                ; movq QWORD [machine + rcx + (at.registers - i32::from(INT))], xmm0
                ; jmp =>restored
            )
        });
        emit!(self; mov rdx, [BYTE machine + at.choice]; mov rax, [BYTE rdx + words.trail_length]; shr rax, TAG_BITS);
        self.undo_trail();
        emit!(self; mov rdx, [BYTE machine + at.choice]);
        self.reset_boundary(TOP);
        emit!(self
            ; mov frame, [BYTE rdx + words.frame]
            ; mov rcx, [BYTE rdx + words.continuation]
            ; mov [BYTE machine + at.continuation], rcx
            ; mov rcx, [BYTE rdx + words.older]
            ; mov [BYTE machine + at.choice], rcx
            ; mov rax, [BYTE rdx + words.alternative]
            ; mov rcx, [BYTE rdx + words.arity]
            ; mov [machine + at.restored], rcx
            ; sub rdx, rcx
        );
        // With fewer registers than these, it reads on into the choice point and the word after it, to no harm.
        const { assert!(X.len() <= 8) };
        (0..).zip(X).for_each(|(index, reg)| self.load(reg, RDX, i32::from(first) + cells(index)));
        emit!(self; =>restored; cmp rcx, Cell::count(X.len()).bits() as i32; ja =>many);
        self.go_to_instr(interpreted);
    }

    /// After backtracking to an alternative with no native code: leaves for it, unless it is that of `between/3`. Its
    /// choice point is still there to be pushed again.
    fn next_integer(&mut self) {
        let (at, [next, last, var, ..]) = (self.at, X);
        let leaving = self.aside(|this| emit!(this; jmp QWORD [->leave]));
        self.put_address(RCX, at.next_integer);
        emit!(self; cmp rax, rcx; jne =>leaving; test fuel, fuel; jle =>leaving);
        self.check_heap(leaving);
        emit!(self
            ; test Rb(var), TAG_MASK
            ; jnz =>leaving
            ; cmp Rq(var), [Rq(var)]
            ; jne =>leaving
            ; sub fuel, 1
            ; cmp Rq(next), Rq(last)
            ; je BYTE >final_answer
            ; add QWORD [BYTE rdx + (at.choices.lowest + INT)], 1 << TAG_BITS
            ; add rdx, Cell::count(3).bits() as i32
            ; mov [BYTE machine + at.choice], rdx
            ; final_answer:
        );
        self.copy(RCX, next);
        self.bind(var);
        self.proceed();
    }
}
