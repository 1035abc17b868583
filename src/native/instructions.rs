//! The template of each instruction.

use super::arithmetic::{comparison, operation};
use super::emitter::Emitter;
use super::matching::Arg::{self, Const, New, Old};
use super::registers::{FRAME, RCX, cells};
use crate::compile::{Instr, NearSlot, Reg, Slot};
use crate::term::Functor;

impl Emitter<'_> {
    /// Returns how many places the instruction takes, unless nothing goes on from it to the next.
    pub(super) fn translate(&mut self, instr: Instr) -> Option<usize> {
        let cons = Functor::CONS;
        match instr {
            Instr::GetConst { reg, value } => self.get_constant(reg, value),
            Instr::GetValue { left, right } => self.get_value(left, right),
            Instr::GetStruct { reg, functor } => return self.with_args(reg, functor, Self::get_compound),
            Instr::GetList { reg } => return self.with_args(reg, cons, Self::get_compound),
            Instr::GetPair { reg, args, functor } => self.get_compound(reg, functor, args.map(New).into()),
            Instr::GetListNewNew { reg, head, tail } => {
                self.get_compound(reg, cons, vec![New(head), New(tail)])
            }
            Instr::GetListOldNew { reg, head, tail } => {
                self.get_compound(reg, cons, vec![Old(head), New(tail)])
            }
            Instr::GetListNewOld { reg, head, tail } => {
                self.get_compound(reg, cons, vec![New(head), Old(tail)])
            }
            Instr::GetListOldOld { reg, head, tail } => {
                self.get_compound(reg, cons, vec![Old(head), Old(tail)])
            }
            Instr::GetListConstNew { reg, tail, head } => {
                self.get_compound(reg, cons, vec![Const(head), New(tail)])
            }
            Instr::GetListsNewNew { cells } => self.get_lists(cells, [New, New]),
            Instr::GetListsNewOld { cells } => self.get_lists(cells, [New, Old]),
            Instr::GetListsOldOld { cells } => self.get_lists(cells, [Old, Old]),

            Instr::PutVar { to } => self.put_variable(to),
            Instr::PutConst { to, value } => self.make_x(to, |this, to| this.put_cell(to, value)),
            Instr::PutFloat { to, value } => self.put_float(to, value),
            Instr::PutStruct { to, functor } => return self.with_args(to, functor, Self::put_compound),
            Instr::PutList { to } => return self.with_args(to, cons, Self::put_compound),
            Instr::PutListOldOld { to, head, tail } => {
                self.put_compound(to, cons, vec![Old(head), Old(tail)])
            }

            Instr::Move { pair } => self.move_all(&[pair]),
            Instr::Move2 { pairs } => self.move_all(&pairs),
            Instr::Move3 { pairs } => self.move_all(&pairs),
            Instr::Load { to, slot } => self.load_slot(to, slot),
            Instr::Load2 { pairs } => self.load_all(&pairs),
            Instr::Load3 { pairs } => self.load_all(&pairs),
            Instr::Save { from, slot } => self.save(from, slot),
            Instr::Allocate { count, saved, slots } => {
                self.push_frame(slots as usize);
                (0..count.into()).zip(saved).for_each(|(slot, from)| self.save(from, Slot::new(slot)));
            }

            _ if let Some(operation) = operation(instr) => self.calculate(operation),
            _ if let Some(comparison) = comparison(instr) => self.compare(comparison),
            Instr::Order { accept, left, right, otherwise } => self.order(accept, left, right, otherwise),
            Instr::Type { test, reg, otherwise } => self.test_type(test, reg, otherwise),
            Instr::Argument { to, position, term, .. } => self.argument(to, position, term),
            Instr::NameArity { name, arity, term, .. } => self.name_and_arity(name, arity, term),
            Instr::Builtin { .. }
            | Instr::PutRecord { .. }
            | Instr::Field { .. }
            | Instr::Reserve
            | Instr::ExactlyOnce { .. }
            | Instr::SoftCut { .. } => self.run_in_machine(),
            Instr::Wake => {}

            Instr::Call { callee, .. } => self.call(callee),
            Instr::CallLocal { arity, target, .. } => self.call_local(arity, target),
            Instr::Try { alternative } => self.put_off_choice(alternative),
            Instr::Neck { arity } => self.neck(arity),
            Instr::NeckCut => self.place.trying = None,
            Instr::Choice { arity, alternative } => self.choice(arity, alternative),
            Instr::Level { to } => self.level(to),
            Instr::Cut { level } => self.cut(level),
            _ => {
                self.translate_last(instr);
                return None;
            }
        }
        Some(1)
    }

    fn translate_last(&mut self, instr: Instr) {
        match instr {
            Instr::Execute { callee } => self.execute(callee),
            Instr::Repeat { callee, .. } => self.repeat(callee, None),
            Instr::RepeatOnList { reg, target, callee, .. } => {
                self.repeat(callee, Some((reg.into(), target.into())))
            }
            Instr::PopExecute { callee } => {
                self.pop_frame();
                self.execute(callee);
            }
            Instr::ExecuteLocal { pop, arity, target } => {
                if pop {
                    self.pop_frame();
                }
                self.execute_local(arity, target);
            }
            Instr::Proceed => self.proceed(),
            Instr::PopProceed => {
                self.pop_frame();
                self.proceed();
            }
            Instr::NeckProceed { arity } => {
                self.neck(arity);
                self.proceed();
            }
            Instr::Switch { bits, reg, on_list, on_var, on_other } => {
                self.switch(reg, 1 << bits, [on_list, on_var, on_other])
            }
            Instr::Fail => self.fail(),
            _ => unreachable!("{instr:?} is no part of compiled code"),
        }
    }

    /// Translates an instruction that the arguments of `functor` follow.
    fn with_args(
        &mut self,
        reg: Reg,
        functor: Functor,
        template: fn(&mut Self, Reg, Functor, Vec<Arg>),
    ) -> Option<usize> {
        let args = (1..=functor.arity()).map(|index| match self.instr(self.place.position + index) {
            Instr::ArgNew { reg } => New(reg),
            Instr::ArgOld { reg } => Old(reg),
            Instr::ArgConst { value } => Const(value),
            other => unreachable!("{other:?} is no argument"),
        });
        template(self, reg, functor, args.collect());
        Some(1 + functor.arity())
    }

    /// The template of an instruction that is not worth one of its own.
    fn run_in_machine(&mut self) {
        self.note_changes();
        self.place.switched = None;
        let failure = self.failure();
        self.step(failure);
    }

    /// x[to] := x[from], for each in turn
    fn move_all(&mut self, pairs: &[[Reg; 2]]) {
        for &[to, from] in pairs {
            let from = self.x(from, RCX);
            self.set_x(to, from);
        }
    }

    fn slot_offset(&self, slot: Slot) -> i32 {
        i32::from(self.at.frames.lowest) - cells(1 + slot.number())
    }

    /// x[to] := y[slot]
    fn load_slot(&mut self, to: Reg, slot: Slot) {
        self.make_x(to, |this, to| this.load(to, FRAME, this.slot_offset(slot)));
    }

    fn load_all(&mut self, pairs: &[(Reg, NearSlot)]) {
        pairs.iter().for_each(|&(to, slot)| self.load_slot(to, slot.into()));
    }

    /// y[slot] := x[from]
    fn save(&mut self, from: Reg, slot: Slot) {
        self.store_x(FRAME, self.slot_offset(slot), from);
    }
}
