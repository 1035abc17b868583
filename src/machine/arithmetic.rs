//! Compiled arithmetic: the quick cases on small integers and floats, and the way out to the evaluator.

use super::Machine;
use crate::arith::{Function, Plain, on_words};
use crate::compile::{Comparison, Instr, Reg};
use crate::term::{Cell, Fault, FaultKind, Number, Tag, Terms};

/// Adds to a small integer another that has lost its tag.
#[inline(always)]
pub(super) fn add_untagged(tagged: Cell, untagged: i64) -> Option<Cell> {
    (tagged.bits() as i64).checked_add(untagged).map(|sum| Cell::from_bits(sum as u64))
}

#[inline(always)]
pub(super) fn small_result(function: Function, left: Cell, right: Cell) -> Option<Cell> {
    Cell::int(on_words(function, left.int_value(), right.int_value())?)
}

/// Multiplies a small integer by any other.
#[inline(always)]
pub(super) fn multiply(tagged: Cell, factor: i64) -> Option<Cell> {
    let product = (tagged.bits() as i64 - Tag::Int as i64).checked_mul(factor)?;
    Some(Cell::from_bits(product as u64 | Tag::Int as u64))
}

impl Machine {
    /// The value of an arithmetic expression.
    #[inline(always)]
    pub fn evaluate(&mut self, expression: Cell) -> Result<Number, Fault> {
        match expression.as_int() {
            Some(value) => Ok(Number::Int(value)),
            None => {
                self.watch();
                self.evaluator.evaluate(&self.heap, &self.atoms, expression)
            }
        }
    }

    /// `args` are as many as the function's arity.
    #[inline]
    pub fn apply_function(&mut self, function: Function, args: &[Number]) -> Result<Number, Fault> {
        self.watch();
        self.evaluator.apply(function, args)
    }

    /// Completes the arithmetic instruction at `here`, whose operands were not small integers.
    #[inline(never)]
    pub(super) fn calculate_slowly(&mut self, here: *const Instr, instr: &Instr) -> *const Instr {
        let x = |reg: Reg| self.x(reg);
        let (function, to, operands) = match *instr {
            // Each of the commonest has its own copy of the quick case, with no second jump on the function.
            Instr::Add { to, left, right } => {
                return self.calculate(here, Some(Function::Add), to, [x(left), x(right)]);
            }
            Instr::Subtract { to, left, right } => {
                return self.calculate(here, Some(Function::Subtract), to, [x(left), x(right)]);
            }
            Instr::Multiply { to, left, right } => {
                return self.calculate(here, Some(Function::Multiply), to, [x(left), x(right)]);
            }
            Instr::AddConst { to, left, amount } => {
                (Function::Add, to, [x(left), Cell::small(amount.into())])
            }
            Instr::MultiplyConst { to, left, factor } => {
                (Function::Multiply, to, [x(left), Cell::small(factor.into())])
            }
            Instr::ModConst { to, left, divisor } => {
                (Function::Mod, to, [x(left), Cell::small(divisor.get().into())])
            }
            Instr::DivideConst { to, left, divisor } => {
                (Function::IntDivide, to, [x(left), Cell::small(divisor.get().into())])
            }
            Instr::Binary { function, to, left, right } => (function, to, [x(left), x(right)]),
            Instr::BinaryConst { function, to, left, right } => (function, to, [x(left), right]),
            Instr::Unary { function, to, from } => {
                return self.calculate(here, Some(function), to, [x(from)]);
            }
            Instr::Evaluate { to, from } => return self.calculate(here, None, to, [x(from)]),
            _ => unreachable!("only arithmetic comes here"),
        };
        self.calculate(here, Some(function), to, operands)
    }

    #[inline(always)]
    fn calculate<const N: usize>(
        &mut self,
        here: *const Instr,
        function: Option<Function>,
        to: Reg,
        operands: [Cell; N],
    ) -> *const Instr {
        let result = match self.calculate_quickly(function, operands) {
            Some(Plain::Float(value)) => self.float(value),
            Some(Plain::Int(value)) => self.integer(value),
            None => return self.calculate_in_full(here, function, to, operands),
        };
        self.deliver(here, to, result)
    }

    #[inline(always)]
    fn deliver(&mut self, here: *const Instr, to: Reg, result: Cell) -> *const Instr {
        self.set_x(to, result);
        self.settle();
        here.wrapping_add(1)
    }

    #[inline(always)]
    fn calculate_quickly<const N: usize>(
        &self,
        function: Option<Function>,
        operands: [Cell; N],
    ) -> Option<Plain> {
        let first = Plain::of(&self.heap, self.deref(operands[0]))?;
        match function {
            Some(function) if N == 2 => {
                let second = Plain::of(&self.heap, self.deref(operands[N - 1]))?;
                first.binary(function, second, self.evaluator.rules.quotients)
            }
            Some(function) => first.unary(function),
            None => Some(first),
        }
    }

    #[inline(always)]
    fn compare_quickly(&self, left: Cell, right: Cell) -> Option<std::cmp::Ordering> {
        Plain::of(&self.heap, self.deref(left))?.compare(Plain::of(&self.heap, self.deref(right))?)
    }

    #[inline(never)]
    fn calculate_in_full<const N: usize>(
        &mut self,
        here: *const Instr,
        function: Option<Function>,
        to: Reg,
        operands: [Cell; N],
    ) -> *const Instr {
        let result = match function {
            Some(function)
                if let &[left, right] = &operands[..]
                    && let Some(result) = self.wide_result(function, left, right) =>
            {
                result
            }
            _ => match self.apply(function, operands) {
                Ok(number) => self.number(&number),
                Err(fault) => return self.arithmetic_fault(here, fault, &operands),
            },
        };
        self.heap.note_work(0);
        self.deliver(here, to, result)
    }

    #[inline(never)]
    fn apply<const N: usize>(
        &mut self,
        function: Option<Function>,
        operands: [Cell; N],
    ) -> Result<Number, Fault> {
        let first = self.evaluate(operands[0])?;
        match (function, operands.get(1)) {
            (None, _) => Ok(first),
            (Some(function), None) => self.apply_function(function, &[first]),
            (Some(function), Some(&second)) => {
                let second = self.evaluate(second)?;
                self.apply_function(function, &[first, second])
            }
        }
    }

    /// Completes the comparison at `here`. It goes to `otherwise` on failure, unless that is `here`.
    #[inline(never)]
    pub(super) fn compare_slowly(
        &mut self,
        here: *const Instr,
        accept: Comparison,
        left: Cell,
        right: Cell,
        otherwise: *const Instr,
    ) -> *const Instr {
        let order = match self.compare_quickly(left, right).or_else(|| self.wide_order(left, right)) {
            Some(order) => Ok(Some(order)),
            None => self.evaluate(left).and_then(|left| Ok(left.compare(&self.evaluate(right)?))),
        };
        self.heap.note_work(0);
        match order {
            Ok(order) if accept.accepts(order) => here.wrapping_add(1),
            Ok(_) if otherwise != here => otherwise,
            Ok(_) if self.must_wake() => self.wake_at(here),
            Ok(_) => super::fixed::FAIL,
            Err(fault) => self.arithmetic_fault(here, fault, &[left, right]),
        }
    }

    #[cold]
    fn arithmetic_fault(&mut self, here: *const Instr, fault: Fault, operands: &[Cell]) -> *const Instr {
        if matches!(*fault.0, FaultKind::Error { .. }) && self.has_pending_goals() && self.must_wake() {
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
