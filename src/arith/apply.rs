//! Applying a function to numbers: choosing among machine words, big integers, fractions and floats.

use std::cmp::Ordering;

use dashu_base::{Abs, Sign};

use super::{Evaluator, Function, Quotients, Value, float, integer, ratio, undefined, zero_divisor};
use crate::term::{Cell, Fault, Number};

impl Evaluator {
    /// `args` are as many as the function's arity.
    #[inline]
    pub fn apply(&mut self, function: Function, args: &[Number]) -> Result<Number, Fault> {
        self.compute(function, args).or_else(|fault| self.despite(fault, function, args))
    }

    /// The infinity or the NaN that the flags may allow in place of a fault.
    #[cold]
    fn despite(&self, fault: Fault, function: Function, args: &[Number]) -> Value {
        let result = match args {
            [only] => float::unchecked_unary(function, only.to_float()),
            [left, right] => float::unchecked_binary(function, left.to_float(), right.to_float()),
            _ => None,
        };
        let is_allowed = |result: &f64| match result.is_nan() {
            true => self.rules.allows_undefined && [undefined(), zero_divisor()].contains(&fault),
            false if fault == zero_divisor() => self.rules.allows_zero_divisor,
            false => self.rules.allows_overflow && fault == float::overflow(),
        };
        let plain = |result: f64| Number::Float(if result.is_nan() { f64::NAN } else { result });
        result.filter(is_allowed).map(plain).ok_or_else(|| fault.within(function.name(), args.len()))
    }

    #[inline]
    pub(super) fn compute(&mut self, function: Function, args: &[Number]) -> Value {
        match args {
            [Number::Int(left), Number::Int(right)]
                if let Some(value) = integer::on_words(function, *left, *right) =>
            {
                Ok(Number::Int(value))
            }
            [left, right] => self.binary(function, left, right),
            [only] => self.unary(function, only),
            [base, exponent, modulus] => self.power_mod(base, exponent, modulus),
            _ => self.constant(function),
        }
    }

    fn constant(&mut self, function: Function) -> Value {
        Ok(match function {
            Function::Pi => std::f64::consts::PI.into(),
            Function::E => std::f64::consts::E.into(),
            Function::Infinity => f64::INFINITY.into(),
            Function::NotANumber => f64::NAN.into(),
            Function::Epsilon => f64::EPSILON.into(),
            Function::MaxInteger => i64::MAX.into(),
            Function::MinInteger => i64::MIN.into(),
            Function::MaxTaggedInteger => Cell::MAX_INT.into(),
            Function::MinTaggedInteger => Cell::MIN_INT.into(),
            Function::RandomFloat => self.random_float().into(),
            Function::CpuTime => self.watch.host.cpu_time().unwrap_or_default().as_secs_f64().into(),
            Function::RealTime => {
                let now =
                    self.watch.host.time_of_day().ok_or_else(|| Fault::unsupplied("clock", "realtime"))?;
                (now.as_secs() as i64).into()
            }
            _ => return Err(undefined()),
        })
    }

    fn unary(&mut self, function: Function, number: &Number) -> Value {
        use Function::*;
        Ok(match (function, number) {
            (Identity, _) => number.clone(),
            (Negate, Number::Float(value)) => (-value).into(),
            (Rational | Rationalize | Numerator | Denominator, _) => return ratio::convert(function, number),
            (_, Number::Ratio(value)) if let Some(result) = self.on_fraction(function, value) => {
                return result;
            }
            (Negate, _) => return self.compute(Subtract, &[Number::Int(0), number.clone()]),
            (Abs, Number::Float(value)) => value.abs().into(),
            (Abs, _) => integer::of(number)?.into_owned().abs().into(),
            (Signum, Number::Float(value)) => if *value == 0.0 { 0.0 } else { value.signum() }.into(),
            (Signum, _) => integer::of(number)?.signum().into(),
            (Successor, _) => (&*integer::of(number)? + 1_u8).into(),
            (BitNot, _) => (!&*integer::of(number)?).into(),
            (Msb | Lsb | PopCount, _) => return integer::count_bits(function, number),
            (Random, _) => self.random_below(&integer::at_least(1, number)?).into(),
            (Round | Truncate | Floor | Ceiling, Number::Float(value)) => {
                return float::to_integer(function, *value, self.is_strict());
            }
            (Round | Truncate | Floor | Ceiling, _) => number.clone(),
            (IntegerPart, Number::Int(_) | Number::Big(_)) if !self.is_strict() => number.clone(),
            (FractionalPart, Number::Int(_) | Number::Big(_)) if !self.is_strict() => Number::Int(0),
            _ => return float::unary(function, float::of(number)?, self.is_strict()),
        })
    }

    fn binary(&self, function: Function, left: &Number, right: &Number) -> Value {
        use Function::*;
        let are_integers = left.is_integer() && right.is_integer();
        let are_exact = !matches!(left, Number::Float(_)) && !matches!(right, Number::Float(_));
        let keeps_exact = are_exact && (!are_integers || self.rules.quotients == Quotients::Exact);
        match function {
            Add | Subtract | Multiply if are_integers => self.on_integers(function, left, right),
            Add | Subtract | Multiply | Divide if keeps_exact => self.on_ratios(function, left, right),
            ExactDivide => self.on_ratios(Divide, left, right),
            Power | IntPower if keeps_exact || matches!(right, Number::Ratio(_)) => {
                self.ratio_power(left, right)
            }
            CopySign if let Number::Ratio(value) = left => {
                let keeps_sign = (value.sign() == Sign::Negative) == right.to_float().is_sign_negative();
                Ok(Number::Ratio(if keeps_sign { value.clone() } else { (-&**value).into() }))
            }
            Divide if are_integers => self.divide_integers(left, right),
            IntPower if are_integers => self.integer_power(left, right),
            Power if are_integers && !self.is_strict() => self.integer_power(left, right),
            // SWI-Prolog answers these with an integer, whatever the type of the other operand.
            Power | IntPower if !self.is_strict() && (*left == Number::Int(1) || right.to_float() == 0.0) => {
                Ok(Number::Int(1))
            }
            Min => Ok(extreme(Ordering::Less, left, right).clone()),
            Max => Ok(extreme(Ordering::Greater, left, right).clone()),
            Add | Subtract | Multiply | Divide | Power | IntPower | Atan2 | LogBase | CopySign
            | NextToward => float::binary(function, float::of(left)?, float::of(right)?, self.is_strict()),
            _ => self.on_integers(function, left, right),
        }
    }
}

/// The operand that lies in `direction` from the other. A float wins a tie, and a number beats NaN.
fn extreme<'a>(direction: Ordering, left: &'a Number, right: &'a Number) -> &'a Number {
    let left_wins = match left.compare(right) {
        None => right.to_float().is_nan(),
        Some(Ordering::Equal) => match left.to_float().total_cmp(&right.to_float()) {
            Ordering::Equal => matches!(left, Number::Float(_)),
            order_of_zeros => order_of_zeros == direction,
        },
        Some(order) => order == direction,
    };
    if left_wins { left } else { right }
}
