//! The clauses of one predicate, and walks over them that keep the logical update view.
//!
//! A walk sees the clauses that were there at the generation when it started. Slots stay as they are
//! until a purge, which is shown every open walk.

use super::index::{Index, Keying, NONE};
use super::{Candidates, CodeStore, Cursor, Probe};
use crate::compile::{Clause, EntryPoint};
use crate::term::{CELL_BYTES, Cell, Key, OnHeap, Stored, Tag, Terms, names};

/// Up to this many clauses are quicker to look through than to hash.
const UNINDEXED_CLAUSES: usize = 8;
/// An index with no higher cost is not worth bettering.
const GOOD_COST: usize = 4;
const STEADY_CLAUSES: usize = 64;
const KEYED_SUBTERMS: usize = 24;
const INDEX_BYTES_PER_CLAUSE: usize = 32;
const NOT_ERASED: u64 = u64::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Front,
    Back,
}

pub struct Row {
    pub clause: Clause,
    /// A rule's own code, once it has been called.
    pub code: Option<EntryPoint>,
    pub is_fact: bool,
    /// Which cell of the clause's term is the head's first argument.
    first_argument: u32,
    /// The generation that added it, negated if it went to the front: so it gives the clause order too.
    order: i64,
    erased_in: u64,
}

impl Row {
    /// An argument of the head, as a term of the clause.
    #[inline(always)]
    pub fn argument(&self, position: usize) -> Stored {
        self.clause.term.cells()[self.first_argument as usize + position]
    }

    #[inline(always)]
    pub(super) fn key(&self, position: usize) -> Option<Key> {
        self.clause.term.index_key(self.argument(position))
    }

    #[inline(always)]
    pub fn is_erased(&self) -> bool {
        self.erased_in != NOT_ERASED
    }

    /// A number that no other clause of the engine has.
    pub fn identity(&self) -> u64 {
        self.order.unsigned_abs()
    }

    fn bytes(&self) -> usize {
        size_of::<Row>()
            + self.clause.term.bytes()
            + self.clause.layout.as_ref().map_or(0, |layout| layout.bytes())
    }
}

#[derive(Default)]
pub struct Rows {
    rows: Vec<Row>,
    /// Empty with no rows; else the chain of all of them, then those made on demand.
    indexes: Vec<Index>,
    live_count: usize,
    row_bytes: usize,
    /// The size of the clauses erased since the last purge.
    erased_bytes: usize,
    last_erasure: u64,
    /// The calls since the last change.
    calls: usize,
}

impl std::ops::Index<u32> for Rows {
    type Output = Row;

    #[inline(always)]
    fn index(&self, slot: u32) -> &Row {
        &self.rows[slot as usize]
    }
}

impl Rows {
    /// The number of clauses that are not erased.
    pub fn len(&self) -> usize {
        self.live_count
    }

    pub fn is_empty(&self) -> bool {
        self.live_count == 0
    }

    /// The slots of the clauses that are not erased, in clause order.
    pub fn slots(&self) -> Vec<u32> {
        let mut slots: Vec<u32> =
            (0..self.rows.len() as u32).filter(|&slot| !self[slot].is_erased()).collect();
        slots.sort_by_key(|&slot| self[slot].order);
        slots
    }

    /// Every row by its slot, erased ones too. Their identities fall, then rise.
    pub fn by_slot(&self) -> &[Row] {
        &self.rows
    }

    /// The clauses that are not erased, in order.
    pub fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.slots().into_iter().map(|slot| &self[slot].clause)
    }

    pub fn clause(&self, slot: u32) -> Clause {
        self[slot].clause.clone()
    }

    pub(super) fn all_clauses(&self) -> impl Iterator<Item = &Clause> {
        self.rows.iter().map(|row| &row.clause)
    }

    /// The same clauses, with no code.
    pub(super) fn fork(&self) -> Rows {
        let rows =
            self.rows.iter().map(|row| Row { clause: row.clause.clone(), code: None, ..*row }).collect();
        Rows { rows, indexes: self.indexes.clone(), ..*self }
    }

    pub fn set_code(&mut self, slot: u32, entry: EntryPoint) {
        self.rows[slot as usize].code = Some(entry);
    }

    pub(super) fn add(&mut self, clause: Clause, end: End, generation: u64) {
        let [head, body] = clause.parts();
        let row = Row {
            first_argument: (clause.term.arg_block(head).0 / CELL_BYTES) as u32,
            is_fact: body == names::TRUE.into(),
            clause,
            code: None,
            order: if end == End::Front { -(generation as i64) } else { generation as i64 },
            erased_in: NOT_ERASED,
        };
        self.row_bytes += row.bytes();
        self.live_count += 1;
        self.rows.push(row);
        if self.indexes.is_empty() {
            self.indexes.push(Index::default());
        }
        for index in &mut self.indexes {
            index.add(&self.rows, self.rows.len() as u32 - 1, end);
        }
    }

    pub(super) fn erase(&mut self, slot: u32, generation: u64) -> bool {
        let row = &mut self.rows[slot as usize];
        if row.is_erased() {
            return false;
        }
        (row.erased_in, self.last_erasure) = (generation, generation);
        self.erased_bytes += row.bytes();
        self.live_count -= 1;
        true
    }

    /// Counts a call, and now and then says that the clauses have become steady.
    #[inline(always)]
    pub fn note_call(&mut self) -> bool {
        self.calls += 1;
        self.calls.is_multiple_of(256) && self.is_steady()
    }

    /// Whether they are a program, and not a table, and have been called unchanged often enough to pay for
    /// compiling them together: about once for each byte.
    pub(super) fn is_steady(&self) -> bool {
        self.calls >= self.row_bytes
            && self.rows.len() <= STEADY_CLAUSES
            && self.rows.iter().any(|row| !row.is_fact && !row.is_erased())
    }

    /// Starts the count again, after a change.
    pub(super) fn forget_calls(&mut self) {
        self.calls = 0;
    }

    /// Settles at once a lookup by a key that at most one clause has, once the first bound argument has an index.
    #[inline(always)]
    pub fn only_candidate(&self, terms: &impl Terms<Home = OnHeap>, args: &[Cell]) -> Candidates {
        if self.indexes.len() < 2 {
            return Candidates::Unknown;
        }
        let first_bound =
            args.iter().enumerate().find_map(|(position, &arg)| Some((position, terms.index_key(arg)?)));
        let only_slot =
            |(position, key)| self.indexes[self.index_by(Keying::Argument(position))?].only_slot(key);
        let Some(slot) = first_bound.and_then(only_slot) else { return Candidates::Unknown };
        match self.rows.get(slot as usize) {
            Some(row) if !row.is_erased() => Candidates::One(slot),
            _ => Candidates::None,
        }
    }

    /// A walk along the chains of `key` in an index.
    #[inline(always)]
    pub(super) fn start(&mut self, index: usize, key: Option<Key>, generation: u64) -> Cursor {
        let slots = self.indexes.get_mut(index).map_or([NONE; 2], |index| index.first(&self.rows, key));
        Cursor { index: index as u32, slots, generation }
    }

    /// What [`Rows::best_index`] would find, where that takes no search and no new index.
    #[inline(always)]
    pub(super) fn evident_index(&self, probe: &Probe) -> Option<(usize, Option<Key>)> {
        let Some(&(position, key)) = probe.keys().first().filter(|_| self.live_count > UNINDEXED_CLAUSES)
        else {
            return Some((0, None));
        };
        let index = self.index_by(Keying::Argument(position))?;
        let is_good = probe.is_one_constant() || self.indexes[index].cost(self.rows.len()) <= GOOD_COST;
        is_good.then_some((index, Some(key)))
    }

    #[inline(always)]
    fn index_by(&self, keying: Keying) -> Option<usize> {
        self.indexes.iter().position(|index| index.keying == Some(keying))
    }

    /// Tries each bound argument, then pairs of them, then their insides, until an index is good.
    /// `probe` is that of `args`, which are among `terms`.
    #[inline(never)]
    pub(super) fn best_index(
        &mut self,
        terms: &impl Terms<Home = OnHeap>,
        args: &[Cell],
        probe: &Probe,
    ) -> (usize, Option<Key>) {
        let outer = probe.keys().iter().map(|&(position, key)| (Keying::Argument(position), key));
        let pairs = probe
            .keys()
            .windows(2)
            .map(|both| (Keying::Pair(both[0].0, both[1].0), both[0].1.joined_key(both[1].1)));
        let inner =
            probe.keys().iter().filter(|(_, key)| key.is(Tag::Header)).filter_map(|&(position, _)| {
                let depth = terms.deep_key(args[position], KEYED_SUBTERMS).err().unwrap_or(KEYED_SUBTERMS);
                Some((
                    Keying::Inside { position, depth },
                    terms.deep_key(args[position], depth).ok().filter(|_| depth > 1)?,
                ))
            });
        let (mut best, mut lowest_cost) = ((0, None), self.rows.len());
        for (keying, key) in outer.chain(pairs).chain(inner) {
            let index = self.index_by(keying).unwrap_or_else(|| self.add_index(keying));
            if probe.is_one_constant() {
                return (index, Some(key));
            }
            let cost = self.indexes[index].cost(self.rows.len());
            if cost < lowest_cost {
                (best, lowest_cost) = ((index, Some(key)), cost);
            }
            if cost <= GOOD_COST {
                break;
            }
        }
        best
    }

    #[cold]
    fn add_index(&mut self, keying: Keying) -> usize {
        let index = Index::new(Some(keying), &self.rows, self.slots().into_iter());
        self.indexes.push(index);
        self.indexes.len() - 1
    }

    /// Moves `cursor` to the next clause that it sees and `probe` admits, if it is not at one. It counts
    /// in `passed` the others that it meets.
    #[inline(always)]
    pub fn seek(&mut self, cursor: &mut Cursor, probe: &Probe, passed: &mut usize) -> Option<u32> {
        loop {
            let side = self.leading_side(cursor);
            let slot = cursor.slots[side];
            let row = self.rows.get(slot as usize)?;
            if row.identity() > cursor.generation {
                // It went to the back after the walk started, and so did all that follow it.
                return None;
            }
            if row.erased_in > cursor.generation && probe.admits(row) {
                return Some(slot);
            }
            *passed += 1;
            let index = &mut self.indexes[cursor.index as usize];
            let sees_no_erased = row.is_erased() && self.last_erasure <= cursor.generation;
            cursor.slots[side] =
                if sees_no_erased { index.skip_erased(&self.rows, slot) } else { index.next(slot) };
        }
    }

    /// Moves `cursor` past the clause that [`Rows::seek`] found.
    #[inline]
    pub fn pass(&self, cursor: &mut Cursor, slot: u32) {
        cursor.slots[usize::from(cursor.slots[1] == slot)] = self.indexes[cursor.index as usize].next(slot);
    }

    #[inline(always)]
    fn leading_side(&self, cursor: &Cursor) -> usize {
        match cursor.slots {
            [_, NONE] => 0,
            [NONE, _] => 1,
            [keyed, unkeyed] => usize::from(self[unkeyed].order < self[keyed].order),
        }
    }

    /// Whether a purge would free enough to pay for itself and for `other_work` bytes of searching.
    #[inline]
    pub fn wants_purge(&self, other_work: usize) -> bool {
        2 * self.erased_bytes > self.row_bytes + other_work + 4096
    }

    pub fn has_erased(&self) -> bool {
        self.rows.len() > self.live_count
    }

    pub(super) fn purge(&mut self, open: &mut [Cursor], code: &mut CodeStore) {
        let order_at = |cursor: &Cursor| {
            self.rows.get(cursor.slots[self.leading_side(cursor)] as usize).map(|row| row.order)
        };
        let resume_at: Vec<Option<i64>> = open.iter().map(order_at).collect();
        let mut generations: Vec<u64> = open.iter().map(|cursor| cursor.generation).collect();
        generations.sort_unstable();
        self.rows.retain(|row| {
            let first_to_see =
                generations.get(generations.partition_point(|&generation| generation < row.identity()));
            let kept = !row.is_erased() || first_to_see.is_some_and(|&generation| generation < row.erased_in);
            if !kept {
                self.row_bytes -= row.bytes();
                row.code.into_iter().for_each(|entry| code.retire(entry));
            }
            kept
        });
        self.rows.sort_by_key(|row| row.order);
        self.rows.shrink_to(2 * self.rows.len() + 64);
        self.erased_bytes = 0;
        self.indexes.clear();
        self.indexes.push(Index::new(None, &self.rows, 0..self.rows.len() as u32));
        for (cursor, order) in open.iter_mut().zip(resume_at) {
            let slot = order.map_or(usize::MAX, |order| self.rows.partition_point(|row| row.order < order));
            (cursor.index, cursor.slots) =
                (0, [NONE, if slot < self.rows.len() { slot as u32 } else { NONE }]);
        }
    }

    pub(super) fn retire_code(&mut self, code: &mut CodeStore) {
        self.rows.iter_mut().filter_map(|row| row.code.take()).for_each(|entry| code.retire(entry));
    }

    #[inline(always)]
    pub(super) fn bytes(&self) -> usize {
        self.row_bytes + self.rows.len() * self.indexes.len() * INDEX_BYTES_PER_CLAUSE
    }
}
