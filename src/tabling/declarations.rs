//! Making a predicate tabled, and what was said of it then.

use super::{Tables, answers, calls, dependencies, inspection};
use crate::builtins::predicates::{definable_predicate, expect_indicator};
use crate::database::{Definition, Meaning, PredicateId};
use crate::machine::{Machine, Outcome, Tabler};
use crate::term::{Attributes, Cell, Fault, Functor, Record, Terms, names};

/// How two values of a moded argument become one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Join {
    Min,
    Max,
    First,
    Last,
    Sum,
    /// By a predicate of the program's.
    Called,
}

#[derive(Clone)]
pub struct Modes {
    /// By the position of the argument, in order.
    pub joins: Vec<(usize, Join)>,
    /// The same as a list, for `tabling.pl`.
    pub written: Record,
}

fn declared(machine: &mut Machine, indicator: Cell) -> Result<PredicateId, Fault> {
    let (module, indicator) = machine.strip_module(names::USER, indicator);
    definable_predicate(machine, module, expect_indicator(machine, indicator)?)
}

/// `'$table_declare'(Module:Name/Arity, Modes, IsIncremental)`. `Modes` is empty, or has one for each argument.
pub fn declare(machine: &mut Machine, [indicator, modes, is_incremental]: [Cell; 3]) -> Outcome {
    let (predicate, mut joins, mut written) = (declared(machine, indicator)?, Vec::new(), Vec::new());
    let arity = machine.database[predicate].functor.arity();
    for (position, mode) in machine.expect_list(modes)?.into_iter().take(arity).enumerate() {
        let join = match machine.name_and_arity(mode) {
            Some(("index", 0)) => continue,
            Some(("min", 0)) => Join::Min,
            Some(("max", 0)) => Join::Max,
            Some(("first", 0)) => Join::First,
            Some(("last", 0)) => Join::Last,
            Some(("sum", 0)) => Join::Sum,
            _ => Join::Called,
        };
        joins.push((position, join));
        written.push(mode);
    }
    let (written, own) = (machine.list(&written), Functor::new(machine.atoms.pinned("tabled"), 1));
    let modes = Modes { joins, written: machine.record(written, Attributes::Drop) };
    let wrapper = machine.predicate(machine.caller(), own);
    let tabler = machine.tabler.get_or_insert(Tabler {
        wrapper,
        call: calls::call,
        answer: answers::add,
        read: dependencies::note_read,
        follow_changes: dependencies::follow_changes,
    });
    let wrapper = Some(tabler.wrapper);
    // A library declares its own again before each use.
    if machine.database.is_library(machine.database[predicate].module) && is_tabled(machine, predicate) {
        return Ok(true);
    }
    change(machine, predicate, Some(modes).filter(|modes| !modes.joins.is_empty()))?;
    let declared = &mut machine.database[predicate];
    declared.is_incremental = is_incremental == names::TRUE.into() || declared.is_tracked();
    declared.wrapper = wrapper;
    machine.database.define(predicate, Definition::Clauses);
    Ok(true)
}

pub fn undeclare(machine: &mut Machine, [indicator]: [Cell; 1]) -> Outcome {
    let predicate = declared(machine, indicator)?;
    if is_tabled(machine, predicate) {
        change(machine, predicate, None)?;
        machine.database[predicate].wrapper = None;
    }
    Ok(true)
}

/// Gives a predicate its modes. A change to the program's own tables may be one to any of their answers.
fn change(machine: &mut Machine, predicate: PredicateId, modes: Option<Modes>) -> Result<(), Fault> {
    let tables = machine.state::<Tables>();
    if tables.agenda.fillings.iter().any(|filling| tables.store[filling.table].predicate == predicate) {
        let functor = machine.database[predicate].functor;
        return Err(Fault::permission("modify", "incomplete_table", functor));
    }
    match modes {
        Some(modes) => tables.modes.insert(predicate, modes),
        None => tables.modes.remove(&predicate),
    };
    if !machine.database.is_library(machine.database[predicate].module) {
        inspection::abolish_all(machine, [])?;
    } else {
        inspection::abolish_predicate(machine, predicate);
    }
    machine.database.unlink(predicate);
    Ok(())
}

pub fn is_tabled(machine: &Machine, predicate: PredicateId) -> bool {
    machine.tabler.is_some_and(|tabler| machine.database[predicate].wrapper == Some(tabler.wrapper))
}

pub fn is_moded(machine: &mut Machine, predicate: PredicateId) -> bool {
    machine.state::<Tables>().modes.contains_key(&predicate)
}

/// The predicate that `Module:Goal` calls, if that is tabled, and the goal itself.
pub fn tabled_predicate(machine: &mut Machine, goal: Cell) -> Result<Option<(PredicateId, Cell)>, Fault> {
    let (module, head) = machine.strip_module(names::USER, goal);
    Ok(match machine.database.meaning(module, machine.expect_callable(head)?) {
        Some(Meaning::Predicate(predicate)) if is_tabled(machine, predicate) => Some((predicate, head)),
        _ => None,
    })
}

/// Succeeds as a predicate of `tabling.pl` does. Return its result at once.
pub fn library_call(machine: &mut Machine, name: &str, arguments: &[Cell]) -> Outcome {
    let Some(tabler) = machine.tabler else { return Ok(false) };
    let goal = machine.term(name, arguments);
    machine.then_call(machine.database[tabler.wrapper].module, goal)
}
