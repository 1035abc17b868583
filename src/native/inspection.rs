//! The templates that look at a term: its type, its place in the standard order, and its parts.

use super::emitter::Emitter;
use super::registers::{
    ATTRIBUTED, BOXED, CELL, INT, LIST, NONVAR_BITS, RAX, RCX, RDX, STRUCT, TAG_BITS, TAG_MASK, emit,
};
use crate::compile::{Comparison, Offset, Reg, TypeTest};
use crate::term::{Cell, Functor, Tag, names};

const ARITY_SHIFT: i8 = Functor::ARITY_SHIFT as i8;

impl Emitter<'_> {
    /// x[reg] passes the test
    pub(super) fn test_type(&mut self, test: TypeTest, reg: Reg, otherwise: Offset) {
        let (failure, done) = (self.otherwise(otherwise), self.new_label());
        self.deref(RAX, reg);
        if test.passing != 0 {
            emit!(self; mov ecx, eax; and ecx, BYTE TAG_MASK; mov edx, test.passing.into(); bt edx, ecx);
            if test.doubtful == 0 {
                return emit!(self; jnc =>failure);
            }
            emit!(self; jc =>done);
        }
        if test.doubtful == 1 << Tag::Atom as u8 {
            // The lower half of a string has more than the tag.
            emit!(self; cmp eax, Tag::Atom as i32; jne =>failure);
            if !self.compiler.is_iso {
                self.compare_with(RAX, Cell::NIL);
                emit!(self; je =>failure);
            }
        } else {
            self.test_tag(RAX, BOXED);
            emit!(self; jnz =>failure; mov rdx, [BYTE rax - BOXED]);
            match test {
                TypeTest::FLOAT => self.compare_with(RDX, Cell::FLOAT_HEADER),
                _ => emit!(self; test edx, Cell::NOT_INTEGER_BITS as i32),
            }
            emit!(self; jne =>failure);
        }
        emit!(self; =>done);
    }

    /// x[left] and x[right] are in an accepted order
    pub(super) fn order(&mut self, accept: Comparison, left: Reg, right: Reg, otherwise: Offset) {
        let (failure, done) = (self.otherwise(otherwise), self.new_label());
        let slowly = self.aside(move |this| {
            emit!(this; mov rcx, rax; call QWORD [->order]);
            this.require_order(accept, failure);
            emit!(this; jmp =>done);
        });
        self.deref(RAX, left);
        self.deref(RDX, right);
        if let Comparison::EQUAL | Comparison::NOT_EQUAL = accept {
            let (same, apart) = if accept == Comparison::EQUAL { (done, failure) } else { (failure, done) };
            // Unequal cells are the same term only if both are structures, list cells or boxed.
            emit!(self
                ; cmp rax, rdx
                ; je =>same
                ; mov ecx, eax
                ; or ecx, edx
                ; test cl, ATTRIBUTED
                ; jnz =>apart
                ; test al, NONVAR_BITS
                ; jz =>apart
                ; jmp =>slowly
            );
        } else {
            for term in [RAX, RDX] {
                self.test_tag(term, INT);
                emit!(self; jnz =>slowly);
            }
            emit!(self; cmp rax, rdx);
            self.require_order(accept, failure);
        }
        emit!(self; =>done);
    }

    /// x[to] := the argument of the structure x[term] at x[position]
    pub(super) fn argument(&mut self, to: Reg, position: Reg, term: Reg) {
        let bail = self.bail();
        self.deref(RAX, term);
        self.deref(RDX, position);
        for (term, tag) in [(RAX, STRUCT), (RDX, INT)] {
            self.test_tag(term, tag);
            emit!(self; jnz =>bail);
        }
        emit!(self
            ; mov rcx, [BYTE rax - STRUCT]
            ; shr rcx, ARITY_SHIFT
            ; sar rdx, TAG_BITS
            ; sub rdx, 1
            ; cmp rdx, rcx
            ; jae =>bail
        );
        self.make_x(to, |this, to| emit!(this; mov Rq(to), [BYTE rax + rdx * 8 + (CELL - STRUCT)]));
    }

    /// x[name] and x[arity] := those of x[term]
    pub(super) fn name_and_arity(&mut self, name: Reg, arity: Reg, term: Reg) {
        let (bail, known) = (self.bail(), self.new_label());
        let no_structure = self.aside(move |this| {
            this.put_cell(RDX, Cell::ZERO);
            emit!(this; test al, NONVAR_BITS; jz =>bail);
            this.test_tag(RAX, LIST);
            emit!(this; jnz =>known);
            this.put_cell(RAX, names::CONS.into());
            this.put_cell(RDX, Cell::count(Functor::CONS.arity()));
            emit!(this; jmp =>known);
        });
        self.deref(RAX, term);
        self.test_tag(RAX, STRUCT);
        emit!(self
            ; jnz =>no_structure
            ; mov rdx, [BYTE rax - STRUCT]
            ; mov ecx, edx
            ; shr rdx, ARITY_SHIFT
            ; jz =>bail
            ; lea rdx, [rdx * 8 + INT.into()]
            ; shr ecx, Functor::NAME_SHIFT as i8
            ; shl rcx, Cell::ATOM_SHIFT as i8
        );
        self.add(RAX, RCX, Tag::Atom as i32);
        emit!(self; =>known);
        self.set_x(name, RAX);
        self.set_x(arity, RDX);
    }
}
