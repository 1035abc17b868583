//! Loading programs: consulting, modules, grammar rules and expansion.
//!
//! `consult` reads terms until a goal must run, and `library/load.pl` runs that goal and calls it again.

mod consult;
mod definitions;
mod dots;
mod files;
mod grammar;
pub mod libraries;
mod matches;
mod modules;
mod reading;
mod rewrite;
mod sources;

pub use consult::LOADING;
pub use consult::{has_main_goal, only_check, skip_initialization};
pub use dots::{DOTS, in_query as without_dots};
pub use grammar::GRAMMAR;
pub use matches::MATCHES;
pub use modules::MODULES;
pub use reading::expands_goals;

use crate::diagnostics::{self, Excerpt};
use crate::machine::{Machine, Thrown};
use crate::term::{Attributes, Fault};

/// Reports what is wrong with the term at `place`.
fn report_fault(machine: &mut Machine, fault: &Fault, place: Excerpt) {
    if let Some(ball) = machine.ball_of(fault, None) {
        let thrown = Thrown { ball: machine.record(ball, Attributes::Keep), origin: None };
        let message = diagnostics::describe(machine, &thrown).or_at(place);
        diagnostics::report(machine, message);
    }
}
