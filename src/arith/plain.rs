//! The quick cases of arithmetic: machine words and finite floats, with no error and no allocation.
//!
//! `None` means that the general evaluator has to decide. Any other result is the one that it would give.

use std::cmp::Ordering;

use super::{Function, Quotients, float, on_words};
use crate::term::{Cell, Number, OnHeap, Terms};

/// Every integer of a smaller magnitude is exactly a float.
const EXACT: u64 = 1 << f64::MANTISSA_DIGITS;

#[derive(Clone, Copy, Debug)]
pub enum Plain {
    Int(i64),
    Float(f64),
}

#[inline(always)]
fn finite(value: f64) -> Option<Plain> {
    value.is_finite().then_some(Plain::Float(value))
}

#[inline(always)]
fn whole(value: f64) -> Option<Plain> {
    (value.abs() < EXACT as f64).then_some(Plain::Int(value as i64))
}

impl Plain {
    /// The value of a dereferenced small integer or float.
    #[inline(always)]
    pub fn of(terms: &impl Terms<Home = OnHeap>, term: Cell) -> Option<Plain> {
        match term.as_int() {
            Some(value) => Some(Plain::Int(value)),
            None => Some(Plain::Float(terms.as_float(term)?)),
        }
    }

    #[inline(always)]
    fn exactly_float(self) -> Option<f64> {
        match self {
            Plain::Float(value) => Some(value),
            Plain::Int(value) => (value.unsigned_abs() < EXACT).then_some(value as f64),
        }
    }

    #[inline(always)]
    pub fn compare(self, other: Plain) -> Option<Ordering> {
        self.exactly_float()?.partial_cmp(&other.exactly_float()?)
    }

    #[inline(always)]
    pub fn unary(self, function: Function) -> Option<Plain> {
        use Function::*;
        match (function, self) {
            (Negate, Plain::Int(value)) => value.checked_neg().map(Plain::Int),
            (Negate, Plain::Float(value)) => finite(-value),
            (Abs, Plain::Int(value)) => value.checked_abs().map(Plain::Int),
            (Abs, Plain::Float(value)) => finite(value.abs()),
            (Signum, Plain::Int(value)) => Some(Plain::Int(value.signum())),
            (BitNot, Plain::Int(value)) => Some(Plain::Int(!value)),
            (Truncate, Plain::Float(value)) => whole(value),
            (Floor, Plain::Float(value)) => whole(value.floor()),
            (Ceiling, Plain::Float(value)) => whole(value.ceil()),
            (Round, Plain::Float(value)) if value >= 0.0 => whole(value.round()),
            (IntegerPart | FractionalPart, Plain::Int(_)) => None,
            _ => finite(float::unchecked_unary(function, self.exactly_float()?)?),
        }
    }

    #[inline(always)]
    pub fn binary(self, function: Function, other: Plain, quotients: Quotients) -> Option<Plain> {
        use Function::*;
        if let (Plain::Int(left), Plain::Int(right)) = (self, other) {
            match function {
                Divide if quotients == Quotients::Float => {}
                Divide if left.checked_rem(right)? == 0 => return left.checked_div(right).map(Plain::Int),
                Divide if quotients == Quotients::WholeOrFloat => {}
                Power if quotients != Quotients::Float => {
                    return on_words(IntPower, left, right).map(Plain::Int);
                }
                _ => return on_words(function, left, right).map(Plain::Int),
            }
        }
        let (left, right) = (self.exactly_float()?, other.exactly_float()?);
        match function {
            Add => finite(left + right),
            Subtract => finite(left - right),
            Multiply => finite(left * right),
            Divide => finite(left / right),
            Power | IntPower if left != 1.0 && right != 0.0 => finite(left.powf(right)),
            Min | Max if left < right => Some(if function == Min { self } else { other }),
            Min | Max if left > right => Some(if function == Min { other } else { self }),
            _ => None,
        }
    }
}

impl From<Plain> for Number {
    #[inline(always)]
    fn from(plain: Plain) -> Number {
        match plain {
            Plain::Int(value) => Number::Int(value),
            Plain::Float(value) => Number::Float(value),
        }
    }
}
