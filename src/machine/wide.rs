//! Arithmetic on boxed integers where they lie.

use std::cmp::Ordering;

use super::Machine;
use super::heap::Heap;
use crate::arith::{Function, Words};
use crate::term::{Cell, Tag, Terms};

/// Larger operands go to the evaluator, which checks the memory limit.
const MAX_WORDS: usize = 1 << 14;

impl Heap {
    #[inline(always)]
    fn with_words<T>(&self, term: Cell, read: impl FnOnce(Words) -> Option<T>) -> Option<T> {
        let term = self.deref(term);
        if let Some(small) = term.as_int() {
            return read(Words { is_negative: small < 0, magnitude: &[small.unsigned_abs()] });
        }
        let header = term.is(Tag::Boxed).then(|| self.fetch(term.address()));
        let header = header.filter(|&header| header.heads_integer() && header.raw_words() <= MAX_WORDS)?;
        let is_negative = header.heads_negative();
        self.with_raw_words(
            term,
            #[inline(always)]
            |magnitude| read(Words { is_negative, magnitude }),
        )
    }
}

impl Machine {
    /// The order of the operands, if both are integers.
    #[inline(never)]
    pub(super) fn wide_order(&self, left: Cell, right: Cell) -> Option<Ordering> {
        self.heap.with_words(left, |left| {
            self.charge(left.magnitude.len());
            self.heap.with_words(right, |right| Some(left.compare(right)))
        })
    }

    /// The result, if both operands are integers and this is one of the simple cases.
    #[inline(never)]
    pub(super) fn wide_result(&mut self, function: Function, left: Cell, right: Cell) -> Option<Cell> {
        let Machine { heap, wide_words, .. } = self;
        let mut lengths = [0; 2];
        let result = heap.with_words(
            left,
            #[inline(always)]
            |left| {
                heap.with_words(
                    right,
                    #[inline(always)]
                    |right| {
                        lengths = [left.magnitude.len(), right.magnitude.len()];
                        left.apply(function, right, wide_words)
                    },
                )
            },
        );
        let result = result.map(|result| {
            let small = result.as_i128().and_then(|value| Cell::int(value.try_into().ok()?));
            let header = Cell::big_header(result.magnitude.len(), result.is_negative);
            small.unwrap_or_else(|| heap.push_box(header, result.magnitude))
        });
        // This holds as well when the work is left to the evaluator.
        let is_sum = matches!(function, Function::Add | Function::Subtract);
        self.heap.note_work(if is_sum { lengths[0] + lengths[1] } else { lengths[0] * lengths[1] });
        result
    }
}
