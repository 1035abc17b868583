//! The tables that are being filled, the calls that wait for them, and the order in which those are resumed.

use std::collections::VecDeque;

use hashbrown::HashTable;

use super::store::{Slot, Store, Table, TableId};
use super::tuple;
use crate::machine::Continuation;
use crate::term::Stored;

/// Up to this many answers are quicker to look through than to hash.
const UNHASHED_ANSWERS: usize = 8;
/// What a place in a hash table takes, at its emptiest.
const PLACE_BYTES: usize = 10;
const KEPT_FILLINGS: usize = 256;

/// A suspended call. Its answers go to `owner`.
pub struct Consumer {
    pub continuation: Continuation,
    pub owner: TableId,
    /// The place of the first answer that it has not seen.
    pub seen: usize,
}

/// What a table has only while it is being filled.
#[derive(Default)]
pub struct Filling {
    pub table: Slot,
    /// Where each answer starts, by the hash of its key.
    places: HashTable<u32>,
    count: usize,
    pub consumers: Vec<Consumer>,
    /// Those before this one have seen the answers before `round_end`.
    next_consumer: usize,
    round_end: usize,
    is_queued: bool,
    bytes: usize,
}

impl Filling {
    /// The start of the answer that has `key`.
    #[inline(always)]
    pub fn find(&self, table: &Table, key: &[Stored]) -> Option<usize> {
        if self.count <= UNHASHED_ANSWERS {
            let mut starts = table.entries(table.first_answer()).map(|entry| entry.start);
            return starts.find(|&start| table.key(start) == key);
        }
        let found = self.places.find(tuple::hash(0, key), |&start| table.key(start as usize) == key);
        found.map(|&start| start as usize)
    }

    /// Takes in the table's last answer, which starts at `start` and may have replaced another.
    #[inline(always)]
    fn index(&mut self, table: &Table, start: usize, replaced: Option<usize>) {
        self.count += 1;
        if self.count <= UNHASHED_ANSWERS {
            return;
        }
        let hash = |&start: &u32| tuple::hash(0, table.key(start as usize));
        let own = hash(&(start as u32));
        if let Some(place) = replaced.and_then(|old| self.places.find_mut(own, |&at| at as usize == old)) {
            *place = start as u32;
        } else if self.places.len() < self.places.capacity() {
            self.places.insert_unique(own, start as u32, hash);
        } else {
            // Reading the answers in order is quicker than the order in which the hash table would move them.
            let room = (2 * self.places.len()).max(3 * UNHASHED_ANSWERS);
            self.places = HashTable::new();
            self.places.reserve(room, hash);
            for start in table.entries(table.first_answer()).map(|entry| entry.start as u32) {
                self.places.insert_unique(hash(&start), start, hash);
            }
        }
    }
}

/// Tables that may depend on each other: those from position `oldest` up to the next group's.
struct Group {
    oldest: usize,
    /// The positions of the tables that may have an answer which some consumer has not seen.
    queue: VecDeque<usize>,
    /// The suspended negations, each with the table that it denies.
    negations: Vec<(Slot, Consumer)>,
}

/// A table's first call, while that runs the clauses or resumes consumers.
pub struct Generator {
    pub position: usize,
    /// The height of the choice stack at the call, and at the choice point that it left.
    pub level: usize,
    pub own_level: usize,
    /// The table that the running goals are finding answers for.
    pub owner: Slot,
}

pub enum Work {
    /// A table's position, and which of its consumers has answers to see.
    Consume(usize, usize),
    /// A negation that no more answers can settle, until it has been taken on trust.
    Delay(Slot, Consumer),
}

#[derive(Default)]
pub struct Agenda {
    /// Each of the three is oldest first.
    pub fillings: Vec<Filling>,
    pub generators: Vec<Generator>,
    groups: Vec<Group>,
    pub bytes: usize,
}

impl Agenda {
    /// Starts to fill a table, in a group of its own, and returns its position.
    #[inline]
    pub fn open(&mut self, table: Slot, level: usize, own_level: usize) -> usize {
        let position = self.fillings.len();
        let bytes = size_of::<Filling>() + size_of::<Group>() + size_of::<Generator>();
        self.bytes += bytes;
        self.fillings.push(Filling { table, bytes, ..Filling::default() });
        self.groups.push(Group { oldest: position, queue: VecDeque::new(), negations: Vec::new() });
        self.generators.push(Generator { position, level, own_level, owner: table });
        position
    }

    /// The table that the running goals are finding answers for.
    #[inline(always)]
    pub fn owner(&self) -> Option<Slot> {
        self.generators.last().map(|generator| generator.owner)
    }

    /// Whether the table at `position` depends on no older one that is incomplete.
    #[inline]
    pub fn starts_group(&self, position: usize) -> bool {
        self.groups.iter().rfind(|group| group.oldest <= position).is_some_and(|own| own.oldest == position)
    }

    /// Takes in the last answer of the table at `position`.
    #[inline(always)]
    pub fn note_answer(&mut self, position: usize, table: &Table, start: usize, replaced: Option<usize>) {
        self.fillings[position].index(table, start, replaced);
        self.grew(position, PLACE_BYTES);
    }

    #[inline(always)]
    fn grew(&mut self, position: usize, bytes: usize) {
        let filling = &mut self.fillings[position];
        filling.bytes += bytes;
        self.bytes += bytes;
        if !filling.is_queued
            && !filling.consumers.is_empty()
            && let Some(group) = self.groups.last_mut()
        {
            filling.is_queued = true;
            group.queue.push_back(position);
        }
    }

    /// Has a call wait for the answers of the table at `position`, or for there to be none.
    pub fn suspend(&mut self, position: usize, consumer: Consumer, is_negated: bool) {
        while let Some(mut newer) = self.groups.pop_if(|group| group.oldest > position) {
            let Some(group) = self.groups.last_mut() else { break };
            // Moving the shorter keeps a long chain of merges linear.
            if newer.queue.len() > group.queue.len() {
                std::mem::swap(&mut newer.queue, &mut group.queue);
            }
            if newer.negations.len() > group.negations.len() {
                std::mem::swap(&mut newer.negations, &mut group.negations);
            }
            group.queue.extend(newer.queue);
            group.negations.extend(newer.negations);
        }
        let (bytes, filling) =
            (size_of::<Consumer>() + consumer.continuation.terms().bytes(), &mut self.fillings[position]);
        match self.groups.last_mut() {
            Some(group) if is_negated => group.negations.push((filling.table, consumer)),
            _ => filling.consumers.push(consumer),
        }
        self.grew(position, bytes);
    }

    /// What is to be done next in the newest group. With nothing, that is complete.
    #[inline]
    pub fn next_work(&mut self, store: &Store) -> Option<Work> {
        let group = self.groups.last_mut()?;
        while let Some(&position) = group.queue.front() {
            let filling = &mut self.fillings[position];
            let end = store[filling.table].cells.len();
            if filling.next_consumer == 0 {
                filling.round_end = end;
            }
            while let Some(consumer) = filling.consumers.get(filling.next_consumer) {
                if consumer.seen < end {
                    return Some(Work::Consume(position, filling.next_consumer));
                }
                filling.next_consumer += 1;
            }
            group.queue.pop_front();
            filling.is_queued = filling.round_end < end;
            if filling.is_queued {
                filling.next_consumer = 0;
                group.queue.push_back(position);
            }
        }
        let mut negations = std::iter::from_fn(|| group.negations.pop());
        let (table, consumer) = negations.find(|&(table, _)| !store[table].has_true_answer())?;
        Some(Work::Delay(table, consumer))
    }

    /// Takes off the newest filling, if it is at `position` or later.
    #[inline]
    pub fn pop_from(&mut self, position: usize) -> Option<Filling> {
        let filling = (self.fillings.len() > position).then(|| self.fillings.pop())??;
        self.bytes -= filling.bytes;
        let count = self.fillings.len();
        self.groups.pop_if(|group| group.oldest >= count);
        Some(filling)
    }

    /// Forgets the work that was queued for tables which have been abandoned.
    pub fn forget_abandoned(&mut self, store: &Store) {
        if let Some(group) = self.groups.last_mut() {
            group.queue.retain(|&position| position < self.fillings.len());
            group.negations.retain(|(table, consumer)| {
                store.is_filling(*table)
                    && store.slot(consumer.owner).is_some_and(|own| store.is_filling(own))
            });
        }
    }

    pub fn trim(&mut self) {
        if self.fillings.capacity() > KEPT_FILLINGS {
            *self = Agenda::default();
        }
    }

    pub fn mark_atoms(&self, held: &mut [bool]) {
        let negations = self.groups.iter().flat_map(|group| &group.negations).map(|(_, consumer)| consumer);
        for consumer in self.fillings.iter().flat_map(|filling| &filling.consumers).chain(negations) {
            consumer.continuation.terms().mark_atoms(held);
        }
    }
}
