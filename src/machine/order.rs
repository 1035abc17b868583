//! The standard order of terms, and variants.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::Machine;
use crate::compile::Comparison;
use crate::term::{Atom, CELL_BYTES, Cell, Number, Revisits, Tag, Terms};

const BRIEF_STEPS: u32 = 64;

impl Machine {
    /// Variables, then numbers, strings, atoms and compound terms.
    #[inline]
    pub fn compare(&self, left: Cell, right: Cell) -> Ordering {
        let (left, right) = (self.deref(left), self.deref(right));
        match (left.as_int(), right.as_int()) {
            (Some(left), Some(right)) => left.cmp(&right),
            _ if left == right => Ordering::Equal,
            _ => self.compare_unequal(left, right),
        }
    }

    #[inline(never)]
    fn compare_unequal(&self, left: Cell, right: Cell) -> Ordering {
        self.compare_briefly(left, right, &mut { BRIEF_STEPS })
            .unwrap_or_else(|| self.compare_at_length(left, right))
    }

    /// Compares small terms with no bookkeeping; `None` once it has opened `steps` pairs, which also bounds its
    /// recursion.
    #[inline(always)]
    fn compare_briefly(&self, mut left: Cell, mut right: Cell, steps: &mut u32) -> Option<Ordering> {
        'pair: loop {
            let are_alike = left.tag() == right.tag()
                && (left.is(Tag::List)
                    || left.is(Tag::Struct) && self.fetch(left.address()) == self.fetch(right.address()));
            if !are_alike {
                return Some(self.compare_leaves(left, right));
            }
            let mut pairs = self.args(left).zip(self.args(right));
            *steps = steps.checked_sub(1).filter(|_| pairs.len() <= BRIEF_STEPS as usize)?;
            while let Some(pair) = pairs.next() {
                (left, right) = pair;
                let order = match left.is_compound() {
                    _ if left == right => continue,
                    false => self.compare_leaves(left, right),
                    true if pairs.len() == 0 => continue 'pair,
                    true => self.compare_nested(left, right, steps)?,
                };
                if order.is_ne() {
                    return Some(order);
                }
            }
            return Some(Ordering::Equal);
        }
    }

    #[inline(never)]
    fn compare_nested(&self, left: Cell, right: Cell, steps: &mut u32) -> Option<Ordering> {
        self.compare_briefly(left, right, steps)
    }

    /// The commonest cases of [`Machine::compare_outermost`].
    #[inline(always)]
    fn compare_leaves(&self, left: Cell, right: Cell) -> Ordering {
        if let (Some(left), Some(right)) = (left.as_int(), right.as_int()) {
            return left.cmp(&right);
        }
        match (left.as_atom(), right.as_atom()) {
            (Some(one), Some(other)) if left != Cell::NIL && right != Cell::NIL => {
                self.compare_texts(one, other)
            }
            _ => self.compare_outermost(left, right),
        }
    }

    #[inline(always)]
    fn compare_texts(&self, left: Atom, right: Atom) -> Ordering {
        self.atoms.prefix(left).cmp(&self.atoms.prefix(right)).then_with(|| {
            self.charge(self.atoms.name(left).len() / 64);
            self.atoms.name(left).cmp(self.atoms.name(right))
        })
    }

    #[inline(never)]
    fn compare_at_length(&self, left: Cell, right: Cell) -> Ordering {
        self.first_difference(left, right, |left, right| match (left.tag(), right.tag()) {
            _ if left == right => None,
            (Tag::Int, Tag::Int) => Some(left.int_value().cmp(&right.int_value())),
            (Tag::List, Tag::List) => Some(Ordering::Equal),
            (Tag::Struct, Tag::Struct) if self.fetch(left.address()) == self.fetch(right.address()) => {
                Some(Ordering::Equal)
            }
            _ => Some(self.compare_outermost(left, right)),
        })
    }

    #[inline(always)]
    pub(super) fn is_in_order(&mut self, accept: Comparison, left: Cell, right: Cell) -> bool {
        let (left, right) = (self.deref(left), self.deref(right));
        let asks_identity = accept == Comparison::EQUAL || accept == Comparison::NOT_EQUAL;
        if asks_identity && (left == right || left.is_var() || !left.has_address() || !right.has_address()) {
            return (left == right) == (accept == Comparison::EQUAL);
        }
        self.is_in_order_slowly(accept, left, right)
    }

    #[inline(never)]
    fn is_in_order_slowly(&mut self, accept: Comparison, left: Cell, right: Cell) -> bool {
        let order = self.compare(left, right);
        self.heap.note_work(0);
        accept.accepts(Some(order))
    }

    /// Whether two terms are the same but for the names of their variables, whose attributes count.
    pub fn is_variant(&self, left: Cell, right: Cell) -> bool {
        let (mut forward, mut backward) =
            (FxHashMap::<Cell, Cell>::default(), FxHashMap::<Cell, Cell>::default());
        let (mut next, mut attributes) = (Some((self.deref(left), self.deref(right))), Vec::new());
        while let Some((left, right)) = next.take().or_else(|| attributes.pop()) {
            let difference = self.first_difference(left, right, |left, right| {
                if !left.is_var() || !right.is_var() {
                    return Some(self.compare_outermost(left, right));
                }
                if left.tag() != right.tag() || left.is(Tag::Attributed) && !forward.contains_key(&left) {
                    attributes.push((self.attributes(left), self.attributes(right)));
                }
                let paired = *forward.entry(left).or_insert(right) == right
                    && *backward.entry(right).or_insert(left) == left;
                Some(if paired { Ordering::Equal } else { Ordering::Less })
            });
            if difference.is_ne() {
                return false;
            }
        }
        true
    }

    /// Walks two terms side by side. `judge` orders a pair by its outermost layer, or passes over it whole.
    #[inline]
    fn first_difference(
        &self,
        mut left: Cell,
        mut right: Cell,
        mut judge: impl FnMut(Cell, Cell) -> Option<Ordering>,
    ) -> Ordering {
        let mut revisits = Revisits::default();
        let mut waiting: Vec<(usize, usize, usize)> = Vec::new();
        let mut run = (0, 0, 0);
        loop {
            self.charge(1);
            match judge(left, right) {
                Some(Ordering::Equal) if left.is_compound() && !revisits.seen((left, right)) => {
                    let (first, arity) = self.arg_block(left);
                    if arity > 0 {
                        let outer = std::mem::replace(&mut run, (first, self.arg_block(right).0, arity));
                        waiting.extend((outer.2 > 0).then_some(outer));
                    }
                }
                Some(Ordering::Equal) | None => {}
                Some(order) => return order,
            }
            if run.2 == 0 {
                let Some(resumed) = waiting.pop() else { return Ordering::Equal };
                run = resumed;
            }
            (left, right) = (self.deref(self.fetch(run.0)), self.deref(self.fetch(run.1)));
            run = (run.0 + CELL_BYTES, run.1 + CELL_BYTES, run.2 - 1);
        }
    }

    #[inline(never)]
    fn compare_outermost(&self, left: Cell, right: Cell) -> Ordering {
        let rank = |term: Cell| match term.tag() {
            Tag::Int | Tag::Boxed => 1,
            Tag::Atom if self.is_atom(term) => 4,
            Tag::Atom if term == Cell::NIL => 3,
            Tag::Atom => 2,
            Tag::Struct | Tag::List => 5,
            _ => 0,
        };
        let by_name = |left, right| match left == right {
            true => Ordering::Equal,
            false => self.compare_texts(left, right).then(left.cmp(&right)),
        };
        rank(left).cmp(&rank(right)).then_with(|| {
            if let (Some(left), Some(right)) = (left.as_int(), right.as_int()) {
                left.cmp(&right)
            } else if let (Some(left), Some(right)) = (left.held_atom(), right.held_atom()) {
                by_name(left, right)
            } else if let (Some(left), Some(right)) = (self.functor(left), self.functor(right)) {
                left.arity().cmp(&right.arity()).then_with(|| by_name(left.name(), right.name()))
            } else if let (Some(left), Some(right)) = (self.as_number(left), self.as_number(right)) {
                self.compare_numbers(&left, &right)
            } else {
                left.address().cmp(&right.address())
            }
        })
    }

    /// By value, and a float first among equals. In ISO Prolog every float comes before every integer.
    fn compare_numbers(&self, left: &Number, right: &Number) -> Ordering {
        let is_nan = |number: &Number| matches!(number, Number::Float(value) if value.is_nan());
        let is_exact = |number: &Number| !matches!(number, Number::Float(_));
        let by_type = is_exact(left).cmp(&is_exact(right));
        match (left, right) {
            _ if is_nan(left) != is_nan(right) => is_nan(right).cmp(&is_nan(left)),
            (Number::Float(left), Number::Float(right)) => left.total_cmp(right),
            _ if self.is_iso() && by_type.is_ne() => by_type,
            _ => left.compare_exactly(right).unwrap_or(Ordering::Equal).then(by_type),
        }
    }
}
