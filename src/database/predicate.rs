//! One module's entry for one name.

use std::rc::Rc;

use super::Rows;
use crate::compile::{EntryPoint, Instr, Procedure};
use crate::term::{Atom, Cell, Functor, names};

pub type PredicateId = u32;

/// A static predicate with more clauses than this is a table, best served by hash indexes.
const MAX_COMPILED_CLAUSES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    /// Only mentioned: a call looks further.
    None,
    /// Defined here, even if with no clauses yet.
    Clauses,
    /// Stands for another module's predicate, which is not itself an import.
    Import(PredicateId),
    /// An index into the machine's host predicates.
    Foreign(u32),
}

pub struct Predicate {
    pub module: Atom,
    pub functor: Functor,
    /// Set with [`Database::define`](super::Database::define).
    pub definition: Definition,
    pub is_dynamic: bool,
    /// Whether tables follow the changes to it, and its own follow the changes to others.
    pub is_incremental: bool,
    /// Whether a host has assumed facts of it for one query, which no table may keep.
    pub is_assumed: bool,
    pub is_discontiguous: bool,
    pub is_multifile: bool,
    /// Whether its goals see the module of its caller.
    pub is_transparent: bool,
    /// The file that defines it, as a pinned atom.
    pub file: Option<Atom>,
    /// The arguments of its `meta_predicate` declaration: small integers and pinned atoms.
    pub meta_arguments: Option<Box<[Cell]>>,
    /// A predicate of one argument, called with `Module:Goal` in place of this one.
    pub wrapper: Option<PredicateId>,
    pub rows: Rows,
    pub procedure: Rc<Procedure>,
    /// The entry of the code for all its clauses.
    pub compiled: Option<EntryPoint>,
}

impl Predicate {
    pub(super) fn new(id: PredicateId, module: Atom, functor: Functor) -> Predicate {
        Predicate {
            module,
            functor,
            definition: Definition::None,
            is_dynamic: false,
            is_incremental: false,
            is_assumed: false,
            is_discontiguous: false,
            is_multifile: false,
            is_transparent: false,
            file: None,
            meta_arguments: None,
            wrapper: None,
            rows: Rows::new(functor),
            procedure: Procedure::new(functor, Instr::Resolve { predicate: id }),
            compiled: None,
        }
    }

    /// The same definition, to be compiled afresh.
    pub(super) fn fork(&self, id: PredicateId) -> Predicate {
        Predicate {
            meta_arguments: self.meta_arguments.clone(),
            rows: self.rows.fork(),
            procedure: Procedure::new(self.functor, Instr::Resolve { predicate: id }),
            compiled: None,
            ..*self
        }
    }

    /// Whether nothing would be lost if the entry were made anew.
    pub(super) fn is_blank(&self) -> bool {
        let is_declared = self.is_dynamic
            || self.is_discontiguous
            || self.is_multifile
            || self.is_transparent
            || self.meta_arguments.is_some();
        let has_content = self.file.is_some() || self.wrapper.is_some() || !self.rows.by_slot().is_empty();
        self.definition == Definition::None && !is_declared && !has_content
    }

    /// Whether tables follow the changes to its clauses.
    #[inline(always)]
    pub fn is_tracked(&self) -> bool {
        self.is_incremental && self.is_dynamic
    }

    /// Whether tabling hears of each look at its clauses.
    #[inline(always)]
    pub fn is_overheard(&self) -> bool {
        self.is_tracked() || self.is_assumed
    }

    /// Whether calls had better walk the stored clauses than run code made from all of them.
    pub fn suits_rows(&self) -> bool {
        self.is_dynamic && !self.rows.is_steady() || self.rows.len() > MAX_COMPILED_CLAUSES
    }

    /// The positions of the arguments that a caller in `module` must qualify with its name. A library
    /// never looks at the module of a goal, so its calls of its own predicates are spared that.
    pub fn qualified_arguments(&self, module: Atom, is_library: bool) -> impl Iterator<Item = usize> {
        let is_goal = |kind: Cell| {
            kind.as_int().is_some() || kind == names::CARET.into() || kind == names::DOUBLE_SLASH.into()
        };
        let kinds = self.meta_arguments.as_deref().unwrap_or_default().iter().enumerate();
        kinds
            .filter(move |&(_, &kind)| {
                kind == names::COLON.into() || (module != self.module || !is_library) && is_goal(kind)
            })
            .map(|(position, _)| position)
    }
}
