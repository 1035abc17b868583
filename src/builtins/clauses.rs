//! Adding, inspecting and removing clauses.

use super::predicates::{dynamic_predicate, refusal};
use super::unify_newest;
use crate::compile::Clause;
use crate::database::{Definition, End, Meaning, PredicateId, is_protected};
use crate::machine::{Builtin, Machine, Outcome, Visit, control};
use crate::term::{Atom, Attributes, Cell, Fault, Functor, Terms, names};

pub(super) const CLAUSES: &[Builtin] = &[
    control!(
        "assertz" / 1,
        |machine, [clause]| assert(machine, clause, End::Back, None),
        "assertz(+Clause): Add a clause after the others of its predicate."
    ),
    control!(
        "asserta" / 1,
        |machine, [clause]| assert(machine, clause, End::Front, None),
        "asserta(+Clause): Add a clause before the others of its predicate."
    ),
    control!(
        "assert" / 1,
        |machine, [clause]| assert(machine, clause, End::Back, None),
        "assert(+Clause): The same as assertz/1."
    ),
    control!(
        "retract" / 1,
        retract,
        "retract(+Clause): Remove the first clause that unifies with Clause, and the next on backtracking."
    ),
    control!(
        "retractall" / 1,
        retractall,
        "retractall(+Head): Remove every clause whose head unifies with Head."
    ),
    control!(
        "clause" / 2,
        clause,
        "clause(+Head, ?Body): There is a clause Head :- Body; a fact's body is true."
    ),
];

/// Whether a term with this name is a `=>` rule. A program that has declared `=>/2` dynamic keeps it for facts.
#[inline]
fn is_match(machine: &Machine, module: Atom, functor: Functor) -> bool {
    functor.parts() == (names::MATCH_ARROW, 2)
        && !machine.is_iso()
        && machine.database.meaning(module, functor).is_none()
}

/// The caller's own dynamic predicate that `term` is a fact of, if its arguments are constants.
#[inline]
fn table_for(machine: &Machine, term: Cell) -> Option<PredicateId> {
    let functor = machine.functor(term).filter(|functor| functor.arity() > 0)?;
    let is_fact = !matches!(functor.name(), names::NECK | names::COLON | names::MATCH_ARROW);
    if !is_fact || machine.args(term).any(Cell::has_address) {
        return None;
    }
    let own = machine.database.find(machine.caller(), functor)?;
    (machine.database[own].is_dynamic && machine.database[own].definition == Definition::Clauses)
        .then_some(own)
}

pub(super) fn assert(machine: &mut Machine, term: Cell, end: End, reference: Option<Cell>) -> Outcome {
    if reference.is_none()
        && let Some(predicate) = table_for(machine, term)
    {
        machine.add_constants(predicate, term, end);
        return Ok(true);
    }
    let record = machine.try_record(term, Attributes::Drop)?;
    let (module, clause) = Clause::new(machine.caller(), record)?;
    if is_match(machine, module, clause.functor()) {
        let reference = reference.unwrap_or_else(|| machine.var());
        let goal = machine.term("$assert_match", &[term, Cell::boolean(end == End::Front), reference]);
        return machine.then_call(machine.caller(), goal);
    }
    let predicate = dynamic_predicate(machine, module, clause.functor())?;
    machine.database.add_clause(predicate, clause, end);
    reference.map_or(Ok(true), |reference| unify_newest(machine, predicate, reference))
}

/// The program's own predicate that a head means. One of the system's is refused with `action`.
pub(super) fn own_predicate(
    machine: &mut Machine,
    module: Atom,
    functor: Functor,
    action: &str,
) -> Result<Option<PredicateId>, Fault> {
    if let Some(own) = machine.database.find(module, functor).filter(|&own| machine.database[own].is_dynamic)
    {
        return Ok(Some(own));
    }
    let is_system = match machine.database.meaning(module, functor) {
        Some(Meaning::Predicate(predicate)) => {
            let found = &machine.database[predicate];
            let is_readable = action == "access" && !machine.is_iso() && found.module != names::SYSTEM;
            if found.is_dynamic || is_readable {
                return Ok(Some(predicate));
            }
            found.module == names::SYSTEM || !machine.database.is_library(found.module)
        }
        Some(Meaning::Builtin(_)) => {
            action == "access" || is_protected(machine.atoms.name(functor.name()), functor.arity())
        }
        None if action == "access" && [names::NECK, names::QUERY].contains(&functor.name()) => {
            machine.is_iso()
        }
        None => is_protected(machine.atoms.name(functor.name()), functor.arity()),
    };
    if is_system { Err(refusal(action, functor)) } else { Ok(None) }
}

pub(super) fn visit(machine: &mut Machine, module: Atom, [head, body]: [Cell; 2], visit: Visit) -> Outcome {
    let (module, head) = machine.strip_module(module, head);
    let functor = machine.expect_callable(head)?;
    if !body.is_var() {
        machine.expect_callable(body)?;
    }
    let action = if visit == Visit::Retract { "modify" } else { "access" };
    match own_predicate(machine, module, functor, action)? {
        Some(predicate) => machine.then_visit(predicate, visit, head, body),
        None => Ok(false),
    }
}

fn clause(machine: &mut Machine, parts: [Cell; 2]) -> Outcome {
    visit(machine, machine.caller(), parts, Visit::Show)
}

fn retract(machine: &mut Machine, [clause]: [Cell; 1]) -> Outcome {
    let (module, clause) = machine.strip_module(machine.caller(), clause);
    if machine.functor(clause).is_some_and(|functor| is_match(machine, module, functor)) {
        let goal = machine.term("$retract_match", &[clause]);
        return machine.then_call(module, goal);
    }
    let parts = machine.as_compound(clause, names::NECK).unwrap_or([clause, names::TRUE.into()]);
    visit(machine, module, parts, Visit::Retract)
}

fn retractall(machine: &mut Machine, [head]: [Cell; 1]) -> Outcome {
    let (module, head) = machine.strip_module(machine.caller(), head);
    let predicate = dynamic_predicate(machine, module, machine.expect_callable(head)?)?;
    let args: Vec<Cell> = machine.args(head).collect();
    if args.iter().all(|arg| arg.is(crate::term::Tag::Ref)) && machine.variables(head).len() == args.len() {
        machine.erase_all(predicate);
        return Ok(true);
    }
    if machine.erase_plain_matches(predicate, &args) {
        return Ok(true);
    }
    let goal = machine.term("$retract_each", &[module.into(), head]);
    machine.then_call(names::SYSTEM, goal)
}
