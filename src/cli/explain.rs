//! `ferz --explain`: loads the files, and tells the search of a goal.

use std::io::{self, BufWriter, Write};

use super::options::{Format, Options};
use super::process::{Exit, Process, exit_for};
use super::render::Level;
use crate::api::console::polled;
use crate::lesson::search::{Ending, json, page, record, text};

/// Takes standard output for the search. Whatever else writes there from now on, a shell command included, reaches
/// standard error.
pub fn claim_output() -> io::Result<Box<dyn Write>> {
    #[cfg(unix)]
    {
        let own = std::fs::File::from(rustix::io::fcntl_dupfd_cloexec(io::stdout(), 0)?);
        rustix::stdio::dup2_stdout(io::stderr())?;
        Ok(Box::new(polled(own)))
    }
    #[cfg(not(unix))]
    Ok(Box::new(polled(io::stdout())))
}

/// `loaded` is what came of loading the files.
pub fn run(
    process: &mut Process,
    options: &Options,
    goal: &str,
    loaded: Result<(), Exit>,
    output: Box<dyn Write>,
) -> Result<(), Exit> {
    if process.has_errors() {
        process.tell(Level::ERROR, "the program could not be loaded, so there is no search to tell");
        return Err(Exit::ERROR);
    }
    if loaded.is_err() {
        process.tell(
            Level::WARNING,
            "the program halted while it was loading; this is the search of what it had by then",
        );
    }
    process.report_hints();
    let told = record(process.console.session.engine(), goal).map_err(|error| {
        process.report_error(&error);
        Exit::ERROR
    })?;
    let mut out = BufWriter::new(output);
    let written = match options.format {
        Format::Text => text::write(&mut out, &told),
        Format::Json => json::write(&mut out, &told),
        Format::Html => page::write(&mut out, &told),
    };
    written.and_then(|()| out.flush()).map_err(|error| exit_for(&error))?;
    match (&told.search.ending, told.search.answers()) {
        (Ending::Error(_), _) => Err(Exit::ERROR),
        (_, 0) => Err(Exit::FAILURE),
        _ => Ok(()),
    }
}
