//! The clauses that a story speaks of, as text that outlives the query.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::compile::Clause;
use crate::machine::{Machine, Origin};
use crate::term::{Cell, Terms};
use crate::trace::branch::identity;
use crate::trace::lines::file_name;
use crate::trace::naming::{Names, as_written};
use crate::trace::{Event, Kind};

/// A clause and a term are shown up to these lengths.
const CLAUSE_BYTES: usize = 4000;
pub(super) const TERM_BYTES: usize = 300;
/// A predicate with more clauses is a table, of which only those that are tried are listed.
pub(super) const TABLE_CLAUSES: usize = 100;
/// The same goes for all of a program with more clauses.
const PROGRAM_CLAUSES: usize = 500;

pub struct Source {
    /// The short name of its file and its first line, unless it was asserted.
    pub place: Option<(String, usize)>,
    /// Without the full stop.
    pub text: String,
}

/// A clause of a [`Listing`], and some bytes of its text, or none.
#[derive(Clone)]
pub struct Passage {
    pub clause: usize,
    pub bytes: Range<usize>,
}

impl Passage {
    pub fn whole(clause: usize) -> Passage {
        Passage { clause, bytes: 0..0 }
    }
}

/// Each clause is kept, so that no other takes its identity.
#[derive(Default)]
pub struct Listing(IndexMap<usize, (Clause, Source), FxBuildHasher>);

impl std::ops::Index<usize> for Listing {
    type Output = Source;

    fn index(&self, clause: usize) -> &Source {
        &self.0[clause].1
    }
}

/// Cuts `text` short, if it is longer than `bytes`.
pub(super) fn clipped(mut text: String, bytes: usize) -> String {
    if text.len() > bytes {
        text = format!("{}...", &text[..text.floor_char_boundary(bytes)]);
    }
    text
}

impl Listing {
    pub fn sources(&self) -> impl ExactSizeIterator<Item = &Source> {
        self.0.values().map(|(_, source)| source)
    }

    /// The file and the line on which a passage starts.
    pub fn place(&self, passage: &Passage) -> Option<(&str, usize)> {
        let Source { place, text } = &self[passage.clause];
        place.as_ref().map(|(file, line)| (&**file, line + text[..passage.bytes.start].matches('\n').count()))
    }

    /// The index of a clause, which is added if it is new.
    pub fn add(&mut self, machine: &Machine, clause: &Clause) -> usize {
        let entry = self.0.entry(identity(clause));
        let index = entry.index();
        entry.or_insert_with(|| {
            let text = match &clause.layout {
                Some(layout) => layout.text(layout.span(0)).to_owned(),
                None => as_written(machine, clause, clause.term.root()),
            };
            let place = clause.place.map(|place| (file_name(machine, place.file), place.line as usize));
            (clause.clone(), Source { place, text: clipped(text, CLAUSE_BYTES) })
        });
        index
    }

    /// Adds the clauses that the program has from its files, if they are few enough to read through.
    pub(super) fn add_program(&mut self, machine: &Machine) {
        let own = machine.database.predicates().map(|(_, predicate)| predicate).filter(|predicate| {
            !machine.database.is_library(predicate.module) && predicate.rows.len() <= TABLE_CLAUSES
        });
        let written =
            own.flat_map(|predicate| predicate.rows.clauses()).filter(|clause| clause.place.is_some());
        let clauses: Vec<Clause> = written.take(PROGRAM_CLAUSES + 1).collect();
        if clauses.len() <= PROGRAM_CLAUSES {
            clauses.iter().for_each(|clause| _ = self.add(machine, clause));
        }
    }

    /// Where an argument of a clause's head is written.
    pub fn argument(&mut self, machine: &Machine, clause: &Clause, index: usize) -> Passage {
        self.subterm(machine, clause, clause.term.arg_address(clause.parts()[0], index))
    }

    /// Where the goal of an event is written, if it is in a clause from a file.
    pub fn site(&mut self, machine: &mut Machine, event: &Event) -> Option<Passage> {
        let Origin { clause, goal, .. } = event.site.origin(machine)?;
        Some(self.subterm(machine, &clause, goal))
    }

    fn subterm(&mut self, machine: &Machine, clause: &Clause, address: usize) -> Passage {
        let index = self.add(machine, clause);
        let bytes = clause.layout.as_ref().and_then(|layout| {
            let (start, part) = (layout.span(0).start as usize, layout.span(address).range());
            Some(part.start.checked_sub(start)?..part.end.checked_sub(start)?)
        });
        let bytes = bytes.filter(|bytes| self[index].text.get(bytes.clone()).is_some());
        Passage { clause: index, bytes: bytes.unwrap_or_default() }
    }
}

/// The goal that fails in this event, unless it is only a condition or under a negation.
pub fn failed_goal(machine: &mut Machine, event: &Event) -> Option<String> {
    (matches!(event.kind, Kind::Fail) && !event.site.is_test()).then(|| spell(machine, event.goal))
}

/// A term of the running query, as a trace shows it.
pub fn spell(machine: &mut Machine, term: Cell) -> String {
    Names::with(machine, |machine, names| clipped(names.goal(machine, term), TERM_BYTES))
}
