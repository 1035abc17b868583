//! Reading terms, wherever their cells live: on the heap or in a record.
#![allow(unsafe_code)]

use std::hash::BuildHasher;

use super::{Atom, CELL_BYTES, CellMap, Functor, Home, Key, Landmark, Number, Revisits, Tag, Tagged, names};

/// The outermost layer of a term.
#[derive(Clone, Debug, PartialEq)]
pub enum View<H> {
    /// An unbound variable, attributed or not; the cell is its identity.
    Var(Tagged<H>),
    Atom(Atom),
    String(Atom),
    Number(Number),
    /// A structure or a list cell; `Terms::arg` gives its arguments.
    Compound(Functor),
}

/// What follows the last element of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListEnd<H> {
    Nil,
    /// The unbound tail of a partial list.
    Open(Tagged<H>),
    /// Any other tail, or a cycle.
    Improper,
}

/// A term of the place `T`.
pub type Of<T> = Tagged<<T as Terms>::Home>;

#[inline(always)]
pub(super) fn fetch<T: Terms + ?Sized>(terms: &T, address: usize) -> Of<T> {
    // SAFETY: `term/` only passes the address of a part of a term that it was given for `terms`, having looked
    // at that term's tag and its arity.
    unsafe { terms.cell_at(address) }
}

/// A place where cells live. Every method takes any term, and returns terms dereferenced.
///
/// The hot ones test tags in turn, likeliest first: a `match` on the tag would become an indirect jump.
pub trait Terms {
    type Home: Home;

    /// The cell stored at `address`.
    ///
    /// # Safety
    /// The address must be that of a part of a term of this same place.
    unsafe fn cell_at(&self, address: usize) -> Of<Self>;

    /// Notes work of about so many cells, so that the limits are looked at in time.
    #[inline(always)]
    fn charge(&self, _steps: usize) {}

    /// Shows `read` the raw words of a dereferenced boxed number.
    fn with_raw_words<T>(&self, boxed: Of<Self>, read: impl FnOnce(&[u64]) -> T) -> T {
        assert!(boxed.is(Tag::Boxed));
        let word = |index| fetch(self, boxed.address() + index * CELL_BYTES);
        read(&(1..=word(0).raw_words()).map(|index| word(index).bits()).collect::<Vec<u64>>())
    }

    /// Follows bindings to a value or an unbound variable.
    #[inline(always)]
    fn deref(&self, mut term: Of<Self>) -> Of<Self> {
        while term.is_var() {
            let next = fetch(self, term.address());
            if next == term {
                break;
            }
            term = next;
        }
        term
    }

    #[inline]
    fn view(&self, term: Of<Self>) -> View<Self::Home> {
        let term = self.deref(term);
        match term.tag() {
            Tag::Ref | Tag::Attributed | Tag::Header => View::Var(term),
            Tag::Struct => View::Compound(fetch(self, term.address()).as_functor()),
            Tag::List => View::Compound(Functor::CONS),
            Tag::Int => View::Number(Number::Int(term.int_value())),
            Tag::Boxed => View::Number(unbox(self, term)),
            Tag::Atom => term.as_atom().map_or(View::String(term.text_atom()), View::Atom),
        }
    }

    /// The functor of a compound term, or an atom's with arity 0.
    #[inline(always)]
    fn functor(&self, term: Of<Self>) -> Option<Functor> {
        let term = self.deref(term);
        match term {
            _ if term.is(Tag::Struct) => Some(fetch(self, term.address()).as_functor()),
            _ if term.is(Tag::List) => Some(Functor::CONS),
            _ => term.as_atom().map(|name| Functor::new(name, 0)),
        }
    }

    #[inline]
    fn as_number(&self, term: Of<Self>) -> Option<Number> {
        let term = self.deref(term);
        term.as_int().map(Number::Int).or_else(|| term.is(Tag::Boxed).then(|| unbox(self, term)))
    }

    #[inline(always)]
    fn as_float(&self, term: Of<Self>) -> Option<f64> {
        let term = self.deref(term);
        let is_float = term.is(Tag::Boxed) && fetch(self, term.address()) == Tagged::FLOAT_HEADER;
        is_float.then(|| f64::from_bits(fetch(self, term.address() + CELL_BYTES).bits()))
    }

    /// Whether `term` is an integer of either size.
    #[inline]
    fn is_integer(&self, term: Of<Self>) -> bool {
        let term = self.deref(term);
        term.is(Tag::Int) || term.is(Tag::Boxed) && fetch(self, term.address()).heads_integer()
    }

    /// The address of a term's first argument, and their number: none unless it is compound.
    #[inline(always)]
    fn arg_block(&self, term: Of<Self>) -> (usize, usize) {
        let term = self.deref(term);
        match term {
            _ if term.is(Tag::Struct) => {
                (term.address() + CELL_BYTES, fetch(self, term.address()).as_functor().arity())
            }
            _ if term.is(Tag::List) => (term.address(), 2),
            _ => (0, 0),
        }
    }

    /// The number of a term's arguments.
    #[inline(always)]
    fn arity(&self, term: Of<Self>) -> usize {
        self.arg_block(term).1
    }

    /// The argument at `index` of a dereferenced structure. A list cell has none.
    #[inline(always)]
    fn field(&self, term: Of<Self>, index: usize) -> Option<Of<Self>> {
        let exists = term.is(Tag::Struct) && index < fetch(self, term.address()).as_functor().arity();
        exists.then(|| self.deref(fetch(self, term.address() + (1 + index) * CELL_BYTES)))
    }

    /// The first arguments of a dereferenced structure that has so many, as they are stored.
    #[inline(always)]
    fn stored_fields<const N: usize>(&self, term: Of<Self>) -> Option<[Of<Self>; N]> {
        let exist = term.is(Tag::Struct) && N <= fetch(self, term.address()).as_functor().arity();
        exist.then(|| std::array::from_fn(|index| fetch(self, term.address() + (1 + index) * CELL_BYTES)))
    }

    /// The argument at `index` as it is stored, not dereferenced.
    #[inline(always)]
    fn stored_arg(&self, term: Of<Self>, index: usize) -> Of<Self> {
        fetch(self, self.arg_address(term, index))
    }

    /// Where the argument at `index`, from 0, is stored. `index` is below the term's arity.
    #[inline(always)]
    fn arg_address(&self, term: Of<Self>, index: usize) -> usize {
        let (first, arity) = self.arg_block(term);
        assert!(index < arity, "argument index out of range");
        first + index * CELL_BYTES
    }

    /// The argument at `index`, from 0, which is below the term's arity.
    #[inline(always)]
    fn arg(&self, term: Of<Self>, index: usize) -> Of<Self> {
        self.deref(self.stored_arg(term, index))
    }

    #[inline]
    fn args(&self, term: Of<Self>) -> impl DoubleEndedIterator<Item = Of<Self>> + ExactSizeIterator {
        let (first, arity) = self.arg_block(term);
        (0..arity).map(move |index| self.deref(fetch(self, first + index * CELL_BYTES)))
    }

    /// The arguments of `term`, if it is a compound `name/N`.
    #[inline(always)]
    fn as_compound<const N: usize>(&self, term: Of<Self>, name: Atom) -> Option<[Of<Self>; N]> {
        let (term, functor) = (self.deref(term), Functor::new(name, N));
        let first = if term.is(Tag::Struct) && fetch(self, term.address()) == functor.header() {
            term.address() + CELL_BYTES
        } else if functor == Functor::CONS && term.is(Tag::List) {
            term.address()
        } else {
            return None;
        };
        let mut args = [Tagged::NIL; N];
        for (index, arg) in args.iter_mut().enumerate() {
            *arg = self.deref(fetch(self, first + index * CELL_BYTES));
        }
        Some(args)
    }

    /// The head and tail of a list cell.
    #[inline(always)]
    fn as_cons(&self, term: Of<Self>) -> Option<[Of<Self>; 2]> {
        let term = self.deref(term);
        term.is(Tag::List).then(|| [0, CELL_BYTES].map(|at| self.deref(fetch(self, term.address() + at))))
    }

    /// Shows `visit` each element of a list. On a cyclic list it stops within a few rounds.
    #[inline]
    fn walk_list(&self, list: Of<Self>, mut visit: impl FnMut(Of<Self>)) -> ListEnd<Self::Home> {
        let mut rest = self.deref(list);
        let mut landmark = Landmark::at(rest);
        while let Some([head, tail]) = self.as_cons(rest) {
            visit(head);
            rest = tail;
            if landmark.is_reached(tail) {
                break;
            }
        }
        self.charge(landmark.steps);
        match rest {
            _ if rest == Tagged::NIL => ListEnd::Nil,
            _ if rest.is_var() => ListEnd::Open(rest),
            _ => ListEnd::Improper,
        }
    }

    /// Whether `test` holds for some subterm, taken depth first and left to right.
    /// A shared or cyclic subterm may be shown more than once, but not without end.
    #[inline]
    fn any_subterm(&self, term: Of<Self>, mut test: impl FnMut(Of<Self>) -> bool) -> bool {
        let mut revisits = Revisits::default();
        let mut waiting: Vec<(usize, usize)> = Vec::new();
        let (mut term, mut next, mut remaining) = (self.deref(term), 0, 0);
        let mut steps = 0;
        let is_found = loop {
            steps += 1;
            if test(term) {
                break true;
            }
            if term.is_compound() && !revisits.seen(term) {
                if remaining > 0 {
                    waiting.push((next, remaining));
                }
                (next, remaining) = self.arg_block(term);
            }
            if remaining == 0 {
                let Some(resumed) = waiting.pop() else { break false };
                (next, remaining) = resumed;
            }
            term = self.deref(fetch(self, next));
            (next, remaining) = (next + CELL_BYTES, remaining - 1);
        };
        self.charge(steps);
        is_found
    }

    /// The distinct variables of `term`, in order of first appearance.
    fn variables(&self, term: Of<Self>) -> Vec<Of<Self>> {
        self.variables_until(term, || false)
    }

    /// Those that are found before `gives_up`, which is asked at each subterm.
    #[inline]
    fn variables_until(&self, term: Of<Self>, gives_up: impl Fn() -> bool) -> Vec<Of<Self>> {
        let mut found = CellMap::default();
        self.any_subterm(term, |subterm| {
            if subterm.is_var() && found.get(subterm.bits()).is_none() {
                found.insert(subterm.bits(), subterm);
            }
            gives_up()
        });
        found.into_values()
    }

    /// The distinct variables of `term` in order, each with whether writing the term would show it more than once.
    fn repeated_variables(&self, term: Of<Self>) -> Vec<(Of<Self>, bool)> {
        let mut visits = indexmap::IndexMap::<Of<Self>, u8, rustc_hash::FxBuildHasher>::default();
        let mut waiting = if self.is_ground(term) { Vec::new() } else { vec![self.deref(term)] };
        while let Some(next) = waiting.pop() {
            // A second visit is enough to show that the variables below are shared.
            if let count @ 0..2 = visits.entry(next).or_default() {
                *count += 1;
                waiting.extend(self.args(next).rev().filter(|arg| !arg.is_atomic()));
            }
        }
        self.charge(visits.len());
        visits.into_iter().filter(|(cell, _)| cell.is_var()).map(|(var, count)| (var, count > 1)).collect()
    }

    fn is_ground(&self, term: Of<Self>) -> bool {
        !self.any_subterm(term, Tagged::is_var)
    }

    /// What clause indexing knows a term by, unless it is unbound. Terms that unify have equal keys.
    #[inline(always)]
    fn index_key(&self, term: Of<Self>) -> Option<Key> {
        let term = self.deref(term);
        if !term.has_address() {
            term.as_constant()
        } else if term.is_var() {
            None
        } else if term.is(Tag::Struct) {
            Some(fetch(self, term.address()).as_functor().header())
        } else if term.is(Tag::List) {
            Some(Functor::CONS.header())
        } else {
            Some(boxed_key(self, term.address()))
        }
    }

    /// Takes any `Module:` qualifiers off `term`; the innermost replaces `module`.
    #[inline(always)]
    fn strip_module(&self, mut module: Atom, term: Of<Self>) -> (Atom, Of<Self>) {
        let mut term = self.deref(term);
        let mut landmark = Landmark::at(term);
        while let Some([qualifier, rest]) = self.as_compound(term, names::COLON)
            && let Some(name) = qualifier.as_atom()
            && !landmark.is_reached(rest)
        {
            (module, term) = (name, rest);
        }
        (module, term)
    }
}

#[inline(never)]
fn boxed_key(terms: &(impl Terms + ?Sized), address: usize) -> Key {
    let count = fetch(terms, address).raw_words();
    let places = [0, 1, count.div_ceil(2), count.max(2) - 1, count];
    hashed_key(places.map(|index| fetch(terms, address + index * CELL_BYTES).bits()))
}

impl Key {
    /// One index key for two.
    pub fn joined_key(self, next: Key) -> Key {
        hashed_key([self.bits(), next.bits()])
    }
}

/// A key that is no atom, integer or functor.
fn hashed_key<const N: usize>(words: [u64; N]) -> Key {
    Key::from_bits(rustc_hash::FxBuildHasher.hash_one(words) << 3 | Tag::Boxed as u64)
}

fn unbox<T: Terms + ?Sized>(terms: &T, boxed: Of<T>) -> Number {
    let header = fetch(terms, boxed.address());
    if header == Tagged::FLOAT_HEADER {
        return Number::Float(f64::from_bits(fetch(terms, boxed.address() + CELL_BYTES).bits()));
    }
    terms.charge(header.raw_words());
    terms.with_raw_words(boxed, |words| Number::of_box(header, words))
}
