//! Finding where a cyclic term comes round, so that it can be written as equations.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::term::{Cell, Terms};

/// Compound subterms of `term` such that each of its cycles passes through one. Subterms for which
/// `is_named` holds are not entered. It takes time in proportion to the term's size in memory.
pub fn cycle_points(terms: &impl Terms, term: Cell, is_named: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let root = terms.deref(term);
    let mut points = IndexSet::<Cell, FxBuildHasher>::default();
    let mut is_on_path = FxHashMap::from_iter([(root, true)]);
    let mut path = vec![(root, 0)];
    while let Some((parent, index)) = path.pop() {
        if index == terms.arg_block(parent).1 {
            is_on_path.insert(parent, false);
            continue;
        }
        path.push((parent, index + 1));
        let child = terms.arg(parent, index);
        if child.is_compound() && !is_named(child) {
            match is_on_path.get(&child) {
                Some(true) => drop(points.insert(child)),
                Some(false) => {}
                None => {
                    is_on_path.insert(child, true);
                    path.push((child, 0));
                }
            }
        }
    }
    points.into_iter().collect()
}
