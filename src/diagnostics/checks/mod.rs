//! Checks of a program for the mistakes that beginners make.
//!
//! None changes what is loaded or an answer. A false alarm is worse than silence, so each check keeps quiet
//! where a correct program could look the same.

pub mod goals;
mod hints;
mod lists;
mod prompt;
mod query;
mod sums;
mod variables;

use rustc_hash::FxHashSet;

pub(super) use hints::after_loading;
pub use hints::whole_program;
pub use query::Query;

use crate::compile::Clause;
use crate::database::{PredicateId, is_protected};
use crate::diagnostics::{self, Excerpt, Lost, Message, indicator, report};
use crate::machine::{Machine, State};
use crate::syntax::{Layout, Span, SyntaxError, is_alphanumeric};
use crate::term::{Functor, Record, Terms, names};

/// The checks that `style_check/1` has turned off.
#[derive(Clone, Copy, Default)]
pub struct Style {
    pub no_singleton: bool,
    pub no_discontiguous: bool,
}

impl State for Style {
    fn fork(&self) -> Style {
        *self
    }
}

#[derive(Clone, Default)]
struct Progress {
    files: FxHashSet<String>,
    /// Those that have been read since `after_loading` last ran.
    unchecked_files: FxHashSet<String>,
    /// The rule just read, and its warning, which waits in case the next term shows a better one.
    last_rule: Option<(Layout, Option<Message>)>,
    /// Whether the latest term was meant as the end of the rule before it.
    is_stray: bool,
    /// The predicates of the current source whose clauses have been reported as apart.
    scattered: FxHashSet<PredicateId>,
}

impl State for Progress {
    fn fork(&self) -> Progress {
        self.clone()
    }
}

/// Notes that `file` is being read. The first time since the last hints, its old errors are forgotten.
fn note_reading(machine: &mut Machine, file: &str) {
    let Progress { files, unchecked_files, .. } = machine.state();
    if !unchecked_files.contains(file) {
        unchecked_files.insert(file.to_owned());
        files.insert(file.to_owned());
        machine.state::<Lost>().0.retain(|_, error| error.file != file);
    }
}

/// Checks a term as it was read from a source file.
pub fn term(machine: &mut Machine, file: &str, term: &Record, layout: &Layout) {
    note_reading(machine, file);
    let (rule, waiting) = machine.state::<Progress>().last_rule.take().unzip();
    let stray = rule.and_then(|rule| stop_for_comma(machine, file, &rule, term, layout));
    machine.state::<Progress>().is_stray = stray.is_some();
    if let Some(message) = stray {
        return report(machine, message);
    }
    waiting.flatten().into_iter().for_each(|message| report(machine, message));
    let is_wanted = !machine.state::<Style>().no_singleton;
    let warning = is_wanted.then(|| variables::singletons(file, term, layout)).flatten();
    if term.as_compound::<2>(term.root(), names::NECK).is_some() {
        machine.state::<Progress>().last_rule = Some((layout.clone(), warning));
    } else if let Some(message) = warning {
        report(machine, message);
    }
}

pub fn end_of_source(machine: &mut Machine) {
    machine.state::<Progress>().scattered.clear();
    report_waiting(machine);
}

fn report_waiting(machine: &mut Machine) {
    if let Some((_, Some(message))) = machine.state::<Progress>().last_rule.take() {
        report(machine, message);
    }
}

/// Finds goals that a full stop has cut off from `rule`: they are indented, and make no sense as a fact.
fn stop_for_comma(
    machine: &Machine,
    file: &str,
    rule: &Layout,
    term: &Record,
    layout: &Layout,
) -> Option<Message> {
    let functor = term.functor(term.root())?;
    let (rule_span, span) = (rule.span(0), layout.span(0));
    let is_clause =
        matches!(functor.name(), names::NECK | names::QUERY | names::GRAMMAR_ARROW | names::MATCH_ARROW);
    if is_clause || layout.place(span).1 <= rule.place(rule_span).1 {
        return None;
    }
    let rule_names: FxHashSet<&str> = rule.names().map(|(name, _)| name).collect();
    let borrows_variable = variables::lone(layout).any(|variable| rule_names.contains(layout.name(variable)));
    if !borrows_variable && !is_protected(machine.atoms.name(functor.name()), functor.arity()) {
        return None;
    }
    let after_rule = &rule.source[rule_span.range().end..];
    let stop = rule_span.end + after_rule.find('.').unwrap_or(0) as u32;
    let stop = Span { start: stop, end: stop + u32::from(after_rule.contains('.')) };
    let text = format!(
        "the rule ends at this full stop, so `{}` is no part of it",
        diagnostics::quote(layout.text(span))
    );
    let stray = Excerpt::new(file, layout, span).labelled("this is read as a fact");
    Some(Message::warning(text).at(Excerpt::new(file, rule, stop)).at(stray).help("did you mean a comma?"))
}

/// Reports a clause that could not be read, and remembers the names that may have headed it.
pub fn syntax_error(machine: &mut Machine, file: &str, error: &SyntaxError, layout: &Layout) {
    note_reading(machine, file);
    report_waiting(machine);
    let message = diagnostics::from_syntax_error(file, error);
    let indentation = |line: &str| line.len() - line.trim_start().len();
    let margin = indentation(&layout.source);
    for line in layout.source.lines().filter(|line| indentation(line) <= margin).take(8) {
        let name = line.trim_start().split(|next| !is_alphanumeric(next)).next().unwrap_or_default();
        machine
            .state::<Lost>()
            .0
            .extend(message.excerpts.first().map(|place| (name.to_owned(), place.clone())));
    }
    report(machine, message);
}

/// Warns, once for a predicate, that `clause`, which is about to be added, stands apart from its fellows.
pub fn clauses_apart(machine: &mut Machine, predicate: PredicateId, clause: &Clause) {
    let is_wanted = !machine.state::<Style>().no_discontiguous;
    let progress = machine.state::<Progress>();
    if !is_wanted || progress.is_stray || !progress.scattered.insert(predicate) {
        return;
    }
    let name = indicator(machine, clause.functor());
    let first = machine.database[predicate]
        .rows
        .clauses()
        .next()
        .and_then(|first| Excerpt::of_clause(machine, &first));
    let earlier = first.map(|place| place.labelled("the first is here"));
    let message = Message::warning(format!("the clauses of {name} are not together; all of them are kept"))
        .at(Excerpt::of_clause(machine, clause))
        .at(earlier)
        .help(format!("move them together, or declare `:- discontiguous {name}.`"));
    report(machine, message);
}

/// Reports a clause that was refused because it would change a built-in predicate.
pub fn built_in_redefined(machine: &mut Machine, functor: Functor, place: Excerpt) {
    let message = if functor.name() == names::COMMA || machine.state::<Progress>().is_stray {
        Message::error("these goals belong to no rule, and were skipped").help(
            "write `Head :- Goals.` for a rule, `:- Goals.` to run them, or a full stop after each fact",
        )
    } else {
        let name = indicator(machine, functor);
        Message::error(format!("{name} is built in, so its clauses here were skipped"))
            .help("choose another name")
    };
    report(machine, message.at(place));
}
