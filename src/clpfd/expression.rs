//! Posting a comparison of two expressions: a linear constraint, with a new variable for each other part.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::bound::{Bound, ONE, ZERO};
use super::function::{apply, divides, operator};
use super::linear::{Sum, TRUE};
use super::solver::{Conflict, Kind, Solver, Step, solve};
use crate::arith::Function;
use crate::machine::{Machine, Outcome};
use crate::term::{Cell, Fault, Number, Revisits, Tag, Terms, names};

/// How deep the quick evaluation of known integers looks.
const QUICK_DEPTH: u32 = 6;
/// A longer sum is made a tree of short ones, so that no step costs more than this.
const MAX_TERMS: usize = 200;
const TERMS_IN_BRANCH: usize = 32;

/// Whether `order` satisfies a comparison, which has the name that it has for `is/2`.
#[inline]
fn satisfies(comparison: Cell, order: Ordering) -> bool {
    match comparison.as_atom() {
        Some(names::EQUAL) => order.is_eq(),
        Some(names::LESS) => order.is_lt(),
        Some(names::GREATER) => order.is_gt(),
        Some(names::LESS_OR_EQUAL) => order.is_le(),
        Some(names::GREATER_OR_EQUAL) => order.is_ge(),
        _ => order.is_ne(),
    }
}

/// The value of a shallow expression of known integers. Anything else is left to the solver.
#[inline]
fn known(machine: &mut Machine, term: Cell, depth: u32) -> Option<Number> {
    match term.tag() {
        Tag::Int => Some(Number::Int(term.int_value())),
        Tag::Boxed if machine.is_integer(term) => machine.as_number(term),
        Tag::Struct if depth > 0 => known_compound(machine, term, depth - 1),
        _ => None,
    }
}

fn known_compound(machine: &mut Machine, term: Cell, depth: u32) -> Option<Number> {
    let functor = machine.functor(term)?;
    let function = operator(machine, functor)?;
    let left = known(machine, machine.arg(term, 0), depth)?;
    if functor.arity() == 1 {
        return apply(machine, function, &[left]).ok();
    }
    let right = known(machine, machine.arg(term, 1), depth)?;
    apply(machine, function, &[left, right]).ok()
}

pub(super) fn compare(machine: &mut Machine, [comparison, left, right]: [Cell; 3]) -> Outcome {
    let assigns = |term: Cell| term.is(Tag::Ref) && comparison == names::EQUAL.into();
    match (known(machine, left, QUICK_DEPTH), known(machine, right, QUICK_DEPTH)) {
        (Some(left), Some(right)) => {
            Ok(left.compare(&right).is_some_and(|order| satisfies(comparison, order)))
        }
        (None, Some(value)) | (Some(value), None) if assigns(left) || assigns(right) => {
            let value = machine.number(&value);
            machine.unify(if assigns(left) { left } else { right }, value)
        }
        (None, Some(Number::Int(value))) if left.is(Tag::Attributed) && right.is(Tag::Int) => {
            solve(machine, |solver| {
                let Some(own) = solver.small(left) else {
                    return Parser::new(solver, None).post(comparison, left, right, TRUE, Cell::NIL);
                };
                match [Ordering::Less, Ordering::Equal, Ordering::Greater]
                    .map(|order| satisfies(comparison, order))
                {
                    [true, false, true] => solver.exclude(&own, value),
                    [below, at, above] => {
                        let gap = i64::from(!at);
                        solver.narrow(
                            &own,
                            if below { own.low } else { value + gap },
                            if above { own.high } else { value - gap },
                        )
                    }
                }
            })
        }
        _ => {
            solve(machine, |solver| Parser::new(solver, None).post(comparison, left, right, TRUE, Cell::NIL))
        }
    }
}

/// Gives a comparison a truth value. Each `Result = Operation` of `partial` may have no value, and is left
/// to the caller.
pub(super) fn reify(
    machine: &mut Machine,
    [comparison, left, right, truth, shown, partial]: [Cell; 6],
) -> Outcome {
    solve(machine, |solver| {
        let mut parser = Parser::new(solver, Some(Vec::new()));
        parser.post(comparison, left, right, truth, shown)?;
        let found = parser.partial.unwrap_or_default();
        let found = solver.machine.list(&found);
        solver.unify(partial, found)
    })
}

enum Task {
    Read(Cell),
    /// The arguments of this term have been read.
    Combine(Cell, Function),
}

struct Parser<'a, 'b> {
    solver: &'a mut Solver<'b>,
    partial: Option<Vec<Cell>>,
}

impl<'a, 'b> Parser<'a, 'b> {
    fn new(solver: &'a mut Solver<'b>, partial: Option<Vec<Cell>>) -> Self {
        Parser { solver, partial }
    }

    fn post(&mut self, comparison: Cell, left: Cell, right: Cell, truth: Cell, shown: Cell) -> Step {
        if comparison == names::NOT_EQUAL.into() && self.partial.is_none() {
            for (side, other) in [(left, right), (right, left)] {
                if self.solver.machine.name_and_arity(side) == Some(("abs", 1))
                    && let Some(distance) = self.solver.value(other).filter(|distance| distance > ZERO)
                {
                    // Two disequations sleep until a variable is fixed; `abs` would wake at every change.
                    let inner = self.sum(self.solver.field(side, 0))?;
                    let inner = self.shortened(inner)?;
                    self.solver.post_linear(Kind::Unequal, inner.clone().offset(&-&distance), TRUE, shown)?;
                    return self.solver.post_linear(Kind::Unequal, inner.offset(&distance), TRUE, shown);
                }
            }
        }
        let difference = self.sum(left)?.minus(self.sum(right)?);
        let difference = self.shortened(difference)?;
        let (relation, sum) = match comparison.as_atom() {
            Some(names::EQUAL) => (Kind::Equal, difference),
            Some(names::LESS_OR_EQUAL) => (Kind::AtMost, difference),
            Some(names::LESS) => (Kind::AtMost, difference.offset(ONE)),
            Some(names::GREATER_OR_EQUAL) => (Kind::AtMost, difference.negated()),
            Some(names::GREATER) => (Kind::AtMost, difference.negated().offset(ONE)),
            _ => (Kind::Unequal, difference),
        };
        self.solver.post_linear(relation, sum, truth, shown)
    }

    /// Once a subterm has been met twice, each is given a variable and read only once. A subterm that is
    /// met again while it still has none is part of a cycle.
    fn sum(&mut self, expression: Cell) -> Step<Sum> {
        if let Some(sum) = self.leaf(self.solver.machine.deref(expression))? {
            return Ok(sum);
        }
        let (mut tasks, mut sums) = (Vec::with_capacity(16), Vec::new());
        tasks.push(Task::Read(expression));
        let mut revisits = Revisits::default();
        let mut named: Option<FxHashMap<Cell, Option<Cell>>> = None;
        while let Some(task) = tasks.pop() {
            match task {
                Task::Read(term) => {
                    let term = self.solver.machine.deref(term);
                    let invalid = || Fault::domain("clpfd_expression", term);
                    let functor = self.solver.machine.functor(term);
                    let Some(function) = functor.and_then(|functor| operator(self.solver.machine, functor))
                    else {
                        sums.push(self.leaf(term)?.ok_or_else(invalid)?);
                        continue;
                    };
                    if named.is_none() && revisits.seen(term) {
                        named = Some(FxHashMap::default());
                    }
                    if let Some(named) = &mut named {
                        if let Some(operand) = named.get(&term) {
                            sums.push(self.solver.simplify(Sum::of_operand(operand.ok_or_else(invalid)?)));
                            continue;
                        }
                        named.insert(term, None);
                    }
                    tasks.push(Task::Combine(term, function));
                    tasks.extend(self.solver.machine.args(term).rev().map(Task::Read));
                }
                Task::Combine(term, function) => {
                    let right = if self.solver.arity(term) == 2 { sums.pop() } else { None };
                    let left = sums.pop().ok_or(Conflict::Failure)?;
                    let mut sum = self.combine(term, function, left, right)?;
                    if named.is_some() {
                        let operand = self.operand(sum)?;
                        named.get_or_insert_default().insert(term, Some(operand));
                        sum = self.solver.simplify(Sum::of_operand(operand));
                    }
                    sums.push(sum);
                }
            }
        }
        sums.pop().ok_or(Conflict::Failure)
    }

    fn leaf(&mut self, mut term: Cell) -> Step<Option<Sum>> {
        if self.solver.arity(term) == 1
            && let Some(("?" | "#", _)) = self.solver.machine.name_and_arity(term)
        {
            term = self.solver.constrain(self.solver.field(term, 0))?;
        }
        if term.is_var() {
            return Ok(Some(Sum::of_operand(self.solver.constrain(term)?)));
        }
        Ok(self.solver.value(term).map(Sum::of_constant))
    }

    fn combine(&mut self, term: Cell, function: Function, left: Sum, right: Option<Sum>) -> Step<Sum> {
        let arity = self.solver.arity(term);
        let right = self.shortened(right.unwrap_or(Sum::of_constant(Bound::Small(0))))?;
        // Adding to a sum costs nothing for its length.
        let left =
            if matches!(function, Function::Add | Function::Subtract) { left } else { self.shortened(left)? };
        match (function, left.as_constant().cloned(), right.as_constant().cloned()) {
            (Function::Add, ..) => return Ok(left.plus(right)),
            (Function::Subtract, ..) => return Ok(left.minus(right)),
            (Function::Negate, ..) => return Ok(left.negated()),
            (Function::BitNot, ..) => return Ok(left.offset(ONE).negated()),
            (_, Some(x), Some(y)) => {
                match apply(self.solver.machine, function, &[x.to_number(), y.to_number()][..arity]) {
                    Err(Conflict::Failure) => {}
                    value => return Bound::of_number(value?).map(Sum::of_constant).ok_or(Conflict::Failure),
                }
            }
            (Function::Multiply, Some(factor), _) => return Ok(right.times(&factor)),
            (Function::Multiply, _, Some(factor)) => return Ok(left.times(&factor)),
            _ => {}
        }
        let (x, y, z) = (self.operand(left)?, self.operand(right)?, self.solver.new_variable()?);
        let is_partial = match function {
            Function::IntPower => self.solver.bounds(y).low < *ZERO,
            _ => divides(function) && self.solver.allows(y, ZERO),
        };
        match (&mut self.partial, self.solver.machine.functor(term)) {
            (Some(partial), Some(functor)) if is_partial => {
                let operation = self.solver.machine.compound(functor.name(), &[x, y]);
                partial.push(self.solver.machine.compound(names::UNIFY, &[z, operation]));
            }
            _ => self.solver.post_function(function, x, y, z),
        }
        Ok(Sum::of_operand(z))
    }

    #[inline]
    fn shortened(&mut self, mut sum: Sum) -> Step<Sum> {
        while sum.terms.len() > MAX_TERMS {
            for branch in std::mem::take(&mut sum.terms).chunks(TERMS_IN_BRANCH) {
                let branch = Sum { terms: branch.to_vec(), constant: Bound::Small(0) };
                sum.terms.push((Bound::Small(1), self.operand(branch)?));
            }
        }
        Ok(sum)
    }

    /// An integer or a variable that equals `sum`.
    fn operand(&mut self, sum: Sum) -> Step<Cell> {
        let sum = self.shortened(sum)?;
        let sum = self.solver.simplify(sum);
        match &sum.terms[..] {
            [] => Ok(sum.constant.to_cell(self.solver.machine)),
            [(Bound::Small(1), variable)] if sum.constant == *ZERO => Ok(*variable),
            _ => {
                let variable = self.solver.new_variable()?;
                self.solver.post_zero(Sum::of_operand(variable).minus(sum))?;
                Ok(variable)
            }
        }
    }
}
