//! The built-in predicates: a file and a table for each topic.
//!
//! A built-in is one function and one row. `machine::builtin` says what it may do, and `machine::terms`
//! has its tools.

mod alarms;
mod attributes;
mod clauses;
mod control;
mod dates;
mod dicts;
mod digests;
mod engine;
mod flags;
mod globals;
pub mod ignored;
pub mod io;
mod lists;
mod numbers;
mod order;
pub mod predicates;
mod references;
mod reflection;
mod solutions;
mod sorting;
mod terms;
pub mod text;
mod types;
mod unification;

pub use control::has_halt_goals;
pub use flags::stored_flag;
pub use references::unify_newest;

use crate::machine::Builtin;

/// Each table, under the title that its topic has in the manual.
const TABLES: &[(&str, &[Builtin])] = &[
    ("Control", control::CONTROL),
    ("Unification", unification::UNIFICATION),
    ("Types", types::TYPES),
    ("Terms", terms::TERMS),
    ("Order and sorting", order::ORDER),
    ("Lists", lists::LISTS),
    ("Dicts", dicts::DICTS),
    ("Arithmetic", numbers::NUMBERS),
    ("All solutions", solutions::SOLUTIONS),
    ("Clauses", clauses::CLAUSES),
    ("Clause references", references::REFERENCES),
    ("Predicates", predicates::PREDICATES),
    ("Predicates", reflection::REFLECTION),
    ("Global variables", globals::GLOBALS),
    ("Attributed variables", attributes::ATTRIBUTES),
    ("Flags", flags::FLAGS),
    ("Time and memory", engine::ENGINE),
    ("Time and memory", dates::DATES),
    ("Digests", digests::DIGESTS),
    ("Alarms", alarms::ALARMS),
];

pub fn tables() -> impl Iterator<Item = (&'static str, &'static [Builtin])> {
    [TABLES, text::TABLES, io::TABLES].into_iter().flatten().copied()
}
