//! What each incremental table has read, so that a change drops only the tables that depend on it.
//!
//! A look at a dynamic predicate is known by which arguments were bound, and by one key for their values. A clause
//! that unifies with that call has the same key there, or else has none.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Tables;
use super::store::{Slot, Status, Store};
use crate::database::PredicateId;
use crate::machine::Machine;
use crate::term::{Key, Of, Terms};

const KEYED_ARGUMENTS: usize = u32::BITS as usize;
/// What one source takes, in the table that has read it and among the readers.
const SOURCE_BYTES: usize = 80;
const KEYED_SUBTERMS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Table(Slot),
    /// `bound` has a bit for each argument that is in the key.
    Clauses {
        key: u64,
        predicate: PredicateId,
        bound: u32,
    },
    /// It goes with every one of those, for a clause that has no such key.
    AnyClause {
        predicate: PredicateId,
        bound: u32,
    },
}

#[derive(Default)]
pub struct Dependencies {
    readers: BTreeSet<(Source, Slot)>,
    /// The sets of bound arguments that each predicate has been read with.
    patterns: FxHashMap<PredicateId, Vec<u32>>,
}

fn key_of<T: Terms>(terms: &T, argument: Of<T>) -> Option<Key> {
    if !argument.is_compound() {
        return terms.index_key(argument);
    }
    let (mut key, mut left) = (Some(Key::NIL), 1..KEYED_SUBTERMS);
    terms.any_subterm(argument, |subterm| {
        key = key.zip(terms.index_key(subterm)).map(|(key, own)| key.joined_key(own));
        key.and(left.next()).is_none()
    });
    key
}

impl Dependencies {
    /// Whether it is news that `reader` has read `source`.
    pub fn add(&mut self, store: &mut Store, source: Source, reader: Slot) -> bool {
        let is_new = self.readers.insert((source, reader));
        if is_new {
            store.ties(reader, SOURCE_BYTES).sources.push(source);
        }
        is_new
    }

    fn readers_of(&self, source: Source) -> impl Iterator<Item = Slot> {
        self.readers.range((source, 0)..=(source, Slot::MAX)).map(|&(_, reader)| reader)
    }

    /// Drops a table and all that depend on it. One that is being filled is dropped when it is complete.
    pub fn drop_table(&mut self, store: &mut Store, slot: Slot) {
        if self.readers.is_empty() && store[slot].status == Status::Complete {
            return store.hide(slot);
        }
        let mut doomed = vec![slot];
        while let Some(slot) = doomed.pop() {
            match store[slot].status {
                Status::Filling(_) => store.ties(slot, 0).is_stale = true,
                Status::Complete => {
                    store.hide(slot);
                    let sources = store[slot].ties.as_mut().map(|ties| std::mem::take(&mut ties.sources));
                    sources.into_iter().flatten().for_each(|source| _ = self.readers.remove(&(source, slot)));
                    doomed.extend(self.readers_of(Source::Table(slot)));
                }
                Status::Dropped | Status::Vacant => {}
            }
        }
    }
}

pub fn note_read(machine: &mut Machine, predicate: PredicateId) {
    machine.lend_state(|machine, tables: &mut Tables| {
        let (is_assumed, is_tracked) =
            (machine.database[predicate].is_assumed, machine.database[predicate].is_tracked());
        if is_assumed && tables.agenda.owner().is_some() {
            tables.assumptions.note_read(is_tracked);
        }
        let Some(reader) = tables.incremental_owner().filter(|_| is_tracked) else { return };
        // The changes so far are in what it is about to read.
        tables.follow_changes(machine);
        machine.database.notes_changes = true;
        let (mut key, mut bound) = (Key::NIL, 0);
        for (position, argument) in machine.arguments(predicate).take(KEYED_ARGUMENTS).enumerate() {
            if let Some(own) = key_of(machine, argument) {
                (key, bound) = (key.joined_key(own), bound | 1 << position);
            }
        }
        let Tables { dependencies, store, .. } = tables;
        if !dependencies.add(store, Source::Clauses { key: key.bits(), predicate, bound }, reader) {
            return;
        }
        if dependencies.add(store, Source::AnyClause { predicate, bound }, reader) {
            let patterns = dependencies.patterns.entry(predicate).or_default();
            patterns.extend((!patterns.contains(&bound)).then_some(bound));
        }
        // An atom that was freed and made again would give another key.
        for argument in machine.arguments(predicate).take(KEYED_ARGUMENTS) {
            let mut left = 1..KEYED_SUBTERMS;
            machine.any_subterm(argument, |term| {
                if let Some(atom) = machine.index_key(term).and_then(Key::held_atom) {
                    store.ties(reader, size_of_val(&atom)).atoms.push(atom);
                }
                left.next().is_none()
            });
        }
    });
}

pub fn follow_changes(machine: &mut Machine) {
    machine.lend_state(|machine, tables: &mut Tables| tables.follow_changes(machine));
}

impl Tables {
    #[inline]
    pub fn incremental_owner(&self) -> Option<Slot> {
        self.agenda.owner().filter(|&owner| self.store[owner].is_incremental)
    }

    /// Drops the tables that have read a clause which has since been added or removed.
    pub fn follow_changes(&mut self, machine: &mut Machine) {
        for (predicate, clause) in std::mem::take(&mut machine.database.changes) {
            let (term, head, mut doomed) = (&clause.term, clause.parts()[0], Vec::new());
            for &bound in self.dependencies.patterns.get(&predicate).into_iter().flatten() {
                let arguments = term.args(head).take(KEYED_ARGUMENTS).enumerate();
                let mut keyed = arguments.filter(|(position, _)| bound >> position & 1 == 1);
                let key = keyed.try_fold(Key::NIL, |key, (_, own)| Some(key.joined_key(key_of(term, own)?)));
                doomed.extend(self.dependencies.readers_of(match key {
                    Some(key) => Source::Clauses { key: key.bits(), predicate, bound },
                    None => Source::AnyClause { predicate, bound },
                }));
            }
            doomed.into_iter().for_each(|slot| self.dependencies.drop_table(&mut self.store, slot));
        }
        machine.database.notes_changes = !self.dependencies.readers.is_empty();
    }
}
