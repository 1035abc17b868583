//! Times `ferz queens count` beside the textbook count, in one run.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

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

fn main() {
    let start = Instant::now();
    let expected = textbook(black_box(16));
    let baseline = start.elapsed().as_secs_f64();
    let start = Instant::now();
    let words = ["queens", "count", "16", "--threads", "1"];
    let output = Command::new(env!("CARGO_BIN_EXE_ferz")).args(words).output().expect("ferz runs");
    let seconds = start.elapsed().as_secs_f64();
    assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), expected.to_string());
    println!("textbook {baseline:.3} s, ferz {seconds:.3} s, ratio {:.1}", baseline / seconds);
}
