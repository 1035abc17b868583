//! Unification, of terms of any depth, cyclic ones too.

use super::heap::Heap;
use crate::term::{CELL_BYTES, Cell, Functor, Revisits, Tag, Terms, names};

/// Pairs of arguments still to unify: two addresses and a count.
type Run = (usize, usize, usize);

/// Terms are mostly shallow, so this many runs wait with no allocation.
const NEAR_RUNS: usize = 8;

impl Heap {
    #[inline(always)]
    pub fn unify(&mut self, left: Cell, right: Cell) -> bool {
        let (left, right) = (self.deref(left), self.deref(right));
        self.unify_simply(left, right).unwrap_or_else(|| self.unify_deeply(left, right))
    }

    /// Unifies `term` with an atom or a small integer.
    #[inline(always)]
    pub fn unify_constant(&mut self, term: Cell, constant: Cell) -> bool {
        let term = self.deref(term);
        if term.is_var() {
            self.bind_any(term, constant);
            return true;
        }
        term == constant
    }

    /// Binds an unbound variable, attributed or not, to a term that is no variable.
    #[inline(always)]
    pub fn bind_any(&mut self, var: Cell, value: Cell) {
        if var.is(Tag::Ref) { self.bind(var, value) } else { self.bind_attributed(var, value) }
    }

    /// Settles the dereferenced pairs that need no look inside a term.
    #[inline(always)]
    fn unify_simply(&mut self, left: Cell, right: Cell) -> Option<bool> {
        if left == right {
            return Some(true);
        }
        // The younger variable is bound, so that variables keep their order.
        if left.is(Tag::Ref) && !(right.is(Tag::Ref) && right.bits() > left.bits()) {
            self.bind(left, right);
        } else if right.is(Tag::Ref) {
            self.bind(right, left);
        } else {
            return (!left.has_address() && !right.has_address()).then_some(false);
        }
        Some(true)
    }

    #[cold]
    #[inline(never)]
    fn bind_attributed(&mut self, var: Cell, value: Cell) {
        let attributes = self.fetch(var.address() + CELL_BYTES);
        self.assign(var.address(), value);
        let goal = self.push([Functor::new(names::BOUND, 2).header(), attributes, value]);
        self.schedule(Cell::pointer(Tag::Struct, goal));
    }

    #[inline(never)]
    fn unify_deeply(&mut self, mut left: Cell, mut right: Cell) -> bool {
        let mut revisits = Revisits::default();
        let (mut near, mut near_count) = ([(0, 0, 0); NEAR_RUNS], 0);
        let mut far: Vec<Run> = Vec::new();
        let mut run: Run = (0, 0, 0);
        loop {
            let (left_address, right_address) = (left.address(), right.address());
            let inner = match (left.tag(), right.tag()) {
                (Tag::List, Tag::List) => (left_address, right_address, 2),
                (Tag::Struct, Tag::Struct) => {
                    let header = self.fetch(left_address);
                    if header != self.fetch(right_address) {
                        return false;
                    }
                    (left_address + CELL_BYTES, right_address + CELL_BYTES, header.as_functor().arity())
                }
                _ if self.unify_rarely(left, right) => (0, 0, 0),
                _ => return false,
            };
            if inner.2 > 0 && !revisits.seen((left, right)) {
                match near.get_mut(near_count) {
                    _ if run.2 == 0 => {}
                    Some(vacant) => (*vacant, near_count) = (run, near_count + 1),
                    None => far.push(run),
                }
                run = inner;
            }
            loop {
                if run.2 == 0 {
                    if near_count == 0 {
                        return true;
                    }
                    run = far.pop().unwrap_or_else(|| {
                        near_count -= 1;
                        near[near_count % NEAR_RUNS]
                    });
                }
                (left, right) = (self.deref(self.fetch(run.0)), self.deref(self.fetch(run.1)));
                run = (run.0 + CELL_BYTES, run.1 + CELL_BYTES, run.2 - 1);
                match self.unify_simply(left, right) {
                    Some(true) => {}
                    Some(false) => return false,
                    None => break,
                }
            }
        }
    }

    /// Attributed variables, boxed numbers, and terms of different kinds.
    fn unify_rarely(&mut self, left: Cell, right: Cell) -> bool {
        if left.is_var() && !(right.is_var() && right.bits() > left.bits()) {
            self.bind_attributed(left, right);
        } else if right.is_var() {
            self.bind_attributed(right, left);
        } else {
            let word = |number: Cell, index: usize| self.fetch(number.address() + index * CELL_BYTES);
            return left.is(Tag::Boxed)
                && right.is(Tag::Boxed)
                && (0..=word(left, 0).raw_words()).all(|index| word(left, index) == word(right, index));
        }
        true
    }
}
