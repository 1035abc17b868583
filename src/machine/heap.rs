//! The heap: where terms are made, bound and unbound.
//!
//! Cells hold real addresses, and these invariants make following one sound:
//!
//! - A cell that the machine can reach points below `top`, to cells that have been written.
//! - Cells move only when the machine settles or collects. It does so between instructions, where no Rust
//!   variable holds a cell, and it updates every register, stack word, trail entry and root. So a built-in
//!   may hold cells while it runs, and must not keep one afterwards.
//! - Compiled code takes cells unchecked, but less than `SLACK` between two checks against `bound`. All else
//!   is checked, and goes on in a spill block when the heap is full; settling joins those to the heap.
//! - Changes below `boundary` are trailed. It is no lower than the `floor`, nor than the top as of the newest
//!   choice point; while a choice point is put off, it is the top that failure goes back to.
//!
//! A debug build checks every access.
#![allow(unsafe_code)]

use super::trail::{Trail, TrailEntry};
use crate::compile::UNCHECKED_HEAP_CELLS;
use crate::term::{CELL_BYTES, Cell, OnHeap, Stored, Tag, Terms};

pub(super) const SLACK: usize = 4 * UNCHECKED_HEAP_CELLS * CELL_BYTES;
/// After work of this many cells, the limits are looked at.
pub(super) const WORK_BETWEEN_LOOKS: u64 = 1 << 15;
pub(super) const INITIAL_BYTES: usize = 32 << 10;

/// The cells at the heap's base. Being on the heap, they are restored by backtracking.
#[derive(Clone, Copy)]
pub(super) enum Register {
    /// The goals that have woken and not yet run, newest first.
    Pending,
    /// After goals woke before a neck: the choice level of that clause.
    WokenLevel,
    /// For each shielded goal that is running, innermost first: how many alarms are outside it.
    Shields,
    /// Under `call_residue_vars/2`, the variables that have been given attributes.
    Residues,
    /// The tabled goals that have been taken to hold, or to fail, though that is not known.
    Delays,
}

impl Register {
    pub const ALL: [Register; REGISTER_CELLS] =
        [Register::Pending, Register::WokenLevel, Register::Shields, Register::Residues, Register::Delays];
}

pub(super) const REGISTER_CELLS: usize = 5;

/// A block that `top` has left: its cells, and how many are in use.
struct Filled {
    block: Vec<Cell>,
    used: usize,
}

pub(super) struct Heap {
    pub top: usize,
    /// A call looks closer once `top` reaches it. It is 0 to ask for that at once.
    pub trigger: usize,
    pub boundary: usize,
    /// Backtracking gives back nothing below it.
    pub floor: usize,
    /// Whether a [`Register`] may be set.
    pub attention: bool,
    /// What has been done since the last look at the limits, beyond calls.
    pub work: std::cell::Cell<u64>,
    /// What `work` was when a built-in last polled.
    pub polled_work: std::cell::Cell<u64>,
    pub trail: Trail,
    /// Terms that outlive built-ins; the collector keeps them up to date.
    pub roots: Vec<Cell>,
    pub base: usize,
    bound: usize,
    /// The block that `top` is in. Its length is 0: only its capacity is used.
    block: Vec<Cell>,
    filled: Vec<Filled>,
}

/// How cells have moved: each old address range, and what to add to an address in it.
pub(super) struct Relocation(Vec<(std::ops::Range<usize>, usize)>);

impl Relocation {
    #[inline]
    pub fn address(&self, address: usize) -> usize {
        let found = self.0.iter().find(|(range, _)| range.contains(&address));
        found.map_or(address, |(_, shift)| address.wrapping_add(*shift))
    }

    /// Any word will do: one that points elsewhere, or nowhere, is left alone.
    #[inline]
    pub fn update(&self, word: &mut Cell) {
        if word.has_address() {
            *word = Cell::pointer(word.tag(), self.address(word.address()));
        }
    }
}

fn addresses(block: &mut Vec<Cell>) -> std::ops::Range<usize> {
    let start = block.as_mut_ptr().expose_provenance();
    start..start + block.capacity() * CELL_BYTES
}

/// Moves cells, the last first, so that a large block and its copy are never both whole in memory.
///
/// # Safety
/// `to` must be valid for writing as many cells as there are.
unsafe fn drain_into(mut cells: Vec<Cell>, to: *mut Cell) {
    const PIECE_CELLS: usize = 1 << 19;
    while !cells.is_empty() {
        let first = cells.len().saturating_sub(PIECE_CELLS);
        // SAFETY: these are among the cells that there were at first.
        unsafe { to.add(first).copy_from_nonoverlapping(cells[first..].as_ptr(), cells.len() - first) };
        cells.truncate(first);
        cells.shrink_to_fit();
    }
}

/// The only ways to make a cell that has an address. The invariants above are the machine's to keep.
impl Cell {
    #[inline(always)]
    pub(super) const fn from_bits(bits: u64) -> Cell {
        // SAFETY: only `machine/` can call this, and it lets out no cell that breaks those invariants.
        unsafe { Cell::from_bits_unchecked(bits) }
    }

    #[inline(always)]
    pub(super) const fn pointer(tag: Tag, address: usize) -> Cell {
        Cell::from_bits(address as u64 + tag as u64)
    }

    /// What a term of a record is in the copy of that record at `start`.
    #[inline(always)]
    pub(super) const fn loaded(stored: Stored, start: usize) -> Cell {
        Cell::from_bits(stored.bits() + if stored.has_address() { start as u64 } else { 0 })
    }
}

impl Terms for Heap {
    type Home = OnHeap;

    #[inline(always)]
    unsafe fn cell_at(&self, address: usize) -> Cell {
        self.fetch(address)
    }

    #[inline(always)]
    fn charge(&self, steps: usize) {
        self.work.update(|work| work + steps as u64);
    }

    #[inline(always)]
    fn with_raw_words<T>(&self, boxed: Cell, read: impl FnOnce(&[u64]) -> T) -> T {
        assert!(boxed.is(Tag::Boxed));
        let (first, count) = (boxed.address() + CELL_BYTES, self.fetch(boxed.address()).raw_words());
        debug_assert!(self.is_in_use(boxed.address() + count * CELL_BYTES));
        // SAFETY: they are the words of one boxed number, which are written and lie in one block.
        read(unsafe { std::slice::from_raw_parts(std::ptr::with_exposed_provenance(first), count) })
    }
}

impl Heap {
    #[inline(always)]
    pub fn fetch(&self, address: usize) -> Cell {
        debug_assert!(self.is_in_use(address), "read outside the heap");
        // SAFETY: the address came from a reachable cell, so it is that of a written cell of a live block.
        unsafe { *std::ptr::with_exposed_provenance(address) }
    }

    pub fn new() -> Heap {
        let mut block = Vec::with_capacity(INITIAL_BYTES / CELL_BYTES);
        let range = addresses(&mut block);
        let (base, bound) = (range.start, range.end - SLACK);
        let (trail, roots, filled) = (Trail::new(), Vec::new(), Vec::new());
        let mut heap = Heap {
            top: base,
            trigger: 0,
            boundary: 0,
            floor: 0,
            attention: false,
            work: 0.into(),
            polled_work: 0.into(),
            trail,
            roots,
            base,
            bound,
            block,
            filled,
        };
        heap.push([Cell::NIL; REGISTER_CELLS]);
        (heap.floor, heap.boundary) = (heap.top, heap.top);
        heap
    }

    /// A copy of what backtracking to the start would leave of the cells and the roots, once settled.
    pub fn fork(&mut self) -> Heap {
        let (mut copy, lasting) = (Heap::new(), self.floor - self.base);
        copy.reshape(lasting);
        copy.top = copy.base;
        for &cell in &self.cells()[..lasting / CELL_BYTES] {
            copy.push([cell]);
        }
        for entry in self.trail.iter().rev().filter(|entry| entry.address < self.floor) {
            copy.store(copy.base + (entry.address - self.base), entry.old);
        }
        copy.cells()[..REGISTER_CELLS].fill(Cell::NIL);
        let relocation = Relocation(vec![(self.base..self.top, copy.base.wrapping_sub(self.base))]);
        Cell::for_each_in(copy.cells(), |cell| relocation.update(cell));
        copy.roots.clone_from(&self.roots);
        copy.roots[0] = Cell::NIL;
        copy.roots.iter_mut().for_each(|root| relocation.update(root));
        (copy.floor, copy.boundary) = (copy.top, copy.top);
        copy
    }

    fn is_in_use(&self, address: usize) -> bool {
        let within = |block: &Vec<Cell>, end: usize| (block.as_ptr().addr()..end).contains(&address);
        let end = |block: &Vec<Cell>, cells: usize| block.as_ptr().addr() + cells * CELL_BYTES;
        let in_block = within(&self.block, self.top.min(end(&self.block, self.block.capacity())));
        address.is_multiple_of(CELL_BYTES)
            && (in_block
                || self.filled.iter().any(|filled| within(&filled.block, end(&filled.block, filled.used))))
    }

    #[inline(always)]
    pub fn is_overworked(&self) -> bool {
        self.work.get() > WORK_BETWEEN_LOOKS
    }

    /// Charges for work that no built-in may follow: the next call looks at the limits if it is time.
    #[inline(always)]
    pub fn note_work(&mut self, steps: usize) {
        self.charge(steps);
        if self.is_overworked() {
            self.trigger = 0;
        }
    }

    /// Overwrites a cell, with no trailing.
    #[inline(always)]
    pub fn store(&mut self, address: usize, value: Cell) {
        debug_assert!(self.is_in_use(address), "write outside the heap");
        // SAFETY: the address came from a reachable cell or from an allocation, so it is in a live block.
        unsafe { *std::ptr::with_exposed_provenance_mut(address) = value }
    }

    /// Takes cells that the compiler has accounted for. The caller writes them all.
    #[inline(always)]
    pub fn take_unchecked(&mut self, cells: usize) -> usize {
        let address = self.top;
        self.top = address + cells * CELL_BYTES;
        address
    }

    /// Takes cells, in a spill block if need be. The caller writes them all.
    #[inline(always)]
    pub fn take(&mut self, cells: usize) -> usize {
        if self.top + cells * CELL_BYTES > self.bound {
            self.spill(cells);
        }
        self.take_unchecked(cells)
    }

    #[inline(always)]
    pub fn push<const N: usize>(&mut self, cells: [Cell; N]) -> usize {
        let address = self.take(N);
        for (index, cell) in cells.into_iter().enumerate() {
            self.store(address + index * CELL_BYTES, cell);
        }
        address
    }

    /// Stores a boxed number.
    pub fn push_box(&mut self, header: Cell, words: &[u64]) -> Cell {
        self.note_work(words.len());
        let address = self.take(1 + words.len());
        self.store(address, header);
        let first: *mut u64 = std::ptr::with_exposed_provenance_mut(address + CELL_BYTES);
        // SAFETY: those cells have just been taken, so nothing else refers to them.
        unsafe { first.copy_from_nonoverlapping(words.as_ptr(), words.len()) };
        Cell::pointer(Tag::Boxed, address)
    }

    /// Copies in a record's cells, and returns where they start.
    #[inline]
    pub fn load(&mut self, record: &[Stored]) -> usize {
        self.note_work(record.len());
        let start = self.take(record.len());
        let mut index = 0;
        while let Some(&cell) = record.get(index) {
            debug_assert!(!cell.has_address() || cell.address() < size_of_val(record), "a broken record");
            self.store(start + index * CELL_BYTES, Cell::loaded(cell, start));
            index += 1;
            if cell.raw_words() > 0 {
                std::hint::cold_path();
                for &word in &record[index..][..cell.raw_words()] {
                    self.store(start + index * CELL_BYTES, Cell::from_bits(word.bits()));
                    index += 1;
                }
            }
        }
        start
    }

    /// Like [`Heap::load`], but gives a large record's memory back as it goes.
    pub fn load_draining(&mut self, record: Vec<Stored>) -> usize {
        self.note_work(record.len());
        let start = self.take(record.len());
        let mut cells: Vec<Cell> = record.into_iter().map(|cell| Cell::from_bits(cell.bits())).collect();
        Cell::for_each_in(&mut cells, |cell| *cell = Cell::loaded(Stored::from_bits(cell.bits()), start));
        // SAFETY: so many cells have just been taken there.
        unsafe { drain_into(cells, std::ptr::with_exposed_provenance_mut(start)) };
        self.trigger = 0;
        start
    }

    #[cold]
    fn spill(&mut self, cells: usize) {
        let room = (self.spilled_bytes() / CELL_BYTES / 2).max(INITIAL_BYTES / CELL_BYTES);
        let mut block = Vec::with_capacity(cells + room);
        let range = addresses(&mut block);
        let used = (self.top - self.block.as_ptr().addr()) / CELL_BYTES;
        self.filled.push(Filled { block: std::mem::replace(&mut self.block, block), used });
        (self.top, self.bound) = (range.start, range.end - SLACK);
    }

    #[inline(always)]
    pub fn has_spilled(&self) -> bool {
        !self.filled.is_empty()
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.top > self.bound
    }

    /// What the running built-in has taken beyond the heap's own block.
    pub fn spilled_bytes(&self) -> usize {
        self.used_bytes() - self.filled.first().map_or(self.used_bytes(), |own| own.used * CELL_BYTES)
    }

    #[inline]
    pub fn used_bytes(&self) -> usize {
        let filled: usize = self.filled.iter().map(|filled| filled.used * CELL_BYTES).sum();
        filled + self.top - self.block.as_ptr().addr()
    }

    /// How much fits before a spill.
    pub fn room(&self) -> usize {
        self.bound - self.block.as_ptr().addr()
    }

    /// The cells in use, once settled.
    pub fn cells(&mut self) -> &mut [Cell] {
        assert!(!self.has_spilled());
        // SAFETY: with no spill, `base..top` lies in the block, and all of it has been written.
        unsafe {
            std::slice::from_raw_parts_mut(
                std::ptr::with_exposed_provenance_mut(self.base),
                (self.top - self.base) / CELL_BYTES,
            )
        }
    }

    /// Makes the heap one block with `room` bytes before its bound; at least what is in use.
    /// The caller applies the result to the cells that it holds, and sets the trigger and the boundary.
    pub fn reshape(&mut self, room: usize) -> Option<Relocation> {
        let (used, last_used) = (self.used_bytes(), (self.top - self.block.as_ptr().addr()) / CELL_BYTES);
        let capacity = (room.max(used) + SLACK) / CELL_BYTES;
        self.filled.push(Filled { block: std::mem::take(&mut self.block), used: last_used });
        let mut moves = Vec::new();
        for Filled { mut block, used } in std::mem::take(&mut self.filled) {
            // SAFETY: the first `used` cells of the block have been written.
            unsafe { block.set_len(used) };
            moves.push((addresses(&mut block), self.block.len() * CELL_BYTES));
            if moves.len() == 1 {
                self.block = block;
                self.block.reserve_exact(capacity - used);
                self.block.shrink_to(capacity);
            } else {
                let length = self.block.len();
                // SAFETY: the block has the capacity for all that is in use, and these cells are then written.
                unsafe {
                    drain_into(block, self.block.as_mut_ptr().add(length));
                    self.block.set_len(length + used);
                }
            }
        }
        // SAFETY: a shorter length is always sound. The cells stay where they are.
        unsafe { self.block.set_len(0) };
        let range = addresses(&mut self.block);
        (self.base, self.top, self.bound) = (range.start, range.start + used, range.end - SLACK);
        if moves.len() == 1 && moves[0].0.start == self.base {
            return None;
        }
        moves.iter_mut().for_each(|(old, shift)| *shift = (range.start + *shift).wrapping_sub(old.start));
        let relocation = Relocation(moves);
        Cell::for_each_in(self.cells(), |cell| relocation.update(cell));
        self.roots.iter_mut().for_each(|root| relocation.update(root));
        for entry in self.trail.iter_mut() {
            entry.address = relocation.address(entry.address);
            relocation.update(&mut entry.old);
        }
        self.floor = relocation.address(self.floor);
        Some(relocation)
    }

    /// Notes that a choice point has just saved the top.
    #[inline]
    pub fn raise_boundary(&mut self) {
        // Addresses in different blocks say nothing of age.
        self.boundary = if self.has_spilled() { usize::MAX } else { self.top };
    }

    /// Binds a plain unbound variable.
    #[inline(always)]
    pub fn bind(&mut self, var: Cell, value: Cell) {
        debug_assert!(var.is(Tag::Ref));
        let address = var.bits() as usize;
        self.store(address, value);
        if address < self.boundary {
            self.trail.push(TrailEntry { address, old: var });
        }
    }

    /// Overwrites a cell until backtracking.
    #[inline]
    pub fn assign(&mut self, address: usize, value: Cell) {
        if address < self.boundary {
            self.trail.push(TrailEntry { address, old: self.fetch(address) });
        }
        self.store(address, value);
    }

    #[inline(always)]
    pub fn undo_to(&mut self, trail_length: usize) {
        let mut length = self.trail.len();
        if length <= trail_length {
            return;
        }
        loop {
            length -= 1;
            // SAFETY: the index is below the trail's length.
            let TrailEntry { address, old } = unsafe { *self.trail.get_unchecked(length) };
            self.store(address, old);
            // There are mostly one or two entries. No address is 0, but a second way out stops unrolling.
            if length == trail_length || address == 0 {
                break;
            }
        }
        self.trail.length = length;
    }

    pub fn register(&self, register: Register) -> Cell {
        self.fetch(self.base + register as usize * CELL_BYTES)
    }

    pub fn set_register(&mut self, register: Register, value: Cell) {
        self.assign(self.base + register as usize * CELL_BYTES, value);
        if value != Cell::NIL && matches!(register, Register::Pending | Register::WokenLevel) {
            (self.attention, self.trigger) = (true, 0);
        }
    }

    /// Has `goal` run before the next call, cut or test.
    pub fn schedule(&mut self, goal: Cell) {
        let pending = self.push([goal, self.register(Register::Pending)]);
        self.set_register(Register::Pending, Cell::pointer(Tag::List, pending));
    }
}
