//! Arithmetic on the words of unsigned integers, least first.

mod division;
#[cfg(target_arch = "x86_64")]
mod lanes;
mod long_division;
mod product;
mod row;
mod sum;
#[cfg(test)]
mod tests;

pub use division::{divide, quotient, remainder};
pub use long_division::{Divisor, LEAST_BY_STRIPS};
pub use product::multiply;
pub use sum::{compare, ripple, trimmed};

/// Whether a product or division whose shorter side has this many words is quicker here than by the cleverer
/// methods of `dashu`.
#[inline(always)]
pub fn is_short(words: usize) -> bool {
    words < LEAST_BY_STRIPS || words <= 1400 && row::has_strips()
}
