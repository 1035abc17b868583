//! Tabling: each call of a tabled predicate is worked out once, and its answers are kept.
//!
//! A call to a table that is still being filled is suspended: its continuation is stored, and later resumed with
//! each answer. Tables that depend on each other form a group, and the call that started its oldest table resumes
//! its continuations until none has an answer left to see. Then all are complete.
//!
//! A table is made, and the choice point that will complete it is pushed, in one step. So wherever a limit lands,
//! unwinding drops exactly the tables that can no longer be finished.

mod agenda;
mod answers;
mod assumptions;
mod calls;
mod declarations;
mod delays;
mod dependencies;
mod inspection;
mod store;
mod tuple;
mod well_founded;

pub use assumptions::note_assumption;
pub use declarations::{is_moded, is_tabled};
pub use delays::undefined_answer;

use rustc_hash::FxHashMap;

use crate::database::PredicateId;
use crate::machine::{Builtin, State, control, det};
use crate::term::{Cell, RecordBuilder};

/// The text of `library(tabling)`.
pub const LIBRARY: &str = include_str!("tabling.pl");

pub const TABLING: &[Builtin] = &[
    control!(
        "abolish_all_tables" / 0,
        inspection::abolish_all,
        "abolish_all_tables: Forget the answers of every tabled call."
    ),
    control!("$table_declare" / 3, declarations::declare, ""),
    control!("$table_undeclare" / 1, declarations::undeclare, ""),
    control!("$table_call" / 1, calls::call_goal, ""),
    control!("$table_negate" / 2, calls::negate_goal, ""),
    control!("$table_store" / 1, answers::store_joined, ""),
    det!("$table_state" / 3, inspection::state, ""),
    det!("$table_delays" / 2, delays::swap, ""),
    det!("$table_literal" / 3, delays::describe, ""),
    det!("$tables" / 2, inspection::matching, ""),
    control!("$table_abolish" / 1, inspection::abolish, ""),
];

/// Room for more than this many cells is not kept for the next call.
const KEPT_SCRATCH_CELLS: usize = 4096;

#[derive(Default)]
struct Tables {
    modes: FxHashMap<PredicateId, declarations::Modes>,
    store: store::Store,
    agenda: agenda::Agenda,
    dependencies: dependencies::Dependencies,
    assumptions: assumptions::Assumptions,
    /// Room to work in. None of it means anything between built-ins.
    values: Vec<Cell>,
    variables: Vec<Cell>,
    key: RecordBuilder,
    candidate: RecordBuilder,
}

impl State for Tables {
    /// A copy fills its own tables, since its clauses may come to differ.
    fn fork(&self) -> Tables {
        Tables { modes: self.modes.clone(), ..Tables::default() }
    }

    fn mark_atoms(&self, held: &mut [bool]) {
        self.modes.values().for_each(|modes| modes.written.mark_atoms(held));
        self.store.mark_atoms(held);
        self.agenda.mark_atoms(held);
    }

    fn bytes(&self) -> usize {
        self.store.bytes + self.agenda.bytes
    }

    fn abandon_from(&mut self, level: usize) {
        let ended = std::iter::from_fn(|| self.agenda.generators.pop_if(|newest| newest.level >= level));
        if let Some(oldest) = ended.last() {
            self.abandon(oldest.position);
        }
    }

    fn end_query(&mut self) {
        self.agenda.generators.clear();
        self.abandon(0);
        self.agenda.trim();
        self.store.free_dropped(|_| false);
        if self.key.cells.capacity().max(self.candidate.cells.capacity()) > KEPT_SCRATCH_CELLS {
            (self.values, self.variables, self.key, self.candidate) = Default::default();
        }
    }
}

impl Tables {
    /// Drops the incomplete tables from `position` on.
    fn abandon(&mut self, position: usize) {
        let was_merged = !self.agenda.starts_group(position);
        while let Some(filling) = self.agenda.pop_from(position) {
            self.store[filling.table].status = store::Status::Complete;
            self.dependencies.drop_table(&mut self.store, filling.table);
        }
        if was_merged {
            self.agenda.forget_abandoned(&self.store);
        }
    }
}
