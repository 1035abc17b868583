//! The linear operations on big integers, done on the words of their magnitudes, least first.
//!
//! Making a big number of each operand and unmaking the result would cost more than these do.

use std::cmp::Ordering;

use super::Function;

/// Within a run of this many words the carry stays in the processor's flag.
const RUN: usize = 8;
/// The most words of the shorter factor in a product.
const SHORT_FACTOR: usize = 4;

/// An integer. Its magnitude has at least one word, and no needless one.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub is_negative: bool,
    pub magnitude: &'a [u64],
}

fn compare_magnitudes(left: &[u64], right: &[u64]) -> Ordering {
    left.len().cmp(&right.len()).then_with(|| left.iter().rev().cmp(right.iter().rev()))
}

/// Adds or subtracts `short`, by `step`, and writes one word more than `long` has.
#[inline(never)]
fn ripple(long: &[u64], short: &[u64], result: &mut [u64], step: impl Fn(u64, u64, bool) -> (u64, bool)) {
    let ((long_runs, _), (short_runs, _)) = (long.as_chunks::<RUN>(), short.as_chunks::<RUN>());
    let mut carry = false;
    for ((left, right), run) in long_runs.iter().zip(short_runs).zip(result.as_chunks_mut::<RUN>().0) {
        for index in 0..RUN {
            (run[index], carry) = step(left[index], right[index], carry);
        }
    }
    for index in short_runs.len() * RUN..long.len() {
        (result[index], carry) = step(long[index], short.get(index).copied().unwrap_or(0), carry);
    }
    result[long.len()] = carry.into();
}

/// Writes as many words as both have.
#[inline(never)]
fn multiply(long: &[u64], short: &[u64], product: &mut [u64]) {
    let mut high = 0;
    for (word, &own) in product.iter_mut().zip(long) {
        (*word, high) = own.carrying_mul(short[0], high);
    }
    product[long.len()] = high;
    for (place, &factor) in short.iter().enumerate().skip(1) {
        high = 0;
        for (word, &own) in product[place..].iter_mut().zip(long) {
            (*word, high) = own.carrying_mul_add(factor, high, *word);
        }
        product[place + long.len()] = high;
    }
}

/// `divisor` is below 2^62, which keeps each sum within 128 bits.
fn remainder(long: &[u64], divisor: u64) -> u64 {
    let divisor = u128::from(divisor);
    let one_word = ((1 << 64) % divisor) as u64;
    let two_words = ((u128::from(one_word) << 64) % divisor) as u64;
    let times = |word: u64, factor: u64| u128::from(word) * u128::from(factor);
    let fold = |sum: u128, &word: &u64| {
        times((sum >> 64) as u64, two_words) + times(sum as u64, one_word) + u128::from(word)
    };
    (long.iter().rfold(0, fold) % divisor) as u64
}

fn on_i128(function: Function, left: i128, right: i128) -> Option<i128> {
    match function {
        Function::Add => left.checked_add(right),
        Function::Subtract => left.checked_sub(right),
        Function::Multiply => left.checked_mul(right),
        Function::IntDivide => left.checked_div(right),
        Function::Mod if right > 0 => left.checked_rem_euclid(right),
        Function::BitAnd => Some(left & right),
        Function::BitXor => Some(left ^ right),
        Function::ShiftRight => left.checked_shr(right.try_into().ok()?),
        _ => None,
    }
}

impl Words<'_> {
    #[inline(always)]
    pub fn as_i128(self) -> Option<i128> {
        let magnitude = match *self.magnitude {
            [low] => i128::from(low),
            [low, high] => i128::try_from(u128::from(high) << 64 | u128::from(low)).ok()?,
            _ => return None,
        };
        Some(if self.is_negative { -magnitude } else { magnitude })
    }

    pub fn compare(self, other: Words) -> Ordering {
        let order = compare_magnitudes(self.magnitude, other.magnitude);
        other.is_negative.cmp(&self.is_negative).then(if self.is_negative { order.reverse() } else { order })
    }

    /// The result, made in `room`, if this is one of the linear cases.
    #[inline]
    pub fn apply<'r>(self, function: Function, other: Words, room: &'r mut Vec<u64>) -> Option<Words<'r>> {
        let (left, right) = (self.magnitude, other.magnitude);
        let mut length = left.len() + right.len();
        if room.len() < length {
            room.resize(length, 0);
        }
        let narrow =
            self.as_i128().zip(other.as_i128()).and_then(|(left, right)| on_i128(function, left, right));
        let is_negative = match (function, left, right) {
            _ if let Some(value) = narrow => {
                (room[0], room[1], length) =
                    (value.unsigned_abs() as u64, (value.unsigned_abs() >> 64) as u64, 2);
                value < 0
            }
            (Function::Add | Function::Subtract, ..) => {
                let takes_away = other.is_negative != (function == Function::Subtract);
                let is_swapped = compare_magnitudes(left, right).is_lt();
                let (long, short) = if is_swapped { (right, left) } else { (left, right) };
                length = long.len() + 1;
                if takes_away == self.is_negative {
                    ripple(long, short, room, u64::carrying_add);
                } else {
                    ripple(long, short, room, u64::borrowing_sub);
                }
                if is_swapped { takes_away } else { self.is_negative }
            }
            (Function::Multiply, long, short) | (Function::Multiply, short, long)
                if short.len() <= long.len().min(SHORT_FACTOR) =>
            {
                multiply(long, short, room);
                self.is_negative != other.is_negative
            }
            _ if self.is_negative || other.is_negative => return None,
            (Function::Mod | Function::Rem, _, &[divisor @ 1..0x4000_0000_0000_0000]) => {
                (room[0], length) = (remainder(left, divisor), 1);
                false
            }
            (Function::BitAnd, _, &[mask]) => {
                (room[0], length) = (left[0] & mask, 1);
                false
            }
            (Function::ShiftRight, _, &[bits @ ..64]) => {
                let above = left[1..].iter().chain(&[0]);
                for ((word, &low), &high) in room.iter_mut().zip(left).zip(above) {
                    *word = ((u128::from(high) << 64 | u128::from(low)) >> bits) as u64;
                }
                length = left.len();
                false
            }
            _ => return None,
        };
        let top = room[..length].iter().rposition(|&word| word != 0);
        Some(Words { is_negative: is_negative && top.is_some(), magnitude: &room[..=top.unwrap_or(0)] })
    }
}
