//! The clauses of one predicate.
//!
//! Each has a row, and the keys of its head's arguments. A fact of constants needs no more: its keys are its
//! arguments. Slots stay as they are until a purge, which is shown every open walk.

use std::sync::Arc;

use super::cursor::UNBOUND;
use super::index::{Index, Keying, Run, joint_key, members};
use super::renumbering::Renumbering;
use super::{CodeStore, Cursor};
use crate::compile::{Clause, EntryPoint, Place};
use crate::term::{Cell, Functor, Key, RecordBuilder, Stored, Terms, names};

const STEADY_CLAUSES: usize = 64;
const NOT_ERASED: u64 = u64::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Front,
    Back,
}

/// A clause that is more than its keys.
#[derive(Clone)]
pub struct Whole {
    pub clause: Clause,
    /// A rule's own code, once it has been called.
    pub code: Option<EntryPoint>,
    pub is_fact: bool,
}

#[derive(Clone, Copy)]
enum Content {
    Keys(Option<Place>),
    /// With its place among the whole ones.
    Whole(u32),
}

#[derive(Clone, Copy)]
pub struct Row {
    content: Content,
    /// The generation that added it, negated if it went to the front: so it gives the clause order too.
    pub(super) order: i64,
    pub(super) erased_in: u64,
}

impl Row {
    #[inline(always)]
    pub fn is_erased(&self) -> bool {
        self.erased_in != NOT_ERASED
    }

    /// A number that no other clause of the engine has.
    pub fn identity(&self) -> u64 {
        self.order.unsigned_abs()
    }
}

pub struct Rows {
    functor: Functor,
    /// A fork shares these two until one side changes them.
    pub(super) rows: Arc<Vec<Row>>,
    keys: Arc<Vec<Key>>,
    wholes: Vec<Whole>,
    /// Empty with no rows; else that of all of them, then those made on demand.
    pub(super) indexes: Vec<Index>,
    /// How many clauses calls have had to look through, for want of an index.
    pub(super) waste: usize,
    live_count: usize,
    row_bytes: usize,
    /// The size of the erased clauses, and of those among them that the last purge had to keep.
    erased_bytes: usize,
    unpurged_bytes: usize,
    pub(super) last_erasure: u64,
    /// The calls since the last change.
    calls: usize,
}

impl Rows {
    pub(super) fn new(functor: Functor) -> Rows {
        Rows {
            functor,
            rows: Arc::default(),
            keys: Arc::default(),
            wholes: Vec::new(),
            indexes: Vec::new(),
            waste: 0,
            live_count: 0,
            row_bytes: 0,
            erased_bytes: 0,
            unpurged_bytes: 0,
            last_erasure: 0,
            calls: 0,
        }
    }

    /// The number of clauses that are not erased.
    pub fn len(&self) -> usize {
        self.live_count
    }

    pub fn is_empty(&self) -> bool {
        self.live_count == 0
    }

    /// The slots of the clauses that are not erased, in clause order.
    pub fn slots(&self) -> Vec<u32> {
        self.in_order().filter(|&slot| !self.rows[slot as usize].is_erased()).collect()
    }

    fn in_order(&self) -> impl Iterator<Item = u32> {
        self.indexes.iter().take(1).flat_map(|all| {
            (all.unkeyed.start..all.unkeyed.start + all.unkeyed.count).map(|place| all.slot(place))
        })
    }

    /// Where the clause with this identity is, unless it has been erased. By slot, identities fall and then rise.
    pub fn slot_with(&self, identity: u64) -> Option<u32> {
        let (rows, mut oldest, mut end) = (&self.rows, 0, self.rows.len());
        while oldest + 1 < end {
            let middle = oldest.midpoint(end);
            *if rows[middle - 1].identity() > rows[middle].identity() { &mut oldest } else { &mut end } =
                middle;
        }
        let falling = rows[..oldest].partition_point(|row| row.identity() > identity);
        let rising = oldest + rows[oldest..].partition_point(|row| row.identity() < identity);
        let is_wanted =
            |&slot: &usize| rows.get(slot).is_some_and(|row| row.identity() == identity && !row.is_erased());
        [falling, rising].into_iter().find(is_wanted).map(|slot| slot as u32)
    }

    /// Every row by its slot, erased ones too.
    pub fn by_slot(&self) -> &[Row] {
        &self.rows
    }

    /// The clauses that are not erased, in order.
    pub fn clauses(&self) -> impl Iterator<Item = Clause> {
        self.in_order().filter(|&slot| !self.rows[slot as usize].is_erased()).map(|slot| self.clause(slot))
    }

    #[inline(always)]
    pub fn keys(&self, slot: u32) -> &[Key] {
        &self.keys[slot as usize * self.functor.arity()..][..self.functor.arity()]
    }

    /// The clause in `slot`, unless it is a fact whose keys are its arguments.
    #[inline(always)]
    pub fn whole(&self, slot: u32) -> Option<&Whole> {
        match self.wholes.first().map(|_| self.rows[slot as usize].content)? {
            Content::Whole(place) => Some(&self.wholes[place as usize]),
            Content::Keys(_) => None,
        }
    }

    pub fn clause(&self, slot: u32) -> Clause {
        let row = &self.rows[slot as usize];
        let place = match row.content {
            Content::Whole(place) => return self.wholes[place as usize].clause.clone(),
            Content::Keys(place) => place,
        };
        let (mut builder, name) = (RecordBuilder::default(), self.functor.name());
        let args: Vec<Stored> = self.keys(slot).iter().filter_map(|key| key.as_constant()).collect();
        let head = if args.is_empty() { name.into() } else { builder.compound(name, &args) };
        Clause { place, identity: row.identity(), ..Clause::plain(builder.finish(head)) }
    }

    pub(super) fn mark_atoms(&self, held: &mut [bool]) {
        Key::mark_atoms(&self.keys, held);
        self.wholes.iter().for_each(|whole| whole.clause.term.mark_atoms(held));
    }

    /// The same clauses, with no code.
    pub(super) fn fork(&self) -> Rows {
        let wholes = self.wholes.iter().map(|whole| Whole { code: None, ..whole.clone() }).collect();
        Rows {
            rows: self.rows.clone(),
            keys: self.keys.clone(),
            wholes,
            indexes: self.indexes.clone(),
            ..*self
        }
    }

    pub fn set_code(&mut self, slot: u32, entry: EntryPoint) {
        if let Content::Whole(place) = self.rows[slot as usize].content {
            self.wholes[place as usize].code = Some(entry);
        }
    }

    pub(super) fn add(&mut self, clause: Clause, end: End, generation: u64) {
        let ([head, body], term) = (clause.parts(), &clause.term);
        Arc::make_mut(&mut self.keys)
            .extend(term.args(head).map(|argument| term.index_key(argument).unwrap_or(UNBOUND)));
        let is_plain = head == term.root() && head.is_compound() == (self.functor.arity() > 0);
        if is_plain && clause.layout.is_none() && !term.args(head).any(Stored::has_address) {
            return self.push(Content::Keys(clause.place), end, generation);
        }
        let (clause, is_fact) = (Clause { identity: generation, ..clause }, body == names::TRUE.into());
        self.wholes.push(Whole { clause, code: None, is_fact });
        self.push(Content::Whole(self.wholes.len() as u32 - 1), end, generation);
    }

    /// Adds a fact whose arguments are constants.
    #[inline]
    pub(super) fn add_constants(&mut self, args: impl Iterator<Item = Cell>, end: End, generation: u64) {
        Arc::make_mut(&mut self.keys).extend(args.map(|argument| Key::from_bits(argument.bits())));
        self.push(Content::Keys(None), end, generation);
    }

    #[inline]
    fn push(&mut self, content: Content, end: End, generation: u64) {
        let order = if end == End::Front { -(generation as i64) } else { generation as i64 };
        let slot = self.rows.len() as u32;
        Arc::make_mut(&mut self.rows).push(Row { content, order, erased_in: NOT_ERASED });
        self.row_bytes += self.bytes_of(slot);
        self.live_count += 1;
        if self.indexes.is_empty() {
            self.indexes.push(Index::default());
        }
        for index in 0..self.indexes.len() {
            let key = self.key(self.indexes[index].keying, slot);
            self.indexes[index].add(&self.rows, key, slot, end);
        }
    }

    #[inline(always)]
    fn key(&self, keying: Keying, slot: u32) -> Option<Key> {
        match keying {
            Keying::Nothing => None,
            Keying::Argument(position) => Some(self.keys(slot)[position]).filter(|&key| key != UNBOUND),
            Keying::Parts { positions, subterms } => self.key_of_parts(positions, subterms, slot),
        }
    }

    fn key_of_parts(&self, positions: u32, subterms: u32, slot: u32) -> Option<Key> {
        let Some(Whole { clause, .. }) = self.whole(slot) else {
            let keys = members(positions).map(|position| self.keys(slot)[position]);
            return Some(keys.fold(Key::NIL, Key::joined_key));
        };
        let roots = members(positions).map(|position| clause.term.arg(clause.parts()[0], position));
        let (key, bound) = joint_key(&clause.term, roots, subterms);
        (bound == subterms).then_some(key)
    }

    #[cold]
    pub(super) fn add_index(&mut self, keying: Keying) {
        let mut index = Index::new(keying);
        self.in_order().for_each(|slot| index.add(&self.rows, self.key(keying, slot), slot, End::Back));
        self.indexes.push(index);
    }

    #[inline]
    fn bytes_of(&self, slot: u32) -> usize {
        let whole = |Whole { clause, .. }: &Whole| {
            size_of::<Whole>()
                + clause.term.bytes()
                + clause.layout.as_ref().map_or(0, |layout| layout.bytes())
        };
        size_of::<Row>() + self.functor.arity() * size_of::<Key>() + self.whole(slot).map_or(0, whole)
    }

    pub(super) fn erase(&mut self, slot: u32, generation: u64) -> bool {
        let row = &mut Arc::make_mut(&mut self.rows)[slot as usize];
        if row.is_erased() {
            return false;
        }
        (row.erased_in, self.last_erasure) = (generation, generation);
        self.erased_bytes += self.bytes_of(slot);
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
        let is_rule = |slot: u32| self.whole(slot).is_some_and(|whole| !whole.is_fact);
        self.calls >= self.row_bytes
            && self.rows.len() <= STEADY_CLAUSES
            && (0..).zip(self.rows.iter()).any(|(slot, row)| is_rule(slot) && !row.is_erased())
    }

    /// Starts the count again, after a change.
    pub(super) fn forget_calls(&mut self) {
        self.calls = 0;
    }

    /// Whether a purge would free enough to pay for itself and for `other_work` bytes of searching.
    #[inline]
    pub fn wants_purge(&self, other_work: usize) -> bool {
        4 * (self.erased_bytes - self.unpurged_bytes) > self.row_bytes + other_work + 8192
    }

    pub fn is_worth_sweeping(&self, is_thorough: bool) -> bool {
        self.has_erased() && (is_thorough || 2 * self.erased_bytes > self.row_bytes)
    }

    #[inline(always)]
    pub fn has_erased(&self) -> bool {
        self.rows.len() > self.live_count
    }

    pub(super) fn purge(&mut self, open: &mut [Cursor], code: &mut CodeStore) {
        let order_at = |cursor: &Cursor| self.next_slot(cursor).map(|slot| self.rows[slot as usize].order);
        let resume_at: Vec<i64> = open.iter().map(|cursor| order_at(cursor).unwrap_or(i64::MAX)).collect();
        let mut generations: Vec<u64> = open.iter().map(|cursor| cursor.generation).collect();
        generations.sort_unstable();
        let is_kept = |row: &Row| {
            let first_to_see = generations.partition_point(|&generation| generation < row.identity());
            !row.is_erased() || generations.get(first_to_see).is_some_and(|&seen| seen < row.erased_in)
        };
        let mut slots: Vec<u32> =
            (0..).zip(self.rows.iter()).filter(|(_, row)| is_kept(row)).map(|(slot, _)| slot).collect();
        if !self.indexes.first().is_some_and(|all| all.is_of_all(self.rows.len())) {
            slots.sort_by_key(|&slot| self.rows[slot as usize].order);
        }
        let moves = Renumbering::new(self.rows.len(), &slots);
        self.keep_only(&slots, code);
        self.indexes.iter_mut().skip(1).for_each(|index| index.renumber(&moves));
        if let Some(all) = self.indexes.first_mut() {
            *all = Index::of_all(slots.len() as u32);
        }
        for (cursor, order) in open.iter_mut().zip(resume_at) {
            let end = self.rows.partition_point(|row| row.order <= cursor.generation as i64) as u32;
            let start = self.rows.partition_point(|row| row.order < order) as u32;
            let rest = Run { start, count: end.saturating_sub(start) };
            (cursor.index, cursor.runs) = (0, [rest, Run::default()]);
        }
    }

    /// Leaves the clauses in `slots`, in that order. A large table of facts is read only to be moved.
    fn keep_only(&mut self, slots: &[u32], code: &mut CodeStore) {
        gather(Arc::make_mut(&mut self.rows), 1, slots);
        gather(Arc::make_mut(&mut self.keys), self.functor.arity(), slots);
        if !self.wholes.is_empty() {
            self.keep_wholes(code);
        }
        let all = 0..slots.len() as u32;
        let erased = all.clone().filter(|&slot| self.rows[slot as usize].is_erased());
        self.erased_bytes = erased.take(slots.len() - self.live_count).map(|slot| self.bytes_of(slot)).sum();
        (self.row_bytes, self.unpurged_bytes) =
            (all.map(|slot| self.bytes_of(slot)).sum(), self.erased_bytes);
    }

    /// Drops the whole clauses that have no row.
    fn keep_wholes(&mut self, code: &mut CodeStore) {
        let mut wholes = Vec::new();
        for row in Arc::make_mut(&mut self.rows) {
            if let Content::Whole(place) = &mut row.content {
                let old = &mut self.wholes[std::mem::replace(place, wholes.len() as u32) as usize];
                wholes.push(Whole { code: old.code.take(), ..old.clone() });
            }
        }
        self.retire_code(code);
        self.wholes = wholes;
    }

    pub(super) fn retire_code(&mut self, code: &mut CodeStore) {
        self.wholes.iter_mut().filter_map(|whole| whole.code.take()).for_each(|entry| code.retire(entry));
    }

    #[inline(always)]
    pub(super) fn bytes(&self) -> usize {
        self.row_bytes + self.indexes.iter().map(Index::bytes).sum::<usize>()
    }
}

/// Leaves the runs of `width` items that are at `slots`, in that order.
fn gather<T: Copy>(items: &mut Vec<T>, width: usize, slots: &[u32]) {
    let run = |slot: u32| slot as usize * width..(slot as usize + 1) * width;
    if slots.is_sorted() {
        let mut kept = 0;
        for adjacent in slots.chunk_by(|one, next| one + 1 == *next) {
            let (start, length) = (run(adjacent[0]).start, adjacent.len() * width);
            items.copy_within(start..start + length, kept);
            kept += length;
        }
        items.truncate(kept);
        items.shrink_to(4 * items.len() + 256);
    } else {
        *items = slots.iter().flat_map(|&slot| &items[run(slot)]).copied().collect();
    }
}
