//! A call of a predicate that nothing defines, and what may have been meant.

mod absent;

use rustc_hash::FxHashMap;

use super::words::{indicator, listed, show, slips};
use super::{Excerpt, Message};
use crate::database::Meaning;
use crate::library::{self, LIBRARIES, SYSTEM_COUNT};
use crate::machine::{Machine, State};
use crate::term::{Atom, Functor, Record, Stored, Terms, names};

/// The syntax error that cost each name a clause.
#[derive(Clone, Default)]
pub struct Lost(pub FxHashMap<String, Excerpt>);

impl State for Lost {
    fn fork(&self) -> Lost {
        self.clone()
    }
}

/// What can be called from `module` with no import: the program's own predicates first.
pub fn known_predicates(machine: &mut Machine, module: Atom) -> Vec<Functor> {
    let mut standard: Vec<Functor> = machine.database.builtins.keys().copied().collect();
    for index in (SYSTEM_COUNT..LIBRARIES.len()).filter(|&index| LIBRARIES[index].autoloads()) {
        standard.extend(library::exports(machine, index));
    }
    // The last part of `system` defines this, so looking it up loads all of them.
    let consult = Functor::new(machine.atoms.intern("consult"), 1);
    machine.meaning(names::SYSTEM, consult);
    let database = &machine.database;
    let entries = |module| {
        let own = database.predicates().filter(move |(_, entry)| entry.module == module);
        own.map(|(_, entry)| entry.functor)
            .filter(move |&functor| database.meaning(module, functor).is_some())
    };
    let all = entries(module).chain(entries(names::USER)).chain(entries(names::SYSTEM)).chain(standard);
    let known: indexmap::IndexSet<Functor> =
        all.filter(|functor| !machine.atoms.name(functor.name()).starts_with('$')).collect();
    known.into_iter().collect()
}

/// Advice on the words of other languages, and on signs that have lost a character.
fn foreign_advice(name: &str, arity: usize) -> Option<&'static str> {
    Some(match (name, arity) {
        ("+" | "\\" | "-" | "!" | "~", 1) => "for \"not\", write `\\+`",
        ("+" | "-" | "*" | "/" | "mod", 2) => "arithmetic is not a goal; write `Result is Expression`",
        ("=>", 2) => "for \"at least\", write `>=`",
        (":=", 2) => "to calculate, write `is`; to unify, write `=`",
        (":-" | "-->", 2) => "a rule is not a goal; is a full stop missing before it?",
        ("exit" | "quit" | "bye", 0) => "to leave, type `halt.` or press Ctrl-D",
        ("return", 0 | 1) => "a predicate returns nothing; give its result in an argument",
        ("if", 1..=3) => "write `( Condition -> Then ; Else )`",
        _ => return None,
    })
}

/// Says that nothing defines `functor`, which is called from `module` at `place`.
pub fn unknown(machine: &mut Machine, module: Atom, functor: Functor, place: Option<Excerpt>) -> Message {
    let (name, wanted) = (machine.atoms.name(functor.name()).to_owned(), indicator(machine, functor));
    let message = Message::error(format!("unknown procedure {wanted}")).at(place);
    if let Some(error) = machine.state::<Lost>().0.get(&name) {
        let help = "mend that clause, then load the file again with `make.`";
        return message.at(error.clone().labelled("a clause for it was skipped here")).help(help);
    }
    if let Some(advice) = foreign_advice(&name, functor.arity()) {
        return message.help(advice);
    }
    if let Some(help) = hidden_definition(machine, functor) {
        return message.help(help);
    }
    let known = known_predicates(machine, module);
    let definition = |meant: Functor| match machine.database.meaning(module, meant)? {
        Meaning::Predicate(predicate) => {
            Excerpt::of_clause(machine, &machine.database[predicate].rows.clauses().next()?)
        }
        Meaning::Builtin(_) => None,
    };
    let mut namesakes: Vec<Functor> =
        known.iter().copied().filter(|other| other.name() == functor.name()).collect();
    // A slip in the arguments of the program's own predicate is likelier than a call of SWI-Prolog's namesake.
    let is_own = |other: Functor| match machine.database.meaning(module, other) {
        Some(Meaning::Predicate(predicate)) => {
            !machine.database.is_library(machine.database[predicate].module)
        }
        _ => false,
    };
    let absence = absent::predicate(&name, functor.arity());
    if let Some(help) = absence.filter(|_| !namesakes.iter().any(|&other| is_own(other))) {
        let others: Vec<String> = namesakes.iter().take(8).map(|&other| indicator(machine, other)).collect();
        return message.help(if others.is_empty() {
            help
        } else {
            format!("{help}; it has {}", listed(&others))
        });
    }
    if let Some(&first) = namesakes.first() {
        let place =
            definition(first).map(|place| place.labelled(format!("this is {}", indicator(machine, first))));
        namesakes.sort_by_key(|other| other.arity());
        let others: Vec<String> = namesakes.iter().take(8).map(|&other| indicator(machine, other)).collect();
        let (verb, given) = (if others.len() == 1 { "is" } else { "are" }, functor.arity());
        let plural = if given == 1 { "" } else { "s" };
        return message
            .at(place)
            .help(format!("there {verb} {}; this call has {given} argument{plural}", listed(&others)));
    }
    // With the wrong number of arguments too, a name must be all but the same.
    let distance = |other: Functor| {
        let count = slips(&name, machine.atoms.name(other.name()))?;
        (other.arity() == functor.arity() || count == 0).then_some((count, other))
    };
    match known.into_iter().filter_map(distance).min_by_key(|&(count, _)| count) {
        Some((_, meant)) => message.help(format!("did you mean {}?", indicator(machine, meant))),
        None => message,
    }
}

/// Help for the formal term of an error, if it misses a library or a function that SWI-Prolog has.
pub(super) fn absence(machine: &Machine, ball: &Record, formal: Stored) -> Option<String> {
    let named =
        |term| ball.functor(term).map(|functor| (machine.atoms.name(functor.name()), functor.arity()));
    let [kind, culprit] = ball.as_compound(formal, ball.functor(formal)?.name())?;
    match (named(formal)?.0, named(kind)?.0, named(culprit)?) {
        ("existence_error", "source_sink", ("library", 1)) => {
            absent::library(&show(machine, ball, ball.arg(culprit, 0)))
        }
        ("type_error", "evaluable", ("/", 2)) => {
            absent::function(named(ball.arg(culprit, 0))?.0, ball.arg(culprit, 1).as_int()?.try_into().ok()?)
        }
        _ => None,
    }
}

/// How to reach a definition that is in a library or a module that has not been imported.
fn hidden_definition(machine: &mut Machine, functor: Functor) -> Option<String> {
    for (index, library) in LIBRARIES.iter().enumerate() {
        if !library.autoloads() && library::exports(machine, index).contains(&functor) {
            return Some(format!("add `:- use_module(library({})).`", library.name));
        }
    }
    let database = &machine.database;
    let mut entries = database.predicates().map(|(_, entry)| entry);
    let owner = entries.find(|entry| {
        entry.functor == functor && !entry.rows.is_empty() && !database.is_library(entry.module)
    })?;
    Some(format!(
        "the module `{}` defines it; export it there, and import it here",
        machine.atoms.name(owner.module)
    ))
}
