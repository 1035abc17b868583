//! From a name to code: resolving, loading and compiling a predicate at its first call, and `call/N`.

use std::rc::Rc;

use super::{Machine, Unknown, fixed};
use crate::arith::Function;
use crate::compile::{
    Callee, Clause, Comparison, EntryPoint, Instr, MAX_PREDICATE_ARITY, Procedure, Scope, case_position,
    compile_clause, compile_predicate, control_construct,
};
use crate::database::{Definition, Meaning, PredicateId};
use crate::term::{Atom, CELL_BYTES, Cell, Fault, Functor, Key, Tag, Terms, names};

const RECENT_CALL_BITS: u8 = 8;

/// The procedures lately called by name, each with its module, hashed. No control construct is among them.
pub(super) type RecentCalls = [Option<(Atom, Rc<Procedure>)>; 1 << RECENT_CALL_BITS];

#[inline(always)]
fn recent_place(module: Atom, functor: Functor) -> usize {
    let header: Key = functor.header();
    case_position(Key::from_bits(header.bits().wrapping_add((module.index() as u64) << 40)), RECENT_CALL_BITS)
}

impl Machine {
    /// The entry of `module` for the name of a clause or an indicator; an undefined one is made if there is none.
    #[inline]
    pub fn predicate(&mut self, module: Atom, functor: Functor) -> PredicateId {
        self.database.entry(module, functor)
    }

    /// The same for the name of any callable term, which may have more arguments than a predicate can.
    pub fn expect_predicate(&mut self, module: Atom, functor: Functor) -> Result<PredicateId, Fault> {
        if functor.arity() > MAX_PREDICATE_ARITY {
            return Err(Fault::representation("max_procedure_arity"));
        }
        Ok(self.predicate(module, functor))
    }

    /// Whether a name is one of the system's internal ones, which the machine itself calls.
    pub fn is_reserved(&self, module: Atom, functor: Functor) -> bool {
        module == names::SYSTEM && self.atoms.name(functor.name()).starts_with('$')
    }

    pub(super) fn procedure(&mut self, module: Atom, functor: Functor) -> Callee {
        let predicate = self.predicate(module, functor);
        Callee::Procedure(&*self.database[predicate].procedure)
    }

    /// What a call from `module` reaches. A library that exports the name is loaded if need be.
    pub fn meaning(&mut self, module: Atom, functor: Functor) -> Option<Meaning> {
        self.database.meaning(module, functor).or_else(|| {
            let source = (self.autoload)(self, functor)?;
            let in_system = self.predicate(names::SYSTEM, functor);
            if source != in_system {
                self.database.define(in_system, Definition::Import(source));
            }
            Some(Meaning::Predicate(source))
        })
    }

    /// The kinds of a goal's arguments, as `meta_predicate/1` writes them; none if they are not declared.
    pub fn meta_arguments(&mut self, module: Atom, functor: Functor) -> Vec<Cell> {
        let plain = Cell::from(names::QUESTION);
        match functor.parts() {
            _ if control_construct(functor) => vec![Cell::ZERO; 2],
            (names::CALL, arity @ 1..) => [vec![Cell::count(arity - 1)], vec![plain; arity - 1]].concat(),
            _ if let Some(own) = self.database.find(module, functor)
                && let Some(declared) = &self.database[own].meta_arguments =>
            {
                declared.to_vec()
            }
            _ => match self.meaning(module, functor) {
                Some(Meaning::Predicate(id)) => {
                    self.database[id].meta_arguments.as_deref().unwrap_or_default().into()
                }
                Some(Meaning::Builtin(index)) => self
                    .builtin(index)
                    .meta
                    .chars()
                    .map(|kind| if kind == '0' { Cell::ZERO } else { plain })
                    .collect(),
                None => Vec::new(),
            },
        }
    }

    /// `Name/Arity`, with its module unless that is `user` or a library.
    pub fn qualified_indicator(&mut self, module: Atom, functor: Functor) -> Cell {
        let indicator = self.indicator(functor);
        if module == names::USER || self.database.is_library(module) {
            return indicator;
        }
        self.compound(names::COLON, &[module.into(), indicator])
    }

    #[inline(always)]
    pub(super) fn entry_in(&mut self, module: Atom, functor: Functor) -> *const Instr {
        self.recent_entry(module, functor).unwrap_or_else(|| self.remember_call(module, functor))
    }

    #[inline(always)]
    fn recent_entry(&self, module: Atom, functor: Functor) -> Option<*const Instr> {
        let (known, procedure) = self.recent_calls[recent_place(module, functor)].as_ref()?;
        (*known == module && procedure.functor == functor).then(|| procedure.entry())
    }

    #[inline(never)]
    fn remember_call(&mut self, module: Atom, functor: Functor) -> *const Instr {
        let (predicate, place) = (self.predicate(module, functor), recent_place(module, functor));
        self.recent_calls[place].insert((module, self.database[predicate].procedure.clone())).1.entry()
    }

    /// Calls the goal in the first register.
    pub(super) fn call_goal(&mut self, module: Atom) -> *const Instr {
        self.entry_in(module, Functor::new(names::CALL, 1))
    }

    /// Puts a term's arguments in the registers, and returns their number, which a predicate may have.
    #[inline]
    pub(super) fn spread_arguments(&mut self, term: Cell) -> usize {
        let (first, arity) = self.arg_block(term);
        for (index, register) in self.registers[..arity].iter_mut().enumerate() {
            *register = self.heap.fetch(first + index * CELL_BYTES);
        }
        arity
    }

    #[cold]
    #[inline(never)]
    pub(super) fn resolve(&mut self, caller: PredicateId) -> *const Instr {
        let (module, functor) = (self.database[caller].module, self.database[caller].functor);
        let procedure = self.database[caller].procedure.clone();
        if let (names::CALL, arity @ 1..) = functor.parts() {
            procedure.set_stub(Instr::Meta { extra: arity as u16 - 1, module });
            return procedure.entry();
        }
        match self.meaning(module, functor) {
            None => return self.unknown_procedure(module, functor),
            Some(Meaning::Builtin(builtin)) => procedure.set_stub(Instr::Native { builtin, module }),
            Some(Meaning::Predicate(predicate)) => {
                let target = &self.database[predicate];
                match target.definition {
                    Definition::Foreign(index) => procedure.set_stub(Instr::Foreign { index, functor }),
                    _ if target.is_transparent && module != target.module
                        || target
                            .qualified_arguments(module, self.database.is_library(module))
                            .next()
                            .is_some() =>
                    {
                        procedure.set_stub(Instr::Qualify { module, predicate });
                    }
                    _ if self.database.wrapper(predicate).is_some() => {
                        procedure.set_stub(Instr::Wrap { predicate })
                    }
                    _ if self.runs_from_rows(predicate) => procedure.set_stub(Instr::Rows { predicate }),
                    _ => procedure.set_code(self.compiled_entry(predicate)),
                }
                self.database.depend_on(self.database[predicate].functor, caller);
            }
        }
        self.database.depend_on(functor, caller);
        self.settle();
        procedure.entry()
    }

    fn unknown_procedure(&mut self, module: Atom, functor: Functor) -> *const Instr {
        if self.has_hook("exception", 3) {
            return self.hand_over("$undefined", module, module, functor);
        }
        if self.flags.unknown == Unknown::Error {
            let indicator = self.qualified_indicator(module, functor);
            return self.throw_from(Fault::existence("procedure", indicator), None, self.call_site);
        }
        if self.flags.unknown == Unknown::Warning
            && let Some(output) = self.streams.output(crate::stream::StreamId::USER_ERROR)
        {
            // A warning that cannot be written is no reason to stop.
            let _ = output.put_text(&format!(
                "warning: unknown procedure {}/{}\n",
                self.atoms.name(functor.name()),
                functor.arity()
            ));
        }
        fixed::FAIL
    }

    /// Calls `system:Name(Caller, Module:Goal)` in place of the goal whose arguments are in the registers.
    #[cold]
    fn hand_over(&mut self, name: &str, caller: Atom, module: Atom, functor: Functor) -> *const Instr {
        let (name, goal) = (self.atoms.intern(name), self.goal_in_registers(functor));
        (self.registers[0], self.registers[1]) =
            (caller.into(), self.compound(names::COLON, &[module.into(), goal]));
        self.settle();
        self.entry_in(names::SYSTEM, Functor::new(name, 2))
    }

    fn runs_from_rows(&self, predicate: PredicateId) -> bool {
        let (predicate, forced) = (&self.database[predicate], self.flags.switches.runs_from_rows);
        predicate.is_overheard() || forced.unwrap_or_else(|| predicate.suits_rows())
    }

    fn compiled_entry(&mut self, predicate: PredicateId) -> EntryPoint {
        self.database[predicate].compiled.unwrap_or_else(|| {
            let clauses: Vec<Clause> = self.database[predicate].rows.clauses().collect();
            let code = compile_predicate(clauses, self.database[predicate].module, predicate, self);
            self.heap.note_work(code.bytes());
            let entry = self.add_code(code);
            self.database[predicate].compiled = Some(entry);
            entry
        })
    }

    /// Compiles the rule in a slot of a predicate that runs from its rows.
    #[cold]
    pub(super) fn compile_row(&mut self, predicate: PredicateId, slot: u32) -> *const Instr {
        let clause = self.database[predicate].rows.clause(slot);
        let code = compile_clause(clause, self.database[predicate].module, predicate, self);
        self.heap.note_work(code.bytes());
        let entry = self.add_code(code);
        self.database[predicate].rows.set_code(slot, entry);
        entry.address()
    }

    #[inline(never)]
    pub(super) fn qualify(&mut self, module: Atom, predicate: PredicateId) -> *const Instr {
        let target = &self.database[predicate];
        if target.is_transparent && module != target.module {
            return self.hand_over("$transparent", module, target.module, target.functor);
        }
        for position in
            target.qualified_arguments(module, module == target.module && self.database.is_library(module))
        {
            let argument = self.registers[position];
            let qualified = self.heap.as_compound(argument, names::COLON);
            if qualified.is_none_or(|[_, inner]| self.heap.as_compound::<2>(inner, names::COLON).is_some()) {
                let (module, plain) = self.heap.strip_module(module, argument);
                let qualified =
                    self.heap.push([Functor::new(names::COLON, 2).header(), module.into(), plain]);
                self.registers[position] = Cell::pointer(Tag::Struct, qualified);
            }
        }
        self.settle();
        self.enter(predicate)
    }

    /// Calls a predicate's wrapper if it has one, and else its clauses.
    #[inline(never)]
    pub(super) fn enter(&mut self, predicate: PredicateId) -> *const Instr {
        let Some(wrapper) = self.database.wrapper(predicate) else { return self.enter_clauses(predicate) };
        if self.tabler.is_some_and(|tabler| tabler.wrapper == wrapper) {
            return self.call_tabler(|machine, tabler| (tabler.call)(machine, predicate));
        }
        let (module, functor) = (self.database[predicate].module, self.database[predicate].functor);
        if self.database[wrapper].functor.name() == names::DET {
            let shown = self.qualified_indicator(module, functor);
            self.require_once(shown, names::PROPERTY.into());
            self.heap.raise_boundary();
            self.settle();
            return self.enter_clauses(predicate);
        }
        let goal = self.goal_in_registers(functor);
        self.registers[0] = self.compound(names::COLON, &[module.into(), goal]);
        self.settle();
        self.database[wrapper].procedure.entry()
    }

    pub(super) fn enter_clauses(&mut self, predicate: PredicateId) -> *const Instr {
        match self.runs_from_rows(predicate) {
            true => self.call_rows(predicate),
            false => {
                let entry = self.compiled_entry(predicate);
                self.sampled(entry.address())
            }
        }
    }

    fn goal_in_registers(&mut self, functor: Functor) -> Cell {
        match functor.parts() {
            (name, 0) => name.into(),
            (name, arity) => {
                let args = self.registers[..arity].to_vec();
                self.compound(name, &args)
            }
        }
    }

    /// `call/N`: the goal is in the first register, and `extra` more arguments follow it.
    #[inline(never)]
    pub(super) fn meta_call(&mut self, extra: usize, module: Atom) -> *const Instr {
        let entry =
            self.call_small_closure(extra, module).unwrap_or_else(|| self.call_any_closure(extra, module));
        self.sampled(entry)
    }

    /// The commonest case: few arguments, one module at most, and a predicate that has been called lately.
    #[inline(always)]
    fn call_small_closure(&mut self, extra: usize, mut module: Atom) -> Option<*const Instr> {
        const FEW: usize = 4;
        let mut closure = self.deref(self.registers[0]);
        if let Some([qualifier, plain]) = self.as_compound(closure, names::COLON) {
            (module, closure) = (qualifier.as_atom()?, plain);
        }
        let (name, own) = self.functor(closure).filter(|_| !closure.is(Tag::List))?.parts();
        if own > FEW || extra > FEW || name == names::COLON {
            return None;
        }
        let entry = self.recent_entry(module, Functor::new(name, own + extra))?;
        // One at a time, as they were written: reading them as a vector would stall.
        for step in 0..FEW {
            let index = if own == 0 { step } else { FEW - 1 - step };
            if index < extra {
                self.registers[own + index] = self.registers[1 + index];
            }
        }
        for index in (0..FEW).filter(|&index| index < own) {
            self.registers[index] = self.fetch(closure.address() + (1 + index) * CELL_BYTES);
        }
        Some(entry)
    }

    #[inline(never)]
    fn call_any_closure(&mut self, extra: usize, module: Atom) -> *const Instr {
        self.try_meta_call(extra, module).unwrap_or_else(|fault| self.throw_from(fault, None, self.call_site))
    }

    #[inline(always)]
    fn try_meta_call(&mut self, extra: usize, module: Atom) -> Result<*const Instr, Fault> {
        let (module, closure) = self.strip_module(module, self.registers[0]);
        let (name, own) = self.expect_callable(closure)?.parts();
        if own + extra > MAX_PREDICATE_ARITY {
            return Err(Fault::representation("max_procedure_arity"));
        }
        let functor = Functor::new(name, own + extra);
        if extra == 0 && control_construct(functor) {
            return self.call_body(module, closure);
        }
        self.registers.copy_within(1..=extra, own);
        self.spread_arguments(closure);
        if (name, own) == (names::COLON, 2) {
            return Err(Fault::expected("module", self.arg(closure, 0)));
        }
        if functor.parts() == (names::COLON, 2) {
            self.registers[0] = self.goal_in_registers(functor);
            self.settle();
            return Ok(self.call_goal(module));
        }
        if !control_construct(functor) {
            return Ok(self.entry_in(module, functor));
        }
        let body = self.goal_in_registers(functor);
        self.call_body(module, body)
    }
}

impl Scope for Machine {
    fn callee(&mut self, module: Atom, functor: Functor) -> Callee {
        if let Some(Meaning::Builtin(index)) = self.database.meaning(module, functor)
            && self.builtin(index).in_place
        {
            self.database.note_inlined(functor);
            return Callee::Builtin(index);
        }
        self.procedure(module, functor)
    }

    fn is_standard(&mut self, module: Atom, functor: Functor) -> bool {
        self.database.note_inlined(functor);
        match self.database.meaning(module, functor) {
            Some(Meaning::Predicate(predicate)) => self.database.is_library(self.database[predicate].module),
            _ => true,
        }
    }

    fn constraint(&mut self, module: Atom, functor: Functor) -> Option<Comparison> {
        let comparison = match self.atoms.name(functor.name()) {
            "#=" => Comparison::EQUAL,
            "#\\=" => Comparison::NOT_EQUAL,
            "#<" => Comparison::LESS,
            "#>" => Comparison::GREATER,
            "#=<" => Comparison::LESS_OR_EQUAL,
            "#>=" => Comparison::GREATER_OR_EQUAL,
            _ => return None,
        };
        let is_defined = self.database.meaning(module, functor).is_some();
        (is_defined && self.is_standard(module, functor)).then_some(comparison)
    }

    fn function(&self, functor: Functor) -> Option<Function> {
        Function::named(self.atoms.name(functor.name()), functor.arity())
    }

    fn checks_occurrences(&self) -> bool {
        self.flags.compiles_checks
    }
}
