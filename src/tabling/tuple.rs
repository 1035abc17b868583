//! Tuples of terms as runs of cells, which is how goals and answers are kept. Variants give equal cells.
//!
//! A flat tuple has only constants and variables, one cell for each; the empty one is `[]`. Any other is a record
//! of a compound term, whose first cell is a header that holds its length. Either kind can be loaded as it is.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use crate::machine::{Machine, Outcome};
use crate::term::{Attributes, CELL_BYTES, Cell, Functor, RecordBuilder, Stored, Tag, Terms, names};

/// In a wider tuple, finding a variable's first place would take too long.
const MOST_WITH_VARIABLES: usize = 16;
/// The cells before the terms of a tuple that is not flat.
const HEADERS: usize = 2;

#[inline(always)]
pub fn is_flat(cells: &[Stored]) -> bool {
    !cells[0].is(Tag::Header)
}

/// The length of the tuple of `width` terms that `cells` start with.
#[inline(always)]
pub fn length(cells: &[Stored], width: usize) -> usize {
    if is_flat(cells) { width.max(1) } else { cells[0].as_functor().arity() }
}

/// The term at `index`, as an address among the tuple's cells if it has one.
#[inline(always)]
pub fn item(cells: &[Stored], index: usize) -> Stored {
    cells[index + if is_flat(cells) { 0 } else { HEADERS }]
}

#[inline(always)]
pub fn hash(seed: u32, cells: &[Stored]) -> u64 {
    let mut hasher = FxHasher::with_seed(seed as usize);
    cells.iter().for_each(|cell| hasher.write_u64(cell.bits().rotate_right(3) ^ cell.bits() >> 32));
    spread(hasher.finish() as u32)
}

/// Makes `into` the tuple of `values`, which are dereferenced.
#[inline(always)]
pub fn encode(machine: &mut Machine, values: &[Cell], into: &mut RecordBuilder) {
    into.cells.clear();
    for &value in values {
        into.cells.push(match value.as_constant() {
            Some(constant) => constant,
            None if value.is(Tag::Ref) && values.len() <= MOST_WITH_VARIABLES => {
                let first = values.iter().position(|&other| other == value).unwrap_or_default();
                Stored::pointer(Tag::Ref, first * CELL_BYTES)
            }
            None => return encode_deep(machine, values, into),
        });
    }
    if values.is_empty() {
        into.cells.push(Stored::NIL);
    }
}

#[inline(never)]
fn encode_deep(machine: &mut Machine, values: &[Cell], into: &mut RecordBuilder) {
    let whole = machine.compound(names::TUPLE, values);
    into.cells.resize(1, Stored::NIL);
    machine.copy_into(whole, Attributes::Keep, into, 0);
    into.cells[0] = Functor::new(names::NIL, into.cells.len()).header();
    if into.cells.len() > 1024 {
        machine.look_soon();
    }
}

/// Puts in `found` the variables of `values`, whose tuple is `cells`, in an order that all variants share.
#[inline]
pub fn variables(machine: &mut Machine, values: &[Cell], cells: &mut [Stored], found: &mut Vec<Cell>) {
    found.clear();
    let mut mentions = 0;
    Stored::for_each_in(cells, |cell| mentions += usize::from(cell.is_var()));
    if mentions > values.iter().filter(|value| value.is_var()).count() || mentions > MOST_WITH_VARIABLES {
        let whole = machine.compound(names::TUPLE, values);
        *found = machine.variables(whole);
        return;
    }
    for &value in values {
        if value.is_var() && !found.contains(&value) {
            found.push(value);
        }
    }
}

/// Unifies the arguments of `wanted` with the terms of a tuple that is as wide.
#[inline(always)]
pub fn unify(machine: &mut Machine, wanted: Cell, cells: &[Stored]) -> Outcome {
    let mut copy = None;
    for index in 0..machine.arity(wanted) {
        let (target, item) = (machine.stored_arg(wanted, index), item(cells, index));
        let unifies = match item.as_constant() {
            Some(constant) => machine.unify_constant(target, constant),
            None => {
                let value = copy.get_or_insert_with(|| machine.load_cells(cells)).term(item);
                machine.unify(target, value)?
            }
        };
        if !unifies {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Copies the terms of a tuple to the heap, dereferenced.
#[inline]
pub fn load(machine: &mut Machine, cells: &[Stored], width: usize, into: &mut Vec<Cell>) {
    let copy = machine.load_cells(cells);
    into.clear();
    into.extend((0..width).map(|index| machine.deref(copy.term(item(cells, index)))));
}

/// Widens a stored hash for a `HashTable`, which uses both the low bits and the high ones.
pub(super) fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
