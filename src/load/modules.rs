//! Modules: declaring one, its exports and meta-predicates, and importing from it.

use crate::builtins::io::define_operators;
use crate::builtins::predicates::{declared_items, expect_indicator};
use crate::database::{Definition, Meaning, Module, Predicate};
use crate::diagnostics::{self, Message};
use crate::machine::{Builtin, Machine, Outcome, control, det};
use crate::term::{Atom, Cell, Fault, Functor, Terms, names};

pub const MODULES: &[Builtin] = &[
    control!(
        "meta_predicate" / 1,
        |machine, [heads]| declare_meta_predicates(machine, machine.caller(), heads).map(|()| true),
        "meta_predicate(:Heads): Declare which arguments are goals (0 to 9, ^, //) or need a module (:)."
    ),
    control!("export" / 1, export, "export(:Name/Arity): Add a predicate to its module's exports."),
    control!(
        "import" / 1,
        import,
        "import(+Module:Name/Arity): Make another module's predicate visible here."
    ),
    control!("current_module" / 1, current_module, "current_module(?Module): Module is a module."),
    control!(
        "context_module" / 1,
        |machine, [module]| machine.unify(module, machine.caller().into()),
        "context_module(-Module): The module that this goal is called from."
    ),
    control!(
        "set_module" / 1,
        set_module,
        "set_module(:base(Base)): Have a module see the predicates of Base."
    ),
    det!("$goal_arguments" / 3, goal_arguments, ""),
    det!("$import" / 4, import_module, ""),
    det!("$set_source_module" / 2, set_source_module, ""),
    det!("$module_properties" / 2, module_properties, ""),
];

/// The operators that each module exports, as the arguments of `op/3`: an integer and pinned atoms.
#[derive(Clone, Default)]
struct ExportedOperators(Vec<(Atom, [Cell; 3])>);

impl crate::machine::State for ExportedOperators {
    fn fork(&self) -> ExportedOperators {
        self.clone()
    }
}

pub(super) fn declared(machine: &mut Machine, module: Atom) -> &mut Module {
    machine.database.modules.entry(machine.atoms.pin(module)).or_default()
}

/// What `Name/Arity` or `Name//Arity` stands for. The name is pinned.
pub(super) fn indicated(machine: &mut Machine, indicator: Cell) -> Result<Functor, Fault> {
    let functor = expect_indicator(machine, indicator)?;
    machine.atoms.pin(functor.name());
    Ok(functor)
}

pub(super) fn declare_meta_predicates(machine: &mut Machine, module: Atom, heads: Cell) -> Result<(), Fault> {
    for (module, head) in declared_items(machine, module, heads)? {
        let functor = machine.expect_callable(head)?;
        let kinds: Box<[Cell]> = machine.args(head).collect();
        for &kind in &kinds {
            match kind.as_atom() {
                Some(name) => _ = machine.atoms.pin(name),
                None if matches!(kind.as_int(), Some(0..=9)) => {}
                None => return Err(Fault::expected("meta_argument_specifier", kind)),
            }
        }
        let predicate = machine.expect_predicate(module, functor)?;
        machine.database[predicate].meta_arguments = Some(kinds);
        machine.database.unlink(predicate);
    }
    Ok(())
}

/// Once a module's file is read: warns of the exports that it does not define, and lets no import stand for
/// a predicate that it lacks.
pub(super) fn check_exports(machine: &mut Machine, module: Atom) {
    for functor in std::mem::take(&mut declared(machine, module).exports) {
        let predicate = machine.predicate(module, functor);
        if machine.database[predicate].definition == Definition::None {
            let (module, export) = (machine.atoms.name(module), diagnostics::indicator(machine, functor));
            let text = format!("the module {module} exports {export}, but does not define it");
            diagnostics::report(machine, Message::warning(text));
        } else {
            declared(machine, module).exports.push(functor);
        }
    }
    let database = &mut machine.database;
    let is_lacking = |source: &Predicate| source.module == module && source.definition == Definition::None;
    let is_stale = |entry: &Predicate| matches!(entry.definition, Definition::Import(source) if is_lacking(&database[source]));
    let stale: Vec<_> =
        database.predicates().filter(|(_, entry)| is_stale(entry)).map(|(id, _)| id).collect();
    stale.into_iter().for_each(|import| database.define(import, Definition::None));
}

/// Forgets what a file has declared of a module, before it is read again.
pub(super) fn withdraw(machine: &mut Machine, module: Atom) {
    *declared(machine, module) = Module::default();
    machine.state::<ExportedOperators>().0.retain(|&(owner, ..)| owner != module);
}

/// Adds predicates and operators to a module's exports. The operators apply in it at once.
pub(super) fn add_exports(machine: &mut Machine, module: Atom, exports: Cell) -> Result<(), Fault> {
    for (module, export) in declared_items(machine, module, exports)? {
        if machine.name_and_arity(export) != Some(("op", 3)) {
            let functor = indicated(machine, export)?;
            declared(machine, module).exports.push(functor);
            continue;
        }
        let [priority, specifier, named] = [0, 1, 2].map(|index| machine.arg(export, index));
        define_operators(machine, module, [priority, specifier, named])?;
        for (_, name) in declared_items(machine, module, named)? {
            machine.atoms.pin(machine.expect_atom(specifier)?);
            machine.state::<ExportedOperators>().0.push((module, [priority, specifier, name]));
        }
    }
    Ok(())
}

/// Makes `alias` in `into` stand for a predicate of `from`, unless `into` has its own.
fn import_predicate(machine: &mut Machine, into: Atom, alias: Functor, from: Atom, functor: Functor) {
    let mut source = machine.predicate(from, functor);
    if let Definition::Import(original) = machine.database[source].definition {
        source = original;
    }
    // A library may export what is built in, or what another library defines.
    let is_passed_on =
        machine.database.is_library(from) && machine.database[source].definition == Definition::None;
    let target = machine.predicate(into, alias);
    match machine.database[target].definition {
        _ if target == source || is_passed_on || machine.is_reserved(into, alias) => {}
        Definition::None => machine.database.define(target, Definition::Import(source)),
        Definition::Import(earlier) if earlier != source => {
            let [earlier, later] = [earlier, source].map(|predicate| machine.database[predicate].module);
            if machine.database.is_library(earlier) {
                machine.database.define(target, Definition::Import(source));
            } else if !machine.database.is_library(later) {
                let [earlier, later] = [earlier, later].map(|module| machine.atoms.name(module));
                let text = format!(
                    "cannot import {} from {later}: it is imported from {earlier}",
                    diagnostics::indicator(machine, alias)
                );
                let help =
                    "leave one out with `use_module(File, except([Name/Arity]))`, or rename it with `as`";
                diagnostics::report(machine, Message::error(text).help(help));
            }
        }
        _ => {}
    }
}

/// Imports what `selection` names: `all`, a list, or `except(List)`. An item may be `Indicator as Name`.
pub(super) fn import_selection(
    machine: &mut Machine,
    into: Atom,
    from: Atom,
    selection: Cell,
    reexports: bool,
) -> Result<(), Fault> {
    let (takes_others, listed) = match machine.name_and_arity(selection) {
        Some(("all", 0)) => (true, Vec::new()),
        Some(("except", 1)) => (true, machine.expect_list(machine.arg(selection, 0))?),
        _ => (false, machine.expect_list(selection)?),
    };
    let (mut wanted, mut mentioned, mut operator_patterns) = (Vec::new(), Vec::new(), Vec::new());
    for item in listed {
        match machine.name_and_arity(item) {
            Some(("op", 3)) => operator_patterns.push(item),
            Some(("as", 2)) => {
                let functor = indicated(machine, machine.arg(item, 0))?;
                wanted.push((
                    Functor::new(machine.expect_atom(machine.arg(item, 1))?, functor.arity()),
                    functor,
                ));
                mentioned.push(functor);
            }
            _ => {
                let functor = indicated(machine, item)?;
                wanted.extend((!takes_others).then_some((functor, functor)));
                mentioned.push(functor);
            }
        }
    }
    if takes_others {
        let others = declared(machine, from).exports.iter().filter(|functor| !mentioned.contains(functor));
        wanted.extend(others.map(|&functor| (functor, functor)));
    }
    for (alias, functor) in wanted {
        import_predicate(machine, into, alias, from, functor);
        if reexports {
            declared(machine, into).exports.push(alias);
        }
    }
    for (owner, operator) in machine.state::<ExportedOperators>().0.clone() {
        let declaration = machine.term("op", &operator);
        let is_listed = operator_patterns.iter().any(|&pattern| machine.unifiable(pattern, declaration));
        if owner == from && is_listed != takes_others {
            define_operators(machine, into, operator)?;
            let exported = &mut machine.state::<ExportedOperators>().0;
            exported.extend(reexports.then_some((into, operator)));
        }
    }
    Ok(())
}

fn export(machine: &mut Machine, [exports]: [Cell; 1]) -> Outcome {
    add_exports(machine, machine.caller(), exports).map(|()| true)
}

fn import(machine: &mut Machine, [qualified]: [Cell; 1]) -> Outcome {
    let into = machine.caller();
    let (from, indicator) = machine.strip_module(into, qualified);
    let functor = indicated(machine, indicator)?;
    let from = match machine.meaning(from, functor) {
        Some(Meaning::Predicate(predicate)) => machine.database[predicate].module,
        _ => from,
    };
    import_predicate(machine, into, functor, from, functor);
    Ok(true)
}

/// The kinds of a goal's arguments, as `meta_predicate/1` writes them. It fails if they are not declared.
fn goal_arguments(machine: &mut Machine, [module, term, kinds]: [Cell; 3]) -> Outcome {
    let functor = machine.expect_callable(term)?;
    let found = match functor.parts() {
        (names::COLON, 2) => vec![names::QUESTION.into(), Cell::ZERO],
        _ => machine.meta_arguments(machine.expect_atom(module)?, functor),
    };
    let list = machine.list(&found);
    Ok(!found.is_empty() && machine.unify(kinds, list)?)
}

fn import_module(machine: &mut Machine, [into, from, selection, reexports]: [Cell; 4]) -> Outcome {
    let (into, from) = (machine.expect_atom(into)?, machine.expect_atom(from)?);
    import_selection(machine, into, from, selection, reexports == Cell::boolean(true)).map(|()| true)
}

fn current_module(machine: &mut Machine, [module]: [Cell; 1]) -> Outcome {
    if let Some(name) = module.as_atom() {
        let is_declared =
            [names::USER, names::SYSTEM].contains(&name) || machine.database.modules.contains_key(&name);
        return Ok(is_declared
            || machine.database.matching(Some(name), None).any(|own| own.definition != Definition::None));
    }
    let database = &machine.database;
    let defined = database.predicates().filter(|(_, predicate)| predicate.definition != Definition::None);
    let modules = [names::USER, names::SYSTEM].into_iter().chain(database.modules.keys().copied());
    let distinct: indexmap::IndexSet<Atom> =
        modules.chain(defined.map(|(_, predicate)| predicate.module)).collect();
    machine.unify_each(module, &distinct.into_iter().map(Cell::from).collect::<Vec<_>>())
}

fn set_module(machine: &mut Machine, [property]: [Cell; 1]) -> Outcome {
    let (module, property) = machine.strip_module(machine.caller(), property);
    if machine.name_and_arity(property) != Some(("base", 1)) {
        return Err(Fault::domain("module_property", property));
    }
    if module == names::USER || machine.database.is_library(module) {
        return Err(Fault::permission("modify", "module", module));
    }
    let base = machine.expect_atom(machine.arg(property, 0))?;
    declared(machine, module).base = Some(machine.atoms.pin(base));
    machine.database.unlink_all();
    Ok(true)
}

fn set_source_module(machine: &mut Machine, [old, new]: [Cell; 2]) -> Outcome {
    if !machine.unify(old, machine.flags.syntax.module.into())? {
        return Ok(false);
    }
    let module = machine.expect_atom(new)?;
    machine.flags.syntax.module = machine.atoms.pin(module);
    Ok(true)
}

fn module_properties(machine: &mut Machine, [module, properties]: [Cell; 2]) -> Outcome {
    let module = machine.expect_atom(module)?;
    let Module { exports, file, base, .. } =
        machine.database.modules.get(&module).cloned().unwrap_or_default();
    let class = machine.atom(if machine.database.is_library(module) { "library" } else { "user" });
    let exports: Vec<Cell> = exports.into_iter().map(|functor| machine.indicator(functor)).collect();
    let exports = machine.list(&exports);
    let mut found = vec![machine.term("class", &[class]), machine.term("exports", &[exports])];
    found.extend(file.map(|file| machine.term("file", &[file.into()])));
    found.extend(base.map(|base| machine.term("base", &[base.into()])));
    let found = machine.list(&found);
    machine.unify(properties, found)
}
