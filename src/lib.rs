//! A small, fast, embeddable Prolog that explains itself.
//!
#![doc = include_str!("../docs/embedding.md")]
#![warn(missing_docs)]

mod api;
mod arith;
mod builtins;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod clpfd;
mod compile;
mod database;
mod diagnostics;
mod host;
#[cfg(feature = "explain")]
mod lesson;
mod library;
mod load;
mod machine;
#[cfg(native)]
mod native;
#[cfg(feature = "cli")]
mod queens;
mod stream;
mod syntax;
mod system;
mod tabling;
mod term;
mod toplevel;
mod trace;

pub use api::{
    Access, Answer, Builder, Call, Diagnostic, Engine, Error, ErrorKind, Event, Excerpt, Failure, File,
    FileInfo, Files, FromTerm, Host, Interrupt, Limits, NativeCode, OperatingSystem, Pace, Port, Progress,
    Proof, Query, Reply, Result, Session, ShellCommand, Step, Term, TraceLine, View,
};
#[doc(hidden)]
pub use api::{Parked, console};
#[cfg(feature = "explain")]
pub use lesson::Story;
