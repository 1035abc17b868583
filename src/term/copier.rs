//! Copying a term from anywhere into a record.

use super::terms::fetch;
use super::{CELL_BYTES, CellMap, Of, RecordBuilder, Revisits, Stored, Tag, Terms};

/// What becomes of attributed variables in a copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attributes {
    Keep,
    Drop,
}

const UNASKED_CELLS: usize = 1 << 15;

/// A run of cells still to copy.
struct Run {
    from: usize,
    to: usize,
    count: usize,
}

/// Reusable room for copying. Variants give equal cells, unless they are large and share subterms.
#[derive(Default)]
pub struct Copier {
    /// By the bits of the original.
    copies: CellMap<Stored>,
    waiting: Vec<Run>,
}

impl Copier {
    /// Copies `term` with fresh variables, and stores the copy in the cell of `into` at `slot`.
    /// Cycles are kept, and so is sharing wherever unfolding would be costly.
    /// `gives_up` is asked now and then in a large term, with the bytes so far. After a yes, the result is false and
    /// `into` is of no use.
    pub fn copy<T: Terms>(
        &mut self,
        source: &T,
        term: Of<T>,
        attributes: Attributes,
        into: &mut RecordBuilder,
        slot: usize,
        gives_up: &dyn Fn(usize) -> bool,
    ) -> bool {
        let term = source.deref(term);
        if let Some(constant) = term.as_constant() {
            into.set(slot, constant);
            return true;
        }
        let start = into.cells.len();
        // The commonest answer to collect is a few constants, which need no bookkeeping.
        if term.is(Tag::Struct)
            && let (from, count @ ..=8) = source.arg_block(term)
            && (0..count).all(|index| !source.deref(fetch(source, from + index * CELL_BYTES)).has_address())
        {
            let (copy, _) = copy_outermost(source, term, attributes, into, slot);
            into.set(slot, copy);
            source.charge(count);
            return true;
        }
        let outcome =
            self.attempt::<T, false>(source, term, attributes, into, slot, gives_up).or_else(|| {
                into.cells.truncate(start);
                self.attempt::<T, true>(source, term, attributes, into, slot, gives_up)
            });
        source.charge(into.cells.len() - start);
        if self.copies.count() > 1024 || self.waiting.capacity() > 1024 {
            *self = Copier::default();
        }
        outcome == Some(true)
    }

    /// Whether the copy is whole. Without `SHARE`, it is `None` on finding that some subterm has been copied before.
    fn attempt<T: Terms, const SHARE: bool>(
        &mut self,
        source: &T,
        mut term: Of<T>,
        attributes: Attributes,
        into: &mut RecordBuilder,
        mut slot: usize,
        gives_up: &dyn Fn(usize) -> bool,
    ) -> Option<bool> {
        self.copies.clear();
        self.waiting.clear();
        let mut revisits = Revisits::default();
        let (mut run, mut next_question) =
            (Run { from: 0, to: 0, count: 0 }, into.cells.len() + UNASKED_CELLS);
        loop {
            let remembered = term.is_var() || SHARE && term.has_address();
            if let Some(constant) = term.as_constant() {
                into.set(slot, constant);
            } else if remembered && let Some(&mut copy) = self.copies.get(term.bits()) {
                into.set(slot, copy);
            } else {
                if !remembered && revisits.seen(term.bits()) {
                    return None;
                }
                let (copy, inner) = copy_outermost(source, term, attributes, into, slot);
                // A large piece counts as many visits, so that its repeats are noticed as early.
                let pieces = (into.next_address() - copy.address()) / (16 * CELL_BYTES);
                if pieces > 0
                    && !remembered
                    && (1..=pieces).any(|piece| revisits.seen(term.bits() ^ (piece as u64) << 48))
                {
                    return None;
                }
                if into.cells.len() > next_question {
                    next_question = into.cells.len() + UNASKED_CELLS;
                    if gives_up(into.next_address()) {
                        return Some(false);
                    }
                }
                into.set(slot, copy);
                if remembered {
                    self.copies.insert(term.bits(), copy);
                }
                if inner.count > 0 {
                    let outer = std::mem::replace(&mut run, inner);
                    if outer.count > 0 {
                        self.waiting.push(outer);
                    }
                }
            }
            if run.count == 0 {
                let Some(resumed) = self.waiting.pop() else { return Some(true) };
                run = resumed;
            }
            (term, slot) = (source.deref(fetch(source, run.from)), run.to);
            run = Run { from: run.from + CELL_BYTES, to: run.to + CELL_BYTES, count: run.count - 1 };
        }
    }
}

/// Copies the outermost layer of a term that has an address; the run is what that layer holds.
#[inline(always)]
fn copy_outermost<T: Terms>(
    source: &T,
    term: Of<T>,
    attributes: Attributes,
    into: &mut RecordBuilder,
    slot: usize,
) -> (Stored, Run) {
    let copy = Stored::from_bits(into.next_address() as u64 + u64::from(term.tag_number()));
    let word = |address| Stored::from_bits(fetch(source, address).bits());
    let (from, count) = match term.tag() {
        _ if term.is(Tag::Struct) => {
            into.cells.push(word(term.address()));
            source.arg_block(term)
        }
        _ if term.is(Tag::List) => (term.address(), 2),
        Tag::Boxed => {
            let words = 0..=fetch(source, term.address()).raw_words();
            into.cells.extend(words.map(|index| word(term.address() + index * CELL_BYTES)));
            (0, 0)
        }
        Tag::Attributed if attributes == Attributes::Keep => {
            into.cells.push(copy);
            (term.address() + CELL_BYTES, 1)
        }
        _ => return (Stored::pointer(Tag::Ref, slot), Run { from: 0, to: 0, count: 0 }),
    };
    // Constants are done with at once: the run is from the first argument that is none to the last.
    let (to, mut start, mut end) = (into.next_address(), count, 0);
    into.cells.extend((0..count).map(|index| {
        let arg = source.deref(fetch(source, from + index * CELL_BYTES));
        if arg.has_address() {
            (start, end) = (start.min(index), index + 1);
        }
        Stored::from_bits(arg.bits())
    }));
    (
        copy,
        Run {
            from: from + start * CELL_BYTES,
            to: to + start * CELL_BYTES,
            count: end.saturating_sub(start),
        },
    )
}
