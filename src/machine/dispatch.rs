//! The dispatch loop.

use std::hint::cold_path;

use super::arithmetic::{add_untagged, multiply, small_result};
use super::code::{align_function, jump, leave_by, read};
use super::{Machine, Step, fixed};
use crate::arith::Function;
use crate::compile::{Comparison, Instr};
use crate::term::{CELL_BYTES, Cell, Tag, Terms, names};

impl Machine {
    /// Runs from `pc` until the query has an answer or stops.
    pub(super) fn run(&mut self, mut pc: *const Instr) -> Step {
        align_function();
        loop {
            let exit = 'instruction: {
                // Each arm goes to another instruction, or else fails by reaching its end. The number says
                // by which exit: see `leave_by`. Any will do, so long as they are spread evenly.
                macro_rules! go {
                    ($exit:literal, $target:expr) => {{
                        pc = $target;
                        break 'instruction $exit;
                    }};
                }
                macro_rules! next {
                    ($exit:literal $(, $effect:expr)*) => {{
                        $($effect;)*
                        go!($exit, pc.wrapping_add(1))
                    }};
                }
                macro_rules! next_if {
                    ($exit:literal, $holds:expr) => {
                        if $holds {
                            next!($exit)
                        }
                    };
                }
                macro_rules! wake_first {
                    ($exit:literal) => {
                        if self.must_wake() {
                            go!($exit, self.wake_at(pc))
                        }
                    };
                }
                macro_rules! test {
                    ($exit:literal, $holds:expr, $otherwise:expr) => {{
                        if $holds {
                            next!($exit)
                        } else if *$otherwise != 0 {
                            go!($exit, jump(pc, *$otherwise))
                        }
                        wake_first!($exit);
                    }};
                }
                macro_rules! compute {
                    ($exit:literal, $to:expr, $quick:expr) => {
                        match $quick {
                            Some(result) => next!($exit, self.set_x($to, result)),
                            None => go!($exit, self.calculate_slowly(pc, read(pc))),
                        }
                    };
                }
                macro_rules! compare {
                    ($exit:literal, $small:expr, $quick:expr, $accept:expr, $left:expr, $right:expr, $otherwise:expr) => {{
                        let Some((left, right)) = $small else {
                            cold_path();
                            go!(
                                $exit,
                                self.compare_slowly(
                                    pc,
                                    $accept,
                                    self.x($left),
                                    $right,
                                    jump(pc, *$otherwise)
                                )
                            )
                        };
                        test!($exit, $quick(&(left.bits() as i64), &(right.bits() as i64)), $otherwise)
                    }};
                }
                macro_rules! compare_registers {
                    ($exit:literal, $quick:expr, $accept:expr, $left:expr, $right:expr, $otherwise:expr) => {
                        compare!(
                            $exit,
                            self.small_pair($left, $right),
                            $quick,
                            $accept,
                            $left,
                            self.x($right),
                            $otherwise
                        )
                    };
                }
                macro_rules! need_stack {
                    ($exit:literal, $size:expr) => {
                        if !self.stack.fits($size) {
                            self.grow_stack($size);
                            go!($exit, pc)
                        }
                    };
                }

                match *read(pc) {
                    Instr::GetConst { reg, value } => {
                        next_if!(10, self.heap.unify_constant(self.x(reg), value))
                    }
                    Instr::GetValue { left, right } => {
                        next_if!(11, self.heap.unify(self.x(left), self.x(right)))
                    }
                    Instr::GetStruct { reg, functor } => {
                        if let Some(next) = self.get_struct(pc, reg, functor) {
                            go!(14, next)
                        }
                    }
                    Instr::GetPair { reg, ref args, functor } => {
                        next_if!(2, self.get_pair(reg, args, functor))
                    }
                    Instr::GetList { reg } => {
                        if self.get_any_list(pc, reg) {
                            go!(5, pc.wrapping_add(3))
                        }
                    }
                    Instr::GetListNewNew { reg, head, tail } => {
                        next_if!(9, self.get_new_head(&[reg, head, tail]))
                    }
                    Instr::GetListOldNew { reg, head, tail } => {
                        next_if!(12, self.get_old_head(&[reg, head, tail]))
                    }
                    Instr::GetListsNewNew { ref cells } => {
                        next_if!(0, self.get_new_head(&cells[0]) && self.get_new_head(&cells[1]))
                    }
                    Instr::GetListsNewOld { ref cells } => {
                        next_if!(3, self.get_new_head(&cells[0]) && self.get_old_head(&cells[1]))
                    }
                    Instr::GetListsOldOld { ref cells } => {
                        next_if!(6, self.get_old_head(&cells[0]) && self.get_old_head(&cells[1]))
                    }
                    Instr::GetListNewOld { reg, head, tail } => {
                        next_if!(8, self.get_old_tail(reg, head, tail))
                    }
                    Instr::GetListOldOld { reg, head, tail } => {
                        next_if!(9, self.get_old_cell(reg, head, tail))
                    }
                    Instr::GetListConstNew { reg, tail, head } => {
                        next_if!(10, self.get_list_of(reg, head, tail))
                    }
                    Instr::Field { to, from, index } => {
                        next!(12, self.set_x(to, self.arg(self.x(from), index as usize)))
                    }

                    Instr::PutVar { to } => {
                        let address = self.heap.take_unchecked(1);
                        next!(2, self.write_new(address, to))
                    }
                    Instr::PutConst { to, value } => next!(4, self.set_x(to, value)),
                    Instr::PutFloat { to, value } => {
                        let address = self.heap.take_unchecked(2);
                        self.heap.store(address, Cell::FLOAT_HEADER);
                        self.heap.store(address + CELL_BYTES, Cell::from_bits(value.to_bits()));
                        next!(9, self.set_x(to, Cell::pointer(Tag::Boxed, address)))
                    }
                    Instr::PutStruct { to, functor } => {
                        let (made, next) = self.write_struct(pc, functor);
                        self.set_x(to, made);
                        go!(14, next)
                    }
                    Instr::PutList { to } => {
                        let address = self.heap.take_unchecked(2);
                        pc = self.write_args(pc, address, 2);
                        self.set_x(to, Cell::pointer(Tag::List, address));
                        go!(5, pc)
                    }
                    Instr::PutListOldOld { to, head, tail } => {
                        let address = self.heap.take_unchecked(2);
                        self.heap.store(address, self.x(head));
                        self.heap.store(address + CELL_BYTES, self.x(tail));
                        next!(11, self.set_x(to, Cell::pointer(Tag::List, address)))
                    }
                    #[allow(unsafe_code)]
                    Instr::PutRecord { to, count, cells } => {
                        // SAFETY: they are the cells of a record that the code owns.
                        let cells = unsafe { std::slice::from_raw_parts(cells, count as usize) };
                        next!(2, self.put_record(to, cells))
                    }
                    Instr::Reserve => next!(4, self.reserve()),

                    Instr::Move { pair: [to, from] } => next!(6, self.set_x(to, self.x(from))),
                    Instr::Move2 { ref pairs } => next!(7, self.move_all(pairs)),
                    Instr::Move3 { ref pairs } => next!(8, self.move_all(pairs)),
                    Instr::Load { to, slot } => next!(9, self.set_x(to, self.stack.value(slot))),
                    Instr::Load2 { ref pairs } => next!(10, self.load_all(pairs)),
                    Instr::Load3 { ref pairs } => next!(11, self.load_all(pairs)),
                    Instr::Save { from, slot } => next!(12, self.stack.set_value(slot, self.x(from))),
                    Instr::Allocate { count, ref saved, slots } => {
                        need_stack!(14, slots as usize);
                        self.stack.push_frame(slots as usize);
                        for (slot, &reg) in saved.iter().enumerate() {
                            if slot >= usize::from(count) {
                                break;
                            }
                            self.stack.set_slot(slot, self.x(reg));
                        }
                        next!(7)
                    }

                    Instr::Add { to, left, right } => {
                        let small = self.small_pair(left, right);
                        compute!(
                            12,
                            to,
                            small.and_then(|(left, right)| add_untagged(
                                left,
                                right.bits() as i64 - Tag::Int as i64
                            ))
                        )
                    }
                    Instr::Subtract { to, left, right } => {
                        let small = self.small_pair(left, right);
                        let untagged = small
                            .and_then(|(left, right)| (left.bits() as i64).checked_sub(right.bits() as i64));
                        compute!(9, to, untagged.map(|bits| Cell::from_bits(bits as u64 | Tag::Int as u64)))
                    }
                    Instr::Multiply { to, left, right } => {
                        let small = self.small_pair(left, right);
                        compute!(13, to, small.and_then(|(left, right)| multiply(left, right.int_value())))
                    }
                    Instr::AddConst { to, left, amount } => {
                        compute!(
                            1,
                            to,
                            self.small(left).and_then(|left| add_untagged(left, i64::from(amount) * 8))
                        )
                    }
                    Instr::MultiplyConst { to, left, factor } => {
                        compute!(7, to, self.small(left).and_then(|left| multiply(left, factor.into())))
                    }
                    Instr::ModConst { to, left, divisor } => {
                        let divisor = i64::from(divisor.get());
                        compute!(
                            11,
                            to,
                            self.small(left).map(|left| Cell::small(left.int_value().rem_euclid(divisor)))
                        )
                    }
                    Instr::DivideConst { to, left, divisor } => {
                        let divisor = i64::from(divisor.get());
                        compute!(3, to, self.small(left).map(|left| Cell::small(left.int_value() / divisor)))
                    }
                    Instr::Binary { function, to, left, right } => {
                        let small = self.small_pair(left, right);
                        compute!(7, to, small.and_then(|(left, right)| small_result(function, left, right)))
                    }
                    Instr::BinaryConst { function, to, left, right } => {
                        compute!(
                            10,
                            to,
                            self.small(left).and_then(|left| small_result(function, left, right))
                        )
                    }
                    Instr::Unary { function, to, from } => {
                        let result = self.small(from).and_then(|operand| match function {
                            Function::Negate => Cell::int(-operand.int_value()),
                            Function::Abs => Cell::int(operand.int_value().abs()),
                            _ => None,
                        });
                        compute!(3, to, result)
                    }
                    Instr::Evaluate { to, from } => compute!(5, to, self.small(from)),
                    Instr::Less { left, right, ref otherwise } => {
                        compare_registers!(7, i64::lt, Comparison::LESS, left, right, otherwise)
                    }
                    Instr::LessOrEqual { left, right, ref otherwise } => {
                        compare_registers!(10, i64::le, Comparison::LESS_OR_EQUAL, left, right, otherwise)
                    }
                    Instr::Equal { left, right, ref otherwise } => {
                        compare_registers!(13, i64::eq, Comparison::EQUAL, left, right, otherwise)
                    }
                    Instr::NotEqual { left, right, ref otherwise } => {
                        compare_registers!(1, i64::ne, Comparison::NOT_EQUAL, left, right, otherwise)
                    }
                    Instr::GreaterConst { left, ref otherwise, right } => {
                        compare!(
                            4,
                            self.small(left).zip(Some(right)),
                            i64::gt,
                            Comparison::GREATER,
                            left,
                            right,
                            otherwise
                        )
                    }
                    Instr::CompareConst { accept, left, ref otherwise, right } => {
                        let quick = |left: &i64, right: &i64| accept.accepts(Some(left.cmp(right)));
                        compare!(0, self.small(left).zip(Some(right)), quick, accept, left, right, otherwise)
                    }
                    Instr::Order { accept, left, right, ref otherwise } => {
                        wake_first!(3);
                        test!(4, self.is_in_order(accept, self.x(left), self.x(right)), otherwise)
                    }

                    Instr::Type { test, reg, ref otherwise } => {
                        wake_first!(8);
                        test!(9, self.passes(test, self.deref(self.x(reg))), otherwise)
                    }
                    Instr::Argument { to, position, term, builtin } => {
                        wake_first!(12);
                        let (first, arity) = self.arg_block(self.x(term));
                        let index =
                            self.small(position).map(|position| position.int_value().wrapping_sub(1) as u64);
                        match index.filter(|&index| index < arity as u64) {
                            Some(index) => {
                                next!(3, self.set_x(to, self.fetch(first + index as usize * CELL_BYTES)))
                            }
                            None => go!(4, self.builtin_with_results(pc, builtin, [position, term, to], 2)),
                        }
                    }
                    Instr::NameArity { name, arity, term, builtin } => {
                        wake_first!(8);
                        let value = self.deref(self.x(term));
                        match self.functor(value).filter(|functor| functor.arity() > 0) {
                            Some(functor) => next!(
                                11,
                                self.set_x(name, functor.name().into()),
                                self.set_x(arity, Cell::count(functor.arity()))
                            ),
                            None if value.is_atomic() => {
                                next!(1, self.set_x(name, value), self.set_x(arity, Cell::ZERO))
                            }
                            None => go!(3, self.builtin_with_results(pc, builtin, [term, name, arity], 1)),
                        }
                    }
                    Instr::Builtin { arity, builtin, ref args } => {
                        wake_first!(7);
                        go!(8, self.builtin_in_place(pc, builtin, args, arity))
                    }
                    Instr::Wake => {
                        wake_first!(11);
                        next!(12)
                    }

                    Instr::Call { callee, .. } => {
                        self.stack.continuation = pc.wrapping_add(1);
                        go!(2, self.call(pc, callee))
                    }
                    Instr::Execute { callee } => go!(4, self.call(pc, callee)),
                    Instr::Repeat { entry, target, callee } => {
                        if !self.repeats(pc, entry, callee) {
                            go!(7, self.call_slowly(callee))
                        }
                        go!(9, self.start_trying(jump(pc, target.into())))
                    }
                    Instr::RepeatOnList { reg, entry, target, callee } => {
                        if !self.repeats(pc, entry, callee) {
                            go!(13, self.call_slowly(callee))
                        } else if self.x(reg.into()).is(Tag::List) {
                            go!(0, self.start_trying(jump(pc, target.into())))
                        }
                        go!(2, self.enter_code(jump(pc, entry.into())))
                    }
                    Instr::PopExecute { callee } => {
                        self.stack.pop_frame();
                        go!(6, self.call(pc, callee))
                    }
                    Instr::CallLocal { arity, target, .. } => {
                        self.stack.continuation = pc.wrapping_add(1);
                        go!(10, self.call_local(pc, arity, jump(pc, target)))
                    }
                    Instr::ExecuteLocal { pop, arity, target } => {
                        if pop {
                            self.stack.pop_frame();
                        }
                        go!(1, self.call_local(pc, arity, jump(pc, target)))
                    }
                    Instr::Proceed => go!(3, self.proceed()),
                    Instr::PopProceed => {
                        self.stack.pop_frame();
                        go!(6, self.proceed())
                    }

                    Instr::Switch { .. } => go!(9, self.switch(pc)),
                    Instr::Try { alternative } => next!(10, self.put_off_choice(jump(pc, alternative))),
                    Instr::Neck { arity } => {
                        need_stack!(12, arity.into());
                        next!(13, self.push_put_off_choice(arity.into()))
                    }
                    Instr::NeckProceed { arity } => {
                        need_stack!(1, arity.into());
                        self.push_put_off_choice(arity.into());
                        go!(3, self.proceed())
                    }
                    Instr::NeckCut => {
                        if self.heap.attention {
                            go!(7, self.careful_neck_cut(pc))
                        }
                        next!(9, self.shallow_alternative = std::ptr::null())
                    }
                    Instr::Choice { arity, alternative } => {
                        need_stack!(12, arity.into());
                        next!(13, self.push_choice(arity.into(), jump(pc, alternative)))
                    }
                    Instr::Level { to } => next!(0, self.set_x(to, Cell::count(self.choice_level()))),
                    Instr::Cut { level } => {
                        wake_first!(2);
                        self.cut(self.deref(self.x(level)).int_value() as usize);
                        wake_first!(4);
                        next!(5)
                    }
                    Instr::SoftCut { level } => {
                        wake_first!(8);
                        next!(9, self.soft_cut(self.deref(self.x(level)).int_value() as usize))
                    }
                    Instr::ExactlyOnce { shown, cause } => {
                        next!(11, self.require_once(self.x(shown), self.x(cause)))
                    }
                    Instr::Fail | Instr::Catch => {
                        if pc != fixed::FAIL {
                            wake_first!(13);
                        }
                    }

                    Instr::Resolve { predicate } => go!(2, self.resolve(predicate)),
                    Instr::Native { builtin, module } => go!(3, self.call_builtin(pc, builtin, module)),
                    Instr::Foreign { index, functor } => go!(4, self.call_foreign(index, functor)),
                    Instr::Rows { predicate } => go!(5, self.call_rows(predicate)),
                    Instr::Meta { extra, module } => {
                        go!(
                            7,
                            self.check(pc, 1 + usize::from(extra))
                                .unwrap_or_else(|| self.meta_call(extra.into(), module))
                        )
                    }
                    Instr::Qualify { module, predicate } => go!(11, self.qualify(module, predicate)),
                    Instr::Wrap { predicate } => go!(12, self.enter(predicate)),

                    Instr::Redo => {
                        go!(14, self.check_retry(pc).unwrap_or_else(|| self.redo()))
                    }
                    Instr::NextInteger => {
                        go!(1, self.check_retry(pc).unwrap_or_else(|| self.next_integer()))
                    }
                    Instr::NextRow => {
                        go!(4, self.check_retry(pc).unwrap_or_else(|| self.resume_walk()))
                    }
                    Instr::Cleanup => go!(6, self.clean_up_then(names::FAIL.into())),
                    Instr::Delimiter => go!(7, self.reach_delimiter()),
                    Instr::Resume => go!(8, self.resume()),
                    Instr::LeaveGuard | Instr::LeaveOnce | Instr::Succeed if self.must_wake() => {
                        go!(9, self.attend_at(std::ptr::null(), 0, pc))
                    }
                    Instr::LeaveOnce => go!(12, self.leave_once()),
                    Instr::NoAnswer => go!(13, self.report_outcome(names::FAIL.into())),
                    Instr::LeaveGuard => go!(10, self.leave_guard()),
                    #[cfg(native)]
                    Instr::Enter { native, .. } => go!(0, self.run_native(pc, native)),
                    Instr::Succeed => {
                        return Step::Answer { may_have_more: self.choice_level() > self.stack.floor };
                    }
                    Instr::Exhausted => return Step::NoMore,
                    Instr::Leave => return self.take_step(),
                    Instr::ArgNew { .. }
                    | Instr::ArgOld { .. }
                    | Instr::ArgConst { .. }
                    | Instr::Case { .. }
                    | Instr::Frame { .. } => {
                        unreachable!("these are read by other instructions, and never run")
                    }
                }
                let alternative = self.backtrack();
                go!(8, self.start_trying(alternative))
            };
            leave_by(exit);
        }
    }
}
