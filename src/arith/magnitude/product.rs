//! Products and squares.

use super::row::{STRIP, add_rows, join_multiple};
use super::sum::{in_place, ripple, trimmed};

/// From this many words on, a square saves time by making each mixed product once.
const LEAST_SQUARE: usize = 24;
/// From this many words on, three products of halves take less time than the whole; for a square, twice as many.
const LEAST_HALVED: usize = 48;

/// Writes as many words as both have. The calls nest as often as the shorter can be halved, so callers bound it.
#[inline(never)]
pub fn multiply(left: &[u64], right: &[u64], product: &mut [u64]) {
    let (long, short) = if left.len() < right.len() { (right, left) } else { (left, right) };
    let product = &mut product[..long.len() + short.len()];
    #[cfg(target_arch = "x86_64")]
    if super::lanes::try_multiply(long, short, product) {
        return;
    }
    multiply_words(long, short, product);
}

/// Without vectors, except in the parts.
#[inline(always)]
pub(super) fn multiply_words(long: &[u64], short: &[u64], product: &mut [u64]) {
    let is_square = short.len() >= LEAST_SQUARE && std::ptr::eq(long, short);
    if short.len() >= LEAST_HALVED << u8::from(is_square) {
        if short.len() > long.len().div_ceil(2) {
            by_halves(long, short, product);
        } else {
            by_pieces(long, short, product);
        }
    } else if is_square {
        square(long, product);
    } else if let &[factor] = short {
        product[long.len()] = join_multiple(product, long, factor, |_, part, _| (part, false));
    } else {
        product[..long.len()].fill(0);
        add_rows(product, long, short);
    }
}

/// Multiplies each strip of words by itself and by twice the words above it.
fn square(words: &[u64], product: &mut [u64]) {
    let mut room = vec![0; 3 * words.len() + 2];
    let (doubled, sum) = room.split_at_mut(words.len() + 1);
    ripple(words, words, doubled, u64::carrying_add);
    for (strip, place) in words.chunks(STRIP).zip((0..).step_by(STRIP)) {
        let factor = &mut doubled[place..];
        factor[..strip.len()].copy_from_slice(strip);
        // This bit came from doubling the strip.
        factor[strip.len()] &= !1;
        add_rows(&mut sum[2 * place..], factor, strip);
    }
    product.copy_from_slice(&sum[..product.len()]);
}

/// Karatsuba's method: the product of the halves' sums holds both mixed products.
fn by_halves(long: &[u64], short: &[u64], product: &mut [u64]) {
    let half = long.len().div_ceil(2);
    let (low, high) = product.split_at_mut(2 * half);
    multiply(&long[..half], &short[..half], low);
    multiply(&long[half..], &short[half..], high);
    let mut room = vec![0; 4 * (half + 1)];
    let (sums, all) = room.split_at_mut(2 * (half + 1));
    let (long_sum, short_sum) = sums.split_at_mut(half + 1);
    ripple(&long[..half], &long[half..], long_sum, u64::carrying_add);
    if std::ptr::eq(long, short) {
        multiply(long_sum, long_sum, all);
    } else {
        ripple(&short[..half], &short[half..], short_sum, u64::carrying_add);
        multiply(long_sum, short_sum, all);
    }
    in_place(all, low, u64::borrowing_sub);
    in_place(all, high, u64::borrowing_sub);
    in_place(&mut product[half..], trimmed(all), u64::carrying_add);
}

/// Cuts `long` into pieces as long as `short`.
fn by_pieces(long: &[u64], short: &[u64], product: &mut [u64]) {
    product.fill(0);
    let mut part = vec![0; 2 * short.len()];
    for (piece, place) in long.chunks(short.len()).zip((0..).step_by(short.len())) {
        multiply(short, piece, &mut part);
        in_place(&mut product[place..], &part[..short.len() + piece.len()], u64::carrying_add);
    }
}
