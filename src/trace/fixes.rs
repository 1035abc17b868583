//! One way to mend a loop, chosen by the look of its clauses.

use super::branch::{Branch, Step};
use super::effects::is_own;
use super::hints::is_calculation;
use super::lines::file_and_line;
use super::loops::{Suspect, Trend};
use super::naming::as_written;
use super::written;
use crate::compile::{Clause, evaluated_arguments};
use crate::database::Meaning;
use crate::machine::{Machine, Origin};
use crate::term::{Functor, Stored, Terms, names};

fn clauses(machine: &Machine, step: &Step) -> Vec<Clause> {
    match machine.database.meaning(step.module, step.functor) {
        Some(Meaning::Predicate(id)) if step.has_clauses => {
            machine.database[id].rows.clauses().take(100).collect()
        }
        _ => Vec::new(),
    }
}

/// `name/arity`, or `name//arity` for a grammar rule.
pub(super) fn indicator(machine: &Machine, step: &Step) -> String {
    let name = super::naming::atom(machine, step.functor.name());
    match clauses(machine, step).first() {
        Some(clause) if written::is_grammar_rule(clause) => format!("{name}//{}", step.functor.arity() - 2),
        _ => format!("{name}/{}", step.functor.arity()),
    }
}

fn place(machine: &Machine, clause: &Clause) -> String {
    clause.place.map_or(String::new(), |place| {
        format!(" at {}", file_and_line(machine, place.file, place.line as usize))
    })
}

/// A loop's predicates, and the goal that closes its cycle.
struct Case<'a> {
    machine: &'a Machine,
    step: &'a Step,
    cycle: Vec<Functor>,
    /// The clauses of the cycle's predicates that have a way through which does not come back.
    base_cases: Vec<Clause>,
    clause: Clause,
    address: usize,
    /// The clause that the predicate of `step` uses in the cycle.
    own_clause: Option<Clause>,
    /// The goal that began the recursion, as it was written.
    entry: String,
}

pub(super) fn suggest(machine: &mut Machine, branch: &Branch, suspect: &Suspect) -> String {
    let (steps, step) = (suspect.cycle(branch), &branch.steps[suspect.last]);
    if suspect.trend == Trend::Generates {
        return "give it a bound, or put the goal that settles its arguments before it".to_owned();
    }
    let general = "make every call come nearer to a clause that ends the recursion".to_owned();
    let origin = steps.iter().rev().find_map(|step| step.site.origin(machine));
    let Some(Origin { clause, goal: address, .. }) = origin else { return general };
    let own_clause = steps.first().and_then(|first| first.clause.clone());
    let rounds = std::iter::successors(Some(suspect.first), |&index| branch.steps[index].recursion.previous);
    let first = &branch.steps[rounds.last().unwrap_or(suspect.first)];
    let entry = first.site.origin(machine).and_then(|origin| {
        Some(format!("`{}`{}", written::source(&origin.clause, origin.goal)?, place(machine, &origin.clause)))
    });
    let entry = entry.unwrap_or_else(|| first.text.clone());
    let mut own: Vec<&Step> = steps.into_iter().filter(|step| step.has_clauses).collect();
    own.sort_by_key(|step| (step.functor.name().index(), step.functor.arity()));
    own.dedup_by_key(|step| step.functor);
    let cycle: Vec<Functor> = own.iter().map(|step| step.functor).collect();
    let mut base_cases: Vec<Clause> = own.iter().flat_map(|step| clauses(machine, step)).collect();
    base_cases.retain(|clause| {
        let term = &clause.term;
        let has = |test: &dyn Fn(Functor) -> bool| {
            term.any_subterm(clause.parts()[1], |part| term.functor(part).is_some_and(test))
        };
        !has(&|functor| cycle.iter().any(|own| own.name() == functor.name()))
            || has(&|functor| functor.name() == names::SEMICOLON)
    });
    let case = Case { machine, step, cycle, base_cases, clause, address, own_clause, entry };
    let found = match suspect.trend {
        Trend::Grows(argument) => {
            case.calculate(argument).or_else(|| case.add_base_case()).or_else(|| case.limit_growth(argument))
        }
        Trend::Rises(argument) => case.add_base_case().or_else(|| case.guard(argument, "<")),
        Trend::Falls(argument) => case.add_base_case().or_else(|| case.guard(argument, ">")),
        // A base case alone would give answers, and then the same loop.
        Trend::Unchanged => {
            match [case.add_base_case(), case.pass_on_less().or_else(|| case.reorder_or_table())] {
                [Some(first), Some(second)] => Some(format!("{first}. Then {second}")),
                [first, second] => first.or(second),
            }
        }
        _ => case.add_base_case(),
    };
    found.unwrap_or(general)
}

impl Case<'_> {
    fn goal(&self) -> Stored {
        self.clause.term.fetch(self.address)
    }

    fn source(&self, address: usize) -> String {
        let written_anew = || as_written(self.machine, &self.clause, self.clause.term.fetch(address));
        written::source(&self.clause, address).unwrap_or_else(written_anew)
    }

    /// The address of an argument of the call, if that is written out in the clause.
    fn argument(&self, index: usize) -> Option<usize> {
        let term = &self.clause.term;
        (term.functor(self.goal()) == Some(self.step.functor)).then(|| term.arg_address(self.goal(), index))
    }

    fn calculate(&self, argument: usize) -> Option<String> {
        let (term, address) = (&self.clause.term, self.argument(argument)?);
        let (passed, called) = (term.deref(term.fetch(address)), self.step.called.as_ref()?);
        if !is_calculation(self.machine, called, called.arg(called.root(), argument)) {
            return None;
        }
        let is_its_equation = |&goal: &usize| {
            term.as_compound(term.fetch(goal), names::UNIFY).is_some_and(|[left, _]| left == passed)
        };
        Some(match written::goals(&self.clause).into_iter().find(is_its_equation) {
            Some(goal) => format!(
                "`{}` makes a term, not a number; calculate with `is` in place of `=`",
                self.source(goal)
            ),
            None => {
                let sum = self.source(address);
                format!(
                    "`{sum}` is passed on as a term, not a number; calculate it with `is` first, as in `Next is {sum}`"
                )
            }
        })
    }

    fn add_base_case(&self) -> Option<String> {
        let name = indicator(self.machine, self.step);
        self.base_cases
            .is_empty()
            .then(|| format!("add a base case: {name} has no clause that ends the recursion"))
    }

    fn guard(&self, argument: usize, sign: &str) -> Option<String> {
        let clause = self.own_clause.as_ref().filter(|clause| clause.functor() == self.step.functor)?;
        let variable = Some(clause.term.arg(clause.parts()[0], argument)).filter(|given| given.is_var())?;
        let name = as_written(self.machine, clause, variable);
        let bound = self.base_cases.iter().find_map(|base| {
            let bound = base.term.field(base.parts()[0], argument).map(|bound| base.term.deref(bound))?;
            bound.is_number().then(|| (as_written(self.machine, base, bound), place(self.machine, base)))
        });
        let here = place(self.machine, clause);
        Some(match bound {
            Some((bound, there)) => format!(
                "the clause{here} goes on whether or not {name} has reached or passed {bound}, the base case{there}; \
                 begin it with a test such as `{name} {sign} {bound}`"
            ),
            None => format!("nothing stops {name}; begin the clause{here} with a test that limits it"),
        })
    }

    fn limit_growth(&self, argument: usize) -> Option<String> {
        let (term, passed) =
            (&self.clause.term, self.clause.term.deref(self.clause.term.fetch(self.argument(argument)?)));
        let advice = match term.as_cons(passed) {
            _ if self.goal_to_put_first().is_some() => return self.reorder_or_table(),
            Some([item, rest]) if rest.is_var() => {
                let [item, rest] = [item, rest].map(|part| as_written(self.machine, &self.clause, part));
                format!(
                    "if it holds what has been visited, test `\\+ member({item}, {rest})` first; if not, add a test that limits it"
                )
            }
            _ => "take the term apart in the head and pass on a part of it, or add a test that limits it"
                .to_owned(),
        };
        Some(format!("nothing limits `{}`; {advice}", self.source(self.argument(argument)?)))
    }

    /// For a clause that works something out, and then passes on what it was given.
    fn pass_on_less(&self) -> Option<String> {
        let (term, head) = (&self.clause.term, self.clause.parts()[0]);
        let is_same =
            |index| self.argument(index).is_some() && term.arg(self.goal(), index) == term.arg(head, index);
        let arity = self.step.functor.arity();
        let rebuilds = |index| {
            let [given, passed] =
                [head, self.goal()].map(|goal| as_written(self.machine, &self.clause, term.arg(goal, index)));
            given == passed && term.arg(head, index).is_compound()
        };
        let calculates =
            written::goals(&self.clause).into_iter().take_while(|&goal| goal != self.address).any(|goal| {
                term.as_compound(term.fetch(goal), names::IS)
                    .is_some_and(|[result, _]| !term.any_subterm(self.goal(), |part| part == result))
            });
        let is_own_call =
            arity > 0 && self.clause.functor() == self.step.functor && self.argument(0).is_some();
        (is_own_call && (calculates || (0..arity).all(is_same) || (0..arity).any(rebuilds))).then(|| {
            format!(
                "`{}` passes on what the clause was given; pass on something smaller",
                self.source(self.address)
            )
        })
    }

    /// A later goal of the clause that could give the call something to work on.
    fn goal_to_put_first(&self) -> Option<usize> {
        let term = &self.clause.term;
        let is_input = |var: Stored| term.any_subterm(self.clause.parts()[0], |part| part == var);
        let goals = written::goals(&self.clause);
        let earlier = &goals[..goals.iter().position(|&goal| goal == self.address)?];
        let is_new = |var: Stored| {
            !is_input(var)
                && !earlier.iter().any(|&goal| term.any_subterm(term.fetch(goal), |part| part == var))
        };
        let unknowns: Vec<Stored> =
            term.variables(self.goal()).into_iter().take(8).filter(|&var| is_new(var)).collect();
        goals.iter().copied().skip(earlier.len() + 1).take(100).find(|&goal| {
            let goal = term.fetch(goal);
            let can_lead = |functor: Functor| {
                let is_source =
                    functor.name() == names::IS || is_own(self.machine, self.step.module, functor);
                !self.cycle.contains(&functor)
                    && is_source
                    && evaluated_arguments(functor).all(|index| {
                        !term.any_subterm(term.arg(goal, index), |part| unknowns.contains(&part))
                    })
            };
            term.functor(goal).is_some_and(can_lead)
                && term.any_subterm(goal, |part| unknowns.contains(&part))
        })
    }

    fn reorder_or_table(&self) -> Option<String> {
        let (term, table) =
            (&self.clause.term, format!("add `:- table {}.`", indicator(self.machine, self.step)));
        // A table never fills if each round makes a larger answer.
        let builds = |given: Stored| given.is_compound() && !term.is_ground(given);
        let called = self.step.called.as_ref()?;
        let is_finite = !term
            .args(self.clause.parts()[0])
            .zip(called.args(called.root()))
            .any(|(given, passed)| builds(given) && passed.is_var());
        let left = if written::goals(&self.clause).first() == Some(&self.address) {
            "this is left recursion; "
        } else {
            ""
        };
        Some(match self.goal_to_put_first() {
            _ if written::is_grammar_rule(&self.clause) && is_finite => {
                format!(
                    "{left}the rule comes back to itself before it has read anything; have it read something first, or {table}"
                )
            }
            _ if !self.step.has_no_effects_before() => return None,
            Some(later) => {
                let reorder = format!(
                    "{left}reorder, so that `{}` comes before `{}`",
                    self.source(later),
                    self.source(self.address)
                );
                if is_finite { format!("{reorder}; or {table}") } else { reorder }
            }
            None if is_finite => {
                format!("{table} A tabled goal is worked out once, however often it comes back")
            }
            None => format!(
                "{} has answers without end, as too little of it is known; reorder, so that a goal which settles its arguments comes first",
                self.entry
            ),
        })
    }
}
