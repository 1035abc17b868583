//! Negation through a cycle, after Chen and Warren, "Tabled evaluation with delaying for general logic programs".
//!
//! A negation that its group cannot settle is taken on trust: it joins the machine's list of delays, and an answer
//! that is found with delays is conditional on them. When the group is complete, its conditions are a ground
//! program, whose well-founded model says which answers are true, false or undefined.

use rustc_hash::FxHashMap;

use super::Tables;
use super::inspection::goal_of;
use super::store::{Slot, Store, TableId};
use super::well_founded::{Program, Truth};
use crate::machine::{Machine, Outcome};
use crate::term::{Cell, Fault, Part, Terms, names};

/// What a condition takes beside its literals.
const CONDITION_BYTES: usize = 96;

/// As a term it is `Table-Start`, `Table-[]`, or anything else for `Undefined`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Literal {
    /// The answer that starts here.
    Holds(TableId, u32),
    /// The table has no answer.
    Fails(TableId),
    Undefined,
}

impl Literal {
    fn to_term(self, machine: &mut Machine) -> Cell {
        match self {
            Literal::Holds(id, start) => {
                machine.compound(names::MINUS, &[id.cell(), Cell::small(start.into())])
            }
            Literal::Fails(id) => machine.compound(names::MINUS, &[id.cell(), Cell::NIL]),
            Literal::Undefined => machine.atom("undefined"),
        }
    }

    fn from_term(machine: &Machine, term: Cell) -> Literal {
        let parts = machine.as_compound(term, names::MINUS);
        match parts.and_then(|[id, start]| Some((TableId::from_cell(id)?, start.as_int()))) {
            Some((id, Some(start))) => Literal::Holds(id, start as u32),
            Some((id, None)) => Literal::Fails(id),
            None => Literal::Undefined,
        }
    }

    fn table(self, store: &Store) -> Option<Slot> {
        let (Literal::Holds(id, _) | Literal::Fails(id)) = self else { return None };
        store.slot(id)
    }
}

/// Takes a literal on trust, until backtracking. Always true.
pub fn add(machine: &mut Machine, literal: Literal) -> bool {
    let literal = literal.to_term(machine);
    let delays = machine.compound(names::CONS, &[literal, machine.delays()]);
    machine.set_delays(delays);
    true
}

/// Oldest first.
fn current(machine: &Machine) -> Vec<Literal> {
    let mut literals = Vec::new();
    machine.walk_list(machine.delays(), |item| literals.push(Literal::from_term(machine, item)));
    literals.reverse();
    literals
}

/// Whether some delay may yet turn out true or false.
pub fn are_unsettled(machine: &Machine, store: &Store) -> bool {
    current(machine).iter().filter_map(|literal| literal.table(store)).any(|slot| store.is_filling(slot))
}

/// Notes that the present branch has derived the answer at `start`.
#[inline(always)]
pub fn support(machine: &Machine, store: &mut Store, slot: Slot, start: usize, is_new: bool) {
    if machine.delays() == Cell::NIL {
        if let Some(ties) = &mut store[slot].ties {
            ties.conditions.remove(&(start as u32));
        }
    } else if is_new || store[slot].condition(start).is_some() {
        let literals: Box<[Literal]> = current(machine).into();
        let ties = store.ties(slot, CONDITION_BYTES + size_of_val(&*literals));
        ties.conditions.entry(start as u32).or_default().push(literals);
    }
}

/// Settles the conditions of a group's tables, and returns the work that took.
pub fn settle(store: &mut Store, members: &[Slot]) -> usize {
    // An atom stands for a conditional answer, or under `Fails` for a table's having some answer.
    let (mut program, mut atoms) = (Program::default(), FxHashMap::<Literal, usize>::default());
    let undefined = program.new_atom();
    program.add_rule(undefined, [(undefined, false)]);
    let truth = program.new_atom();
    program.add_rule(truth, []);
    for &slot in members {
        let (id, table, has_answer) = (store.id(slot), &store[slot], program.new_atom());
        atoms.insert(Literal::Fails(id), has_answer);
        if table.has_true_answer() {
            program.add_rule(has_answer, []);
        }
        for &start in table.ties.iter().flat_map(|ties| ties.conditions.keys()) {
            let answer = program.new_atom();
            atoms.insert(Literal::Holds(id, start), answer);
            program.add_rule(has_answer, [(answer, true)]);
        }
    }
    let signed = |literal: Literal| match (atoms.get(&literal), literal) {
        (Some(&atom), _) => (atom, matches!(literal, Literal::Holds(..))),
        // It has lost its condition since it was used.
        (None, Literal::Holds(id, _)) if atoms.contains_key(&Literal::Fails(id)) => (truth, true),
        (None, _) => (undefined, true),
    };
    for &slot in members {
        for (&start, ways) in store[slot].ties.iter().flat_map(|ties| &ties.conditions) {
            let head = signed(Literal::Holds(store.id(slot), start)).0;
            ways.iter().for_each(|way| program.add_rule(head, way.iter().copied().map(signed)));
        }
    }
    let (model, work) = program.model();
    let value = |literal: Literal| {
        let (atom, is_positive) = signed(literal);
        model[atom].of_literal(is_positive)
    };
    for &slot in members {
        let id = store.id(slot);
        let Some(ties) = &mut store[slot].ties else { continue };
        ties.conditions.retain(|&start, ways| {
            let own = value(Literal::Holds(id, start));
            ways.retain(|way| own == Truth::Undefined && way.iter().all(|&each| value(each) != Truth::False));
            for way in ways.iter_mut() {
                *way = way.iter().copied().filter(|&each| value(each) == Truth::Undefined).collect();
            }
            ways.sort_unstable();
            ways.dedup();
            own != Truth::True
        });
    }
    work
}

/// `'$table_delays'(Old, New)` swaps the list of delays.
pub fn swap(machine: &mut Machine, [old, new]: [Cell; 2]) -> Outcome {
    let delays = machine.delays();
    machine.expect_list(new)?;
    machine.set_delays(new);
    machine.unify(old, delays)
}

/// `'$table_literal'(Literal, Goal, Ways)`: what a delay says, and the lists of literals that would make that
/// answer hold. For a negation, each of those is an answer of its table.
pub fn describe(machine: &mut Machine, [literal, goal, ways]: [Cell; 3]) -> Outcome {
    let literal = Literal::from_term(machine, literal);
    machine.lend_state(|machine, tables: &mut Tables| {
        let Some(slot) = literal.table(&tables.store) else { return Ok(false) };
        let (id, table) = (tables.store.id(slot), &tables.store[slot]);
        let (said, found): (Cell, Vec<Box<[Literal]>>) = if let Literal::Holds(_, start) = literal {
            let Some(found) = table.condition(start as usize) else { return Ok(false) };
            (goal_of(machine, tables, slot, Some(start as usize)), found.to_vec())
        } else {
            let first = table.answer_from(table.first_answer());
            let answers = std::iter::successors(first, |entry| table.answer_from(entry.values.end));
            let denied = goal_of(machine, tables, slot, None);
            let found = answers.map(|entry| [Literal::Holds(id, entry.start as u32)].into()).collect();
            (machine.term("tnot", &[denied]), found)
        };
        let mut lists = Vec::new();
        for way in found {
            let literals: Vec<Cell> = way.iter().map(|literal| literal.to_term(machine)).collect();
            lists.push(machine.list(&literals));
        }
        let lists = machine.list(&lists);
        Ok(machine.unify(goal, said)? && machine.unify(ways, lists)?)
    })
}

/// If the answer that the machine is at is neither true nor false, an error that names a goal it rests on.
pub fn undefined_answer(machine: &mut Machine) -> Option<Fault> {
    let literal = Literal::from_term(machine, machine.as_cons(machine.delays())?[0]);
    let goal = machine.lend_state(|machine, tables: &mut Tables| {
        let slot = literal.table(&tables.store)?;
        let start = if let Literal::Holds(_, start) = literal { Some(start as usize) } else { None };
        let start = start.filter(|&start| tables.store[slot].condition(start).is_some());
        let goal = goal_of(machine, tables, slot, start);
        Some(machine.strip_module(names::USER, goal).1)
    });
    let goal = goal.unwrap_or_else(|| machine.atom("undefined"));
    let fault = Fault::error("undefined_answer", vec![Part::Term(goal)]);
    Some(fault.noting("it is neither true nor false; call_delays/2 gives such answers with their conditions"))
}
