//! Random programs give the same answers, in the same order, on the machine and on a plain interpreter.
//!
//! `PROGRAMS=1000000 cargo test --release --test random_programs` tries more than the default, and
//! `FIRST_SEED` others. Each runs as bytecode and as native code, unless `FERZ_NATIVE_CODE` names one setting.

mod generate;
mod reference;
mod term;

use std::fmt::Write;

use ferz::{Engine, NativeCode};

const BATCH: u64 = 500;

/// Batches take these in turn. Each forces one of the ways in which a clause can run.
const WAYS: [&str; 8] = ["", "rows", "", "compile", "interpret", "", "trace", "fork"];

const DRIVER: &str = r"
main :- forall(query(Goal), ( catch(forall(Goal, show_line(Goal)), Ball, show_ball(Ball)), nl )).
show_ball(error(_, _)) :- !, write(error).
show_ball(Ball) :- write('threw '), show_line(Ball).
show_line(Term) :- copy_term_nat(Term, Copy), numbervars(Copy, 0, _), show(Copy), write('; ').
show('$VAR'(Number)) :- !, write('_'), write(Number).
show(Term) :- atomic(Term), !, write(Term).
show(Term) :- Term =.. [Name|Args], write(Name), write('('), forall(member(Arg, Args), ( show(Arg), write(',') )), write(')').
";

/// Returns how many programs were compared.
fn check_batch(first_seed: u64, way: &str, collect_always: bool) -> usize {
    let (mut source, mut expected) = (String::from(":- discontiguous query/1.\n"), Vec::new());
    for seed in first_seed..first_seed + BATCH {
        let program = generate::program(seed);
        // The interpreter gives up on cyclic terms, huge numbers and long searches.
        if let Some(answers) = reference::answers(&program) {
            write!(source, "{program}").unwrap();
            expected.push((program, answers));
        }
    }
    for &when in native_settings() {
        let mut builder = Engine::builder().native_code(when);
        for switch in [way, if collect_always { "collect-always" } else { "" }] {
            if !["", "trace"].contains(&switch) {
                builder = builder.test_switch(switch);
            }
        }
        let (mut engine, mut output) = (builder.build(), Vec::new());
        engine.consult("random.pl", &format!("{source}{DRIVER}")).unwrap();
        let query = engine.query("main").unwrap().output(&mut output);
        let ending = if way == "trace" { query.trace(|_| {}) } else { query }.next();
        let output = String::from_utf8(output).unwrap();
        let mut lines = output.lines();
        for (program, answers) in &expected {
            assert_eq!(lines.next(), Some(answers.as_str()), "{way} {when:?}\n{program}\n{ending:?}");
        }
        ending.unwrap().unwrap();
    }
    expected.len()
}

fn native_settings() -> &'static [NativeCode] {
    match std::env::var("FERZ_NATIVE_CODE").as_deref() {
        Ok("never") => &[NativeCode::Never],
        Ok("hot") => &[NativeCode::Hot],
        Ok("always") => &[NativeCode::Always],
        _ => &[NativeCode::Never, NativeCode::Always],
    }
}

#[test]
fn the_machine_agrees_with_a_plain_interpreter() {
    let count: u64 = std::env::var("PROGRAMS").map_or(4000, |count| count.parse().unwrap());
    let first: u64 = std::env::var("FIRST_SEED").map_or(0, |seed| seed.parse().unwrap());
    let check_all = move || {
        let batches = (0..count / BATCH).zip(WAYS.iter().cycle());
        batches.map(|(batch, way)| check_batch(first + batch * BATCH, way, batch % 49 == 0)).sum::<usize>()
    };
    // The interpreter recurses.
    let compared =
        std::thread::Builder::new().stack_size(256 << 20).spawn(check_all).unwrap().join().unwrap();
    println!("{compared} of {count} programs compared");
    assert!(compared as u64 > count * 3 / 4);
}
