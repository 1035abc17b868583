//! Compiled arithmetic: the quick cases on small integers and floats, and the way out to the evaluator.

use std::cmp::Ordering;

use super::Machine;
use crate::arith::Function;
use crate::compile::{Instr, Reg};
use crate::term::{Cell, Fault, Number, Terms};

/// The result of a function of two small integers, where that is a small integer and easy to get.
#[inline(always)]
pub(super) fn small_result(function: Function, left: i64, right: i64) -> Option<Cell> {
    Cell::int(match function {
        Function::Multiply => left.checked_mul(right)?,
        Function::Add => left + right,
        Function::Subtract => left - right,
        Function::IntDivide => left.checked_div(right)?,
        Function::Rem => left.checked_rem(right)?,
        Function::Mod if right > 0 => left.rem_euclid(right),
        Function::FloorDivide if right > 0 => left.div_euclid(right),
        Function::BitAnd => left & right,
        Function::BitOr => left | right,
        Function::BitXor => left ^ right,
        Function::ShiftRight if (0..64).contains(&right) => left >> right,
        Function::ShiftLeft if (0..62).contains(&right) => left.checked_mul(1 << right)?,
        Function::Min => left.min(right),
        Function::Max => left.max(right),
        _ => return None,
    })
}

impl Machine {
    /// The value of an arithmetic expression.
    #[inline]
    pub fn evaluate(&mut self, expression: Cell) -> Result<Number, Fault> {
        match self.heap.as_number(expression) {
            Some(number) => Ok(number),
            None => self.evaluator.evaluate(&self.heap, &self.atoms, expression),
        }
    }

    /// Two numbers as floats, if one is a float and the other converts exactly.
    #[inline(always)]
    fn float_pair(&self, left: Cell, right: Cell) -> Option<(f64, f64)> {
        let exact = |term: Cell| {
            self.deref(term).as_int().filter(|value| value.abs() < 1 << 53).map(|value| value as f64)
        };
        match (self.as_float(left), self.as_float(right)) {
            (None, None) => None,
            (left_float, right_float) => {
                Some((left_float.or_else(|| exact(left))?, right_float.or_else(|| exact(right))?))
            }
        }
    }

    /// Completes the arithmetic instruction at `here`, which applies `function`, if any, to `operands`.
    #[inline(never)]
    pub(super) fn calculate<const N: usize>(
        &mut self,
        here: *const Instr,
        function: Option<Function>,
        to: Reg,
        operands: [Cell; N],
    ) -> *const Instr {
        let quick = match operands[..] {
            [left, right] => self.float_pair(left, right).and_then(|(left, right)| match function? {
                Function::Add => Some(left + right),
                Function::Subtract => Some(left - right),
                Function::Multiply => Some(left * right),
                Function::Divide => Some(left / right),
                _ => None,
            }),
            _ => None,
        };
        self.registers[usize::from(to)] = match quick.filter(|value| value.is_finite()) {
            Some(value) => self.float(value),
            None => match self.apply(function, operands) {
                Ok(number) => self.number(&number),
                Err(fault) => return self.arithmetic_fault(here, fault, &operands),
            },
        };
        self.settle();
        here.wrapping_add(1)
    }

    fn apply<const N: usize>(
        &mut self,
        function: Option<Function>,
        operands: [Cell; N],
    ) -> Result<Number, Fault> {
        let first = self.evaluate(operands[0])?;
        match (function, operands.get(1)) {
            (None, _) => Ok(first),
            (Some(function), None) => self.evaluator.apply(function, &[first]),
            (Some(function), Some(&second)) => {
                let second = self.evaluate(second)?;
                self.evaluator.apply(function, &[first, second])
            }
        }
    }

    /// The order of two expressions, or else where to go after the error.
    #[inline(never)]
    pub(super) fn compare_values(
        &mut self,
        here: *const Instr,
        left: Cell,
        right: Cell,
    ) -> Result<Option<Ordering>, *const Instr> {
        if let Some((left, right)) = self.float_pair(left, right) {
            return Ok(left.partial_cmp(&right));
        }
        let order = self.evaluate(left).and_then(|left| Ok(left.compare(&self.evaluate(right)?)));
        order.map_err(|fault| self.arithmetic_fault(here, fault, &[left, right]))
    }

    #[cold]
    fn arithmetic_fault(&mut self, here: *const Instr, fault: Fault, operands: &[Cell]) -> *const Instr {
        let is_stop = matches!(*fault.0, crate::term::FaultKind::Stop(_));
        if !is_stop && self.has_pending_goals() && self.must_wake() {
            // They may give the missing value.
            return self.wake_at(here);
        }
        let (mut origin, mut within) = (self.origin(here), None);
        if let Some((code, site)) = self.database.code.site(here) {
            let term = &code.clauses[site.clause].term;
            within = term.functor(term.fetch(site.goal)).filter(|functor| functor.arity() == 2);
            let unbound = operands.iter().zip(site.operands).find(|&(&value, _)| self.deref(value).is_var());
            if let Some(origin) = origin
                .as_mut()
                .filter(|origin| origin.predicate == code.predicate && fault == Fault::instantiation())
            {
                origin.unbound = unbound
                    .map(|(_, written)| written)
                    .filter(|var| var.address() < size_of_val(term.cells()));
            }
        }
        self.throw(fault, within, origin)
    }
}
