//! Products on x86 processors that multiply eight digits of 52 bits at once (AVX-512 IFMA).

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::Range;

const BITS: usize = 52;
/// A group of this many digits fills [`WORDS`] words exactly.
const DIGITS: usize = 16;
const WORDS: usize = 13;

/// The words of a shorter factor for which this is the quickest method. Far fewer than would overflow a column.
const LENGTHS: Range<usize> = 24..400;
/// The most words of the longer factor, whose digits take as much room again.
const LONGEST: usize = 1 << 14;

/// Writes the product, and returns `true`, if the processor and the lengths suit.
#[inline(always)]
pub fn try_multiply(long: &[u64], short: &[u64], product: &mut [u64]) -> bool {
    let suits =
        LENGTHS.contains(&short.len()) && long.len() <= LONGEST && is_x86_feature_detected!("avx512ifma");
    if suits {
        // SAFETY: the processor has the instructions.
        unsafe { multiply(long, short, product) };
    }
    suits
}

/// Leaves stray bits above each digit, which the multiplier ignores.
#[inline(never)]
fn split(words: &[u64], digits: &mut [[u64; DIGITS]]) {
    let (groups, rest) = words.as_chunks::<WORDS>();
    let mut last = [0; WORDS];
    last[..rest.len()].copy_from_slice(rest);
    for (group, digits) in groups.iter().chain([&last]).zip(digits) {
        *digits = std::array::from_fn(|place| {
            let (index, shift) = (place * BITS / 64, place * BITS % 64);
            let above = group.get(index + 1).copied().unwrap_or(0);
            ((u128::from(above) << 64 | u128::from(group[index])) >> shift) as u64
        });
    }
}

/// Carries through a group of columns. The `high` parts of their products count one place further up.
#[inline(never)]
fn join([low, high]: &[[u64; DIGITS]; 2], carry: &mut u64) -> [u64; WORDS] {
    let digits: [u64; DIGITS] = std::array::from_fn(|place| {
        let sum = low[place] + *carry;
        *carry = (sum >> BITS) + high[place];
        sum & ((1 << BITS) - 1)
    });
    std::array::from_fn(|index| {
        let (place, shift) = (index * 64 / BITS, index * 64 % BITS);
        let part = |above: usize| digits.get(place + above)?.checked_shl((above * BITS - shift) as u32);
        digits[place] >> shift | part(1).unwrap_or(0) | part(2).unwrap_or(0)
    })
}

/// Sums a group of columns at a time, in registers.
#[target_feature(enable = "avx512ifma")]
fn multiply(long: &[u64], short: &[u64], product: &mut [u64]) {
    let is_square = std::ptr::eq(long, short);
    let [long_digits, short_digits] = [long, short].map(|words| (words.len() * 64).div_ceil(BITS));
    let mut room = vec![[0; DIGITS]; long.len().div_ceil(WORDS) + 2 + short.len().div_ceil(WORDS)];
    let (rows, padded) = room.split_at_mut(short.len().div_ceil(WORDS));
    split(short, rows);
    split(long, &mut padded[1..]);
    let (rows, padded, mut carry) = (rows.as_flattened(), padded.as_flattened_mut(), 0);
    for (words, column) in product.chunks_mut(WORDS).zip((0_usize..).step_by(DIGITS)) {
        let add = |mut sums: [[__m512i; 2]; 2], padded: &[u64], places: Range<usize>| {
            let windows = padded[DIGITS + column + 1 - places.end..].array_windows::<DIGITS>();
            for (&row, &window) in rows[places].iter().rev().zip(windows) {
                let row = _mm512_set1_epi64(row as i64);
                // SAFETY: both types are the same number of words, of any bits.
                let lanes = unsafe { transmute::<[u64; DIGITS], [__m512i; 2]>(window) };
                for (half, lanes) in lanes.into_iter().enumerate() {
                    sums[0][half] = _mm512_madd52lo_epu64(sums[0][half], lanes, row);
                    sums[1][half] = _mm512_madd52hi_epu64(sums[1][half], lanes, row);
                }
            }
            sums
        };
        let mut places = (column + 1).saturating_sub(long_digits)..short_digits.min(column + DIGITS);
        let mut sums = [[_mm512_setzero_si512(); 2]; 2];
        if is_square {
            // The rows below the middle stand for their mirror images too, whose digits are then not needed again.
            let middle = column / 2;
            padded[DIGITS / 2 + middle..DIGITS + middle].fill(0);
            sums = add(sums, padded, places.start..middle);
            for sum in sums.as_flattened_mut() {
                *sum = _mm512_add_epi64(*sum, *sum);
            }
            places = middle..short_digits.min(middle + DIGITS);
        }
        // SAFETY: both types are the same number of words, of any bits.
        let sums = unsafe { transmute::<[[__m512i; 2]; 2], [[u64; DIGITS]; 2]>(add(sums, padded, places)) };
        words.copy_from_slice(&join(&sums, &mut carry)[..words.len()]);
    }
}
