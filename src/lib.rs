//! A small, fast, embeddable Prolog that explains itself.

mod arith;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod queens;
mod stream;
mod syntax;
mod term;
