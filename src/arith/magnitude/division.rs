//! Quotients and remainders.

use super::long_division::{Divisor, LEAST_BY_STRIPS, divide_by_words};
use super::sum::trimmed;

/// `divisor` is below 2^62, which keeps each sum within 128 bits.
pub fn remainder(long: &[u64], divisor: u64) -> u64 {
    let divisor = u128::from(divisor);
    let one_word = ((1 << 64) % divisor) as u64;
    let two_words = ((u128::from(one_word) << 64) % divisor) as u64;
    let times = |word: u64, factor: u64| u128::from(word) * u128::from(factor);
    let fold = |sum: u128, &word: &u64| {
        times((sum >> 64) as u64, two_words) + times(sum as u64, one_word) + u128::from(word)
    };
    (long.iter().rfold(0, fold) % divisor) as u64
}

/// Leaves the remainder in `room`, as long as the divisor, and then the quotient: one word more than the dividend
/// in all. The divisor has at least two words, and no more than the dividend.
#[inline(never)]
pub fn divide(dividend: &[u64], divisor: &[u64], room: &mut [u64]) {
    let room = &mut room[..=dividend.len()];
    room[..dividend.len()].copy_from_slice(dividend);
    room[dividend.len()] = 0;
    if divisor.len().min(dividend.len() - divisor.len()) < LEAST_BY_STRIPS {
        divide_by_words(room, divisor);
    } else {
        Divisor::new(divisor).divide(room);
    }
}

/// The quotient of [`divide`], made from the leading words alone unless the others could change it.
pub fn quotient<'r>(dividend: &[u64], divisor: &[u64], room: &'r mut [u64]) -> &'r [u64] {
    let digits = dividend.len() - divisor.len() + 1;
    let (kept, dropped) = (digits + 2, divisor.len().saturating_sub(digits + 2));
    if dropped > 0 {
        divide(&dividend[dropped..], &divisor[dropped..], room);
        // The dropped words take less than the quotient from this remainder.
        if trimmed(&room[..kept]).len() > digits {
            return &room[kept..kept + digits];
        }
    }
    divide(dividend, divisor, room);
    &room[divisor.len()..=dividend.len()]
}
