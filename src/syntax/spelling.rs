//! How atoms, strings, numbers and numbered variables are spelt.

use std::fmt::Write;

use super::characters::{is_alphanumeric, is_printable, is_symbol, starts_name};
use super::literal::CONTROL_ESCAPES;
use crate::term::{Dialect, Number};

/// Whether `name` must be quoted to be read as one atom. `[]` is left to the caller.
pub fn needs_quotes(name: &str) -> bool {
    match name {
        "!" | ";" | "{}" => false,
        "" | "." => true,
        _ if name.starts_with(starts_name) => !name.chars().all(is_alphanumeric),
        _ => name.starts_with("/*") || !name.chars().all(is_symbol),
    }
}

pub fn write_quoted(out: &mut String, text: &str, quote: char, highest: char, dialect: Dialect) {
    out.push(quote);
    for character in text.chars() {
        if character == quote || character == '\\' {
            out.extend(['\\', character]);
        } else if is_printable(character) && character <= highest {
            out.push(character);
        } else if let Some(&(letter, _)) = CONTROL_ESCAPES.iter().find(|(_, meaning)| *meaning == character) {
            out.extend(['\\', letter]);
        } else if dialect == Dialect::Iso {
            out.push_str(&format!("\\{:o}\\", u32::from(character)));
        } else {
            out.push_str(&format!("\\x{:X}\\", u32::from(character)));
        }
    }
    out.push(quote);
}

pub fn write_number(out: &mut String, number: &Number) {
    // Writing to a string cannot fail.
    let _ = match number {
        Number::Int(value) => write!(out, "{value}"),
        Number::Big(value) => write!(out, "{value}"),
        Number::Ratio(value) => write!(out, "{}r{}", value.numerator(), value.denominator()),
        Number::Float(value) => return write_float(out, *value),
    };
}

/// Appends the fewest digits that read back as `value`, always with a point.
fn write_float(out: &mut String, value: f64) {
    if !value.is_finite() {
        return out.push_str(if value.is_nan() {
            "1.5NaN"
        } else if value > 0.0 {
            "1.0Inf"
        } else {
            "-1.0Inf"
        });
    }
    let is_plain = value == 0.0 || (1e-4..1e15).contains(&value.abs());
    let text = if is_plain { value.to_string() } else { format!("{value:e}") };
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, ""));
    out.extend([mantissa, if mantissa.contains('.') { "" } else { ".0" }]);
    if !is_plain {
        out.extend([if exponent.starts_with('-') { "e" } else { "e+" }, exponent]);
    }
}

/// The name of `'$VAR'(number)`: `A` to `Z`, then `A1`.
pub fn variable_name(number: usize) -> String {
    let letter = char::from(b'A' + (number % 26) as u8);
    if number < 26 { letter.into() } else { format!("{letter}{}", number / 26) }
}
