//! The cost of crossing between Rust and Prolog: `cargo bench --bench crossing -- [--beside=CHECKOUT]`.
//!
//! With another checkout of ferz, the same measures are built there, as an example, and the two run in turn.

mod measures;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;

const ROUNDS: usize = 11;

/// Each measure, and what it is a multiple of: another, or with `None` itself in the other checkout.
const ROWS: [(&str, Option<&str>); 6] = [
    ("decision from Rust", Some("decision inside Prolog")),
    ("one-fact query", None),
    ("fact from values", Some("fact from text")),
    ("call of a Rust predicate", Some("call of succ/2")),
    ("worker by fork", Some("worker by loading")),
    ("worst decision", None),
];

type Times = BTreeMap<String, f64>;

fn build_beside(checkout: &Path) -> Result<PathBuf, Box<dyn Error>> {
    let source = format!("{}\nfn main() {{ measure().unwrap(); }}\n", include_str!("measures.rs"));
    std::fs::write(checkout.join("examples/crossing.rs"), source)?;
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--release", "--example", "crossing"]).current_dir(checkout).status()?;
    Ok(checkout.join("target/release/examples/crossing"))
}

fn times(program: &Path) -> Result<Times, Box<dyn Error>> {
    let output = String::from_utf8(Command::new(program).arg("--measure").output()?.stdout)?;
    let lines = output.lines().filter_map(|line| line.split_once('\t'));
    lines.map(|(name, time)| Ok((name.to_owned(), time.parse()?))).collect()
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

fn main() -> Result<(), Box<dyn Error>> {
    if std::env::args().any(|word| word == "--measure") {
        let mut engine = measures::measure()?;
        measures::time("worker by fork", 1, || {
            let mut worker = engine.fork();
            worker.query("decide(u0, read, d0, _)")?.next().transpose()?;
            Ok::<_, ferz::Error>(worker)
        })?;
        return Ok(());
    }
    let checkout = std::env::args().find_map(|word| word.strip_prefix("--beside=").map(PathBuf::from));
    let (own, other) = (std::env::current_exe()?, checkout.as_deref().map(build_beside).transpose()?);
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        rounds.push([times(&own)?, other.as_deref().map(times).transpose()?.unwrap_or_default()]);
    }
    println!("| Measure | µs | As a multiple of | | The other checkout, µs |\n|{}", " --- |".repeat(5));
    for (name, base) in ROWS {
        let micros =
            |side: usize| median(rounds.iter().filter_map(|round| round[side].get(name).copied())) / 1000.0;
        let ratio = |[own, other]: &[Times; 2]| {
            Some(own.get(name)? / base.map_or(other.get(name), |base| own.get(base))?)
        };
        let (ratio, base) = (median(rounds.iter().filter_map(ratio)), base.unwrap_or("the other checkout"));
        println!("| {name} | {:.2} | {base} | {ratio:.2} | {:.2} |", micros(0), micros(1));
    }
    Ok(())
}
