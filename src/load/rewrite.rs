//! From a term of a source file to a clause: grammar rules, `=>` rules, dots and dollars become plain goals.

use std::borrow::Cow;
use std::sync::Arc;

use super::grammar::{self, Draft};
use super::{dots, matches};
use crate::compile::{Clause, control_construct};
use crate::machine::Machine;
use crate::syntax::Layout;
use crate::term::{Atom, Fault, Functor, Record, RecordBuilder, Stored, Terms, names};

/// Ground facts below this line keep no source text for messages to quote, so that large tables stay small.
const QUOTED_LINES: usize = 2000;

/// The clause that `term` stands for in `module`, and the module that it belongs in.
pub(super) fn clause(
    machine: &mut Machine,
    module: Atom,
    mut term: Record,
    layout: Option<&Layout>,
) -> Result<(Atom, Clause), Fault> {
    let mut layout = layout.map(Cow::Borrowed);
    let (inner_module, rule) = term.strip_module(module, term.root());
    let form = term.functor(rule).map(Functor::parts);
    let has_dots = dots::are_in(&term);
    if has_dots || matches!(form, Some((names::GRAMMAR_ARROW | names::MATCH_ARROW, 2))) {
        let (memory, builder) = (machine.budget().memory, RecordBuilder { cells: term.cells().to_vec() });
        let (mut draft, mut rule) =
            (Draft { builder, machine, layout: layout.as_mut().map(Cow::to_mut) }, rule);
        if form == Some((names::GRAMMAR_ARROW, 2)) {
            rule = grammar::translate_rule(&mut draft, rule, true, memory)?;
        }
        if has_dots {
            rule = dots::in_clause(&mut draft, inner_module, rule)?;
        }
        if form == Some((names::MATCH_ARROW, 2)) {
            rule = matches::translate(&mut draft, rule, memory)?;
        }
        let Draft { mut builder, .. } = draft;
        term = match rule {
            plain if inner_module == module => builder.finish(plain),
            plain => {
                let qualified = builder.compound(names::COLON, &[inner_module.into(), plain]);
                builder.finish(qualified)
            }
        };
    }
    let (module, mut clause) = Clause::new(module, term)?;
    let is_rule = clause.parts()[0] != clause.term.root();
    if is_rule && !machine.is_iso() {
        expand_dollars(machine, clause.functor(), &mut clause.term);
    }
    let layout = layout.filter(|layout| is_rule || !is_table_row(layout));
    clause.layout = layout.map(|layout| Arc::new(layout.into_owned()));
    Ok((module, clause))
}

/// Whether a fact that was written so can do without its layout.
pub(super) fn is_table_row(layout: &Layout) -> bool {
    layout.variables.is_empty() && layout.first_line > QUOTED_LINES
}

/// Makes each goal `$` of a checked rule a cut, and has the goals that follow it checked.
fn expand_dollars(machine: &mut Machine, functor: Functor, rule: &mut Record) {
    let dollar = Stored::from(names::DOLLAR);
    if !rule.cells().contains(&dollar) {
        return;
    }
    let mut builder = RecordBuilder { cells: rule.cells().to_vec() };
    let mut waiting = vec![rule.arg_address(rule.root(), 1)];
    while let Some(slot) = waiting.pop() {
        let goal = rule.fetch(slot);
        if goal == dollar {
            builder.set(slot, names::CUT.into());
        } else if rule.functor(goal).is_some_and(control_construct) {
            waiting.extend([0, 1].map(|index| rule.arg_address(goal, index)));
        }
        if let Some([first, rest]) = rule.as_compound(goal, names::COMMA)
            && first == dollar
            && rest != dollar
        {
            let indicator =
                builder.compound(names::SLASH, &[functor.name().into(), Stored::count(functor.arity())]);
            let checked = builder
                .compound(names::EXACTLY_ONCE, &[rest, indicator, machine.atoms.intern("guard").into()]);
            builder.set(rule.arg_address(goal, 1), checked);
        }
    }
    *rule = builder.finish(rule.root());
}
