//! The constraint `Z = X op Y`, for the operators that are not linear.
//!
//! Products, quotients, remainders and powers are monotonic once the signs of `X` and `Y` are known. So each
//! pair of signs is narrowed by itself, on magnitudes, and a variable keeps what any pair leaves it.

use super::bound::{Bound, ONE, Range, ZERO};
use super::domain::Domain;
use super::linear::Sum;
use super::small::{WORD, between};
use super::solver::{Conflict, Kind, Solver, Status, Step};
use super::variable::Event;
use crate::arith::Function::{self, *};
use crate::machine::Machine;
use crate::term::{Cell, Functor, Number, names};

/// A bound that would take more bits than this is not worked out.
const MAX_BOUND_BITS: usize = 1 << 20;
const TWO: &Bound = &Bound::Small(2);

/// The operators of an expression. A propagator names its own by its place here.
pub(super) const OPERATORS: &[(&str, usize, Function)] = &[
    ("*", 2, Multiply),
    ("//", 2, IntDivide),
    ("mod", 2, Mod),
    ("^", 2, IntPower),
    ("abs", 1, Abs),
    ("-", 1, Negate),
    ("rem", 2, Rem),
    ("div", 2, FloorDivide),
    ("min", 2, Min),
    ("max", 2, Max),
    ("/\\", 2, BitAnd),
    ("\\/", 2, BitOr),
    ("xor", 2, BitXor),
    ("<<", 2, ShiftLeft),
    (">>", 2, ShiftRight),
    ("\\", 1, BitNot),
    ("msb", 1, Msb),
    ("lsb", 1, Lsb),
    ("popcount", 1, PopCount),
];

#[inline]
pub(super) fn operator(machine: &Machine, functor: Functor) -> Option<Function> {
    match functor.parts() {
        (names::PLUS, 2) => Some(Add),
        (names::MINUS, 2) => Some(Subtract),
        (names::TIMES, 2) => Some(Multiply),
        (names::DOUBLE_SLASH, 2) => Some(IntDivide),
        (names::MOD, 2) => Some(Mod),
        (name, arity) => {
            let name = machine.atoms.name(name);
            OPERATORS.iter().find(|row| row.1 == arity && row.0 == name).map(|row| row.2)
        }
    }
}

pub(super) fn divides(function: Function) -> bool {
    matches!(function, IntDivide | FloorDivide | Mod | Rem)
}

/// The value of a function of integers. A zero divisor or a fractional power is a failure.
#[inline]
pub(super) fn apply(machine: &mut Machine, function: Function, arguments: &[Number]) -> Step<Number> {
    match arguments {
        [_, Number::Int(0)] if divides(function) => Err(Conflict::Failure),
        [base, exponent]
            if function == IntPower && exponent.to_float() < 0.0 && base.to_float().abs() != 1.0 =>
        {
            Err(Conflict::Failure)
        }
        _ => Ok(machine.apply_function(function, arguments)?),
    }
}

impl Solver<'_> {
    /// A function of one argument has 0 for `y`.
    pub fn post_function(&mut self, function: Function, x: Cell, y: Cell, z: Cell) {
        let place = Cell::count(OPERATORS.iter().position(|row| row.2 == function).unwrap_or_default());
        self.start(Kind::Function, Cell::NIL, &[place, x, y, z], Event::Any, &[x, y, z]);
    }

    pub fn operator_of(&self, propagator: Cell) -> Step<(&'static str, usize, Function)> {
        let [place] = self.operands(propagator);
        OPERATORS.get(place.int_value() as usize).copied().ok_or(Conflict::Failure)
    }

    pub fn run_function(&mut self, propagator: Cell) -> Step<Status> {
        let ([_, x, y, z], (_, arity, function)) = (self.operands(propagator), self.operator_of(propagator)?);
        match (function, self.value(x), self.value(y)) {
            (_, Some(left), Some(right)) => {
                let value = apply(self.machine, function, &[left.to_number(), right.to_number()][..arity])?;
                self.fix(z, Bound::of_number(value).ok_or(Conflict::Failure)?)?;
            }
            (Multiply, Some(factor), _) => {
                self.post_zero(Sum::of_operand(y).times(&factor).minus(Sum::of_operand(z)))?
            }
            (IntDivide | FloorDivide | IntPower, _, Some(Bound::Small(1))) => self.equate(x, z)?,
            (Multiply, _, Some(_)) => self.post_function(Multiply, y, x, z),
            (Multiply, ..) if x == y => self.post_function(IntPower, x, Cell::small(2), z),
            (ShiftLeft | ShiftRight, _, Some(places @ Bound::Small(1..=4096))) => {
                let factor = TWO.power(&places, MAX_BOUND_BITS).to_cell(self.machine);
                self.post_function(if function == ShiftLeft { Multiply } else { FloorDivide }, x, factor, z);
            }
            (Min | Max, ..) => return self.narrow_extreme(if function == Max { 1 } else { -1 }, x, y, z),
            (Abs, ..)
                if let (Some(x), Some(z)) = (self.narrow_domain(x), self.narrow_domain(z))
                    && x.term != z.term =>
            {
                let natural = |from: i64| between(-from, WORD);
                self.retain(&z, |solver, from| {
                    (solver.window(&x, from) | solver.window_down(&x, -from)) & natural(from)
                })?;
                let z = self.small(z.term).ok_or(Conflict::Failure)?;
                self.retain(&x, |solver, from| solver.window(&z, from) | solver.window_down(&z, -from))?;
                return Ok(if z.low == z.high { Status::Done } else { Status::Pending });
            }
            (Multiply, ..) if [x, y].iter().all(|&term| self.small(term).is_some_and(|own| own.low > 0)) => {
                let [a, b] = [x, y].map(|term| self.bounds(term));
                self.clip(z, &Range::new(&a.low * &b.low, &a.high * &b.high))?;
                let c = self.bounds(z);
                for (term, other) in [(x, b), (y, a)] {
                    self.clip(
                        term,
                        &Range::new(c.low.ceiling_div(&other.high), c.high.floor_div(&other.low)),
                    )?;
                }
                return Ok(Status::Pending);
            }
            (Abs, ..) => {
                let mirrored =
                    |domain: Domain| Domain::union([domain.clone().moved(&-ONE, ZERO).0, domain.0].concat());
                self.intersect(z, &mirrored(self.domain(x)).intersection(&Domain(vec![Range::NATURAL])))?;
                let status = if self.value(z).is_some() { Status::Done } else { Status::Pending };
                self.intersect(x, &mirrored(self.domain(z)))?;
                return Ok(status);
            }
            _ if divides(function) || matches!(function, Multiply | IntPower) => {
                return self.narrow_by_signs(function, [x, y, z]);
            }
            _ => return Ok(Status::Pending),
        }
        Ok(Status::Done)
    }

    /// `z` is the greater of `x` and `y` once all three are multiplied by `sign`.
    fn narrow_extreme(&mut self, sign: i64, x: Cell, y: Cell, z: Cell) -> Step<Status> {
        let sign = &Bound::Small(sign);
        let [left, right, result] = [x, y, z].map(|term| self.bounds(term).times(sign));
        for (loser, winner, term) in [(&left, &right, y), (&right, &left, x)] {
            if x == y || loser.high <= winner.low || loser.high < result.low {
                return self
                    .post_zero(Sum::of_operand(term).minus(Sum::of_operand(z)))
                    .map(|()| Status::Done);
            }
        }
        self.clip(z, &Range::new(left.low.max(right.low), left.high.max(right.high)).times(sign))?;
        let below = Range::new(Bound::Inf, result.high).times(sign);
        self.clip(x, &below)?;
        self.clip(y, &below)?;
        Ok(Status::Pending)
    }

    fn narrow_by_signs(&mut self, function: Function, terms: [Cell; 3]) -> Step<Status> {
        let [x, y, z] = terms.map(|term| self.domain(term));
        let mut kept: [Vec<Range>; 3] = Default::default();
        // Whether the function has one value only, over all that is kept.
        let mut is_constant = y.0.first().is_some_and(|range| y.0.len() == 1 && range.low == range.high);
        for (x_sign, a) in magnitudes(&x) {
            for (y_sign, b) in magnitudes(&y) {
                let z_signs: &[i64] = match function {
                    IntPower if x_sign < 0 => &[1, -1],
                    IntPower => &[1],
                    Mod => &[y_sign],
                    Rem => &[x_sign],
                    _ => &[x_sign * y_sign],
                };
                for &z_sign in z_signs {
                    let case = Case { signs: [x_sign, y_sign, z_sign], result: &z };
                    let Some(ranges) = case.narrow(function, &a, &b) else { continue };
                    is_constant &=
                        matches!(function, IntDivide | FloorDivide) || ranges[0].low == ranges[0].high;
                    for ((kept, range), sign) in kept.iter_mut().zip(ranges).zip(case.signs) {
                        kept.push(range.times(&Bound::Small(sign)));
                    }
                }
            }
        }
        let [xs, ys, zs] = kept.map(Domain::union);
        let span = zs.span_within(&Range::ALL).ok_or(Conflict::Failure)?;
        self.intersect(terms[0], &xs)?;
        self.intersect(terms[1], &ys)?;
        self.clip(terms[2], &span)?;
        // Only a run that changes nothing has checked the final bounds against each other.
        let is_done = is_constant && span.low == span.high && xs == x && terms[0] != terms[2];
        Ok(if is_done { Status::Done } else { Status::Pending })
    }
}

/// Each sign that a domain has, with the range of the magnitudes that have it.
fn magnitudes(domain: &Domain) -> impl Iterator<Item = (i64, Range)> {
    (-1..=1).filter_map(|sign| {
        let factor = &Bound::Small(sign);
        let part = domain.span_within(&Range::new(Bound::Small(1), Bound::Sup).times(factor))?;
        Some((sign, part.times(factor)))
    })
}

/// One choice of signs for `X`, `Y` and `Z`, whose magnitudes are `a`, `b` and `c`. Only `c` can be zero
/// without its sign being so.
struct Case<'a> {
    signs: [i64; 3],
    result: &'a Domain,
}

impl Case<'_> {
    fn narrow(&self, function: Function, a: &Range, b: &Range) -> Option<[Range; 3]> {
        let [x_sign, y_sign, _] = self.signs;
        let constant = |value: &Bound| Some([a.clone(), b.clone(), self.result(value, value)?]);
        match function {
            IntPower if y_sign == 0 => constant(ONE).filter(|_| self.signs[2] > 0),
            IntPower if x_sign == 0 => constant(ZERO).filter(|_| y_sign > 0),
            IntPower => self.power(&a.within(ONE, if y_sign < 0 { ONE } else { &Bound::Sup })?, b),
            _ if y_sign == 0 && function != Multiply => None,
            _ if x_sign == 0 || y_sign == 0 => constant(ZERO),
            Multiply => self.product(a, b),
            // Rounding a magnitude up is rounding down between a step back and a step forward.
            FloorDivide if x_sign != y_sign => self.quotient(a, b, ONE),
            FloorDivide | IntDivide => self.quotient(a, b, ZERO),
            Mod if x_sign != y_sign => {
                self.remainder(&a.times(&-ONE), b).map(|[a, b, c]| [a.times(&-ONE), b, c])
            }
            _ => self.remainder(a, b),
        }
    }

    /// The magnitudes from `low` to `high` that `Z` allows. An infinite `low` was too large to work out.
    fn result(&self, low: &Bound, high: &Bound) -> Option<Range> {
        let sign = &Bound::Small(if self.signs[2] < 0 { -1 } else { 1 });
        let low = if low.is_finite() { low } else { ONE };
        Some(self.result.span_within(&Range::new(low.clone(), high.clone()).times(sign))?.times(sign))
    }

    fn product(&self, a: &Range, b: &Range) -> Option<[Range; 3]> {
        let times = |left: &Bound, right: &Bound| {
            if left.bits() + right.bits() > MAX_BOUND_BITS { Bound::Sup } else { left * right }
        };
        let c = self.result(&times(&a.low, &b.low), &times(&a.high, &b.high))?;
        let factor = |own: &Range, other: &Range| {
            own.within(&c.low.ceiling_div(&other.high), &c.high.floor_div(&other.low))
        };
        Some([factor(a, b)?, factor(b, a)?, c])
    }

    /// `c - step` is `a - step` over `b`, rounded down.
    fn quotient(&self, a: &Range, b: &Range, step: &Bound) -> Option<[Range; 3]> {
        let a = a.plus(&-step);
        let c = self.result(&(&a.low.floor_div(&b.high) + step), &(&a.high.floor_div(&b.low) + step))?;
        let (least, beyond) = (&c.low - step, &(&c.high - step) + ONE);
        let dividend = a.within(&(&least * &b.low), &(&(&beyond * &b.high) - ONE))?;
        let most = if least > *ZERO { a.high.floor_div(&least) } else { Bound::Sup };
        Some([dividend.plus(step), b.within(&(&a.low.floor_div(&beyond) + ONE), &most)?, c])
    }

    /// `c` is `a` modulo `b`. Here `a` may be a range of negative numbers.
    fn remainder(&self, a: &Range, b: &Range) -> Option<[Range; 3]> {
        let is_positive = a.low > *ZERO;
        if is_positive && a.high < b.low {
            let c = self.result(&a.low, &a.high)?;
            return Some([c.clone(), b.clone(), c]);
        }
        let (modulus, most) = (&b.low, &b.high - ONE);
        if b.low != b.high {
            let c = self.result(ZERO, if is_positive { (&most).min(&a.high) } else { &most })?;
            let largest = if c.high < a.low { &a.high - &c.low } else { Bound::Sup };
            let dividend = if is_positive { a.within(&c.low, &Bound::Sup)? } else { a.clone() };
            return Some([dividend, b.within(&(&c.low + ONE), &largest)?, c]);
        }
        let c = if a.is_finite() && a.low.floor_div(modulus) == a.high.floor_div(modulus) {
            self.result(&a.low.modulo(modulus), &a.high.modulo(modulus))?
        } else {
            self.result(ZERO, &most)?
        };
        // How far an end must move inwards for its remainder to be in `c`.
        let distance = |end: &Bound, to_entry: Bound| {
            let fits = !end.is_finite() || (&c.low..=&c.high).contains(&&end.modulo(modulus));
            if fits { Bound::Small(0) } else { to_entry.modulo(modulus) }
        };
        let (low, high) =
            (&a.low + &distance(&a.low, &c.low - &a.low), &a.high - &distance(&a.high, &a.high - &c.high));
        Some([a.within(&low, &high)?, b.clone(), c])
    }

    fn power(&self, a: &Range, b: &Range) -> Option<[Range; 3]> {
        // With a negative base, the sign of the result gives the parity of the exponent.
        let misfit = |end: &Bound| {
            Bound::Small(
                (self.signs[0] < 0 && end.is_finite() && (end.modulo(TWO) == *ONE) != (self.signs[2] < 0))
                    .into(),
            )
        };
        let b = b.within(&(&b.low + &misfit(&b.low)), &(&b.high - &misfit(&b.high)))?;
        let c = self.result(&a.low.power(&b.low, MAX_BOUND_BITS), &a.high.power(&b.high, MAX_BOUND_BITS))?;
        let below = &c.low - ONE;
        let base = a.within(&(&below.root(&b.high) + ONE), &c.high.root(&b.low))?;
        let least = if base.high > *ONE { &below.log(&base.high) + ONE } else { Bound::Inf };
        let most = if base.low > *ONE { c.high.log(&base.low) } else { Bound::Sup };
        Some([base, b.within(&least, &most)?, c])
    }
}
