//! Saying that something which a program asks for has no effect.

use crate::machine::Machine;

/// Has a warning about `what`, such as "the flag gc", printed before the next goal. An engine says each once.
pub fn warn(machine: &mut Machine, what: &str) {
    let what = machine.atom(what);
    let goal = machine.term("$no_effect", &[what]);
    machine.schedule(goal);
}
