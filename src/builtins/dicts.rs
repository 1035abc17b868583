//! Making dicts and looking into them. `library/system/dicts.pl` has the rest, and the functions after a dot.

use crate::machine::{Builtin, Machine, Outcome, det};
use crate::term::{Cell, Fault, Terms, dict, names};

pub(super) const DICTS: &[Builtin] = &[
    det!(
        "is_dict" / 1,
        |machine, [term]| Ok(dict::size(machine, term).is_some()),
        "is_dict(@Term): Term is a dict."
    ),
    det!("get_dict" / 3, get_dict, "get_dict(?Key, +Dict, ?Value): Dict has Value under Key."),
    det!(
        "put_dict" / 3,
        |machine, [new, old, result]| put(machine, &parts(machine, new)?.1, old, result),
        "put_dict(+New, +Dict, -Result): Result is Dict with the pairs of New, a dict or a list, added or replaced."
    ),
    det!(
        "put_dict" / 4,
        |machine, [key, old, value, result]| put(machine, &[[expect_key(key)?, value]], old, result),
        "put_dict(+Key, +Dict, ?Value, -Result): Result is Dict with Value under Key."
    ),
    det!(
        "dict_create" / 3,
        dict_create,
        "dict_create(-Dict, ?Tag, +Pairs): Make a dict of a list of Key-Value, Key=Value, Key:Value or Key(Value)."
    ),
    det!("." / 3, dot, ".(+Dict, ?Key, -Value): What Dict.Key in a clause or a query stands for."),
    det!("$dict_parts" / 3, dict_parts, ""),
    det!("$dict_position" / 3, dict_position, ""),
];

/// Comparing this many keys is quicker than comparing the text of a few.
const SCANNED_KEYS: usize = 32;

type Pairs = Vec<[Cell; 2]>;

fn expect_key(key: Cell) -> Result<Cell, Fault> {
    if dict::is_key(key) { Ok(key) } else { Err(Fault::expected("dict-key", key)) }
}

/// The argument of a dict that has the value for `key`.
pub(super) fn value_index(machine: &Machine, term: Cell, key: Cell) -> Result<Option<usize>, Fault> {
    let (mut low, mut high) = (0, dict::size(machine, term).ok_or_else(|| Fault::expected("dict", term))?);
    let (key, key_at) = (expect_key(key)?, |number| dict::pair(machine, term, number)[0]);
    while high - low > SCANNED_KEYS {
        let middle = low.midpoint(high);
        *(if dict::compare_keys(&machine.atoms, key, key_at(middle)).is_lt() {
            &mut high
        } else {
            &mut low
        }) = middle;
    }
    Ok((low..high).find(|&number| key_at(number) == key).map(dict::value_index))
}

fn listed_pair(machine: &Machine, item: Cell) -> Result<[Cell; 2], Fault> {
    match machine.functor(item).map(|functor| functor.parts()) {
        Some((names::MINUS | names::UNIFY | names::COLON, 2)) => {
            Ok([expect_key(machine.arg(item, 0))?, machine.arg(item, 1)])
        }
        Some((name, 1)) => Ok([name.into(), machine.arg(item, 0)]),
        _ => Err(Fault::expected("key-value", item)),
    }
}

/// The tag and the sorted pairs of a dict. A list of pairs has no tag.
fn parts(machine: &Machine, term: Cell) -> Result<(Option<Cell>, Pairs), Fault> {
    if let Some(size) = dict::size(machine, term) {
        machine.charge(size);
        return Ok((Some(machine.arg(term, 0)), dict::pairs(machine, term).collect()));
    }
    if term != Cell::NIL && machine.as_cons(term).is_none() {
        return Err(Fault::expected("dict-data", term));
    }
    let items = machine.expect_list(term)?.into_iter();
    let mut pairs = items.map(|item| listed_pair(machine, item)).collect::<Result<Pairs, Fault>>()?;
    machine.spend(16 * pairs.len())?;
    dict::sort(&machine.atoms, &mut pairs, |&[key, _]| key)
        .map_err(|[key, _]| Fault::error("duplicate_key", vec![key.into()]))?;
    Ok((None, pairs))
}

fn unify_dict(machine: &mut Machine, term: Cell, tag: Option<Cell>, pairs: &[[Cell; 2]]) -> Outcome {
    let tag = tag.unwrap_or_else(|| machine.var());
    let arguments = [tag].into_iter().chain(pairs.iter().flat_map(|&[key, value]| [value, key]));
    let made = machine.compound(names::DICT, &arguments.collect::<Vec<Cell>>());
    machine.unify(term, made)
}

fn dict_create(machine: &mut Machine, [term, tag, pairs]: [Cell; 3]) -> Outcome {
    let (own_tag, pairs) = parts(machine, pairs)?;
    unify_dict(machine, term, own_tag.or(Some(tag)), &pairs)
}

fn put(machine: &mut Machine, new: &[[Cell; 2]], old: Cell, result: Cell) -> Outcome {
    let (tag, old) = parts(machine, old)?;
    let (mut merged, mut rest) = (Vec::with_capacity(old.len() + new.len()), &old[..]);
    for &[key, value] in new {
        let (before, after) = rest
            .split_at(rest.partition_point(|&[own, _]| dict::compare_keys(&machine.atoms, own, key).is_lt()));
        merged.extend_from_slice(before);
        merged.push([key, value]);
        rest = &after[usize::from(after.first().is_some_and(|&[own, _]| own == key))..];
    }
    merged.extend_from_slice(rest);
    unify_dict(machine, result, tag, &merged)
}

/// Leaves the choices to a goal of their own, so that the usual case runs in place.
fn in_prolog(machine: &mut Machine, arguments: [Cell; 3]) -> Outcome {
    let goal = machine.term("$dict_call", &arguments);
    machine.schedule(goal);
    Ok(true)
}

fn get_dict(machine: &mut Machine, [key, term, value]: [Cell; 3]) -> Outcome {
    if key.is_var() && dict::size(machine, term).is_some() {
        return in_prolog(machine, [term, key, value]);
    }
    value_index(machine, term, key)?.map_or(Ok(false), |index| machine.unify(value, machine.arg(term, index)))
}

pub(super) fn missing_key(key: Cell, term: Cell) -> Fault {
    Fault::error("existence_error", vec!["key".into(), key.into(), term.into()])
}

fn dot(machine: &mut Machine, [term, key, value]: [Cell; 3]) -> Outcome {
    if !dict::is_key(key) || dict::size(machine, term).is_none() {
        return in_prolog(machine, [term, key, value]);
    }
    let index = value_index(machine, term, key)?.ok_or_else(|| missing_key(key, term))?;
    machine.unify(value, machine.arg(term, index))
}

/// `'$dict_parts'(DictOrList, Tag, Pairs)`.
fn dict_parts(machine: &mut Machine, [term, tag, list]: [Cell; 3]) -> Outcome {
    let (own_tag, pairs) = parts(machine, term)?;
    let pairs: Vec<Cell> = pairs.iter().map(|pair| machine.compound(names::MINUS, pair)).collect();
    let pairs = machine.list(&pairs);
    Ok(machine.unify(tag, own_tag.unwrap_or(tag))? && machine.unify(list, pairs)?)
}

/// `'$dict_position'(Key, Dict, Position)`: where `arg/3` finds the value.
fn dict_position(machine: &mut Machine, [key, term, position]: [Cell; 3]) -> Outcome {
    let index = value_index(machine, term, key)?.ok_or_else(|| missing_key(key, term))?;
    machine.unify(position, Cell::count(index + 1))
}
