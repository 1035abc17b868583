//! The stack of frames and choice points. This is the one place that knows their layouts.
//!
//! Each is known by the address just past its last word, so the top of the stack is the higher of the
//! current frame and the newest choice point.
//!
//! ```text
//! frame:         y[n-1] ... y[0] | caller's frame | continuation
//! choice point:  x[0] ... x[n-1] | n | older choice point | frame | continuation | heap top | trail length | alternative
//! ```
//!
//! Invariants: `frame`, `choice` and the links in the stack are always such addresses; the oldest choice
//! point is its own older one, and is never dropped; the instruction before a continuation says which slots
//! of its frame are live, and only those are read; a count is tagged as an integer, so that no scan takes it for
//! an address. A debug build checks every access.
#![allow(unsafe_code)]

use crate::compile::{Instr, REGISTERS, Slot};
use crate::term::{CELL_BYTES, Cell, Tag};

const INITIAL_WORDS: usize = 512;

// Each field's distance below the address, in words.
pub(super) const FRAME_CONTINUATION: usize = 1;
pub(super) const FRAME_CALLER: usize = 2;
pub(super) const FRAME_WORDS: usize = 2;
pub(super) const ALTERNATIVE: usize = 1;
pub(super) const TRAIL_LENGTH: usize = 2;
pub(super) const HEAP_TOP: usize = 3;
pub(super) const CONTINUATION: usize = 4;
pub(super) const FRAME: usize = 5;
pub(super) const OLDER: usize = 6;
pub(super) const ARITY: usize = 7;
pub(super) const CHOICE_WORDS: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub(super) struct Frame(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub(super) struct Choice(usize);

pub(super) struct Stack {
    pub frame: Frame,
    pub choice: Choice,
    /// Where the running clause returns to.
    pub continuation: *const Instr,
    /// The level of the running query's oldest choice point.
    pub floor: usize,
    pub base: usize,
    pub end: usize,
    words: Vec<Cell>,
}

impl Stack {
    /// A stack with only its oldest choice point.
    pub fn new(continuation: *const Instr, alternative: *const Instr, heap_top: usize) -> Stack {
        let mut words = vec![Cell::ZERO; INITIAL_WORDS];
        let base = words.as_mut_ptr().expose_provenance();
        let end = base + INITIAL_WORDS * CELL_BYTES;
        let mut stack =
            Stack { frame: Frame(base), choice: Choice(base), continuation, floor: 0, base, end, words };
        stack.push_choice(&[Cell::NIL; REGISTERS], 0, alternative, heap_top, 0);
        stack.write(stack.choice.0, OLDER, stack.choice.0);
        stack
    }

    #[inline(always)]
    fn word(&self, address: usize, below: usize) -> *mut Cell {
        let address = address - below * CELL_BYTES;
        debug_assert!((self.base..self.end).contains(&address), "access outside the stack");
        std::ptr::with_exposed_provenance_mut(address)
    }

    #[inline(always)]
    fn get(&self, address: usize, below: usize) -> Cell {
        // SAFETY: by the invariants the word is part of a frame or choice point, inside `words`.
        unsafe { *self.word(address, below) }
    }

    #[inline(always)]
    fn set(&mut self, address: usize, below: usize, value: Cell) {
        // SAFETY: as for `get`; a push makes room first.
        unsafe { *self.word(address, below) = value }
    }

    #[inline(always)]
    fn read(&self, address: usize, below: usize) -> usize {
        self.get(address, below).bits() as usize
    }

    #[inline(always)]
    fn write(&mut self, address: usize, below: usize, value: usize) {
        self.set(address, below, Cell::from_bits(value as u64));
    }

    #[inline(always)]
    fn read_count(&self, address: usize, below: usize) -> usize {
        self.get(address, below).int_value() as usize
    }

    #[inline(always)]
    fn read_code(&self, address: usize, below: usize) -> *const Instr {
        std::ptr::with_exposed_provenance(self.read(address, below))
    }

    #[inline(always)]
    fn top(&self) -> usize {
        self.frame.0.max(self.choice.0)
    }

    #[inline(always)]
    fn has_room(&self, words: usize) -> bool {
        self.top() + words * CELL_BYTES < self.end
    }

    /// Whether a frame of this many slots, or a choice point of this many registers, can be pushed.
    #[inline(always)]
    pub fn fits(&self, size: usize) -> bool {
        self.has_room(size + CHOICE_WORDS)
    }

    /// The dispatch loop asks [`Stack::fits`] first, so that its pushes hold nothing across a call.
    #[inline(always)]
    pub fn make_room(&mut self, size: usize) {
        if !self.fits(size) {
            self.resize((self.words.len() + size + CHOICE_WORDS) * 3 / 2);
        }
    }

    /// The address past `words` more words.
    #[inline(always)]
    fn extend(&mut self, words: usize) -> usize {
        debug_assert!(self.has_room(words), "no room was made on the stack");
        self.top() + words * CELL_BYTES
    }

    /// Links are told from other words by their value: nothing else points into the stack.
    #[cold]
    #[inline(never)]
    fn resize(&mut self, length: usize) {
        let (old, used) = (self.base..self.end, self.used_bytes() / CELL_BYTES);
        self.words.reserve_exact(length.saturating_sub(self.words.len()));
        self.words.resize(length, Cell::ZERO);
        self.words.shrink_to_fit();
        let shift = self.words.as_ptr().addr().wrapping_sub(self.base);
        let is_link =
            |word: &&mut Cell| old.contains(&(word.bits() as usize)) && word.address() as u64 == word.bits();
        self.words[..used]
            .iter_mut()
            .filter(is_link)
            .for_each(|link| *link = Cell::pointer(Tag::Ref, link.address().wrapping_add(shift)));
        self.base = self.words.as_mut_ptr().expose_provenance();
        self.end = self.base + length * CELL_BYTES;
        self.frame.0 = self.frame.0.wrapping_add(shift);
        self.choice.0 = self.choice.0.wrapping_add(shift);
    }

    /// Gives back the room that is far from being used.
    pub fn trim(&mut self) {
        let wanted = (2 * self.used_bytes() / CELL_BYTES).max(INITIAL_WORDS);
        if self.words.len() > 4 * wanted + (1 << 17) {
            self.resize(wanted);
        }
    }

    #[inline]
    pub fn used_bytes(&self) -> usize {
        self.top() - self.base
    }

    /// Every word in use: cells, dead slots, links and code addresses alike.
    pub fn words(&mut self) -> &mut [Cell] {
        // SAFETY: `base..top` lies in `words`, all of which is initialised.
        unsafe { std::slice::from_raw_parts_mut(self.word(self.base, 0), self.used_bytes() / CELL_BYTES) }
    }

    fn word_index(&self, address: usize, below: usize) -> usize {
        (address - self.base) / CELL_BYTES - below
    }

    #[inline(always)]
    pub fn push_frame(&mut self, slots: usize) {
        self.make_room(slots);
        let frame = self.extend(slots + FRAME_WORDS);
        self.write(frame, FRAME_CALLER, self.frame.0);
        self.write(frame, FRAME_CONTINUATION, self.continuation.expose_provenance());
        self.frame = Frame(frame);
    }

    #[inline(always)]
    pub fn pop_frame(&mut self) {
        (self.frame, self.continuation) = self.caller(self.frame);
    }

    #[inline(always)]
    pub fn caller(&self, frame: Frame) -> (Frame, *const Instr) {
        (Frame(self.read(frame.0, FRAME_CALLER)), self.read_code(frame.0, FRAME_CONTINUATION))
    }

    pub fn host_frame(&self) -> Frame {
        Frame(self.base)
    }

    /// Whether this stands for the host, which has no slots and no caller.
    pub fn is_host(&self, frame: Frame) -> bool {
        frame.0 == self.base
    }

    #[inline(always)]
    pub fn slot(&self, slot: usize) -> Cell {
        self.get(self.frame.0, FRAME_WORDS + 1 + slot)
    }

    #[inline(always)]
    pub fn set_slot(&mut self, slot: usize, value: Cell) {
        self.set(self.frame.0, FRAME_WORDS + 1 + slot, value);
    }

    #[inline(always)]
    pub fn value(&self, slot: Slot) -> Cell {
        self.slot(slot.number())
    }

    #[inline(always)]
    pub fn set_value(&mut self, slot: Slot, value: Cell) {
        self.set_slot(slot.number(), value);
    }

    /// No fewer than a frame's slots: choice points may lie between it and its caller's.
    pub fn slots_at_most(&self, frame: Frame) -> usize {
        (frame.0 - self.caller(frame).0.0) / CELL_BYTES - FRAME_WORDS
    }

    /// The place in [`Stack::words`] of a frame's last word, and of its slot 0; later slots come before.
    pub fn frame_indexes(&self, frame: Frame) -> (usize, usize) {
        (self.word_index(frame.0, 1), self.word_index(frame.0, FRAME_WORDS).wrapping_sub(1))
    }

    #[inline(always)]
    pub fn push_choice(
        &mut self,
        registers: &[Cell; REGISTERS],
        arity: usize,
        alternative: *const Instr,
        heap_top: usize,
        trail_length: usize,
    ) {
        debug_assert!(arity <= REGISTERS);
        self.make_room(arity);
        let choice = self.extend(arity + CHOICE_WORDS);
        // SAFETY: no arity exceeds the registers, and room has been made for the choice point.
        unsafe { copy_few(registers.as_ptr(), self.word(choice, CHOICE_WORDS + arity), arity) };
        self.set(choice, ARITY, Cell::count(arity));
        self.write(choice, OLDER, self.choice.0);
        self.write(choice, FRAME, self.frame.0);
        self.write(choice, CONTINUATION, self.continuation.expose_provenance());
        self.write(choice, HEAP_TOP, heap_top);
        self.set(choice, TRAIL_LENGTH, Cell::count(trail_length));
        self.write(choice, ALTERNATIVE, alternative.expose_provenance());
        self.choice = Choice(choice);
    }

    /// Drops the newest choice point, restores what it saved of the stack and the registers, and returns
    /// its alternative and how many registers those were.
    #[inline(always)]
    pub fn pop_choice(&mut self, registers: &mut [Cell; REGISTERS]) -> (*const Instr, Cell) {
        let choice = self.choice;
        let arity = self.read_count(choice.0, ARITY);
        // SAFETY: this copies back what `push_choice` copied.
        unsafe { copy_few(self.word(choice.0, CHOICE_WORDS + arity), registers.as_mut_ptr(), arity) };
        (self.frame, self.continuation) = self.resumption(choice);
        self.choice = self.older(choice);
        (self.alternative(choice), self.get(choice.0, ARITY))
    }

    #[inline(always)]
    pub fn older(&self, choice: Choice) -> Choice {
        Choice(self.read(choice.0, OLDER))
    }

    /// Whether it has been pushed since the current frame was.
    pub fn is_above_frame(&self, choice: Choice) -> bool {
        choice.0 > self.frame.0
    }

    /// The choice points from the newest to the oldest.
    pub fn choices(&self) -> impl Iterator<Item = Choice> {
        std::iter::successors(Some(self.choice), |&choice| {
            Some(self.older(choice)).filter(|&older| older != choice)
        })
    }

    #[inline(always)]
    pub fn resumption(&self, choice: Choice) -> (Frame, *const Instr) {
        (Frame(self.read(choice.0, FRAME)), self.read_code(choice.0, CONTINUATION))
    }

    #[inline(always)]
    pub fn alternative(&self, choice: Choice) -> *const Instr {
        self.read_code(choice.0, ALTERNATIVE)
    }

    pub fn set_alternative(&mut self, choice: Choice, alternative: *const Instr) {
        self.write(choice.0, ALTERNATIVE, alternative.expose_provenance());
    }

    #[inline(always)]
    pub fn heap_top(&self, choice: Choice) -> usize {
        self.read(choice.0, HEAP_TOP)
    }

    #[inline(always)]
    pub fn trail_length(&self, choice: Choice) -> usize {
        self.read_count(choice.0, TRAIL_LENGTH)
    }

    pub fn set_marks(&mut self, choice: Choice, heap_top: usize, trail_length: usize) {
        self.write(choice.0, HEAP_TOP, heap_top);
        self.set(choice.0, TRAIL_LENGTH, Cell::count(trail_length));
    }

    /// The places in [`Stack::words`] of the registers that a choice point saved.
    pub fn saved_indexes(&self, choice: Choice) -> std::ops::Range<usize> {
        let end = self.word_index(choice.0, CHOICE_WORDS);
        end - self.read_count(choice.0, ARITY)..end
    }

    pub fn saved(&mut self, choice: Choice) -> &mut [Cell] {
        let indexes = self.saved_indexes(choice);
        &mut self.words()[indexes]
    }

    /// A height that stays right when the stack moves. The oldest choice point's is 0.
    #[inline(always)]
    pub fn level(&self, choice: Choice) -> usize {
        choice.0 - self.base - CHOICE_WORDS * CELL_BYTES
    }

    /// Drops the choice points above `level`. It follows the links and stops at the floor, so any level is safe.
    #[inline(always)]
    pub fn cut_to(&mut self, level: usize) {
        while self.level(self.choice) > level.max(self.floor) {
            self.choice = self.older(self.choice);
        }
    }
}

/// Copies cells one at a time. They are few, and were mostly just written one at a time: a vector or a
/// `memcpy` would stall on reading them, and the volatile reads keep the compiler from using either.
///
/// # Safety
/// `from` and `to` must each be valid for `count` cells.
#[inline(always)]
unsafe fn copy_few(from: *const Cell, to: *mut Cell, count: usize) {
    // SAFETY: every index is below `count`.
    let copy = |index: usize| unsafe { to.add(index).write(from.add(index).read_volatile()) };
    for index in 0..8 {
        if index == count {
            return;
        }
        copy(index);
    }
    (8..count).for_each(copy);
}
