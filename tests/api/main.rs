//! The promises of the embedding API.

mod assumptions;
mod explanations;
mod forks;
mod handles;
mod host;
mod limits;
mod nesting;
mod predicates;
mod queries;
mod released;
mod sandbox;
#[cfg(feature = "serde")]
mod serde;
mod session;
mod slices;
mod sweeps;
mod tampering;
mod terms;

use ferz::{Engine, Error, FromTerm, NativeCode};

/// A plain engine, one that collects at every call, and one that does so in native code.
fn engines() -> [Engine; 3] {
    let collecting = |when| Engine::builder().native_code(when).test_switch("collect-always").build();
    [Engine::new(), collecting(NativeCode::Never), collecting(NativeCode::Always)]
}

/// The value of `X` in each answer.
fn all<T: FromTerm>(engine: &mut Engine, query: &str) -> Vec<T> {
    engine.query(query).unwrap().map(|answer| answer.unwrap().get("X").unwrap()).collect()
}

/// Each answer, as it prints.
fn printed(engine: &mut Engine, query: &str) -> Vec<String> {
    engine.query(query).unwrap().map(|answer| answer.unwrap().to_string()).collect()
}

/// The error that ends a query. The engine must work afterwards.
fn error(engine: &mut Engine, query: &str) -> Error {
    let error =
        engine.query(query).unwrap().find_map(Result::err).unwrap_or_else(|| panic!("no error: {query}"));
    assert_eq!(all::<u8>(engine, "member(X, [1, 2])"), [1, 2], "after {query}");
    error
}

/// Defines `press/0`, which triggers this engine's interrupt.
fn define_press(engine: &mut Engine) {
    let interrupt = engine.interrupt_handle();
    let press = move |_: &mut ferz::Call| {
        interrupt.trigger();
        Ok(true)
    };
    engine.define("press", 0, press).unwrap();
}
