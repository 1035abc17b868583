//! A small, fast, embeddable Prolog that explains itself.

mod arith;
mod builtins;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod compile;
mod database;
mod library;
mod load;
mod machine;
#[cfg(feature = "cli")]
mod queens;
mod stream;
mod syntax;
mod term;
