//! One engine answers a million queries in flat memory. The test is alone here, as it reads the process's size.
#![cfg(target_os = "linux")]

use ferz::{Engine, Limits};

fn resident_kilobytes() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find(|line| line.starts_with("VmRSS:")).unwrap();
    line.split_whitespace().nth(1).unwrap().parse().unwrap()
}

#[test]
fn a_million_queries_leave_nothing_behind() {
    let mut engine = Engine::builder().limits(Limits::default().memory(8 << 20)).build();
    engine.consult("greet.pl", "greet(Name, hello(Name)). greet(_, bye).").unwrap();
    let mut ask = |numbers: std::ops::Range<u32>| {
        for number in numbers {
            let mut query = engine.query("greet(N, _)").unwrap().bind("N", format!("guest{number}")).unwrap();
            query.next().unwrap().unwrap();
        }
        resident_kilobytes()
    };
    let (early, late) = (ask(0..100_000), ask(100_000..1_000_000));
    assert!(late < early + 2_000, "{early} kB grew to {late} kB");
}
