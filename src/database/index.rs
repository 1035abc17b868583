//! Indexes: for each key, the slots of its clauses side by side, in clause order.
//!
//! A run of slots never changes within its bounds: it grows outwards, or is copied elsewhere. So a walk that holds
//! its bounds sees no clause that came later. Erased clauses stay in their runs until a purge; the walks that cannot
//! see them jump over them, and remember the jump.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::renumbering::Renumbering;
use super::{End, Row};
use crate::term::{Key, Of, Terms};

/// The flag of a place in [`Index::slots`]. Any other place is itself a slot.
const LISTED: u32 = 1 << 31;
const FREE: u32 = u32::MAX;
const KEYED_SUBTERMS: usize = u32::BITS as usize;

/// The clauses at `count` places from `start`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Run {
    pub start: u32,
    pub count: u32,
}

impl Run {
    #[inline(always)]
    pub fn advance(&mut self, places: u32) {
        (self.start, self.count) = (self.start + places, self.count - places);
    }
}

/// What an index keys clauses by.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Keying {
    /// All clauses are unkeyed.
    #[default]
    Nothing,
    Argument(usize),
    /// Some of the subterms of some arguments, each as a set of bits. Subterms are counted breadth first, leaving
    /// out the insides of those that are not keyed.
    Parts {
        positions: u32,
        subterms: u32,
    },
}

/// The joint key of the `subterms` of `roots`, and which of those are bound. Terms that unify, and have the same
/// subterms bound, have the same key.
pub(super) fn joint_key<T: Terms>(
    terms: &T,
    roots: impl Iterator<Item = Of<T>>,
    subterms: u32,
) -> (Key, u32) {
    let wanted = KEYED_SUBTERMS - subterms.leading_zeros() as usize;
    let (mut queue, mut count) = ([Of::<T>::NIL; KEYED_SUBTERMS], 0);
    queue[..wanted].iter_mut().zip(roots).for_each(|(place, root)| (*place, count) = (root, count + 1));
    let (mut key, mut bound, mut next) = (Key::NIL, 0, 0);
    while next < count {
        if let Some(own) = terms.index_key(queue[next]).filter(|_| subterms >> next & 1 == 1) {
            (key, bound) = (key.joined_key(own), bound | 1 << next);
            for argument in terms.args(queue[next]).take(wanted - count) {
                (queue[count], count) = (argument, count + 1);
            }
        }
        next += 1;
    }
    // A subterm that is not there is as good as a bound one: the key says that the shape is another.
    (key, bound | subterms.checked_shr(count as u32).map_or(0, |absent| absent << count))
}

/// The positions in a set of bits.
pub(super) fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(lowest as usize)
    })
}

#[derive(Clone, Default)]
pub(super) struct Index {
    pub keying: Keying,
    /// A fork shares it until one side changes it.
    keyed: Arc<FxHashMap<Key, Run>>,
    pub unkeyed: Run,
    /// The runs whose slots are not consecutive, with room to grow.
    slots: Vec<u32>,
    /// How many places are known to hold erased clauses, from each plain place and from each listed one.
    jumps: [Vec<u32>; 2],
}

impl Index {
    pub fn new(keying: Keying) -> Index {
        Index { keying, ..Index::default() }
    }

    pub fn of_all(count: u32) -> Index {
        Index { unkeyed: Run { start: 0, count }, ..Index::default() }
    }

    /// Whether its unkeyed clauses are those of the first `count` slots, in that order.
    pub fn is_of_all(&self, count: usize) -> bool {
        self.unkeyed.start == 0 && self.unkeyed.count as usize == count
    }

    /// Follows a purge, with no hashing.
    pub fn renumber(&mut self, moves: &Renumbering) {
        let (old, slots) = (std::mem::take(&mut self.slots), &mut self.slots);
        let mut renumber = |run: &mut Run| {
            if run.count == 1 && run.start < LISTED {
                *run = moves.new_slot(run.start).map_or(Run::default(), |start| Run { start, count: 1 });
                return run.count > 0;
            }
            let (start, places) = (slots.len(), run.start..run.start + run.count);
            slots.extend(places.filter_map(|place| moves.new_slot(slot_at(&old, place))));
            *run = Run { start: start as u32 | LISTED, count: (slots.len() - start) as u32 };
            if slots[start..].is_sorted_by(|one, next| one + 1 == *next) {
                run.start = slots.get(start).copied().unwrap_or(0);
                slots.truncate(start);
            }
            run.count > 0
        };
        renumber(&mut self.unkeyed);
        let keyed = Arc::make_mut(&mut self.keyed);
        keyed.retain(|_, run| renumber(run));
        keyed.shrink_to(4 * keyed.len());
        self.jumps = Default::default();
    }

    #[inline]
    pub fn add(&mut self, rows: &[Row], key: Option<Key>, slot: u32, end: End) {
        let run = key.map_or(&mut self.unkeyed, |key| Arc::make_mut(&mut self.keyed).entry(key).or_default());
        let next = if end == End::Back { run.start + run.count } else { run.start.wrapping_sub(1) };
        match self.slots.get_mut((next ^ LISTED) as usize) {
            _ if run.count == 0 => run.start = slot,
            _ if next == slot => {}
            Some(place @ &mut FREE) if run.start >= LISTED => {
                (*place, run.start) = (slot, run.start.min(next))
            }
            _ => return move_out(&mut self.slots, rows, run, slot, end),
        }
        run.count += 1;
    }

    #[inline(always)]
    pub fn run(&self, key: Key) -> Run {
        self.keyed.get(&key).copied().unwrap_or_default()
    }

    #[inline(always)]
    pub fn slot(&self, place: u32) -> u32 {
        slot_at(&self.slots, place)
    }

    /// What follows the erased clauses that `run` starts with.
    pub fn past_erased(&mut self, rows: &[Row], mut run: Run) -> Run {
        let (jumps, first) = (&mut self.jumps[usize::from(run.start >= LISTED)], run.start & !LISTED);
        let mut skipped = 0;
        while skipped < run.count && rows[slot_at(&self.slots, run.start + skipped) as usize].is_erased() {
            skipped += jumps.get((first + skipped) as usize).map_or(1, |&jump| jump.max(1));
        }
        if skipped > 1 {
            jumps.resize(jumps.len().max(first as usize + 1), 0);
            jumps[first as usize] = skipped;
        }
        run.advance(skipped.min(run.count));
        run
    }

    /// Walks make jumps, so those are counted before they are there.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.keyed.len() * 2 * size_of::<(Key, Run)>() + self.slots.len() * 2 * size_of::<u32>()
    }
}

#[inline(always)]
fn slot_at(slots: &[u32], place: u32) -> u32 {
    if place < LISTED { place } else { slots[(place - LISTED) as usize] }
}

/// Lists a run anew with one more slot, and with as much room again at that end.
fn move_out(slots: &mut Vec<u32>, rows: &[Row], run: &mut Run, slot: u32, end: End) {
    let room = run.count as usize;
    // Some room at the other end too, since a run may grow at both in turn.
    let [before, after] = if end == End::Front { [room, room / 4] } else { [room / 4, room] };
    slots.resize(slots.len() + before, FREE);
    let start = slots.len();
    slots.extend((end == End::Front).then_some(slot));
    for place in run.start..run.start + run.count {
        let kept = slot_at(slots, place);
        slots.extend((!rows[kept as usize].is_erased()).then_some(kept));
    }
    slots.extend((end == End::Back).then_some(slot));
    *run = Run { start: start as u32 | LISTED, count: (slots.len() - start) as u32 };
    slots.resize(slots.len() + after, FREE);
}
