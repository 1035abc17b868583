//! Atoms, strings and characters.

use crate::machine::Builtin;

pub(super) const TABLES: &[(&str, &[Builtin])] = &[];
