//! `ferz queens`. A subcommand is a file with a struct of arguments and a `run`, and one line in each of
//! [`Command`] and [`Command::run`].
//!
//! `run` says whether it succeeded, which makes the status 0 or 1; an error is printed and makes it 2.

mod arguments;
mod chart;
mod compare;
mod count;
mod evolve;
mod explain;
mod output;
mod solve;
mod verify;

use clap::Parser;
use std::ffi::OsString;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

/// The N-queens puzzle: place N queens on a board of N by N squares so that none attacks another.
///
/// A list such as [3,1,4,2] gives the row of each column's queen. The status is 0 for success, 1 when there
/// is no solution or verify finds a difference, and 2 for a bad argument.
#[derive(Parser)]
#[command(name = "ferz queens", bin_name = "ferz queens")]
enum Command {
    Solve(solve::Solve),
    Verify(verify::Verify),
    Count(count::Count),
    Evolve(Box<evolve::Evolve>),
    Explain(explain::Explain),
}

impl Command {
    fn run(self, out: &mut impl Write) -> io::Result<bool> {
        match self {
            Self::Solve(solve) => solve.run(out),
            Self::Verify(verify) => verify.run(out),
            Self::Count(count) => count.run(out),
            Self::Evolve(evolve) => evolve.run(out),
            Self::Explain(explain) => explain.run(out),
        }
    }
}

/// Runs `ferz queens`; `words` starts with `queens` itself.
pub(super) fn main(words: impl Iterator<Item = OsString>) -> ExitCode {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    match Command::parse_from(words).run(&mut out).and_then(|succeeded| out.flush().map(|()| succeeded)) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            output::tell(format_args!("error: {error}"));
            ExitCode::from(2)
        }
    }
}

/// An error for arguments that parse, but cannot be served.
fn refuse<T>(reason: impl Into<String>) -> io::Result<T> {
    Err(io::Error::other(reason.into()))
}
