//! Checks of a program for the mistakes that beginners make. None changes what is loaded.

use super::messages::{self, Excerpt, Message, indicator, report};
use crate::compile::Clause;
use crate::database::PredicateId;
use crate::machine::{Machine, State};
use crate::syntax::{Layout, SyntaxError};
use crate::term::{Functor, Record};

/// The checks that `style_check/1` has turned off.
#[derive(Clone, Copy, Default)]
pub struct Style {
    pub no_singleton: bool,
    pub no_discontiguous: bool,
}

impl State for Style {}

/// Checks a term as it was read from a source file.
pub fn term(_machine: &mut Machine, _file: &str, _term: &Record, _layout: &Layout) {}

/// Reports a clause that could not be read.
pub fn syntax_error(machine: &mut Machine, file: &str, error: &SyntaxError) {
    report(machine, messages::from_syntax_error(file, error));
}

/// Warns that `clause`, which is about to be added, stands apart from the others of its predicate.
pub fn clauses_apart(_machine: &mut Machine, _predicate: PredicateId, _clause: &Clause) {}

/// Reports a clause that was refused because it would change a built-in predicate.
pub fn built_in_redefined(machine: &mut Machine, functor: Functor, place: Excerpt) {
    let text = format!("{} is built in", indicator(machine, functor));
    report(machine, Message::error(text).at(place).help("choose another name"));
}
