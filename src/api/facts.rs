//! Adding and removing facts from Rust.

use super::levels::Levels;
use super::transfer::{Naming, Variables};
use super::{Engine, Error, Query, Result, Term};
use crate::builtins::predicates::dynamic_predicate;
use crate::compile::Clause;
use crate::database::{End, PredicateId};
use crate::machine::{Budget, Machine};
use crate::tabling;
use crate::term::{Fault, RecordBuilder, names};
use crate::toplevel::Task;

impl Engine {
    /// Adds a fact, or a rule, at the end of its dynamic predicate, as `assertz/1` does.
    ///
    /// ```
    /// use ferz::{Engine, Term};
    ///
    /// let mut engine = Engine::new();
    /// engine.assert(Term::compound("price", [Term::from("green tea"), Term::from(300)]))?;
    /// assert_eq!(engine.query("price(_, P)")?.next().unwrap()?.get::<u32>("P")?, 300);
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn assert(&mut self, clause: impl Into<Term>) -> Result<()> {
        let (clause, limit) =
            (clause.into(), self.limits.allowance().memory.unwrap_or(Budget::default().memory));
        self.end();
        // What is large or unusual takes a query, with its checks and its errors.
        if clause.is_small() && self.machine.is_roomy(limit) && add(&mut self.machine, &clause).is_ok() {
            return Ok(());
        }
        let machine = self.begin();
        let clause = clause.load(machine, &Naming::default());
        let goal = machine.term("assertz", &[clause]);
        Query::new(self, Task::new(goal)).next().transpose().map(drop)
    }

    /// Removes every fact that unifies with `pattern`, or every rule if that is `Head :- Body`, and counts them.
    ///
    /// ```
    /// use ferz::{Engine, Term};
    ///
    /// let mut engine = Engine::new();
    /// engine.consult("groups.pl", ":- dynamic in_group/2.  in_group(eve, staff).  in_group(eve, ops).")?;
    /// assert_eq!(engine.retract(Term::compound("in_group", [Term::from("eve"), Term::var("_")]))?, 2);
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn retract(&mut self, pattern: impl Into<Term>) -> Result<usize> {
        let machine = self.begin();
        let (pattern, count) = (pattern.into().load(machine, &Naming::default()), machine.var());
        let task = Task::with_variable(machine.term("$retract_counting", &[pattern, count]), "Count", count);
        Query::new(self, task).next().map_or(Ok(0), |answer| answer?.get("Count"))
    }
}

/// Adds an ordinary clause to `user`, or to the module that it names.
fn add(machine: &mut Machine, clause: &Term) -> Result<PredicateId, Fault> {
    let mut builder = RecordBuilder::with_room();
    let root = clause.write_into(&mut builder, &mut machine.atoms, &mut Variables::default());
    let (module, clause) = Clause::new(names::USER, builder.finish(root))?;
    if clause.functor().parts() == (names::MATCH_ARROW, 2) {
        return Err(Fault::permission("assume", "rule", "=>"));
    }
    let predicate = dynamic_predicate(machine, module, clause.functor())?;
    machine.database.add_clause(predicate, clause, End::Back);
    Ok(predicate)
}

/// Adds a clause until the innermost level is closed.
pub(super) fn assume(machine: &mut Machine, clause: &Term) -> Result<()> {
    let predicate = add(machine, clause).map_err(|fault| Error::refused(machine, &fault))?;
    let newest = machine.database[predicate].rows.by_slot().last().map(|row| (predicate, row.identity()));
    machine.state::<Levels>().open.last_mut().into_iter().for_each(|level| level.assumed.extend(newest));
    tabling::note_assumption(machine, predicate);
    Ok(())
}
