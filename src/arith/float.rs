//! Functions on floats. An infinity or a NaN comes out only where one went in.

use dashu_int::IBig;

use super::{Function, Value, undefined, zero_divisor};
use crate::term::{Fault, Number};

pub(super) fn overflow() -> Fault {
    Fault::evaluation("float_overflow")
}

#[inline]
pub(super) fn of(number: &Number) -> Result<f64, Fault> {
    match number.to_float() {
        value if value.is_infinite() && !matches!(number, Number::Float(_)) => Err(overflow()),
        value => Ok(value),
    }
}

#[inline]
fn checked(result: f64, operands: [f64; 2]) -> Value {
    if result.is_finite() || operands.iter().any(|operand| operand.is_nan()) {
        Ok(result.into())
    } else if result.is_nan() {
        Err(undefined())
    } else if operands.iter().any(|operand| operand.is_infinite()) {
        Ok(result.into())
    } else {
        Err(overflow())
    }
}

pub(super) fn to_integer(function: Function, value: f64, strict: bool) -> Value {
    let whole = match function {
        Function::Truncate => value.trunc(),
        Function::Floor => value.floor(),
        Function::Ceiling => value.ceil(),
        // ISO rounds a half upwards, where SWI-Prolog rounds it away from zero.
        _ if strict && value.fract() == -0.5 => value.ceil(),
        _ => value.round(),
    };
    if whole.abs() < i64::MAX as f64 {
        return Ok(Number::Int(whole as i64));
    }
    IBig::try_from(whole).map(Number::from).map_err(|_| undefined())
}

pub(super) fn unary(function: Function, value: f64, strict: bool) -> Value {
    let is_refused =
        strict && value == 0.0 && matches!(function, Function::Log | Function::Log2 | Function::Log10);
    checked(unchecked_unary(function, value).filter(|_| !is_refused).ok_or_else(undefined)?, [value; 2])
}

/// For the functions whose result is a float, whatever their operand is.
#[inline(always)]
pub(super) fn unchecked_unary(function: Function, value: f64) -> Option<f64> {
    use Function::*;
    Some(match function {
        Float => value,
        IntegerPart => value.trunc(),
        FractionalPart => value.fract(),
        Sqrt => value.sqrt(),
        Exp => value.exp(),
        Log => value.ln(),
        Log2 => value.log2(),
        Log10 => value.log10(),
        Sin => value.sin(),
        Cos => value.cos(),
        Tan => value.tan(),
        Cot if value != 0.0 => value.tan().recip(),
        Asin => value.asin(),
        Acos => value.acos(),
        Atan => value.atan(),
        Acot => value.recip().atan(),
        Sinh => value.sinh(),
        Cosh => value.cosh(),
        Tanh => value.tanh(),
        // Those of `std` overflow on the way to a small result, and lose digits near 1 and -1.
        Asinh => libm::asinh(value),
        Acosh if value >= 1.0 => libm::acosh(value),
        Acosh => f64::NAN,
        Atanh => libm::atanh(value),
        Acoth => libm::atanh(value.recip()),
        Erf => libm::erf(value),
        Erfc => libm::erfc(value),
        LogGamma => libm::lgamma(value),
        _ => return None,
    })
}

#[inline]
pub(super) fn binary(function: Function, left: f64, right: f64, strict: bool) -> Value {
    use Function::*;
    match function {
        Divide if right == 0.0 && (left != 0.0 || strict) => Err(zero_divisor()),
        Power | IntPower if left == 0.0 && right < 0.0 => Err(inverse_of_zero(strict)),
        Atan2 if strict && left == 0.0 && right == 0.0 => Err(undefined()),
        LogBase if !(left > 0.0 && left != 1.0) => Err(undefined()),
        _ => checked(unchecked_binary(function, left, right).ok_or_else(undefined)?, [left, right]),
    }
}

#[inline(always)]
pub(super) fn unchecked_binary(function: Function, left: f64, right: f64) -> Option<f64> {
    use Function::*;
    Some(match function {
        Add => left + right,
        Subtract => left - right,
        Multiply => left * right,
        Divide => left / right,
        Power | IntPower => left.powf(right),
        Atan2 => left.atan2(right),
        LogBase => right.ln() / left.ln(),
        CopySign => left.copysign(right),
        NextToward if left < right => left.next_up(),
        NextToward if left > right => left.next_down(),
        NextToward => right,
        _ => return None,
    })
}

/// The error of zero to a negative power.
pub(super) fn inverse_of_zero(strict: bool) -> Fault {
    if strict { undefined() } else { zero_divisor() }
}
