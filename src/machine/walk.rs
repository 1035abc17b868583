//! Walks over a predicate's stored clauses: to call them, to show them, or to retract them.
//!
//! A walk's choice point saves the head's arguments, the body to unify unless it calls, and then its
//! purpose and its cursor.

use super::{Machine, OccursCheck, Outcome, fixed};
use crate::compile::{EntryPoint, Instr};
use crate::database::{Cursor, End, PredicateId, Probe, Whole};
use crate::term::{Cell, Tag, Terms, names};

const STATE_CELLS: usize = 1 + Cursor::CELLS;

/// What a walk does with each clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    Call,
    Show,
    Retract,
    /// Unifies the body with its slot, which holds until the next call. The head only steers the index.
    Locate,
}

fn unpack(state: &[Cell]) -> (PredicateId, Visit, Cursor) {
    let purpose = state[0].int_value();
    let visit = [Visit::Call, Visit::Show, Visit::Retract, Visit::Locate][purpose as usize % 4];
    ((purpose / 4) as PredicateId, visit, Cursor::from_cells([state[1], state[2], state[3], state[4]]))
}

impl Machine {
    #[inline(never)]
    pub(super) fn start_walk(&mut self, predicate: PredicateId, visit: Visit) -> *const Instr {
        self.walk_from_start(predicate, visit)
    }

    #[inline(always)]
    fn walk_from_start(&mut self, predicate: PredicateId, visit: Visit) -> *const Instr {
        if self.database[predicate].is_overheard()
            && let Some(tabler) = self.tabler
        {
            (tabler.read)(self, predicate);
        }
        let args = &self.registers[..self.database[predicate].functor.arity()];
        let probe = Probe::new(&self.heap, args);
        let cursor = self.database.start_walk(predicate, &self.heap, args, &probe);
        self.visit_next(predicate, visit, cursor, &probe)
    }

    #[inline(never)]
    pub(super) fn resume_walk(&mut self) -> *const Instr {
        let (predicate, visit, cursor) =
            unpack(&self.registers[self.restored.int_value() as usize - STATE_CELLS..]);
        let probe = Probe::new(&self.heap, &self.registers[..self.database[predicate].functor.arity()]);
        self.visit_next(predicate, visit, cursor, &probe)
    }

    #[inline(always)]
    fn visit_next(
        &mut self,
        predicate: PredicateId,
        visit: Visit,
        mut cursor: Cursor,
        probe: &Probe,
    ) -> *const Instr {
        let level = self.choice_level();
        let target = &mut self.database[predicate];
        let arity = target.functor.arity();
        let mut passed = 0;
        let found = target.rows.seek(&mut cursor, probe, true, &mut passed);
        let has_more = target.rows.seek(&mut cursor, probe, false, &mut passed).is_some();
        self.heap.note_work(4 * passed);
        let Some(slot) = found else { return fixed::FAIL };
        if has_more {
            let state = arity + usize::from(visit != Visit::Call);
            self.registers[state] = Cell::small(i64::from(predicate) * 4 + visit as i64);
            self.registers[state + 1..][..Cursor::CELLS].copy_from_slice(&cursor.to_cells());
            self.push_choice(state + STATE_CELLS, fixed::NEXT_ROW);
        }
        self.visit(predicate, visit, slot, level)
    }

    /// Does what a walk is for with one clause, whose cuts go back to `level`.
    #[inline(always)]
    fn visit(&mut self, predicate: PredicateId, visit: Visit, slot: u32, level: usize) -> *const Instr {
        let target = &self.database[predicate];
        let arity = target.functor.arity();
        if let (Visit::Call, Some(&Whole { is_fact: false, code, .. })) = (visit, target.rows.whole(slot)) {
            self.registers[arity] = Cell::count(level);
            let entry = code.map_or_else(|| self.compile_row(predicate, slot), EntryPoint::address);
            return self.sampled(entry);
        }
        let matched = match visit {
            Visit::Locate => self.heap.unify_constant(self.registers[arity], Cell::small(slot.into())),
            _ if self.flags.occurs_check != OccursCheck::Off => match self.unify_copy(predicate, slot, visit)
            {
                Ok(matched) => matched,
                Err(fault) => return self.throw_from(fault, None, self.call_site),
            },
            _ => self.unify_row(predicate, slot, visit != Visit::Call),
        };
        self.settle();
        if !matched {
            return fixed::FAIL;
        }
        match visit {
            Visit::Retract => self.erase(predicate, slot),
            // An ordinary return may collect, and so change the slots.
            Visit::Locate => {
                self.reserve();
                return self.stack.continuation;
            }
            _ => {}
        }
        self.proceed()
    }

    /// Calls a predicate from its rows. Rules that have stayed as they are for long are compiled whole.
    #[inline(never)]
    pub(super) fn call_rows(&mut self, predicate: PredicateId) -> *const Instr {
        if self.database[predicate].rows.note_call() {
            self.database.unlink(predicate);
        }
        self.walk_from_start(predicate, Visit::Call)
    }

    /// Unifies the registers with a clause's head, and the next one with its body. Constants are matched
    /// where they are stored: the clause is copied only if it holds something else.
    #[inline(always)]
    fn unify_row(&mut self, predicate: PredicateId, slot: u32, with_body: bool) -> bool {
        let target = &self.database[predicate];
        let arity = target.functor.arity();
        let Some(Whole { clause, .. }) = target.rows.whole(slot) else {
            let constants = target.rows.keys(slot).iter().map(|key| key.as_constant().unwrap_or(Cell::NIL));
            return self
                .registers
                .iter()
                .zip(constants)
                .all(|(&arg, own)| self.heap.unify_constant(arg, own))
                && (!with_body || self.heap.unify_constant(self.registers[arity], names::TRUE.into()));
        };
        let ([head, body], mut start) = (clause.parts(), None);
        for (stored, &arg) in clause.term.args(head).chain(with_body.then_some(body)).zip(&self.registers) {
            let unifies = match stored.as_constant() {
                Some(constant) => self.heap.unify_constant(arg, constant),
                None => {
                    let start = *start.get_or_insert_with(|| self.heap.load(clause.term.cells()));
                    self.heap.unify(arg, Cell::loaded(stored, start))
                }
            };
            if !unifies {
                return false;
            }
        }
        true
    }

    /// What [`Machine::unify_row`] does, under the occurs check.
    #[cold]
    #[inline(never)]
    fn unify_copy(&mut self, predicate: PredicateId, slot: u32, visit: Visit) -> Outcome {
        let clause = self.database[predicate].rows.clause(slot);
        let (copy, [head, body]) = (self.load_record(&clause.term), clause.parts());
        let parts = clause.term.args(head).chain((visit != Visit::Call).then_some(body));
        parts.enumerate().try_fold(true, |matched, (position, part)| {
            Ok(matched && self.unify(self.registers[position], copy.term(part))?)
        })
    }

    /// Adds a fact whose arguments are constants.
    pub fn add_constants(&mut self, predicate: PredicateId, fact: Cell, end: End) {
        self.database.add_constants(predicate, self.heap.args(fact), end);
    }

    /// Erases one clause. Slots may change, so any others in hand are void.
    fn erase(&mut self, predicate: PredicateId, slot: u32) {
        self.database.erase(predicate, slot);
        self.tidy_clauses(predicate);
    }

    /// Erases the clauses whose heads unify with `args`. It gives up, with false, at one that is left for a walk
    /// to decide: one that is not flat, or that wakes a goal.
    pub fn erase_plain_matches(&mut self, predicate: PredicateId, args: &[Cell]) -> bool {
        let probe = Probe::new(&self.heap, args);
        let mut cursor = self.database.start_walk(predicate, &self.heap, args, &probe);
        let mut passed = 0;
        while let Some(slot) = self.database[predicate].rows.seek(&mut cursor, &probe, true, &mut passed) {
            passed += 1;
            let verdict = self.tentatively(|Machine { heap, database, .. }| {
                let keys = database[predicate].rows.keys(slot);
                args.iter().enumerate().try_fold(true, |matches, (position, &arg)| {
                    let constant = keys[position].as_constant().filter(|key| !key.is(Tag::Header))?;
                    (!heap.deref(arg).is(Tag::Attributed))
                        .then(|| matches && heap.unify_constant(arg, constant))
                })
            });
            match verdict {
                None => return false,
                Some(matches) => _ = matches && self.database.erase(predicate, slot),
            }
        }
        self.charge(4 * passed);
        self.tidy_clauses(predicate);
        true
    }

    /// Erases all the clauses of a predicate. Slots may change.
    pub fn erase_all(&mut self, predicate: PredicateId) {
        for slot in self.database[predicate].rows.slots() {
            self.database.erase(predicate, slot);
        }
        self.tidy_clauses(predicate);
    }

    /// Frees a predicate's erased clauses, if there are enough of them. Slots may change.
    pub fn tidy_clauses(&mut self, predicate: PredicateId) {
        if self.database[predicate].rows.wants_purge(self.choice_level()) {
            self.purge(&[predicate]);
        }
    }

    /// Frees the erased clauses of `predicates`, which are in order, but for those that a walk can see.
    pub(super) fn purge(&mut self, predicates: &[PredicateId]) {
        let choices: Vec<_> = self
            .stack
            .choices()
            .filter(|&choice| self.stack.alternative(choice) == fixed::NEXT_ROW)
            .collect();
        let mut walks = vec![(Vec::new(), Vec::new()); predicates.len()];
        for choice in choices {
            let saved = self.stack.saved(choice);
            let (predicate, _, cursor) = unpack(&saved[saved.len() - STATE_CELLS..]);
            if let Ok(index) = predicates.binary_search(&predicate) {
                walks[index].0.push(choice);
                walks[index].1.push(cursor);
            }
        }
        for (&predicate, (choices, mut cursors)) in predicates.iter().zip(walks) {
            self.database.purge(predicate, &mut cursors);
            for (choice, cursor) in choices.into_iter().zip(cursors) {
                if let Some(cells) = self.stack.saved(choice).last_chunk_mut() {
                    *cells = cursor.to_cells();
                }
            }
        }
    }
}
