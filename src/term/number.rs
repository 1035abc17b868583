//! Numbers as values, and their boxed form in cells.

use std::borrow::Cow;
use std::cmp::Ordering;

use dashu_int::{IBig, Sign, UBig, Word};
use dashu_ratio::{RBig, Relaxed};

use super::{Home, Tagged};

/// A number outside any term.
#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    Int(i64),
    /// Never a value that fits `Int`: make one with `Number::from`.
    Big(IBig),
    /// In lowest terms, and never whole: make one with `Number::from`. As an `RBig` it would be reduced again each
    /// time that it left a box.
    Ratio(Box<Relaxed>),
    Float(f64),
}

impl Number {
    /// The value of an integer of either size.
    pub fn to_big(&self) -> Option<IBig> {
        match self {
            Number::Int(value) => Some(IBig::from(*value)),
            Number::Big(value) => Some(value.clone()),
            Number::Ratio(_) | Number::Float(_) => None,
        }
    }

    /// The value of anything but a float.
    pub fn to_ratio(&self) -> Option<Cow<'_, Relaxed>> {
        match self {
            Number::Ratio(value) => Some(Cow::Borrowed(value)),
            _ => self.to_big().map(|whole| Cow::Owned(whole.into())),
        }
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Number::Int(_) | Number::Big(_))
    }

    /// About how long its magnitude is, or its two together.
    pub fn bits(&self) -> usize {
        let words = match self {
            Number::Big(value) => value.as_sign_words().1.len(),
            Number::Ratio(value) => {
                value.numerator().as_sign_words().1.len() + value.denominator().as_words().len()
            }
            _ => return 64,
        };
        words * Word::BITS as usize
    }

    /// The nearest float; an infinity for too large an integer.
    pub fn to_float(&self) -> f64 {
        match self {
            Number::Int(value) => *value as f64,
            Number::Big(value) => value.to_f64().value(),
            Number::Ratio(value) => value.to_f64().value(),
            Number::Float(value) => *value,
        }
    }

    /// The order that arithmetic sees, or `None` beside a NaN. To compare with a float, a fraction is rounded and
    /// an integer is not.
    pub fn compare(&self, other: &Number) -> Option<Ordering> {
        match (self, other) {
            (Number::Ratio(_), Number::Float(_)) | (Number::Float(_), Number::Ratio(_))
                if self.to_float().is_finite() && other.to_float().is_finite() =>
            {
                self.to_float().partial_cmp(&other.to_float())
            }
            _ => self.compare_exactly(other),
        }
    }

    pub fn compare_exactly(&self, other: &Number) -> Option<Ordering> {
        match (self, other) {
            (Number::Int(left), Number::Int(right)) => Some(left.cmp(right)),
            (Number::Float(left), Number::Float(right)) => left.partial_cmp(right),
            (Number::Float(_), _) => other.compare_exactly(self).map(Ordering::reverse),
            (_, Number::Float(right)) if right.is_infinite() => 0.0.partial_cmp(right),
            (_, Number::Float(right)) => match self.to_float().partial_cmp(right)? {
                Ordering::Equal => Some((*self.to_ratio()?).cmp(&Relaxed::try_from(*right).ok()?)),
                order => Some(order),
            },
            (Number::Big(left), Number::Big(right)) => Some(left.cmp(right)),
            _ if self.is_integer() && other.is_integer() => Some(self.to_big()?.cmp(&other.to_big()?)),
            _ => Some(self.to_ratio()?.cmp(&other.to_ratio()?)),
        }
    }

    /// The cell of a number that needs no box.
    #[inline]
    pub fn as_cell<H: Home>(&self) -> Option<Tagged<H>> {
        if let Number::Int(value) = self { Tagged::int(*value) } else { None }
    }

    /// Hands `store` the header and the raw words of this number's box.
    pub fn with_box<H: Home, T>(&self, store: impl FnOnce(Tagged<H>, &[u64]) -> T) -> T {
        match self {
            Number::Int(value) => store(Tagged::big_header(1, *value < 0), &[value.unsigned_abs()]),
            Number::Float(value) => store(Tagged::FLOAT_HEADER, &[value.to_bits()]),
            Number::Big(value) => {
                let (sign, words) = value.as_sign_words();
                let words = wide_words(words);
                store(Tagged::big_header(words.len(), sign == Sign::Negative), &words)
            }
            Number::Ratio(value) => {
                let (header, words) = ratio_box(value);
                store(header, &words)
            }
        }
    }

    /// The value in the box of an integer or a fraction.
    pub(super) fn of_box<H: Home>(header: Tagged<H>, words: &[u64]) -> Number {
        let sign = if header.heads_negative() { Sign::Negative } else { Sign::Positive };
        let signed = |words| IBig::from_parts(sign, magnitude_of(words));
        if header.heads_integer() {
            return signed(words).into();
        }
        let (numerator, denominator) = words[1..].split_at(words[0] as usize);
        Number::Ratio(Relaxed::from_parts(signed(numerator), magnitude_of(denominator)).into())
    }
}

#[cold]
fn ratio_box<H: Home>(value: &Relaxed) -> (Tagged<H>, Vec<u64>) {
    let (sign, numerator) = value.numerator().as_sign_words();
    let (numerator, denominator) = (wide_words(numerator), wide_words(value.denominator().as_words()));
    let words = [&[numerator.len() as u64], &*numerator, &*denominator].concat();
    (Tagged::ratio_header(words.len(), sign == Sign::Negative), words)
}

/// A magnitude in the 64-bit words of a box. Those of `dashu` are as wide as an address.
fn wide_words(words: &[Word]) -> Cow<'_, [u64]> {
    cfg_select! {
        target_pointer_width = "64" => Cow::Borrowed(words),
        _ => words.chunks(2).map(|pair| pair.iter().rfold(0, |high, &low| high << 32 | u64::from(low))).collect(),
    }
}

/// The magnitude that has these 64-bit words, the lowest first.
pub fn magnitude_of(words: &[u64]) -> UBig {
    cfg_select! {
        target_pointer_width = "64" => UBig::from_words(words),
        _ => UBig::from_words(&Vec::from_iter(words.iter().flat_map(|&word| [word as Word, (word >> 32) as Word]))),
    }
}

impl From<IBig> for Number {
    fn from(value: IBig) -> Number {
        i64::try_from(&value).map_or(Number::Big(value), Number::Int)
    }
}

impl From<RBig> for Number {
    fn from(value: RBig) -> Number {
        if value.is_int() { value.into_parts().0.into() } else { Number::Ratio(value.relax().into()) }
    }
}

impl From<i64> for Number {
    fn from(value: i64) -> Number {
        Number::Int(value)
    }
}

impl From<f64> for Number {
    fn from(value: f64) -> Number {
        Number::Float(value)
    }
}
