//! A tabled call: finding or making its table, completing that, and giving its answers.
//!
//! What a call wants is the tuple of its variables, or [`NEGATED`].

use rustc_hash::FxHashSet;

use super::agenda::{Consumer, Work};
use super::declarations::{library_call, tabled_predicate};
use super::delays::{self, Literal};
use super::dependencies::Source;
use super::inspection::goal_of;
use super::store::{Entry, Goal, Slot, Status, TableId};
use super::{Tables, tuple};
use crate::database::PredicateId;
use crate::machine::{Machine, Outcome};
use crate::term::{Cell, Fault, Tag, Terms, names};

const NEGATED: Cell = Cell::NIL;

pub fn call(machine: &mut Machine, predicate: PredicateId) -> Outcome {
    machine.lend_state(|machine, tables: &mut Tables| {
        tables.values.clear();
        tables.values.extend(machine.arguments(predicate));
        tables.call(machine, predicate, false)
    })
}

/// `'$table_call'(Module:Goal)`.
pub fn call_goal(machine: &mut Machine, [goal]: [Cell; 1]) -> Outcome {
    let Some((predicate, head)) = tabled_predicate(machine, goal)? else { return Ok(false) };
    call_with(machine, predicate, head, false)
}

/// `'$table_negate'(Module:Goal, Otherwise)` calls `Otherwise` unless one table holds just the answers to `Goal`.
pub fn negate_goal(machine: &mut Machine, [goal, otherwise]: [Cell; 2]) -> Outcome {
    let is_constrained = machine.any_subterm(goal, |term| term.is(Tag::Attributed));
    match tabled_predicate(machine, goal)? {
        Some((predicate, head)) if !is_constrained && !super::is_moded(machine, predicate) => {
            call_with(machine, predicate, head, true)
        }
        _ => machine.then_call(machine.caller(), otherwise),
    }
}

fn call_with(machine: &mut Machine, predicate: PredicateId, head: Cell, is_negated: bool) -> Outcome {
    machine.lend_state(|machine, tables: &mut Tables| {
        tables.values = machine.args(head).collect();
        tables.call(machine, predicate, is_negated)
    })
}

impl Tables {
    /// The goal's arguments are in `values`.
    fn call(&mut self, machine: &mut Machine, predicate: PredicateId, is_negated: bool) -> Outcome {
        self.catch_up(machine);
        // A moded argument is no part of the goal: the table has a new variable in its place.
        let mut outputs = Vec::new();
        for &(position, _) in self.modes.get(&predicate).iter().flat_map(|modes| &modes.joins) {
            outputs.push((position, std::mem::replace(&mut self.values[position], Cell::NIL)));
        }
        tuple::encode(machine, &self.values, &mut self.key);
        tuple::variables(machine, &self.values, &mut self.key.cells, &mut self.variables);
        if self.variables.iter().any(|variable| variable.is(Tag::Attributed)) {
            outputs.iter().for_each(|&(position, output)| self.values[position] = output);
            let goal = super::inspection::qualified_goal(machine, predicate, &self.values);
            return library_call(machine, "constrained", &[goal]);
        }
        let key_width = self.variables.len();
        self.variables.extend(outputs.iter().map(|&(_, output)| output));
        let mut result = machine.compound(names::TUPLE, &self.variables);
        let wanted = if is_negated { NEGATED } else { result };

        let goal = Goal::new(predicate, &self.key.cells);
        if let Some(slot) = self.store.find(&goal) {
            self.note_use(slot);
            return self.conclude(machine, slot, wanted);
        }
        let slot = self.store.create(&goal, self.variables.len(), outputs.len());
        self.store[slot].is_incremental = machine.database[predicate].is_incremental;
        self.assumptions.has_plain_table |= !self.store[slot].is_incremental;
        self.note_use(slot);
        let level = machine.choice_level();
        machine.retry(resume_next, [self.store.id(slot).cell(), wanted]);
        self.store[slot].status =
            Status::Filling(self.agenda.open(slot, level, machine.choice_level()) as u32);
        if !outputs.is_empty() {
            for (&(position, _), variable) in outputs.iter().zip(&mut self.variables[key_width..]) {
                *variable = machine.var();
                self.values[position] = *variable;
            }
            result = machine.compound(names::TUPLE, &self.variables);
        }
        machine.set_delays(Cell::NIL);
        machine.delimit(result);
        machine.then_run_clauses_on(predicate, &self.values)
    }

    /// Drops the tables that changes have made stale, and frees those dropped if that pays for looking.
    #[inline]
    pub fn catch_up(&mut self, machine: &mut Machine) {
        if !machine.database.changes.is_empty() {
            self.follow_changes(machine);
        }
        if self.store.dropped_bytes > machine.choice_level() {
            let being_read: FxHashSet<Cell> = machine.retried_with(names::TABLE.into()).into_iter().collect();
            self.store.free_dropped(|id| being_read.contains(&id.cell()));
        }
    }

    #[inline]
    fn note_use(&mut self, slot: Slot) {
        if self.store[slot].is_incremental
            && let Some(reader) = self.incremental_owner()
        {
            self.dependencies.add(&mut self.store, Source::Table(slot), reader);
        }
    }

    /// Answers a call from a table whose clauses have run, or has it wait.
    #[inline]
    fn conclude(&mut self, machine: &mut Machine, slot: Slot, wanted: Cell) -> Outcome {
        let (table, is_negated) = (&self.store[slot], wanted == NEGATED);
        if (is_negated || table.width() == 0) && table.has_true_answer() {
            return Ok(!is_negated);
        }
        let Status::Filling(position) = table.status else {
            return match table.answer_from(table.first_answer()) {
                None => Ok(is_negated),
                Some(_) if is_negated => Ok(delays::add(machine, Literal::Fails(self.store.id(slot)))),
                Some(entry) => self.give_from(machine, slot, entry, wanted),
            };
        };
        let Some((owner, continuation)) = self.agenda.owner().zip(machine.capture(wanted)) else {
            let goal = goal_of(machine, self, slot, None);
            let refusal = Fault::permission("collect", "incomplete_table", goal);
            return Err(refusal.noting("its answers depend on the goal that wants them all"));
        };
        let consumer = Consumer { continuation, owner: self.store.id(owner), seen: table.first_answer() };
        self.agenda.suspend(position as usize, consumer, is_negated);
        Ok(false)
    }

    /// Gives an answer of a complete table, and the later ones on backtracking.
    #[inline(always)]
    fn give_from(&self, machine: &mut Machine, slot: Slot, entry: Entry, wanted: Cell) -> Outcome {
        if let Some(next) = self.store[slot].answer_from(entry.values.end) {
            let state = [names::TABLE.into(), self.store.id(slot).cell(), Cell::count(next.start), wanted];
            machine.retry(give_next, state);
        }
        self.give(machine, slot, entry, wanted)
    }

    #[inline(always)]
    fn give(&self, machine: &mut Machine, slot: Slot, entry: Entry, wanted: Cell) -> Outcome {
        if self.store[slot].condition(entry.start).is_some() {
            delays::add(machine, Literal::Holds(self.store.id(slot), entry.start as u32));
        }
        tuple::unify(machine, wanted, &self.store[slot].cells[entry.values])
    }

    /// Resumes a consumer in the group that the generator of `slot` leads, or else ends that generator.
    fn resume_next(&mut self, machine: &mut Machine, slot: Slot, wanted: Cell) -> Outcome {
        let Status::Filling(position) = self.store[slot].status else { return Ok(false) };
        let position = position as usize;
        let is_leader = self.agenda.starts_group(position);
        while let Some(work) = is_leader.then(|| self.agenda.next_work(&self.store)).flatten() {
            let consumer = match &work {
                Work::Consume(position, index) => &self.agenda.fillings[*position].consumers[*index],
                Work::Delay(_, consumer) => consumer,
            };
            let owner = self.store.slot(consumer.owner).filter(|&owner| self.wants_answers(owner));
            let Some(owner) = owner else {
                if let Work::Consume(position, index) = work {
                    self.agenda.fillings[position].consumers[index].seen = usize::MAX;
                }
                continue;
            };
            machine.retry(resume_next, [self.store.id(slot).cell(), wanted]);
            let awaited = machine.resume_continuation(&consumer.continuation);
            self.agenda.generators.last_mut().into_iter().for_each(|generator| generator.owner = owner);
            return match work {
                Work::Consume(position, index) => self.consume(machine, position, index, awaited),
                Work::Delay(denied, _) => Ok(delays::add(machine, Literal::Fails(self.store.id(denied)))),
            };
        }
        while self.agenda.generators.pop_if(|generator| generator.position >= position).is_some() {}
        if is_leader {
            self.complete(machine, position);
        }
        self.conclude(machine, slot, wanted)
    }

    /// A goal with no variables needs only one answer.
    fn wants_answers(&self, slot: Slot) -> bool {
        self.store.is_filling(slot) && (self.store[slot].width() > 0 || !self.store[slot].has_true_answer())
    }

    /// Gives a resumed consumer its next answer, and on backtracking any that follow.
    #[inline(always)]
    fn consume(&mut self, machine: &mut Machine, position: usize, index: usize, wanted: Cell) -> Outcome {
        let Some(filling) = self.agenda.fillings.get_mut(position) else { return Ok(false) };
        let (slot, Some(consumer)) = (filling.table, filling.consumers.get_mut(index)) else {
            return Ok(false);
        };
        let Some(entry) = self.store[slot].entries(consumer.seen).next() else {
            consumer.seen = self.store[slot].cells.len();
            return Ok(false);
        };
        consumer.seen = entry.values.end;
        machine.retry(consume_next, [Cell::count(position), Cell::count(index), wanted]);
        self.give(machine, slot, entry, wanted)
    }

    /// Completes the tables from `position` on.
    fn complete(&mut self, machine: &mut Machine, position: usize) {
        if !machine.database.changes.is_empty() {
            self.follow_changes(machine);
        }
        let members = || self.agenda.fillings[position..].iter().map(|filling| filling.table);
        if members().any(|slot| self.store[slot].has_conditions()) {
            let members: Vec<Slot> = members().collect();
            machine.charge(delays::settle(&mut self.store, &members));
        }
        while let Some(filling) = self.agenda.pop_from(position) {
            self.store.complete(filling.table);
            if self.store[filling.table].ties.as_ref().is_some_and(|ties| ties.is_stale) {
                self.dependencies.drop_table(&mut self.store, filling.table);
            }
        }
    }
}

/// Does `work` with the table that `id` names.
#[inline(always)]
fn with_table(
    machine: &mut Machine,
    id: Cell,
    work: impl FnOnce(&mut Machine, &mut Tables, Slot) -> Outcome,
) -> Outcome {
    machine.lend_state(|machine, tables: &mut Tables| {
        let slot = TableId::from_cell(id).and_then(|id| tables.store.slot(id));
        slot.map_or(Ok(false), |slot| work(machine, tables, slot))
    })
}

fn resume_next(machine: &mut Machine, [id, wanted]: [Cell; 2]) -> Outcome {
    with_table(machine, id, |machine, tables, slot| tables.resume_next(machine, slot, wanted))
}

fn give_next(machine: &mut Machine, [_, id, start, wanted]: [Cell; 4]) -> Outcome {
    with_table(machine, id, |machine, tables, slot| {
        tables.give_from(machine, slot, tables.store[slot].entry(start.int_value() as usize), wanted)
    })
}

fn consume_next(machine: &mut Machine, [position, index, wanted]: [Cell; 3]) -> Outcome {
    machine.lend_state(|machine, tables: &mut Tables| {
        tables.consume(machine, position.int_value() as usize, index.int_value() as usize, wanted)
    })
}
