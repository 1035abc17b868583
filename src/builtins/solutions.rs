//! The parts of `findall/3` and `bagof/3` that are not in `system.pl`.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::lists::check_result_list;
use super::sorting::{Item, sort_items};
use crate::machine::{Builtin, Machine, Outcome, det};
use crate::term::{Attributes, Cell, Fault, Record, Revisits, Terms, names};

pub(super) const SOLUTIONS: &[Builtin] = &[
    det!("$bag_open" / 1, open_bag, ""),
    det!("$bag_add" / 1, add_to_bag, ""),
    det!("$bag_close" / 1, |machine, [list]| close_bag(machine, [list, Cell::NIL]), ""),
    det!("$bag_close" / 2, close_bag, ""),
    det!("$free_variables" / 5, free_variables, ""),
    det!("$group_variants" / 2, group_variants, ""),
];

fn open_bag(machine: &mut Machine, [list]: [Cell; 1]) -> Outcome {
    check_result_list(machine, list)?;
    machine.open_bag();
    Ok(true)
}

fn add_to_bag(machine: &mut Machine, [template]: [Cell; 1]) -> Outcome {
    machine.add_to_bag(template);
    Ok(true)
}

fn close_bag(machine: &mut Machine, [list, tail]: [Cell; 2]) -> Outcome {
    let found = machine.close_bag(tail);
    machine.unify(list, found)
}

/// Takes each `Variables^` off a goal, and finds the variables that are neither there nor in the template.
fn free_variables(machine: &mut Machine, [template, quantified, list, goal, free]: [Cell; 5]) -> Outcome {
    check_result_list(machine, list)?;
    let (mut bound, mut revisits) = (vec![template], Revisits::default());
    let (mut module, mut inner) = machine.strip_module(names::USER, quantified);
    while let Some([variables, rest]) = machine.as_compound(inner, names::CARET) {
        if revisits.seen(inner) {
            return Err(Fault::representation("acyclic_term"));
        }
        bound.push(variables);
        (module, inner) = machine.strip_module(module, rest);
    }
    let bound = machine.list(&bound);
    let both = machine.compound(names::MINUS, &[bound, inner]);
    let variables = machine.variables(both).split_off(machine.variables(bound).len());
    let witness = if variables.is_empty() { Cell::NIL } else { machine.compound(names::TUPLE, &variables) };
    let qualified = machine.compound(names::COLON, &[module.into(), inner]);
    Ok(machine.unify(goal, qualified)? && machine.unify(free, witness)?)
}

/// From `Witness-Item` pairs to sorted `Witness-Items` groups. Witnesses that are variants are unified.
fn group_variants(machine: &mut Machine, [pairs, groups]: [Cell; 2]) -> Outcome {
    let as_pair = |pair: Cell| {
        machine
            .as_compound(pair, names::MINUS)
            .map(|[key, value]| Item::new(key, value))
            .ok_or_else(|| Fault::expected("pair", pair))
    };
    let mut pairs: Vec<Item> =
        machine.expect_list(pairs)?.into_iter().map(as_pair).collect::<Result<_, _>>()?;
    let mut representatives = IndexMap::<Record, Cell, FxBuildHasher>::default();
    for &Item { key: witness, .. } in &pairs {
        if !machine.is_ground(witness) {
            let first = *representatives.entry(machine.record(witness, Attributes::Drop)).or_insert(witness);
            machine.unify(first, witness)?;
        }
    }
    pairs.iter_mut().for_each(|pair| pair.key = machine.deref(pair.key));
    sort_items(machine, &mut pairs, false)?;
    let runs: Vec<&[Item]> = pairs.chunk_by(|left, right| left.has_key_of(right, machine)).collect();
    let group = |run: &&[Item]| {
        let items = machine.list_with(run.len(), Cell::NIL, |index, _| run[index].value);
        machine.compound(names::MINUS, &[run[0].key, items])
    };
    let found: Vec<Cell> = runs.iter().map(group).collect();
    let found = machine.list(&found);
    machine.unify(groups, found)
}
