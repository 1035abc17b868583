//! Numbers as `format/2` shows them.

use dashu_base::{Abs, BitTest, DivRem, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::Relaxed;

use crate::term::Number;

/// No float has a digit other than 0 this far from its point.
const EXACT_PLACES: usize = 1100;

/// `value` divided by ten to the `places`, with its whole part in groups of a size, set apart by a mark.
pub(super) fn decimal(value: &IBig, places: usize, grouping: Option<(usize, char)>) -> String {
    let signed = value.to_string();
    if places == 0 && grouping.is_none() {
        return signed;
    }
    let digits = signed.trim_start_matches('-');
    let (whole, fraction) = digits.split_at(digits.len().saturating_sub(places));
    let mut text = String::with_capacity(2 * signed.len() + places);
    text.push_str(&signed[..signed.len() - digits.len()]);
    text.extend(whole.is_empty().then_some('0'));
    for (index, digit) in whole.char_indices() {
        let mark = grouping.filter(|&(size, _)| index > 0 && (whole.len() - index).is_multiple_of(size));
        text.extend(mark.map(|(_, mark)| mark));
        text.push(digit);
    }
    text.extend((places > 0).then_some('.'));
    text.extend(std::iter::repeat_n('0', places - fraction.len()));
    text + fraction
}

fn zeros_beyond_exact(places: usize) -> String {
    "0".repeat(places.saturating_sub(EXACT_PLACES))
}

/// The magnitude of `value` times ten to the `power`.
fn shifted(value: &Relaxed, power: i64) -> Relaxed {
    let scale = Relaxed::from(UBig::from(10_u8).pow(power.unsigned_abs() as usize));
    (if power < 0 { value / scale } else { value * scale }).abs()
}

fn sign_of(value: &IBig) -> &'static str {
    if *value < IBig::ZERO { "-" } else { "" }
}

/// As C's `%f`, but exact for an integer of any size, and for a fraction.
pub(super) fn fixed(number: &Number, places: usize) -> String {
    if let Number::Ratio(value) = number {
        return sign_of(value.numerator()).to_owned()
            + &decimal(&shifted(value, places as i64).round(), places, None);
    }
    match (number.to_big(), number.to_float()) {
        (Some(whole), _) if places == 0 => whole.to_string(),
        (Some(whole), _) => format!("{whole}.{}", "0".repeat(places)),
        (None, value) if !value.is_finite() => value.to_string().to_lowercase(),
        (None, value) => format!("{value:.*}{}", places.min(EXACT_PLACES), zeros_beyond_exact(places)),
    }
}

/// The digits and the exponent of a finite number.
fn scientific_parts(number: &Number, places: usize) -> (String, i64) {
    if let Some(whole) = number.to_big() {
        return scientific_parts_of_integer(&whole, places);
    }
    if let Number::Ratio(value) = number {
        let length = |magnitude: &UBig| magnitude.ilog(&UBig::from(10_u8)) as i64;
        let guess = length(&value.numerator().unsigned_abs()) - length(value.denominator());
        let exponent = guess - i64::from(shifted(value, -guess) < Relaxed::ONE);
        let digits = shifted(value, places as i64 - exponent).round() * value.sign();
        let (text, found) = scientific_parts_of_integer(&digits, places);
        return (text, exponent + found - places as i64);
    }
    let text = format!("{:.*e}", places.min(EXACT_PLACES), number.to_float());
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    (digits.to_owned() + &zeros_beyond_exact(places), exponent.parse().unwrap_or_default())
}

/// A half is rounded to an even digit, as it is in a float.
fn scientific_parts_of_integer(whole: &IBig, places: usize) -> (String, i64) {
    let (magnitude, ten) = (whole.unsigned_abs(), UBig::from(10_u8));
    let length = if magnitude.is_zero() { 1 } else { magnitude.ilog(&ten) + 1 };
    let dropped = (length - 1).saturating_sub(places);
    let unit = ten.pow(dropped);
    let (kept, rest) = magnitude.div_rem(&unit);
    let rounds_up = rest * 2_u8 + u8::from(kept.bit(0)) > unit;
    let mut digits = (kept + u8::from(rounds_up)).to_string();
    let exponent = (digits.len() - 1 + dropped) as i64;
    digits.truncate(places.saturating_add(1));
    let (first, fraction) = digits.split_at(1);
    let (sign, point) = (sign_of(whole), if places > 0 { "." } else { "" });
    (format!("{sign}{first}{point}{fraction}{}", "0".repeat(places - fraction.len())), exponent)
}

/// As C's `%e`, but exact for an integer of any size.
pub(super) fn scientific(number: impl Into<Number>, places: usize) -> String {
    match number.into() {
        Number::Float(value) if !value.is_finite() => fixed(&value.into(), 0),
        number => {
            let (digits, exponent) = scientific_parts(&number, places);
            format!("{digits}e{exponent:+03}")
        }
    }
}

/// As C's `%g`, but exact for an integer of any size.
pub(super) fn general(number: impl Into<Number>, significant: usize) -> String {
    let number = number.into();
    let most_digits = if let Number::Big(whole) = &number { whole.bit_len() } else { EXACT_PLACES };
    let places = significant.clamp(1, most_digits) - 1;
    let trimmed = |digits: &str| {
        if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits }
            .to_owned()
    };
    match scientific_parts(&number, places) {
        (digits, exponent) if exponent < -4 || exponent > places as i64 => {
            format!("{}e{exponent:+03}", trimmed(&digits))
        }
        (_, exponent) => trimmed(&fixed(&number, (places as i64 - exponent) as usize)),
    }
}
