//! Linear constraints: a sum that is zero, is not zero, or is at most zero.
//!
//! The operands of such a propagator are its truth value, which is 1 unless it is reified, the sum's
//! constant, and then each coefficient and variable.

use rustc_hash::FxHashMap;

use super::bound::{Bound, ONE, Range, ZERO};
use super::solver::{Kind, OPERANDS, Solver, Status, Step, require};
use super::variable::Event;
use crate::term::{Cell, Terms};

pub(super) const TRUE: Cell = Cell::small(1);
/// So many are quicker to compare in pairs than to hash.
const FEW_TERMS: usize = 32;

/// A constant plus variables, each times a coefficient.
#[derive(Clone)]
pub(super) struct Sum {
    pub terms: Vec<(Bound, Cell)>,
    pub constant: Bound,
}

impl Sum {
    pub fn of_constant(constant: Bound) -> Sum {
        Sum { terms: Vec::new(), constant }
    }

    pub fn of_operand(operand: Cell) -> Sum {
        // Pushing leaves room for a few more terms.
        let mut sum = Sum::of_constant(Bound::Small(0));
        sum.terms.push((Bound::Small(1), operand));
        sum
    }

    pub fn as_constant(&self) -> Option<&Bound> {
        self.terms.is_empty().then_some(&self.constant)
    }

    pub fn plus(mut self, mut other: Sum) -> Sum {
        self.terms.append(&mut other.terms);
        self.offset(&other.constant)
    }

    pub fn minus(self, other: Sum) -> Sum {
        self.plus(other.negated())
    }

    pub fn offset(self, constant: &Bound) -> Sum {
        Sum { constant: &self.constant + constant, ..self }
    }

    pub fn times(mut self, factor: &Bound) -> Sum {
        self.terms.iter_mut().for_each(|(coefficient, _)| *coefficient = &*coefficient * factor);
        Sum { constant: &self.constant * factor, ..self }
    }

    pub fn negated(self) -> Sum {
        self.times(&-ONE)
    }

    /// Adds up the coefficients of each variable, and drops those that come to nothing.
    fn merge_repeats(&mut self) {
        let mut places = FxHashMap::default();
        for later in 0..self.terms.len() {
            let variable = self.terms[later].1;
            let first = match self.terms.len() {
                ..=FEW_TERMS => self.terms[..later].iter().position(|term| term.1 == variable),
                _ => Some(*places.entry(variable).or_insert(later)).filter(|&first| first < later),
            };
            if let Some(first) = first {
                let moved = std::mem::replace(&mut self.terms[later].0, Bound::Small(0));
                self.terms[first].0 = &self.terms[first].0 + &moved;
            }
        }
        self.terms.retain(|(coefficient, _)| coefficient != ZERO);
    }

    /// Whether the coefficients' common divisor divides the constant, as it must if the sum is to be zero.
    fn is_divisible(&self) -> bool {
        let mut divisor = Bound::Small(0);
        for (coefficient, _) in &self.terms {
            let mut other = coefficient.clone();
            // A program can put anything in the place of a coefficient, and that is read as infinite.
            while other != *ZERO && other.is_finite() && !divisor.is_unit() {
                (other, divisor) = (divisor.modulo(&other), other);
            }
        }
        divisor.is_unit() || self.constant.modulo(&divisor) == *ZERO
    }

    /// For a sum `±X + A*Y + B`: `X`, `Y`, and the factor and offset that give `X` from `Y` when it is zero.
    fn as_line(&self) -> Option<(Cell, Cell, Bound, Bound)> {
        let [first, second] = &self.terms[..] else { return None };
        let ((unit, x), (factor, y)) = if first.0.is_unit() { (first, second) } else { (second, first) };
        unit.is_unit().then(|| (*x, *y, -&(unit * factor), -&(unit * &self.constant)))
    }
}

/// A sum of bounds from which any one can be taken out again, even an infinite one.
struct Total {
    finite: Bound,
    infinite: usize,
    infinity: Bound,
}

impl Total {
    #[inline]
    fn include(&mut self, part: &Bound) {
        if part.is_finite() { self.finite = &self.finite + part } else { self.infinite += 1 }
    }

    /// The negation of the total without `part`.
    #[inline]
    fn against(&self, part: &Bound) -> Bound {
        match self.infinite {
            0 => part - &self.finite,
            1 if !part.is_finite() => -&self.finite,
            _ => -&self.infinity,
        }
    }
}

impl Solver<'_> {
    /// Moves the variables that have values into the constant, and lists each other one once.
    pub fn simplify(&self, mut sum: Sum) -> Sum {
        sum.terms.retain_mut(|(coefficient, term)| {
            *term = self.machine.deref(*term);
            self.value(*term).map(|value| sum.constant = &sum.constant + &(&*coefficient * &value)).is_none()
        });
        sum.merge_repeats();
        sum
    }

    /// Constrains `truth` to say whether `sum` is in `relation` to zero.
    pub fn post_linear(&mut self, relation: Kind, sum: Sum, truth: Cell, shown: Cell) -> Step {
        let sum = self.simplify(sum);
        if self.value(truth).is_some() && sum.terms.len() < 2 {
            return self.enforce(relation, sum, truth).map(|_| ());
        }
        let event = match relation {
            Kind::AtMost => Event::Bounds,
            Kind::Unequal if truth == TRUE => Event::Fixed,
            _ if sum.terms.len() <= 3 => Event::Any,
            _ => Event::Bounds,
        };
        let mut operands = Vec::with_capacity(2 + 2 * sum.terms.len());
        operands.extend([truth, sum.constant.to_cell(self.machine)]);
        for (coefficient, variable) in &sum.terms {
            operands.extend([coefficient.to_cell(self.machine), *variable]);
        }
        // Of the operands, only the variables can wake it.
        let propagator = self.install(relation, shown, &operands, event, &operands);
        if event != Event::Fixed {
            self.enqueue(propagator);
        }
        Ok(())
    }

    pub fn post_zero(&mut self, sum: Sum) -> Step {
        self.post_linear(Kind::Equal, sum, TRUE, Cell::NIL)
    }

    /// What is left of a propagator's sum.
    pub fn remaining_sum(&mut self, propagator: Cell) -> Sum {
        let [_, constant] = self.operands(propagator);
        let mut sum =
            Sum { terms: std::mem::take(&mut self.summands), constant: Bound::read(self.machine, constant) };
        sum.terms.clear();
        let mut operands = self.machine.args(propagator).skip(OPERANDS + 2);
        while let (Some(coefficient), Some(term)) = (operands.next(), operands.next()) {
            let coefficient = Bound::read(self.machine, coefficient);
            match Bound::of_integer(self.machine, term) {
                Some(value) => sum.constant = &sum.constant + &(&coefficient * &value),
                None => sum.terms.push((coefficient, term)),
            }
        }
        // Variables may have been unified since. In a long sum that only weakens the pruning for a while.
        if (2..=3).contains(&sum.terms.len()) {
            sum.merge_repeats();
        }
        sum
    }

    #[inline(never)]
    pub fn run_linear(&mut self, relation: Kind, propagator: Cell) -> Step<Status> {
        let ([truth], sum) = (self.operands(propagator), self.remaining_sum(propagator));
        self.enforce(relation, sum, truth)
    }

    fn enforce(&mut self, relation: Kind, mut sum: Sum, truth: Cell) -> Step<Status> {
        let status = match (relation, self.value(truth).map(|truth| truth == *ONE)) {
            (_, None) => match self.decide(relation, &sum) {
                Some(holds) => self.fix(truth, Bound::Small(holds.into())).map(|()| Status::Done),
                None => Ok(Status::Pending),
            },
            (Kind::AtMost, Some(holds)) => {
                if !holds {
                    sum = sum.negated().offset(ONE);
                }
                self.narrow_sum(&sum, false)
            }
            (_, Some(holds)) if holds == (relation == Kind::Equal) => self.make_zero(&sum),
            _ => self.keep_from_zero(&sum),
        };
        self.summands = sum.terms;
        status
    }

    /// Whether `sum` is in `relation` to zero, if the domains settle that.
    pub fn decide(&self, relation: Kind, sum: &Sum) -> Option<bool> {
        let mut range = Range::only(sum.constant.clone());
        for (coefficient, variable) in &sum.terms {
            let part = self.bounds(*variable).times(coefficient);
            range = Range::new(&range.low + &part.low, &range.high + &part.high);
        }
        if relation == Kind::AtMost {
            return (range.high <= *ZERO || range.low > *ZERO).then_some(range.high <= *ZERO);
        }
        let may_be_zero = range.low <= *ZERO
            && range.high >= *ZERO
            && match (&sum.terms[..], sum.as_line()) {
                ([], _) => return Some(relation == Kind::Equal),
                ([(coefficient, variable)], _) => {
                    (-&sum.constant).exact_div(coefficient).is_some_and(|root| self.allows(*variable, &root))
                }
                (_, Some((x, y, factor, offset))) => {
                    self.domain(y).moved(&factor, &offset).meets(&self.domain(x))
                }
                _ => true,
            };
        (!may_be_zero).then_some(relation == Kind::Unequal)
    }

    fn keep_from_zero(&mut self, sum: &Sum) -> Step<Status> {
        match &sum.terms[..] {
            [] => require(sum.constant != *ZERO)?,
            [(coefficient, variable)] => {
                if let Some(root) = (-&sum.constant).exact_div(coefficient) {
                    self.remove(*variable, &root)?;
                }
            }
            _ => return Ok(Status::Pending),
        }
        Ok(Status::Done)
    }

    fn make_zero(&mut self, sum: &Sum) -> Step<Status> {
        require(sum.is_divisible())?;
        match (&sum.terms[..], sum.as_line()) {
            ([], _) => {}
            ([(coefficient, variable)], _) => self.fix(*variable, (-&sum.constant).floor_div(coefficient))?,
            (_, Some((x, y, Bound::Small(1), Bound::Small(0)))) if x.is_var() && y.is_var() => {
                self.equate(x, y)?
            }
            (_, Some((x, y, factor, offset))) if self.has_holes(x) || self.has_holes(y) => {
                self.intersect(x, &self.domain(y).moved(&factor, &offset))?;
                self.intersect(y, &self.domain(x).moved_back(&factor, &offset))?;
                return Ok(Status::Pending);
            }
            _ => return self.narrow_sum(sum, true),
        }
        Ok(Status::Done)
    }

    /// Narrows the bounds so that `sum` can be at most zero, or exactly zero.
    fn narrow_sum(&mut self, sum: &Sum, exactly: bool) -> Step<Status> {
        let [mut least, mut most] = [Bound::Inf, Bound::Sup].map(|infinity| Total {
            finite: sum.constant.clone(),
            infinite: 0,
            infinity,
        });
        let mut parts = std::mem::take(&mut self.parts);
        parts.clear();
        let mut bits = 0_usize;
        for (coefficient, variable) in &sum.terms {
            let part = self.bounds(*variable).times(coefficient);
            least.include(&part.low);
            most.include(&part.high);
            if !matches!((&part.low, &part.high), (Bound::Small(_), Bound::Small(_))) {
                // Each part is a copy, even where many variables share one huge bound.
                bits = bits.saturating_add(part.low.bits() + part.high.bits());
                self.machine.require_room(bits / 8).and_then(|()| self.machine.spend(0))?;
            }
            parts.push(part);
        }
        if least.against(ZERO) < *ZERO {
            return self.refuse(sum.terms.first().map_or(Cell::NIL, |term| term.1));
        }
        if !exactly && most.against(ZERO) >= *ZERO {
            return Ok(Status::Done);
        }
        for ((coefficient, variable), part) in sum.terms.iter().zip(&parts) {
            let low = if exactly { most.against(&part.high) } else { Bound::Inf };
            let allowed = Range::new(low, least.against(&part.low));
            if allowed.low > part.low || allowed.high < part.high {
                self.clip(*variable, &allowed.over(coefficient))?;
            }
        }
        self.parts = parts;
        Ok(if sum.terms.len() == 1 { Status::Done } else { Status::Pending })
    }
}
