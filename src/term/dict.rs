//! The layout of a dict: a compound term with a tag, and then each value before its key, in the order of the keys.
//!
//! A program can build any term of that name, so nothing but the order of results may rest on the order of keys.

use std::cmp::Ordering;

use super::{AtomTable, Home, Of, Tagged, Terms, names};

/// A key is an atom or a small integer.
pub fn is_key<H: Home>(term: Tagged<H>) -> bool {
    term.as_atom().is_some() || term.as_int().is_some()
}

/// The standard order, of two keys.
pub fn compare_keys<H: Home>(atoms: &AtomTable, left: Tagged<H>, right: Tagged<H>) -> Ordering {
    let rank =
        |key: Tagged<H>| (key.as_atom().map(|atom| (atom != names::NIL, atoms.name(atom))), key.as_int());
    rank(left).cmp(&rank(right))
}

/// The number of its keys, if `term` is a dict.
#[inline]
pub fn size<T: Terms>(terms: &T, term: Of<T>) -> Option<usize> {
    let (name, arity) = terms.functor(term)?.parts();
    (name == names::DICT && arity % 2 == 1).then_some(arity / 2)
}

/// Where a dict has the value of its pair with this number, from 0, among its arguments.
pub fn value_index(pair: usize) -> usize {
    2 * pair + 1
}

/// A key and its value.
pub fn pair<T: Terms>(terms: &T, dict: Of<T>, number: usize) -> [Of<T>; 2] {
    [terms.arg(dict, value_index(number) + 1), terms.arg(dict, value_index(number))]
}

pub fn pairs<T: Terms>(terms: &T, dict: Of<T>) -> impl Iterator<Item = [Of<T>; 2]> {
    (0..terms.arity(dict) / 2).map(move |number| pair(terms, dict, number))
}

/// Sorts items by their keys. The error is the later of two that have the same.
pub fn sort<H: Home, I: Copy>(
    atoms: &AtomTable,
    items: &mut [I],
    key: impl Fn(&I) -> Tagged<H>,
) -> Result<(), I> {
    items.sort_by(|left, right| compare_keys(atoms, key(left), key(right)));
    items.windows(2).find(|both| key(&both[0]) == key(&both[1])).map_or(Ok(()), |both| Err(both[1]))
}
