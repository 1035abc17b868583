//! Comparing terms in the standard order, and sorting.

use super::dicts::{missing_key, value_index};
use super::sorting::{Item, sort_items};
use crate::machine::{Builtin, Machine, Outcome, det};
use crate::term::{Cell, Fault, Terms, dict, names};

pub(super) const ORDER: &[Builtin] = &[
    det!(
        "==" / 2,
        |machine, [left, right]| Ok(machine.compare(left, right).is_eq()),
        "==(@Left, @Right): The two terms are identical."
    ),
    det!(
        "\\==" / 2,
        |machine, [left, right]| Ok(machine.compare(left, right).is_ne()),
        "\\==(@Left, @Right): The two terms are not identical."
    ),
    det!(
        "@<" / 2,
        |machine, [left, right]| Ok(machine.compare(left, right).is_lt()),
        "@<(@Left, @Right): Left comes first in the standard order."
    ),
    det!(
        "@>" / 2,
        |machine, [left, right]| Ok(machine.compare(left, right).is_gt()),
        "@>(@Left, @Right): Right comes first in the standard order."
    ),
    det!(
        "@=<" / 2,
        |machine, [left, right]| Ok(machine.compare(left, right).is_le()),
        "@=<(@Left, @Right): Left comes first, or they are identical."
    ),
    det!(
        "@>=" / 2,
        |machine, [left, right]| Ok(machine.compare(left, right).is_ge()),
        "@>=(@Left, @Right): Right comes first, or they are identical."
    ),
    det!(
        "=@=" / 2,
        |machine, [left, right]| Ok(machine.is_variant(left, right)),
        "=@=(@Left, @Right): The terms differ only in the names of their variables."
    ),
    det!(
        "\\=@=" / 2,
        |machine, [left, right]| Ok(!machine.is_variant(left, right)),
        "\\=@=(@Left, @Right): The terms are not variants."
    ),
    det!(
        "compare" / 3,
        compare,
        "compare(?Order, @Left, @Right): Order is <, = or >: variables, numbers, strings, atoms, then compound terms."
    ),
    det!(
        "sort" / 2,
        |machine, [list, sorted]| sort(machine, list, sorted, Sorting::SET, |_, item| Ok(item)),
        "sort(+List, -Sorted): Sort, and drop repeats."
    ),
    det!(
        "msort" / 2,
        |machine, [list, sorted]| sort(machine, list, sorted, Sorting::BAG, |_, item| Ok(item)),
        "msort(+List, -Sorted): Sort, and keep repeats."
    ),
    det!(
        "keysort" / 2,
        keysort,
        "keysort(+Pairs, -Sorted): Sort Key-Value pairs by key; equal keys keep their order."
    ),
    det!(
        "sort" / 4,
        sort_by_key,
        "sort(+Key, +Order, +List, -Sorted): Sort on the argument or the key of a dict Key, or whole for 0, by @<, @=<, @> or @>=."
    ),
];

#[derive(Clone, Copy)]
struct Sorting {
    descending: bool,
    keeps_repeats: bool,
}

impl Sorting {
    const SET: Sorting = Sorting { descending: false, keeps_repeats: false };
    const BAG: Sorting = Sorting { descending: false, keeps_repeats: true };
}

fn compare(machine: &mut Machine, [order, left, right]: [Cell; 3]) -> Outcome {
    let orders = [names::LESS, names::UNIFY, names::GREATER];
    if !order.is_var() && !orders.contains(&machine.expect_atom(order)?) {
        return Err(Fault::domain("order", order));
    }
    machine.unify(order, orders[(machine.compare(left, right) as i8 + 1) as usize].into())
}

fn sort(
    machine: &mut Machine,
    list: Cell,
    sorted: Cell,
    sorting: Sorting,
    key: impl Fn(&Machine, Cell) -> Result<Cell, Fault>,
) -> Outcome {
    let mut items = machine.expect_list_of(list, |value| Item::new(value, value))?;
    for item in &mut items {
        item.key = key(machine, item.value)?;
    }
    if machine.is_iso() {
        machine.expect_partial_list(sorted)?;
    }
    sort_items(machine, &mut items, sorting.descending)?;
    if !sorting.keeps_repeats {
        items.dedup_by(|later, earlier| later.has_key_of(earlier, machine));
    }
    let result = machine.list_with(items.len(), Cell::NIL, |index, _| items[index].value);
    machine.unify(sorted, result)
}

fn key_of_pair(machine: &Machine, pair: Cell) -> Result<Cell, Fault> {
    machine.as_compound(pair, names::MINUS).map(|[key, _]| key).ok_or_else(|| Fault::expected("pair", pair))
}

fn keysort(machine: &mut Machine, [pairs, sorted]: [Cell; 2]) -> Outcome {
    if machine.is_iso() {
        let mut fault = None;
        machine.walk_list(sorted, |pair| {
            fault = fault.take().or(key_of_pair(machine, pair).err().filter(|_| !pair.is_var()))
        });
        fault.map_or(Ok(()), Err)?;
    }
    sort(machine, pairs, sorted, Sorting::BAG, key_of_pair)
}

fn sort_by_key(machine: &mut Machine, [key, order, list, sorted]: [Cell; 4]) -> Outcome {
    let path = if key.is_compound() { machine.expect_list(key)? } else { vec![key] };
    // A key of a dict has no position that any other term could have.
    let position =
        |step: Cell| if machine.is_atom(step) { Ok(usize::MAX) } else { machine.expect_count(step) };
    let path: Vec<(usize, Cell)> =
        path.into_iter().map(|step| Ok((position(step)?, step))).collect::<Result<_, Fault>>()?;
    let (descending, keeps_repeats) = match machine.expect_atom(order)? {
        names::BEFORE | names::LESS => (false, false),
        names::NOT_AFTER | names::LESS_OR_EQUAL => (false, true),
        names::AFTER | names::GREATER => (true, false),
        names::NOT_BEFORE | names::GREATER_OR_EQUAL => (true, true),
        _ => return Err(Fault::domain("order", order)),
    };
    sort(machine, list, sorted, Sorting { descending, keeps_repeats }, |machine, item| {
        path.iter().try_fold(item, |term, &(position, written)| match position {
            0 => Ok(term),
            _ if machine.is_atom(written) || dict::size(machine, term).is_some() => Ok(machine
                .arg(term, value_index(machine, term, written)?.ok_or_else(|| missing_key(written, term))?)),
            _ if !term.is_compound() => Err(Fault::expected("compound", term)),
            _ if position <= machine.arity(term) => Ok(machine.arg(term, position - 1)),
            _ => Err(Fault::error("existence_error", vec!["argument".into(), written.into(), term.into()])),
        })
    })
}
