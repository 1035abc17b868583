//! Integers of any size with the two infinities, and ranges of them.

use std::ops::{Add, Mul, Neg, Sub};
use std::rc::Rc;

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};

use crate::machine::Machine;
use crate::term::{Cell, Number, Tag, Terms, names};

/// The variants are in order of value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Bound {
    Inf,
    Below(Rc<IBig>),
    Small(i64),
    Above(Rc<IBig>),
    Sup,
}

use Bound::{Above, Below, Inf, Small, Sup};

pub(super) const ZERO: &Bound = &Small(0);
pub(super) const ONE: &Bound = &Small(1);

impl Bound {
    /// The bound that [`Bound::to_cell`] stored in a dereferenced cell.
    #[inline(always)]
    pub fn read(machine: &Machine, cell: Cell) -> Bound {
        if cell.is(Tag::Int) { Small(cell.int_value()) } else { Bound::read_slowly(machine, cell) }
    }

    #[inline(never)]
    fn read_slowly(machine: &Machine, cell: Cell) -> Bound {
        let infinity = if cell == names::MINUS.into() { Inf } else { Sup };
        Bound::of_integer(machine, cell).unwrap_or(infinity)
    }

    /// The value of a dereferenced term, if it is an integer.
    #[inline(always)]
    pub fn of_integer(machine: &Machine, term: Cell) -> Option<Bound> {
        match term.as_int() {
            Some(value) => Some(Small(value)),
            None if term.is_number() => Bound::of_number(machine.as_number(term)?),
            None => None,
        }
    }

    pub fn of_number(number: Number) -> Option<Bound> {
        match number {
            Number::Int(value) => Some(Small(value)),
            Number::Big(value) => Some(value.into()),
            Number::Ratio(_) | Number::Float(_) => None,
        }
    }

    /// An integer, or `-` or `+` for an infinity.
    #[inline(always)]
    pub fn to_cell(&self, machine: &mut Machine) -> Cell {
        match self {
            Small(value) => machine.integer(*value),
            Inf => names::MINUS.into(),
            Sup => names::PLUS.into(),
            _ => machine.number(&self.to_number()),
        }
    }

    /// An integer, `inf` or `sup`.
    pub fn to_term(&self, machine: &mut Machine) -> Cell {
        match self {
            Inf => machine.atom("inf"),
            Sup => machine.atom("sup"),
            _ => self.to_cell(machine),
        }
    }

    /// The value of a finite bound.
    pub fn to_number(&self) -> Number {
        self.big().into()
    }

    /// The value, or else one that is beyond all that fit in a cell and still leaves room to add them.
    #[inline(always)]
    pub fn clamped(&self) -> i64 {
        const BEYOND: i64 = 2 * Cell::MAX_INT;
        match self {
            Small(value) => (*value).clamp(-BEYOND, BEYOND),
            _ => self.sign() * BEYOND,
        }
    }

    fn big(&self) -> IBig {
        match self {
            Small(value) => IBig::from(*value),
            Below(value) | Above(value) => IBig::clone(value),
            Inf | Sup => IBig::ZERO,
        }
    }

    #[inline]
    pub fn is_finite(&self) -> bool {
        !matches!(self, Inf | Sup)
    }

    #[inline]
    pub fn sign(&self) -> i64 {
        match self {
            Inf | Below(_) => -1,
            Small(value) => value.signum(),
            Above(_) | Sup => 1,
        }
    }

    pub fn is_unit(&self) -> bool {
        matches!(self, Small(1 | -1))
    }

    /// The length of the magnitude; 0 for an infinity.
    #[inline]
    pub fn bits(&self) -> usize {
        match self {
            Small(value) => value.unsigned_abs().bit_len(),
            Below(value) | Above(value) => value.bit_len(),
            Inf | Sup => 0,
        }
    }

    fn infinity(sign: i64) -> Bound {
        [Inf, Small(0), Sup][(sign + 1) as usize].clone()
    }

    /// The quotient, rounded down. The divisor is not 0; an infinite one gives 0 for any integer.
    #[inline]
    pub fn floor_div(&self, divisor: &Bound) -> Bound {
        match (self, divisor) {
            (_, Small(1)) => self.clone(),
            (_, Small(-1)) => -self,
            (Small(left), Small(right @ 1..)) => Small(left.div_euclid(*right)),
            (Small(left), Small(right @ ..=-2)) => {
                Small(left.div_euclid(*right) - i64::from(left % right != 0))
            }
            _ => self.floor_div_slowly(divisor),
        }
    }

    #[inline(never)]
    fn floor_div_slowly(&self, divisor: &Bound) -> Bound {
        match (self, divisor) {
            (Inf | Sup, _) => Bound::infinity(self.sign() * divisor.sign()),
            (_, Inf | Sup | Small(0)) => Small(0),
            _ if divisor.sign() < 0 => (-self).floor_div(&-divisor),
            _ => dashu_base::DivEuclid::div_euclid(self.big(), divisor.big()).into(),
        }
    }

    #[inline]
    pub fn ceiling_div(&self, divisor: &Bound) -> Bound {
        -&(-self).floor_div(divisor)
    }

    /// The remainder of [`Bound::floor_div`], for integers.
    pub fn modulo(&self, divisor: &Bound) -> Bound {
        self - &(&self.floor_div(divisor) * divisor)
    }

    #[inline]
    pub fn exact_div(&self, divisor: &Bound) -> Option<Bound> {
        Some(self.floor_div(divisor)).filter(|quotient| &(quotient * divisor) == self)
    }

    /// A positive number to a positive power, or `Sup` if that might take more than `max_bits`.
    pub fn power(&self, exponent: &Bound, max_bits: usize) -> Bound {
        match (self, exponent) {
            (Small(1), _) | (Sup, _) => self.clone(),
            (Small(base), &Small(count @ 0..64)) if let Some(power) = base.checked_pow(count as u32) => {
                Small(power)
            }
            (_, &Small(count)) if (self.bits() as i64).saturating_mul(count) <= max_bits as i64 => {
                self.big().pow(count as usize).into()
            }
            _ => Sup,
        }
    }

    /// The root, rounded down, of a number that is not negative.
    pub fn root(&self, degree: &Bound) -> Bound {
        match (self, degree) {
            (Sup | Small(0), _) => self.clone(),
            (Small(square @ 1..), Small(2)) => Small(square.isqrt()),
            (_, &Small(degree)) if (1..self.bits() as i64).contains(&degree) => {
                IBig::from(self.magnitude().nth_root(degree as usize)).into()
            }
            _ => Small(1),
        }
    }

    /// The logarithm, rounded down, or -1 for that of 0. The base is at least 2.
    pub fn log(&self, base: &Bound) -> Bound {
        match self {
            Sup => Sup,
            _ if self < ONE => Small(-1),
            _ if self < base => Small(0),
            Small(power) if let Small(base @ 2..) = base => Small(power.ilog(*base).into()),
            _ => Small(self.magnitude().ilog(&base.magnitude()) as i64),
        }
    }

    fn magnitude(&self) -> UBig {
        self.big().unsigned_abs()
    }

    #[inline(never)]
    fn add_slowly(&self, other: &Bound) -> Bound {
        match (self, other) {
            (Inf | Sup, _) => self.clone(),
            (_, Inf | Sup) => other.clone(),
            _ => (self.big() + other.big()).into(),
        }
    }

    #[inline(never)]
    fn multiply_slowly(&self, other: &Bound) -> Bound {
        if self.is_finite() && other.is_finite() {
            (self.big() * other.big()).into()
        } else {
            Bound::infinity(self.sign() * other.sign())
        }
    }
}

impl From<IBig> for Bound {
    fn from(value: IBig) -> Bound {
        match i64::try_from(&value) {
            Ok(small) => Small(small),
            Err(_) if value.sign() == Sign::Negative => Below(Rc::new(value)),
            Err(_) => Above(Rc::new(value)),
        }
    }
}

impl Add for &Bound {
    type Output = Bound;

    #[inline(always)]
    fn add(self, other: &Bound) -> Bound {
        match (self, other) {
            (Small(left), Small(right)) if let Some(sum) = left.checked_add(*right) => Small(sum),
            _ => self.add_slowly(other),
        }
    }
}

impl Sub for &Bound {
    type Output = Bound;

    #[inline(always)]
    fn sub(self, other: &Bound) -> Bound {
        match (self, other) {
            (Small(left), Small(right)) if let Some(difference) = left.checked_sub(*right) => {
                Small(difference)
            }
            _ => self.add_slowly(&-other),
        }
    }
}

/// Zero times an infinity is zero.
impl Mul for &Bound {
    type Output = Bound;

    #[inline(always)]
    fn mul(self, other: &Bound) -> Bound {
        match (self, other) {
            (Small(left), Small(right)) if let Some(product) = left.checked_mul(*right) => Small(product),
            _ => self.multiply_slowly(other),
        }
    }
}

impl Neg for &Bound {
    type Output = Bound;

    #[inline(always)]
    fn neg(self) -> Bound {
        match self {
            Small(value) if let Some(negation) = value.checked_neg() => Small(negation),
            Inf => Sup,
            Sup => Inf,
            _ => self.multiply_slowly(&Small(-1)),
        }
    }
}

/// The integers from `low` to `high`, both included.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Range {
    pub low: Bound,
    pub high: Bound,
}

impl Range {
    pub const ALL: Range = Range::new(Inf, Sup);
    pub const NATURAL: Range = Range::new(Small(0), Sup);

    #[inline]
    pub const fn new(low: Bound, high: Bound) -> Range {
        Range { low, high }
    }

    #[inline]
    pub fn only(value: Bound) -> Range {
        Range::new(value.clone(), value)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.low > self.high
    }

    pub fn is_finite(&self) -> bool {
        self.low.is_finite() && self.high.is_finite()
    }

    #[inline]
    pub fn size(&self) -> Bound {
        &(&self.high - &self.low) + ONE
    }

    /// The part that lies within `low..high`, unless there is none.
    #[inline]
    pub fn within(&self, low: &Bound, high: &Bound) -> Option<Range> {
        let (low, high) = (low.max(&self.low), high.min(&self.high));
        (low <= high).then(|| Range::new(low.clone(), high.clone()))
    }

    #[inline]
    pub fn times(&self, factor: &Bound) -> Range {
        let (first, second) = (&self.low * factor, &self.high * factor);
        if factor.sign() < 0 { Range::new(second, first) } else { Range::new(first, second) }
    }

    #[inline]
    pub fn plus(&self, offset: &Bound) -> Range {
        Range::new(&self.low + offset, &self.high + offset)
    }

    /// The integers that `factor`, which is not 0, takes into this range.
    #[inline]
    pub fn over(&self, factor: &Bound) -> Range {
        let (low, high) = if factor.sign() < 0 { (&self.high, &self.low) } else { (&self.low, &self.high) };
        Range::new(low.ceiling_div(factor), high.floor_div(factor))
    }
}
