//! The values of numbers and of quoted text.

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::error::Problem;
use crate::term::{Dialect, Number};

/// The escapes that are one letter in both dialects.
pub const CONTROL_ESCAPES: [(char, char); 7] =
    [('a', '\x07'), ('b', '\x08'), ('t', '\t'), ('n', '\n'), ('v', '\x0b'), ('f', '\x0c'), ('r', '\r')];

fn digit_count(text: &str, radix: u32) -> usize {
    text.bytes().take_while(|&byte| char::from(byte).is_digit(radix)).count()
}

/// The escape that follows a backslash: its character, unless it stands for nothing, and its length.
pub fn escape(text: &str, dialect: Dialect) -> Option<(Option<char>, usize)> {
    let is_iso = dialect == Dialect::Iso;
    let code = |digits: &str, radix| char::from_u32(u32::from_str_radix(digits, radix).ok()?);
    let numeric = |start: usize, radix| {
        let end = start + digit_count(&text[start..], radix);
        let is_closed = text[end..].starts_with('\\');
        let character = code(&text[start..end], radix).filter(|_| is_closed || !is_iso)?;
        Some((Some(character), end + usize::from(is_closed)))
    };
    let fixed = |count: usize| {
        let digits = text.get(1..=count).filter(|digits| digit_count(digits, 16) == count)?;
        Some((Some(code(digits, 16)?), 1 + count))
    };
    let first = text.chars().next()?;
    match first {
        '\\' | '\'' | '"' | '`' => Some((Some(first), 1)),
        '\n' if is_iso => Some((None, 1)),
        '\r' if is_iso && text.starts_with("\r\n") => Some((None, 2)),
        '0'..='7' => numeric(0, 8),
        'x' => numeric(1, 16),
        '\n' | '\r' if !is_iso => {
            let next_line = text.strip_prefix("\r\n").unwrap_or(&text[1..]);
            Some((None, text.len() - next_line.trim_start_matches([' ', '\t']).len()))
        }
        'c' if !is_iso => Some((None, text.len() - text[1..].trim_start().len())),
        'e' if !is_iso => Some((Some('\x1b'), 1)),
        's' if !is_iso => Some((Some(' '), 1)),
        'u' if !is_iso => fixed(4),
        'U' if !is_iso => fixed(8),
        _ => CONTROL_ESCAPES
            .iter()
            .find(|(letter, _)| *letter == first)
            .map(|&(_, meaning)| (Some(meaning), 1)),
    }
}

/// The content of a whole quoted token, using `buffer` if need be; or a fault and its offset in the token.
pub fn unquote<'a>(
    token: &'a str,
    dialect: Dialect,
    buffer: &'a mut String,
) -> Result<&'a str, (Problem, usize)> {
    let (quote, content) = (token.as_bytes()[0], &token[1..token.len() - 1]);
    let is_special = |byte: u8| byte == quote || byte == b'\\' || byte.is_ascii_control();
    let mut rest = content;
    buffer.clear();
    while let Some(at) = rest.bytes().position(is_special) {
        buffer.push_str(&rest[..at]);
        let offset = token.len() - 1 - rest.len() + at;
        let (character, length) = match rest.as_bytes()[at] {
            b'\\' => escape(&rest[at + 1..], dialect).ok_or((Problem::BadEscape, offset))?,
            byte if byte == quote => (Some(quote.into()), 1),
            _ if dialect == Dialect::Iso => return Err((Problem::IllegalCharacter, offset)),
            b'\r' if rest[at..].starts_with("\r\n") => (Some('\n'), 1),
            byte => (Some(byte.into()), 0),
        };
        buffer.extend(character);
        rest = rest.get(at + 1 + length..).unwrap_or_default();
    }
    if rest.len() == content.len() {
        return Ok(content);
    }
    buffer.push_str(rest);
    Ok(buffer)
}

/// The number at the start of `text`, which starts with a digit, and its length. `None` is too large a float,
/// or a fraction over zero.
#[inline]
pub fn number(text: &str, dialect: Dialect) -> (Option<Number>, usize) {
    let (digits, rest) = text.split_at(digit_count(text, 10));
    let radix = match (digits, rest.as_bytes().first()) {
        ("0", Some(b'\'')) => match character_code(&rest[1..], dialect) {
            Some((character, length)) => return (Some(Number::Int(u32::from(character).into())), 2 + length),
            None => None,
        },
        ("0", Some(b'b')) => Some(2),
        ("0", Some(b'o')) => Some(8),
        ("0", Some(b'x')) => Some(16),
        (_, Some(b'\'')) if dialect == Dialect::Everyday => digits.parse().ok(),
        (_, Some(b'.' | b'e' | b'E')) => match float(text, digits.len(), dialect) {
            Some(float) => return float,
            None => None,
        },
        _ => None,
    };
    let marked =
        radix.filter(|radix| (2..=36).contains(radix)).map(|radix| (radix, digit_count(&rest[1..], radix)));
    match marked {
        Some((radix, plain @ 1..)) => {
            let (value, length) = integer(&rest[1..], plain, radix, dialect);
            (value, digits.len() + 1 + length)
        }
        _ => match integer(text, digits.len(), 10, dialect) {
            (Some(whole), length) if dialect == Dialect::Everyday && text[length..].starts_with('r') => {
                fraction(whole, length, &text[length + 1..])
            }
            plain => plain,
        },
    }
}

/// The number that starts with an integer of `length` and an `r`, which `rest` follows.
#[cold]
fn fraction(numerator: Number, length: usize, rest: &str) -> (Option<Number>, usize) {
    let plain @ 1.. = digit_count(rest, 10) else { return (Some(numerator), length) };
    let (denominator, more) = integer(rest, plain, 10, Dialect::Everyday);
    let denominator = denominator.and_then(|number| number.to_big()).filter(|value| !value.is_zero());
    let value =
        numerator.to_big().zip(denominator).map(|(over, under)| RBig::from_parts_signed(over, under).into());
    (value, length + 1 + more)
}

/// The character after `0'`, and its length.
fn character_code(text: &str, dialect: Dialect) -> Option<(char, usize)> {
    match text.chars().next()? {
        '\\' => escape(&text[1..], dialect).and_then(|(character, length)| Some((character?, 1 + length))),
        '\'' if text.starts_with("''") => Some(('\'', 2)),
        '\'' | '\0'..' ' if dialect == Dialect::Iso => None,
        character => Some((character, character.len_utf8())),
    }
}

/// The integer that starts with `plain` digits, and its length with any further groups.
#[inline(always)]
fn integer(text: &str, plain: usize, radix: u32, dialect: Dialect) -> (Option<Number>, usize) {
    let mut length = plain;
    while dialect == Dialect::Everyday
        && let Some(after) = text[length..].strip_prefix(['_', ' '])
    {
        // Only thousands are set apart by a space, so that `[1 2]` stays a mistake.
        let group = digit_count(after, radix);
        if group == 0 || (text[length..].starts_with(' ') && (group != 3 || radix != 10 || plain > 3)) {
            break;
        }
        length += 1 + group;
    }
    let value = i64::from_str_radix(&text[..length], radix).map(Number::Int).or_else(|_| {
        UBig::from_str_radix(&text[..length].replace(['_', ' '], ""), radix).map(|big| IBig::from(big).into())
    });
    (value.ok(), length)
}

/// The float whose whole part is `text[..whole]`, if there is one.
fn float(text: &str, whole: usize, dialect: Dialect) -> Option<(Option<Number>, usize)> {
    let fraction = text[whole..].strip_prefix('.').map_or(0, |rest| digit_count(rest, 10));
    let mut length = if fraction > 0 { whole + 1 + fraction } else { whole };
    if dialect == Dialect::Everyday {
        for (spelling, value) in [("1.0Inf", f64::INFINITY), ("1.5NaN", f64::NAN)] {
            if text.starts_with(spelling) {
                return Some((Some(Number::Float(value)), spelling.len()));
            }
        }
    } else if fraction == 0 {
        return None;
    }
    if let Some(exponent) = text[length..].strip_prefix(['e', 'E']) {
        let unsigned = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
        if let count @ 1.. = digit_count(unsigned, 10) {
            length = text.len() - unsigned.len() + count;
        }
    }
    let value = || text[..length].parse().ok().filter(|value: &f64| value.is_finite()).map(Number::Float);
    (length > whole).then(|| (value(), length))
}

pub fn negated(number: &Number) -> Number {
    match number {
        Number::Int(value) => value.checked_neg().map_or_else(|| (-IBig::from(*value)).into(), Number::Int),
        Number::Big(value) => (-value).into(),
        Number::Ratio(value) => Number::Ratio((-&**value).into()),
        Number::Float(value) => Number::Float(-value),
    }
}
