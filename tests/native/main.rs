//! Native code does what the interpreter does, and keeps to the rules for executable memory.
#![cfg(native)]

mod arithmetic;
mod behaviour;
#[cfg(target_os = "linux")]
mod memory;

use ferz::{Engine, NativeCode};

const SETTINGS: [NativeCode; 3] = [NativeCode::Never, NativeCode::Hot, NativeCode::Always];

fn engine_with(when: NativeCode, program: &str) -> Engine {
    let mut engine = Engine::builder().native_code(when).build();
    engine.consult("program.pl", program).unwrap();
    engine
}

/// Each answer or error, as it prints.
fn outcomes(engine: &mut Engine, query: &str) -> Vec<String> {
    let print =
        |item: ferz::Result<ferz::Answer>| item.map_or_else(|error| error.to_string(), |it| it.to_string());
    engine.query(query).unwrap().map(print).collect()
}

/// What `observe` finds, which must be the same under each setting.
#[track_caller]
fn agreed<T: PartialEq + std::fmt::Debug>(program: &str, observe: impl Fn(&mut Engine) -> T) -> T {
    let [interpreted, hot, compiled] = SETTINGS.map(|when| observe(&mut engine_with(when, program)));
    assert_eq!(hot, interpreted);
    assert_eq!(compiled, interpreted);
    interpreted
}
