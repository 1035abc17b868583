//! Events in words.

use std::collections::VecDeque;
use std::fmt;

use super::Slot;
use super::event::{Attempt, Event, Kind, Site};
use super::frame::leading_variables;
use super::naming::{Names, as_written};
use super::refusal::Refusal;
use crate::compile::Place;
use crate::machine::{Machine, Origin, State};
use crate::syntax::is_alphanumeric;
use crate::term::{Atom, Cell, Terms};

/// A line lists no more bindings than this.
const LISTED: usize = 8;
/// Older bindings are undone without a word.
const REMEMBERED_BINDINGS: usize = 4096;
/// Deeper lines give their depth as a number.
pub(super) const INDENTED_DEPTH: usize = 24;

/// What happened to a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Port {
    /// The goal is called.
    Call,
    /// The head of a clause matches it.
    Match,
    /// The head of a clause does not match it.
    Mismatch,
    /// A cut drops choices made since it was called.
    Cut,
    /// It succeeds.
    Exit,
    /// Backtracking asks it for another answer.
    Redo,
    /// Backtracking has undone some bindings.
    Undo,
    /// It has no more answers.
    Fail,
    /// An exception leaves it.
    Exception,
}

/// One line of a trace.
#[derive(Clone, Debug)]
pub struct Line {
    pub port: Port,
    pub depth: usize,
    pub text: String,
}

impl Line {
    /// What goes before the text.
    fn margin(&self) -> String {
        let spaces = "  ".repeat(self.depth.min(INDENTED_DEPTH));
        if self.depth > INDENTED_DEPTH { format!("{spaces}[{}] ", self.depth) } else { spaces }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.margin(), self.text)
    }
}

struct Binding {
    stamp: usize,
    /// That of its variable's name.
    serial: usize,
    text: String,
}

/// The bindings that have been told, oldest first. Those with a stamp above [`Slot::Stamp`] are undone.
#[derive(Default)]
struct Told {
    bindings: VecDeque<Binding>,
    stamp: usize,
}

impl State for Told {
    fn is_per_query() -> bool {
        true
    }

    fn fork(&self) -> Told {
        Told::default()
    }

    fn end_query(&mut self) {
        *self = Told::default();
    }
}

/// The line for an event, after one for any bindings undone since the last.
pub(super) fn narrate(machine: &mut Machine, event: &Event) -> impl Iterator<Item = Line> + use<> {
    Names::with(machine, |machine, names| {
        let is_inside = matches!(event.kind, Kind::Fail | Kind::Exit { .. } | Kind::Exception(_));
        let depth = event.indent() + usize::from(is_inside);
        let undo = undone(machine, names).map(|text| Line { port: Port::Undo, depth, text });
        let (port, text) = words(machine, names, event);
        undo.into_iter().chain([Line { port, depth: event.indent(), text }])
    })
}

fn undone(machine: &mut Machine, names: &Names) -> Option<String> {
    let stamp = Slot::Stamp.count(machine);
    let (bindings, mut texts) = (&mut machine.state::<Told>().bindings, Vec::new());
    while let Some(binding) = bindings.pop_back_if(|binding| binding.stamp > stamp) {
        // A variable that backtracking has done away with is of no more interest.
        if binding.serial <= names.now() && texts.len() <= LISTED && !texts.contains(&binding.text) {
            texts.push(binding.text);
        }
    }
    texts.reverse();
    (!texts.is_empty()).then(|| listing("undo ", texts))
}

/// `lead` and the first few of `items`; nothing if there are none.
fn listing(lead: &str, items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().take(LISTED + 1).collect();
    if let Some(surplus) = items.get_mut(LISTED) {
        *surplus = "...".to_owned();
    }
    if items.is_empty() { String::new() } else { format!("{lead}{}", items.join(", ")) }
}

fn words(machine: &mut Machine, names: &mut Names, event: &Event) -> (Port, String) {
    name_new_variables(machine, names, event);
    let goal = |machine: &mut Machine, names: &mut Names| names.goal(machine, event.goal);
    match event.kind {
        Kind::Call { has_clauses } => {
            let goal = goal(machine, names);
            let written = if has_clauses { None } else { written_goal(machine, event, &goal) };
            (Port::Call, format!("Call: {goal}{}", listing("   % ", written)))
        }
        Kind::Match { attempt, bound } => {
            let own = attempt.clause.layout.iter().flat_map(|layout| layout.names());
            let values = own.filter(|(name, _)| !name.starts_with('_')).filter_map(|(name, var)| {
                let var = attempt.on_heap(var);
                let value = (machine.deref(var) != var).then(|| names.value(machine, var))?;
                (value != name).then(|| format!("{name} = {value}"))
            });
            let values = listing(" with ", values);
            (
                Port::Match,
                format!(
                    "{} matches{values}{}",
                    clause_name(machine, attempt),
                    bindings(machine, names, bound)
                ),
            )
        }
        Kind::Mismatch { attempt, clash } => {
            (Port::Mismatch, Refusal::brief(machine, names, attempt, clash).to_string())
        }
        Kind::Cut { clauses, goals } => (Port::Cut, cut(machine, names, clauses, goals)),
        Kind::Exit { bound } => {
            (Port::Exit, format!("Exit: {}{}", goal(machine, names), bindings(machine, names, bound)))
        }
        Kind::Redo => (Port::Redo, format!("Redo: {}", goal(machine, names))),
        Kind::Fail => (Port::Fail, format!("Fail: {}", goal(machine, names))),
        Kind::Exception(ball) => (
            Port::Exception,
            format!("Exception: {} throws {}", goal(machine, names), names.goal(machine, ball)),
        ),
    }
}

pub(super) fn name_new_variables(machine: &mut Machine, names: &mut Names, event: &Event) {
    match event.kind {
        Kind::Match { attempt, .. } => {
            for (name, var) in attempt.clause.layout.iter().flat_map(|layout| layout.names()) {
                let var = machine.deref(attempt.on_heap(var));
                if var.is_var() {
                    let name = machine.atoms.intern(name);
                    names.add(machine, var, name);
                }
            }
        }
        Kind::Exit { bound } => {
            for &var in bound {
                if machine.deref(var).is_var() {
                    names.hand_on(machine, var, machine.deref(var));
                }
            }
        }
        _ => {}
    }
}

/// Tells which of `variables` are bound now, and remembers that.
fn bindings(machine: &mut Machine, names: &mut Names, variables: &[Cell]) -> String {
    let texts = variables.iter().filter_map(|&var| {
        let value = (machine.deref(var) != var).then(|| names.value(machine, var))?;
        let name = Some(names.name(machine, var)).filter(|name| *name != value)?;
        let (told, text) = (machine.state::<Told>(), format!("{name} = {value}"));
        if told.bindings.len() == REMEMBERED_BINDINGS {
            told.bindings.pop_front();
        }
        told.stamp += 1;
        told.bindings.push_back(Binding { stamp: told.stamp, serial: names.serial(var), text: text.clone() });
        let stamp = Cell::count(told.stamp);
        Slot::Stamp.set(machine, stamp);
        Some(text)
    });
    listing("; binds ", texts)
}

/// The event's goal as it stands in its clause, if that has variables which `shown` does not name.
pub(super) fn written_goal(machine: &mut Machine, event: &Event, shown: &str) -> Option<String> {
    let Origin { clause, goal, .. } = event.site.origin(machine)?;
    let written = Some(clause.term.fetch(goal))
        .filter(|&goal| clause.term.functor(goal) == machine.functor(event.goal))?;
    let variables = leading_variables(&clause.term, written);
    let is_shown = |name: &str| shown.split(|next| !is_alphanumeric(next)).any(|word| word == name);
    let has_news =
        clause.layout.as_ref()?.names().any(|(name, var)| variables.contains(&var) && !is_shown(name));
    has_news.then(|| as_written(machine, &clause, written))
}

/// The name of a file, without its folder.
pub(super) fn file_name(machine: &Machine, file: Atom) -> String {
    let path = machine.atoms.name(file);
    match path.strip_prefix("example(").and_then(|name| name.strip_suffix(')')) {
        Some(example) => format!("{example}.pl"),
        None => path.rsplit(['/', '\\']).next().unwrap_or(path).to_owned(),
    }
}

pub(super) fn file_and_line(machine: &Machine, file: Atom, line: usize) -> String {
    format!("{}:{line}", file_name(machine, file))
}

/// `file:line`.
pub(super) fn place_of(machine: &mut Machine, site: Site) -> Option<String> {
    line_of(machine, site).map(|(file, line)| file_and_line(machine, file, line))
}

pub(super) fn line_of(machine: &mut Machine, site: Site) -> Option<(Atom, usize)> {
    let Origin { clause, goal, .. } = site.origin(machine)?;
    let (place, layout) = (clause.place?, clause.layout.as_ref()?);
    let span = Some(layout.span(goal)).filter(|span| !span.range().is_empty());
    let line = span.map_or(place.line as usize, |span| layout.place(span).0);
    Some((place.file, line))
}

/// `clause 2 (file:line)`.
pub(super) fn clause_name(machine: &Machine, attempt: &Attempt) -> String {
    numbered_clause(machine, attempt.number, attempt.clause.place)
}

pub(super) fn numbered_clause(machine: &Machine, number: Option<usize>, place: Option<Place>) -> String {
    let name = number.map_or("a clause".to_owned(), |number| format!("clause {number}"));
    match place {
        Some(place) => format!("{name} ({})", file_and_line(machine, place.file, place.line as usize)),
        None => name,
    }
}

pub(super) fn cut(
    machine: &mut Machine,
    names: &mut Names,
    clauses: Option<[usize; 2]>,
    goals: &[Cell],
) -> String {
    let clauses = clauses.map(|[first, last]| match last.checked_sub(first) {
        Some(0) if first > 0 => format!("clause {first}"),
        Some(1) => format!("clauses {first} and {last}"),
        Some(2..) => format!("clauses {first} to {last}"),
        _ => "the later clauses".to_owned(),
    });
    let goals = listing("any other answers to ", goals.iter().map(|&goal| names.goal(machine, goal)));
    match clauses {
        Some(clauses) if goals.is_empty() => format!("cut removes {clauses}"),
        Some(clauses) => format!("cut removes {clauses}, and {goals}"),
        None if goals.is_empty() => "cut".to_owned(),
        None => format!("cut removes {goals}"),
    }
}
