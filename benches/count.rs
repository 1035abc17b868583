//! Times `ferz queens count` beside the textbook count, in one run.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

const SIZE: u32 = 16;
const ROUNDS: usize = 3;

/// The recursive bit-mask count that every textbook has.
fn completions(all: u32, columns: u32, ups: u32, downs: u32) -> u64 {
    if columns == all {
        return 1;
    }
    let mut free = all & !(columns | ups | downs);
    let mut count = 0;
    while free != 0 {
        let queen = free & free.wrapping_neg();
        free ^= queen;
        count += completions(all, columns | queen, (ups | queen) << 1, (downs | queen) >> 1);
    }
    count
}

/// Searches half of the first row, and counts each board for its mirror image too.
fn textbook(size: u32) -> u64 {
    let from = |column: u32| completions((1 << size) - 1, 1 << column, 2 << column, (1 << column) >> 1);
    2 * (0..size / 2).map(from).sum::<u64>() + if size % 2 == 1 { from(size / 2) } else { 0 }
}

/// The count that ferz prints, or `None` if it refuses the options, as it does instructions that are missing.
fn ferz(options: &[&str]) -> Option<u64> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ferz"));
    let output =
        command.args(["queens", "count", &SIZE.to_string()]).args(options).output().expect("ferz starts");
    let count = || String::from_utf8_lossy(&output.stdout).trim().parse().expect("ferz prints a number");
    (output.status.code() != Some(2)).then(count)
}

/// The result, and the seconds of the quickest round, which other work has disturbed least.
fn timed<T>(work: impl Fn() -> T) -> (T, f64) {
    let round = |_| {
        let start = Instant::now();
        (work(), start.elapsed().as_secs_f64())
    };
    (0..ROUNDS).map(round).min_by(|left, right| left.1.total_cmp(&right.1)).expect("there is a round")
}

fn main() {
    let (expected, baseline) = timed(|| textbook(black_box(SIZE)));
    println!("{:32}{:>8}{:>8}", format!("counting {SIZE} queens"), "seconds", "ratio");
    println!("{:32}{baseline:8.3}{:8.1}", "textbook, mirrored", 1.0);
    let on = |simd| vec!["--threads", "1", "--simd", simd];
    for options in [on("portable"), on("avx2"), on("avx512"), vec!["--threads", "1"], vec![]] {
        let name = if options.is_empty() { "all cores".into() } else { options.join(" ") };
        match timed(|| ferz(&options)) {
            (None, _) => println!("{name:32}not on this processor"),
            (Some(count), seconds) => {
                assert_eq!(count, expected, "{name}");
                println!("{name:32}{seconds:8.3}{:8.1}", baseline / seconds);
            }
        }
    }
}
