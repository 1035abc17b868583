//! A small, fast, embeddable Prolog that explains itself.
//!
#![doc = include_str!("../docs/embedding.md")]
#![warn(missing_docs)]
// The command line uses parts of the engine that the API does not. The default build finds dead code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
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

pub use api::{
    Answer, Builder, Call, Diagnostic, Engine, Error, ErrorKind, Event, FromTerm, Interrupt, Limits, Port,
    Query, Result, Term, View,
};
