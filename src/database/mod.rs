//! The program: modules, predicates, their clauses, and the code compiled from them.
//!
//! Every module has its own [`Predicate`] for each name that it calls, defined there or not. Its procedure
//! starts as a `Resolve` stub, which the machine replaces at the first call. A change to a definition puts
//! the stubs back, and retires the old code until no stack points into it.

mod code_store;
mod cursor;
mod entries;
mod index;
mod lookup;
mod module;
mod predicate;
mod protected;
mod renumbering;
mod rows;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

pub use code_store::CodeStore;
pub use cursor::{Cursor, Probe};
pub use module::Module;
pub use predicate::{Definition, Predicate, PredicateId};
pub use protected::is_protected;
pub use rows::{End, Row, Rows, Whole};

use crate::compile::{Clause, Instr};
use crate::term::{Atom, Cell, Functor, OnHeap, Terms, names};

/// What a name means in a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Predicate(PredicateId),
    /// An index into the machine's built-ins.
    Builtin(u16),
}

#[derive(Default)]
pub struct Database {
    entries: entries::Entries,
    pub modules: IndexMap<Atom, Module, FxBuildHasher>,
    pub builtins: FxHashMap<Functor, u16>,
    pub code: CodeStore,
    /// Whether the clauses that tracked predicates gain or lose are noted in `changes`.
    pub notes_changes: bool,
    pub changes: Vec<(PredicateId, Clause)>,
    /// While set, it is the wrapper of every predicate that is defined outside the libraries.
    watcher: Option<PredicateId>,
    /// The predicates whose entries were worked out from what a name meant.
    dependents: FxHashMap<Functor, FxHashSet<PredicateId>>,
    /// The names whose standard meaning is built into some code.
    inlined: FxHashSet<Functor>,
    /// Counts changes to clauses, for the logical update view.
    generation: u64,
    bytes: usize,
}

impl Database {
    /// The same program, whose clauses share their records. Code holds one machine's addresses, so none is copied.
    pub fn fork(&self) -> Database {
        Database {
            entries: self.entries.fork(),
            modules: self.modules.clone(),
            builtins: self.builtins.clone(),
            code: CodeStore::default(),
            notes_changes: false,
            changes: Vec::new(),
            dependents: FxHashMap::default(),
            inlined: FxHashSet::default(),
            ..*self
        }
    }

    /// What a call from `module` reaches, among what is loaded.
    pub fn meaning(&self, module: Atom, functor: Functor) -> Option<Meaning> {
        let in_module = |module: Atom| {
            let id = self.find(module, functor)?;
            match self[id].definition {
                Definition::None => None,
                Definition::Import(source) => (self[source].definition != Definition::None).then_some(source),
                Definition::Clauses | Definition::Foreign(_) => Some(id),
            }
        };
        let defined = self.lookup_order(module).find_map(in_module).map(Meaning::Predicate);
        defined.or_else(|| self.builtins.get(&functor).copied().map(Meaning::Builtin))
    }

    /// Changes what an entry stands for.
    pub fn define(&mut self, id: PredicateId, definition: Definition) {
        if std::mem::replace(&mut self[id].definition, definition) == definition {
            return;
        }
        if self[id].module != names::SYSTEM
            && !self.is_library(self[id].module)
            && self.inlined.contains(&self[id].functor)
        {
            self.unlink_all();
        }
        self.unlink(id);
    }

    /// Makes the next call of a predicate, from any module, work out its entry anew.
    pub fn unlink(&mut self, id: PredicateId) {
        if let Some(entry) = self[id].compiled.take() {
            self.code.retire(entry);
        }
        let functor = self[id].functor;
        for dependent in self.dependents.remove(&functor).unwrap_or_default() {
            self[dependent].procedure.set_stub(Instr::Resolve { predicate: dependent });
        }
    }

    /// Discards all compiled code.
    pub fn unlink_all(&mut self) {
        self.inlined.clear();
        for id in 0..self.entries.slots.len() as PredicateId {
            self.unlink(id);
            self.entries.slots[id as usize].rows.retire_code(&mut self.code);
        }
    }

    /// Notes that the entry of `dependent` holds only while `functor` keeps its meaning.
    pub fn depend_on(&mut self, functor: Functor, dependent: PredicateId) {
        self.dependents.entry(functor).or_default().insert(dependent);
    }

    /// Notes that code is about to rely on the standard meaning of `functor`.
    pub fn note_inlined(&mut self, functor: Functor) {
        self.inlined.insert(functor);
    }

    /// Returns the one before.
    pub fn set_watcher(&mut self, watcher: Option<PredicateId>) -> Option<PredicateId> {
        if self.watcher != watcher {
            self.unlink_all();
        }
        std::mem::replace(&mut self.watcher, watcher)
    }

    /// The predicate of one argument that is called, with the goal, in place of `id`.
    pub fn wrapper(&self, id: PredicateId) -> Option<PredicateId> {
        self.watcher.filter(|_| !self.is_library(self[id].module)).or(self[id].wrapper)
    }

    /// Adds a clause, and defines the predicate if need be.
    pub fn add_clause(&mut self, id: PredicateId, clause: Clause, end: End) {
        debug_assert_eq!(clause.functor(), self[id].functor);
        if self[id].definition != Definition::Clauses {
            self.define(id, Definition::Clauses);
        }
        self.add_row(id, |rows, generation| rows.add(clause, end, generation));
    }

    /// Adds to a dynamic predicate a fact whose arguments are constants.
    pub fn add_constants(&mut self, id: PredicateId, args: impl Iterator<Item = Cell>, end: End) {
        self.add_row(id, |rows, generation| rows.add_constants(args, end, generation));
    }

    #[inline(always)]
    fn add_row(&mut self, id: PredicateId, add: impl FnOnce(&mut Rows, u64)) {
        self.generation += 1;
        let generation = self.generation;
        self.change_rows(id, |rows, _| add(rows, generation));
        self.clauses_changed(id, self[id].rows.by_slot().len() as u32 - 1);
    }

    /// Erases the clause in `slot`, unless it is erased already. Walks under way still see it.
    pub fn erase(&mut self, id: PredicateId, slot: u32) -> bool {
        self.generation += 1;
        let generation = self.generation;
        let was_there = self[id].rows.erase(slot, generation);
        if was_there {
            self.clauses_changed(id, slot);
        }
        was_there
    }

    #[inline]
    fn clauses_changed(&mut self, id: PredicateId, slot: u32) {
        if self[id].is_tracked() && self.notes_changes {
            self.changes.push((id, self[id].rows.clause(slot)));
        }
        self[id].rows.forget_calls();
        if self[id].compiled.is_some() {
            self.unlink(id);
        }
    }

    /// Starts a walk over the clauses that may match `args`, whose probe is given, as they are now.
    #[inline(always)]
    pub fn start_walk(
        &mut self,
        id: PredicateId,
        terms: &impl Terms<Home = OnHeap>,
        args: &[Cell],
        probe: &Probe,
    ) -> Cursor {
        match self[id].rows.evident_walk(probe, self.generation) {
            Ok(evident) => evident,
            Err(rival) => self.change_rows(id, |rows, _| rows.best_walk(terms, args, probe, rival)),
        }
    }

    /// Frees the erased clauses that none of the `open` walks can see, and adjusts those.
    pub fn purge(&mut self, id: PredicateId, open: &mut [Cursor]) {
        self.change_rows(id, |rows, code| rows.purge(open, code));
    }

    #[inline(always)]
    fn change_rows<T>(&mut self, id: PredicateId, change: impl FnOnce(&mut Rows, &mut CodeStore) -> T) -> T {
        let rows = &mut self.entries.slots[id as usize].rows;
        self.bytes -= rows.bytes();
        let result = change(rows, &mut self.code);
        self.bytes += rows.bytes();
        result
    }

    pub fn bytes(&self) -> usize {
        self.bytes + self.entries.bytes() + self.modules.len() * 2 * size_of::<Module>() + self.code.bytes()
    }

    pub fn mark_atoms(&self, held: &mut [bool]) {
        for (_, predicate) in self.predicates() {
            (held[predicate.module.index()], held[predicate.functor.name().index()]) = (true, true);
        }
        self.entries.slots.iter().for_each(|predicate| predicate.rows.mark_atoms(held));
        for clause in self.code.clauses().chain(self.changes.iter().map(|(_, clause)| clause)) {
            clause.term.mark_atoms(held);
        }
    }
}
