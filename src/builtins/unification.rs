//! Unification and its relatives.

use crate::machine::{Builtin, Machine, OccursCheck, Outcome, det};
use crate::term::{Cell, Terms, names};

pub(super) const UNIFICATION: &[Builtin] = &[
    det!(
        "=" / 2,
        |machine, [left, right]| machine.unify(left, right),
        "=(?Left, ?Right): Unify the two terms."
    ),
    det!("\\=" / 2, not_unifiable, "\\=(@Left, @Right): The two terms do not unify."),
    det!(
        "unify_with_occurs_check" / 2,
        |machine, [left, right]| machine.unify_checking(left, right, OccursCheck::Fail),
        "unify_with_occurs_check(?Left, ?Right): Unify, unless that makes a cyclic term."
    ),
    det!(
        "subsumes_term" / 2,
        subsumes_term,
        "subsumes_term(@General, @Specific): Specific is an instance of General."
    ),
    det!(
        "unifiable" / 3,
        unifiable,
        "unifiable(@Left, @Right, -Bindings): Unifying them would make Bindings, a list of Var = Value."
    ),
    det!("?=" / 2, is_decided, "?=(@Left, @Right): The two terms are identical, or can never be."),
];

fn not_unifiable(machine: &mut Machine, [left, right]: [Cell; 2]) -> Outcome {
    let (unifies, wakes) =
        machine.tentatively(|machine| (machine.unify(left, right), machine.has_pending_goals()));
    let unifies = unifies?;
    if unifies && wakes {
        // Only the woken goals can say.
        let unification = machine.compound(names::UNIFY, &[left, right]);
        let negation = machine.compound(names::NOT_PROVABLE, &[unification]);
        machine.schedule(negation);
        return Ok(true);
    }
    Ok(!unifies)
}

fn subsumes_term(machine: &mut Machine, [general, specific]: [Cell; 2]) -> Outcome {
    let before = machine.try_variables(specific)?;
    machine.tentatively(|machine| {
        let mut distinct = rustc_hash::FxHashSet::default();
        Ok(machine.unify(general, specific)?
            && before.iter().map(|&var| machine.deref(var)).all(|now| now.is_var() && distinct.insert(now)))
    })
}

fn unifiable(machine: &mut Machine, [left, right, list]: [Cell; 3]) -> Outcome {
    let Some(bindings) = machine.unifier(left, right) else { return Ok(false) };
    let equations: Vec<Cell> =
        bindings.iter().rev().map(|sides| machine.compound(names::UNIFY, sides)).collect();
    let equations = machine.list(&equations);
    machine.unify(list, equations)
}

fn is_decided(machine: &mut Machine, [left, right]: [Cell; 2]) -> Outcome {
    Ok(machine.unifier(left, right).is_none_or(|bindings| bindings.is_empty()))
}
