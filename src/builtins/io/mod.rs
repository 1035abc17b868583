//! Streams, files, and reading and writing terms.

use crate::machine::Builtin;

pub(super) const TABLES: &[(&str, &[Builtin])] = &[];
