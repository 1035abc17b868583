//! Queries as they were written, which messages quote and `whynot` runs again.

use std::collections::HashMap;

use crate::diagnostics::checks::Query;
use crate::diagnostics::{self, Message};
use crate::machine::{Machine, State, Thrown};
use crate::stream::StreamId;
use crate::syntax::{Completeness, ReadError, Syntax, completeness};
use crate::term::names;

/// A query, and how far it came.
#[derive(Clone)]
pub struct Asked {
    pub query: Query,
    pub answers: usize,
    /// The last of those in words, unless the search for the next one has run away.
    pub answer: Option<String>,
}

/// They outlive a run of the machine, which must keep their atoms.
#[derive(Clone, Default)]
pub(super) struct Queries {
    pub running: Option<Query>,
    /// The last query, unless it has raised an error; and the last that gave no answer or ran away.
    pub last: Option<Asked>,
    pub last_failed: Option<Asked>,
}

impl State for Queries {
    fn is_per_query() -> bool {
        true
    }

    fn fork(&self) -> Queries {
        self.clone()
    }

    fn mark_atoms(&self, held: &mut [bool]) {
        for query in self.last.iter().chain(&self.last_failed).map(|asked| &asked.query).chain(&self.running)
        {
            query.term.mark_atoms(held);
        }
    }

    fn end_query(&mut self) {
        self.running = None;
    }
}

/// A host asks the same few questions again and again.
const REMEMBERED_QUERIES: usize = 128;
const REMEMBERED_BYTES: usize = 1024;

/// Queries by their text, as they read under one syntax and one count of changes to the operators.
#[derive(Clone, Default)]
struct Remembered {
    rules: Option<(Syntax, u64)>,
    queries: HashMap<Box<str>, Query, foldhash::fast::RandomState>,
}

impl State for Remembered {
    fn fork(&self) -> Remembered {
        self.clone()
    }

    fn mark_atoms(&self, held: &mut [bool]) {
        self.queries.values().for_each(|query| query.term.mark_atoms(held));
    }
}

/// The query in `text`, whose full stop may be left out.
pub fn read_text(machine: &mut Machine, text: &str) -> Result<Option<Query>, ReadError> {
    let rules = Some((machine.flags.syntax, machine.operators.changes));
    let remembered = machine.state::<Remembered>();
    if std::mem::replace(&mut remembered.rules, rules) != rules
        || remembered.queries.len() > REMEMBERED_QUERIES
    {
        remembered.queries.clear();
    }
    if let Some(known) = remembered.queries.get(text) {
        return Ok(Some(known.clone()));
    }
    let Machine { reader, atoms, operators, flags, .. } = machine;
    let term = reader.read_text(text, atoms, operators, flags.syntax, None)?;
    let query = term.map(|term| Query::new(term, reader.layout().clone()));
    if let Some(query) = query.as_ref().filter(|_| text.len() <= REMEMBERED_BYTES) {
        machine.state::<Remembered>().queries.insert(text.into(), query.clone());
    }
    Ok(query)
}

/// The next query of `user_input`; `None` at its end.
pub fn read_input(machine: &mut Machine) -> Result<Option<Query>, ReadError> {
    let Machine { streams, reader, atoms, operators, flags, .. } = machine;
    let Some(input) = streams.input(StreamId::USER_INPUT) else { return Ok(None) };
    let term = reader.read(input, atoms, operators, flags.syntax, None);
    // The program's own reading starts on the next line.
    if completeness(input.pending(), flags.syntax.dialect) == Completeness::Blank {
        input.consume(input.pending().len());
    }
    let term = term?.filter(|term| term.root() != names::END_OF_FILE.into());
    Ok(term.map(|term| Query::new(term, reader.layout().clone())))
}

/// What to say of a ball that the running query did not catch.
pub fn describe(machine: &mut Machine, thrown: &Thrown, is_at_prompt: bool) -> Message {
    match machine.state::<Queries>().running.clone() {
        Some(query) => query.describe(machine, thrown, is_at_prompt),
        None => diagnostics::describe(machine, thrown),
    }
}
