//! A query as a person wrote it, and what to say of a ball that it does not catch.

use std::sync::Arc;

use smol_str::SmolStr;

use super::goals::{self, Goal};
use crate::diagnostics::{self, Message, quote};
use crate::machine::{Machine, Thrown};
use crate::syntax::Layout;
use crate::term::{Functor, Record, Stored, Terms, names};

/// A query as it was written, cheap to clone.
#[derive(Clone)]
pub struct Query(Arc<Written>);

impl std::ops::Deref for Query {
    type Target = Written;

    fn deref(&self) -> &Written {
        &self.0
    }
}

pub struct Written {
    pub term: Record,
    pub layout: Arc<Layout>,
    /// Those of [`Layout::names`].
    pub names: Arc<[SmolStr]>,
    /// Where the term holds the goal.
    address: usize,
}

impl Query {
    /// A `?-` or `:-` that was pasted with the goal is passed over.
    pub fn new(term: Record, layout: Layout) -> Query {
        let is_marked =
            matches!(term.functor(term.root()).map(Functor::parts), Some((names::QUERY | names::NECK, 1)));
        let (names, layout) = (layout.names().map(|(name, _)| name.into()).collect(), Arc::new(layout));
        let address = if is_marked { term.arg_address(term.root(), 0) } else { 0 };
        Query(Arc::new(Written { term, layout, names, address }))
    }

    pub fn goal(&self) -> Stored {
        self.term.deref(self.term.fetch(self.address))
    }

    pub(super) fn goals(&self, machine: &mut Machine) -> Vec<Goal> {
        goals::of_body(machine, names::USER, &self.term, self.address)
    }

    pub(super) fn how_to_state(&self) -> String {
        let fact = quote(self.layout.text(self.layout.span(self.address)));
        format!("the prompt asks questions; to add a fact, use a file, `[user].` or `assertz({fact}).`")
    }

    /// What to tell a person of a ball that this query did not catch.
    pub fn describe(&self, machine: &mut Machine, thrown: &Thrown, is_at_prompt: bool) -> Message {
        let message = diagnostics::describe(machine, thrown);
        if thrown.origin.is_some() {
            return message;
        }
        let ball = &thrown.ball;
        if let Some((_, missing)) = diagnostics::missing_predicate(machine, ball) {
            let may_be_fact = is_at_prompt && self.term.functor(self.goal()) == Some(missing);
            let help = self.how_to_state();
            // A near name does not rule out a new fact: `man(tom).` is one slip from `main(tom).`
            return match &message.help {
                None if may_be_fact => message.help(help),
                Some(guess) if may_be_fact && guess.ends_with('?') && self.layout.variables.is_empty() => {
                    let help = format!("{guess}\n{help}");
                    message.help(help)
                }
                _ => message,
            };
        }
        let formal = ball.as_compound(ball.root(), names::ERROR).and_then(|[formal, _]| formal.as_atom());
        if formal.is_none_or(|formal| machine.atoms.name(formal) != "instantiation_error") {
            return message;
        }
        let goals = self.goals(machine);
        let is_culprit = |goal: &Goal| {
            let is_named = ball.any_subterm(ball.root(), |part| part == goal.functor.name().into());
            is_named && !goal.is_caught && goal.new_operand(&self.term, &self.layout).is_some()
        };
        let culprit = goals.iter().position(is_culprit);
        culprit
            .and_then(|at| diagnostics::no_value(&self.term, &self.layout, &goals[at..], None))
            .unwrap_or(message)
    }
}
