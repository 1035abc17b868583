//! Running a control construct or a lambda that is given as a term.
//!
//! Each [`Shape`] is compiled once, and kept. What is too large for that, or comes when the room for such
//! code is used up, is interpreted in Prolog.

use rustc_hash::FxHashMap;

use super::Machine;
use crate::arith::Function;
use crate::compile::{Callee, Comparison, Instr, Scope, Shape, compile_predicate, control_construct};
use crate::database::is_protected;
use crate::term::{Atom, Cell, Fault, Functor, Key, Part, Revisits, Terms, names};

/// The code takes no more than this, nor than this share of the memory limit.
const MOST_BYTES: usize = 2 << 20;
const SHARE_OF_LIMIT: usize = 64;

#[derive(Default)]
pub(super) struct Bodies {
    /// The one read last.
    shape: Shape,
    /// The name in `system`, and the entry, of each shape's code.
    compiled: FxHashMap<Box<[Key]>, (Atom, *const Instr)>,
    count: usize,
    bytes: usize,
}

impl Bodies {
    /// Has each shape compiled anew. The old code stays, for the closures that name it.
    pub fn forget(&mut self) {
        self.compiled.clear();
    }
}

impl Machine {
    /// Calls a control construct.
    #[inline(never)]
    pub(super) fn call_body(&mut self, module: Atom, body: Cell) -> Result<*const Instr, Fault> {
        let is_read = self.bodies.shape.read_body(&self.heap, module, body);
        let Some((_, entry)) = is_read.and_then(|()| self.code_for_shape(module)) else {
            let body = self.prepare_body(body)?;
            return Ok(self.interpret_body(module, body, self.choice_level()));
        };
        self.registers
            .iter_mut()
            .zip(&self.bodies.shape.holes)
            .for_each(|(register, &hole)| *register = hole);
        self.settle();
        Ok(entry)
    }

    /// Runs a body that has been checked, with its cuts going back to `level`.
    fn interpret_body(&mut self, module: Atom, body: Cell, level: usize) -> *const Instr {
        self.registers[..3].copy_from_slice(&[body, module.into(), Cell::count(level)]);
        self.settle();
        self.entry_in(names::SYSTEM, Functor::new(names::RUN_BODY, 3))
    }

    /// A closure that does with `arity` more arguments what `lambda`, as it is now, would do.
    #[inline]
    pub fn compiled_lambda(&mut self, module: Atom, lambda: Cell, arity: usize) -> Option<Cell> {
        self.bodies.shape.read_lambda(&self.heap, module, lambda, arity)?;
        let (name, _) = self.code_for_shape(module)?;
        let holes = std::mem::take(&mut self.bodies.shape.holes);
        let closure = self.compound(name, &holes);
        self.bodies.shape.holes = holes;
        Some(self.compound(names::COLON, &[names::SYSTEM.into(), closure]))
    }

    #[inline(always)]
    fn code_for_shape(&mut self, module: Atom) -> Option<(Atom, *const Instr)> {
        self.bodies.compiled.get(&self.bodies.shape.key[..]).copied().or_else(|| self.compile_shape(module))
    }

    #[cold]
    fn compile_shape(&mut self, module: Atom) -> Option<(Atom, *const Instr)> {
        if self.flags.switches.interprets
            || self.bodies.bytes > MOST_BYTES.min(self.budget().memory / SHARE_OF_LIMIT)
        {
            return None;
        }
        let bytes_before = self.database.bytes();
        self.bodies.count += 1;
        let name = self.atoms.pinned(&format!("$shape{}", self.bodies.count));
        let clause = self.bodies.shape.clause(name);
        let predicate = self.predicate(names::SYSTEM, clause.functor());
        let code = compile_predicate(vec![clause], self.atoms.pin(module), predicate, &mut LateBinding(self));
        let entry = self.add_code(code);
        self.database[predicate].procedure.set_code(entry);
        self.bodies.bytes += self.database.bytes() - bytes_before;
        self.bodies.compiled.insert(self.bodies.shape.key[..].into(), (name, entry.address()));
        Some((name, entry.address()))
    }

    /// Checks that each goal of `body` is callable, and turns each that is a variable into `call(Var)`.
    pub fn prepare_body(&mut self, body: Cell) -> Result<Cell, Fault> {
        let (mut waiting, mut next) = (Vec::new(), Some(self.deref(body)));
        let (mut revisits, mut has_variable_goal) = (Revisits::default(), false);
        while let Some(goal) = next.take().or_else(|| waiting.pop()) {
            self.charge(1);
            match self.functor(goal) {
                None if goal.is_var() => has_variable_goal = true,
                None => return Err(Fault::type_error("callable", Part::Term(body))),
                Some(functor) if control_construct(functor) && !revisits.seen(goal) => {
                    let first = self.arg(goal, 0);
                    waiting.extend(self.functor(first).is_none_or(control_construct).then_some(first));
                    next = Some(self.arg(goal, 1));
                }
                Some(_) => {}
            }
        }
        Ok(if has_variable_goal { self.wrap_variable_goals(body) } else { body })
    }

    fn wrap_variable_goals(&mut self, body: Cell) -> Cell {
        let holder = self.heap.push([body]);
        let (mut slots, mut revisits) = (vec![holder], Revisits::default());
        while let Some(slot) = slots.pop() {
            let goal = self.deref(self.fetch(slot));
            let copy = match self.functor(goal) {
                Some(functor) if !control_construct(functor) => continue,
                Some(functor) if !revisits.seen(goal) => {
                    let copy = self.compound(functor.name(), &[self.arg(goal, 0), self.arg(goal, 1)]);
                    slots.extend([0, 1].map(|index| self.arg_address(copy, index)));
                    copy
                }
                _ => self.compound(names::CALL, &[goal]),
            };
            self.heap.store(slot, copy);
        }
        self.fetch(holder)
    }
}

/// Builds in only what no program can redefine. So the code never goes stale, and one goal of a body may
/// define the next.
struct LateBinding<'a>(&'a mut Machine);

impl Scope for LateBinding<'_> {
    fn callee(&mut self, module: Atom, functor: Functor) -> Callee {
        if self.is_standard(module, functor) {
            self.0.callee(module, functor)
        } else {
            self.0.procedure(module, functor)
        }
    }

    fn is_standard(&mut self, _: Atom, functor: Functor) -> bool {
        is_protected(self.0.atoms.name(functor.name()), functor.arity())
    }

    fn constraint(&mut self, _: Atom, _: Functor) -> Option<Comparison> {
        None
    }

    fn function(&self, functor: Functor) -> Option<Function> {
        self.0.function(functor)
    }

    fn checks_occurrences(&self) -> bool {
        self.0.checks_occurrences()
    }
}
