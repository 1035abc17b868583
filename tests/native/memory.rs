//! Executable memory, as the system sees it.
#![allow(unsafe_code)]

use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use ferz::{Limits, NativeCode};

use super::{engine_with, outcomes};

const SPIN: &str = "assertz(( spin(N) :- N > 0 -> M is N - 1, spin(M) ; true )), spin(200000)";

fn ferz(when: &str, goal: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ferz"));
    command.args(["--native-code", when, "-g", &format!("{goal}, writeln(done), flush_output, get_char(_)")]);
    command
}

/// The bytes of all the executable memory that no file backs, once the command has run its goal.
fn native_bytes(mut command: Command) -> Vec<u8> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap(), "done");
    let (maps, mut bytes) =
        (std::fs::read_to_string(format!("/proc/{}/maps", child.id())).unwrap(), Vec::new());
    let mut memory = std::fs::File::open(format!("/proc/{}/mem", child.id())).unwrap();
    for fields in maps.lines().map(|line| line.split_whitespace().collect::<Vec<_>>()) {
        assert!(!fields[1].contains("wx"), "{fields:?}");
        if fields[1].contains('x') && fields.len() == 5 {
            let bounds: Vec<u64> =
                fields[0].split('-').map(|hex| u64::from_str_radix(hex, 16).unwrap()).collect();
            memory.seek(SeekFrom::Start(bounds[0])).unwrap();
            (&mut memory).take(bounds[1] - bounds[0]).read_to_end(&mut bytes).unwrap();
        }
    }
    assert!(child.wait().unwrap().success());
    bytes
}

#[test]
fn only_hot_code_takes_any() {
    assert!(!native_bytes(ferz("hot", SPIN)).is_empty());
    assert!(native_bytes(ferz("hot", "append(_, [_], [1, 2])")).is_empty());
    assert!(!native_bytes(ferz("always", "append(_, [_], [1, 2])")).is_empty());
    assert!(native_bytes(ferz("never", &format!("set_prolog_flag(native_code, always), {SPIN}"))).is_empty());
}

#[test]
fn no_large_constant_of_a_program_is_executable() {
    let (short, long, float) = (0x0bad_c0de_u64, 0x0123_4567_89ab_cdef_u64, 1.234_567_890_123_f64);
    let body = format!(
        "X \\== {long}, X < {short}, Y is (X + {short}) * {short} mod {short} + X * {float}, Z = f({short}, {long}), \
         ( X = {short} -> fail ; X = {long} -> fail ; true )"
    );
    let code = native_bytes(ferz("always", &format!("assertz(( p(X, Y, Z) :- {body} )), p(1, _, _)")));
    assert!(!code.is_empty());
    for bits in [short, short << 3, short << 3 | 5, long << 3 | 5, float.to_bits()] {
        assert!(!code.windows(4).any(|word| word == &bits.to_le_bytes()[..4]), "{bits:x}");
    }
}

#[test]
fn where_it_is_refused_ferz_interprets() {
    let mut command = ferz("always", SPIN);
    // SAFETY: between the fork and the exec it makes one system call, which takes no pointer.
    unsafe {
        command.pre_exec(|| {
            match libc::prctl(libc::PR_SET_MDWE, libc::PR_MDWE_REFUSE_EXEC_GAIN as u64, 0_u64, 0_u64, 0_u64) {
                0 => Ok(()),
                _ => Err(std::io::Error::last_os_error()),
            }
        })
    };
    match command.stdin(Stdio::null()).output() {
        Ok(_) => assert!(native_bytes(command).is_empty()),
        // Linux has had this since 6.3.
        Err(error) => assert_eq!(error.raw_os_error(), Some(libc::EINVAL)),
    }
}

const RULES: &str = "
:- dynamic rule/1.
make(Count, Then) :-
    forall(between(1, Count, N), ( assertz(( rule(N) :- N > 0 )), rule(N), call(Then, ( rule(N) :- _ )) )).
keep(_).
";

#[test]
fn it_counts_towards_the_limit_and_is_freed_with_its_bytecode() {
    let run = |when, query: &str| {
        let mut engine = engine_with(when, RULES);
        let query = engine.query(query).unwrap().limits(Limits::default().memory(8 << 20));
        query.map(|answer| answer.is_ok()).collect::<Vec<_>>()
    };
    assert_eq!(run(NativeCode::Never, "make(3000, keep)"), [true]);
    assert_eq!(run(NativeCode::Always, "make(3000, keep)"), [false]);
    assert_eq!(run(NativeCode::Always, "make(9000, retract)"), [true]);
    assert_eq!(outcomes(&mut engine_with(NativeCode::Always, RULES), "make(3000, keep)"), ["true"]);
}
