//! Schoolbook arithmetic on the words of unsigned integers, least first.
//!
//! The loops take several words at a time, so that the carry stays in the processor's flag between them.

use std::cmp::Ordering;

const SUM_RUN: usize = 8;
/// Fewer, because a run's products all wait in registers.
const PRODUCT_RUN: usize = 4;

/// Without needless words; zero keeps one.
pub fn trimmed(words: &[u64]) -> &[u64] {
    &words[..=words.iter().rposition(|&word| word != 0).unwrap_or(0)]
}

/// Both are trimmed.
pub fn compare(left: &[u64], right: &[u64]) -> Ordering {
    left.len().cmp(&right.len()).then_with(|| left.iter().rev().cmp(right.iter().rev()))
}

/// Adds or subtracts `short`, by `step`, and writes one word more than `long` has.
#[inline(never)]
pub fn ripple(long: &[u64], short: &[u64], result: &mut [u64], step: impl Fn(u64, u64, bool) -> (u64, bool)) {
    let ((long_runs, _), (short_runs, _)) = (long.as_chunks::<SUM_RUN>(), short.as_chunks::<SUM_RUN>());
    let mut carry = false;
    for ((left, right), run) in long_runs.iter().zip(short_runs).zip(result.as_chunks_mut::<SUM_RUN>().0) {
        for index in 0..SUM_RUN {
            (run[index], carry) = step(left[index], right[index], carry);
        }
    }
    for index in short_runs.len() * SUM_RUN..long.len() {
        (result[index], carry) = step(long[index], short.get(index).copied().unwrap_or(0), carry);
    }
    result[long.len()] = carry.into();
}

/// Joins `long` times `factor` to as many words of `target`, by `step`, and returns the word that is carried out.
#[inline(always)]
fn join_multiple(
    target: &mut [u64],
    long: &[u64],
    factor: u64,
    step: impl Fn(u64, u64, bool) -> (u64, bool),
) -> u64 {
    let (target_runs, target_rest) = target[..long.len()].as_chunks_mut::<PRODUCT_RUN>();
    let (long_runs, long_rest) = long.as_chunks::<PRODUCT_RUN>();
    let mut high = 0;
    for (run, own) in target_runs.iter_mut().zip(long_runs) {
        let (mut product_carry, mut carry) = (false, false);
        let multiple = own.map(|word| word.carrying_mul(factor, 0)).map(|(low, next_high)| {
            let sum: u64;
            ((sum, product_carry), high) = (low.carrying_add(high, product_carry), next_high);
            sum
        });
        high += u64::from(product_carry);
        for (word, part) in run.iter_mut().zip(multiple) {
            (*word, carry) = step(*word, part, carry);
        }
        high += u64::from(carry);
    }
    for (word, own) in target_rest.iter_mut().zip(long_rest) {
        let (low, next_high) = own.carrying_mul(factor, high);
        let (joined, carry) = step(*word, low, false);
        (*word, high) = (joined, next_high + u64::from(carry));
    }
    high
}

/// Writes as many words as both have.
#[inline(never)]
pub fn multiply(long: &[u64], short: &[u64], product: &mut [u64]) {
    product[long.len()] = join_multiple(product, long, short[0], |_, part, _| (part, false));
    for (place, &factor) in short.iter().enumerate().skip(1) {
        product[place + long.len()] = join_multiple(&mut product[place..], long, factor, u64::carrying_add);
    }
}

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

/// The word at `index` of the number shifted left by fewer than 64 bits.
#[inline(always)]
fn shifted_word(words: &[u64], index: usize, shift: u32) -> u64 {
    let below = index.checked_sub(1).map_or(0, |index| words[index]);
    words[index] << shift | below >> 1 >> (63 - shift)
}

/// Long division (Knuth's Algorithm D), which leaves the remainder in `room`, as long as the divisor, and then the
/// quotient: one word more than the dividend in all. The divisor has at least two words, and no more than it.
#[inline(never)]
pub fn divide(dividend: &[u64], divisor: &[u64], room: &mut [u64]) {
    let length = divisor.len();
    let shift = divisor[length - 1].leading_zeros();
    let [first, second] = [1, 2].map(|depth| u128::from(shifted_word(divisor, length - depth, shift)));
    room[..dividend.len()].copy_from_slice(dividend);
    room[dividend.len()] = 0;
    for place in (0..=dividend.len() - length).rev() {
        let window = &mut room[place..=place + length];
        let [top, middle, bottom] =
            [0, 1, 2].map(|depth| u128::from(shifted_word(window, length - depth, shift)));
        let mut digit = ((top << 64 | middle) / first).min(u64::MAX.into()) as u64;
        let mut rest = (top << 64 | middle) - u128::from(digit) * first;
        while rest >> 64 == 0 && u128::from(digit) * second > rest << 64 | bottom {
            (digit, rest) = (digit - 1, rest + first);
        }
        // The estimate is now right or, rarely, one too large.
        if join_multiple(window, divisor, digit, u64::borrowing_sub) > window[length] {
            join_multiple(window, divisor, 1, u64::carrying_add);
            digit -= 1;
        }
        window[length] = digit;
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
