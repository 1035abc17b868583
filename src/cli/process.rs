//! A session joined to the process: its streams, its messages on standard error, and its exit status.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use super::keyboard::notice::{Notice, Noticed};
use super::keyboard::{self, Keyboard, Screen};
use super::render::{self, Level};
use super::trace::Stepper;
use crate::api::console::{self, Console, Loss, Terminal, polled};
use crate::api::{Builder, Diagnostic, Error, ErrorKind, Progress, Reply, Term};

const INFERENCES_BETWEEN_GLANCES: u64 = 50_000;

/// The process is to end, with this status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit(pub i32);

impl Exit {
    pub const SUCCESS: Exit = Exit(0);
    pub const FAILURE: Exit = Exit(1);
    pub const ERROR: Exit = Exit(2);
    /// What a shell reports of a command that Ctrl-C ended.
    pub const INTERRUPTED: Exit = Exit(130);
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> ExitCode {
        ExitCode::from(exit.0 as u8)
    }
}

/// What a query has come to, beyond its messages and its trace.
pub enum Event {
    Answer(Reply),
    Failed,
    /// It is over, and so are the three below.
    Done,
    Raised(Error),
    /// The error says where, unless the trace was left.
    Interrupted(Option<Error>),
    Halted(Exit),
}

/// How a goal that is run once ends. An error has been reported.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Succeeded,
    Failed,
    Raised,
}

pub struct Process {
    pub console: Console,
    stepper: Stepper,
    is_typed: bool,
    has_raised: bool,
    has_shown_error: bool,
    has_lost_output: bool,
}

impl Process {
    /// An engine with every permit and the process's streams.
    pub fn new(builder: Builder) -> Process {
        let output: Box<dyn Write + Send> =
            if keyboard::is_present() { Box::new(Noticed(Screen)) } else { Box::new(polled(io::stdout())) };
        Process::writing_to(builder, output, io::stdout().is_terminal())
    }

    pub fn writing_to(builder: Builder, output: Box<dyn Write + Send>, is_watched: bool) -> Process {
        let engine = builder.allow_files(true).allow_environment(true).allow_shell(true).build();
        let is_typed = keyboard::is_present();
        let terminal = Terminal {
            input: if is_typed {
                Box::new(Keyboard::new(console::interrupt_flag(&engine)))
            } else {
                Box::new(polled(io::stdin()))
            },
            output,
            errors: if is_typed {
                Box::new(Noticed(polled(io::stderr())))
            } else {
                Box::new(polled(io::stderr()))
            },
            is_watched,
            is_typed,
            is_stepped: io::stdin().is_terminal() && io::stderr().is_terminal(),
        };
        Process {
            console: Console::new(engine, terminal),
            stepper: Stepper::default(),
            is_typed,
            has_raised: false,
            has_shown_error: false,
            has_lost_output: false,
        }
    }

    /// Steps until there is an event, and meanwhile shows the messages and the trace.
    pub fn next_event(&mut self) -> Event {
        let (mut is_aborted, notice) = (false, self.is_typed.then(Notice::start));
        let ending = loop {
            match self.console.session.step(if self.is_typed { INFERENCES_BETWEEN_GLANCES } else { u64::MAX })
            {
                Ok(Progress::Answer(reply)) => return Event::Answer(reply),
                Ok(Progress::Failed) => return Event::Failed,
                Ok(Progress::Message(message)) => self.report(&message),
                Ok(Progress::Traced(line)) => match self.stepper.ask(&mut self.console, line) {
                    Some(pace) => self.console.session.pace(pace),
                    None => {
                        is_aborted = true;
                        self.console.session.stop();
                    }
                },
                Ok(Progress::Paused | Progress::Reading | Progress::Solution) => {
                    notice.iter().for_each(Notice::show_if_silent)
                }
                Ok(Progress::Done) => break if is_aborted { Event::Interrupted(None) } else { Event::Done },
                Err(error) => match error.kind() {
                    ErrorKind::Halt(status) => break Event::Halted(Exit(status)),
                    ErrorKind::Interrupted => break Event::Interrupted(Some(error)),
                    _ => break Event::Raised(error),
                },
            }
        };
        self.stepper.forget();
        ending
    }

    /// Runs the goal in `text` once.
    pub fn run_text(&mut self, text: &str) -> Result<Ending, Exit> {
        match self.console.run_text(text) {
            Ok(()) => self.run(),
            Err(error) => Ok(self.raise(&error)),
        }
    }

    pub fn run_term(&mut self, goal: &Term) -> Result<Ending, Exit> {
        self.console.run_term(goal);
        self.run()
    }

    /// Loads the source that `source` names, and reports what goes wrong.
    pub fn consult(&mut self, source: impl Into<Term>) -> Result<(), Exit> {
        self.run_term(&Term::compound("consult", [source])).map(drop)
    }

    fn run(&mut self) -> Result<Ending, Exit> {
        let mut ending = Ending::Succeeded;
        loop {
            match self.next_event() {
                Event::Answer(_) => {}
                Event::Failed => ending = Ending::Failed,
                Event::Done => return Ok(ending),
                Event::Raised(error) => return Ok(self.raise(&error)),
                Event::Interrupted(_) => return Err(Exit::INTERRUPTED),
                Event::Halted(exit) => return Err(exit),
            }
        }
    }

    fn raise(&mut self, error: &Error) -> Ending {
        self.report_error(error);
        self.has_raised = true;
        Ending::Raised
    }

    /// Whether loading, or a goal that was run once, has met an error, or output has been lost.
    pub fn has_errors(&mut self) -> bool {
        !self.delivers_output() || self.has_raised || self.console.faults().0 > 0
    }

    /// Passes on all that has been written, and reports each stream's loss once. False if any output has ever
    /// been lost.
    pub fn delivers_output(&mut self) -> bool {
        for Loss { destination, reason, is_known } in self.console.flush() {
            self.has_lost_output = true;
            if !(is_known && self.has_shown_error) {
                self.tell(Level::ERROR, &format!("cannot write to {destination}: {reason}"));
                self.has_shown_error = true;
            }
        }
        !self.has_lost_output
    }

    pub fn report_hints(&mut self) {
        self.console.hints().iter().for_each(|hint| self.report(hint));
    }

    pub fn report_error(&mut self, error: &Error) {
        self.has_lost_output |= console::is_loss(error);
        error.diagnostics().iter().for_each(|diagnostic| self.report(diagnostic));
    }

    fn report(&mut self, diagnostic: &Diagnostic) {
        self.has_shown_error |= diagnostic.is_error();
        self.console.write_error(&render::diagnostic(diagnostic));
    }

    /// Gives a message of the command's own.
    pub fn tell(&mut self, level: Level, text: &str) {
        self.console.write_error(&render::remark(level, text));
    }
}

/// How a command that has no engine ends after an error. A closed pipe ends it quietly.
pub fn exit_for(error: &io::Error) -> Exit {
    if error.kind() == io::ErrorKind::BrokenPipe {
        return Exit::SUCCESS;
    }
    // If this fails too, the status tells.
    let _ = writeln!(io::stderr(), "error: {error}");
    Exit::ERROR
}
