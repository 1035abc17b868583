//! Long division in place: by words, by strips of words, and by halves.

use num_modular::Normalized3by2Divisor;

use super::product::multiply;
use super::row::{STRIP, add_rows, join_multiple};
use super::sum::{compare, in_place, trimmed};

/// The leading words from which a strip of the quotient is estimated.
const ESTIMATED: usize = STRIP + 2;
/// The least words of a divisor, and of its quotient, that repay making a [`Divisor`].
pub const LEAST_BY_STRIPS: usize = 24;
/// The least words of both that repay making the quotient by halves.
const LEAST_HALVED: usize = 96;

/// The leading words of a number that is shifted left by fewer than 64 bits, greatest first.
#[inline(always)]
fn leading<const N: usize>(words: &[u64], shift: u32) -> [u128; N] {
    let word = |depth: usize| words.iter().nth_back(depth).copied().unwrap_or(0);
    std::array::from_fn(|depth| u128::from(word(depth) << shift | word(depth + 1) >> 1 >> (63 - shift)))
}

/// Knuth's Algorithm D. `room` holds the dividend, whose leading words are less than the divisor, and is left with
/// the remainder and then the quotient.
pub fn divide_by_words(room: &mut [u64], divisor: &[u64]) {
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

/// A divisor of at least [`LEAST_BY_STRIPS`] words, made ready to give many words of the quotient at a time.
pub struct Divisor<'a> {
    words: &'a [u64],
    /// With its bits flipped, so that adding rows subtracts.
    flipped: Vec<u64>,
    /// Rounded down, so that no estimate is too large.
    reciprocal: [u64; ESTIMATED],
}

impl<'a> Divisor<'a> {
    pub fn new(words: &'a [u64]) -> Divisor<'a> {
        let mut room = [u64::MAX; 2 * ESTIMATED + 1];
        room[2 * ESTIMATED] = 0;
        divide_by_words(&mut room, &words[words.len() - ESTIMATED - 1..]);
        let mut reciprocal = std::array::from_fn(|index| room[ESTIMATED + 1 + index]);
        in_place(&mut reciprocal, &[1], u64::borrowing_sub);
        Divisor { words, flipped: words.iter().map(|word| !word).collect(), reciprocal }
    }

    /// Like [`divide_by_words`].
    pub fn divide(&self, room: &mut [u64]) {
        self.by_halves(room, 0);
    }

    /// Divides by the divisor without its `dropped` lowest words. Each half of the quotient comes from the leading
    /// words alone, and one product makes up for the others. The calls nest as often as the quotient or the divisor,
    /// whichever is shorter, can be halved.
    fn by_halves(&self, room: &mut [u64], dropped: usize) {
        let divisor = &self.words[dropped..];
        let digits = room.len() - divisor.len();
        if divisor.len().min(digits) < LEAST_HALVED {
            return self.by_strips(room, dropped);
        }
        let step = (divisor.len().min(digits) / 2).next_multiple_of(STRIP);
        let (low, leading) = divisor.split_at(divisor.len() - step - 1);
        let mut product = vec![0; divisor.len()];
        for place in (0..digits.div_ceil(step)).rev().map(|part| part * step) {
            let window = &mut room[place..divisor.len() + digits.min(place + step)];
            if window.len() - divisor.len() < LEAST_BY_STRIPS || window.ends_with(leading) {
                self.by_strips(window, dropped);
                continue;
            }
            self.by_halves(&mut window[low.len()..], dropped + low.len());
            let (rest, quotient) = window.split_at_mut(divisor.len());
            let product = &mut product[..low.len() + quotient.len()];
            multiply(low, quotient, product);
            // The estimate is right or, rarely, one too large.
            if in_place(rest, product, u64::borrowing_sub) {
                in_place(rest, divisor, u64::carrying_add);
                in_place(quotient, &[1], u64::borrowing_sub);
            }
        }
    }

    fn by_strips(&self, room: &mut [u64], dropped: usize) {
        let (divisor, length) = (&self.words[dropped..], self.words.len() - dropped);
        let strips = (room.len() - length) / STRIP;
        divide_by_words(&mut room[strips * STRIP..], divisor);
        for place in (0..strips).rev().map(|strip| strip * STRIP) {
            let window = &mut room[place..place + length + STRIP];
            let mut product = [0; 2 * ESTIMATED];
            add_rows(&mut product, &window[window.len() - ESTIMATED..], &self.reciprocal);
            let digits = &mut product[ESTIMATED + 1..][..STRIP];
            in_place(window, digits, u64::carrying_add);
            let above = window[length].wrapping_sub(digits[0]);
            add_rows(window, &self.flipped[dropped..], digits);
            window[length] = window[length].wrapping_add(above);
            // The estimate is right or, rarely, one too small.
            if compare(trimmed(&window[..=length]), divisor).is_ge() {
                in_place(&mut window[..length], divisor, u64::borrowing_sub);
                in_place(digits, &[1], u64::carrying_add);
            }
            window[length..].copy_from_slice(digits);
        }
    }
}
