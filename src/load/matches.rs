//! `=>` rules: their translation into plain clauses, and asserting and retracting them.
//!
//! A predicate of such rules ends in one more clause, which raises an error.

use rustc_hash::FxHashSet;

use super::grammar::{BYTES_PER_GOAL, Piece, Workspace, argument, join};
use crate::builtins::predicates::dynamic_predicate;
use crate::builtins::unify_newest;
use crate::compile::Clause;
use crate::database::{End, PredicateId};
use crate::machine::{Builtin, Machine, Outcome, control};
use crate::term::{Atom, Attributes, Cell, Fault, Functor, Of, Record, RecordBuilder, Stored, Terms, names};

pub const MATCHES: &[Builtin] =
    &[control!("$assert_match" / 3, assert_match, ""), control!("$retract_match" / 1, retract_match, "")];

const NO_MATCH: &str = "$no_matching_rule";

/// `Head, Guard => Body` becomes `General :- Matching, Guard, !, Body`, where matching binds nothing of the goal.
pub(super) fn translate<W: Workspace>(draft: &mut W, rule: Of<W>, memory: usize) -> Result<Of<W>, Fault> {
    let (mut head, body) = (argument(draft, rule, 0), argument(draft, rule, 1));
    let mut guard = None;
    if draft.as_compound::<2>(head.term, names::COMMA).is_some() {
        (guard, head) = (Some(argument(draft, head.term, 1)), argument(draft, head.term, 0));
    }
    let (module, pattern) = draft.strip_module(names::NIL, head.term);
    let mut matcher = Matcher::<W> { seen: FxHashSet::default(), waiting: Vec::new() };
    let mut general = if pattern.is_compound() { matcher.generalise(draft, pattern) } else { pattern };
    if module != names::NIL {
        general = draft.new_compound(names::COLON, &[module.into(), general]);
    }
    // Unifications with arguments, at the start of the guard, belong to the matching.
    while let Some(whole) = guard {
        let conjunction = draft.as_compound::<2>(whole.term, names::COMMA);
        let sides = draft.as_compound(conjunction.map_or(whole.term, |[first, _]| first), names::UNIFY);
        let is_argument = |var: Of<W>| var.is_var() && draft.args(pattern).any(|arg| arg == var);
        let pair = sides.into_iter().flat_map(|[left, right]| [(left, right), (right, left)]);
        let Some(pair) = pair.into_iter().find(|&(var, value)| is_argument(var) && !value.is_var()) else {
            break;
        };
        matcher.waiting.push(pair);
        guard = conjunction.map(|_| argument(draft, whole.term, 1));
        if matcher.waiting.len() > memory / BYTES_PER_GOAL {
            return Err(Fault::memory());
        }
    }
    let (mut tests, mut parts) = (Vec::new(), 0);
    while let Some((actual, pattern)) = matcher.waiting.pop() {
        parts += 1 + draft.arity(pattern);
        if parts > memory / BYTES_PER_GOAL {
            return Err(Fault::memory());
        }
        if pattern.is_compound() {
            let shape = matcher.generalise(draft, pattern);
            tests.extend([
                draft.new_compound(names::NONVAR, &[actual]),
                draft.new_compound(names::UNIFY, &[actual, shape]),
            ]);
        } else {
            tests.push(draft.new_compound(names::IDENTICAL, &[actual, pattern]));
        }
    }
    let in_head = |term| Piece { term, ..head };
    let goals = tests.into_iter().map(in_head).chain(guard).chain([in_head(names::CUT.into())]);
    let goals = goals.rfold(body, |rest, goal| join(draft, names::COMMA, &[goal, rest], rest.origin));
    Ok(join(draft, names::NECK, &[in_head(general), goals], 0).term)
}

struct Matcher<W: Workspace> {
    seen: FxHashSet<Of<W>>,
    /// New variables, each with the pattern that its value must match.
    waiting: Vec<(Of<W>, Of<W>)>,
}

impl<W: Workspace> Matcher<W> {
    /// A compound `pattern` with a distinct variable for each argument.
    fn generalise(&mut self, draft: &mut W, pattern: Of<W>) -> Of<W> {
        let mut args: Vec<Of<W>> = draft.args(pattern).collect();
        for arg in &mut args {
            if !(arg.is_var() && self.seen.insert(*arg)) {
                let actual = draft.new_var();
                self.waiting.push((actual, std::mem::replace(arg, actual)));
            }
        }
        draft.functor(pattern).map_or(pattern, |functor| draft.new_compound(functor.name(), &args))
    }
}

/// Whether a term of a source file is a `=>` rule.
pub(super) fn is_match(term: &Record) -> bool {
    term.functor(term.strip_module(names::USER, term.root()).1) == Some(Functor::new(names::MATCH_ARROW, 2))
}

/// Adds the last clause to a predicate of `=>` rules.
pub(super) fn close(machine: &mut Machine, predicate: PredicateId) {
    let (functor, mut builder) = (machine.database[predicate].functor, RecordBuilder::default());
    let args: Vec<Stored> = (0..functor.arity()).map(|_| builder.var()).collect();
    let head = if args.is_empty() { functor.name().into() } else { builder.compound(functor.name(), &args) };
    let body = builder.compound(machine.atoms.intern(NO_MATCH), &[head]);
    let rule = builder.compound(names::NECK, &[head, body]);
    machine.database.add_clause(predicate, Clause::plain(builder.finish(rule)), End::Back);
}

/// Takes that clause away, if it is there, so that more rules can be added.
pub(super) fn reopen(machine: &mut Machine, predicate: PredicateId) {
    let rows = &machine.database[predicate].rows;
    let is_closing = |&slot: &usize| {
        let clause = rows.clause(slot as u32);
        clause.term.functor(clause.parts()[1]).is_some_and(|goal| machine.atoms.name(goal.name()) == NO_MATCH)
    };
    if let Some(slot) = rows.by_slot().iter().rposition(|row| !row.is_erased()).filter(is_closing) {
        machine.database.erase(predicate, slot as u32);
    }
}

fn plain_clause(machine: &mut Machine, rule: Cell) -> Result<(Atom, Cell), Fault> {
    let (module, rule) = machine.strip_module(machine.caller(), rule);
    machine.as_compound::<2>(rule, names::MATCH_ARROW).ok_or_else(|| Fault::expected("rule", rule))?;
    Ok((module, translate(machine, rule, machine.budget().memory)?))
}

fn assert_match(machine: &mut Machine, [rule, is_first, reference]: [Cell; 3]) -> Outcome {
    let (module, clause) = plain_clause(machine, rule)?;
    let (module, clause) = Clause::new(module, machine.try_record(clause, Attributes::Drop)?)?;
    let predicate = dynamic_predicate(machine, module, clause.functor())?;
    reopen(machine, predicate);
    machine.database.add_clause(
        predicate,
        clause,
        if is_first == Cell::boolean(true) { End::Front } else { End::Back },
    );
    let outcome = unify_newest(machine, predicate, reference);
    close(machine, predicate);
    machine.tidy_clauses(predicate);
    outcome
}

fn retract_match(machine: &mut Machine, [rule]: [Cell; 1]) -> Outcome {
    let (module, clause) = plain_clause(machine, rule)?;
    let goal = machine.term("retract", &[clause]);
    machine.then_call(module, goal)
}
