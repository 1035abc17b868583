//! The built-ins with which a program prints messages of its own.

use crate::machine::Builtin;

pub const MESSAGES: &[Builtin] = &[];
