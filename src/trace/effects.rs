//! What a goal does besides binding its variables. Only a goal that does nothing else is sure to do the same again.

use rustc_hash::FxHashMap;

use crate::builtins;
use crate::database::{Definition, Meaning, Predicate};
use crate::machine::{Machine, State};
use crate::term::{Atom, Cell, Functor, Terms, names};

/// The tables of built-ins and the libraries whose predicates depend on nothing but their arguments.
const PURE_TOPICS: &[&str] = &[
    "Unification",
    "Types",
    "Terms",
    "Order and sorting",
    "Lists",
    "Arithmetic",
    "Converting text",
    "Joining and splitting text",
    "Parts of text",
    "Characters",
    "lists",
    "apply",
    "error",
    "aggregate",
    "yall",
    "pairs",
    "assoc",
    "ordsets",
    "sort",
    "dif",
    "solution_sequences",
    "rbtrees",
    "heaps",
    "ugraphs",
    "occurs",
    "arithmetic",
    "ctypes",
    "strings",
    "clpfd",
    "dcg_basics",
    "dcg_high_order",
];
const PURE_NAMES: &[&str] = &[
    "true",
    "otherwise",
    "fail",
    "false",
    "repeat",
    "!",
    ",",
    ";",
    "->",
    "*->",
    "\\+",
    "not",
    "call",
    "once",
    "ignore",
    "forall",
    "findall",
    "bagof",
    "setof",
    "^",
    "catch",
    "throw",
    "phrase",
    "clause",
];
const IMPURE_NAMES: &[&str] = &["setarg", "nb_setarg", "set_random"];
const OUTPUT_NAMES: &[&str] = &[
    "write",
    "writeln",
    "writeq",
    "print",
    "write_canonical",
    "write_term",
    "nl",
    "tab",
    "put_char",
    "format",
    "writef",
    "portray_clause",
    "flush_output",
];
/// The arithmetic functions whose value changes from one time to the next.
const CHANGING_FUNCTIONS: &[&str] = &["random", "random_float", "cputime", "realtime"];
/// The goals that `trace.pl` opens, so that each goal inside them is judged when it is called.
const OPENED: &[(&str, usize)] = &[
    ("call", 1),
    ("\\+", 1),
    ("not", 1),
    ("once", 1),
    ("ignore", 1),
    ("forall", 2),
    ("findall", 3),
    ("catch", 3),
];
/// A goal that takes more looking at than this is not known to be pure.
const SEARCHED_SUBTERMS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    None,
    /// It only writes, so the search would be the same without it.
    Output,
    /// It changes or reads something that lasts, or may do.
    Other,
}

/// The effects of the built-in and library predicates that have been met, whatever their arguments.
#[derive(Default)]
struct Known(FxHashMap<Functor, Effect>);

impl State for Known {
    fn fork(&self) -> Known {
        Known::default()
    }

    fn end_query(&mut self) {
        self.0.clear();
    }
}

fn own(machine: &Machine, module: Atom, functor: Functor) -> Option<&Predicate> {
    let Meaning::Predicate(id) = machine.database.meaning(module, functor)? else { return None };
    Some(&machine.database[id]).filter(|predicate| {
        predicate.definition == Definition::Clauses && !machine.database.is_library(predicate.module)
    })
}

pub(super) fn is_wrapped(machine: &Machine, module: Atom, functor: Functor) -> bool {
    own(machine, module, functor).is_some_and(|predicate| predicate.wrapper.is_some())
}

/// Whether what `module` calls so is one of the program's own predicates.
pub(super) fn is_own(machine: &Machine, module: Atom, functor: Functor) -> bool {
    own(machine, module, functor).is_some()
}

fn of_predicate(machine: &mut Machine, module: Atom, functor: Functor) -> Effect {
    if let Some(&effect) = machine.state::<Known>().0.get(&functor) {
        return effect;
    }
    let topic = match machine.meaning(module, functor) {
        Some(Meaning::Predicate(id)) if matches!(machine.database[id].definition, Definition::Foreign(_)) => {
            return Effect::Other;
        }
        Some(Meaning::Predicate(id)) => machine.atoms.name(machine.database[id].module),
        Some(Meaning::Builtin(index)) => {
            let row = machine.builtin(index);
            let holds = |(_, table): &(&str, &[_])| table.as_ptr_range().contains(&std::ptr::from_ref(row));
            builtins::tables().find(holds).map_or("", |(title, _)| title)
        }
        None => "",
    };
    let effect = match machine.atoms.name(functor.name()) {
        name if OUTPUT_NAMES.contains(&name) => Effect::Output,
        name if IMPURE_NAMES.contains(&name) => Effect::Other,
        name if PURE_NAMES.contains(&name) || PURE_TOPICS.contains(&topic) => Effect::None,
        _ => Effect::Other,
    };
    machine.state::<Known>().0.insert(functor, effect);
    effect
}

/// The effect of a goal that the tracer does not go into, leaving out the program's own predicates that it calls.
pub(super) fn of_goal(machine: &mut Machine, module: Atom, goal: Cell) -> Effect {
    let Some(functor) = machine.functor(goal).filter(|&functor| !is_own(machine, module, functor)) else {
        return Effect::Other;
    };
    let named = (machine.atoms.name(functor.name()), functor.arity());
    // With a sink such as `atom(A)`, it binds a variable.
    let (is_opened, has_sink) =
        (OPENED.contains(&named), named == ("format", 3) && machine.arg(goal, 0).is_compound());
    match of_predicate(machine, module, functor) {
        _ if has_sink => Effect::Other,
        Effect::None if !is_opened && !hands_on_only_pure_goals(machine, module, goal) => Effect::Other,
        effect => effect,
    }
}

/// The effect of calling any goal, leaving out those that the tracer will see inside it.
pub(super) fn of_call(machine: &mut Machine, module: Atom, goal: Cell) -> Effect {
    match machine.functor(goal).and_then(|functor| own(machine, module, functor)) {
        Some(predicate) if predicate.wrapper.is_none() => Effect::None,
        _ => of_goal(machine, module, goal),
    }
}

/// The effect of a library goal among the clauses of a tabled goal that are run again, when its table is complete.
pub(super) fn of_replayed(machine: &mut Machine, module: Atom, goal: Cell) -> Effect {
    match machine.name_and_arity(goal) {
        Some(("tnot" | "not_exists" | "new_answer", 1) | ("undefined", 0)) => Effect::None,
        _ => of_goal(machine, module, goal),
    }
}

fn hands_on_only_pure_goals(machine: &mut Machine, module: Atom, goal: Cell) -> bool {
    let mut waiting = vec![(module, goal, 0)];
    for _ in 0..SEARCHED_SUBTERMS {
        let Some((outer, qualified, added)) = waiting.pop() else { return true };
        let (module, goal) = machine.strip_module(outer, qualified);
        let Some(written) = machine.functor(goal) else { return false };
        let functor = Functor::new(written.name(), written.arity() + added);
        if is_own(machine, module, functor) {
            continue;
        }
        if of_predicate(machine, module, functor) != Effect::None || has_changing_value(machine, goal) {
            return false;
        }
        let counts: Vec<Option<i64>> = match (machine.atoms.name(functor.name()), written.arity()) {
            ("phrase", _) => vec![Some(2)],
            (">>" | "^", 2) => vec![None, Some(0)],
            _ => {
                let count = |kind: Cell| kind.as_int().or((kind == names::CARET.into()).then_some(0));
                machine.meta_arguments(module, functor).into_iter().map(count).collect()
            }
        };
        for (index, count) in counts.into_iter().enumerate() {
            match count {
                Some(_) if index >= written.arity() => return false,
                Some(count) => waiting.push((module, machine.arg(goal, index), count as usize)),
                None => {}
            }
        }
    }
    false
}

fn has_changing_value(machine: &Machine, goal: Cell) -> bool {
    let mut steps = 0..SEARCHED_SUBTERMS;
    let is_changing =
        |term| machine.name_and_arity(term).is_some_and(|(name, _)| CHANGING_FUNCTIONS.contains(&name));
    machine.functor(goal).is_some_and(|functor| !crate::compile::evaluated_arguments(functor).is_empty())
        && machine.any_subterm(goal, |term| is_changing(term) || steps.next().is_none())
}
