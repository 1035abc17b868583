//! One answer to a query.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use smallvec::SmallVec;
use smol_str::SmolStr;

use super::transfer::Naming;
use super::{Error, ErrorKind, FromTerm, Result, Term, View};
use crate::machine::Machine;
use crate::term::{Cell, Terms};
use crate::toplevel::Run;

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
#[derive(Clone)]
pub struct Answer {
    names: Arc<[SmolStr]>,
    /// The value for each of those, and then the residual goals.
    terms: Vec<Term>,
}

impl Answer {
    /// Copies out the machine's `Values-Goals`, two lists. A variable that is still unbound has the first of its names.
    /// The values that are `given`, by their places, need no copying.
    pub(super) fn read(machine: &Machine, run: &Run, given: &[(usize, Term)]) -> Answer {
        let (mut names, mut roots) = (run.names.clone().unwrap_or_default(), SmallVec::<[Cell; 8]>::new());
        let given_at = |place: usize| given.iter().find(|(own, _)| *own == place).map(|(_, value)| value);
        let mut naming = Naming::default();
        let mut each = names.iter().enumerate();
        machine.walk_list(machine.arg(machine.query_term(), 0), |value| {
            if let Some((place, name)) = each.next().filter(|(_, name)| !name.starts_with('_')) {
                if value.is_var() {
                    naming.add(value, name.clone());
                }
                if given_at(place).is_none() {
                    roots.push(value);
                }
            }
        });
        let shown = roots.len() + given.len();
        if shown < names.len() {
            names = names.iter().filter(|name| !name.starts_with('_')).take(shown).cloned().collect();
        }
        machine.walk_list(machine.arg(machine.query_term(), 1), |goal| roots.push(goal));
        let mut terms = Vec::with_capacity(roots.len() + given.len());
        let add_given = |terms: &mut Vec<Term>| {
            while let Some(value) = given_at(terms.len()) {
                terms.push(value.clone());
            }
        };
        add_given(&mut terms);
        Term::read_all(machine, &machine.atoms, &roots, &mut naming, |term| {
            terms.push(term);
            add_given(&mut terms);
        });
        Answer { names, terms }
    }

    /// The value of the variable `name`, as any type that it [converts to](FromTerm).
    pub fn get<T: FromTerm>(&self, name: &str) -> Result<T> {
        let missing = || Error::new(ErrorKind::Parameter, format!("the answer has no variable {name}"));
        let found = self.names.iter().position(|own| own == name);
        T::from_term(&self.terms[found.ok_or_else(missing)?]).map_err(|error| error.within(name))
    }

    /// Each variable's name and value, in the order of the query.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Term)> {
        self.names.iter().map(SmolStr::as_str).zip(&self.terms)
    }

    /// The constraints that are still pending on the answer's variables, such as `dif(X, a)`.
    pub fn residual_goals(&self) -> &[Term] {
        &self.terms[self.names.len()..]
    }

    fn by_name(&self) -> BTreeMap<&str, &Term> {
        self.iter().collect()
    }
}

/// The order of the variables does not count.
impl PartialEq for Answer {
    fn eq(&self, other: &Answer) -> bool {
        self.by_name() == other.by_name() && self.residual_goals() == other.residual_goals()
    }
}

impl Eq for Answer {}

impl fmt::Debug for Answer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let values = fmt::from_fn(|out| out.debug_map().entries(self.iter()).finish());
        out.debug_struct("Answer")
            .field("values", &values)
            .field("residual_goals", &self.residual_goals())
            .finish()
    }
}

/// `X = 1, Y = f(Z)`, then the residual goals; `true` if there is nothing to show.
impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let bound = self.iter().filter(|&(name, value)| value.view() != View::Var(name));
        let equations = bound.map(|(name, value)| format!("{name} = {}", value.written(usize::MAX, 699)));
        let goals = self.residual_goals().iter().map(|goal| goal.written(usize::MAX, 999));
        let parts: Vec<String> = equations.chain(goals).collect();
        out.pad(&if parts.is_empty() { "true".to_owned() } else { parts.join(", ") })
    }
}
