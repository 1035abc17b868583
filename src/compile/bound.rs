//! Cutting goals down to a bounded size.
//!
//! Afterwards each argument is a term of at most `SMALL_CELLS` cells, which the emitter may recurse on,
//! and the goals between two calls mention few enough variables for the registers.

use smallvec::smallvec;

use super::goals::{Action, Args, Branch, Goal, Lowered};
use crate::term::{Attributes, Copier, Record, RecordBuilder, Stored, Tag, Terms, names};

const SMALL_CELLS: usize = 120;
/// A ground term of this size is quicker to copy from a record than to build.
const RECORD_CELLS: usize = 16;
const GOAL_CELLS: usize = 256;
const CHUNK_CELLS: usize = 1024;

impl RecordBuilder {
    /// The cells that `term` takes on the heap, unless that is many .
    pub(super) fn small_size(&self, term: Stored) -> Option<usize> {
        let mut cells = 0;
        let too_large = self.any_subterm(term, |subterm| {
            cells += match subterm.tag() {
                Tag::Struct => self.arity(subterm) + 1,

                Tag::List | Tag::Boxed => 2,
                _ => 0,
            };
            cells > SMALL_CELLS
        });
        (!too_large).then_some(cells)
    }
}

struct Bounding<'a> {
    terms: &'a mut RecordBuilder,
    records: &'a mut Vec<Record>,
    goals: Vec<Goal>,
    /// The size of the goals since the last call.
    chunk_cells: usize,
}

impl Lowered {
    pub(super) fn bound_goals(&mut self) {
        for branch in self.blocks.iter_mut().flatten() {
            Bounding {
                terms: &mut self.terms,
                records: &mut self.records,
                goals: Vec::with_capacity(branch.goals.len()),
                chunk_cells: 0,
            }
            .branch(branch);
        }
    }
}

impl Bounding<'_> {
    fn branch(mut self, branch: &mut Branch) {
        let mut head_cells = 0;
        for arg in &mut branch.head {
            let size = self.terms.small_size(*arg).unwrap_or(GOAL_CELLS + 1);
            if size > 0 && head_cells + size > GOAL_CELLS {
                let stand_in = self.terms.var();
                self.goal(Goal { action: Action::Unify, args: smallvec![stand_in, *arg], site: 0 });
                *arg = stand_in;
            } else {
                head_cells += size;
            }
        }
        for goal in std::mem::take(&mut branch.goals) {
            self.goal(goal);
        }
        branch.goals = self.goals;
    }

    fn goal(&mut self, mut goal: Goal) {
        let is_arithmetic = matches!(goal.action, Action::Is | Action::Compare(_));
        let mut cells = goal.args.len();
        for arg in &mut goal.args {
            match self.terms.small_size(*arg) {
                Some(size) if size >= RECORD_CELLS && !is_arithmetic && self.terms.is_ground(*arg) => {
                    *arg = self.load(*arg, goal.site);
                }
                Some(size) if size > 0 && cells + size > GOAL_CELLS => {
                    let stand_in = self.terms.var();
                    self.push(Action::Unify, smallvec![stand_in, *arg], goal.site, size);
                    *arg = stand_in;
                }
                Some(size) => cells += size,
                None => *arg = self.load(*arg, goal.site),
            }
        }
        self.push(goal.action, goal.args, goal.site, cells);
    }

    fn push(&mut self, action: Action, args: Args, site: usize, cells: usize) {
        if self.chunk_cells + cells > CHUNK_CELLS || args.len() > GOAL_CELLS {
            self.goals.push(Goal { action: Action::Spill, args: Args::new(), site });
            self.chunk_cells = 0;
        }
        let goal = Goal { action, args, site };
        self.chunk_cells = if goal.is_call() { 0 } else { self.chunk_cells + cells };
        self.goals.push(goal);
    }

    /// Adds the goals that make `term` from a record, and returns the variable that then holds it.
    fn load(&mut self, term: Stored, site: usize) -> Stored {
        let (stand_in, load) = (self.terms.var(), Action::Load(self.records.len()));
        let mut fields = self.terms.variables(term);
        let (whole, holder) = if fields.is_empty() {
            (term, stand_in)
        } else {
            let tuple = self.terms.compound(names::TUPLE, &[&fields[..], &[term]].concat());
            fields.push(stand_in);
            (tuple, self.terms.var())
        };
        let mut copy = RecordBuilder::default();
        Copier::default().copy(self.terms, whole, Attributes::Drop, &mut copy, 0, &|_| false);
        self.records.push(Record::new(&copy.cells));
        self.push(load, smallvec![holder], site, 1);
        for (index, field) in fields.into_iter().enumerate() {
            self.push(Action::Field(index as u32), smallvec![holder, field], site, 2);
        }
        stand_in
    }
}
