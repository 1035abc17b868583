//! Asking which predicates there are, and what they are like.

use super::predicates::split_qualifier;
use crate::compile::MAX_PREDICATE_ARITY;
use crate::database::{Definition, Meaning, PredicateId, is_protected};
use crate::machine::{Builtin, Machine, Outcome, Visit, control, det};
use crate::term::{Atom, Cell, Fault, Functor, Terms, names};

pub(super) const REFLECTION: &[Builtin] = &[
    control!(
        "current_predicate" / 1,
        current_predicate,
        "current_predicate(?Indicator): The program defines Name/Arity, or that is given and is built in."
    ),
    control!(
        "current_predicate" / 2,
        current_head,
        "current_predicate(?Name, ?Head): The program defines a predicate with this name and most general head."
    ),
    control!(
        "predicate_property" / 2,
        predicate_property,
        "predicate_property(?Head, ?Property): Property is defined, dynamic, static, built_in, number_of_clauses(N) and so on."
    ),
    det!("$goal_home" / 3, goal_home, ""),
    control!("$rule" / 2, rule, ""),
];

fn is_built_in(machine: &mut Machine, module: Atom, functor: Functor) -> bool {
    match machine.meaning(module, functor) {
        Some(Meaning::Predicate(id)) => machine.database[id].module == names::SYSTEM,
        Some(Meaning::Builtin(_)) => true,
        None => is_protected(machine.atoms.name(functor.name()), functor.arity()),
    }
}

/// The modules and names, among those that fit, of the predicates that the program has defined or imported.
fn defined_predicates(
    machine: &mut Machine,
    module: Option<Atom>,
    name: Option<Atom>,
    arity: Option<usize>,
) -> Vec<(Atom, Functor)> {
    if let (Some(module), Some(name), Some(arity @ ..=MAX_PREDICATE_ARITY)) = (module, name, arity) {
        let functor = Functor::new(name, arity);
        if !machine.is_iso() && is_built_in(machine, module, functor) {
            return vec![(module, functor)];
        }
        let database = &machine.database;
        let is_own = |source: PredicateId| {
            database[source].module == module || !database.is_library(database[source].module)
        };
        let is_imported =
            database.find(module, functor).is_some_and(|own| database[own].definition != Definition::None);
        let is_defined = is_imported
            || matches!(database.meaning(module, functor), Some(Meaning::Predicate(source)) if is_own(source));
        return Vec::from_iter(is_defined.then_some((module, functor)));
    }
    let has_name = |functor: Functor| {
        name.is_none_or(|name| name == functor.name()) && arity.is_none_or(|arity| arity == functor.arity())
    };
    let candidates = machine.database.matching(module, name);
    let candidates: Vec<_> =
        candidates.map(|found| (found.module, found.functor, found.definition)).collect();
    machine.charge(candidates.len());
    let database = &machine.database;
    let fits = |&(owner, functor, definition): &(Atom, Functor, Definition)| {
        let is_own = match definition {
            Definition::Import(source) => !database.is_library(database[source].module),
            definition => definition != Definition::None,
        };
        is_own && (module.is_some() || !database.is_library(owner)) && has_name(functor)
    };
    let mut found: Vec<_> =
        candidates.into_iter().filter(fits).map(|(owner, functor, _)| (owner, functor)).collect();
    if module == Some(names::SYSTEM) {
        let builtins = database.builtins.keys().filter(|&&functor| has_name(functor));
        found.extend(builtins.map(|&functor| (names::SYSTEM, functor)));
    }
    found
}

fn current_predicate(machine: &mut Machine, [qualified]: [Cell; 1]) -> Outcome {
    let (module, indicator) = machine.strip_module(machine.caller(), qualified);
    let (module, indicator) = split_qualifier(machine, module.into(), indicator);
    let as_rule = machine.as_compound(indicator, names::DOUBLE_SLASH);
    let hidden_arguments = if as_rule.is_some() { 2 } else { 0 };
    let [name, arity] =
        as_rule.or_else(|| machine.as_compound(indicator, names::SLASH)).unwrap_or([indicator; 2]);
    let wanted_arity = machine.count_or_var(arity).ok().filter(|_| name.is_var() || name.as_atom().is_some());
    let wanted_arity = wanted_arity.ok_or_else(|| Fault::type_error("predicate_indicator", qualified))?;
    let defined = defined_predicates(
        machine,
        module.as_atom(),
        name.as_atom(),
        wanted_arity.map(|arity| arity.saturating_add(hidden_arguments)),
    );
    let mut solutions = Vec::new();
    for (module, functor) in defined {
        let Some(shown) = functor.arity().checked_sub(hidden_arguments) else { continue };
        let slash = if as_rule.is_some() { names::DOUBLE_SLASH } else { names::SLASH };
        let indicator = machine.compound(slash, &[functor.name().into(), Cell::count(shown)]);
        solutions.push(machine.compound(names::COLON, &[module.into(), indicator]));
    }
    let wanted = machine.compound(names::COLON, &[module, indicator]);
    machine.unify_each(wanted, &solutions)
}

fn general_head(machine: &mut Machine, functor: Functor) -> Cell {
    if functor.arity() == 0 { functor.name().into() } else { machine.compound_with(functor, |_, var| var) }
}

/// A head's module, which may be unbound, and the head itself.
fn split_head(machine: &Machine, head: Cell) -> [Cell; 2] {
    let (module, head) = machine.strip_module(machine.caller(), head);
    machine.as_compound(head, names::COLON).unwrap_or([module.into(), head])
}

fn current_head(machine: &mut Machine, [name, head]: [Cell; 2]) -> Outcome {
    let [module, head] = split_head(machine, head);
    let functor = machine.functor(head);
    let wanted_name = functor.map(Functor::name).or(name.as_atom());
    let mut solutions = Vec::new();
    for (module, functor) in
        defined_predicates(machine, module.as_atom(), wanted_name, functor.map(Functor::arity))
    {
        let head = general_head(machine, functor);
        solutions.push(machine.list(&[module.into(), functor.name().into(), head]));
    }
    let wanted = machine.list(&[module, name, head]);
    machine.unify_each(wanted, &solutions)
}

fn predicate_property(machine: &mut Machine, [head, property]: [Cell; 2]) -> Outcome {
    let [module, head] = split_head(machine, head);
    let functor = if head.is_var() { None } else { Some(machine.expect_callable(head)?) };
    let candidates = match (module.as_atom(), functor) {
        (Some(module), Some(functor)) => vec![(module, functor)],
        (module, _) => {
            defined_predicates(machine, module, functor.map(Functor::name), functor.map(Functor::arity))
        }
    };
    let mut solutions = Vec::new();
    for (module, functor) in candidates {
        let head = general_head(machine, functor);
        for property in properties(machine, module, functor) {
            solutions.push(machine.list(&[module.into(), head, property]));
        }
    }
    let wanted = machine.list(&[module, head, property]);
    machine.unify_each(wanted, &solutions)
}

fn properties(machine: &mut Machine, module: Atom, functor: Functor) -> Vec<Cell> {
    let id = match machine.meaning(module, functor) {
        Some(Meaning::Predicate(id)) if machine.database[id].module != names::SYSTEM => id,
        None if !is_protected(machine.atoms.name(functor.name()), functor.arity()) => return Vec::new(),
        meaning => {
            let mut found = ["defined", "visible", "static", "built_in", "system"]
                .map(|name| machine.atom(name))
                .to_vec();
            if !matches!(meaning, Some(Meaning::Predicate(_))) {
                found.push(machine.atom("foreign"));
            }
            if is_protected(machine.atoms.name(functor.name()), functor.arity()) {
                found.push(machine.atom("iso"));
            }
            if module != names::SYSTEM {
                found.push(machine.term("imported_from", &[names::SYSTEM.into()]));
            }
            found.push(machine.term("implementation_module", &[names::SYSTEM.into()]));
            found.extend(meta_property(machine, module, functor));
            return found;
        }
    };
    let predicate = &machine.database[id];
    let is_foreign = matches!(predicate.definition, Definition::Foreign(_));
    let is_exported =
        machine.database.modules.get(&predicate.module).is_some_and(|own| own.exports.contains(&functor));
    let wrapper = predicate.wrapper.map(|wrapper| machine.database[wrapper].module);
    let plain = [
        ("defined", true),
        ("visible", true),
        (if is_foreign { "foreign" } else { "interpreted" }, true),
        (if predicate.is_dynamic { "dynamic" } else { "static" }, true),
        ("discontiguous", predicate.is_discontiguous),
        ("multifile", predicate.is_multifile),
        ("transparent", predicate.is_transparent),
        ("det", wrapper == Some(names::SYSTEM)),
        ("tabled", wrapper.is_some_and(|module| module != names::SYSTEM)),
        ("incremental", predicate.is_incremental),
        ("exported", is_exported),
    ];
    let valued = [
        ("number_of_clauses", (!is_foreign).then(|| Cell::count(predicate.rows.len()))),
        ("imported_from", (predicate.module != module).then(|| predicate.module.into())),
        ("implementation_module", Some(predicate.module.into())),
        ("file", predicate.file.map(Cell::from)),
        (
            "line_count",
            predicate
                .rows
                .clauses()
                .next()
                .and_then(|first| first.place)
                .map(|place| Cell::small(place.line.into())),
        ),
    ];
    let mut found: Vec<Cell> =
        plain.iter().filter(|(_, holds)| *holds).map(|(name, _)| machine.atom(name)).collect();
    found.extend(valued.into_iter().filter_map(|(name, value)| Some(machine.term(name, &[value?]))));
    found.extend(meta_property(machine, module, functor));
    found
}

fn meta_property(machine: &mut Machine, module: Atom, functor: Functor) -> Option<Cell> {
    let kinds = Some(machine.meta_arguments(module, functor)).filter(|kinds| !kinds.is_empty())?;
    let declaration = machine.compound(functor.name(), &kinds);
    Some(machine.term("meta_predicate", &[declaration]))
}

/// `'$goal_home'(Module:Goal, Home, Kind)`: the module that defines it, and whether it is `system`'s, has plain
/// `clauses`, those of a `meta` predicate or `transparent` ones, or is any `other`.
fn goal_home(machine: &mut Machine, [goal, home, kind]: [Cell; 3]) -> Outcome {
    let (module, goal) = machine.strip_module(names::USER, goal);
    let functor = machine.expect_callable(goal)?;
    let (owner, found) = match machine.meaning(module, functor) {
        Some(Meaning::Predicate(id)) if machine.database[id].module != names::SYSTEM => {
            let found = &machine.database[id];
            let is_plain = found.definition == Definition::Clauses && found.wrapper.is_none();
            match is_plain && !machine.database.is_library(found.module) {
                _ if found.is_transparent => (found.module, "transparent"),
                true if found.meta_arguments.is_some() => (found.module, "meta"),
                true => (found.module, "clauses"),
                false => (found.module, "other"),
            }
        }
        _ if is_built_in(machine, module, functor) => (names::SYSTEM, "system"),
        _ => (module, "other"),
    };
    let found = machine.atom(found);
    Ok(machine.unify(home, owner.into())? && machine.unify(kind, found)?)
}

/// Like `clause/2` in the module that defines the head, whatever the dialect.
fn rule(machine: &mut Machine, [head, body]: [Cell; 2]) -> Outcome {
    let (module, head) = machine.strip_module(machine.caller(), head);
    let found = machine.database.find(module, machine.expect_callable(head)?);
    found.map_or(Ok(false), |predicate| machine.then_visit(predicate, Visit::Show, head, body))
}
