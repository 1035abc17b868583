//! Loading programs: consulting, expansion, load-time checks, and the messages that come of them.
//!
//! `consult` reads terms until a goal must run, and `library/load.pl` runs that goal and calls it again.

pub mod checks;
mod consult;
mod definitions;
mod files;
mod grammar;
mod help;
pub mod libraries;
pub mod messages;
mod modules;
mod reading;
mod rewrite;
mod sources;

#[cfg(feature = "cli")]
pub use consult::{has_main_goal, skip_initialization};

use crate::builtins;
use crate::machine::{Builtin, Machine, Thrown};
use crate::term::{Attributes, Dialect, Fault};
use messages::Excerpt;

const TABLES: &[(&str, &[Builtin])] = &[
    ("Grammar rules", grammar::GRAMMAR),
    ("Modules", modules::MODULES),
    ("Loading", consult::LOADING),
    ("Messages", messages::MESSAGES),
    ("Help", help::HELP),
];

/// Every table of built-ins, under its title in the manual.
fn tables() -> impl Iterator<Item = (&'static str, &'static [Builtin])> {
    builtins::tables().chain(TABLES.iter().copied())
}

/// A machine with all the built-ins, which loads the libraries as it needs them.
pub fn new_machine(dialect: Dialect) -> Box<Machine> {
    Machine::new(dialect, tables().flat_map(|(_, table)| table), libraries::autoload)
}

/// Reports what is wrong with the term at `place`.
fn report_fault(machine: &mut Machine, fault: &Fault, place: Excerpt) {
    if let Some(ball) = machine.ball_of(fault, None) {
        let thrown = Thrown { ball: machine.record(ball, Attributes::Keep), origin: None };
        let message = messages::describe(machine, &thrown).or_at(place);
        messages::report(machine, message);
    }
}
