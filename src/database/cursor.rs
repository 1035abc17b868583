//! What a walk over clauses looks for, and how far it has come.

use super::index::Run;
use crate::term::{Cell, Key, OnHeap, Terms};

const PROBED_ARGUMENTS: usize = 6;
/// What a clause has for the key of an unbound argument.
pub(super) const UNBOUND: Key = Key::from_bits(0);
const COUNT_BITS: u32 = 30;

/// The keys of a goal's first few bound arguments.
pub struct Probe {
    keys: [(usize, Key); PROBED_ARGUMENTS],
    count: usize,
}

impl Probe {
    #[inline(always)]
    pub fn new(terms: &impl Terms<Home = OnHeap>, args: &[Cell]) -> Probe {
        let mut probe = Probe { keys: [(0, UNBOUND); PROBED_ARGUMENTS], count: 0 };
        let keys =
            args.iter().enumerate().filter_map(|(position, &arg)| Some((position, terms.index_key(arg)?)));
        for key in keys.take(PROBED_ARGUMENTS) {
            probe.keys[probe.count] = key;
            probe.count += 1;
        }
        probe
    }

    #[inline(always)]
    pub(super) fn keys(&self) -> &[(usize, Key)] {
        &self.keys[..self.count]
    }

    /// Whether a clause with these keys may match.
    #[inline(always)]
    pub fn admits(&self, keys: &[Key]) -> bool {
        self.keys().iter().all(|&(position, key)| keys[position] == key || keys[position] == UNBOUND)
    }
}

/// How far a walk has come.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    pub(super) index: u32,
    /// What is left of the keyed run and of the unkeyed one, which the walk merges.
    pub(super) runs: [Run; 2],
    pub(super) generation: u64,
}

impl Cursor {
    pub const CELLS: usize = 4;

    /// As small integers, for a choice point to hold.
    #[inline(always)]
    pub fn to_cells(self) -> [Cell; Cursor::CELLS] {
        let [keyed, unkeyed] = self.runs;
        let first = i64::from(self.index) << 32 | i64::from(keyed.start);
        let counts = i64::from(unkeyed.count) << COUNT_BITS | i64::from(keyed.count);
        [first, unkeyed.start.into(), counts, self.generation as i64].map(Cell::small)
    }

    #[inline(always)]
    pub fn from_cells(cells: [Cell; Cursor::CELLS]) -> Cursor {
        let [first, second, counts, generation] = cells.map(Cell::int_value);
        let keyed = Run { start: first as u32, count: counts as u32 & ((1 << COUNT_BITS) - 1) };
        let unkeyed = Run { start: second as u32, count: (counts >> COUNT_BITS) as u32 };
        Cursor { index: (first >> 32) as u32, runs: [keyed, unkeyed], generation: generation as u64 }
    }
}
