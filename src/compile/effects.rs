//! What each instruction reads, writes and refers to: the contract between the compiler and the machine.

use super::{Instr, LiveSlots, Offset, Procedure, Reg, Slot};
use crate::term::{Cell, Functor};

/// One thing that an instruction does, or one operand that says how.
#[derive(Clone, Copy)]
pub(super) enum Effect {
    Read(Reg),
    Write(Reg),
    Load(Slot),
    Save(Slot),
    Constant(Cell),
    /// It may make a term of this functor, taking the heap unchecked.
    Make(Functor),
    /// It takes this many more cells unchecked.
    Take(usize),
    /// This many `Arg` instructions follow.
    Args(usize),
    /// It may go there, with the arguments that the branch was entered with.
    Alternative(Offset),
    PushFrame(u32),
    PopFrame,
    Call(*const Procedure),
    CallLocal(Offset, u16),
    /// The call returns, to a frame that has these.
    Keep(LiveSlots),
}

/// In the order in which they happen.
pub(super) fn effects(instr: Instr) -> Vec<Effect> {
    use Effect::*;
    use Instr as I;
    let [old, new]: [fn(Reg) -> Effect; 2] = [Read, Write];
    let list = |[reg, head, tail]: [Reg; 3], of_head: fn(Reg) -> Effect, of_tail: fn(Reg) -> Effect| {
        vec![Read(reg), Take(2), of_head(head), of_tail(tail)]
    };
    let small = |value: i64| Constant(Cell::small(value));
    let test = |operands: &[Effect], otherwise: Offset| {
        operands.iter().copied().chain((otherwise != 0).then_some(Alternative(otherwise))).collect()
    };
    let moves = |pairs: &[[Reg; 2]]| pairs.iter().flat_map(|&[to, from]| [Read(from), Write(to)]).collect();
    let loads = |pairs: &[(Reg, super::NearSlot)]| {
        pairs.iter().flat_map(|&(to, slot)| [Load(slot.into()), Write(to)]).collect()
    };
    match instr {
        I::GetConst { reg, value } => vec![Read(reg), Constant(value)],
        I::GetValue { left, right } | I::ExactlyOnce { shown: left, cause: right } => {
            vec![Read(left), Read(right)]
        }
        I::GetStruct { reg, functor } => vec![Read(reg), Make(functor), Args(functor.arity())],
        I::GetPair { reg, args, functor } => vec![Read(reg), Make(functor), Write(args[0]), Write(args[1])],
        I::GetList { reg } => vec![Read(reg), Take(2), Args(2)],
        I::GetListNewNew { reg, head, tail } => list([reg, head, tail], new, new),
        I::GetListOldNew { reg, head, tail } => list([reg, head, tail], old, new),
        I::GetListNewOld { reg, head, tail } => list([reg, head, tail], new, old),
        I::GetListOldOld { reg, head, tail } => list([reg, head, tail], old, old),
        I::GetListsNewNew { cells } => [list(cells[0], new, new), list(cells[1], new, new)].concat(),
        I::GetListsNewOld { cells } => [list(cells[0], new, new), list(cells[1], old, new)].concat(),
        I::GetListsOldOld { cells } => [list(cells[0], old, new), list(cells[1], old, new)].concat(),
        I::GetListConstNew { reg, tail, head } => vec![Read(reg), Take(2), Constant(head), Write(tail)],
        I::ArgNew { reg } | I::PutRecord { to: reg, .. } | I::Level { to: reg } => vec![Write(reg)],
        I::ArgOld { reg } | I::Cut { level: reg } | I::SoftCut { level: reg } => vec![Read(reg)],
        I::ArgConst { value } => vec![Constant(value)],
        I::Field { to, from, index } => vec![Read(from), small(index.into()), Write(to)],

        I::PutVar { to } => vec![Take(1), Write(to)],
        I::PutConst { to, value } => vec![Constant(value), Write(to)],
        I::PutFloat { to, .. } => vec![Take(2), Write(to)],
        I::PutStruct { to, functor } => vec![Make(functor), Args(functor.arity()), Write(to)],
        I::PutList { to } => vec![Take(2), Args(2), Write(to)],
        I::PutListOldOld { to, head, tail } => vec![Take(2), Read(head), Read(tail), Write(to)],

        I::Move { pair } => moves(&[pair]),
        I::Move2 { pairs } => moves(&pairs),
        I::Move3 { pairs } => moves(&pairs),
        I::Load { to, slot } => vec![Load(slot), Write(to)],
        I::Load2 { pairs } => loads(&pairs),
        I::Load3 { pairs } => loads(&pairs),
        I::Save { from, slot } => vec![Read(from), Save(slot)],
        I::Allocate { count, saved, slots } => {
            let saves =
                (0..count.into()).zip(saved).flat_map(|(slot, reg)| [Read(reg), Save(Slot::new(slot))]);
            [PushFrame(slots)].into_iter().chain(saves).collect()
        }

        I::Add { to, left, right }
        | I::Subtract { to, left, right }
        | I::Multiply { to, left, right }
        | I::Binary { to, left, right, .. }
        | I::Argument { to, position: left, term: right, .. } => vec![Read(left), Read(right), Write(to)],
        I::AddConst { to, left, amount: right } | I::MultiplyConst { to, left, factor: right } => {
            vec![Read(left), small(right.into()), Write(to)]
        }
        I::ModConst { to, left, divisor } | I::DivideConst { to, left, divisor } => {
            vec![Read(left), small(divisor.get().into()), Write(to)]
        }
        I::BinaryConst { to, left, right, .. } => vec![Read(left), Constant(right), Write(to)],
        I::Unary { to, from, .. } | I::Evaluate { to, from } => vec![Read(from), Write(to)],
        I::Less { left, right, otherwise }
        | I::LessOrEqual { left, right, otherwise }
        | I::Equal { left, right, otherwise }
        | I::NotEqual { left, right, otherwise }
        | I::Order { left, right, otherwise, .. } => test(&[Read(left), Read(right)], otherwise),
        I::CompareConst { left, otherwise, right, .. } | I::GreaterConst { left, otherwise, right } => {
            test(&[Read(left), Constant(right)], otherwise)
        }
        I::Type { reg, otherwise, .. } => test(&[Read(reg)], otherwise),
        I::NameArity { name, arity, term, .. } => vec![Read(term), Write(name), Write(arity)],
        I::Builtin { arity, args, .. } => args.into_iter().take(arity.into()).map(Read).collect(),

        I::Call { live, callee } => vec![Call(callee), Keep(live)],
        I::Execute { callee } | I::Repeat { callee, .. } | I::RepeatOnList { callee, .. } => {
            vec![Call(callee)]
        }
        I::PopExecute { callee } => vec![PopFrame, Call(callee)],
        I::CallLocal { arity, live, target } => vec![CallLocal(target, arity), Keep(live)],
        I::ExecuteLocal { pop: true, arity, target } => vec![PopFrame, CallLocal(target, arity)],
        I::ExecuteLocal { pop: false, arity, target } => vec![CallLocal(target, arity)],
        I::PopProceed => vec![PopFrame],

        I::Switch { reg, on_list, on_var, on_other, .. } => {
            vec![Read(reg), Alternative(on_list), Alternative(on_var), Alternative(on_other)]
        }
        I::Try { alternative } | I::Choice { alternative, .. } => vec![Alternative(alternative)],
        // The rest have no operands, or are no part of compiled code.
        _ => Vec::new(),
    }
}
