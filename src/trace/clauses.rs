//! Trying the clauses of a traced goal one by one, and finding out why a head does not match.

use super::event::{Attempt, Clash, Kind, Site};
use super::frame::{Field, Frame};
use super::{Slot, Tracer};
use crate::compile::control_construct;
use crate::database::{PredicateId, Probe};
use crate::machine::{Machine, Outcome, Visit};
use crate::term::{Cell, Fault, Terms, names};

/// A predicate with more clauses is a table: only the clauses that its index finds are tried.
pub(super) const SHOWN_CLAUSES: usize = 100;
/// Beyond this many pairs of subterms, a clash is reported as one of whole arguments.
const COMPARED_SUBTERMS: usize = 10_000;

fn predicate_of(machine: &mut Machine, frame: Frame) -> Result<PredicateId, Fault> {
    let (module, goal) = (frame.get(machine, Field::Module), frame.get(machine, Field::Goal));
    machine.expect_predicate(machine.expect_atom(module)?, machine.expect_callable(goal)?)
}

/// Gives the slot of each clause in turn. A slot holds only until the next call.
pub(super) fn each_clause(machine: &mut Machine, [frame, slot]: [Cell; 2]) -> Outcome {
    let frame = Frame::expect(machine, frame)?;
    let predicate = predicate_of(machine, frame)?;
    let head = match &machine.database[predicate] {
        table if table.rows.len() > SHOWN_CLAUSES => frame.get(machine, Field::Goal),
        small => machine.compound_with(small.functor, |_, var| var),
    };
    machine.then_visit(predicate, Visit::Locate, head, slot)
}

/// Unifies a goal with the head of the clause in `slot`. `body` is then `body(Goals, Module, Site)`; it is
/// `[]` if they do not unify. `level` is where a cut in the clause goes back to.
pub(super) fn try_clause(machine: &mut Machine, [frame, slot, level, body]: [Cell; 4]) -> Outcome {
    let (frame, slot) = (Frame::expect(machine, frame)?, machine.expect_count(slot)? as u32);
    let (predicate, goal) = (predicate_of(machine, frame)?, frame.get(machine, Field::Goal));
    // A cleanup goal would notice a choice point that the machine does not leave, and most observers have no
    // use for one.
    let tracer = machine.state::<Tracer>();
    let prunes = tracer.observer.is_some() && !tracer.tries_every_clause || machine.has_cleanups();
    let rows = &machine.database[predicate].rows;
    let Some(row) = rows.by_slot().get(slot as usize) else { return Ok(false) };
    let slots = if rows.len() > SHOWN_CLAUSES { Vec::new() } else { rows.slots() };
    let number = slots.iter().position(|&other| other == slot).map(|index| index + 1);
    let is_last_candidate = prunes
        && !rows.has_erased()
        && number.is_some_and(|number| {
            let probe = Probe::new(machine, &machine.args(goal).collect::<Vec<_>>());
            !slots[number..].iter().any(|&later| probe.admits(rows.keys(later)))
        });
    let (clause, identity) = (rows.clause(slot), row.identity());
    let attempt = &Attempt { copy: machine.load_record(&clause.term), clause, number };
    let head = attempt.on_heap(attempt.clause.parts()[0]);
    guard_qualified_goals(machine, attempt.on_heap(attempt.clause.term.root()));

    let Some(bindings) = machine.unifier(head, goal) else {
        Slot::Goal.set(machine, goal);
        machine.tentatively(|machine| {
            let clash = find_clash(machine, attempt, goal)?;
            clash.map_or(Ok(true), |clash| frame.emit(machine, Kind::Mismatch { attempt, clash }))
        })?;
        return machine.unify(body, Cell::NIL);
    };
    machine.unify(head, goal)?;
    let bound: Vec<Cell> = bound_outside(attempt, &bindings).collect();
    frame.emit(machine, Kind::Match { attempt, bound: &bound })?;

    if machine.choice_level() > machine.expect_count(level)? {
        let untried = number.map_or([0, 0], |number| [number + 1, slots.len()]);
        let untried = machine.compound(names::CONS, &untried.map(Cell::count));
        frame.add_choice(machine, untried);
        if is_last_candidate {
            frame.set(machine, Field::Spare, Cell::count(machine.choice_level()));
        }
    }
    let rule = machine.as_compound::<2>(attempt.on_heap(attempt.clause.term.root()), names::NECK);
    let (goals, site) = (
        rule.map_or(names::TRUE.into(), |[_, goals]| goals),
        Site::of_body(machine, predicate, identity, &attempt.clause),
    );
    let found = machine.term("body", &[goals, frame.get(machine, Field::Module), site.cell()]);
    machine.unify(body, found)
}

/// Wraps in `call/1` each goal `Module:Goal` of a fresh rule that is incomplete until it runs. Like the
/// compiler's wrapping, that keeps any cut which a variable brings in to itself.
fn guard_qualified_goals(machine: &mut Machine, clause: Cell) {
    let mut waiting = Vec::from_iter(machine.as_compound::<2>(clause, names::NECK).map(|_| (clause, 1)));
    while let Some((parent, index)) = waiting.pop() {
        let goal = machine.arg(parent, index);
        if machine.functor(goal).is_some_and(control_construct) {
            waiting.extend([(goal, 0), (goal, 1)]);
        } else if machine.as_compound::<2>(goal, names::COLON).is_some() {
            let (_, inner) = machine.strip_module(names::USER, goal);
            if machine.as_compound::<2>(inner, names::COLON).is_some()
                || machine.prepare_body(inner) != Ok(inner)
            {
                let call = machine.compound(names::CALL, &[goal]);
                machine.set_arg(parent, index, call);
            }
        }
    }
}

/// Unifies head and goal from left to right, as far as they go.
fn find_clash(machine: &mut Machine, attempt: &Attempt, goal: Cell) -> Result<Option<Clash>, Fault> {
    let (record, mut bound, mut steps) = (&attempt.clause.term, Vec::new(), 0);
    let head = attempt.clause.parts()[0];
    for argument in 0..record.arity(head) {
        let mut waiting = vec![(record.arg_address(head, argument), machine.arg_reference(goal, argument))];
        while let Some((address, reference)) = waiting.pop() {
            let (wanted, found) = (record.deref(record.fetch(address)), machine.deref(reference));
            steps += 1 + record.arity(wanted);
            if wanted.is_compound()
                && found.is_compound()
                && record.functor(wanted) == machine.functor(found)
                && steps < COMPARED_SUBTERMS
            {
                let part = |index| (record.arg_address(wanted, index), machine.arg_reference(found, index));
                waiting.extend((0..record.arity(wanted)).rev().map(part));
            } else if let Some(bindings) = machine.unifier(attempt.on_heap(wanted), found) {
                bound.extend(bound_outside(attempt, &bindings));
                machine.unify(attempt.on_heap(wanted), found)?;
            } else {
                return Ok(Some(Clash {
                    argument,
                    wanted,
                    address,
                    found,
                    given: machine.arg(goal, argument),
                    holder: holder(machine, &bound, reference),
                }));
            }
        }
    }
    Ok(None)
}

/// The variable among `bound`, if any, through which `reference` has its value.
fn holder(machine: &Machine, bound: &[Cell], reference: Cell) -> Option<Cell> {
    std::iter::successors(Some(reference), |&link| machine.next_variable(link))
        .find_map(|link| bound.iter().copied().find(|var| var.address() == link.address()))
}

/// The goal's variables among those of a unifier.
fn bound_outside(attempt: &Attempt, unifier: &[[Cell; 2]]) -> impl Iterator<Item = Cell> {
    unifier.iter().map(|&[var, _]| var).filter(|&var| !attempt.copy.holds(var))
}
