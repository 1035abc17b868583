//! Finite domains and their propagators.

use crate::machine::Builtin;

pub(super) const TABLES: &[(&str, &[Builtin])] = &[];
