//! Seeing through a table: the built-ins of `tabled.pl`.

use rustc_hash::FxHashMap;

use super::clauses::SHOWN_CLAUSES;
use super::effects::{self, Effect};
use super::lines::numbered_clause;
use super::{Tracer, frame};
use crate::compile::Place;
use crate::database::Meaning;
use crate::machine::{Machine, Outcome, Visit};
use crate::tabling;
use crate::term::{Atom, Attributes, Cell, Functor, Tag, Terms, names};

pub(super) fn is_tabled(machine: &Machine, module: Atom, functor: Functor) -> bool {
    matches!(machine.database.meaning(module, functor), Some(Meaning::Predicate(id)) if tabling::is_tabled(machine, id))
}

/// `'$trace_opens'(Goal, Which)`: an observer wants the clauses of this tabled goal, which it has not been shown
/// before; `Which` is `all`, or `failing` if only in case the goal has no answer.
pub(super) fn opens(machine: &mut Machine, [qualified, which]: [Cell; 2]) -> Outcome {
    let (module, goal) = machine.strip_module(names::USER, qualified);
    let functor = machine.expect_callable(goal)?;
    if !is_tabled(machine, module, functor)
        || machine.state::<Tracer>().observer.is_none()
        || !frame::is_watched(machine, functor)
        || machine.any_subterm(goal, |term| term.is(Tag::Attributed))
    {
        return Ok(false);
    }
    let variant = machine.try_record(qualified, Attributes::Drop)?;
    let tracer = machine.state::<Tracer>();
    let (is_new, wanted) =
        (tracer.opened.insert(variant), if tracer.tries_every_clause { "all" } else { "failing" });
    let wanted = machine.atom(wanted);
    Ok(is_new && machine.unify(which, wanted)?)
}

/// `'$trace_kind'(Module:Goal, Kind)`: `tabled(Home)` or `own(Home)` for the program's; for any other, `pure`,
/// `output` or `effect`.
pub(super) fn kind(machine: &mut Machine, [goal, kind]: [Cell; 2]) -> Outcome {
    let (module, goal) = machine.strip_module(names::USER, goal);
    let functor = machine.expect_callable(goal)?;
    let found = match machine.database.meaning(module, functor) {
        Some(Meaning::Predicate(id)) if effects::is_own(machine, module, functor) => {
            let name = if tabling::is_tabled(machine, id) { "tabled" } else { "own" };
            machine.term(name, &[machine.database[id].module.into()])
        }
        _ => {
            let name = match effects::of_replayed(machine, module, goal) {
                Effect::None => "pure",
                Effect::Output => "output",
                Effect::Other => "effect",
            };
            machine.atom(name)
        }
    };
    machine.unify(kind, found)
}

/// Gives the slot of each clause that may match `Module:Goal`. A slot holds only until the next call.
pub(super) fn each_slot(machine: &mut Machine, [goal, slot]: [Cell; 2]) -> Outcome {
    let (module, goal) = machine.strip_module(names::USER, goal);
    let found = machine.database.find(module, machine.expect_callable(goal)?);
    found.map_or(Ok(false), |predicate| machine.then_visit(predicate, Visit::Locate, goal, slot))
}

/// `'$trace_rule'(Module:Goal, Slot, Body, Source)` unifies the goal with the head of that clause.
/// `Source` is a tuple of its number, file and line, each `[]` if it has none.
pub(super) fn rule(machine: &mut Machine, [goal, slot, body, source]: [Cell; 4]) -> Outcome {
    let ((module, goal), slot) = (machine.strip_module(names::USER, goal), machine.expect_count(slot)?);
    let found = machine.database.find(module, machine.expect_callable(goal)?);
    let Some(rows) = found.map(|id| &machine.database[id].rows).filter(|rows| slot < rows.by_slot().len())
    else {
        return Ok(false);
    };
    let slots = if rows.len() > SHOWN_CLAUSES { Vec::new() } else { rows.slots() };
    let number = slots.iter().position(|&other| other as usize == slot).map(|index| Cell::count(index + 1));
    let clause = rows.clause(slot as u32);
    let place =
        clause.place.map_or([Cell::NIL; 2], |place| [place.file.into(), Cell::small(place.line.into())]);
    let found = machine.compound(names::TUPLE, &[number.unwrap_or(Cell::NIL), place[0], place[1]]);
    let copy = machine.load_record(&clause.term);
    let [head, goals] = clause.parts().map(|part| copy.term(part));
    Ok(machine.unify(head, goal)? && machine.unify(body, goals)? && machine.unify(source, found)?)
}

/// From a list of `Index-Steps`: by index, the depth, the goal and the source of each step.
pub(super) fn proofs(machine: &Machine, list: Cell) -> FxHashMap<usize, Vec<(usize, Cell, String)>> {
    let items = |list| machine.expect_list(list).unwrap_or_default().into_iter();
    let source = |source: Cell| match machine.as_compound(source, names::TUPLE) {
        Some([number, file, line]) => {
            let place =
                file.as_atom().zip(line.as_int()).map(|(file, line)| Place { file, line: line as u32 });
            numbered_clause(machine, number.as_int().map(|number| number as usize), place)
        }
        None => source.as_atom().map_or("", |words| machine.atoms.name(words)).to_owned(),
    };
    let step = |step| {
        let depth = u16::try_from(machine.field(step, 0)?.as_int()?).ok()?;
        Some((depth.into(), machine.field(step, 1)?, source(machine.field(step, 2)?)))
    };
    let proof = |pair| {
        let [index, steps] = machine.as_compound(pair, names::MINUS)?;
        Some((index.as_int()? as usize, items(steps).filter_map(step).collect()))
    };
    items(list).filter_map(proof).collect()
}
