//! Naming, declaring and abolishing predicates.

use crate::compile::MAX_PREDICATE_ARITY;
use crate::database::{Definition, Predicate, PredicateId, is_protected};
use crate::machine::{Builtin, Machine, Outcome, control};
use crate::term::{Atom, Cell, Fault, Functor, Revisits, Terms, names};

pub(super) const PREDICATES: &[Builtin] = &[
    control!(
        "dynamic" / 1,
        dynamic,
        "dynamic(+Indicators): These predicates exist, and their clauses may change; `as incremental` has tables follow them."
    ),
    control!(
        "discontiguous" / 1,
        |machine, [indicators]| declare(machine, indicators, |predicate| predicate.is_discontiguous = true),
        "discontiguous(+Indicators): Their clauses need not stand together."
    ),
    control!(
        "multifile" / 1,
        |machine, [indicators]| declare(machine, indicators, |predicate| predicate.is_multifile = true),
        "multifile(+Indicators): Their clauses may come from several files."
    ),
    control!(
        "module_transparent" / 1,
        module_transparent,
        "module_transparent(+Indicators): Their goals see the module of their caller, as context_module/1 shows."
    ),
    control!(
        "det" / 1,
        det,
        "det(+Indicators): It is an error if a call of these fails, or leaves a choice point."
    ),
    control!("abolish" / 1, abolish, "abolish(+Indicator): Remove a predicate with all its clauses."),
];

pub(super) fn refusal(action: &str, functor: Functor) -> Fault {
    Fault::permission(
        action,
        if action == "access" { "private_procedure" } else { "static_procedure" },
        functor,
    )
}

/// The entry of `module` that a definition or a declaration of `functor` goes to, if a program may make one.
pub fn definable_predicate(
    machine: &mut Machine,
    module: Atom,
    functor: Functor,
) -> Result<PredicateId, Fault> {
    let own = machine.expect_predicate(module, functor)?;
    if is_protected(machine.atoms.name(functor.name()), functor.arity())
        || machine.is_reserved(module, functor)
    {
        return Err(refusal("modify", functor));
    }
    Ok(match machine.database[own].definition {
        Definition::Import(source) if !machine.database.is_library(machine.database[source].module) => source,
        _ => own,
    })
}

/// The predicate that `assert/1` adds to. It is made dynamic if it has no clauses yet.
pub fn dynamic_predicate(
    machine: &mut Machine,
    module: Atom,
    functor: Functor,
) -> Result<PredicateId, Fault> {
    if let Some(known) =
        machine.database.find(module, functor).filter(|&known| machine.database[known].is_dynamic)
    {
        return Ok(known);
    }
    let predicate = definable_predicate(machine, module, functor)?;
    let found = &machine.database[predicate];
    if !found.is_dynamic && (!found.rows.is_empty() || matches!(found.definition, Definition::Foreign(_))) {
        return Err(refusal("modify", functor));
    }
    make_dynamic(machine, predicate);
    Ok(predicate)
}

fn make_dynamic(machine: &mut Machine, predicate: PredicateId) {
    if !std::mem::replace(&mut machine.database[predicate].is_dynamic, true) {
        machine.database.define(predicate, Definition::Clauses);
        machine.database.unlink(predicate);
    }
}

/// `Name/Arity`, or `Name//Arity` for a grammar rule.
pub fn expect_indicator(machine: &Machine, indicator: Cell) -> Result<Functor, Fault> {
    let as_rule = machine.as_compound(indicator, names::DOUBLE_SLASH);
    let parts = as_rule.or_else(|| machine.as_compound(indicator, names::SLASH));
    let [name, arity] =
        parts.ok_or_else(|| Fault::expected("predicate_indicator", machine.deref(indicator)))?;
    if arity.is_var() {
        return Err(Fault::instantiation());
    }
    let (name, arity) = (machine.expect_atom(name)?, machine.expect_count(arity)?);
    let arity = arity.saturating_add(if as_rule.is_some() { 2 } else { 0 });
    if arity > MAX_PREDICATE_ARITY {
        Err(Fault::representation("max_arity"))
    } else {
        Ok(Functor::new(name, arity))
    }
}

/// The name and any arity in `Name`, `Name/Arity` or `Name//Arity`.
pub fn name_pattern(machine: &Machine, term: Cell) -> Result<(Cell, Option<usize>), Fault> {
    Ok(match (machine.as_compound(term, names::SLASH), machine.as_compound(term, names::DOUBLE_SLASH)) {
        (Some([name, arity]), _) => (name, machine.count_or_var(arity)?),
        (_, Some([name, arity])) => (name, machine.count_or_var(arity)?.map(|arity| arity.saturating_add(2))),
        _ => (term, None),
    })
}

/// The items of a declaration, each with its module: they may be in lists and conjunctions, and qualified.
/// Options after `as` are passed over.
pub fn declared_items(machine: &Machine, module: Atom, items: Cell) -> Result<Vec<(Atom, Cell)>, Fault> {
    items_with_options(machine, module, items, None)
}

/// Only those under an option that `is_wanted`, if that is given.
fn items_with_options(
    machine: &Machine,
    module: Atom,
    items: Cell,
    is_wanted: Option<&dyn Fn(Cell) -> bool>,
) -> Result<Vec<(Atom, Cell)>, Fault> {
    let (mut found, mut revisits) = (Vec::new(), Revisits::default());
    let mut waiting = vec![(module, items, is_wanted.is_none())];
    while let Some((module, item, is_kept)) = waiting.pop() {
        let (module, item) = machine.strip_module(module, item);
        match machine.as_cons(item).or_else(|| machine.as_compound(item, names::COMMA)) {
            _ if item.is_compound() && revisits.seen(item) => {}
            Some([first, rest]) => waiting.extend([(module, rest, is_kept), (module, first, is_kept)]),
            None if machine.name_and_arity(item) == Some(("as", 2)) => {
                let has_option = |is_wanted| machine.any_subterm(machine.arg(item, 1), is_wanted);
                waiting.push((module, machine.arg(item, 0), is_kept || is_wanted.is_some_and(has_option)))
            }
            None if item.is_var() => return Err(Fault::instantiation()),
            None => found.extend((is_kept && item != Cell::NIL).then_some((module, item))),
        }
    }
    Ok(found)
}

/// `Module:Name/Arity` is read with the module on the name.
fn qualified_indicator(machine: &mut Machine, module: Atom, item: Cell) -> Result<(Atom, Functor), Fault> {
    let (module, indicator) = split_qualifier(machine, module.into(), item);
    Ok((machine.expect_atom(module)?, expect_indicator(machine, indicator)?))
}

pub(super) fn split_qualifier(machine: &mut Machine, module: Cell, indicator: Cell) -> (Cell, Cell) {
    if let Some([module, indicator]) = machine.as_compound(indicator, names::COLON) {
        return (module, indicator);
    }
    if let Some(slash @ (names::SLASH | names::DOUBLE_SLASH, 2)) =
        machine.functor(indicator).map(Functor::parts)
        && let Some([module, name]) = machine.as_compound(machine.arg(indicator, 0), names::COLON)
    {
        return (module, machine.compound(slash.0, &[name, machine.arg(indicator, 1)]));
    }
    (module, indicator)
}

fn declared_predicates(machine: &mut Machine, indicators: Cell) -> Result<Vec<PredicateId>, Fault> {
    predicates_of(machine, declared_items(machine, machine.caller(), indicators)?)
}

fn predicates_of(machine: &mut Machine, items: Vec<(Atom, Cell)>) -> Result<Vec<PredicateId>, Fault> {
    items
        .into_iter()
        .map(|(module, item)| {
            let (module, functor) = qualified_indicator(machine, module, item)?;
            definable_predicate(machine, module, functor)
        })
        .collect()
}

fn declare(machine: &mut Machine, indicators: Cell, change: fn(&mut Predicate)) -> Outcome {
    for predicate in declared_predicates(machine, indicators)? {
        change(&mut machine.database[predicate]);
        if !matches!(machine.database[predicate].definition, Definition::Foreign(_)) {
            machine.database.define(predicate, Definition::Clauses);
        }
    }
    Ok(true)
}

fn module_transparent(machine: &mut Machine, [indicators]: [Cell; 1]) -> Outcome {
    for predicate in declared_predicates(machine, indicators)? {
        let found = &machine.database[predicate];
        if machine.database.is_library(found.module) {
            return Err(refusal("modify", found.functor));
        }
        machine.database[predicate].is_transparent = true;
        machine.database.unlink(predicate);
    }
    Ok(true)
}

fn det(machine: &mut Machine, [indicators]: [Cell; 1]) -> Outcome {
    let check = machine.predicate(names::SYSTEM, Functor::new(names::DET, 1));
    for predicate in declared_predicates(machine, indicators)? {
        let found = &machine.database[predicate];
        if machine.database.is_library(found.module) {
            return Err(refusal("modify", found.functor));
        }
        if *machine.database[predicate].wrapper.get_or_insert(check) != check {
            super::ignored::warn(machine, "det/1 on a tabled predicate");
        }
        machine.database.unlink(predicate);
    }
    Ok(true)
}

fn dynamic(machine: &mut Machine, [indicators]: [Cell; 1]) -> Outcome {
    for predicate in declared_predicates(machine, indicators)? {
        let found = &machine.database[predicate];
        // A program may open up its own static code, but not the system's.
        let is_locked = machine.is_iso() || machine.database.is_library(found.module);
        if !found.is_dynamic
            && (is_locked && !found.rows.is_empty() || matches!(found.definition, Definition::Foreign(_)))
        {
            return Err(refusal("modify", found.functor));
        }
        make_dynamic(machine, predicate);
    }
    let is_incremental =
        |option| matches!(machine.name_and_arity(option), Some(("incremental" | "monotonic", 0)));
    let followed = items_with_options(machine, machine.caller(), indicators, Some(&is_incremental))?;
    for predicate in predicates_of(machine, followed)? {
        machine.database[predicate].is_incremental = true;
        machine.database.unlink(predicate);
    }
    Ok(true)
}

fn abolish(machine: &mut Machine, [indicator]: [Cell; 1]) -> Outcome {
    let (module, functor) = qualified_indicator(machine, machine.caller(), indicator)?;
    let predicate = definable_predicate(machine, module, functor)?;
    let found = &machine.database[predicate];
    match found.definition {
        Definition::None | Definition::Import(_) => return Ok(true),
        Definition::Clauses
            if found.is_dynamic || !machine.is_iso() && !machine.database.is_library(module) => {}
        _ => return Err(refusal("modify", functor)),
    }
    machine.erase_all(predicate);
    machine.database[predicate].is_dynamic = false;
    machine.database.define(predicate, Definition::None);
    Ok(true)
}
