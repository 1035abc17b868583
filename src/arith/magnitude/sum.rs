//! Order, sums and differences.

use std::cmp::Ordering;

/// The words taken at a time, so that the carry stays in the processor's flag between them.
const RUN: usize = 8;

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

/// Adds or subtracts `short`, by `step`, and tells whether that carries out of `target`.
pub fn in_place(target: &mut [u64], short: &[u64], step: impl Fn(u64, u64, bool) -> (u64, bool)) -> bool {
    let (under, above) = target.split_at_mut(short.len());
    let ((runs, rest), (short_runs, short_rest)) = (under.as_chunks_mut::<RUN>(), short.as_chunks::<RUN>());
    let mut carry = false;
    let mut join = |words: &mut [u64], others: &[u64]| {
        for (word, &other) in words.iter_mut().zip(others) {
            (*word, carry) = step(*word, other, carry);
        }
    };
    runs.iter_mut().zip(short_runs).for_each(|(run, other)| join(run, other));
    join(rest, short_rest);
    carry
        && above.iter_mut().all(|word| {
            (*word, carry) = step(*word, 0, true);
            carry
        })
}
