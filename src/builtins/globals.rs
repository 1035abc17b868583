//! Global variables, which live on the heap, and flags that count.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::machine::{Builtin, Machine, Outcome, Root, State, control, det};
use crate::term::{Atom, Cell, Fault, Functor, Terms, names};

pub(super) const GLOBALS: &[Builtin] = &[
    det!(
        "nb_setval" / 2,
        |machine, args| set(machine, args, Machine::set_arg_for_good),
        "nb_setval(+Name, +Value): Give a global variable a copy of Value, for good."
    ),
    det!(
        "nb_linkval" / 2,
        |machine, args| set(machine, args, Machine::link_arg_for_good),
        "nb_linkval(+Name, +Value): Like nb_setval/2, with no copy."
    ),
    det!(
        "b_setval" / 2,
        |machine, args| set(machine, args, Machine::set_arg),
        "b_setval(+Name, +Value): Give a global variable a value, until backtracking."
    ),
    det!("nb_getval" / 2, get, "nb_getval(+Name, -Value): The value of a global variable."),
    det!("b_getval" / 2, get, "b_getval(+Name, -Value): The value of a global variable."),
    control!(
        "nb_current" / 2,
        current,
        "nb_current(?Name, ?Value): There is a global variable with this value."
    ),
    det!("nb_delete" / 1, delete, "nb_delete(+Name): Forget a global variable."),
    det!(
        "flag" / 3,
        flag,
        "flag(+Key, -Old, +New): Key's value, at first 0, was Old and is now that of the expression New."
    ),
];

/// What a global variable holds while it has no value.
const NO_VALUE: Cell = Cell::atom(names::NO_VALUE);

#[derive(Clone, Default)]
struct Globals {
    variables: IndexMap<Atom, Root, FxBuildHasher>,
    /// With so many variables, it is time to drop those that backtracking has left with no value.
    next_weeding: usize,
    /// By the key's outermost layer.
    flags: IndexMap<Cell, Root, FxBuildHasher>,
}

impl State for Globals {
    fn fork(&self) -> Globals {
        self.clone()
    }

    fn mark_atoms(&self, held: &mut [bool]) {
        self.variables.keys().for_each(|name| held[name.index()] = true);
    }

    fn bytes(&self) -> usize {
        64 * (self.variables.len() + self.flags.len())
    }
}

fn new_variable(machine: &mut Machine, value: Cell) -> Root {
    let root = machine.new_root();
    machine.set_arg_for_good(machine.root_holder(root), 0, value);
    root
}

fn weed(machine: &mut Machine, globals: &mut Globals) {
    if globals.variables.len() >= globals.next_weeding {
        globals.variables.retain(|_, &mut root| {
            let has_value = machine.arg(machine.root_holder(root), 0) != NO_VALUE;
            if !has_value {
                machine.free_root(root);
            }
            has_value
        });
        globals.next_weeding = 2 * globals.variables.len() + 64;
    }
}

fn value_of(machine: &mut Machine, name: Atom) -> Option<Cell> {
    let root = *machine.state::<Globals>().variables.get(&name)?;
    Some(machine.arg(machine.root_holder(root), 0)).filter(|&value| value != NO_VALUE)
}

fn set(
    machine: &mut Machine,
    [name, value]: [Cell; 2],
    store: fn(&mut Machine, Cell, usize, Cell),
) -> Outcome {
    let name = machine.expect_atom(name)?;
    let root = machine.state::<Globals>().variables.get(&name).copied().unwrap_or_else(|| {
        machine.with_state(weed);
        let root = new_variable(machine, NO_VALUE);
        machine.state::<Globals>().variables.insert(name, root);
        root
    });
    store(machine, machine.root_holder(root), 0, value);
    Ok(true)
}

fn get(machine: &mut Machine, [name, value]: [Cell; 2]) -> Outcome {
    match value_of(machine, machine.expect_atom(name)?) {
        Some(found) => machine.unify(value, found),
        None if machine.has_hook("exception", 3) => {
            let goal = machine.term("$undefined_variable", &[name, value]);
            machine.schedule(goal);
            Ok(true)
        }
        None => Err(Fault::existence("variable", name)),
    }
}

fn current(machine: &mut Machine, [name, value]: [Cell; 2]) -> Outcome {
    let names: Vec<Atom> = name
        .as_atom()
        .map_or_else(|| machine.state::<Globals>().variables.keys().copied().collect(), |name| vec![name]);
    let pair = |name: Atom| {
        value_of(machine, name).map(|value| machine.compound(names::MINUS, &[name.into(), value]))
    };
    let solutions: Vec<Cell> = names.into_iter().filter_map(pair).collect();
    let wanted = machine.compound(names::MINUS, &[name, value]);
    machine.unify_each(wanted, &solutions)
}

fn delete(machine: &mut Machine, [name]: [Cell; 1]) -> Outcome {
    let name = machine.expect_atom(name)?;
    if let Some(root) = machine.state::<Globals>().variables.swap_remove(&name) {
        machine.free_root(root);
    }
    Ok(true)
}

fn flag(machine: &mut Machine, [key, old, new]: [Cell; 3]) -> Outcome {
    let key = machine
        .functor(key)
        .map(Functor::header)
        .or(key.as_int().map(Cell::small))
        .ok_or_else(|| Fault::expected("key", key))?;
    let root = machine.state::<Globals>().flags.get(&key).copied().unwrap_or_else(|| {
        key.held_atom().map(|name| machine.atoms.pin(name));
        let root = new_variable(machine, Cell::ZERO);
        machine.state::<Globals>().flags.insert(key, root);
        root
    });
    let holder = machine.root_holder(root);
    if !machine.unify(old, machine.arg(holder, 0))? {
        return Ok(false);
    }
    let mut value = machine.deref(new);
    if !machine.is_atom(value) {
        let number = machine.evaluate(value)?;
        value = machine.number(&number);
    }
    machine.set_arg_for_good(holder, 0, value);
    Ok(true)
}
