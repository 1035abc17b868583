//! `ferz queens`.

use std::ffi::OsString;
use std::process::ExitCode;

/// Runs `ferz queens`; `words` starts with `queens` itself.
pub(super) fn main(_words: impl Iterator<Item = OsString>) -> ExitCode {
    ExitCode::SUCCESS
}
