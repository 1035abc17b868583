//! Declaring predicates, and asking about them.

use crate::compile::MAX_PREDICATE_ARITY;
use crate::database::{Definition, Meaning, Predicate, PredicateId, is_protected};
use crate::machine::{Builtin, Machine, Outcome, control};
use crate::term::{Atom, Cell, Fault, Functor, Revisits, Terms, names};

pub(super) const PREDICATES: &[Builtin] = &[
    control!(
        "dynamic" / 1,
        dynamic,
        "dynamic(+Indicators): These predicates exist, and their clauses may change as the program runs."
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
    control!("abolish" / 1, abolish, "abolish(+Indicator): Remove a predicate with all its clauses."),
    control!(
        "current_predicate" / 1,
        current_predicate,
        "current_predicate(?Indicator): The program defines Name/Arity."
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
    if functor.arity() > MAX_PREDICATE_ARITY {
        return Err(Fault::representation("max_procedure_arity"));
    }
    if is_protected(machine.atoms.name(functor.name()), functor.arity()) {
        return Err(refusal("modify", functor));
    }
    let own = machine.predicate(module, functor);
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

/// The items of a declaration, each with its module: they may be in lists and conjunctions, and qualified.
/// Options after `as` are passed over.
pub fn declared_items(machine: &Machine, module: Atom, items: Cell) -> Result<Vec<(Atom, Cell)>, Fault> {
    let (mut found, mut waiting, mut revisits) = (Vec::new(), vec![(module, items)], Revisits::default());
    while let Some((module, item)) = waiting.pop() {
        let (module, item) = machine.strip_module(module, item);
        match machine.as_cons(item).or_else(|| machine.as_compound(item, names::COMMA)) {
            _ if item.is_compound() && revisits.seen(item) => {}
            Some([first, rest]) => waiting.extend([(module, rest), (module, first)]),
            None if machine.name_and_arity(item) == Some(("as", 2)) => {
                waiting.push((module, machine.arg(item, 0)))
            }
            None if item.is_var() => return Err(Fault::instantiation()),
            None => found.extend((item != Cell::NIL).then_some((module, item))),
        }
    }
    Ok(found)
}

/// `Module:Name/Arity` is read with the module on the name.
fn qualified_indicator(machine: &mut Machine, module: Atom, item: Cell) -> Result<(Atom, Functor), Fault> {
    let (module, indicator) = split_qualifier(machine, module.into(), item);
    Ok((machine.expect_atom(module)?, expect_indicator(machine, indicator)?))
}

fn split_qualifier(machine: &mut Machine, module: Cell, indicator: Cell) -> (Cell, Cell) {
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
    let items = declared_items(machine, machine.caller(), indicators)?.into_iter();
    items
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

/// The modules and names, among those that fit, of the predicates that the program has defined or imported.
fn defined_predicates(
    machine: &Machine,
    module: Option<Atom>,
    name: Option<Atom>,
    arity: Option<usize>,
) -> Vec<(Atom, Functor)> {
    let database = &machine.database;
    if let (Some(module), Some(name), Some(arity @ ..=MAX_PREDICATE_ARITY)) = (module, name, arity) {
        let functor = Functor::new(name, arity);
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
    let fits = |predicate: &&Predicate| {
        let is_own = match predicate.definition {
            Definition::Import(source) => !database.is_library(database[source].module),
            definition => definition != Definition::None,
        };
        is_own
            && module.map_or(!database.is_library(predicate.module), |module| module == predicate.module)
            && has_name(predicate.functor)
    };
    let defined = database.predicates().map(|(_, predicate)| predicate).filter(fits);
    let mut found: Vec<(Atom, Functor)> =
        defined.map(|predicate| (predicate.module, predicate.functor)).collect();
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
            found.push(machine.term("implementation_module", &[names::SYSTEM.into()]));
            if let Some(Meaning::Predicate(id)) = meaning {
                found.extend(meta_property(machine, id));
            }
            return found;
        }
    };
    let predicate = &machine.database[id];
    let is_foreign = matches!(predicate.definition, Definition::Foreign(_));
    let is_exported =
        machine.database.modules.get(&predicate.module).is_some_and(|own| own.exports.contains(&functor));
    let plain = [
        ("defined", true),
        ("visible", true),
        (if is_foreign { "foreign" } else { "interpreted" }, true),
        (if predicate.is_dynamic { "dynamic" } else { "static" }, true),
        ("discontiguous", predicate.is_discontiguous),
        ("multifile", predicate.is_multifile),
        ("tabled", predicate.wrapper.is_some()),
        ("exported", is_exported),
    ];
    let valued = [
        ("number_of_clauses", (!is_foreign).then(|| Cell::count(predicate.rows.len()))),
        ("imported_from", (predicate.module != module).then(|| predicate.module.into())),
        ("implementation_module", Some(predicate.module.into())),
        ("file", predicate.file.map(Cell::from)),
    ];
    let mut found: Vec<Cell> =
        plain.iter().filter(|(_, holds)| *holds).map(|(name, _)| machine.atom(name)).collect();
    found.extend(valued.into_iter().filter_map(|(name, value)| Some(machine.term(name, &[value?]))));
    found.extend(meta_property(machine, id));
    found
}

fn meta_property(machine: &mut Machine, id: PredicateId) -> Option<Cell> {
    let kinds = machine.database[id].meta_arguments.clone()?;
    let declaration = machine.compound(machine.database[id].functor.name(), &kinds);
    Some(machine.term("meta_predicate", &[declaration]))
}
