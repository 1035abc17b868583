//! The commonest arithmetic on boxed integers, done on their words where they lie.
//!
//! Making a big number of each operand and unmaking the result costs more than these operations do.

use super::Machine;
use crate::arith::Function;
use crate::term::{CELL_BYTES, Cell, Tag, Terms};

/// Longer operands go to the evaluator, which checks the memory limit.
const MAX_WORDS: usize = 1 << 14;

/// `long + short`, which is no longer.
fn add_words(long: &[u64], short: &[u64], sum: &mut Vec<u64>) {
    let mut carry = false;
    let mut add = |left: u64, right: u64| {
        let word;
        (word, carry) = left.carrying_add(right, carry);
        word
    };
    sum.extend(long.iter().zip(short).map(|(&left, &right)| add(left, right)));
    sum.extend(long[short.len()..].iter().map(|&left| add(left, 0)));
    sum.extend(carry.then_some(1));
}

fn multiply_words(long: &[u64], factor: u64, product: &mut Vec<u64>) {
    let mut carry = 0;
    product.extend(long.iter().map(|&word| {
        let low;
        (low, carry) = word.carrying_mul(factor, carry);
        low
    }));
    product.extend((carry > 0).then_some(carry));
}

fn as_i128(is_negative: bool, words: &[u64]) -> Option<i128> {
    let magnitude = match *words {
        [low] => i128::from(low),
        [low, high] => i128::try_from(u128::from(high) << 64 | u128::from(low)).ok()?,
        _ => return None,
    };
    Some(if is_negative { -magnitude } else { magnitude })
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

impl Machine {
    /// Shows `read` whether an integer is negative, and the words of its magnitude.
    #[inline(always)]
    fn with_magnitude<T>(&self, term: Cell, read: impl FnOnce(bool, &[u64]) -> Option<T>) -> Option<T> {
        let term = self.deref(term);
        if let Some(small) = term.as_int() {
            return read(small < 0, &[small.unsigned_abs()]);
        }
        let header = term.is(Tag::Boxed).then(|| self.fetch(term.address()));
        let header =
            header.filter(|&header| header != Cell::FLOAT_HEADER && header.raw_words() <= MAX_WORDS)?;
        self.with_raw_words(term.address() + CELL_BYTES, header.raw_words(), |words| {
            read(header.heads_negative(), words)
        })
    }

    /// The result, if both operands are integers and this is one of the easy cases.
    #[inline(never)]
    pub(super) fn wide_result(&mut self, function: Function, left: Cell, right: Cell) -> Option<Cell> {
        let mut result = std::mem::take(&mut self.wide_words);
        result.clear();
        let is_negative = self.with_magnitude(left, |left_sign, left| {
            self.with_magnitude(right, |right_sign, right| {
                let operands = as_i128(left_sign, left).zip(as_i128(right_sign, right));
                if let Some(value) = operands.and_then(|(left, right)| on_i128(function, left, right)) {
                    let (low, high) = (value.unsigned_abs() as u64, (value.unsigned_abs() >> 64) as u64);
                    result.extend([low].into_iter().chain((high > 0).then_some(high)));
                    return Some(value < 0);
                }
                let (long, short) = if left.len() < right.len() { (right, left) } else { (left, right) };
                match (function, short) {
                    (Function::Add, _) if left_sign == right_sign => add_words(long, short, &mut result),
                    (Function::Multiply, &[factor]) if factor > 0 => {
                        multiply_words(long, factor, &mut result)
                    }
                    _ => return None,
                }
                Some(if function == Function::Add { left_sign } else { left_sign != right_sign })
            })
        });
        let cell = is_negative.map(|is_negative| {
            let small = as_i128(is_negative, &result).and_then(|value| Cell::int(value.try_into().ok()?));
            small.unwrap_or_else(|| self.heap.push_box(Cell::big_header(result.len(), is_negative), &result))
        });
        self.wide_words = result;
        cell
    }
}
