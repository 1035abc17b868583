//! `ferz queens count`: prints the number of solutions.

use super::arguments::{Threads, between, one_of};
use super::output::progress_bar;
use super::refuse;
use crate::queens::count::{self, MAX_SIZE, Shard, Simd};
use std::io::{self, Write};

/// Count the solutions
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Count {
    /// The number of queens, at most 32; each one more takes about seven times as long
    #[arg(value_name = "N", value_parser = between(0, MAX_SIZE))]
    size: u32,
    /// Count boards that are rotations or reflections of each other as one
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    threads: Threads,
    /// Count part I of M; the parts from 1 to M add up to the whole
    #[arg(long, value_name = "I/M", default_value = "1/1", value_parser = shard)]
    shard: Shard,
    /// The instructions to count with [default: the fastest that this processor has]
    #[arg(long, value_parser = one_of::<Simd>())]
    simd: Option<Simd>,
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers = text.split_once('/').and_then(|(index, total)| index.parse().ok().zip(total.parse().ok()));
    match numbers {
        Some((index, total)) if (1..=total).contains(&index) => Ok(Shard { index, total }),
        _ => Err("expected I/M with I from 1 to M, such as 3/8"),
    }
}

impl Count {
    pub fn run(self, out: &mut impl Write) -> io::Result<bool> {
        let simd = self.simd.or(Simd::available().next()).unwrap_or(Simd::Portable);
        if !simd.is_available() {
            return refuse(format!("this processor has no {simd}"));
        }
        let count = count::Count::new(self.size, self.unique, self.shard);
        let progress = progress_bar(|| count.job_count());
        let solutions = self.threads.run(|| count.run(simd, || progress.inc(1)))?;
        progress.finish_and_clear();
        writeln!(out, "{solutions}")?;
        Ok(true)
    }
}
