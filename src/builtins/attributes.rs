//! Attributed variables. Their attributes are a chain `att(Module, Value, More)` that ends in `[]`.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::machine::{Builtin, Machine, Outcome, det};
use crate::term::{Cell, Fault, Tag, Terms, names};

pub(super) const ATTRIBUTES: &[Builtin] = &[
    det!(
        "attvar" / 1,
        |_, [term]| Ok(term.is(Tag::Attributed)),
        "attvar(@Term): Term is a variable with attributes."
    ),
    det!(
        "put_attr" / 3,
        put_attr,
        "put_attr(+Variable, +Module, +Value): Set an attribute; binding Variable then calls Module:attr_unify_hook(Value, Other)."
    ),
    det!("get_attr" / 3, get_attr, "get_attr(@Variable, +Module, ?Value): Variable has this attribute."),
    det!("del_attr" / 2, del_attr, "del_attr(@Variable, +Module): Remove an attribute, if it is there."),
    det!(
        "get_attrs" / 2,
        get_attrs,
        "get_attrs(@Variable, -Attributes): All its attributes, as att(Module, Value, More)."
    ),
    det!("put_attrs" / 2, put_attrs, "put_attrs(+Variable, +Attributes): Replace all its attributes."),
    det!("del_attrs" / 1, del_attrs, "del_attrs(@Variable): Remove all its attributes."),
    det!(
        "term_attvars" / 2,
        term_attvars,
        "term_attvars(@Term, -Variables): The attributed variables in Term, and in their attributes."
    ),
    det!(
        "$residues" / 2,
        |machine, [old, new]| {
            let noted = machine.replace_residues(new);
            machine.unify(old, noted)
        },
        ""
    ),
];

/// Each module and value. A program can tamper with a chain, so no more than this many are read.
fn attributes_of(machine: &Machine, var: Cell) -> impl Iterator<Item = [Cell; 2]> {
    const MAX_ATTRIBUTES: usize = 1 << 16;
    let link = |chain: Cell| machine.as_compound::<3>(chain, names::ATTRIBUTE);
    let links = std::iter::successors(link(machine.attributes(var)), move |&[_, _, more]| link(more));
    links.take(MAX_ATTRIBUTES).map(|[module, value, _]| [module, value])
}

fn replace_attributes(machine: &mut Machine, var: Cell, attributes: &[[Cell; 2]]) -> Outcome {
    let chain = attributes.iter().rfold(Cell::NIL, |more, &[module, value]| {
        machine.compound(names::ATTRIBUTE, &[module, value, more])
    });
    machine.set_attributes(var, chain);
    Ok(true)
}

fn put_attr(machine: &mut Machine, [var, module, value]: [Cell; 3]) -> Outcome {
    if !var.is_var() {
        return Err(Fault::uninstantiation(var));
    }
    machine.expect_atom(module)?;
    let mut attributes: Vec<[Cell; 2]> = attributes_of(machine, var).collect();
    match attributes.iter_mut().find(|[own, _]| *own == module) {
        Some(attribute) => attribute[1] = value,
        None => attributes.push([module, value]),
    }
    replace_attributes(machine, var, &attributes)
}

fn get_attr(machine: &mut Machine, [var, module, value]: [Cell; 3]) -> Outcome {
    machine.expect_atom(module)?;
    let found = attributes_of(machine, var).find(|[own, _]| *own == module);
    found.map_or(Ok(false), |[_, own]| machine.unify(value, own))
}

fn del_attr(machine: &mut Machine, [var, module]: [Cell; 2]) -> Outcome {
    machine.expect_atom(module)?;
    let others: Vec<[Cell; 2]> = attributes_of(machine, var).filter(|[own, _]| *own != module).collect();
    replace_attributes(machine, var, &others)
}

fn get_attrs(machine: &mut Machine, [var, attributes]: [Cell; 2]) -> Outcome {
    Ok(var.is(Tag::Attributed) && machine.unify(attributes, machine.attributes(var))?)
}

fn put_attrs(machine: &mut Machine, [var, chain]: [Cell; 2]) -> Outcome {
    if !var.is_var() {
        return Err(Fault::uninstantiation(var));
    }
    if chain != Cell::NIL && machine.as_compound::<3>(chain, names::ATTRIBUTE).is_none() {
        return Err(Fault::expected("attributes", chain));
    }
    machine.set_attributes(var, chain);
    Ok(true)
}

fn del_attrs(machine: &mut Machine, [var]: [Cell; 1]) -> Outcome {
    replace_attributes(machine, var, &[])
}

fn term_attvars(machine: &mut Machine, [term, list]: [Cell; 2]) -> Outcome {
    let mut found = IndexSet::<Cell, FxBuildHasher>::default();
    // Attributes share much, so each round walks those of all the newly found variables as one term.
    let mut unsearched = term;
    loop {
        let known = found.len();
        machine.any_subterm(unsearched, |subterm| {
            found.extend(subterm.is(Tag::Attributed).then_some(subterm));
            false
        });
        if found.len() == known {
            break;
        }
        let chains: Vec<Cell> = found[known..].iter().map(|&var| machine.attributes(var)).collect();
        unsearched = machine.list(&chains);
    }
    let variables = machine.list_with(found.len(), Cell::NIL, |index, _| found[index]);
    machine.unify(list, variables)
}
