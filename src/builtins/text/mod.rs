//! Atoms, strings and characters.

mod characters;
mod convert;
mod join;
mod records;
mod substring;

use crate::machine::Builtin;

pub(super) const TABLES: &[(&str, &[Builtin])] = &[
    ("Converting text", convert::CONVERSIONS),
    ("Joining and splitting text", join::JOINS),
    ("Joining and splitting text", records::RECORDS),
    ("Parts of text", substring::PARTS),
    ("Characters", characters::CHARACTERS),
];
