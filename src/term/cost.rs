//! What work costs before it is begun: the time of one operation on huge integers, and the system's memory.
//!
//! The times are fitted to `dashu` on a current processor, and are right to within a factor of about two.

use std::hint::black_box;
use std::time::Duration;

/// Work on integers of fewer bits than this is too short to be worth an estimate.
pub const LONG_BITS: usize = 1 << 14;

/// So many nanoseconds for each word of the longer operand, times a power of the length of the shorter.
fn time(nanoseconds: f64, power: f64, bits: [usize; 2]) -> Duration {
    let [shorter, longer] = [bits[0].min(bits[1]), bits[0].max(bits[1])].map(|bits| bits.div_ceil(64) as f64);
    Duration::from_nanos((nanoseconds * longer * shorter.powf(power)) as u64)
}

pub fn of_product(left_bits: usize, right_bits: usize) -> Duration {
    time(12.0, 0.3, [left_bits, right_bits])
}

pub fn of_division(dividend_bits: usize, divisor_bits: usize) -> Duration {
    time(11.0, 0.45, [dividend_bits.saturating_sub(divisor_bits), divisor_bits])
}

pub fn of_gcd(left_bits: usize, right_bits: usize) -> Duration {
    let (shorter, longer) = (left_bits.min(right_bits), left_bits.max(right_bits));
    of_division(longer, shorter).saturating_add(time(0.8, 1.0, [shorter; 2]))
}

/// Of writing an integer's digits, or of reading them.
pub fn of_digits(bits: usize) -> Duration {
    time(11.0, 0.45, [bits; 2])
}

/// Of reading the number that `text` may start with.
pub fn of_numeral(text: &str) -> Duration {
    let length = text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"_'".contains(byte)).count();
    let bits = length.saturating_mul(3);
    match length < LONG_BITS / 4 {
        true => Duration::ZERO,
        false if text[..length].contains('r') => of_gcd(bits / 2, bits / 2),
        false => of_digits(bits) / 2,
    }
}

/// Whether the system would now give blocks of all these sizes. They are never touched, so asking is cheap.
pub fn system_has(blocks: [usize; 3]) -> bool {
    // Freeing a smaller block would make glibc serve later ones from memory that it seldom gives back.
    const LEAST_BYTES: usize = 33 << 20;
    let mut held = [const { Vec::<u8>::new() }; 3];
    let mut asked = held.iter_mut().zip(blocks).filter(|&(_, bytes)| bytes > 0);
    asked.all(|(block, bytes)| black_box(block).try_reserve_exact(bytes.max(LEAST_BYTES)).is_ok())
}
