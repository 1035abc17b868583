//! The tables, each a goal and its answers in one run of cells, found by their goals.
//!
//! An answer is the tuple of the values of the goal's variables, and is known by the place where it starts. In a
//! table with modes, a cell that says whether it still stands, and the tuple of its indexed values, come first.
//!
//! A table that is dropped is hidden from new calls at once, and freed when no choice point reads it.

use std::collections::BTreeSet;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxHashMap;

use super::delays::Literal;
use super::dependencies::Source;
use super::tuple::{self, spread};
use crate::database::PredicateId;
use crate::term::{Atom, CELL_BYTES, Cell, Stored};

pub const STANDS: Stored = Stored::boolean(true);
pub const REPLACED: Stored = Stored::boolean(false);
/// What a table takes beside its cells: itself, its place in the index, and its allocation.
const TABLE_BYTES: usize = size_of::<Table>() + 32;
const REUSES: u32 = 1 << 27;

/// Where a table is. It may be that of another table once this one is freed.
pub type Slot = u32;

/// A name that outlives its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableId {
    slot: Slot,
    reuse: u32,
}

impl TableId {
    pub fn cell(self) -> Cell {
        Cell::small(i64::from(self.reuse) << 32 | i64::from(self.slot))
    }

    pub fn from_cell(cell: Cell) -> Option<TableId> {
        cell.as_int().map(|bits| TableId { slot: bits as u32, reuse: (bits >> 32) as u32 })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// With its position in the agenda.
    Filling(u32),
    Complete,
    Dropped,
    #[default]
    Vacant,
}

/// What only some tables have.
#[derive(Default)]
pub struct Ties {
    /// The answers that are not known to be true, each with the conjunctions that would make it so. One with
    /// none is false.
    pub conditions: FxHashMap<u32, Vec<Box<[Literal]>>>,
    /// What an incremental table has read, and the atoms that those keys were made from.
    pub sources: Vec<Source>,
    pub atoms: Vec<Atom>,
    /// Whether it is to be dropped as soon as it is complete.
    pub is_stale: bool,
    bytes: usize,
}

#[derive(Default)]
pub struct Table {
    pub cells: Vec<Stored>,
    pub ties: Option<Box<Ties>>,
    pub status: Status,
    pub predicate: PredicateId,
    hash: u32,
    reuse: u32,
    first_answer: u32,
    /// How many values an answer has, and how many of those, the last, have a mode.
    width: u32,
    moded: u16,
    pub is_incremental: bool,
}

/// An answer, as places among its table's cells.
#[derive(Clone)]
pub struct Entry {
    pub start: usize,
    pub values: Range<usize>,
}

impl Table {
    pub fn goal(&self) -> &[Stored] {
        &self.cells[..self.first_answer()]
    }

    pub fn first_answer(&self) -> usize {
        self.first_answer as usize
    }

    pub fn width(&self) -> usize {
        self.width as usize
    }

    pub fn is_moded(&self) -> bool {
        self.moded > 0
    }

    pub fn key_width(&self) -> usize {
        self.width() - usize::from(self.moded)
    }

    /// The cells that tell the answer at `start` from the others.
    #[inline(always)]
    pub fn key(&self, start: usize) -> &[Stored] {
        let cells = &self.cells[start + usize::from(self.is_moded())..];
        &cells[..tuple::length(cells, self.key_width())]
    }

    #[inline(always)]
    pub fn entry(&self, start: usize) -> Entry {
        let first = if self.is_moded() { start + 1 + self.key(start).len() } else { start };
        Entry { start, values: first..first + tuple::length(&self.cells[first..], self.width()) }
    }

    /// The answers from `start` on that no better one has replaced.
    #[inline(always)]
    pub fn entries(&self, mut start: usize) -> impl Iterator<Item = Entry> {
        let all = std::iter::from_fn(move || {
            let entry = (start < self.cells.len()).then(|| self.entry(start))?;
            start = entry.values.end;
            Some(entry)
        });
        all.filter(|entry| !self.is_moded() || self.cells[entry.start] == STANDS)
    }

    /// The first answer from `start` on that is true or undefined.
    #[inline(always)]
    pub fn answer_from(&self, start: usize) -> Option<Entry> {
        self.entries(start).find(|entry| self.condition(entry.start).is_none_or(|ways| !ways.is_empty()))
    }

    #[inline(always)]
    pub fn condition(&self, start: usize) -> Option<&[Box<[Literal]>]> {
        self.ties.as_ref()?.conditions.get(&(start as u32)).map(Vec::as_slice)
    }

    pub fn has_conditions(&self) -> bool {
        self.ties.as_ref().is_some_and(|ties| !ties.conditions.is_empty())
    }

    pub fn has_true_answer(&self) -> bool {
        self.entries(self.first_answer()).any(|entry| self.condition(entry.start).is_none())
    }

    fn bytes(&self) -> usize {
        TABLE_BYTES + self.cells.len() * CELL_BYTES + self.ties.as_ref().map_or(0, |ties| ties.bytes)
    }

    /// Its first argument if that is a constant, and else 0.
    fn lead(&self) -> (PredicateId, u64) {
        let first = tuple::item(self.goal(), 0);
        (self.predicate, if first.has_address() { 0 } else { first.bits() })
    }
}

/// A goal as a tuple, and its hash.
pub struct Goal<'a> {
    predicate: PredicateId,
    cells: &'a [Stored],
    hash: u32,
}

impl Goal<'_> {
    #[inline]
    pub fn new(predicate: PredicateId, cells: &[Stored]) -> Goal<'_> {
        Goal { predicate, cells, hash: (tuple::hash(predicate, cells) >> 32) as u32 }
    }
}

#[derive(Default)]
pub struct Store {
    tables: Vec<Table>,
    vacant: Vec<Slot>,
    /// The tables that new calls find.
    index: HashTable<Slot>,
    /// The same by [`Table::lead`], once someone has asked.
    by_lead: Option<BTreeSet<((PredicateId, u64), Slot)>>,
    dropped: Vec<Slot>,
    /// Of those dropped since the last attempt to free them.
    pub dropped_bytes: usize,
    pub bytes: usize,
}

impl std::ops::Index<Slot> for Store {
    type Output = Table;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &Table {
        &self.tables[slot as usize]
    }
}

impl std::ops::IndexMut<Slot> for Store {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut Table {
        &mut self.tables[slot as usize]
    }
}

impl Store {
    #[inline]
    pub fn id(&self, slot: Slot) -> TableId {
        TableId { slot, reuse: self[slot].reuse }
    }

    /// Where a table is, unless it has been freed.
    #[inline]
    pub fn slot(&self, id: TableId) -> Option<Slot> {
        let table = self.tables.get(id.slot as usize)?;
        (table.reuse == id.reuse && table.status != Status::Vacant).then_some(id.slot)
    }

    pub fn is_filling(&self, slot: Slot) -> bool {
        matches!(self[slot].status, Status::Filling(_))
    }

    #[inline]
    pub fn find(&self, goal: &Goal) -> Option<Slot> {
        let is_same =
            |&slot: &Slot| self[slot].predicate == goal.predicate && self[slot].goal() == goal.cells;
        self.index.find(spread(goal.hash), is_same).copied()
    }

    /// A table with no answers, whose status is for the caller to set.
    pub fn create(&mut self, goal: &Goal, width: usize, moded: usize) -> Slot {
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.tables.push(Table::default());
            self.tables.len() as Slot - 1
        });
        // Many tables only ever have one answer.
        let mut cells = Vec::with_capacity(goal.cells.len() + width.max(1) + if moded > 0 { 2 } else { 0 });
        cells.extend_from_slice(goal.cells);
        self[slot] = Table {
            cells,
            predicate: goal.predicate,
            hash: goal.hash,
            reuse: self[slot].reuse,
            first_answer: goal.cells.len() as u32,
            width: width as u32,
            moded: moded as u16,
            ..Table::default()
        };
        self.bytes += self[slot].bytes();
        let Store { tables, index, by_lead, .. } = self;
        index.insert_unique(spread(goal.hash), slot, |&slot| spread(tables[slot as usize].hash));
        if let Some(by_lead) = by_lead {
            by_lead.insert((tables[slot as usize].lead(), slot));
        }
        slot
    }

    #[inline(always)]
    pub fn append(&mut self, slot: Slot, cells: &[Stored]) {
        self[slot].cells.extend(cells.iter().copied());
        self.bytes += size_of_val(cells);
    }

    pub fn truncate(&mut self, slot: Slot, length: usize) {
        self.bytes -= (self[slot].cells.len() - length) * CELL_BYTES;
        self[slot].cells.truncate(length);
    }

    /// A table's ties, which are about to grow by `bytes`.
    pub fn ties(&mut self, slot: Slot, bytes: usize) -> &mut Ties {
        let bytes = bytes + if self[slot].ties.is_none() { size_of::<Ties>() } else { 0 };
        self.bytes += bytes;
        let ties = self[slot].ties.get_or_insert_default();
        ties.bytes += bytes;
        ties
    }

    /// Marks a table complete, and gives back the room that it no longer needs.
    #[inline]
    pub fn complete(&mut self, slot: Slot) {
        let table = &mut self[slot];
        table.status = Status::Complete;
        // Conditions name answers by their places.
        if table.is_moded() && !table.has_conditions() {
            let (mut start, mut kept) = (table.first_answer(), table.first_answer());
            while let Some(entry) = { table.entries(start).next() } {
                table.cells.copy_within(entry.start..entry.values.end, kept);
                (start, kept) = (entry.values.end, kept + entry.values.end - entry.start);
            }
            self.truncate(slot, kept);
        }
        let cells = &mut self[slot].cells;
        if cells.capacity() > cells.len() + 4 {
            cells.shrink_to_fit();
        }
    }

    /// Hides a complete table.
    pub fn hide(&mut self, slot: Slot) {
        self[slot].status = Status::Dropped;
        if let Ok(found) = self.index.find_entry(spread(self[slot].hash), |&own| own == slot) {
            found.remove();
        }
        let lead = self[slot].lead();
        self.by_lead.as_mut().map(|by_lead| by_lead.remove(&(lead, slot)));
        self.dropped.push(slot);
        self.dropped_bytes += self[slot].bytes();
    }

    pub fn free_dropped(&mut self, is_read: impl Fn(TableId) -> bool) {
        for slot in std::mem::take(&mut self.dropped) {
            if is_read(self.id(slot)) {
                self.dropped.push(slot);
            } else {
                self.bytes -= self[slot].bytes();
                self[slot] = Table { reuse: (self[slot].reuse + 1) % REUSES, ..Table::default() };
                self.vacant.push(slot);
            }
        }
        self.dropped_bytes = 0;
        if self.index.is_empty() {
            (self.index, self.by_lead) = Default::default();
        }
    }

    /// The tables that new calls find.
    pub fn visible(&self) -> Vec<Slot> {
        let mut slots: Vec<Slot> = self.index.iter().copied().collect();
        slots.sort_unstable();
        slots
    }

    /// Those of one predicate whose first argument may unify with `first`.
    pub fn visible_of(&mut self, predicate: PredicateId, first: Option<Stored>) -> Vec<Slot> {
        let Store { tables, index, by_lead, .. } = self;
        let by_lead = by_lead
            .get_or_insert_with(|| index.iter().map(|&slot| (tables[slot as usize].lead(), slot)).collect());
        let between = |low, high| by_lead.range(((predicate, low), 0)..=((predicate, high), Slot::MAX));
        match first.map(Stored::bits) {
            Some(bits) => between(0, 0).chain(between(bits, bits)).map(|&(_, slot)| slot).collect(),
            None => between(0, u64::MAX).map(|&(_, slot)| slot).collect(),
        }
    }

    pub fn mark_atoms(&self, held: &mut [bool]) {
        for table in &self.tables {
            Stored::mark_atoms(&table.cells, held);
            table.ties.iter().flat_map(|ties| &ties.atoms).for_each(|atom| held[atom.index()] = true);
        }
    }
}
