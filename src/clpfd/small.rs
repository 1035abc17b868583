//! Domains whose bounds fit in a cell, read and narrowed with machine words.
//!
//! Such a domain has its holes as bits if it spans at most [`MAX_WORDS`] words: a tuple of the value of the first
//! bit, and then the words. The bits outside its bounds mean nothing, so a bound moves without touching them.

use super::bound::{Bound, Range};
use super::solver::{Solver, Step};
use super::variable::{Event, HIGH, HOLES, LOW};
use crate::term::{Cell, Functor, Tag, Terms, names};

/// How many bits of a small integer are used.
pub(super) const WORD: i64 = 60;
pub(super) const FULL: u64 = (1 << WORD) - 1;
pub(super) const MAX_WORDS: usize = 16;

/// An integer or a variable, as it was when it was read.
#[derive(Clone, Copy)]
pub(super) struct Small {
    pub term: Cell,
    state: Cell,
    pub low: i64,
    pub high: i64,
    holes: Cell,
}

impl Small {
    /// Whether it can be read and written as bits.
    #[inline(always)]
    pub fn is_narrow(&self) -> bool {
        !self.holes.is(Tag::List) && (0..WORD * MAX_WORDS as i64).contains(&(self.high - self.low))
    }

    #[inline(always)]
    pub fn is_interval(&self) -> bool {
        self.holes == Cell::NIL
    }

    /// Where each of the words of a narrow one starts.
    #[inline(always)]
    pub fn starts(&self) -> impl DoubleEndedIterator<Item = i64> + use<> {
        let low = self.low;
        (0..=(self.high - low) / WORD).map(move |word| low + word * WORD)
    }
}

/// The bits from `first` to `last`, either of which may lie outside a word.
#[inline(always)]
pub(super) fn between(first: i64, last: i64) -> u64 {
    if last < 0 || first >= WORD { 0 } else { FULL << first.max(0) & FULL >> (WORD - 1 - last).max(0) }
}

/// The places of the bits that are set, lowest first.
#[inline(always)]
pub(super) fn places(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(lowest as usize)
    })
}

impl Solver<'_> {
    #[inline(always)]
    pub fn small(&self, term: Cell) -> Option<Small> {
        let term = self.machine.deref(term);
        match term.as_int() {
            Some(value) => Some(Small { term, state: Cell::NIL, low: value, high: value, holes: Cell::NIL }),
            None => self.small_of(term, self.state(term)?),
        }
    }

    #[inline(always)]
    pub fn small_of(&self, term: Cell, state: Cell) -> Option<Small> {
        let [low, high, holes] = self.machine.stored_fields(state)?;
        Some(Small { term, state, low: low.as_int()?, high: high.as_int()?, holes })
    }

    pub fn narrow_domain(&self, term: Cell) -> Option<Small> {
        self.small(term).filter(Small::is_narrow)
    }

    /// Which word of a set of bits has `value`, and which bit.
    #[inline(always)]
    fn locate_bit(&self, bits: Cell, value: i64) -> (i64, i64) {
        match value - self.field(bits, 0).int_value() {
            offset @ 0..WORD => (0, offset),
            offset => (offset.div_euclid(WORD), offset.rem_euclid(WORD)),
        }
    }

    #[inline(always)]
    fn word(&self, bits: Cell, index: i64) -> u64 {
        let word = (0..MAX_WORDS as i64).contains(&index).then(|| self.field(bits, 1 + index as usize));
        word.and_then(Cell::as_int).unwrap_or(0) as u64 & FULL
    }

    /// For each of the values from `from` on, whether it is in a domain that is narrow or an interval.
    #[inline(always)]
    pub fn window(&self, own: &Small, from: i64) -> u64 {
        let within = between(own.low - from, own.high - from);
        if own.is_interval() || within == 0 {
            return within;
        }
        let (index, bit) = self.locate_bit(own.holes, from);
        within & (self.word(own.holes, index) >> bit | self.word(own.holes, index + 1) << (WORD - bit))
    }

    /// The same for the values from `from` down.
    #[inline(always)]
    pub fn window_down(&self, own: &Small, from: i64) -> u64 {
        self.window(own, from - (WORD - 1)).reverse_bits() >> (64 - WORD)
    }

    /// How many values a domain has, unless its holes are not bits.
    #[inline(always)]
    pub fn count(&self, own: &Small) -> Option<i64> {
        if own.is_interval() {
            return Some(own.high - own.low + 1);
        }
        own.is_narrow().then(|| own.starts().map(|from| i64::from(self.window(own, from).count_ones())).sum())
    }

    #[inline(always)]
    pub fn has(&self, own: &Small, value: i64) -> bool {
        if value < own.low || value > own.high || own.is_interval() {
            return (own.low..=own.high).contains(&value);
        }
        if own.holes.is(Tag::List) {
            return self.is_within_edges(own.holes, &Bound::Small(value));
        }
        let (index, bit) = self.locate_bit(own.holes, value);
        self.word(own.holes, index) >> bit & 1 == 1
    }

    /// Keeps the values from `low` to `high`.
    #[inline]
    pub fn narrow(&mut self, own: &Small, low: i64, high: i64) -> Step {
        let mut new = Small { low: low.max(own.low), high: high.min(own.high), ..*own };
        if (new.low, new.high) == (own.low, own.high) {
            return Ok(());
        } else if new.low > new.high {
            return self.refuse(own.term);
        } else if !own.is_interval() {
            if !own.is_narrow() {
                return self.clip_ranges(own.term, &Range::new(Bound::Small(low), Bound::Small(high)));
            }
            let words =
                || new.starts().map(|from| (from, self.window(&new, from))).filter(|word| word.1 != 0);
            let Some((first, last)) = words().next().zip(words().next_back()) else {
                return self.refuse(own.term);
            };
            new.low = first.0 + i64::from(first.1.trailing_zeros());
            new.high = last.0 + i64::from(last.1.ilog2());
        }
        self.replace(own, &new)
    }

    /// Gives a variable a smaller domain, which is not empty.
    #[inline(always)]
    fn replace(&mut self, own: &Small, new: &Small) -> Step {
        if new.low == new.high {
            return self.settle(own.term, own.state, Cell::small(new.low));
        }
        if new.low != own.low {
            self.machine.set_arg(own.state, LOW, Cell::small(new.low));
        }
        if new.high != own.high {
            self.machine.set_arg(own.state, HIGH, Cell::small(new.high));
        }
        if new.holes != own.holes {
            self.machine.set_arg(own.state, HOLES, new.holes);
        }
        self.cells_written += 2;
        self.wake(
            own.state,
            if (new.low, new.high) == (own.low, own.high) { Event::Any } else { Event::Bounds },
        );
        Ok(())
    }

    #[inline(always)]
    pub fn exclude(&mut self, own: &Small, value: i64) -> Step {
        if self.has(own, value) { self.exclude_member(own, value) } else { Ok(()) }
    }

    fn exclude_member(&mut self, own: &Small, value: i64) -> Step {
        if value == own.low || value == own.high {
            return self.narrow(
                own,
                own.low + i64::from(value == own.low),
                own.high - i64::from(value == own.high),
            );
        } else if !own.is_narrow() {
            return self.remove_from_ranges(own.term, &Bound::Small(value));
        } else if own.is_interval() {
            return self.retain(own, |_, from| !between(value - from, value - from));
        }
        let (index, bit) = self.locate_bit(own.holes, value);
        let word = self.word(own.holes, index) & !(1 << bit);
        self.set_field(own.holes, 1 + index as usize, Cell::small(word as i64));
        self.wake(own.state, Event::Any);
        Ok(())
    }

    /// Keeps those values of a narrow domain that `kept` has in its window from each value.
    #[inline]
    pub fn retain(&mut self, own: &Small, kept: impl Fn(&Self, i64) -> u64) -> Step {
        let (mut words, mut count, mut is_changed) = ([0; MAX_WORDS], 0, false);
        for from in own.starts() {
            let old = self.window(own, from);
            words[count] = old & kept(self, from);
            (is_changed, count) = (is_changed || words[count] != old, count + 1);
        }
        if is_changed { self.replace_bits(own, &words[..count]) } else { Ok(()) }
    }

    fn replace_bits(&mut self, own: &Small, words: &[u64]) -> Step {
        let filled = || words.iter().enumerate().filter(|(_, word)| **word != 0);
        let Some((first, last)) = filled().next().zip(filled().next_back()) else {
            return self.refuse(own.term);
        };
        let low = own.low + first.0 as i64 * WORD + i64::from(first.1.trailing_zeros());
        let high = own.low + last.0 as i64 * WORD + i64::from(last.1.ilog2());
        let count: u32 = words.iter().map(|word| word.count_ones()).sum();
        let holes = if i64::from(count) > high - low { Cell::NIL } else { self.bits(own.low, words) };
        self.replace(own, &Small { low, high, holes, ..*own })
    }

    pub fn bits(&mut self, first: i64, words: &[u64]) -> Cell {
        self.cells_written += words.len();
        self.machine.compound_with(Functor::new(names::TUPLE, 1 + words.len()), |index, _| {
            Cell::small(index.checked_sub(1).map_or(first, |index| words[index] as i64))
        })
    }
}
