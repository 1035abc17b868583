//! How each Prolog is started.

use std::process::{Command, Stdio};

use crate::workloads::Workload;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum System {
    Ferz,
    /// ferz with no native code.
    Bytecode,
    Swipl,
    Gplc,
    Scryer,
    /// Another build of ferz.
    Earlier(&'static str),
    /// This process again, running a session in slices of so many inferences.
    Session(u64),
}

impl System {
    pub const PEERS: [System; 5] =
        [System::Ferz, System::Swipl, System::Bytecode, System::Gplc, System::Scryer];

    pub fn name(self) -> &'static str {
        match self {
            System::Ferz => "ferz",
            System::Bytecode => "bytecode",
            System::Swipl => "swipl",
            System::Gplc => "gplc",
            System::Scryer => "scryer-prolog",
            System::Earlier(path) => path,
            System::Session(u64::MAX) => "whole",
            System::Session(_) => "slices",
        }
    }

    pub fn is_installed(self) -> bool {
        matches!(self, System::Ferz | System::Bytecode)
            || Command::new(self.name()).arg("--version").output().is_ok()
    }

    /// The command that runs a workload's `main`, if this system can.
    pub fn prepare(self, workload: &Workload) -> Option<Command> {
        let program = &workload.program;
        let mut command = match self {
            System::Ferz | System::Bytecode => Command::new(env!("CARGO_BIN_EXE_ferz")),
            System::Session(_) => Command::new(std::env::current_exe().ok()?),
            _ => Command::new(self.name()),
        };
        match self {
            System::Ferz | System::Earlier(_) => command.args(program).args(["-g", workload.goal]),
            System::Bytecode => {
                command.args(["--native-code", "never"]).args(program).args(["-g", workload.goal])
            }
            System::Session(slice) => {
                command.args(["--session", &slice.to_string(), workload.goal]).args(program)
            }
            System::Swipl => {
                command.args(["-O", "-q", "-f", "none", "-g", workload.goal, "-t", "halt"]).args(program)
            }
            _ if !workload.is_portable => return None,
            System::Scryer => {
                // It loads no library unless the program asks.
                let (program, imports) = (
                    program.as_ref()?,
                    ":- use_module(library(lists)).\n:- use_module(library(between), [numlist/3]).\n",
                );
                let copy = program.with_extension("imports.pl");
                std::fs::write(&copy, imports.to_owned() + &std::fs::read_to_string(program).ok()?).ok()?;
                command.arg("-f").arg(copy).args(["-g", workload.goal, "-g", "halt"])
            }
            System::Gplc => {
                let program = program.as_ref()?;
                let (copy, binary) = (program.with_extension("gnu.pl"), program.with_extension("bin"));
                let text = std::fs::read_to_string(program).ok()?.replace("#<==>", "#<=>");
                let text = text.replace(":- use_module(library(clpfd)).", include_str!("gnu_domains.pl"));
                std::fs::write(&copy, format!("{text}\n:- initialization(({}, halt)).\n", workload.goal))
                    .ok()?;
                command.arg("--no-top-level").arg(&copy).arg("-o").arg(&binary);
                command.output().ok().filter(|compiled| compiled.status.success())?;
                command = Command::new(binary);
                command.envs([("GLOBALSZ", "1000000"), ("LOCALSZ", "500000"), ("TRAILSZ", "250000")])
            }
        };
        command.stderr(Stdio::null());
        Some(command)
    }
}

/// What [`System::Session`] does.
pub fn run_session(slice: u64, goal: &str, program: Option<&String>) -> ferz::Result<()> {
    let mut session = ferz::Session::new(ferz::Engine::builder().output(std::io::stdout()).build());
    program.map(|program| session.engine().consult_file(program)).transpose()?;
    session.ask(goal)?;
    while !matches!(session.step(slice)?, ferz::Progress::Answer(_) | ferz::Progress::Done) {}
    Ok(())
}

/// The output without its layout, and with one name for all variables.
pub fn answers(output: &str) -> Vec<&str> {
    let words = output.split(|character: char| !character.is_alphanumeric() && character != '_');
    words.filter(|word| !word.is_empty()).map(|word| if word.starts_with('_') { "_" } else { word }).collect()
}
