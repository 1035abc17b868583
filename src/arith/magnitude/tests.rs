use dashu_int::UBig;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;

/// Some numbers are long runs of ones and zeros, which carry far and mislead estimates.
fn naturals(seed: u64) -> impl FnMut(std::ops::Range<usize>) -> UBig {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    move |lengths| {
        let (change, mut word) = ([0.0, 0.1, 1.0][random.random_range(0..3)], u64::MAX);
        let mut words = vec![0; random.random_range(lengths)];
        for place in &mut words {
            if random.random_bool(change) {
                word = [0, u64::MAX, random.random(), random.random()][random.random_range(0..4)];
            }
            *place = word;
        }
        words.push([1, u64::MAX, 1 << 63, random.random_range(1..u64::MAX)][random.random_range(0..4)]);
        UBig::from_words(&words)
    }
}

/// Left dirty, as earlier results leave it.
fn room(words: usize) -> Vec<u64> {
    vec![0xdead_beef; words]
}

#[test]
fn products_and_squares_agree_with_big_integers() {
    let mut natural = naturals(1);
    for most in [10, 30, 60, 130, 500, 1400].repeat(200) {
        let (first, second) = (natural(0..most), natural(0..most));
        for (long, short) in [((&first).max(&second), (&first).min(&second)), (&first, &first)] {
            for method in [multiply, product::multiply_words] {
                let mut product = room(long.as_words().len() + short.as_words().len());
                method(long.as_words(), short.as_words(), &mut product);
                assert_eq!(UBig::from_words(&product), long * short);
            }
        }
    }
}

/// Next to a multiple of the divisor, the leading words alone suggest the wrong quotient.
#[test]
fn division_is_right_on_both_sides_of_a_multiple() {
    let mut natural = naturals(2);
    for (divisor_words, factor_words) in
        [(4, 4), (20, 6), (40, 40), (70, 70), (200, 200), (600, 600)].repeat(500)
    {
        let (divisor, factor) = (natural(1..divisor_words), natural(0..factor_words) + 1_u8);
        let multiple = &divisor * &factor;
        for dividend in [&multiple - 1_u8, &multiple + 1_u8, &multiple + (&divisor >> 1), multiple] {
            let (left, right) = (dividend.as_words(), divisor.as_words());
            let mut room = room(left.len() + 1);
            assert_eq!(UBig::from_words(quotient(left, right, &mut room)), &dividend / &divisor);
            divide(left, right, &mut room);
            let (rest, digits) = room.split_at(right.len());
            assert_eq!([rest, digits].map(UBig::from_words), [&dividend % &divisor, &dividend / &divisor]);
        }
    }
}
