//! The command line. It serves the `ferz` binary and is no part of the library's interface.

mod queens;

use std::process::ExitCode;

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    queens::main(std::env::args_os().skip(1))
}
