//! What one file defines: adding its clauses, and taking them back before it is read again.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::matches;
use crate::compile::Clause;
use crate::database::{Definition, End, PredicateId, is_protected};
use crate::diagnostics::checks;
use crate::diagnostics::{self, Excerpt, Message};
use crate::machine::Machine;
use crate::term::{Atom, Fault, Functor, Record, Terms, names};

/// The predicates that any number of files may add to without saying so. Those of `user` are dynamic too.
const HOOKS: [(&str, usize); 10] = [
    ("term_expansion", 2),
    ("term_expansion", 4),
    ("goal_expansion", 2),
    ("goal_expansion", 4),
    ("portray", 1),
    ("message_hook", 3),
    ("message", 3),
    ("exception", 3),
    ("file_search_path", 2),
    ("library_directory", 1),
];

#[derive(Clone, Default)]
pub(super) struct Definitions {
    /// The names of the file and of those that it includes, as their clauses' places have them.
    pub files: Vec<Atom>,
    predicates: IndexSet<PredicateId, FxBuildHasher>,
    /// By module and name, which are pinned.
    refused: FxHashSet<(Atom, Functor)>,
    /// The predicate of the latest clause.
    latest: Option<PredicateId>,
    /// A predicate of `=>` rules that still lacks its last clause, the one that raises an error.
    open_match: Option<PredicateId>,
}

impl Definitions {
    /// Adds a clause, unless its predicate is not the file's to change. `excerpt` points at it.
    /// Returns whether it has begun a hook.
    pub fn add(
        &mut self,
        machine: &mut Machine,
        module: Atom,
        clause: Clause,
        is_match: bool,
        excerpt: impl Fn(&Machine) -> Excerpt,
    ) -> bool {
        let predicate = machine.predicate(module, clause.functor());
        let begins_hook = self.latest != Some(predicate) && is_hook(machine, clause.functor());
        if self.latest != Some(predicate) {
            self.close_match(machine);
            if self.predicates.contains(&predicate) {
                let known = &machine.database[predicate];
                if !(known.is_discontiguous || known.is_multifile || known.is_dynamic) {
                    checks::clauses_apart(machine, predicate, &clause);
                }
            } else if self.refused.contains(&(module, clause.functor()))
                || !self.claim(machine, predicate, excerpt(machine))
            {
                machine.atoms.pin(clause.functor().name());
                self.refused.insert((machine.atoms.pin(module), clause.functor()));
                return false;
            }
            self.latest = Some(predicate);
        }
        if is_match && self.open_match.replace(predicate).is_none() {
            matches::reopen(machine, predicate);
        }
        machine.database.add_clause(predicate, clause, End::Back);
        begins_hook
    }

    /// The predicate of the latest clause, if `term` is a fact of it.
    pub fn continued_by(&self, machine: &Machine, term: &Record) -> Option<PredicateId> {
        self.latest.filter(|&latest| {
            let latest = &machine.database[latest];
            latest.module == machine.flags.syntax.module && Some(latest.functor) == term.functor(term.root())
        })
    }

    /// Completes the predicate of the latest `=>` rule, before anything can call it.
    pub fn close_match(&mut self, machine: &mut Machine) {
        if let Some(predicate) = self.open_match.take() {
            matches::close(machine, predicate);
        }
    }

    /// Makes way for the file's first clause of a predicate. False, after a message, if it may have none.
    fn claim(&mut self, machine: &mut Machine, predicate: PredicateId, excerpt: Excerpt) -> bool {
        let known = &machine.database[predicate];
        let (functor, definition) = (known.functor, known.definition);
        let name = (machine.atoms.name(functor.name()), functor.arity());
        let is_shared = known.is_multifile || known.is_dynamic || is_hook(machine, functor);
        let is_in_library = machine.database.is_library(known.module) && !is_shared
            || machine.is_reserved(known.module, functor);
        let earlier = known.rows.clauses().next().filter(|_| !is_shared);
        if is_protected(name.0, name.1) || is_in_library || matches!(definition, Definition::Foreign(_)) {
            refuse(machine, functor, definition, excerpt);
            return false;
        }
        if is_hook(machine, functor) {
            let hook = &mut machine.database[predicate];
            (hook.is_multifile, hook.is_dynamic) = (true, hook.is_dynamic || hook.module == names::USER);
        }
        let indicator = |machine: &Machine| diagnostics::indicator(machine, functor);
        if let Some(earlier) = earlier {
            let before =
                Excerpt::of_clause(machine, &earlier).map(|place| place.labelled("it was defined here"));
            let text = format!("this redefines {}, and replaces its earlier clauses", indicator(machine));
            let help = format!("to keep both, put `:- multifile {}.` in each file", indicator(machine));
            diagnostics::report(machine, Message::warning(text).at(excerpt).at(before).help(help));
            machine.erase_all(predicate);
        } else if let Definition::Import(source) = definition
            && let from = machine.database[source].module
            && !machine.database.is_library(from)
        {
            let text = format!(
                "this {} hides the one imported from {}",
                indicator(machine),
                machine.atoms.name(from)
            );
            diagnostics::report(machine, Message::warning(text).at(excerpt));
        }
        machine.database[predicate].file = self.files.first().copied();
        self.predicates.insert(predicate);
        true
    }

    /// Erases the file's clauses. A static predicate that is left with none is undefined again.
    pub fn withdraw(self, machine: &mut Machine) {
        for predicate in self.predicates {
            erase_clauses(machine, predicate, |clause| {
                clause.place.is_some_and(|place| self.files.contains(&place.file))
            });
            let known = &machine.database[predicate];
            if known.is_dynamic || known.is_multifile || known.file != self.files.first().copied() {
                continue;
            }
            machine.erase_all(predicate);
            let known = &mut machine.database[predicate];
            (known.is_discontiguous, known.is_transparent, known.is_incremental) = (false, false, false);
            (known.file, known.meta_arguments, known.wrapper) = (None, None, None);
            machine.database.define(predicate, Definition::None);
        }
    }

    pub fn predicates(&self) -> impl Iterator<Item = PredicateId> {
        self.predicates.iter().copied()
    }
}

fn is_hook(machine: &Machine, functor: Functor) -> bool {
    HOOKS.contains(&(machine.atoms.name(functor.name()), functor.arity()))
}

fn refuse(machine: &mut Machine, functor: Functor, definition: Definition, excerpt: Excerpt) {
    let fault = Fault::permission("modify", "static_procedure", functor);
    match definition {
        Definition::Foreign(_) => {
            super::report_fault(machine, &fault.noting("the host program defines it"), excerpt)
        }
        _ => checks::built_in_redefined(machine, functor, excerpt),
    }
}

fn erase_clauses(machine: &mut Machine, predicate: PredicateId, is_doomed: impl Fn(&Clause) -> bool) {
    for slot in machine.database[predicate].rows.slots() {
        if is_doomed(&machine.database[predicate].rows.clause(slot)) {
            machine.database.erase(predicate, slot);
        }
    }
    machine.tidy_clauses(predicate);
}
