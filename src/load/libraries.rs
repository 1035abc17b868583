//! Loading the bundled libraries.
//!
//! No goal runs here, so a library can be loaded in the middle of any call.

use super::{modules, rewrite};
use crate::builtins::io::define_operators;
use crate::builtins::predicates::declared_items;
use crate::database::{Definition, End, Meaning, PredicateId};
use crate::diagnostics::{self, Excerpt};
use crate::library::{LIBRARIES, SYSTEM_COUNT, exporter, named};
use crate::machine::{Machine, State};
use crate::stream::Input;
use crate::syntax::{ReadError, Reader, Syntax};
use crate::term::{Atom, Cell, Fault, Functor, Record, Terms, names};

#[derive(Clone)]
struct Libraries {
    /// The module of each library that has been loaded.
    modules: [Option<Atom>; LIBRARIES.len()],
}

impl Default for Libraries {
    fn default() -> Libraries {
        Libraries { modules: [None; LIBRARIES.len()] }
    }
}

impl State for Libraries {
    fn fork(&self) -> Libraries {
        self.clone()
    }
}

pub fn autoload(machine: &mut Machine, functor: Functor) -> Option<PredicateId> {
    let functor = if functor == Functor::CONS {
        Functor::new(machine.atoms.intern("$consult_list"), 2)
    } else {
        functor
    };
    let defined_in = |machine: &mut Machine, library| {
        let module = load(machine, library);
        match machine.database.meaning(module, functor)? {
            Meaning::Predicate(predicate) => Some(predicate),
            Meaning::Builtin(_) => None,
        }
    };
    (0..SYSTEM_COUNT).find_map(|library| defined_in(machine, library)).or_else(|| {
        let library = exporter(machine, functor)?;
        defined_in(machine, library)
    })
}

/// Loads a library unless it is loaded, and returns its module.
pub fn load(machine: &mut Machine, library: usize) -> Atom {
    if let Some(module) = machine.state::<Libraries>().modules[library] {
        return module;
    }
    let file = format!("library({})", LIBRARIES[library].name);
    let (mut reader, mut input) = (Reader::default(), Input::from_text(LIBRARIES[library].text));
    let mut module = names::SYSTEM;
    loop {
        match reader.read(&mut input, &mut machine.atoms, &machine.operators, Syntax::library(module), None) {
            Ok(Some(term)) => {
                if let Err(fault) = add_term(machine, library, &mut module, term) {
                    let layout = reader.layout();
                    super::report_fault(machine, &fault, Excerpt::new(&file, layout, layout.span(0)));
                }
            }
            Err(ReadError::Syntax(error)) => {
                diagnostics::report(machine, diagnostics::from_syntax_error(&file, &error))
            }
            Ok(None) | Err(ReadError::Io(_)) => return module,
        }
    }
}

fn add_term(machine: &mut Machine, library: usize, module: &mut Atom, term: Record) -> Result<(), Fault> {
    if term.as_compound::<1>(term.root(), names::NECK).is_some() {
        let directive = machine.load(&term);
        return obey(machine, library, module, machine.arg(directive, 0));
    }
    let (owner, clause) = rewrite::clause(machine, *module, term, None)?;
    let predicate = machine.predicate(owner, clause.functor());
    machine.database.add_clause(predicate, clause, End::Back);
    Ok(())
}

fn obey(machine: &mut Machine, library: usize, module: &mut Atom, directive: Cell) -> Result<(), Fault> {
    let args: Vec<Cell> = machine.args(directive).collect();
    let name = machine.atoms.text(machine.expect_callable(directive)?.name()).clone();
    match (&*name, &args[..]) {
        ("module", &[name, exports]) => {
            *module = machine.expect_atom(name)?;
            if modules::declared(machine, *module).file.is_some() {
                // A module of the program's has this name.
                *module = machine.atoms.intern(&format!("${}", LIBRARIES[library].name));
            }
            modules::declared(machine, *module).is_library = true;
            machine.state::<Libraries>().modules[library] = Some(*module);
            modules::add_exports(machine, *module, exports)?;
        }
        ("meta_predicate", &[heads]) => modules::declare_meta_predicates(machine, *module, heads)?,
        (kind @ ("dynamic" | "multifile" | "discontiguous" | "module_transparent"), &[indicators]) => {
            for (module, indicator) in declared_items(machine, *module, indicators)? {
                let functor = modules::indicated(machine, indicator)?;
                let predicate = machine.predicate(module, functor);
                machine.database[predicate].is_dynamic |= kind == "dynamic";
                machine.database[predicate].is_multifile |= kind == "multifile";
                machine.database[predicate].is_transparent |= kind == "module_transparent";
                machine.database.define(predicate, Definition::Clauses);
                machine.database.unlink(predicate);
            }
        }
        ("op", &[priority, specifier, named]) => {
            _ = define_operators(machine, *module, [priority, specifier, named])?
        }
        (kind @ ("use_module" | "reexport"), &[source, ref selection @ ..]) if source.is_compound() => {
            let path = super::sources::path_text(machine, machine.arg(source, 0))?;
            let from = load(machine, named(&path).ok_or_else(|| Fault::existence("source_sink", source))?);
            let selection = selection.first().copied().unwrap_or_else(|| machine.atom("all"));
            modules::import_selection(machine, *module, from, selection, kind == "reexport")?;
        }
        _ => return Err(Fault::domain("library_directive", directive)),
    }
    Ok(())
}
