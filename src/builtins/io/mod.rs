//! Streams, files, and reading and writing terms.

mod access;
mod capture;
mod characters;
mod columns;
mod digits;
mod files;
mod format;
mod listing;
mod lookahead;
mod memory;
mod operators;
mod options;
mod positions;
mod properties;
mod read;
mod streams;
mod write;

pub use files::file_fault;
pub use memory::text_bytes;
pub use operators::define_operators;

pub use access::Setting;
pub use write::{answer_options, check_options};

use crate::machine::Builtin;

pub(super) const TABLES: &[(&str, &[Builtin])] = &[
    ("Streams", streams::STREAMS),
    ("Streams", properties::PROPERTIES),
    ("Streams", memory::MEMORY),
    ("Characters, bytes and lines", characters::CHARACTERS),
    ("Characters, bytes and lines", lookahead::LOOKAHEAD),
    ("Reading terms", read::READING),
    ("Writing terms", write::WRITING),
    ("Formatted output", format::FORMAT),
    ("Capturing output", capture::CAPTURE),
    ("Listing clauses", listing::LISTING),
    ("Operators", operators::OPERATORS),
    ("Files and the operating system", files::FILES),
];
