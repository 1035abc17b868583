//! A clause between its term and its code: blocks of straight-line branches of goals.

use super::{Comparison, Procedure, TypeTest};
use crate::term::{Atom, Cell, Record, RecordBuilder, Stored};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Unify,
    Is,
    Compare(Comparison),
    Order(Comparison),
    Type(TypeTest),
    Builtin(u16, Atom),
    /// Its second argument is that argument of its first, a structure.
    Field(u32),
    /// Its argument is a copy of that one of the clause's records.
    Load(usize),
    Cut,
    SoftCut,
    /// It starts a block of one branch, and checks the rest of that. Its arguments are for the error.
    ExactlyOnce,
    Fail,
    Call(*const Procedure),
    Block(usize),
    /// A call that does nothing, but moves every live value from the registers to the frame.
    Spill,
}

pub(super) type Args = smallvec::SmallVec<[Stored; 4]>;

#[derive(Clone, Debug)]
pub(super) struct Goal {
    pub action: Action,
    pub args: Args,
    /// The address of the cell that holds the goal in the clause's term.
    pub site: usize,
}

impl Goal {
    pub fn is_call(&self) -> bool {
        matches!(self.action, Action::Call(_) | Action::Block(_) | Action::Spill)
    }
}

pub(super) struct Branch {
    pub head: Vec<Stored>,
    /// The variable for the choice level at which the branch is entered.
    pub level: Stored,
    pub goals: Vec<Goal>,
    /// Whether a soft cut will look for its choice point, which must then be there.
    pub needs_choice: bool,
}

/// A clause with its control constructs taken apart. Block 0 has one branch, the clause itself.
pub(super) struct Lowered {
    pub terms: RecordBuilder,
    pub blocks: Vec<Vec<Branch>>,
    pub records: Vec<Record>,
}

/// An atom or a small integer, as an instruction holds it.
pub(super) fn constant(term: Stored) -> Cell {
    term.as_constant().expect("a term with an address is built, or loaded from a record")
}
