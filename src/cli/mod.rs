//! The command line. It serves the `ferz` binary and is no part of the library's interface.

mod allocator;
mod completion;
mod explain;
mod history;
mod keyboard;
mod options;
mod process;
mod prompt;
mod queens;
mod render;
mod trace;

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

use crate::api::{Engine, Limits, Term};
use options::Options;
use process::{Ending, Exit, Process};
use render::Level;

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    command(std::env::args_os().collect()).into()
}

/// The same for these words, the first of which is the command's name. It returns the exit status.
pub fn run_command(words: Vec<OsString>) -> i32 {
    command(words).0
}

fn command(words: Vec<OsString>) -> Exit {
    if words.get(1).is_some_and(|word| word == "queens") {
        return queens::main(&words[1..]);
    }
    let options = match Options::from_words(words) {
        Ok(options) => options,
        Err(exit) => return exit,
    };
    options.memory.into_iter().for_each(allocator::suit_to);
    let limits = options.memory.map_or(Limits::default(), |bytes| Limits::default().memory(bytes));
    let mut builder =
        Engine::builder().iso(options.iso).limits(limits).native_code(options.native_code.into());
    if options.collect_always {
        builder = builder.test_switch("collect-always");
    }
    let mut process = match options.explain {
        // Standard output is the search's.
        Some(_) => Process::writing_to(builder, Box::new(io::stderr()), true),
        None => Process::new(builder),
    };
    let mut exit = run(&mut process, &options).err().unwrap_or(Exit::SUCCESS);
    if process.console.has_halt_goals() && !options.check {
        exit = process.run_term(&Term::compound("halt", [exit.0])).err().unwrap_or(exit);
    }
    if !process.delivers_output() && exit == Exit::SUCCESS {
        exit = Exit::ERROR;
    }
    // The process's end frees a large program sooner than its destructors would.
    std::mem::forget(process);
    exit
}

fn run(process: &mut Process, options: &Options) -> Result<(), Exit> {
    process.console.arguments().clone_from(&options.arguments);
    if options.check {
        return check(process, options);
    }
    if let Some(goal) = &options.explain {
        let output = explain::claim_output().map_err(|error| process::exit_for(&error))?;
        let loaded = load_programs(process, options);
        return explain::run(process, options, goal, loaded, output);
    }
    match run_goals(process, options) {
        // Errors before the prompt, or at it, leave the status alone.
        Ok(()) if options.goal.is_empty() && options.top_level.is_none() => {
            prompt::run(process, options.quiet)
        }
        Ok(()) | Err(Exit::SUCCESS) if process.has_errors() => Err(Exit::ERROR),
        outcome => outcome,
    }
}

fn run_goals(process: &mut Process, options: &Options) -> Result<(), Exit> {
    load_programs(process, options)?;
    options.goal.iter().try_for_each(|text| run_goal(process, text))?;
    if process.console.has_main_goal() {
        let ending = process.run_term(&Term::atom("$run_main"))?;
        return conclude(process, ending, "the main goal failed").and(Err(Exit::SUCCESS));
    }
    options.top_level.iter().try_for_each(|text| run_goal(process, text))
}

fn load_programs(process: &mut Process, options: &Options) -> Result<(), Exit> {
    options.example.iter().try_for_each(|name| process.consult(Term::compound("example", [name])))?;
    for (index, file) in options.files.iter().enumerate() {
        if process.console.has_main_goal() && !options.check && !file.ends_with(".pl") {
            // The words after a script are its own.
            process.console.arguments().splice(0..0, options.files[index..].iter().cloned());
            break;
        }
        process.consult(file)?;
    }
    Ok(())
}

fn check(process: &mut Process, options: &Options) -> Result<(), Exit> {
    process.console.skip_initialization();
    // What a directive's halt leaves unread may define anything, so hints need the whole program.
    if load_programs(process, options).is_ok() {
        process.report_hints();
    }
    match process.console.faults() {
        _ if process.has_errors() => Err(Exit::ERROR),
        (_, 1..) => Err(Exit::FAILURE),
        _ => Ok(()),
    }
}

fn run_goal(process: &mut Process, text: &str) -> Result<(), Exit> {
    let ending = process.run_text(text)?;
    conclude(process, ending, &format!("the goal failed: {text}"))
}

/// Lets the process go on only after a goal that succeeded.
fn conclude(process: &mut Process, ending: Ending, failure: &str) -> Result<(), Exit> {
    match ending {
        Ending::Succeeded => return Ok(()),
        Ending::Failed => process.tell(Level::WARNING, failure),
        Ending::Raised => {}
    }
    Err(if process.has_errors() { Exit::ERROR } else { Exit::FAILURE })
}
