//! The mistakes that show only when a whole program is loaded: undefined predicates, assignments and sums.

use rustc_hash::FxHashSet;

use super::goals::{self, Goal, is_sum_or_product};
use super::{Progress, sums};
use crate::compile::Clause;
use crate::diagnostics::{self, Excerpt, Lost, Message, Severity, quote, report};
use crate::machine::{Machine, Unknown};
use crate::syntax::Layout;
use crate::term::{Atom, Functor, Record, Stored, Terms, names};

/// More hints than this at once would not be read.
const MOST_HINTS: usize = 50;
/// How many rules of a predicate are read to see which arguments are numbers.
const COMPARED_RULES: usize = 8;
/// How much of a declaration inside a rule is searched for names.
const SEARCHED_SUBTERMS: usize = 1000;

/// What a program may define, or do without, as it runs.
#[derive(Default)]
struct Provided {
    names: FxHashSet<Atom>,
    /// Whether it loads or asserts clauses whose names cannot be seen, or interprets its own.
    is_open: bool,
}

/// Reports the likely mistakes in every file that has been read.
pub fn whole_program(machine: &mut Machine) {
    let Progress { files, unchecked_files, .. } = machine.state();
    unchecked_files.clone_from(files);
    after_loading(machine);
}

/// Reports the likely mistakes in the files that have been read since this last ran.
pub fn after_loading(machine: &mut Machine) {
    let files = std::mem::take(&mut machine.state::<Progress>().unchecked_files);
    if files.is_empty() {
        return;
    }
    let mut provided = Provided { is_open: machine.flags.unknown == Unknown::Fail, ..Provided::default() };
    let mut rules = program_rules(machine);
    rules.iter().for_each(|(_, rule)| provided.note(machine, &rule.term));
    rules.retain(|(_, rule)| rule.place.is_some_and(|place| files.contains(machine.atoms.name(place.file))));
    rules.sort_by_key(|(_, rule)| rule.place.map(|place| (place.file.index(), place.line)));
    let (mut reported, mut count) = (FxHashSet::default(), 0);
    let mut fellows: Vec<(Clause, Vec<Goal>)> = Vec::new();
    for (index, (module, rule)) in rules.iter().enumerate() {
        if fellows.first().is_none_or(|(first, _)| first.functor() != rule.functor()) {
            let together = rules[index..].iter().take_while(|(_, next)| next.functor() == rule.functor());
            let with_goals = |(module, rule): &(Atom, Clause)| {
                (rule.clone(), goals::of_clause(machine, *module, &rule.term))
            };
            fellows = together.take(COMPARED_RULES).map(with_goals).collect();
        }
        let body = goals::of_clause(machine, *module, &rule.term);
        for &goal in &body {
            let place = |machine: &Machine| Excerpt::in_clause(machine, rule, goal.address);
            let message = if is_undefined(machine, &goal, &provided) && reported.insert(goal.functor) {
                let message = diagnostics::unknown(machine, goal.module, goal.functor, place(machine));
                let text = format!("nothing defines {}", diagnostics::indicator(machine, goal.functor));
                Message { severity: Severity::Warning, text, ..message }
            } else if let Some(message) = rule
                .layout
                .as_ref()
                .and_then(|layout| assignment(&rule.term, layout, &goal))
                .or_else(|| sums::compared(machine, rule, &body, &goal, &fellows))
            {
                message.at(place(machine))
            } else {
                continue;
            };
            report(machine, message);
            count += 1;
            if count == MOST_HINTS {
                return report(machine, Message::note(format!("no more than {MOST_HINTS} hints are shown")));
            }
        }
    }
}

/// Every rule outside the libraries, with its module.
fn program_rules(machine: &Machine) -> Vec<(Atom, Clause)> {
    let database = &machine.database;
    let own = database.predicates().filter(|(_, predicate)| !database.is_library(predicate.module));
    let clauses =
        own.flat_map(|(_, predicate)| predicate.rows.clauses().map(|clause| (predicate.module, clause)));
    let rules = clauses.filter(|(_, clause)| clause.parts()[1] != names::TRUE.into());
    rules.map(|(module, rule)| (module, rule.clone())).collect()
}

fn is_undefined(machine: &mut Machine, goal: &Goal, provided: &Provided) -> bool {
    let name = goal.functor.name();
    // No program means to define a sign such as `+` as it runs.
    let is_excused =
        goal.is_caught || provided.is_open && name != names::PLUS || provided.names.contains(&name);
    if is_excused || name == names::CALL || machine.meaning(goal.module, goal.functor).is_some() {
        return false;
    }
    let name = machine.atoms.text(name).clone();
    !machine.state::<Lost>().0.contains_key(&*name)
}

impl Provided {
    fn note(&mut self, machine: &Machine, rule: &Record) {
        rule.any_subterm(rule.arg(rule.root(), 1), |term| {
            let Some(functor) = rule.functor(term) else { return false };
            let first = rule.args(term).next().map(|first| rule.strip_module(names::USER, first).1);
            match (machine.atoms.name(functor.name()), first) {
                ("assert" | "asserta" | "assertz" | "clause", Some(clause)) => {
                    let head = rule.as_compound(clause, names::NECK).map_or(clause, |[head, _]| head);
                    self.is_open |= rule.functor(head).is_none();
                    self.names
                        .extend(rule.functor(rule.strip_module(names::USER, head).1).map(Functor::name));
                }
                ("retractall" | "dynamic" | "current_predicate" | "predicate_property", Some(_)) => {
                    let mut steps = 0..SEARCHED_SUBTERMS;
                    rule.any_subterm(term, |part| {
                        self.names.extend(rule.functor(part).map(Functor::name));
                        steps.next().is_none()
                    });
                }
                ("assert" | "asserta" | "assertz", None) => self.is_open = true,
                ("consult" | "ensure_loaded" | "use_module" | "load_files", _) => self.is_open = true,
                _ => {}
            }
            false
        });
    }
}

/// Finds `X is X + 1` and its like. `X is X * X` and `X is abs(X)` are tests, and are left alone.
pub(super) fn assignment(record: &Record, layout: &Layout, goal: &Goal) -> Option<Message> {
    let (sign, _) = goal.functor.parts();
    let [target, value] =
        record.as_compound(goal.term, sign).filter(|_| matches!(sign, names::IS | names::UNIFY))?;
    if goal.is_negated || !target.is_var() || !is_sum_or_product(record, value) {
        return None;
    }
    let (operator, [left, right]) =
        (record.functor(value)?.name(), [0, 1].map(|index| record.arg(value, index)));
    let is_additive = matches!(operator, names::PLUS | names::MINUS);
    let commutes = matches!(operator, names::PLUS | names::TIMES);
    let change = if left == target { right } else { (right == target && commutes).then_some(left)? };
    let is_unchanged = change == target || change == Stored::count(usize::from(!is_additive));
    if is_unchanged || sign == names::UNIFY && !(is_additive && change.is_number()) {
        return None;
    }
    let name = layout.text(layout.span(record.arg_address(goal.term, 0)));
    let expression = quote(layout.text(layout.span(record.arg_address(goal.term, 1))));
    let text = format!("`{name}` cannot be given a new value; a variable keeps the one that it has");
    Some(Message::warning(text).help(format!("use a new variable, as in `New{name} is {expression}`")))
}
