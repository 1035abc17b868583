//! A machine joined to the process, and running a goal on it.

use std::io::{self, IsTerminal};

use super::render::render;
use crate::load::messages::{self, Message, Messages, report};
use crate::machine::{Machine, Permits, Step, Thrown};
use crate::stream::{Buffering, Input, Output, StreamId};
use crate::syntax::{Layout, ReadError};
use crate::term::{Cell, Dialect, Record, Stop, names};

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

/// How a goal that is run once ends.
pub enum Ending {
    Succeeded,
    Failed,
    Raised(Message),
}

/// A machine with every permit and the process's streams.
pub fn new_machine(dialect: Dialect) -> Box<Machine> {
    let mut machine = crate::load::new_machine(dialect);
    machine.permits = Permits { files: true, environment: true, shell: true };
    machine.state::<Messages>().render = Some(render);
    let output = Box::new(io::stdout());
    let buffering = if io::stdout().is_terminal() { Buffering::Line } else { Buffering::Full };
    let streams = &mut machine.streams;
    streams.set_user_input(Input::from_reader(Box::new(io::stdin())));
    streams.replace_output(StreamId::USER_OUTPUT, Output::to_writer(output, buffering));
    let errors = Output::to_writer(Box::new(io::stderr()), Buffering::Unbuffered);
    streams.replace_output(StreamId::USER_ERROR, errors);
    machine
}

/// Runs the open query until it has something to report, which is never a pause.
pub fn advance(machine: &mut Machine) -> Step {
    loop {
        match machine.advance() {
            Step::Paused => {}
            // Ctrl-C at a read is an error too, which may end the query before the machine sees the flag.
            Step::Error(_) if machine.poll().is_err() => return Step::Stopped(Stop::Interrupt),
            step => return step,
        }
    }
}

/// How the process ends when a query is stopped.
pub fn exit_for(stop: Stop) -> Exit {
    match stop {
        Stop::Halt(status) => Exit(status),
        _ => Exit::INTERRUPTED,
    }
}

/// Runs a goal of `user` to its first answer.
pub fn run_once(machine: &mut Machine, goal: Cell) -> Result<Ending, Exit> {
    let raised = |machine: &mut Machine, thrown: &Thrown| Ending::Raised(messages::describe(machine, thrown));
    machine.begin(names::USER, goal, Cell::NIL);
    let ending = match advance(machine) {
        Step::Answer { .. } => Ending::Succeeded,
        Step::NoMore | Step::Paused => Ending::Failed,
        Step::Error(thrown) => raised(machine, &thrown),
        Step::Stopped(stop) => {
            machine.end();
            return Err(exit_for(stop));
        }
    };
    Ok(machine.end().map_or(ending, |thrown| raised(machine, &thrown)))
}

/// Loads the source that `source` names, and reports what goes wrong.
pub fn consult(machine: &mut Machine, source: Cell) -> Result<(), Exit> {
    let goal = machine.term("consult", &[source]);
    if let Ending::Raised(message) = run_once(machine, goal)? {
        report(machine, message);
    }
    Ok(())
}

/// Loads a bundled program.
pub fn consult_example(machine: &mut Machine, name: &str) -> Result<(), Exit> {
    let name = machine.atom(name);
    let source = machine.term("example", &[name]);
    consult(machine, source)
}

/// Reads the goal in `text`; messages call that text `source`.
pub fn read_goal(machine: &mut Machine, source: &str, text: &str) -> Result<(Record, Layout), Message> {
    let Machine { reader, atoms, operators, flags, .. } = machine;
    match reader.read_text(text, atoms, operators, flags.syntax) {
        Ok(Some(goal)) => Ok((goal, reader.layout().clone())),
        Ok(None) => Err(Message::error("the goal is empty")),
        Err(ReadError::Syntax(error)) => Err(messages::from_syntax_error(source, &error)),
        Err(ReadError::Io(error)) => Err(Message::error(error.to_string())),
    }
}
