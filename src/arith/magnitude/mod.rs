//! Arithmetic on the words of unsigned integers, least first.

mod division;
mod product;
mod row;
mod sum;
#[cfg(test)]
mod tests;

pub use division::{Divisor, LEAST_BY_STRIPS, divide, quotient, remainder};
pub use product::multiply;
pub use sum::{compare, ripple, trimmed};

/// Whether a product or division whose shorter side has this many words is quicker here than by the cleverer
/// methods of `dashu`.
#[inline(always)]
pub fn is_short(words: usize) -> bool {
    words <= 48 || words <= 600 && row::has_strips()
}
