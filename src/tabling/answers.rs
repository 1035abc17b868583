//! Adding an answer to the table that is being filled, or joining it with the one that has its key.

use super::declarations::{Join, library_call};
use super::inspection::goal_of;
use super::store::{REPLACED, STANDS, Slot, Status};
use super::{Tables, delays, tuple};
use crate::arith::Function;
use crate::machine::{Machine, Outcome};
use crate::term::{Cell, Fault, Terms};

/// The clauses of a tabled goal have given `result`, the tuple of its variables.
pub fn add(machine: &mut Machine, result: Cell) -> Outcome {
    machine.lend_state(|machine, tables: &mut Tables| {
        tables.values.clear();
        tables.values.extend(machine.args(result));
        match tables.open_table() {
            Some((slot, position)) if tables.store[slot].is_moded() => tables.join(machine, slot, position),
            Some((slot, position)) => tables.add(machine, slot, position).map(|()| false),
            None => Ok(false),
        }
    })
}

/// `'$table_store'(Values)` takes an answer that the program's own predicates have joined.
pub fn store_joined(machine: &mut Machine, [values]: [Cell; 1]) -> Outcome {
    let values = machine.expect_list(values)?;
    machine.lend_state(|machine, tables: &mut Tables| {
        tables.values = values;
        if let Some((slot, position)) = tables.open_table().filter(|&(slot, _)| tables.store[slot].is_moded())
        {
            let rival = tables.rival(machine, slot, position);
            tables.replace(machine, slot, position, rival)?;
        }
        Ok(false)
    })
}

impl Tables {
    /// The table that `values` are an answer of, and its position.
    #[inline(always)]
    fn open_table(&self) -> Option<(Slot, usize)> {
        let slot = self.agenda.owner()?;
        let Status::Filling(position) = self.store[slot].status else { return None };
        (self.store[slot].width() == self.values.len()).then_some((slot, position as usize))
    }

    /// Where the next answer of a table will start.
    #[inline(always)]
    fn next_start(&self, slot: Slot) -> Result<usize, Fault> {
        let start = self.store[slot].cells.len();
        if u32::try_from(start).is_ok() { Ok(start) } else { Err(Fault::memory()) }
    }

    #[inline(always)]
    fn add(&mut self, machine: &mut Machine, slot: Slot, position: usize) -> Result<(), Fault> {
        tuple::encode(machine, &self.values, &mut self.candidate);
        let known = self.agenda.fillings[position].find(&self.store[slot], &self.candidate.cells);
        let start = known.map_or_else(|| self.next_start(slot), Ok)?;
        if known.is_none() {
            self.store.append(slot, &self.candidate.cells);
            self.agenda.note_answer(position, &self.store[slot], start, None);
        }
        delays::support(machine, &mut self.store, slot, start, known.is_none());
        // A goal with no variables needs only one answer. A cut here would lose cleanup goals.
        if self.values.is_empty()
            && machine.delays() == Cell::NIL
            && !machine.has_cleanups()
            && let Some(generator) = self.agenda.generators.last()
        {
            machine.cut(generator.own_level);
        }
        Ok(())
    }

    /// The start of the answer with the same key as `values`. It leaves that key in `key`.
    #[inline]
    fn rival(&mut self, machine: &mut Machine, slot: Slot, position: usize) -> Option<usize> {
        tuple::encode(machine, &self.values[..self.store[slot].key_width()], &mut self.key);
        self.agenda.fillings[position].find(&self.store[slot], &self.key.cells)
    }

    fn join(&mut self, machine: &mut Machine, slot: Slot, position: usize) -> Outcome {
        if machine.delays() != Cell::NIL && delays::are_unsettled(machine, &self.store) {
            let goal = goal_of(machine, self, slot, None);
            let refusal = Fault::permission("join", "incomplete_table", goal);
            return Err(refusal.noting("a table with modes cannot depend on itself through a negation"));
        }
        let rival = self.rival(machine, slot, position);
        let (table, key_width) = (&self.store[slot], self.store[slot].key_width());
        if let Some((start, modes)) = rival.zip(self.modes.get(&table.predicate)) {
            let olds = &mut self.variables;
            tuple::load(machine, &table.cells[table.entry(start).values], table.width(), olds);
            for (&old, &new) in olds.iter().zip(&self.values).take(key_width) {
                machine.unify(old, new)?;
            }
            if modes.joins.iter().any(|&(_, join)| join == Join::Called) {
                let parts = [&self.values[..key_width], &olds[key_width..], &self.values[key_width..]];
                let [key, olds, news] = parts.map(|part| machine.list(part));
                let joins = machine.load(&modes.written);
                return library_call(machine, "join", &[joins, key, olds, news]);
            }
            let (mut is_changed, mut is_beaten) = (false, false);
            let pairs = self.values[key_width..].iter_mut().zip(&olds[key_width..]);
            for ((new, &old), &(_, join)) in pairs.zip(&modes.joins) {
                let order = machine.compare(*new, old);
                match join {
                    Join::Min if order.is_lt() => is_changed = true,
                    Join::Max if order.is_gt() => is_changed = true,
                    Join::Last => is_changed = true,
                    Join::Sum => {
                        let terms = [machine.evaluate(old)?, machine.evaluate(*new)?];
                        let sum = machine.apply_function(Function::Add, &terms)?;
                        (*new, is_changed) = (machine.number(&sum), true);
                    }
                    _ => (*new, is_beaten) = (old, is_beaten || order.is_ne()),
                }
            }
            if !is_changed && (is_beaten || !table.has_conditions()) {
                return Ok(false);
            }
            self.values.iter_mut().for_each(|value| *value = machine.deref(*value));
        }
        self.replace(machine, slot, position, rival).map(|()| false)
    }

    /// Makes `values` the answer for `key`, in place of the one at `rival`.
    fn replace(
        &mut self,
        machine: &mut Machine,
        slot: Slot,
        position: usize,
        rival: Option<usize>,
    ) -> Result<(), Fault> {
        tuple::encode(machine, &self.values, &mut self.candidate);
        let mut start = self.next_start(slot)?;
        if let Some(old) = rival.map(|rival| self.store[slot].entry(rival)) {
            let table = &mut self.store[slot];
            if table.cells[old.values.clone()] == self.candidate.cells {
                delays::support(machine, &mut self.store, slot, old.start, false);
                return Ok(());
            }
            table.cells[old.start] = REPLACED;
            // Nothing has seen the last answer of a table with no consumers, so its place can be used again.
            let is_unseen = self.agenda.fillings[position].consumers.is_empty() && !table.has_conditions();
            if old.values.end == start && is_unseen {
                start = old.start;
                self.store.truncate(slot, start);
            }
        }
        for part in [&[STANDS], &self.key.cells[..], &self.candidate.cells[..]] {
            self.store.append(slot, part);
        }
        if rival != Some(start) {
            self.agenda.note_answer(position, &self.store[slot], start, rival);
        }
        delays::support(machine, &mut self.store, slot, start, true);
        Ok(())
    }
}
