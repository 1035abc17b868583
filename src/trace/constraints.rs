//! What a constraint over integers had to do with a failure.

use super::branch::Step;
use super::lines::place_of;
use super::naming::Names;
use crate::clpfd::{self, DeadEnd};
use crate::machine::{Machine, State};

/// In words, the first dead end since the last call.
#[derive(Default)]
struct Heard(Option<String>);

impl State for Heard {
    fn fork(&self) -> Heard {
        Heard(None)
    }
}

/// The goal of `step` has just been called.
pub(super) fn listen(machine: &mut Machine, step: &Step) {
    machine.state::<Heard>().0 = None;
    if machine.database.modules.contains_key(&crate::term::names::CLPFD) {
        let place = place_of(machine, step.site).map_or(String::new(), |place| format!(" ({place})"));
        let goal = if step.text.is_empty() { "the constraint" } else { &step.text };
        clpfd::watch(machine, format!("{goal}{place}"), hear);
    }
}

fn hear(machine: &mut Machine, DeadEnd { constraint, emptied }: DeadEnd) {
    let constraint = if constraint.is_empty() { "a constraint" } else { &constraint };
    let shown = emptied
        .map(|terms| Names::with(machine, |machine, names| terms.map(|term| names.goal(machine, term))));
    machine.state::<Heard>().0 = Some(match shown.zip(emptied) {
        Some(([name, domain], [term, _])) if term.is_var() => {
            format!("{constraint} leaves no value for {name}, which was in {domain}")
        }
        Some(([value, domain], _)) => format!("{value} is not in the variable's domain, {domain}"),
        None => format!("{constraint} cannot hold with the values that are left"),
    });
}

/// For the goal of `step`, which has failed.
pub(super) fn hint(machine: &mut Machine, step: &Step) -> Option<String> {
    let heard = machine.state::<Heard>().0.take()?;
    let is_search = matches!(machine.atoms.name(step.functor.name()), "label" | "labeling" | "indomain");
    Some(if is_search { format!("no choice of values works; with the first, {heard}") } else { heard })
}
