//! Functions on integers of any size. Each one that can grow asks for room before it computes.

use std::borrow::Cow;
use std::time::Duration;

use dashu_base::{BitTest, DivRem, Gcd, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig, Word};

use super::{Evaluator, Function, Value, float, undefined, zero_divisor};
use crate::term::cost::{self, LONG_BITS, system_has};
use crate::term::{Fault, Number};

/// A multiplication needs this many times the room of its product, for its operands and working space.
pub(super) const PRODUCT_ROOM: usize = 4;
/// The system is asked before a result takes more than this.
const UNASKED_BYTES: usize = 4 << 20;

/// The result on machine words, or `None` if it overflows, is an error, or needs the general path.
#[inline(always)]
pub fn on_words(function: Function, left: i64, right: i64) -> Option<i64> {
    use Function::*;
    match function {
        Add => left.checked_add(right),
        Subtract => left.checked_sub(right),
        Multiply => left.checked_mul(right),
        IntDivide => left.checked_div(right),
        Rem => left.checked_rem(right),
        Mod if right > 0 => left.checked_rem_euclid(right),
        FloorDivide if right > 0 => left.checked_div_euclid(right),
        BitAnd => Some(left & right),
        BitOr => Some(left | right),
        BitXor => Some(left ^ right),
        ShiftLeft if (0..64).contains(&right) => i64::try_from(i128::from(left) << right).ok(),
        ShiftRight if right >= 0 => Some(left >> right.min(63)),
        Min => Some(left.min(right)),
        Max => Some(left.max(right)),
        IntPower => left.checked_pow(u32::try_from(right).ok()?),
        _ => None,
    }
}

/// A big integer is borrowed, and a word needs no allocation.
#[inline]
pub(super) fn of(number: &Number) -> Result<Cow<'_, IBig>, Fault> {
    match number {
        Number::Int(value) => Ok(Cow::Owned(IBig::from(*value))),
        Number::Big(value) => Ok(Cow::Borrowed(value)),
        Number::Ratio(_) | Number::Float(_) => Err(Fault::type_error("integer", number.clone())),
    }
}

/// An integer no less than `least`, which is 0 or 1.
pub(super) fn at_least(least: u8, number: &Number) -> Result<UBig, Fault> {
    let domain = if least == 0 { "not_less_than_zero" } else { "not_less_than_one" };
    let natural = UBig::try_from(of(number)?.into_owned()).ok().filter(|value| *value >= UBig::from(least));
    natural.ok_or_else(|| Fault::domain(domain, number.clone()))
}

pub(super) fn count_bits(function: Function, number: &Number) -> Value {
    let count = match function {
        Function::Msb => at_least(1, number)?.bit_len() - 1,
        Function::Lsb => at_least(1, number)?.trailing_zeros().unwrap_or(0),
        _ => at_least(0, number)?.count_ones(),
    };
    Ok(Number::Int(count as i64))
}

fn bits(value: &IBig) -> usize {
    let (_, words) = value.as_sign_words();
    words.last().map_or(0, |top| words.len() * Word::BITS as usize - top.leading_zeros() as usize)
}

/// The magnitude as a count of bits or steps; the largest count if it is more.
pub(super) fn saturated(value: &IBig) -> usize {
    usize::try_from(value.unsigned_abs()).unwrap_or(usize::MAX)
}

impl Evaluator {
    pub(super) fn make_room(&self, bits: usize) -> Result<(), Fault> {
        if bits < LONG_BITS {
            Ok(())
        } else if bits / 8 > self.max_bytes
            || bits == usize::MAX
            || bits / 8 > UNASKED_BYTES && !system_has([bits / 8; 3])
        {
            Err(Fault::memory())
        } else {
            self.poll()
        }
    }

    /// An operation of `dashu`'s cannot be stopped, so one that would outlast a time limit is not begun.
    #[inline]
    pub(super) fn afford(
        &self,
        cost: fn(usize, usize) -> Duration,
        left: usize,
        right: usize,
    ) -> Result<(), Fault> {
        if left.max(right) < LONG_BITS { Ok(()) } else { self.watch.afford(cost(left, right)) }
    }

    pub(super) fn on_integers(&self, function: Function, first: &Number, second: &Number) -> Value {
        use Function::*;
        let (left, right) = (&*of(first)?, &*of(second)?);
        let has_wrong_sign = |remainder: &IBig| !remainder.is_zero() && remainder.sign() != right.sign();
        match function {
            IntDivide | Rem | Mod | FloorDivide => self.afford(cost::of_division, bits(left), bits(right))?,
            Gcd | Lcm => self.afford(cost::of_gcd, bits(left), bits(right))?,
            _ => {}
        }
        Ok(Number::from(match function {
            Add => left + right,
            Subtract => left - right,
            Multiply => self.multiply(left, right)?,
            IntDivide | Rem | Mod | FloorDivide if right.is_zero() => return Err(zero_divisor()),
            IntDivide => left / right,
            Rem => left % right,
            Mod => match left % right {
                remainder if has_wrong_sign(&remainder) => remainder + right,
                remainder => remainder,
            },
            FloorDivide => {
                let (quotient, remainder) = left.div_rem(right);
                quotient - u8::from(has_wrong_sign(&remainder))
            }
            BitAnd => left & right,
            BitOr => left | right,
            BitXor => left ^ right,
            ShiftLeft | ShiftRight if left.is_zero() => IBig::ZERO,
            ShiftLeft | ShiftRight if (function == ShiftLeft) == (right.sign() == Sign::Positive) => {
                self.make_room(bits(left).saturating_add(saturated(right)))?;
                left << saturated(right)
            }
            ShiftLeft | ShiftRight => left >> saturated(right).min(bits(left) + 1),
            Gcd | Lcm if left.is_zero() && right.is_zero() => IBig::ZERO,
            Gcd => left.gcd(right).into(),
            Lcm => self.multiply(&(left / left.gcd(right)), right)?.unsigned_abs().into(),
            GetBit => at_least(0, first)?.bit(saturated(&at_least(0, second)?.into())).into(),
            _ => return Err(undefined()),
        }))
    }

    fn multiply(&self, left: &IBig, right: &IBig) -> Result<IBig, Fault> {
        self.make_room(bits(left).saturating_add(bits(right)).saturating_mul(PRODUCT_ROOM))?;
        self.afford(cost::of_product, bits(left), bits(right)).map(|()| left * right)
    }

    /// `/` gives a float, except that outside ISO an exact quotient stays an integer.
    pub(super) fn divide_integers(&self, dividend: &Number, divisor: &Number) -> Value {
        let (left, right) = (&*of(dividend)?, &*of(divisor)?);
        if right.is_zero() {
            return Err(zero_divisor());
        }
        self.afford(cost::of_division, bits(left), bits(right))?;
        let (quotient, remainder) = left.div_rem(right);
        if !self.is_strict() && remainder.is_zero() {
            return Ok(quotient.into());
        }
        let excess = bits(left) as i64 - bits(right) as i64;
        if bits(left).max(bits(right)) < f64::MAX_EXP as usize {
            return Ok((dividend.to_float() / divisor.to_float()).into());
        } else if excess > 64 {
            return Ok(float::of(&quotient.into())?.into());
        }
        // Operands beyond the range of floats may still have a quotient within it.
        let scale = (64 - excess).min(2000) as i32;
        let scaled = ((left << scale as usize) / right).to_f64().value();
        Ok((scaled / 2_f64.powi(scale / 2) / 2_f64.powi(scale - scale / 2)).into())
    }

    pub(super) fn integer_power(&self, base: &Number, exponent: &Number) -> Value {
        let (factor, count) = (of(base)?, of(exponent)?);
        let is_inverse = count.sign() == Sign::Negative;
        match base {
            _ if count.is_zero() => Ok(Number::Int(1)),
            Number::Int(0) if is_inverse => Err(float::inverse_of_zero(self.is_strict())),
            Number::Int(-1) if !count.bit(0) => Ok(Number::Int(1)),
            Number::Int(-1..=1) => Ok(base.clone()),
            _ if is_inverse && self.is_strict() => Err(Fault::type_error("float", base.clone())),
            _ if is_inverse => Ok(base.to_float().powf(exponent.to_float()).into()),
            _ => self.raise(&factor, saturated(&count)).map(Number::from),
        }
    }

    /// Square and multiply, with the factors of two left to a single shift.
    pub(super) fn raise(&self, base: &IBig, exponent: usize) -> Result<IBig, Fault> {
        let twos = base.trailing_zeros().unwrap_or(0);
        let odd = base >> twos;
        let odd_bits = odd.to_f64().value().abs().log2().min(bits(&odd) as f64);
        self.make_room(((odd_bits * PRODUCT_ROOM as f64 + twos as f64) * exponent as f64) as usize)?;
        let mut power = IBig::ONE;
        for place in (0..exponent.bit_len()).rev() {
            self.afford(cost::of_product, bits(&power), bits(&power))?;
            power = power.sqr().into();
            if exponent.bit(place) {
                self.afford(cost::of_product, bits(&power), bits(&odd))?;
                power *= &odd;
            }
        }
        Ok(power << (twos * exponent))
    }
}
