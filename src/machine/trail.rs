//! The trail: what backtracking must write back to the heap.
//!
//! It is a vector that is never full, taken apart so that native code can push on it too.
#![allow(unsafe_code)]

use std::mem::ManuallyDrop;
use std::ops::{Deref, DerefMut};

use crate::term::Cell;

#[derive(Clone, Copy)]
pub(super) struct TrailEntry {
    pub address: usize,
    pub old: Cell,
}

pub(super) struct Trail {
    pub first: *mut TrailEntry,
    /// The last entry that there is room for.
    pub last: *mut TrailEntry,
    pub length: usize,
}

impl Trail {
    pub fn new() -> Trail {
        Trail::from_vec(Vec::with_capacity(64))
    }

    fn from_vec(mut entries: Vec<TrailEntry>) -> Trail {
        entries.reserve(1);
        let mut entries = ManuallyDrop::new(entries);
        let first = entries.as_mut_ptr();
        Trail { first, last: first.wrapping_add(entries.capacity() - 1), length: entries.len() }
    }

    /// # Safety
    /// The vector takes over the entries, so the trail must not be used or dropped afterwards.
    unsafe fn as_vec(&self) -> Vec<TrailEntry> {
        // SAFETY: these are the parts of a vector, and the first `length` entries have been written.
        unsafe {
            Vec::from_raw_parts(self.first, self.length, self.last.offset_from_unsigned(self.first) + 1)
        }
    }

    fn resize(&mut self, change: impl FnOnce(&mut Vec<TrailEntry>)) {
        // SAFETY: the trail is overwritten without being dropped. If `change` panics it has changed nothing, and
        // the vector is not dropped.
        unsafe {
            let mut entries = ManuallyDrop::new(self.as_vec());
            change(&mut entries);
            std::ptr::write(self, Trail::from_vec(ManuallyDrop::into_inner(entries)));
        }
    }

    /// It grows after a push and not before it, so that nothing is live across that call.
    #[inline(always)]
    pub fn push(&mut self, entry: TrailEntry) {
        let place = self.first.wrapping_add(self.length);
        // SAFETY: there is always room for one more entry.
        unsafe { place.write(entry) };
        self.length += 1;
        if place == self.last {
            self.grow();
        }
    }

    #[cold]
    #[inline(never)]
    pub fn grow(&mut self) {
        self.resize(|entries| entries.reserve(1));
    }

    #[inline(always)]
    pub fn truncate(&mut self, length: usize) {
        self.length = self.length.min(length);
    }

    /// Gives back the room that is far from being used.
    pub fn trim(&mut self) {
        self.resize(|entries| entries.shrink_to(2 * entries.len() + 1024));
    }
}

impl Deref for Trail {
    type Target = [TrailEntry];

    #[inline(always)]
    fn deref(&self) -> &[TrailEntry] {
        // SAFETY: the first `length` entries have been written.
        unsafe { std::slice::from_raw_parts(self.first, self.length) }
    }
}

impl DerefMut for Trail {
    fn deref_mut(&mut self) -> &mut [TrailEntry] {
        // SAFETY: as for `deref`.
        unsafe { std::slice::from_raw_parts_mut(self.first, self.length) }
    }
}

impl Drop for Trail {
    fn drop(&mut self) {
        // SAFETY: this is the trail's last use.
        drop(unsafe { self.as_vec() });
    }
}
