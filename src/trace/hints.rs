//! The common misunderstandings that one failed goal or head gives away.

use super::event::Event;
use super::frame::leading_variables;
use super::naming::{Names, as_written};
use crate::machine::{Machine, Origin};
use crate::term::{Cell, Number, Of, Terms, View};

/// Whether a term is a sum, a product or the like, with a number in it.
pub(super) fn is_calculation<T: Terms>(machine: &Machine, terms: &T, term: Of<T>) -> bool {
    let is_sum = |term| {
        let sign = terms.functor(term).map(|sign| (machine.atoms.name(sign.name()), sign.arity()));
        matches!(sign, Some(("+" | "-" | "*" | "/" | "//" | "mod", 2)))
    };
    is_sum(term) && terms.args(term).any(|operand| operand.is_number() || is_sum(operand))
}

/// For a term that has been set against a number.
pub(super) fn uncalculated(machine: &mut Machine, names: &mut Names, term: Cell) -> Option<String> {
    is_calculation(machine, machine, term).then(|| {
        format!("{} is a term, not a number; calculate it with `is` first", names.value(machine, term))
    })
}

/// For two constants that differ only in their kind.
pub(super) fn lookalikes(machine: &mut Machine, names: &mut Names, pair: [Cell; 2]) -> Option<String> {
    let kinds = pair.map(|term| match machine.view(term) {
        View::Number(Number::Float(_)) => Some("a float"),
        View::Number(Number::Ratio(_)) => Some("a fraction"),
        View::Number(_) => Some("an integer"),
        View::String(_) => Some("a string"),
        View::Atom(_) => Some("an atom"),
        _ => None,
    });
    let [Some(kind), Some(other_kind)] = kinds.map(|kind| kind.filter(|_| kinds[0] != kinds[1])) else {
        return None;
    };
    let [one, other] = pair.map(|term| names.value(machine, term));
    let plain = |text: &'_ str| text.trim_matches(['"', '\'']).trim_end_matches(".0").to_owned();
    let advice = if pair.iter().all(|term| term.is_number()) { "; compare numbers with `=:=`" } else { "" };
    (plain(&one) == plain(&other))
        .then(|| format!("{one} is {kind} and {other} is {other_kind}, and those never unify{advice}"))
}

/// For a goal that has failed, and is again as it was called.
pub(super) fn of_goal(machine: &mut Machine, names: &mut Names, event: &Event) -> Option<String> {
    let goal = event.goal;
    match machine.name_and_arity(goal)? {
        ("\\+" | "not", 1) | ("\\=", 2) => {
            let name = unbound_variable(machine, names, event)?;
            Some(format!(
                "{name} was unbound, so this asked whether there is no such {name} at all; bind it first"
            ))
        }
        ("=" | "==", 2) => {
            let pair = [0, 1].map(|index| machine.arg(goal, index));
            let other = pair.iter().position(|side| side.is_number()).map(|number| pair[1 - number]);
            other
                .and_then(|other| uncalculated(machine, names, other))
                .or_else(|| lookalikes(machine, names, pair))
                .or_else(|| {
                    let unbound = pair.into_iter().find(|side| side.is_var())?;
                    Some(format!(
                        "{} was unbound, and `==` binds nothing; to unify, write `=`",
                        names.name(machine, unbound)
                    ))
                })
        }
        ("is", 2) if machine.arg(goal, 0).is_number() => {
            let Origin { clause, goal, .. } = event.site.origin(machine)?;
            let [target, value] = clause.term.as_compound(clause.term.fetch(goal), crate::term::names::IS)?;
            let name = as_written(machine, &clause, target);
            (target.is_var() && clause.term.any_subterm(value, |part| part == target))
                .then(|| format!("{name} cannot be given a new value; use a new variable for the result"))
        }
        _ => None,
    }
}

/// The name of a variable that has no value, and that matters outside the goal. One that appears only there is
/// meant as "any".
fn unbound_variable(machine: &mut Machine, names: &mut Names, event: &Event) -> Option<String> {
    let is_named = |name: &String| !name.starts_with('_');
    let origin = event.site.origin(machine).filter(|origin| {
        origin.clause.term.functor(origin.clause.term.fetch(origin.goal)) == machine.functor(event.goal)
    });
    let Some(Origin { clause, goal, .. }) = origin else {
        let variables = leading_variables(machine, event.goal);
        return variables.into_iter().map(|var| names.name(machine, var)).find(is_named);
    };
    let (term, layout) = (&clause.term, clause.layout.as_ref()?);
    let (mut waiting, mut unbound) = (vec![(term.deref(term.fetch(goal)), event.goal)], Vec::new());
    while let Some((written, running)) = waiting.pop() {
        unbound.extend(running.is_var().then_some((written, running)));
        waiting.extend(term.args(written).zip(machine.args(running)).rev());
    }
    let is_shared = |&&(written, _): &&(_, Cell)| {
        let inside = unbound.iter().filter(|(other, _)| *other == written).count();
        layout
            .variables
            .iter()
            .any(|variable| variable.cell == written && variable.occurrences as usize > inside)
    };
    let &(written, running) = unbound.iter().take(64).find(is_shared)?;
    Some(names.name(machine, running))
        .filter(is_named)
        .or_else(|| Some(as_written(machine, &clause, written)))
}
