//! The rows of a long multiplication or division, where nearly all their time goes.

/// The words taken at a time, so that the carry stays in the processor's flag between them. Their products all
/// wait in registers.
const RUN: usize = 4;
/// The rows that are added in one pass, where the processor can.
pub const STRIP: usize = 8;

/// Joins `long` times `factor` to as many words of `target`, by `step`, and returns the word that is carried out.
#[inline(always)]
pub fn join_multiple(
    target: &mut [u64],
    long: &[u64],
    factor: u64,
    step: impl Fn(u64, u64, bool) -> (u64, bool),
) -> u64 {
    let (target_runs, target_rest) = target[..long.len()].as_chunks_mut::<RUN>();
    let (long_runs, long_rest) = long.as_chunks::<RUN>();
    let mut high = 0;
    for (run, own) in target_runs.iter_mut().zip(long_runs) {
        let (mut product_carry, mut carry) = (false, false);
        let multiple = own.map(|word| word.carrying_mul(factor, 0)).map(|(low, next_high)| {
            let sum: u64;
            ((sum, product_carry), high) = (low.carrying_add(high, product_carry), next_high);
            sum
        });
        high += u64::from(product_carry);
        for (word, part) in run.iter_mut().zip(multiple) {
            (*word, carry) = step(*word, part, carry);
        }
        high += u64::from(carry);
    }
    for (word, own) in target_rest.iter_mut().zip(long_rest) {
        let (low, next_high) = own.carrying_mul(factor, high);
        let (joined, carry) = step(*word, low, false);
        (*word, high) = (joined, next_high + u64::from(carry));
    }
    high
}

/// Adds `long` times `short` to the words of `target` that lie under `long`, and writes the words above them.
#[inline(never)]
pub fn add_rows(target: &mut [u64], long: &[u64], short: &[u64]) {
    let mut done = 0;
    for strip in short.as_chunks::<STRIP>().0 {
        let (under, above) = target[done..].split_at_mut(long.len());
        let Some(high) = add_strip(under, long, strip) else { break };
        above[..STRIP].copy_from_slice(&high);
        done += STRIP;
    }
    for (place, &factor) in short.iter().enumerate().skip(done) {
        target[place + long.len()] = join_multiple(&mut target[place..], long, factor, u64::carrying_add);
    }
}

/// Whether the processor can add a strip of rows in one pass.
#[inline(always)]
pub fn has_strips() -> bool {
    cfg_select! {
        target_arch = "x86_64" => { is_x86_feature_detected!("adx") && is_x86_feature_detected!("bmi2") }
        _ => { false }
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn add_strip(_: &mut [u64], _: &[u64], _: &[u64; STRIP]) -> Option<[u64; STRIP]> {
    None
}

/// Adds several rows at once, if the processor can, and returns the words that are carried out. Their sum stays in
/// registers and has two chains of carries, which Rust cannot express.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
#[inline(always)]
fn add_strip(target: &mut [u64], long: &[u64], strip: &[u64; STRIP]) -> Option<[u64; STRIP]> {
    if long.is_empty() || !has_strips() {
        return None;
    }
    let (target, mut sum) = (&mut target[..long.len()], *strip);
    // SAFETY: the processor has these instructions. They read each word of `long`, of which there is at least one,
    // write the word of `target` at the same place, and leave the stack as it was.
    unsafe {
        std::arch::asm!(
            // Registers are too few, so the end of `long` and the strip wait on the stack.
            "push {low}",
            ".irp sum, {7}, {6}, {5}, {4}, {3}, {2}, {1}, {0}",
            "push \\sum",
            "xor \\sum, \\sum",
            ".endr",
            "2:",
            "mov rdx, [{long}]",
            "xor {low}, {low}",
            "mov {out}, {0}",
            "adox {out}, [{target}]",
            // Each line adds a product and moves a word of the sum one place down.
            "mulx {0}, {low}, [rsp];      adcx {out}, {low}; adox {0}, {1}",
            "mov [{target}], {out}",
            "mulx {1}, {low}, [rsp + 8];  adcx {0}, {low};   adox {1}, {2}",
            "mulx {2}, {low}, [rsp + 16]; adcx {1}, {low};   adox {2}, {3}",
            "mulx {3}, {low}, [rsp + 24]; adcx {2}, {low};   adox {3}, {4}",
            "mulx {4}, {low}, [rsp + 32]; adcx {3}, {low};   adox {4}, {5}",
            "mulx {5}, {low}, [rsp + 40]; adcx {4}, {low};   adox {5}, {6}",
            "mulx {6}, {low}, [rsp + 48]; adcx {5}, {low};   adox {6}, {7}",
            "mulx {7}, {low}, [rsp + 56]; adcx {6}, {low}",
            "mov {low:e}, 0",
            "adox {7}, {low}",
            "adcx {7}, {low}",
            "add {long}, 8",
            "add {target}, 8",
            "cmp {long}, [rsp + 64]",
            "jne 2b",
            "add rsp, 72",
            inout(reg) sum[0], inout(reg) sum[1], inout(reg) sum[2], inout(reg) sum[3],
            inout(reg) sum[4], inout(reg) sum[5], inout(reg) sum[6], inout(reg) sum[7],
            long = inout(reg) long.as_ptr() => _,
            target = inout(reg) target.as_mut_ptr() => _,
            low = inout(reg) long.as_ptr_range().end => _,
            out = out(reg) _,
            out("rdx") _,
        );
    }
    Some(sum)
}
