//! The built-in predicates: a file and a table for each topic.
//!
//! A built-in is one function and one row. `machine::builtin` says what it may do, and `machine::terms`
//! has its tools.

mod clpfd;
mod control;
pub mod io;
pub mod text;
pub mod trace;

use crate::machine::Builtin;

/// Each table, under the title that its topic has in the manual.
const TABLES: &[(&str, &[Builtin])] = &[("Control", control::CONTROL)];

pub fn tables() -> impl Iterator<Item = (&'static str, &'static [Builtin])> {
    [TABLES, text::TABLES, io::TABLES, trace::TABLES, clpfd::TABLES].into_iter().flatten().copied()
}
