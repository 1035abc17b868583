//! One answer to a query.

use std::fmt;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::transfer::Naming;
use super::{Error, ErrorKind, FromTerm, Result, Term, View};
use crate::machine::Machine;
use crate::term::{Cell, Terms};

/// The values of a query's variables in one solution. It is an owned value, which outlives the engine.
///
/// Variables whose names start with `_` are left out.
///
/// ```
/// let mut engine = ferz::Engine::new();
/// let answer = engine.query("msort([b, a], Sorted), dif(X, a)")?.next().unwrap()?;
/// assert_eq!(answer.get::<Vec<String>>("Sorted")?, ["a", "b"]);
/// assert_eq!(answer.to_string(), "Sorted = [a, b], dif(X, a)");
/// # Ok::<(), ferz::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    values: IndexMap<SmolStr, Term, FxBuildHasher>,
    residual_goals: Vec<Term>,
}

impl Answer {
    /// Copies out `Values-Goals`, two lists. A variable that is still unbound has the first of its names.
    pub(super) fn read(machine: &Machine, names: &[SmolStr], result: Cell) -> Answer {
        let (mut roots, mut every_name) = (SmallVec::<[Cell; 8]>::new(), names.iter());
        let is_shown = |name: &&SmolStr| !name.starts_with('_');
        machine.walk_list(machine.arg(result, 0), |value| {
            roots.extend(every_name.next().filter(is_shown).map(|_| value))
        });
        let mut shown = names.iter().filter(is_shown).cloned();
        let mut naming: Naming =
            roots.iter().copied().zip(shown.clone()).filter(|(value, _)| value.is_var()).collect();
        let mut answer = Answer {
            values: IndexMap::with_capacity_and_hasher(roots.len(), FxBuildHasher),
            residual_goals: Vec::new(),
        };
        machine.walk_list(machine.arg(result, 1), |goal| roots.push(goal));
        Term::read_all(machine, &machine.atoms, &roots, &mut naming, |term| match shown.next() {
            Some(name) => _ = answer.values.insert(name, term),
            None => answer.residual_goals.push(term),
        });
        answer
    }

    /// The value of the variable `name`, as any type that it [converts to](FromTerm).
    pub fn get<T: FromTerm>(&self, name: &str) -> Result<T> {
        let missing = || Error::new(ErrorKind::Parameter, format!("the answer has no variable {name}"));
        T::from_term(self.values.get(name).ok_or_else(missing)?).map_err(|error| error.within(name))
    }

    /// Each variable's name and value, in the order of the query.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Term)> {
        self.values.iter().map(|(name, value)| (&**name, value))
    }

    /// The constraints that are still pending on the answer's variables, such as `dif(X, a)`.
    pub fn residual_goals(&self) -> &[Term] {
        &self.residual_goals
    }
}

/// `X = 1, Y = f(Z)`, then the residual goals; `true` if there is nothing to show.
impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let bound = self.iter().filter(|&(name, value)| value.view() != View::Var(name));
        let equations = bound.map(|(name, value)| format!("{name} = {}", value.written(usize::MAX, 699)));
        let goals = self.residual_goals.iter().map(|goal| goal.written(usize::MAX, 999));
        let parts: Vec<String> = equations.chain(goals).collect();
        out.pad(&if parts.is_empty() { "true".to_owned() } else { parts.join(", ") })
    }
}
