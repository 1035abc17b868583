//! The dispatch loop.
//!
//! It trusts the compiler: that registers and offsets are in range, that the right number of `Arg`
//! instructions follow each that needs them, that every path ends in a jump, and that what an instruction
//! points to lives as long as it does. Code is freed only when no stack word points into it.
#![allow(unsafe_code)]

use std::hint::{cold_path, unreachable_unchecked};

use super::{Machine, Step, fixed};
use crate::arith::{Function, on_words};
use crate::compile::{
    Comparison, Instr, LiveSlots, NearSlot, Offset, Procedure, REGISTERS, Reg, TypeTest, case_position,
};
use crate::term::{CELL_BYTES, Cell, Tag, Terms, names};

/// The instruction at `address`.
#[inline(always)]
fn read<'a>(address: *const Instr) -> &'a Instr {
    // SAFETY: the machine only holds the addresses of instructions, in code that has not been freed.
    unsafe { &*address }
}

#[inline(always)]
fn jump(from: *const Instr, offset: Offset) -> *const Instr {
    from.wrapping_byte_offset(offset as isize)
}

const EXITS: u32 = 15;

/// Does nothing, in a different way for each exit.
///
/// The loop is a tenth faster if each instruction ends with its own copy of the jump to the next. LLVM makes
/// those copies only of a block that at most 16 others lead to, so the arms reach it through these few.
#[inline(always)]
fn leave_by(exit: u32) {
    macro_rules! exits {
        ($($number:literal)*) => {
            match exit {
                $($number => (0..3).for_each(|_| mark::<$number>()),)*
                _ => {}
            }
        };
    }
    exits!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14);
}

#[inline(always)]
fn mark<const NUMBER: u32>() {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    // SAFETY: the assembly is only a comment.
    unsafe {
        std::arch::asm!("/* {} */", const NUMBER, options(nomem, nostack, preserves_flags));
    }
}

/// The live slots of the frame that `continuation` returns to.
pub(super) fn live_slots(continuation: *const Instr) -> LiveSlots {
    match *read(continuation.wrapping_sub(1)) {
        Instr::Call { live, .. } | Instr::CallLocal { live, .. } | Instr::Frame { live } => live,
        _ => unreachable!("a continuation follows a call"),
    }
}

/// Adds to a small integer another that has lost its tag.
#[inline(always)]
fn add_untagged(tagged: Cell, untagged: i64) -> Option<Cell> {
    (tagged.bits() as i64).checked_add(untagged).map(|sum| Cell::from_bits(sum as u64))
}

#[inline(always)]
fn small_result(function: Function, left: Cell, right: Cell) -> Option<Cell> {
    Cell::int(on_words(function, left.int_value(), right.int_value())?)
}

/// Multiplies a small integer by any other.
#[inline(always)]
fn multiply(tagged: Cell, factor: i64) -> Option<Cell> {
    let product = (tagged.bits() as i64 - Tag::Int as i64).checked_mul(factor)?;
    Some(Cell::from_bits(product as u64 | Tag::Int as u64))
}

impl Machine {
    #[inline(always)]
    fn x(&self, reg: Reg) -> Cell {
        debug_assert!(usize::from(reg) < REGISTERS);
        // SAFETY: the compiler hands out only registers below `REGISTERS`.
        unsafe { *self.registers.get_unchecked(usize::from(reg)) }
    }

    #[inline(always)]
    fn set_x(&mut self, reg: Reg, value: Cell) {
        debug_assert!(usize::from(reg) < REGISTERS);
        // SAFETY: as for `x`.
        unsafe { *self.registers.get_unchecked_mut(usize::from(reg)) = value }
    }

    /// A register's value, if it is a small integer.
    #[inline(always)]
    fn small(&mut self, reg: Reg) -> Option<Cell> {
        let mut term = self.x(reg);
        if term.is(Tag::Int) {
            return Some(term);
        }
        if !term.is(Tag::Ref) {
            cold_path();
            return None;
        }
        term = self.fetch(term.bits() as usize);
        if !term.is(Tag::Int) {
            cold_path();
            return Some(self.deref(term)).filter(|term| term.is(Tag::Int));
        }
        // The next use need not look again, unless a failure may undo the binding and leave the register.
        if self.shallow_alternative.is_null() {
            self.set_x(reg, term);
        }
        Some(term)
    }

    #[inline(always)]
    fn small_pair(&mut self, left: Reg, right: Reg) -> Option<(Cell, Cell)> {
        Some((self.small(left)?, self.small(right)?))
    }

    /// Makes the cell at `address` a new variable, and puts it in `reg`.
    #[inline(always)]
    fn write_new(&mut self, address: usize, reg: Reg) {
        let var = Cell::pointer(Tag::Ref, address);
        self.heap.store(address, var);
        self.set_x(reg, var);
    }

    /// Fills `count` cells from the `Arg` instructions after `pc`, and returns the instruction after those.
    #[inline(always)]
    fn write_args(&mut self, mut pc: *const Instr, mut address: usize, count: usize) -> *const Instr {
        for _ in 0..count {
            pc = pc.wrapping_add(1);
            match *read(pc) {
                Instr::ArgOld { reg } => self.heap.store(address, self.x(reg)),
                Instr::ArgNew { reg } => self.write_new(address, reg),
                Instr::ArgConst { value } => self.heap.store(address, value),
                // SAFETY: the compiler puts one `Arg` instruction there for each argument.
                _ => unsafe { unreachable_unchecked() },
            }
            address += CELL_BYTES;
        }
        pc.wrapping_add(1)
    }

    /// Matches `count` cells against the `Arg` instructions after `pc`.
    #[inline(always)]
    fn read_args(&mut self, mut pc: *const Instr, mut address: usize, count: usize) -> Option<*const Instr> {
        for _ in 0..count {
            pc = pc.wrapping_add(1);
            let arg = self.fetch(address);
            match *read(pc) {
                Instr::ArgNew { reg } => self.set_x(reg, arg),
                Instr::ArgOld { reg } => self.heap.unify(self.x(reg), arg).then_some(())?,
                Instr::ArgConst { value } => self.heap.unify_constant(arg, value).then_some(())?,
                // SAFETY: the compiler puts one `Arg` instruction there for each argument.
                _ => unsafe { unreachable_unchecked() },
            }
            address += CELL_BYTES;
        }
        Some(pc.wrapping_add(1))
    }

    /// Unifies a register with a list cell. `matches` is given the address of one that is there already,
    /// and `fill` that of a new one.
    #[inline(always)]
    fn get_list(
        &mut self,
        reg: Reg,
        matches: impl FnOnce(&mut Self, usize) -> bool,
        fill: impl FnOnce(&mut Self, usize),
    ) -> bool {
        let mut term = self.x(reg);
        if !term.is(Tag::List) {
            // It is common enough, but this keeps the other case free of jumps.
            cold_path();
            term = self.deref(term);
            if term.is_var() {
                let address = self.heap.take_unchecked(2);
                fill(self, address);
                self.heap.bind_any(term, Cell::pointer(Tag::List, address));
                return true;
            }
            if !term.is(Tag::List) {
                return false;
            }
        }
        matches(self, term.bits() as usize - Tag::List as usize)
    }

    #[inline(always)]
    fn get_new_head(&mut self, &[reg, head, tail]: &[Reg; 3]) -> bool {
        self.get_list(
            reg,
            #[inline(always)]
            |machine, address| {
                machine.set_x(head, machine.fetch(address));
                machine.set_x(tail, machine.fetch(address + CELL_BYTES));
                true
            },
            #[inline(always)]
            |machine, address| {
                machine.write_new(address, head);
                machine.write_new(address + CELL_BYTES, tail);
            },
        )
    }

    #[inline(always)]
    fn get_old_head(&mut self, &[reg, head, tail]: &[Reg; 3]) -> bool {
        self.get_list_of(reg, self.x(head), tail)
    }

    #[inline(always)]
    fn get_old_tail(&mut self, reg: Reg, head: Reg, tail: Reg) -> bool {
        self.get_list(
            reg,
            #[inline(always)]
            |machine, address| {
                machine.set_x(head, machine.fetch(address));
                machine.heap.unify(machine.x(tail), machine.fetch(address + CELL_BYTES))
            },
            #[inline(always)]
            |machine, address| {
                machine.write_new(address, head);
                machine.heap.store(address + CELL_BYTES, machine.x(tail));
            },
        )
    }

    #[inline(always)]
    fn get_old_cell(&mut self, reg: Reg, head: Reg, tail: Reg) -> bool {
        self.get_list(
            reg,
            #[inline(always)]
            |machine, address| {
                machine.heap.unify(machine.x(head), machine.fetch(address))
                    && machine.heap.unify(machine.x(tail), machine.fetch(address + CELL_BYTES))
            },
            #[inline(always)]
            |machine, address| {
                machine.heap.store(address, machine.x(head));
                machine.heap.store(address + CELL_BYTES, machine.x(tail));
            },
        )
    }

    #[inline(always)]
    fn get_list_of(&mut self, reg: Reg, head: Cell, tail: Reg) -> bool {
        self.get_list(
            reg,
            #[inline(always)]
            |machine, address| {
                machine.set_x(tail, machine.fetch(address + CELL_BYTES));
                let element = machine.fetch(address);
                // Most searches of a list are for a constant, which needs fewer questions asked.
                if head.has_address() {
                    machine.heap.unify(head, element)
                } else {
                    machine.heap.unify_constant(element, head)
                }
            },
            #[inline(always)]
            |machine, address| {
                machine.heap.store(address, head);
                machine.write_new(address + CELL_BYTES, tail);
            },
        )
    }

    #[inline(always)]
    fn passes(&self, test: TypeTest, term: Cell) -> bool {
        test.by_tag(term).unwrap_or_else(|| match term.is(Tag::Atom) {
            true => self.is_atom(term),
            false => (self.fetch(term.address()) == Cell::FLOAT_HEADER) == (test == TypeTest::FLOAT),
        })
    }

    /// The target of the switch at `pc`.
    #[inline(always)]
    fn switch(&mut self, pc: *const Instr) -> *const Instr {
        let Instr::Switch { ref bits, reg, ref on_list, ref on_var, ref on_other } = *read(pc) else {
            return pc;
        };
        let mut term = self.x(reg);
        if term.is(Tag::List) {
            return jump(pc, *on_list);
        }
        term = self.deref(term);
        self.set_x(reg, term);
        if term.is(Tag::List) {
            return jump(pc, *on_list);
        }
        let Some(wanted) = self.index_key(term) else { return jump(pc, *on_var) };
        let case = |position: usize| match read(pc.wrapping_add(1 + position)) {
            Instr::Case { key, target } => (*key, target),
            // SAFETY: `1 << bits` cases follow a switch.
            _ => unsafe { unreachable_unchecked() },
        };
        if *bits == 0 && case(0).0 != wanted {
            return jump(pc, *on_other);
        }
        let mut position = case_position(wanted, *bits);
        loop {
            match case(position) {
                (key, &target) if key == wanted => return jump(pc, target),
                (_, 0) => return jump(pc, *on_other),
                _ => position = (position + 1) & ((1 << *bits) - 1),
            }
        }
    }

    /// Counts a call, and says whether the machine must look up from its work first.
    #[inline(always)]
    fn count_call(&mut self) -> bool {
        self.fuel -= 1;
        self.fuel < 0 || self.heap.top >= self.heap.trigger
    }

    /// Makes the call of the instruction at `pc`.
    #[inline(always)]
    fn call(&mut self, pc: *const Instr, callee: *const Procedure) -> *const Instr {
        // SAFETY: the database keeps every procedure for as long as the machine lives.
        let callee = unsafe { &*callee };
        self.call_site = pc;
        if self.count_call() {
            return self.attend(callee.functor.arity(), callee.entry.get());
        }
        self.enter_code(callee.entry.get())
    }

    /// Counts a last call, and says whether its predicate is still entered at `entry`, with nothing to attend to.
    /// Finding the way on by a branch, and not by loads, lets the turns of a loop overlap.
    #[inline(always)]
    fn repeats(&mut self, pc: *const Instr, entry: i16, callee: *const Procedure) -> bool {
        self.call_site = pc;
        // SAFETY: as in `call`.
        !self.count_call() && unsafe { &*callee }.entry.get() == jump(pc, entry.into())
    }

    /// Makes a call that has been counted.
    #[cold]
    #[inline(never)]
    fn call_slowly(&mut self, callee: *const Procedure) -> *const Instr {
        // SAFETY: as in `call`.
        let callee = unsafe { &*callee };
        let needs_attention = self.fuel < 0 || self.heap.top >= self.heap.trigger;
        if needs_attention {
            self.attend(callee.functor.arity(), callee.entry.get())
        } else {
            callee.entry.get()
        }
    }

    #[inline(always)]
    fn call_local(&mut self, arity: u16, target: *const Instr) -> *const Instr {
        if self.heap.top >= self.heap.trigger {
            self.attend(arity.into(), target)
        } else {
            self.enter_code(target)
        }
    }

    /// Runs the instructions that code commonly starts with, which saves dispatching on them.
    #[inline(always)]
    fn enter_code(&mut self, entry: *const Instr) -> *const Instr {
        let pc = self.switch(entry);
        self.start_trying(pc)
    }

    #[inline(always)]
    fn start_trying(&mut self, pc: *const Instr) -> *const Instr {
        let Instr::Try { alternative } = *read(pc) else { return pc };
        self.put_off_choice(jump(pc, alternative));
        pc.wrapping_add(1)
    }

    /// Returns from a call that may have taken heap, or woken goals, since its last check.
    #[inline(always)]
    pub(super) fn proceed(&mut self) -> *const Instr {
        let continuation = self.stack.continuation;
        if self.heap.top >= self.heap.trigger { self.attend(0, continuation) } else { continuation }
    }

    /// Makes a call's check for an instruction that may loop with no call; `None` means go on with it.
    #[inline(always)]
    fn check(&mut self, pc: *const Instr, live: usize) -> Option<*const Instr> {
        self.count_call().then(|| self.attend(live, pc)).filter(|&next| next != pc)
    }

    /// Runs from `pc` until the query has an answer or stops.
    pub(super) fn run(&mut self, mut pc: *const Instr) -> Step {
        loop {
            let exit = 'instruction: {
                // Each arm goes to another instruction, or else fails by reaching its end.
                macro_rules! go {
                    ($target:expr) => {{
                        pc = $target;
                        break 'instruction line!() % EXITS;
                    }};
                }
                macro_rules! next {
                ($($effect:expr),*) => {{
                    $($effect;)*
                    go!(pc.wrapping_add(1))
                }};
            }
                macro_rules! next_if {
                    ($holds:expr) => {
                        if $holds {
                            next!()
                        }
                    };
                }
                macro_rules! wake_first {
                    () => {
                        if self.must_wake() {
                            go!(self.wake_at(pc))
                        }
                    };
                }
                macro_rules! test {
                    ($holds:expr, $otherwise:expr) => {{
                        if $holds {
                            next!()
                        } else if *$otherwise != 0 {
                            go!(jump(pc, *$otherwise))
                        }
                        wake_first!();
                    }};
                }
                macro_rules! compute {
                    ($to:expr, $quick:expr) => {
                        match $quick {
                            Some(result) => next!(self.set_x($to, result)),
                            None => go!(self.calculate_slowly(pc, read(pc))),
                        }
                    };
                }
                macro_rules! compare {
                    ($small:expr, $quick:expr, $accept:expr, $left:expr, $right:expr, $otherwise:expr) => {{
                        let Some((left, right)) = $small else {
                            cold_path();
                            go!(self.compare_slowly(
                                pc,
                                $accept,
                                self.x($left),
                                $right,
                                jump(pc, *$otherwise)
                            ))
                        };
                        test!($quick(&(left.bits() as i64), &(right.bits() as i64)), $otherwise)
                    }};
                }
                macro_rules! compare_registers {
                    ($quick:expr, $accept:expr, $left:expr, $right:expr, $otherwise:expr) => {
                        compare!(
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
                    ($size:expr) => {
                        if !self.stack.fits($size) {
                            self.grow_stack($size);
                            go!(pc)
                        }
                    };
                }

                match *read(pc) {
                    Instr::GetConst { reg, value } => next_if!(self.heap.unify_constant(self.x(reg), value)),
                    Instr::GetValue { left, right } => next_if!(self.heap.unify(self.x(left), self.x(right))),
                    Instr::GetStruct { reg, functor } => {
                        let term = self.deref(self.x(reg));
                        if term.is(Tag::Struct) {
                            if self.fetch(term.address()) == functor.header()
                                && let Some(next) =
                                    self.read_args(pc, term.address() + CELL_BYTES, functor.arity())
                            {
                                go!(next)
                            }
                        } else if term.is_var() {
                            let address = self.heap.take_unchecked(1 + functor.arity());
                            self.heap.store(address, functor.header());
                            pc = self.write_args(pc, address + CELL_BYTES, functor.arity());
                            self.heap.bind_any(term, Cell::pointer(Tag::Struct, address));
                            go!(pc)
                        }
                    }
                    Instr::GetList { reg } => {
                        let matches =
                            |machine: &mut Self, address| machine.read_args(pc, address, 2).is_some();
                        if self
                            .get_list(reg, matches, |machine, address| _ = machine.write_args(pc, address, 2))
                        {
                            go!(pc.wrapping_add(3))
                        }
                    }
                    Instr::GetListNewNew { reg, head, tail } => {
                        next_if!(self.get_new_head(&[reg, head, tail]))
                    }
                    Instr::GetListOldNew { reg, head, tail } => {
                        next_if!(self.get_old_head(&[reg, head, tail]))
                    }
                    Instr::GetListsNewNew { ref cells } => {
                        next_if!(self.get_new_head(&cells[0]) && self.get_new_head(&cells[1]))
                    }
                    Instr::GetListsNewOld { ref cells } => {
                        next_if!(self.get_new_head(&cells[0]) && self.get_old_head(&cells[1]))
                    }
                    Instr::GetListsOldOld { ref cells } => {
                        next_if!(self.get_old_head(&cells[0]) && self.get_old_head(&cells[1]))
                    }
                    Instr::GetListNewOld { reg, head, tail } => next_if!(self.get_old_tail(reg, head, tail)),
                    Instr::GetListOldOld { reg, head, tail } => next_if!(self.get_old_cell(reg, head, tail)),
                    Instr::GetListConstNew { reg, tail, head } => next_if!(self.get_list_of(reg, head, tail)),
                    Instr::Field { to, from, index } => {
                        next!(self.set_x(to, self.arg(self.x(from), index as usize)))
                    }

                    Instr::PutVar { to } => {
                        let address = self.heap.take_unchecked(1);
                        next!(self.write_new(address, to))
                    }
                    Instr::PutConst { to, value } => next!(self.set_x(to, value)),
                    Instr::PutFloat { to, value } => {
                        let address = self.heap.take_unchecked(2);
                        self.heap.store(address, Cell::FLOAT_HEADER);
                        self.heap.store(address + CELL_BYTES, Cell::from_bits(value.to_bits()));
                        next!(self.set_x(to, Cell::pointer(Tag::Boxed, address)))
                    }
                    Instr::PutStruct { to, functor } => {
                        let address = self.heap.take_unchecked(1 + functor.arity());
                        self.heap.store(address, functor.header());
                        pc = self.write_args(pc, address + CELL_BYTES, functor.arity());
                        self.set_x(to, Cell::pointer(Tag::Struct, address));
                        go!(pc)
                    }
                    Instr::PutList { to } => {
                        let address = self.heap.take_unchecked(2);
                        pc = self.write_args(pc, address, 2);
                        self.set_x(to, Cell::pointer(Tag::List, address));
                        go!(pc)
                    }
                    Instr::PutListOldOld { to, head, tail } => {
                        let address = self.heap.take_unchecked(2);
                        self.heap.store(address, self.x(head));
                        self.heap.store(address + CELL_BYTES, self.x(tail));
                        next!(self.set_x(to, Cell::pointer(Tag::List, address)))
                    }
                    Instr::PutRecord { to, count, cells } => {
                        // SAFETY: they are the cells of a record that the code owns.
                        let cells = unsafe { std::slice::from_raw_parts(cells, count as usize) };
                        next!(self.put_record(to, cells))
                    }
                    Instr::Reserve => next!(self.reserve()),

                    Instr::Move { pair: [to, from] } => next!(self.set_x(to, self.x(from))),
                    Instr::Move2 { ref pairs } => next!(self.move_all(pairs)),
                    Instr::Move3 { ref pairs } => next!(self.move_all(pairs)),
                    Instr::Load { to, slot } => next!(self.set_x(to, self.stack.value(slot))),
                    Instr::Load2 { ref pairs } => next!(self.load_all(pairs)),
                    Instr::Load3 { ref pairs } => next!(self.load_all(pairs)),
                    Instr::Save { from, slot } => next!(self.stack.set_value(slot, self.x(from))),
                    Instr::Allocate { count, ref saved, slots } => {
                        need_stack!(slots as usize);
                        self.stack.push_frame(slots as usize);
                        for (slot, &reg) in saved.iter().enumerate() {
                            if slot >= usize::from(count) {
                                break;
                            }
                            self.stack.set_slot(slot, self.x(reg));
                        }
                        next!()
                    }

                    Instr::Add { to, left, right } => {
                        let small = self.small_pair(left, right);
                        compute!(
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
                        compute!(to, untagged.map(|bits| Cell::from_bits(bits as u64 | Tag::Int as u64)))
                    }
                    Instr::Multiply { to, left, right } => {
                        let small = self.small_pair(left, right);
                        compute!(to, small.and_then(|(left, right)| multiply(left, right.int_value())))
                    }
                    Instr::AddConst { to, left, amount } => {
                        compute!(
                            to,
                            self.small(left).and_then(|left| add_untagged(left, i64::from(amount) * 8))
                        )
                    }
                    Instr::MultiplyConst { to, left, factor } => {
                        compute!(to, self.small(left).and_then(|left| multiply(left, factor.into())))
                    }
                    Instr::Binary { function, to, left, right } => {
                        let small = self.small_pair(left, right);
                        compute!(to, small.and_then(|(left, right)| small_result(function, left, right)))
                    }
                    Instr::BinaryConst { function, to, left, right } => {
                        compute!(to, self.small(left).and_then(|left| small_result(function, left, right)))
                    }
                    Instr::Unary { function, to, from } => {
                        let result = self.small(from).and_then(|operand| match function {
                            Function::Negate => Cell::int(-operand.int_value()),
                            Function::Abs => Cell::int(operand.int_value().abs()),
                            _ => None,
                        });
                        compute!(to, result)
                    }
                    Instr::Evaluate { to, from } => compute!(to, self.small(from)),
                    Instr::Less { left, right, ref otherwise } => {
                        compare_registers!(i64::lt, Comparison::LESS, left, right, otherwise)
                    }
                    Instr::LessOrEqual { left, right, ref otherwise } => {
                        compare_registers!(i64::le, Comparison::LESS_OR_EQUAL, left, right, otherwise)
                    }
                    Instr::Equal { left, right, ref otherwise } => {
                        compare_registers!(i64::eq, Comparison::EQUAL, left, right, otherwise)
                    }
                    Instr::NotEqual { left, right, ref otherwise } => {
                        compare_registers!(i64::ne, Comparison::NOT_EQUAL, left, right, otherwise)
                    }
                    Instr::GreaterConst { left, ref otherwise, right } => {
                        compare!(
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
                        compare!(self.small(left).zip(Some(right)), quick, accept, left, right, otherwise)
                    }
                    Instr::Order { accept, left, right, ref otherwise } => {
                        wake_first!();
                        test!(self.is_in_order(accept, self.x(left), self.x(right)), otherwise)
                    }

                    Instr::Type { test, reg, ref otherwise } => {
                        wake_first!();
                        test!(self.passes(test, self.deref(self.x(reg))), otherwise)
                    }
                    Instr::Argument { to, position, term, builtin } => {
                        wake_first!();
                        let (first, arity) = self.arg_block(self.x(term));
                        let index = self
                            .small(position)
                            .map(|position| position.int_value().wrapping_sub(1) as usize);
                        match index.filter(|&index| index < arity) {
                            Some(index) => next!(self.set_x(to, self.fetch(first + index * CELL_BYTES))),
                            None => go!(self.builtin_with_results(pc, builtin, [position, term, to], 2)),
                        }
                    }
                    Instr::NameArity { name, arity, term, builtin } => {
                        wake_first!();
                        let value = self.deref(self.x(term));
                        match self.functor(value).filter(|functor| functor.arity() > 0) {
                            Some(functor) => next!(
                                self.set_x(name, functor.name().into()),
                                self.set_x(arity, Cell::count(functor.arity()))
                            ),
                            None if value.is_atomic() => {
                                next!(self.set_x(name, value), self.set_x(arity, Cell::ZERO))
                            }
                            None => go!(self.builtin_with_results(pc, builtin, [term, name, arity], 1)),
                        }
                    }
                    Instr::Builtin { arity, builtin, ref args } => {
                        wake_first!();
                        go!(self.builtin_in_place(pc, builtin, args, arity))
                    }

                    Instr::Call { callee, .. } => {
                        self.stack.continuation = pc.wrapping_add(1);
                        go!(self.call(pc, callee))
                    }
                    Instr::Execute { callee } => go!(self.call(pc, callee)),
                    Instr::Repeat { entry, target, callee } => {
                        if !self.repeats(pc, entry, callee) {
                            go!(self.call_slowly(callee))
                        }
                        go!(self.start_trying(jump(pc, target.into())))
                    }
                    Instr::RepeatOnList { reg, entry, target, callee } => {
                        if !self.repeats(pc, entry, callee) {
                            go!(self.call_slowly(callee))
                        } else if self.x(reg.into()).is(Tag::List) {
                            go!(self.start_trying(jump(pc, target.into())))
                        }
                        go!(self.enter_code(jump(pc, entry.into())))
                    }
                    Instr::PopExecute { callee } => {
                        self.stack.pop_frame();
                        go!(self.call(pc, callee))
                    }
                    Instr::CallLocal { arity, target, .. } => {
                        self.stack.continuation = pc.wrapping_add(1);
                        go!(self.call_local(arity, jump(pc, target)))
                    }
                    Instr::ExecuteLocal { pop, arity, target } => {
                        if pop {
                            self.stack.pop_frame();
                        }
                        go!(self.call_local(arity, jump(pc, target)))
                    }
                    Instr::Proceed => go!(self.stack.continuation),
                    Instr::PopProceed => {
                        self.stack.pop_frame();
                        go!(self.proceed())
                    }

                    Instr::Switch { .. } => go!(self.switch(pc)),
                    Instr::Try { alternative } => next!(self.put_off_choice(jump(pc, alternative))),
                    Instr::Neck { arity } => {
                        need_stack!(arity.into());
                        next!(self.push_put_off_choice(arity.into()))
                    }
                    Instr::NeckProceed { arity } => {
                        need_stack!(arity.into());
                        self.push_put_off_choice(arity.into());
                        go!(self.stack.continuation)
                    }
                    Instr::NeckCut => {
                        if self.heap.attention {
                            go!(self.careful_neck_cut(pc))
                        }
                        next!(self.shallow_alternative = std::ptr::null())
                    }
                    Instr::Choice { arity, alternative } => {
                        need_stack!(arity.into());
                        next!(self.push_choice(arity.into(), jump(pc, alternative)))
                    }
                    Instr::Level { to } => next!(self.set_x(to, Cell::count(self.choice_level()))),
                    Instr::Cut { level } => {
                        wake_first!();
                        self.cut(self.deref(self.x(level)).int_value() as usize);
                        wake_first!();
                        next!()
                    }
                    Instr::SoftCut { level } => {
                        wake_first!();
                        next!(self.soft_cut(self.deref(self.x(level)).int_value() as usize))
                    }
                    Instr::Fail | Instr::Catch => {
                        if pc != fixed::FAIL {
                            wake_first!();
                        }
                    }

                    Instr::Resolve { predicate } => go!(self.resolve(predicate)),
                    Instr::Native { builtin, module } => go!(self.call_builtin(builtin, module)),
                    Instr::Foreign { index, functor } => go!(self.call_foreign(index, functor)),
                    Instr::Rows { predicate } => go!(self.call_rows(predicate)),
                    Instr::Meta { extra, module } => {
                        go!(self
                            .check(pc, 1 + usize::from(extra))
                            .unwrap_or_else(|| self.meta_call(extra.into(), module)))
                    }
                    Instr::Qualify { module, predicate } => go!(self.qualify(module, predicate)),
                    Instr::Wrap { predicate } => go!(self.enter(predicate)),

                    Instr::Redo => go!(self.check(pc, self.restored_count).unwrap_or_else(|| self.redo())),
                    Instr::NextInteger => {
                        go!(self.check(pc, self.restored_count).unwrap_or_else(|| self.next_integer()))
                    }
                    Instr::NextRow => {
                        go!(self.check(pc, self.restored_count).unwrap_or_else(|| self.resume_walk()))
                    }
                    Instr::Cleanup => go!(self.clean_up_then(names::FAIL.into())),
                    Instr::Delimiter => go!(self.reach_delimiter()),
                    Instr::Resume => go!(self.resume()),
                    Instr::LeaveGuard | Instr::Succeed if self.must_wake() => go!(self.attend(0, pc)),
                    Instr::LeaveGuard => go!(self.leave_guard()),
                    Instr::Succeed => return Step::Answer { may_have_more: self.choice_level() > 0 },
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
                go!(self.start_trying(alternative))
            };
            leave_by(exit);
        }
    }

    #[inline(always)]
    fn move_all<const N: usize>(&mut self, pairs: &[[Reg; 2]; N]) {
        for &[to, from] in pairs {
            self.set_x(to, self.x(from));
        }
    }

    #[inline(always)]
    fn load_all<const N: usize>(&mut self, pairs: &[(Reg, NearSlot); N]) {
        for &(to, slot) in pairs {
            self.set_x(to, self.stack.value(slot.into()));
        }
    }

    #[inline(never)]
    fn put_record(&mut self, to: Reg, cells: &[Cell]) {
        let start = self.heap.load(cells);
        self.set_x(to, self.fetch(start));
        self.settle();
    }

    #[cold]
    #[inline(never)]
    fn grow_stack(&mut self, size: usize) {
        self.stack.make_room(size);
    }

    #[inline(never)]
    fn builtin_in_place(
        &mut self,
        pc: *const Instr,
        builtin: u16,
        args: &[Reg; 6],
        arity: u8,
    ) -> *const Instr {
        let mut arguments = super::Arguments::default();
        for (index, &reg) in args.iter().enumerate() {
            if index == usize::from(arity) {
                break;
            }
            arguments[index] = self.deref(self.x(reg));
        }
        self.run_in_place(builtin, &arguments, pc)
    }

    /// Runs a built-in with new variables in the registers after its `inputs`.
    #[cold]
    #[inline(never)]
    fn builtin_with_results(
        &mut self,
        pc: *const Instr,
        builtin: u16,
        args: [Reg; 3],
        inputs: usize,
    ) -> *const Instr {
        let mut arguments = super::Arguments::default();
        for (index, reg) in args.into_iter().enumerate() {
            arguments[index] = if index < inputs { self.deref(self.x(reg)) } else { self.var() };
        }
        (inputs..args.len()).for_each(|index| self.set_x(args[index], arguments[index]));
        self.run_in_place(builtin, &arguments, pc)
    }
}
