//! The registers, and the instructions that only read them or move values among them.
#![allow(unsafe_code)]

use std::hint::cold_path;

use super::Machine;
use crate::compile::{Instr, NearSlot, REGISTERS, Reg, TypeTest};
use crate::term::{Cell, Tag, Terms};

impl Machine {
    #[inline(always)]
    pub(super) fn x(&self, reg: Reg) -> Cell {
        debug_assert!(usize::from(reg) < REGISTERS);
        // SAFETY: the compiler hands out only registers below `REGISTERS`.
        unsafe { *self.registers.get_unchecked(usize::from(reg)) }
    }

    #[inline(always)]
    pub(super) fn set_x(&mut self, reg: Reg, value: Cell) {
        debug_assert!(usize::from(reg) < REGISTERS);
        // SAFETY: as for `x`.
        unsafe { *self.registers.get_unchecked_mut(usize::from(reg)) = value }
    }

    /// A register's value, if it is a small integer.
    #[inline(always)]
    pub(super) fn small(&mut self, reg: Reg) -> Option<Cell> {
        let mut term = self.x(reg);
        if term.is(Tag::Int) {
            return Some(term);
        }
        if !term.is(Tag::Ref) {
            cold_path();
            return None;
        }
        term = self.fetch(term.bits() as usize);
        if !term.is(Tag::Int) {
            cold_path();
            return Some(self.deref(term)).filter(|term| term.is(Tag::Int));
        }
        // The next use need not look again, unless a failure may undo the binding and leave the register.
        if self.shallow_alternative.is_null() {
            self.set_x(reg, term);
        }
        Some(term)
    }

    #[inline(always)]
    pub(super) fn small_pair(&mut self, left: Reg, right: Reg) -> Option<(Cell, Cell)> {
        Some((self.small(left)?, self.small(right)?))
    }

    #[inline(always)]
    pub(super) fn passes(&self, test: TypeTest, term: Cell) -> bool {
        test.by_tag(term).unwrap_or_else(|| match term.is(Tag::Atom) {
            true => self.is_atom(term),
            false if test == TypeTest::FLOAT => self.fetch(term.address()) == Cell::FLOAT_HEADER,
            false => self.fetch(term.address()).heads_integer(),
        })
    }

    #[inline(always)]
    pub(super) fn move_all<const N: usize>(&mut self, pairs: &[[Reg; 2]; N]) {
        for &[to, from] in pairs {
            self.set_x(to, self.x(from));
        }
    }

    #[inline(always)]
    pub(super) fn load_all<const N: usize>(&mut self, pairs: &[(Reg, NearSlot); N]) {
        for &(to, slot) in pairs {
            self.set_x(to, self.stack.value(slot.into()));
        }
    }

    #[inline(never)]
    pub(super) fn builtin_in_place(
        &mut self,
        pc: *const Instr,
        builtin: u16,
        args: &[Reg; 6],
        arity: u8,
    ) -> *const Instr {
        let mut arguments = [Cell::ZERO; _];
        for (index, &reg) in args.iter().enumerate() {
            if index == usize::from(arity) {
                break;
            }
            arguments[index] = self.deref(self.x(reg));
        }
        self.run_in_place(builtin, &arguments, pc)
    }

    /// Runs a built-in with new variables in the registers after its `inputs`.
    #[cold]
    #[inline(never)]
    pub(super) fn builtin_with_results(
        &mut self,
        pc: *const Instr,
        builtin: u16,
        args: [Reg; 3],
        inputs: usize,
    ) -> *const Instr {
        let mut arguments = [Cell::ZERO; _];
        for (index, reg) in args.into_iter().enumerate() {
            arguments[index] = if index < inputs { self.deref(self.x(reg)) } else { self.var() };
        }
        (inputs..args.len()).for_each(|index| self.set_x(args[index], arguments[index]));
        self.run_in_place(builtin, &arguments, pc)
    }
}
