//! Choosing an index for a call, and walking its runs under the logical update view: a walk sees the clauses that
//! were there at the generation when it started.

use super::index::{Keying, Run, joint_key, members};
use super::{Cursor, Probe, Rows};
use crate::term::{Cell, Key, OnHeap, Tag, Terms};

/// Up to this many clauses are quicker to look through than to hash.
const UNINDEXED_CLAUSES: usize = 8;
/// An index that offers no more clauses than this is not worth bettering.
const GOOD_COUNT: u32 = 4;
const MAX_INDEXES: usize = 32;

impl Cursor {
    #[inline(always)]
    fn count(&self) -> u32 {
        self.runs[0].count + self.runs[1].count
    }
}

impl Rows {
    #[inline(always)]
    fn start(&self, keying: Keying, key: Key, generation: u64) -> Option<Cursor> {
        let index = self.indexes.iter().position(|index| index.keying == keying)?;
        let runs = [self.indexes[index].run(key), self.indexes[index].unkeyed];
        Some(Cursor { index: index as u32, runs, generation })
    }

    /// A walk by the first bound argument, or of all the clauses; it is an `Err` if there may be a better one.
    #[inline(always)]
    pub(super) fn evident_walk(&self, probe: &Probe, generation: u64) -> Result<Cursor, Cursor> {
        let all = self.indexes.first().map_or(Run::default(), |index| index.unkeyed);
        let all = Cursor { index: 0, runs: [all, Run::default()], generation };
        let Some(&(position, key)) = probe.keys().first().filter(|_| self.len() > UNINDEXED_CLAUSES) else {
            return Ok(all);
        };
        let found = self.start(Keying::Argument(position), key, generation).ok_or(all)?;
        let is_only_key = probe.keys().len() == 1 && !key.is(Tag::Header);
        if is_only_key || found.count() <= GOOD_COUNT { Ok(found) } else { Err(found) }
    }

    /// Betters a walk with the index that offers this very call the fewest clauses. A new one is made once looking
    /// through clauses has cost about as much as making it would. `probe` is that of `args`, which are among `terms`.
    #[inline(never)]
    pub(super) fn best_walk(
        &mut self,
        terms: &impl Terms<Home = OnHeap>,
        args: &[Cell],
        probe: &Probe,
        mut best: Cursor,
    ) -> Cursor {
        let bit = |&(position, _): &(usize, Key)| 1_u32.checked_shl(position as u32).unwrap_or(0);
        let bound: u32 = probe.keys().iter().map(bit).sum();
        let compound: u32 = probe.keys().iter().filter(|(_, key)| key.is(Tag::Header)).map(bit).sum();
        let parts = |(positions, subterms): (u32, u32)| {
            let roots = || members(positions).map(|position| args[position]);
            let (key, subterms) = joint_key(terms, roots(), subterms);
            (subterms > 1).then_some((Keying::Parts { positions, subterms }, key))
        };
        loop {
            let mut single = probe.keys().iter().map(|&(position, key)| (Keying::Argument(position), key));
            let together = std::iter::once((bound, (1 << bound.count_ones()) - 1)).filter_map(parts);
            let insides =
                members(compound).map(|position| 1 << position).chain((compound != 0).then_some(bound));
            let insides = insides.filter_map(|positions| parts((positions, u32::MAX)));
            let mut missing = None;
            for (keying, key) in single.next().into_iter().chain(together).chain(single).chain(insides) {
                match self.start(keying, key, best.generation) {
                    Some(found) if found.count() <= GOOD_COUNT => return found,
                    Some(found) if found.count() < best.count() => best = found,
                    Some(_) => {}
                    None => missing = missing.or(Some(keying)),
                }
            }
            let Some(keying) = missing.filter(|_| self.indexes.len() < MAX_INDEXES) else { return best };
            self.waste += 8 * best.count() as usize;
            if self.waste < self.rows.len() {
                return best;
            }
            self.waste = 0;
            self.add_index(keying);
        }
    }

    /// Which of its runs has a walk's next clause.
    #[inline(always)]
    fn leading_side(&self, cursor: &Cursor) -> Option<usize> {
        let order = |run: Run| self.rows[self.indexes[cursor.index as usize].slot(run.start) as usize].order;
        match cursor.runs {
            [keyed, Run { count: 0, .. }] => (keyed.count > 0).then_some(0),
            [keyed, unkeyed] => Some(usize::from(keyed.count == 0 || order(unkeyed) < order(keyed))),
        }
    }

    pub(super) fn next_slot(&self, cursor: &Cursor) -> Option<u32> {
        let side = self.leading_side(cursor)?;
        Some(self.indexes[cursor.index as usize].slot(cursor.runs[side].start))
    }

    /// Moves `cursor` to the next clause that it sees and `probe` admits, and past that if it `takes` it. It counts
    /// in `passed` the others that it meets.
    #[inline(always)]
    pub fn seek(
        &mut self,
        cursor: &mut Cursor,
        probe: &Probe,
        takes: bool,
        passed: &mut usize,
    ) -> Option<u32> {
        loop {
            let run = match self.leading_side(cursor)? {
                0 => &mut cursor.runs[0],
                _ => &mut cursor.runs[1],
            };
            let slot = self.indexes[cursor.index as usize].slot(run.start);
            let is_gone = self.has_erased() && self.rows[slot as usize].erased_in <= cursor.generation;
            if !is_gone && probe.admits(self.keys(slot)) {
                run.advance(takes.into());
                return Some(slot);
            }
            *passed += 1;
            if is_gone && self.last_erasure <= cursor.generation {
                *run = self.indexes[cursor.index as usize].past_erased(&self.rows, *run);
            } else {
                run.advance(1);
            }
        }
    }
}
