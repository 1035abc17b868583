//! The template of a switch on an argument.

use super::emitter::{Emitter, Label};
use super::registers::{BOXED, CELL, LIST, NONVAR_BITS, RAX, RCX, RDX, STRUCT, cells, emit};
use crate::compile::{CASE_MULTIPLIER, Instr, Offset, Reg};
use crate::term::{Functor, Key, Tag};

/// With no more keys than this, comparing with each is quicker than hashing.
const COMPARED_KEYS: usize = 5;

impl Emitter<'_> {
    /// Goes by the key of x[reg], which it dereferences. So many cases follow the instruction.
    pub(super) fn switch(&mut self, reg: Reg, size: usize, [on_list, on_var, on_other]: [Offset; 3]) {
        let case = |this: &mut Self, index: usize| match this.instr(this.place.position + 1 + index) {
            Instr::Case { target: 0, .. } => None,
            Instr::Case { target, key } => Some((key, this.run(this.position_at(target), Some((reg, key))))),
            other => unreachable!("{other:?} is no case"),
        };
        let table: Vec<Option<(Key, Label)>> = (0..size).map(|index| case(self, index)).collect();
        let cases: Vec<(Key, Label)> = table.iter().flatten().copied().collect();
        let has_key = |tag: Tag| cases.iter().any(|(key, _)| key.is(tag));
        let on_list = (on_list != on_other)
            .then(|| self.run(self.position_at(on_list), Some((reg, Functor::CONS.header()))));
        let [on_var, on_other] = [on_var, on_other].map(|target| self.run(self.position_at(target), None));

        self.copy_x(RAX, reg);
        let again = self.label_here();
        let variable = self.aside(move |this| {
            let bound = this.new_label();
            this.follow(RAX, bound, bound, on_var);
            emit!(this; jmp =>on_var; =>bound);
            this.set_x(reg, RAX);
            emit!(this; jmp =>again);
        });
        if let Some(on_list) = on_list {
            self.test_tag(RAX, LIST);
            emit!(self; jz =>on_list);
        }
        emit!(self; test al, NONVAR_BITS; jz =>variable);
        if has_key(Tag::Boxed) {
            let bail = self.bail();
            self.test_tag(RAX, BOXED);
            emit!(self; jz =>bail);
        }
        // What is left of lists and boxed numbers is an address, which is no case's key.
        if has_key(Tag::Header) {
            self.test_tag(RAX, STRUCT);
            emit!(self; jnz BYTE >constant; mov rax, [BYTE rax - STRUCT]; constant:);
        }
        if cases.len() > COMPARED_KEYS {
            return self.look_up(&table, on_other);
        }
        for (key, target) in cases.into_iter().filter(|(key, _)| !key.is(Tag::Boxed)) {
            self.compare_with(RAX, key.as_constant().expect("only a hash has an address's tag"));
            emit!(self; je =>target);
        }
        emit!(self; jmp =>on_other);
    }

    /// Finds the key in `rax` in a copy of the instruction's own hash table: a key and a distance for each place.
    fn look_up(&mut self, table: &[Option<(Key, Label)>], on_other: Label) {
        let first = self.add_constants(&[]);
        // A search that would wrap round goes on into a second copy, as far as its first vacant place.
        let wrapped = table.iter().position(Option::is_none).map_or(0, |vacant| vacant + 1);
        for place in table.iter().chain(&table[..wrapped]) {
            self.add_constants(&[place.map_or(0, |(key, _)| key.bits())]);
            self.add_distance(place.map_or(on_other, |(_, target)| target));
        }
        let (probe, found) = (self.new_label(), self.new_label());
        let missed = self.aside(
            move |this| emit!(this; cmp QWORD [rdx + first], 0; je =>found; add rdx, cells(2); jmp =>probe),
        );
        self.put_own(RDX, CASE_MULTIPLIER);
        emit!(self
            ; imul rdx, rax
            ; shr rdx, (u64::BITS - table.len().ilog2()) as i8
            ; shl rdx, cells(2).ilog2() as i8
            ; add rdx, [->constants]
            ; =>probe
            ; cmp rax, [rdx + first]
            ; jne =>missed
            ; =>found
            ; lea rcx, [->start]
            ; add rcx, [rdx + (first + i32::from(CELL))]
            ; jmp Rq(RCX)
        );
    }
}
