//! The tracer.

use crate::machine::Builtin;

pub(super) const TABLES: &[(&str, &[Builtin])] = &[];
