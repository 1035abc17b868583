//! What the tracer sees. An event holds cells, so it lasts only while it is being handled.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::compile::Clause;
use crate::database::PredicateId;
use crate::machine::{Loaded, Machine, Origin, State};
use crate::term::{Atom, Cell, Stored, Terms, names};

pub struct Event<'a> {
    pub kind: Kind<'a>,
    /// The goal that this happens to, without its module.
    pub goal: Cell,
    pub module: Atom,
    /// How many traced goals enclose it.
    pub depth: usize,
    /// Its place, from 1, among the goals called on the present branch, and that of the goal enclosing it.
    pub number: usize,
    pub parent: usize,
    /// Where the goal was written; for a cut, where that was.
    pub site: Site,
}

/// `bound` holds variables that were unbound before the event, not dereferenced.
pub enum Kind<'a> {
    Call {
        has_clauses: bool,
    },
    Match {
        attempt: &'a Attempt,
        bound: &'a [Cell],
    },
    /// The head is still unified as far as the clash.
    Mismatch {
        attempt: &'a Attempt,
        clash: Clash,
    },
    /// `clauses` holds the numbers of the clauses that will not be tried, and `goals` those not retried.
    Cut {
        clauses: Option<[usize; 2]>,
        goals: &'a [Cell],
    },
    Exit {
        bound: &'a [Cell],
    },
    Redo,
    Fail,
    Exception(Cell),
}

impl Event<'_> {
    /// The depth of its line: what happens to a goal's clauses is indented under that goal.
    pub fn indent(&self) -> usize {
        self.depth + usize::from(matches!(self.kind, Kind::Match { .. } | Kind::Mismatch { .. }))
    }
}

/// A clause that is being tried, with a copy of it on the heap.
pub struct Attempt {
    pub clause: Clause,
    /// From 1. A clause has none in a large table, or once it is erased.
    pub number: Option<usize>,
    pub(super) copy: Loaded,
}

impl Attempt {
    /// The copy of a term of the clause.
    pub fn on_heap(&self, term: Stored) -> Cell {
        self.copy.term(term)
    }
}

/// The first two subterms that do not unify.
#[derive(Clone, Copy)]
pub struct Clash {
    /// Which argument they are in, from 0.
    pub argument: usize,
    /// The head's subterm, and its address, in the clause's record.
    pub wanted: Stored,
    pub address: usize,
    /// The goal's subterm, and the whole of its argument.
    pub found: Cell,
    pub given: Cell,
    /// The goal's variable that an earlier part of the head has bound to `found`.
    pub holder: Option<Cell>,
}

/// The clauses from files that the running query has entered, by their identity.
#[derive(Default)]
struct Entered {
    clauses: IndexMap<u64, (Clause, PredicateId), FxBuildHasher>,
    /// The sites that have been given out. A program could make up others.
    sites: FxHashSet<u64>,
}

impl State for Entered {
    fn is_per_query() -> bool {
        true
    }

    fn fork(&self) -> Entered {
        Entered::default()
    }

    fn mark_atoms(&self, held: &mut [bool]) {
        self.clauses.values().for_each(|(clause, _)| clause.term.mark_atoms(held));
    }

    fn end_query(&mut self) {
        *self = Entered::default();
    }
}

/// Where a goal was written: a clause, if that is known, and an address in its record. As an integer in
/// Prolog, it is the clause's index and the address, with the lowest bit for [`Site::is_test`].
#[derive(Clone, Copy, Default)]
pub struct Site(u64);

impl Site {
    const ADDRESS_BITS: u32 = 36;

    pub(super) fn from_cell(cell: Cell) -> Site {
        Site(cell.as_int().unwrap_or(0) as u64)
    }

    pub(super) fn cell(self) -> Cell {
        Cell::small(self.0 as i64)
    }

    /// The same for a goal whether or not it is a test; 0 if its place is not known.
    pub(super) fn key(self) -> u64 {
        self.0 & !1
    }

    pub(super) fn from_key(key: u64) -> Site {
        Site(key)
    }

    pub(super) fn of_body(
        machine: &mut Machine,
        predicate: PredicateId,
        identity: u64,
        clause: &Clause,
    ) -> Site {
        let root = clause.term.root();
        if clause.layout.is_none() || clause.term.as_compound::<2>(root, names::NECK).is_none() {
            return Site::default();
        }
        let entry = machine.state::<Entered>().clauses.entry(identity);
        let index = entry.index() as u64;
        entry.or_insert_with(|| (clause.clone(), predicate));
        Site((index + 1) << Site::ADDRESS_BITS | clause.term.arg_address(root, 1) as u64).given_out(machine)
    }

    fn given_out(self, machine: &mut Machine) -> Site {
        machine.state::<Entered>().sites.insert(self.key());
        self
    }

    /// Whether the goal is part of a condition, a negation or a collection, where failing is no fault.
    pub(super) fn is_test(self) -> bool {
        self.0 & 1 == 1
    }

    pub(super) fn in_test(self, is_test: bool) -> Site {
        Site(self.0 | u64::from(is_test))
    }

    pub(super) fn origin(self, machine: &mut Machine) -> Option<Origin> {
        let index = (machine.state::<Entered>().sites.get(&self.key())? >> Site::ADDRESS_BITS) - 1;
        let (clause, predicate) = machine.state::<Entered>().clauses.get_index(index as usize)?.1.clone();
        let goal = (self.0 % (1 << Site::ADDRESS_BITS)) as usize & !1;
        Some(Origin { predicate, clause, goal, unbound: None })
    }

    /// The site of an argument. A goal that was written as a variable lends its site to all its parts.
    pub(super) fn part(self, machine: &mut Machine, index: usize) -> Site {
        let Some(Origin { clause: Clause { term, .. }, goal: address, .. }) = self.origin(machine) else {
            return self;
        };
        match term.fetch(address) {
            goal if index < term.arity(goal) => {
                Site(self.0 - address as u64 + term.arg_address(goal, index) as u64).given_out(machine)
            }
            _ => self,
        }
    }
}
