//! The command line. It serves the `ferz` binary and is no part of the library's interface.

mod options;
mod queens;
mod render;
mod session;

use std::process::ExitCode;

use crate::load::messages::{Message, Messages, report};
use crate::machine::{Budget, Machine};
use crate::term::Dialect;
use options::Options;
use session::{Ending, Exit};

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|word| word == "queens") {
        return queens::main(std::env::args_os().skip(1));
    }
    let options = Options::of_process();
    let mut machine = session::new_machine(if options.iso { Dialect::Iso } else { Dialect::Everyday });
    machine.flags.collect_always = options.collect_always;
    if let Some(memory) = options.memory {
        machine.set_budget(Budget { memory, ..Budget::default() });
    }
    let mut exit = run(&mut machine, &options).err().unwrap_or(Exit::SUCCESS);
    if let Err(error) = machine.streams.flush_all()
        && error.kind() != std::io::ErrorKind::BrokenPipe
    {
        report(&mut machine, Message::error(format!("some output could not be written: {error}")));
        exit = Exit::ERROR;
    }
    if exit == Exit::SUCCESS && machine.state::<Messages>().errors > 0 {
        exit = Exit::ERROR;
    }
    // The process's end frees a large program sooner than its destructors would.
    std::mem::forget(machine);
    ExitCode::from(exit.0 as u8)
}

fn run(machine: &mut Machine, options: &Options) -> Result<(), Exit> {
    machine.flags.arguments = ["ferz".to_owned()].into_iter().chain(options.arguments.clone()).collect();
    for name in &options.example {
        session::consult_example(machine, name)?;
    }
    for file in &options.files {
        let source = machine.atom(file);
        session::consult(machine, source)?;
    }
    options.goal.iter().chain(&options.top_level).try_for_each(|text| run_goal(machine, text))
}

/// Runs a goal from the command line. The process goes on only if it succeeds.
fn run_goal(machine: &mut Machine, text: &str) -> Result<(), Exit> {
    let ending = match session::read_goal(machine, "goal", text) {
        Ok((goal, _)) => {
            let goal = machine.load(&goal);
            session::run_once(machine, goal)?
        }
        Err(message) => Ending::Raised(message),
    };
    match ending {
        Ending::Succeeded => return Ok(()),
        Ending::Failed => report(machine, Message::warning(format!("the goal failed: {text}"))),
        Ending::Raised(message) => report(machine, message),
    }
    Err(if machine.state::<Messages>().errors > 0 { Exit::ERROR } else { Exit::FAILURE })
}
