//! Looking at tables from outside, and dropping them.

use super::declarations::tabled_predicate;
use super::store::{Slot, TableId};
use super::{Tables, tuple};
use crate::database::PredicateId;
use crate::machine::{Machine, Outcome};
use crate::term::{Cell, Terms, names};

pub fn qualified_goal(machine: &mut Machine, predicate: PredicateId, arguments: &[Cell]) -> Cell {
    let (module, name) = (machine.database[predicate].module, machine.database[predicate].functor.name());
    let head = if arguments.is_empty() { name.into() } else { machine.compound(name, arguments) };
    machine.compound(names::COLON, &[module.into(), head])
}

/// A table's goal as `Module:Goal`, with the values of the answer at `start` if that is given.
pub fn goal_of(machine: &mut Machine, tables: &Tables, slot: Slot, start: Option<usize>) -> Cell {
    let (table, mut arguments, mut variables) = (&tables.store[slot], Vec::new(), Vec::new());
    tuple::load(machine, table.goal(), machine.database[table.predicate].functor.arity(), &mut arguments);
    tuple::variables(machine, &arguments, &mut table.goal().to_vec(), &mut variables);
    for &(position, _) in tables.modes.get(&table.predicate).iter().flat_map(|modes| &modes.joins) {
        arguments[position] = machine.var();
        variables.push(arguments[position]);
    }
    if let Some(start) = start.filter(|_| variables.len() == table.width()) {
        let wanted = machine.compound(names::TUPLE, &variables);
        // They are new variables, so nothing can go wrong.
        let _ = tuple::unify(machine, wanted, &table.cells[table.entry(start).values]);
    }
    qualified_goal(machine, table.predicate, &arguments)
}

/// `'$tables'(Module:Pattern, Found)`: `Table-Goal` for each table whose goal unifies with the pattern.
pub fn matching(machine: &mut Machine, [pattern, found]: [Cell; 2]) -> Outcome {
    let (_, head) = machine.strip_module(names::USER, pattern);
    let is_open = head.is_var() || machine.as_compound::<2>(head, names::COLON).is_some();
    let named = if is_open { None } else { tabled_predicate(machine, pattern)? };
    let pairs = machine.lend_state(|machine, tables: &mut Tables| {
        tables.catch_up(machine);
        let slots = match named {
            Some((predicate, _)) => {
                // A moded argument is kept as a constant that means nothing.
                let is_plain = tables.modes.get(&predicate).is_none_or(|modes| modes.joins[0].0 > 0);
                let first = machine.field(head, 0).filter(|_| is_plain).and_then(Cell::as_constant);
                tables.store.visible_of(predicate, first)
            }
            None if is_open => tables.store.visible(),
            None => Vec::new(),
        };
        let mut pairs = Vec::new();
        for slot in slots {
            machine.spend(1)?;
            let goal = goal_of(machine, tables, slot, None);
            if is_open || machine.unifiable(head, machine.arg(goal, 1)) {
                pairs.push(machine.compound(names::MINUS, &[tables.store.id(slot).cell(), goal]));
            }
        }
        Ok(machine.list(&pairs))
    })?;
    machine.unify(found, pairs)
}

fn abolish_each(machine: &mut Machine, slots: impl FnOnce(&mut Tables) -> Vec<Slot>) {
    machine.lend_state(|machine, tables: &mut Tables| {
        let slots = slots(tables);
        machine.charge(16 * slots.len());
        slots.into_iter().for_each(|slot| tables.dependencies.drop_table(&mut tables.store, slot));
        tables.catch_up(machine);
    });
}

pub fn abolish(machine: &mut Machine, [id]: [Cell; 1]) -> Outcome {
    abolish_each(machine, |tables| {
        Vec::from_iter(TableId::from_cell(id).and_then(|id| tables.store.slot(id)))
    });
    Ok(true)
}

pub fn abolish_all(machine: &mut Machine, []: [Cell; 0]) -> Outcome {
    abolish_each(machine, |tables| tables.store.visible());
    Ok(true)
}

pub fn abolish_predicate(machine: &mut Machine, predicate: PredicateId) {
    abolish_each(machine, |tables| {
        tables.store.visible().into_iter().filter(|&slot| tables.store[slot].predicate == predicate).collect()
    });
}

/// `'$table_state'(Module:Goal, Depth, Kind)`: how many first calls of tables are running, and whether the goal
/// is `moded`, `incremental` or `plain`.
pub fn state(machine: &mut Machine, [goal, depth, kind]: [Cell; 3]) -> Outcome {
    let found = match tabled_predicate(machine, goal)? {
        Some((predicate, _)) if super::is_moded(machine, predicate) => "moded",
        Some((predicate, _)) if machine.database[predicate].is_incremental => "incremental",
        _ => "plain",
    };
    let (found, running) = (machine.atom(found), machine.state::<Tables>().agenda.generators.len());
    Ok(machine.unify(depth, Cell::count(running))? && machine.unify(kind, found)?)
}
