//! The mistakes that are made in a query at the prompt.

use indexmap::IndexSet;

use super::Query;
use super::goals::{self, Goal, is_sum_or_product};
use super::hints::assignment;
use crate::compile::Clause;
use crate::database::{Meaning, PredicateId};
use crate::diagnostics::{Message, quote};
use crate::machine::Machine;
use crate::syntax::write_number;
use crate::term::{Cell, Stored, Terms, names};

/// An answer with more signs and numbers than this is not taken for a calculation.
const LONGEST_CALCULATION: usize = 10_000;

impl Query {
    /// A hint for a failed query that may have been meant as one more fact.
    pub fn unstated_fact(&self, machine: &Machine) -> Option<Message> {
        let Meaning::Predicate(id) =
            machine.database.meaning(names::USER, self.term.functor(self.goal())?)?
        else {
            return None;
        };
        let are_facts =
            machine.database[id].rows.clauses().all(|clause| clause.parts()[1] == names::TRUE.into());
        (are_facts && self.term.is_ground(self.goal())).then(|| Message::note(self.how_to_state()))
    }

    /// The name of the goal, if it is one that people give a prompt, and the program does not define it.
    pub fn command<'a>(&self, machine: &'a mut Machine) -> Option<&'a str> {
        let functor = self.term.functor(self.goal())?;
        let is_command = matches!(
            (machine.atoms.name(functor.name()), functor.arity()),
            ("why" | "whynot" | "w" | ";" | "gtrace" | "guitracer", 0) | ("edit", 0 | 1)
        );
        (is_command && machine.meaning(names::USER, functor).is_none())
            .then(|| machine.atoms.name(functor.name()))
    }

    /// Why this cannot be asked, if it is a rule.
    pub fn refusal(&self) -> Option<Message> {
        let neck = self.term.functor(self.goal())?.parts();
        matches!(neck, (names::NECK | names::GRAMMAR_ARROW, 2)).then(|| {
            Message::error("the prompt asks questions, and this is a rule").help(
                "to add it, put it in a file, type it after `[user].`, or use `assertz((Head :- Body)).`",
            )
        })
    }

    /// A hint for a query that failed, and could not have done otherwise.
    pub fn futility(&self, machine: &mut Machine) -> Option<Message> {
        self.goals(machine).iter().find_map(|goal| assignment(&self.term, &self.layout, goal))
    }

    /// A hint for an answer such as `N = 0+1+1`, where `=` was written for `is`. `values` are on the heap.
    pub fn uncalculated(&self, machine: &mut Machine, values: &[Cell]) -> Option<Message> {
        let (value, (name, _)) =
            values.iter().zip(self.layout.names()).find(|&(&value, _)| is_calculation(machine, value))?;
        let goals = self.goals(machine);
        let is_direct = matches!(&goals[..], [goal] if goal.functor.parts() == (names::UNIFY, 2))
            && self.term.arg(self.goal(), 0).is_var();
        let is_symbolic = self.term.any_subterm(self.goal(), |part| is_sum_or_product(&self.term, part));
        if !is_direct && (is_symbolic || !reaches_equation(machine, goals)) {
            return None;
        }
        let number = machine.evaluate(*value).ok()?;
        let mut result = String::new();
        write_number(&mut result, &number);
        Some(Message::note(format!("`=` does not calculate; with `is`, {name} would be {}", quote(&result))))
    }
}

/// Whether a term is a sum or a product of numbers. `1-2` and `1/2` are as often pairs.
fn is_calculation(machine: &Machine, term: Cell) -> bool {
    let (mut waiting, mut steps) = (vec![term], 0);
    while let Some(part) = waiting.pop() {
        steps += 1;
        if steps > LONGEST_CALCULATION || !(part.is_number() || is_sum_or_product(machine, part)) {
            return false;
        }
        waiting.extend(machine.args(part));
    }
    machine.functor(term).is_some_and(|sign| matches!(sign.name(), names::PLUS | names::TIMES))
}

/// Whether `goals` lead to a predicate that takes no expression apart, yet makes its result with `=`.
fn reaches_equation(machine: &mut Machine, mut goals: Vec<Goal>) -> bool {
    let mut visited = IndexSet::<PredicateId>::new();
    while let Some(goal) = goals.pop() {
        let Some(Meaning::Predicate(id)) = machine.database.meaning(goal.module, goal.functor) else {
            continue;
        };
        let module = machine.database[id].module;
        if machine.database.is_library(module) || !visited.insert(id) {
            continue;
        }
        let clauses: Vec<Clause> = machine.database[id].rows.clauses().collect();
        let heads = || clauses.iter().map(|clause| (&clause.term, clause.parts()[0]));
        if heads().any(|(term, head)| term.any_subterm(head, |part| is_sum_or_product(term, part))) {
            continue;
        }
        let is_counted: Vec<bool> = (0..goal.functor.arity())
            .map(|index| heads().any(|(term, head)| term.arg(head, index).is_number()))
            .collect();
        for (term, head) in heads() {
            let body = goals::of_clause(machine, module, term);
            let mut equations = body.iter().filter_map(|goal| term.as_compound(goal.term, names::UNIFY));
            let makes_number = |[result, value]: [Stored; 2]| {
                let index = term.args(head).position(|arg| arg == result && arg.is_var());
                is_sum_or_product(term, value)
                    && !term.is_ground(value)
                    && index.is_some_and(|index| is_counted[index] || term.args(value).any(Stored::is_number))
            };
            if equations.any(makes_number) {
                return true;
            }
            goals.extend(body);
        }
    }
    false
}
