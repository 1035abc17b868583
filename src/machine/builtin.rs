//! Built-in predicates: their table rows, and what one can ask of the machine.
//!
//! A built-in gets its arguments dereferenced. It may hold cells while it runs, as nothing moves then.
//! A `det!` one only reads, makes and binds terms, and is run in place. A `control!` one is called, so it
//! may also know its caller's module, leave a choice point, or have a goal run in its place.
#![allow(unsafe_code)]

use std::sync::Arc;

use super::continuation::RESULT_SLOT;
use super::{Machine, Step, Visit, fixed};
use crate::compile::Instr;
use crate::database::{Definition, PredicateId};
use crate::term::{Atom, Cell, Fault, FaultKind, Functor, Terms, names};

/// Success, failure or an error.
pub type Outcome = Result<bool, Fault>;
pub type Arguments = [Cell; 8];
pub type HostArguments = smallvec::SmallVec<[Cell; 6]>;
/// A host's predicate. It may do what a `control!` built-in may, and run a nested query.
pub type Foreign = Arc<dyn Fn(&mut Machine, HostArguments) -> Outcome + Send + Sync>;

/// What the machine asks of tabling. The first two may do what a `control!` built-in may.
#[derive(Clone, Copy)]
pub struct Tabler {
    /// The wrapper of every tabled predicate.
    pub wrapper: PredicateId,
    /// Takes the place of that wrapper. The goal is in [`Machine::arguments`].
    pub call: fn(&mut Machine, PredicateId) -> Outcome,
    /// Takes the result of a [delimited](Machine::delimit) goal.
    pub answer: fn(&mut Machine, Cell) -> Outcome,
    /// Hears of a look at the clauses of an incremental predicate, for [`Machine::arguments`].
    pub read: fn(&mut Machine, PredicateId),
    /// Empties the database's list of changes.
    pub follow_changes: fn(&mut Machine),
}

pub struct Builtin {
    pub name: &'static str,
    pub arity: usize,
    pub in_place: bool,
    pub run: fn(&mut Machine, &Arguments) -> Outcome,
    /// `name(Modes): What it does.` It is empty for the names that start with `$`, which are internal.
    pub help: &'static str,
    /// A character for each argument, unless none is a goal: `0` for one that is, and otherwise `?`.
    pub meta: &'static str,
}

impl Builtin {
    /// Says which arguments are goals, for the checks and for goal expansion.
    pub const fn meta(self, meta: &'static str) -> Builtin {
        assert!(meta.len() == self.arity);
        Builtin { meta, ..self }
    }
}

#[inline(always)]
pub fn leading<const N: usize>(arguments: &Arguments) -> [Cell; N] {
    std::array::from_fn(|index| arguments[index])
}

/// A row for a deterministic built-in: `det!("name" / arity, function, "help")`.
macro_rules! det {
    ($name:literal / $arity:literal, $run:expr, $help:expr) => {
        $crate::machine::Builtin {
            name: $name,
            arity: $arity,
            in_place: $arity <= 6,
            run: |machine, arguments| {
                let run: fn(
                    &mut $crate::machine::Machine,
                    [$crate::term::Cell; $arity],
                ) -> $crate::machine::Outcome = $run;
                run(machine, $crate::machine::leading(arguments))
            },
            help: $help,
            meta: "",
        }
    };
}

/// A row for a built-in that uses its caller's module, `retry`, or a `then_` method.
macro_rules! control {
    ($($row:tt)*) => {
        $crate::machine::Builtin { in_place: false, ..$crate::machine::det!($($row)*) }
    };
}

pub(crate) use {control, det};

/// What the machine does after a called built-in succeeds. The arguments are in the registers.
#[derive(Clone, Copy)]
pub(super) enum Sequel {
    Return,
    Call(Atom),
    Unwrapped(PredicateId),
    Walk(PredicateId, Visit),
    Count,
}

/// A retry's choice point saves two functions and the module, then the built-in's own state.
const RETRY_HEADER: usize = 3;

type Resume<const N: usize> = fn(&mut Machine, [Cell; N]) -> Outcome;
type Trampoline = fn(&mut Machine) -> Outcome;

fn trampoline<const N: usize>(machine: &mut Machine) -> Outcome {
    let address: *const () = std::ptr::with_exposed_provenance(machine.registers[1].int_value() as usize);
    // SAFETY: `retry` stored this instance of the trampoline beside a function of this same `N`.
    let resume = unsafe { std::mem::transmute::<*const (), Resume<N>>(address) };
    let state = std::array::from_fn(|index| machine.deref(machine.registers[RETRY_HEADER + index]));
    resume(machine, state)
}

impl Machine {
    /// The module that called the running `control!` built-in.
    pub fn caller(&self) -> Atom {
        debug_assert!(self.caller.is_some(), "only a control! built-in may do this");
        self.caller.unwrap_or(names::USER)
    }

    /// Leaves a choice point that calls `resume` with `state` on backtracking. Do it before binding anything.
    #[inline]
    pub fn retry<const N: usize>(&mut self, resume: Resume<N>, state: [Cell; N]) {
        let as_cell = |function: *const ()| Cell::count(function.expose_provenance());
        let header = [
            as_cell(trampoline::<N> as Trampoline as *const ()),
            as_cell(resume as *const ()),
            self.caller().into(),
        ];
        self.registers[..RETRY_HEADER].copy_from_slice(&header);
        self.registers[RETRY_HEADER..][..N].copy_from_slice(&state);
        self.push_choice(RETRY_HEADER + N, fixed::REDO);
        self.heap.raise_boundary();
    }

    /// The second cell of the state of each waiting retry whose first is `tag`.
    pub fn retried_with(&mut self, tag: Cell) -> Vec<Cell> {
        let retries: Vec<_> =
            self.stack.choices().filter(|&choice| self.stack.alternative(choice) == fixed::REDO).collect();
        let second = |choice| match self.stack.saved(choice)[RETRY_HEADER..] {
            [first, second, ..] if first == tag => Some(second),
            _ => None,
        };
        retries.into_iter().filter_map(second).collect()
    }

    /// Unifies `term` with each of `solutions` in turn. The last leaves no choice point.
    pub fn unify_each(&mut self, term: Cell, solutions: &[Cell]) -> Outcome {
        fn next(machine: &mut Machine, [term, solutions]: [Cell; 2]) -> Outcome {
            let Some([solution, rest]) = machine.as_cons(solutions) else { return Ok(false) };
            if rest != Cell::NIL {
                machine.retry(next, [term, rest]);
            }
            machine.unify(term, solution)
        }
        let solutions: Vec<Cell> =
            solutions.iter().copied().filter(|&solution| self.unifiable(term, solution)).collect();
        let solutions = self.list(&solutions);
        next(self, [term, solutions])
    }

    /// Succeeds as `call(Module:Goal)` does. Return its result at once.
    pub fn then_call(&mut self, module: Atom, goal: Cell) -> Outcome {
        self.registers[0] = goal;
        self.then(Sequel::Call(module))
    }

    /// Runs the clauses of a predicate for `head`, passing by its wrapper. Return its result at once.
    pub fn then_run_clauses(&mut self, predicate: PredicateId, head: Cell) -> Outcome {
        assert_eq!(self.spread_arguments(head), self.database[predicate].functor.arity());
        self.then(Sequel::Unwrapped(predicate))
    }

    /// The same for a head with these arguments.
    pub fn then_run_clauses_on(&mut self, predicate: PredicateId, arguments: &[Cell]) -> Outcome {
        self.registers[..self.database[predicate].functor.arity()].copy_from_slice(arguments);
        self.then(Sequel::Unwrapped(predicate))
    }

    /// Those of the call of `predicate` that a [`Tabler`] has just been told of.
    #[inline]
    pub fn arguments(&self, predicate: PredicateId) -> impl Iterator<Item = Cell> {
        self.registers[..self.database[predicate].functor.arity()].iter().map(|&arg| self.deref(arg))
    }

    /// Unifies `head` and `body` with each clause of a predicate in turn. Return its result at once.
    pub fn then_visit(&mut self, predicate: PredicateId, visit: Visit, head: Cell, body: Cell) -> Outcome {
        let arity = self.spread_arguments(head);
        assert_eq!(arity, self.database[predicate].functor.arity());
        self.registers[arity] = body;
        self.then(Sequel::Walk(predicate, visit))
    }

    /// Binds `var` to each small integer from `low` to `high`, which is no less. Return its result at once.
    pub fn then_count(&mut self, low: Cell, high: Cell, var: Cell) -> Outcome {
        self.registers[..3].copy_from_slice(&[low, high, var]);
        self.then(Sequel::Count)
    }

    #[inline(never)]
    pub(super) fn next_integer(&mut self) -> *const Instr {
        let [current, high, var] = [self.registers[0], self.registers[1], self.registers[2]];
        if current != high {
            self.registers[0] = Cell::small(current.int_value() + 1);
            self.push_choice(3, fixed::NEXT_INTEGER);
        }
        self.heap.unify_constant(var, current);
        self.settle();
        self.proceed()
    }

    fn then(&mut self, sequel: Sequel) -> Outcome {
        debug_assert!(self.caller.is_some(), "only a control! built-in may do this");
        self.sequel = sequel;
        Ok(true)
    }

    /// Has `goal`, which runs in `system` unless it says otherwise, run before the next goal.
    pub fn schedule(&mut self, goal: Cell) {
        self.heap.schedule(goal);
    }

    /// Defines, or defines anew, a predicate of the host's.
    pub fn define_foreign(&mut self, predicate: PredicateId, run: Foreign) {
        if let Definition::Foreign(index) = self.database[predicate].definition {
            self.foreign[index as usize] = run;
        } else {
            self.foreign.push(run);
            self.database.define(predicate, Definition::Foreign(self.foreign.len() as u32 - 1));
        }
    }

    /// The built-in at an index that the database gave.
    pub fn builtin(&self, index: u16) -> &'static Builtin {
        self.builtins[usize::from(index)]
    }

    pub(super) fn builtin_functor(&mut self, index: u16) -> Functor {
        let builtin = self.builtin(index);
        Functor::new(self.atoms.intern(builtin.name), builtin.arity)
    }

    /// Runs a built-in for the instruction at `here`.
    #[inline(always)]
    pub(super) fn run_in_place(
        &mut self,
        index: u16,
        arguments: &Arguments,
        here: *const Instr,
    ) -> *const Instr {
        match self.admit_builtin().and_then(|()| (self.builtin(index).run)(self, arguments)) {
            Ok(succeeded) => {
                self.settle();
                if succeeded { here.wrapping_add(1) } else { fixed::FAIL }
            }
            Err(fault) => self.leave_builtin(fault, index, here),
        }
    }

    #[cold]
    #[inline(never)]
    fn leave_builtin(&mut self, fault: Fault, index: u16, here: *const Instr) -> *const Instr {
        let within = self.builtin_functor(index);
        match *fault.0 {
            FaultKind::Wait => self.wait(within, here, here),
            _ => self.throw_from(fault, Some(within), here),
        }
    }

    /// Ends the slice before the built-in at `resume`, whose arguments are still in the registers.
    #[cold]
    fn wait(&mut self, within: Functor, resume: *const Instr, site: *const Instr) -> *const Instr {
        if let Err(due) = self.poll() {
            return self.throw_from(due, Some(within), site);
        }
        self.settle();
        (self.query.resume, self.limits.has_yielded) = (resume, true);
        self.leave(Step::Paused)
    }

    #[inline(never)]
    pub(super) fn call_builtin(&mut self, pc: *const Instr, index: u16, module: Atom) -> *const Instr {
        let builtin = self.builtin(index);
        let mut arguments = [Cell::ZERO; _];
        for (argument, &register) in arguments.iter_mut().zip(&self.registers[..builtin.arity]) {
            *argument = self.heap.deref(register);
        }
        self.caller = Some(module);
        let outcome = self.admit_builtin().and_then(|()| (builtin.run)(self, &arguments));
        if outcome.as_ref().is_err_and(|fault| matches!(*fault.0, FaultKind::Wait)) {
            self.caller = None;
            let within = self.builtin_functor(index);
            return self.wait(within, pc, self.call_site);
        }
        self.finish_call(outcome, |machine| Some(machine.builtin_functor(index)))
    }

    #[inline(never)]
    pub(super) fn call_foreign(&mut self, index: u32, functor: Functor) -> *const Instr {
        let arguments: HostArguments =
            self.registers[..functor.arity()].iter().map(|&arg| self.deref(arg)).collect();
        self.caller = Some(names::USER);
        let outcome = Arc::clone(&self.foreign[index as usize])(self, arguments);
        self.finish_call(outcome, |_| Some(functor))
    }

    #[inline(always)]
    pub(super) fn call_tabler(&mut self, work: impl FnOnce(&mut Machine, Tabler) -> Outcome) -> *const Instr {
        self.caller = Some(names::SYSTEM);
        let outcome = self.tabler.map_or(Ok(false), |tabler| work(self, tabler));
        self.finish_call(outcome, |_| None)
    }

    #[inline(never)]
    pub(super) fn reach_delimiter(&mut self) -> *const Instr {
        self.call_tabler(|machine, tabler| (tabler.answer)(machine, machine.stack.slot(RESULT_SLOT)))
    }

    #[inline(never)]
    pub(super) fn redo(&mut self) -> *const Instr {
        let address: *const () = std::ptr::with_exposed_provenance(self.registers[0].int_value() as usize);
        // SAFETY: only `retry` pushes a choice point that leads here, with a trampoline in this register.
        let trampoline = unsafe { std::mem::transmute::<*const (), Trampoline>(address) };
        self.caller = self.registers[2].as_atom();
        let outcome = self.admit_builtin().and_then(|()| trampoline(self));
        self.finish_call(outcome, |_| None)
    }

    #[inline(always)]
    fn finish_call(
        &mut self,
        outcome: Outcome,
        within: impl FnOnce(&mut Machine) -> Option<Functor>,
    ) -> *const Instr {
        self.caller = None;
        let sequel = std::mem::replace(&mut self.sequel, Sequel::Return);
        let succeeded = match outcome {
            Ok(succeeded) => succeeded,
            Err(fault) => {
                let within = within(self);
                return self.throw_from(fault, within, self.call_site);
            }
        };
        self.settle();
        match sequel {
            _ if !succeeded => fixed::FAIL,
            Sequel::Return => self.proceed(),
            Sequel::Call(module) => self.call_goal(module),
            Sequel::Count => self.next_integer(),
            Sequel::Unwrapped(predicate) => self.enter_clauses(predicate),
            Sequel::Walk(predicate, visit) => self.start_walk(predicate, visit),
        }
    }
}
