//! The occurs check.
//!
//! No instruction makes it. While it may be wanted, code is compiled to call `=/2` for each unification that could
//! make a cycle, and [`Machine::unify`] comes here.

use super::{Machine, OccursCheck, Outcome};
use crate::term::{Cell, Fault, Record, Terms, names};

impl Machine {
    pub fn occurs_check(&self) -> OccursCheck {
        self.flags.occurs_check
    }

    pub fn set_occurs_check(&mut self, check: OccursCheck) {
        self.flags.occurs_check = check;
        self.compile_checks(check != OccursCheck::Off || self.flags.may_need_checks);
    }

    /// Gets ready for a clause or a query that turns the check on, since code that has begun cannot be replaced.
    #[inline]
    pub fn foresee_occurs_check(&mut self, term: &Record, is_clause: bool) {
        let turns_it_on = |goal| {
            let setter = self.atoms.find("set_prolog_flag").and_then(|name| term.as_compound(goal, name));
            setter.is_some_and(|[flag, value]| {
                flag == names::OCCURS_CHECK.into() && value != names::FALSE.into()
            })
        };
        if term.cells().contains(&names::OCCURS_CHECK.into()) && term.any_subterm(term.root(), turns_it_on) {
            self.flags.may_need_checks |= is_clause;
            self.compile_checks(true);
        }
    }

    fn compile_checks(&mut self, is_wanted: bool) {
        if std::mem::replace(&mut self.flags.compiles_checks, is_wanted) != is_wanted {
            self.discard_code();
        }
    }

    /// The binding, among those of a unifier, that would close a cycle.
    pub(super) fn cyclic_binding(&mut self, bindings: &[[Cell; 2]]) -> Result<Option<[Cell; 2]>, Fault> {
        let suspects: Vec<[Cell; 2]> =
            bindings.iter().copied().filter(|[_, value]| value.is_compound()).collect();
        if let [[var, value]] = *bindings {
            return Ok(suspects.first().copied().filter(|_| self.any_subterm(value, |part| part == var)));
        }
        let values = self.list_with(suspects.len(), Cell::NIL, |index, _| suspects[index][1]);
        let is_cyclic_then = self.tentatively(|machine| {
            bindings.iter().for_each(|&[var, value]| _ = machine.heap.unify(var, value));
            machine.is_cyclic(values)
        })?;
        Ok(if is_cyclic_then && !self.is_cyclic(values)? { suspects.last().copied() } else { None })
    }

    /// Unifies two terms, unless that makes a cycle.
    #[cold]
    #[inline(never)]
    pub fn unify_checking(&mut self, left: Cell, right: Cell, check: OccursCheck) -> Outcome {
        let Some(bindings) = self.unchecked_unifier(left, right) else { return Ok(false) };
        match self.cyclic_binding(&bindings)? {
            None => Ok(self.heap.unify(left, right)),
            Some(sides) if check == OccursCheck::Error => {
                Err(Fault::error("occurs_check", sides.map(Into::into).into()))
            }
            Some(_) => Ok(false),
        }
    }
}
