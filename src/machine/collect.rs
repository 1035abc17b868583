//! The collectors: of the heap, and of atoms, erased clauses, retired code and unused entries.
//!
//! The heap's is mark and slide, so cells keep their order and choice points their meaning. Marks are a
//! bitmap, and a cell's new place is the number of marks before it.

use super::code::live_slots;
use super::heap::{Heap, REGISTER_CELLS};
use super::stack::{Choice, Frame};
use super::{Machine, fixed};
use crate::compile::Instr;
use crate::database::PredicateId;
use crate::term::{CELL_BYTES, Cell, Tag};

struct Bitmap(Vec<u64>);

impl Bitmap {
    fn new(length: usize) -> Bitmap {
        Bitmap(vec![0; length / 64 + 1])
    }

    #[inline(always)]
    fn get(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    /// Sets a bit, and says whether it was clear.
    #[inline(always)]
    fn insert(&mut self, index: usize) -> bool {
        let was_clear = !self.get(index);
        self.0[index / 64] |= 1 << (index % 64);
        was_clear
    }

    #[inline(always)]
    fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (word_index, &word) in self.0.iter().enumerate() {
            let mut bits = word;
            while bits != 0 {
                visit(word_index * 64 + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }
}

struct Marker<'a> {
    heap: &'a Heap,
    marks: Bitmap,
    waiting: Vec<Cell>,
}

impl Marker<'_> {
    #[inline(always)]
    fn index(&self, address: usize) -> usize {
        (address - self.heap.base) / CELL_BYTES
    }

    /// Marks one cell, and leaves what it points to waiting.
    #[inline(always)]
    fn mark_cell(&mut self, address: usize) {
        if self.marks.insert(self.index(address)) {
            let content = self.heap.fetch(address);
            if content.has_address() && content.bits() != address as u64 {
                self.waiting.push(content);
            }
        }
    }

    fn mark(&mut self, root: Cell) {
        let mut next = Some(root);
        while let Some(term) = next {
            let address = term.address();
            match term.tag() {
                Tag::Ref => self.mark_cell(address),
                // The last argument waits longest, so that a list needs no room.
                Tag::List | Tag::Attributed => {
                    self.mark_cell(address + CELL_BYTES);
                    self.mark_cell(address);
                }
                Tag::Struct if self.marks.insert(self.index(address)) => {
                    let arity = self.heap.fetch(address).as_functor().arity();
                    (1..=arity).rev().for_each(|index| self.mark_cell(address + index * CELL_BYTES));
                }
                Tag::Boxed if self.marks.insert(self.index(address)) => {
                    let first = self.index(address);
                    (1..=self.heap.fetch(address).raw_words())
                        .for_each(|word| _ = self.marks.insert(first + word));
                }
                _ => {}
            }
            next = self.waiting.pop();
        }
    }
}

/// Where the marked cells go.
struct Forwarding {
    marks: Bitmap,
    /// The number of marks before each word of the bitmap.
    before: Vec<usize>,
    base: usize,
    /// The cells below it do not move.
    first_gap: usize,
}

impl Forwarding {
    fn new(marks: Bitmap, base: usize) -> Forwarding {
        let running_count = |count: &mut usize, word: &u64| {
            Some(std::mem::replace(count, *count + word.count_ones() as usize))
        };
        let before = marks.0.iter().scan(0, running_count).collect();
        let first_gap = base + marks.0.iter().take_while(|&&word| word == u64::MAX).count() * 64 * CELL_BYTES;
        Forwarding { marks, before, base, first_gap }
    }

    /// The new address of a marked cell, or else of the next one that is.
    #[inline(always)]
    fn address(&self, address: usize) -> usize {
        if address < self.first_gap {
            return address;
        }
        let index = (address - self.base) / CELL_BYTES;
        let earlier_in_word = self.marks.0[index / 64] & !(u64::MAX << (index % 64));
        self.base + (self.before[index / 64] + earlier_in_word.count_ones() as usize) * CELL_BYTES
    }

    #[inline(always)]
    fn update(&self, cell: &mut Cell) {
        if cell.has_address() {
            *cell = Cell::pointer(cell.tag(), self.address(cell.address()));
        }
    }
}

impl Machine {
    /// Which words of the stack hold live terms.
    fn live_stack_words(&self, choices: &[Choice]) -> Bitmap {
        let length = self.stack.used_bytes() / CELL_BYTES;
        let (mut live, mut visited) = (Bitmap::new(length), Bitmap::new(length));
        let mut mark_frames = |(mut frame, mut continuation): (Frame, *const Instr)| {
            while !self.stack.is_host(frame) {
                // Each way back into a frame has its own live slots, but they share its callers.
                let (last_word, first_slot) = self.stack.frame_indexes(frame);
                let slots = live_slots(continuation);
                match slots.leading() {
                    // Those before a slot that is marked are marked too.
                    Some(count) => _ = (0..count).rev().all(|slot| live.insert(first_slot - slot)),
                    None => slots.for_each(|slot| _ = live.insert(first_slot - slot)),
                }
                if !visited.insert(last_word) {
                    break;
                }
                (frame, continuation) = self.stack.caller(frame);
            }
        };
        mark_frames((self.stack.frame, self.stack.continuation));
        choices.iter().for_each(|&choice| mark_frames(self.stack.resumption(choice)));
        choices
            .iter()
            .flat_map(|&choice| self.stack.saved_indexes(choice))
            .for_each(|index| _ = live.insert(index));
        live
    }

    /// Keeps the trail entries that `keep` wants. It is told the boundary of the choice point that would
    /// undo each, and when it has seen all of one choice point's entries; `choices` are oldest first.
    fn filter_trail(&mut self, choices: &[Choice], mut keep: impl FnMut(Option<usize>, usize) -> bool) {
        let mut kept = 0;
        for (position, &choice) in choices.iter().enumerate() {
            let end = choices
                .get(position + 1)
                .map_or(self.heap.trail.len(), |&newer| self.stack.trail_length(newer));
            let (start, heap_top) = (self.stack.trail_length(choice), self.stack.heap_top(choice));
            self.stack.set_marks(choice, heap_top, kept);
            for index in start..end {
                let entry = self.heap.trail[index];
                if keep(Some(entry.address), heap_top.max(self.heap.floor)) {
                    self.heap.trail[kept] = entry;
                    kept += 1;
                }
            }
            keep(None, 0);
        }
        self.heap.trail.truncate(kept);
    }

    /// Drops what cuts have made needless: entries for cells newer than their choice point, and all but
    /// the first for any one cell.
    fn tidy_trail(&mut self, choices: &[Choice]) {
        let base = self.heap.base;
        let (mut seen, mut touched) = (Bitmap::new(self.heap.used_bytes() / CELL_BYTES), Vec::new());
        self.filter_trail(choices, |address, boundary| {
            let Some(address) = address else {
                touched.drain(..).for_each(|index: usize| seen.0[index / 64] = 0);
                return false;
            };
            let index = (address - base) / CELL_BYTES;
            let needed = address < boundary && seen.insert(index);
            touched.extend(needed.then_some(index));
            needed
        });
    }

    /// Collects the heap, at a call with `arity` arguments. With `held`, also marks the atoms that the
    /// heap, the stack and the registers hold.
    pub(super) fn collect_heap(&mut self, arity: usize, held: Option<&mut [bool]>) {
        let mut choices: Vec<Choice> = self.stack.choices().collect();
        choices.reverse();
        self.tidy_trail(&choices);
        let (live_words, base) = (self.live_stack_words(&choices), self.heap.base);

        let marks = Bitmap::new(self.heap.used_bytes() / CELL_BYTES);
        let mut marker = Marker { heap: &self.heap, marks, waiting: Vec::new() };
        (0..REGISTER_CELLS).for_each(|index| marker.mark(Cell::pointer(Tag::Ref, base + index * CELL_BYTES)));
        self.registers[..arity].iter().chain(&self.heap.roots).for_each(|&root| marker.mark(root));
        // The old value of a binding is the variable itself, which is no reason to keep it.
        let overwritten = self.heap.trail.iter().filter(|entry| entry.old.bits() != entry.address as u64);
        overwritten.for_each(|entry| marker.mark(entry.old));
        let words = self.stack.words();
        live_words.for_each(|index| marker.mark(words[index]));
        let forwarding = Forwarding::new(marker.marks, base);

        self.filter_trail(&choices, |address, _| {
            address.is_some_and(|address| forwarding.marks.get((address - base) / CELL_BYTES))
        });
        self.slide(&forwarding);
        self.for_each_root(arity, &live_words, |root| forwarding.update(root));
        self.heap.trail.iter_mut().for_each(|entry| entry.address = forwarding.address(entry.address));
        for choice in choices {
            self.stack.set_marks(
                choice,
                forwarding.address(self.stack.heap_top(choice)),
                self.stack.trail_length(choice),
            );
        }
        self.heap.floor = forwarding.address(self.heap.floor);
        self.reset_boundary();

        if let Some(held) = held {
            Cell::mark_atoms(self.heap.cells(), held);
            self.for_each_root(arity, &live_words, |root| Cell::mark_atoms(&[*root], held));
        }
    }

    fn for_each_root(&mut self, arity: usize, live_words: &Bitmap, mut visit: impl FnMut(&mut Cell)) {
        self.registers[..arity].iter_mut().chain(&mut self.heap.roots).for_each(&mut visit);
        self.heap.trail.iter_mut().for_each(|entry| visit(&mut entry.old));
        let words = self.stack.words();
        live_words.for_each(|index| visit(&mut words[index]));
    }

    fn slide(&mut self, forwarding: &Forwarding) {
        let cells = self.heap.cells();
        let (mut kept, mut raw_words) = (0, 0);
        forwarding.marks.for_each(|index| {
            let mut cell = cells[index];
            if raw_words > 0 {
                raw_words -= 1;
            } else {
                raw_words = cell.raw_words();
                forwarding.update(&mut cell);
            }
            cells[kept] = cell;
            kept += 1;
        });
        self.heap.top = self.heap.base + kept * CELL_BYTES;
    }

    /// Collects everything, at a call with `arity` arguments that goes on at `resume`. Unless it `is_thorough`,
    /// it does not stall for a few erased rows of a large table.
    pub(super) fn collect_all(&mut self, arity: usize, resume: *const Instr, is_thorough: bool) {
        // A walk that is being resumed has its cursor in the registers, where a purge would not find it.
        if resume != fixed::NEXT_ROW {
            let erased = self
                .database
                .predicates()
                .filter(|(_, predicate)| predicate.rows.is_worth_sweeping(is_thorough));
            let mut erased: Vec<PredicateId> = erased.map(|(id, _)| id).collect();
            erased.sort_unstable();
            self.purge(&erased);
        }
        let running = [resume, self.stack.continuation].map(<*const Instr>::addr);
        if std::sync::Arc::strong_count(&self.code_keeper) == 1 {
            let words = self.stack.words().iter().filter_map(|word| usize::try_from(word.bits()).ok());
            let words = words.chain(running);
            let thrower =
                self.query.thrown.as_ref().and_then(|thrown| Some(thrown.origin.as_ref()?.predicate));
            self.recent_calls.fill(None);
            #[allow(unsafe_code)]
            // SAFETY: with no continuation captured, the machine goes only where these and its stack lead.
            unsafe {
                self.database.code.sweep(words.clone());
                self.database.sweep_entries(words, thrower);
            }
            self.sweep_native_code();
        }

        let mut held = vec![false; self.atoms.extent()];
        self.collect_heap(arity, Some(&mut held));
        self.database.mark_atoms(&mut held);
        self.bags.mark_atoms(&mut held);
        let shelved = self.outer.iter().flat_map(|outer| outer.states.iter().flatten());
        self.states.values.iter().chain(shelved).for_each(|state| state.mark_atoms(&mut held));
        if let Some(thrown) = &self.query.thrown {
            let clause = thrown.origin.as_ref().map(|origin| &origin.clause.term);
            clause.into_iter().chain([&thrown.ball]).for_each(|record| record.mark_atoms(&mut held));
        }
        self.atoms.sweep(held);
        self.evaluator.forget_atoms();
    }
}
