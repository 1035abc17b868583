//! Functions on fractions. A result that is whole is an integer.

use std::borrow::Cow;

use dashu_base::{Abs, BitTest, Sign, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::{RBig, Relaxed};

use super::integer::{PRODUCT_ROOM, saturated};
use super::{Evaluator, Function, Value, float, undefined, zero_divisor};
use crate::term::{Fault, Number, cost};

fn of(number: &Number) -> Result<Cow<'_, Relaxed>, Fault> {
    number.to_ratio().ok_or_else(|| Fault::type_error("rational", number.clone()))
}

/// The number with these parts, which have no common factor.
fn of_lowest_terms(numerator: IBig, denominator: UBig) -> Number {
    match denominator.is_one() {
        true => numerator.into(),
        false => Number::Ratio(Relaxed::from_parts(numerator, denominator).into()),
    }
}

/// Makes a float exact, or takes a fraction apart.
pub(super) fn convert(function: Function, number: &Number) -> Value {
    Ok(match (function, number) {
        (Function::Numerator, _) => of(number)?.numerator().clone().into(),
        (Function::Denominator, _) => IBig::from(of(number)?.denominator().clone()).into(),
        (_, Number::Float(value)) if value.is_infinite() => {
            return Err(Fault::evaluation("rational_overflow"));
        }
        (Function::Rationalize, Number::Float(value)) if value.fract() != 0.0 => {
            RBig::simplest_from_f64(*value).ok_or_else(undefined)?.into()
        }
        (_, Number::Float(value)) => RBig::try_from(*value).map_err(|_| undefined())?.into(),
        _ => number.clone(),
    })
}

impl Evaluator {
    /// The functions of one argument that stay exact.
    pub(super) fn on_fraction(&self, function: Function, value: &Relaxed) -> Option<Value> {
        let (over, under) = (value.numerator().bit_len(), value.denominator().bit_len());
        let compute: fn(&Relaxed) -> Number = match function {
            Function::Negate => return Some(Ok(Number::Ratio((-value).into()))),
            Function::Abs => return Some(Ok(Number::Ratio(value.clone().abs().into()))),
            Function::Signum => return Some(Ok(value.numerator().signum().into())),
            Function::Round => |value| value.round().into(),
            Function::Truncate | Function::IntegerPart => |value| value.trunc().into(),
            Function::Floor => |value| value.floor().into(),
            Function::Ceiling => |value| value.ceil().into(),
            Function::FractionalPart => |value| Number::Ratio(value.fract().into()),
            _ => return None,
        };
        Some(self.afford(cost::of_division, over, under).map(|()| compute(value)))
    }

    /// A sum, a difference, a product or a quotient.
    pub(super) fn on_ratios(&self, function: Function, first: &Number, second: &Number) -> Value {
        let (left, right, bits) = (&*of(first)?, &*of(second)?, first.bits() + second.bits());
        self.make_room(bits.saturating_mul(PRODUCT_ROOM))?;
        self.afford(cost::of_product, first.bits(), second.bits())?;
        let result = match function {
            Function::Add => left + right,
            Function::Subtract => left - right,
            Function::Multiply => left * right,
            _ if right.is_zero() => return Err(zero_divisor()),
            _ => left / right,
        };
        self.afford(cost::of_gcd, result.numerator().bit_len(), result.denominator().bit_len())?;
        Ok(result.canonicalize().into())
    }

    /// It is exact where the base is, and has such a root. The exponent is no float.
    pub(super) fn ratio_power(&self, base: &Number, exponent: &Number) -> Value {
        let power = of(exponent)?;
        let (count, degree) = (power.numerator(), power.denominator());
        let is_negative = base.compare(&Number::Int(0)).is_some_and(|order| order.is_lt());
        if is_negative && !degree.bit(0) {
            return Err(undefined());
        }
        let sign = if is_negative && count.bit(0) { Sign::Negative } else { Sign::Positive };
        if let Some(exact) = base.to_ratio()
            && let Some(over) = self.exact_root(exact.numerator().unsigned_abs(), degree)?
            && let Some(under) = self.exact_root(exact.denominator().clone(), degree)?
        {
            let [over, under] = if count.sign() == Sign::Negative { [under, over] } else { [over, under] };
            if under.is_zero() {
                return Err(zero_divisor());
            }
            let raised = |root: UBig| match root <= UBig::ONE && !count.is_zero() {
                true => Ok(root),
                false => self.raise(&root.into(), saturated(count)).map(IBig::unsigned_abs),
            };
            return Ok(of_lowest_terms(IBig::from_parts(sign, raised(over)?), raised(under)?));
        }
        let magnitude = float::binary(Function::Power, float::of(base)?.abs(), float::of(exponent)?, false)?;
        Ok((magnitude.to_float() * sign).into())
    }

    fn exact_root(&self, value: UBig, degree: &UBig) -> Result<Option<UBig>, Fault> {
        if degree.is_one() || value <= UBig::ONE {
            return Ok(Some(value));
        }
        let Some(degree) = usize::try_from(degree).ok().filter(|&degree| degree < value.bit_len()) else {
            return Ok(None);
        };
        // Newton's method takes steps in proportion to the degree before it closes in.
        let cost = cost::of_digits(value.bit_len())
            .saturating_mul(degree.saturating_add(64).try_into().unwrap_or(u32::MAX));
        self.watch.afford(cost)?;
        let root = value.nth_root(degree);
        Ok((root.pow(degree) == value).then_some(root))
    }
}
