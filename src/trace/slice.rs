//! A failure slice, after Neumerkel and Mesnard: the part of a program that is enough to make it loop.
//!
//! The way to the loop is one branch of the search. A clause that this branch does not use, and a goal that it does
//! not call, can be made to fail, and the branch is still there. Nothing else can.

use std::fmt;
use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::branch::{Branch, identity};
use super::lines::file_and_line;
use super::naming::as_written;
use super::written;
use crate::compile::Clause;
use crate::database::Meaning;
use crate::machine::Machine;
use crate::term::{Terms, names};

/// The predicates further out are left as they are.
const SHOWN_PREDICATES: usize = 5;
/// Of a predicate's clauses that are struck out whole, the others are only counted.
const SHOWN_STRUCK_CLAUSES: usize = 4;
const LONGEST_SLICE: usize = 8000;

#[derive(Clone, Debug, Default)]
pub struct Slice {
    pub clauses: Vec<SlicedClause>,
    /// How many more clauses are struck out whole.
    pub unshown: usize,
}

#[derive(Clone, Debug)]
pub struct SlicedClause {
    /// `file:line`, or nothing for one that was asserted.
    pub place: String,
    /// As it was written, without the full stop.
    pub text: String,
    /// The bytes of the goals that are struck out, in order; all of them, if the clause is.
    pub struck: Vec<Range<usize>>,
    is_grammar_rule: bool,
}

impl Slice {
    /// The slice for the branch as far as the step at `last`, unless that depends on side effects.
    pub(super) fn new(machine: &mut Machine, branch: &Branch, last: usize) -> Option<Slice> {
        let steps = &branch.steps[..=last];
        if !steps[last].has_no_effects_before() {
            return None;
        }
        let mut called = FxHashSet::default();
        let sites: FxHashSet<u64> =
            steps.iter().map(|step| step.site.key()).chain(branch.tested.iter().copied()).collect();
        for origin in sites.into_iter().filter_map(|site| super::event::Site::from_key(site).origin(machine))
        {
            called.insert((identity(&origin.clause), origin.goal));
        }
        let open: IndexSet<usize> = branch.outwards(last).collect();
        let (mut used, mut finished) = (FxHashSet::default(), branch.tested_clauses.clone());
        for (index, step) in steps[..last].iter().enumerate() {
            let clauses = if open.contains(&index) { &mut used } else { &mut finished };
            clauses.extend(step.clause.as_ref().map(identity));
        }
        let own = open.iter().map(|&index| &steps[index]).filter(|step| step.has_clauses);
        let predicates: IndexSet<_> = own.map(|step| (step.module, step.functor)).collect();
        let mut slice = Slice::default();
        let id = |&(module, functor): &(_, _)| match machine.database.meaning(module, functor)? {
            Meaning::Predicate(id) => Some(id),
            Meaning::Builtin(_) => None,
        };
        let mut shown: Vec<_> = predicates.iter().take(SHOWN_PREDICATES).filter_map(id).collect();
        shown.sort_by_key(|&id| {
            machine.database[id]
                .rows
                .clauses()
                .next()
                .and_then(|first| first.place)
                .map(|place| (place.file.index(), place.line))
        });
        for id in shown {
            let mut shown_struck = 0..SHOWN_STRUCK_CLAUSES;
            for clause in machine.database[id].rows.clauses() {
                let clause = &clause;
                let is_finished = finished.contains(&identity(clause));
                if is_finished || used.contains(&identity(clause)) {
                    let is_called = |address| called.contains(&(identity(clause), address));
                    slice.clauses.push(SlicedClause::kept(machine, clause, is_finished, is_called));
                } else if shown_struck.next().is_some() {
                    let whole = SlicedClause::whole(machine, clause);
                    slice
                        .clauses
                        .push(SlicedClause { struck: Vec::from_iter(Some(0..whole.text.len())), ..whole });
                } else {
                    slice.unshown += 1;
                }
            }
        }
        (slice.clauses.iter().map(|clause| clause.text.len()).sum::<usize>() < LONGEST_SLICE).then_some(slice)
    }
}

impl SlicedClause {
    fn whole(machine: &Machine, clause: &Clause) -> SlicedClause {
        let source = clause.layout.as_ref().map(|layout| layout.text(layout.span(0)).to_owned());
        SlicedClause {
            place: clause
                .place
                .map_or(String::new(), |place| file_and_line(machine, place.file, place.line as usize)),
            text: source.unwrap_or_else(|| as_written(machine, clause, clause.term.root())),
            struck: Vec::new(),
            is_grammar_rule: written::is_grammar_rule(clause),
        }
    }

    fn kept(
        machine: &Machine,
        clause: &Clause,
        is_finished: bool,
        is_called: impl Fn(usize) -> bool,
    ) -> SlicedClause {
        let mut sliced = SlicedClause::whole(machine, clause);
        let Some(layout) = &clause.layout else { return sliced };
        let (term, goals) = (&clause.term, written::goals(clause));
        let reached = if is_finished {
            goals.len()
        } else {
            goals.iter().rposition(|&goal| is_called(goal)).unwrap_or(0)
        };
        // The tracer gives these no step of their own.
        let is_silent = |goal: usize| {
            term.functor(term.fetch(goal))
                .is_none_or(|goal| matches!(goal.name(), names::CUT | names::TRUE | names::COLON))
        };
        let is_kept =
            |&(index, &goal): &(usize, &usize)| is_called(goal) || index < reached && is_silent(goal);
        let (kept, struck): (Vec<_>, Vec<_>) = goals.iter().enumerate().partition(is_kept);
        let start = layout.span(0).range().start;
        let bytes = |&(_, &goal): &(usize, &usize)| {
            let span = layout.span(goal).range();
            span.start.saturating_sub(start)..span.end.saturating_sub(start)
        };
        // In a grammar rule, several goals may stand for one piece of text.
        let is_free = |span: &Range<usize>| {
            !span.is_empty()
                && kept.iter().map(bytes).all(|other| other.end <= span.start || span.end <= other.start)
        };
        for span in struck.iter().take(LONGEST_SLICE).map(bytes).filter(is_free) {
            match sliced.struck.last_mut() {
                Some(last) if span.start < last.end => {
                    *last = last.start.min(span.start)..last.end.max(span.end)
                }
                Some(last) if sliced.text.get(last.end..span.start).is_some_and(|gap| gap.trim() == ",") => {
                    last.end = span.end
                }
                _ => sliced.struck.push(span),
            }
        }
        sliced
    }
}

/// Still Prolog: what is struck out is in comments, with `false` in its place.
impl fmt::Display for SlicedClause {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let comment =
            |bytes: &Range<usize>| self.text.get(bytes.clone()).unwrap_or_default().replace("*/", "* /");
        if let [whole] = &self.struck[..]
            && whole.len() == self.text.len()
        {
            return write!(out, "/* {}. */", comment(whole));
        }
        let (mut done, falsehood) = (0, if self.is_grammar_rule { "{false}" } else { "false" });
        for bytes in &self.struck {
            let before = self.text.get(done..bytes.start).unwrap_or_default();
            write!(out, "{before}{falsehood} /* {} */", comment(bytes))?;
            done = bytes.end;
        }
        write!(out, "{}.", self.text.get(done..).unwrap_or_default())
    }
}

impl fmt::Display for Slice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let width = self.clauses.iter().map(|clause| clause.place.chars().count()).max().unwrap_or(0);
        for clause in &self.clauses {
            for (index, line) in clause.to_string().lines().enumerate() {
                writeln!(out, "  {:width$} | {line}", if index == 0 { &clause.place } else { "" })?;
            }
        }
        match self.unshown {
            0 => Ok(()),
            count => writeln!(out, "  {:width$} | /* and {count} more */", ""),
        }
    }
}
