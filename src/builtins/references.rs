//! References to clauses: `'$clause'(Module, Name/Arity, Identity)`. `records.pl` has the rest.
//!
//! A reference holds nothing alive, and one that a program forges gives no rights that it would not have.

use super::clauses::{assert, own_predicate, visit};
use super::predicates::expect_indicator;
use crate::database::{End, PredicateId};
use crate::machine::{Builtin, Machine, Outcome, Visit, control, det};
use crate::term::{Cell, Fault, Terms, names};

pub(super) const REFERENCES: &[Builtin] = &[
    control!(
        "assertz" / 2,
        |machine, args| assert_with_reference(machine, args, End::Back),
        "assertz(+Clause, -Reference): Like assertz/1; Reference names the new clause."
    ),
    control!(
        "asserta" / 2,
        |machine, args| assert_with_reference(machine, args, End::Front),
        "asserta(+Clause, -Reference): Like asserta/1; Reference names the new clause."
    ),
    control!(
        "assert" / 2,
        |machine, args| assert_with_reference(machine, args, End::Back),
        "assert(+Clause, -Reference): The same as assertz/2."
    ),
    control!(
        "erase" / 1,
        erase,
        "erase(+Reference): Remove a clause or a record; fail if it is gone already."
    ),
    control!("$clause_slot" / 2, |machine, args| visit(machine, names::USER, args, Visit::Locate), ""),
    det!("$slot_reference" / 3, slot_reference, ""),
    control!("$clause_place" / 3, clause_place, ""),
    control!("$referenced_clause" / 4, referenced_clause, ""),
];

fn reference_to(machine: &mut Machine, id: PredicateId, slot: usize) -> Option<Cell> {
    let predicate = &machine.database[id];
    let identity = Cell::small(predicate.rows.by_slot().get(slot)?.identity() as i64);
    let parts = [predicate.module.into(), machine.indicator(predicate.functor), identity];
    Some(machine.term("$clause", &parts))
}

/// Where a clause is, unless it has been erased. It is an error if `action` is not allowed on it.
fn locate(machine: &mut Machine, reference: Cell, action: &str) -> Result<Option<(PredicateId, u32)>, Fault> {
    if machine.name_and_arity(reference) != Some(("$clause", 3)) {
        return Err(Fault::expected("db_reference", reference));
    }
    let [module, indicator, identity] = [0, 1, 2].map(|index| machine.arg(reference, index));
    let (module, functor) = (machine.expect_atom(module)?, expect_indicator(machine, indicator)?);
    let identity = machine.expect_count(identity)? as u64;
    let predicate = own_predicate(machine, module, functor, action)?;
    Ok(predicate.and_then(|id| Some((id, machine.database[id].rows.slot_with(identity)?))))
}

fn assert_with_reference(machine: &mut Machine, [clause, reference]: [Cell; 2], end: End) -> Outcome {
    if !reference.is_var() {
        return Err(Fault::uninstantiation(reference));
    }
    assert(machine, clause, end, Some(reference))
}

/// Unifies `reference` with one to the clause that has just been added.
pub fn unify_newest(machine: &mut Machine, predicate: PredicateId, reference: Cell) -> Outcome {
    let newest = machine.database[predicate].rows.by_slot().len() - 1;
    reference_to(machine, predicate, newest).map_or(Ok(false), |made| machine.unify(reference, made))
}

fn erase(machine: &mut Machine, [reference]: [Cell; 1]) -> Outcome {
    let Some((predicate, slot)) = locate(machine, reference, "modify")? else { return Ok(false) };
    machine.database.erase(predicate, slot);
    machine.tidy_clauses(predicate);
    Ok(true)
}

fn slot_reference(machine: &mut Machine, [head, slot, reference]: [Cell; 3]) -> Outcome {
    let (module, head) = machine.strip_module(names::USER, head);
    let (functor, slot) = (machine.expect_callable(head)?, machine.expect_count(slot)?);
    let predicate = own_predicate(machine, module, functor, "access")?;
    let made = predicate.and_then(|predicate| reference_to(machine, predicate, slot));
    made.map_or(Ok(false), |made| machine.unify(reference, made))
}

fn referenced_clause(machine: &mut Machine, [reference, module, head, body]: [Cell; 4]) -> Outcome {
    let Some((id, slot)) = locate(machine, reference, "access")? else { return Ok(false) };
    let (owner, clause) = (machine.database[id].module, machine.database[id].rows.clause(slot));
    let copy = machine.load_record(&clause.term);
    let [own_head, own_body] = clause.parts().map(|part| copy.term(part));
    Ok(machine.unify(module, owner.into())?
        && machine.unify(head, own_head)?
        && machine.unify(body, own_body)?)
}

fn clause_place(machine: &mut Machine, [reference, file, line]: [Cell; 3]) -> Outcome {
    let found = locate(machine, reference, "access")?;
    let Some(place) = found.and_then(|(id, slot)| machine.database[id].rows.clause(slot).place) else {
        return Ok(false);
    };
    Ok(machine.unify(file, place.file.into())? && machine.unify(line, Cell::small(place.line.into()))?)
}
