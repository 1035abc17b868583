//! Quotients and remainders.

use num_modular::Normalized3by2Divisor;

use super::row::{STRIP, add_rows, join_multiple};
use super::sum::{compare, in_place, trimmed};

/// The leading words from which a strip of the quotient is estimated.
const ESTIMATED: usize = STRIP + 2;
/// The least words of a divisor, and of its quotient, that repay making a [`Divisor`].
pub const LEAST_BY_STRIPS: usize = 24;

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

/// The leading words of a number that is shifted left by fewer than 64 bits, greatest first.
#[inline(always)]
fn leading<const N: usize>(words: &[u64], shift: u32) -> [u128; N] {
    let word = |depth: usize| words.iter().nth_back(depth).copied().unwrap_or(0);
    std::array::from_fn(|depth| u128::from(word(depth) << shift | word(depth + 1) >> 1 >> (63 - shift)))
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

/// Long division in place (Knuth's Algorithm D). The words of `room` that lead are less than the divisor.
fn divide_by_words(room: &mut [u64], divisor: &[u64]) {
    let length = divisor.len();
    let shift = divisor[length - 1].leading_zeros();
    let [first, second] = leading(divisor, shift);
    let head = first << 64 | second;
    let reciprocal = Normalized3by2Divisor::<u64, u128>::new(head);
    for place in (0..room.len() - length).rev() {
        let window = &mut room[place..=place + length];
        let [top, middle, bottom] = leading(window, shift);
        let mut digit = match top << 64 | middle {
            upper if upper < head => reciprocal.div_rem_3by2(bottom as u64, upper).0,
            _ => u64::MAX,
        };
        // The estimate is right or, rarely, one too large.
        if digit > 0 && join_multiple(window, divisor, digit, u64::borrowing_sub) > window[length] {
            in_place(&mut window[..length], divisor, u64::carrying_add);
            digit -= 1;
        }
        window[length] = digit;
    }
}

/// A divisor of at least [`LEAST_BY_STRIPS`] words, made ready to give a strip of the quotient at a time.
pub struct Divisor<'a> {
    words: &'a [u64],
    /// Its two's complement, so that adding rows subtracts.
    negated: Vec<u64>,
    /// Rounded down, so that no estimate is too large.
    reciprocal: [u64; ESTIMATED],
}

impl<'a> Divisor<'a> {
    pub fn new(words: &'a [u64]) -> Divisor<'a> {
        let mut negated = vec![0; words.len()];
        in_place(&mut negated, words, u64::borrowing_sub);
        let mut room = [u64::MAX; 2 * ESTIMATED + 1];
        room[2 * ESTIMATED] = 0;
        divide_by_words(&mut room, &words[words.len() - ESTIMATED - 1..]);
        let mut reciprocal = std::array::from_fn(|index| room[ESTIMATED + 1 + index]);
        in_place(&mut reciprocal, &[1], u64::borrowing_sub);
        Divisor { words, negated, reciprocal }
    }

    /// Like [`divide_by_words`].
    pub fn divide(&self, room: &mut [u64]) {
        let length = self.words.len();
        let strips = (room.len() - length) / STRIP;
        divide_by_words(&mut room[strips * STRIP..], self.words);
        for place in (0..strips).rev().map(|strip| strip * STRIP) {
            let window = &mut room[place..place + length + STRIP];
            let mut product = [0; 2 * ESTIMATED];
            add_rows(&mut product, &window[window.len() - ESTIMATED..], &self.reciprocal);
            let digits = &mut product[ESTIMATED + 1..][..STRIP];
            let above = window[length].wrapping_sub(digits[0]);
            add_rows(window, &self.negated, digits);
            window[length] = window[length].wrapping_add(above);
            // The estimate is right or, rarely, one too small.
            if compare(trimmed(&window[..=length]), self.words).is_ge() {
                in_place(&mut window[..length], self.words, u64::borrowing_sub);
                in_place(digits, &[1], u64::carrying_add);
            }
            window[length..].copy_from_slice(digits);
        }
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
