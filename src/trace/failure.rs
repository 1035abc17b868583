//! The goal to blame for a failure: the furthest that failed.
//!
//! A goal is further than another if more goals were called on the way to it. A goal that has succeeded once is not
//! to blame, and neither is a test. A guard, with all that is inside it, is to blame only if no clause of its
//! predicate gets past its own.

use std::fmt;

use rustc_hash::FxHashMap;

use super::branch::{Branch, Step};
use super::event::{Event, Kind};
use super::lines::{cut, line_of, place_of};
use super::naming::Names;
use super::parsing::{Parse, Parser};
use super::refusal::Refusal;
use super::table::Table;
use super::written;
use super::{constraints, hints};
use crate::compile::evaluated_arguments;
use crate::machine::{Machine, Origin};
use crate::term::{Atom, Attributes, Cell, Record, Terms, names};

/// How many of the goals around a failure are shown, and how many notes on one goal.
const ENCLOSING_GOALS: usize = 8;
const NOTES: usize = 12;
const COPIED_SUBTERMS: usize = 256;
const TESTS: &[&str] = &[
    "=",
    "\\=",
    "==",
    "\\==",
    "@<",
    "@>",
    "@=<",
    "@>=",
    "\\+",
    "not",
    "dif",
    "var",
    "nonvar",
    "atom",
    "number",
    "integer",
    "float",
    "atomic",
    "compound",
    "is_list",
    "string",
    "memberchk",
];

#[derive(Clone, Debug)]
pub enum Note {
    Refused(Refusal),
    /// A guard has failed: its serial and its goal.
    Stopped(usize, String),
    Cut(String),
    Other(String),
}

/// One of the goals around a failure, or the one that failed.
#[derive(Clone, Debug, Default)]
pub struct Link {
    serial: usize,
    index: usize,
    pub depth: usize,
    pub goal: String,
    /// The goal as it was called, unless it is large or has constraints.
    term: Option<Record>,
    /// Where its clause is, or else where it is written.
    place: Option<(Atom, usize)>,
    pub source: String,
    has_clauses: bool,
    has_matched: bool,
    is_folded: bool,
    /// What became of its clauses; for a built-in goal, of the last goal inside it.
    pub notes: Vec<Note>,
    /// How many of those came before the failure.
    earlier_notes: usize,
    hint: Option<String>,
}

/// What is known of a step of the branch.
#[derive(Default)]
struct Case {
    notes: Vec<Note>,
    hint: Option<String>,
    /// The index of the step whose guard this is, or is inside.
    guarded: Option<usize>,
    /// The furthest failure in its own guards.
    in_guards: Vec<Link>,
    has_passed_guards: bool,
}

#[derive(Default)]
pub(super) struct Blame {
    cases: Vec<Case>,
    /// The furthest goal that failed, then the goals around it.
    furthest: Vec<Link>,
    /// By site.
    is_guard: FxHashMap<u64, bool>,
    parser: Parser,
}

#[derive(Clone, Debug)]
pub struct Failure {
    /// The furthest goal that failed, then the goals around it.
    pub chain: Vec<Link>,
    /// The cut without which the goal would succeed, in words.
    pub cut: Option<String>,
    pub parse: Option<Parse>,
    /// Whether the search was so long that a further failure may have been missed.
    pub has_gaps: bool,
    /// Whether side effects keep the cuts from being tried, so that any on the way may be to blame.
    has_untried_cuts: bool,
}

/// Whether a goal comes before a cut of its clause, or is among the tests that open it.
fn is_guard(machine: &Machine, Origin { clause, goal, .. }: Origin) -> bool {
    let (goals, functor) =
        (written::goals(&clause), |&goal: &usize| clause.term.functor(clause.term.fetch(goal)));
    let Some(position) = goals.iter().position(|&other| other == goal) else { return false };
    let is_cut = |goal| functor(goal).is_some_and(|functor| functor.parts() == (names::CUT, 0));
    let is_test = |goal| {
        functor(goal).is_some_and(|test| {
            evaluated_arguments(test).len() == 2 || TESTS.contains(&machine.atoms.name(test.name()))
        })
    };
    goals.iter().position(is_cut).is_some_and(|cut| position < cut) || goals[..=position].iter().all(is_test)
}

impl Blame {
    /// Takes an event of the step at `index`, after the branch has.
    pub fn record(
        &mut self,
        machine: &mut Machine,
        names: &mut Names,
        event: &Event,
        branch: &Branch,
        index: usize,
    ) {
        let step = &branch.steps[index];
        if let Kind::Call { .. } = event.kind {
            let is_guard = *self
                .is_guard
                .entry(step.site.key())
                .or_insert_with(|| step.site.origin(machine).is_some_and(|origin| is_guard(machine, origin)));
            let around = step.parent.and_then(|parent| self.cases.get(parent)?.guarded);
            let guarded =
                step.parent.filter(|&parent| is_guard && branch.steps[parent].has_clauses).or(around);
            self.cases.resize_with(index, Case::default);
            self.cases.push(Case { guarded, ..Case::default() });
            constraints::listen(machine, step);
        }
        if step.is_glimpsed || index >= self.cases.len() {
            return;
        }
        if !branch.is_coasting {
            self.parser.record(machine, names, event);
        }
        match event.kind {
            Kind::Match { .. } => {
                self.note(step, index, Note::Other(format!("{} matches", step.source)), None)
            }
            Kind::Mismatch { attempt, clash } if self.cases[index].notes.len() <= NOTES => {
                let pair = [machine.deref(attempt.on_heap(clash.wanted)), clash.found];
                let hint =
                    pair[0].is_number().then(|| hints::uncalculated(machine, names, clash.found)).flatten();
                let hint = hint.or_else(|| hints::lookalikes(machine, names, pair));
                self.note(step, index, Note::Refused(Refusal::new(machine, names, attempt, clash)), hint);
            }
            Kind::Cut { clauses, goals } => {
                self.cases[index].has_passed_guards = true;
                if clauses.is_some() || !goals.is_empty() {
                    self.note(step, index, Note::Cut(cut(machine, names, clauses, goals)), None);
                }
            }
            Kind::Exit { .. } => {
                self.cases[index].has_passed_guards = true;
                self.tell_parent(branch, step, || {
                    format!("because {} holds", names.goal(machine, event.goal))
                });
            }
            Kind::Fail if step.answers == 0 => {
                self.tell_parent(branch, step, || {
                    format!("because {} fails", names.goal(machine, event.goal))
                });
                if !step.site.is_test() {
                    self.blame(machine, names, event, branch, index);
                }
            }
            _ => {}
        }
    }

    fn blame(
        &mut self,
        machine: &mut Machine,
        names: &mut Names,
        event: &Event,
        branch: &Branch,
        index: usize,
    ) {
        let (step, guarded) = (&branch.steps[index], self.cases[index].guarded);
        let is_own_guard = guarded.is_some() && guarded == step.parent;
        let mut chain = std::mem::take(&mut self.cases[index].in_guards);
        if self.cases[index].has_passed_guards {
            chain.clear();
        }
        let reach = |chain: &[Link]| chain.first().map(|link| link.index);
        let rival = reach(guarded.map_or(&self.furthest, |owner| &self.cases[owner].in_guards))
            .max(reach(&self.furthest));
        if chain.is_empty() && rival < Some(index) {
            if let Some(hint) = constraints::hint(machine, step) {
                self.cases[index].hint = Some(hint);
            } else if !step.has_clauses {
                self.cases[index].hint = hints::of_goal(machine, names, event);
            }
            chain = branch
                .outwards(index)
                .take(ENCLOSING_GOALS)
                .map(|index| self.link(machine, branch, index))
                .collect();
            let mut subterms = 0..COPIED_SUBTERMS;
            if chain[0].term.is_none() && !machine.any_subterm(event.goal, |_| subterms.next().is_none()) {
                chain[0].term = Some(machine.record(event.goal, Attributes::Drop));
            }
            if step.text.is_empty() {
                chain[0].goal = names.goal(machine, event.goal);
                chain[0].source =
                    place_of(machine, step.site).map_or(String::new(), |place| format!("({place})"));
            }
        }
        for link in chain.iter_mut().filter(|link| link.index <= index) {
            link.notes.clone_from(&self.cases[link.index].notes);
        }
        if rival < reach(&chain) {
            *guarded.map_or(&mut self.furthest, |owner| &mut self.cases[owner].in_guards) = chain;
        }
        match step.parent {
            Some(parent) if is_own_guard && !branch.is_coasting => {
                let note = Note::Stopped(step.serial, step.text.clone());
                self.note(&branch.steps[parent], parent, note, None);
            }
            // A last clause that only gives up says less than the guards before it.
            Some(parent) if !is_own_guard && !matches!(step.functor.name(), names::FAIL | names::FALSE) => {
                self.cases[parent].has_passed_guards = true;
            }
            _ => {}
        }
    }

    fn link(&self, machine: &mut Machine, branch: &Branch, index: usize) -> Link {
        let (step, case) = (&branch.steps[index], &self.cases[index]);
        Link {
            serial: step.serial,
            index,
            depth: step.depth,
            goal: step.text.clone(),
            term: step.called.clone(),
            place: match step.clause.as_ref().filter(|_| step.has_clauses) {
                Some(clause) => clause.place.map(|place| (place.file, place.line as usize)),
                None => line_of(machine, step.site),
            },
            source: step.source.clone(),
            has_clauses: step.has_clauses,
            has_matched: step.clause.is_some(),
            is_folded: step.is_folded,
            notes: Vec::new(),
            earlier_notes: case.notes.len(),
            hint: case.hint.clone(),
        }
    }

    /// The clauses that a goal tries after the furthest failure belong in its story too.
    fn note(&mut self, step: &Step, index: usize, note: Note, hint: Option<String>) {
        let case = &mut self.cases[index];
        if case.notes.len() <= NOTES {
            case.notes.push(if case.notes.len() < NOTES { note } else { Note::Other("...".to_owned()) });
            case.hint = case.hint.take().or(hint);
            if let Some(link) = self.furthest.iter_mut().find(|link| link.serial == step.serial) {
                link.notes.clone_from(&case.notes);
                link.hint.clone_from(&case.hint);
            }
        }
    }

    fn tell_parent(&mut self, branch: &Branch, step: &Step, note: impl FnOnce() -> String) {
        if let Some(parent) =
            step.parent.filter(|&parent| !branch.is_coasting && !branch.steps[parent].has_clauses)
        {
            self.cases[parent].notes = vec![Note::Other(note())];
        }
    }

    pub fn mark_atoms(&self, held: &mut [bool]) {
        let in_guards = self.cases.iter().flat_map(|case| &case.in_guards);
        self.furthest.iter().chain(in_guards).for_each(|link| link.mark_atoms(held));
    }

    pub fn into_failure(self, branch: &Branch) -> Failure {
        Failure {
            chain: self.furthest,
            cut: None,
            parse: self.parser.parse,
            has_gaps: branch.has_gaps,
            has_untried_cuts: branch.effects > 0,
        }
    }
}

impl Failure {
    /// The list of `step(Goal, Source, Notes)`, outermost first. A goal that was not copied is its text.
    pub(super) fn steps(&self, machine: &mut Machine) -> Cell {
        let step = |link: &Link| {
            let goal =
                if let Some(term) = &link.term { machine.load(term) } else { machine.string(&link.goal) };
            let source = match link.place {
                Some((file, line)) => machine.compound(names::COLON, &[file.into(), Cell::count(line)]),
                None => machine.atom("none"),
            };
            let notes = link.notes.iter().map(|note| match note {
                Note::Stopped(_, goal) => format!("but {goal} fails"),
                Note::Cut(text) | Note::Other(text) => text.clone(),
                Note::Refused(refusal) => refusal.to_string(),
            });
            let notes: Vec<Cell> = notes.chain(link.hint.clone()).map(|note| machine.string(&note)).collect();
            let notes = machine.list(&notes);
            machine.term("step", &[goal, source, notes])
        };
        let steps: Vec<Cell> = self.chain.iter().rev().map(step).collect();
        machine.list(&steps)
    }
}

impl Link {
    pub(super) fn mark_atoms(&self, held: &mut [bool]) {
        self.term.iter().for_each(|term| term.mark_atoms(held));
    }

    fn verdict(&self) -> &'static str {
        match self {
            Link { is_folded: true, .. } => " fails, further on than so long a search is followed",
            Link { has_clauses: true, has_matched: false, .. } => " fails: no clause matches",
            _ => " fails",
        }
    }
}

/// What follows the goal and the word "fails".
impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (chain, parse) =
            (&self.chain, self.parse.as_ref().map(Parse::to_string).filter(|words| !words.is_empty()));
        let lead = match (&self.cut, parse) {
            (Some(cut), _) => format!(" because of {cut}.\nWith the cut, it"),
            (None, Some(parse)) => format!(". {parse}\nIt"),
            (None, None) => ". It".to_owned(),
        };
        let Some(outermost) = chain.last() else {
            return writeln!(out, "{}", lead.rsplit_once(['\n', ' ']).map_or("", |(lead, _)| lead));
        };
        writeln!(
            out,
            "{lead} gets furthest here{}:",
            if self.has_gaps { ", in the part of so long a search that was followed" } else { "" }
        )?;
        let mut rows = Vec::from_iter(
            (outermost.depth > 0).then(|| (format!("  ... {} goals deep:", outermost.depth), String::new())),
        );
        let mut later_rows = Vec::new();
        // The clauses tried are told for the innermost goal that has any.
        let explained = chain.iter().position(|link| link.has_clauses).unwrap_or(0);
        for (index, link) in chain.iter().enumerate().rev() {
            let (margin, has_notes) = ("  ".repeat(chain.len() - index), index == 0 || index == explained);
            let source = if has_notes && link.has_clauses { "" } else { &link.source };
            rows.push((
                format!("{margin}{}{}", link.goal, if index == 0 { link.verdict() } else { "" }),
                source.to_owned(),
            ));
            let is_told = |note: &Note| has_notes || self.has_untried_cuts && matches!(note, Note::Cut(_));
            for (position, note) in link.notes.iter().enumerate().filter(|(_, note)| is_told(note)) {
                let text = match note {
                    Note::Stopped(serial, _) if chain.iter().any(|link| link.serial == *serial) => continue,
                    Note::Stopped(_, goal) if matches!(link.notes[..position], [.., Note::Stopped(..)]) => {
                        format!("{goal} fails too")
                    }
                    Note::Stopped(_, goal) => format!("  but {goal} fails"),
                    Note::Cut(text) | Note::Other(text) => text.clone(),
                    Note::Refused(refusal) => refusal.to_string(),
                };
                let rows = if index > 0 && has_notes && position >= link.earlier_notes {
                    &mut later_rows
                } else {
                    &mut rows
                };
                rows.extend(text.lines().map(|line| (format!("{margin}  {line}"), String::new())));
            }
        }
        rows.append(&mut later_rows);
        write!(out, "{}", Table(rows))?;
        let own_hint = || chain.iter().take(explained + 1).find_map(|link| link.hint.clone());
        match self.parse.as_ref().and_then(Parse::hint).or_else(own_hint) {
            Some(hint) => writeln!(out, "hint: {hint}"),
            None => Ok(()),
        }
    }
}
