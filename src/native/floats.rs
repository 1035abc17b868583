//! The templates of arithmetic on floats.
//!
//! A float that only the rest of its expression reads is not boxed. It has a *home* in a register of floats, and its
//! `x` holds [`UNBOXED`]. Since the same instruction may give an integer, each reader looks for that mark.

use dynasmrt::x64::{Rq, Rx};

use super::arithmetic::{Operand, Operands, comparison, operation};
use super::emitter::{Emitter, Label};
use super::registers::{BOXED, CELL, FLOATS, INT, RAX, RCX, TAG_BITS, TOP, cells, emit};
use crate::arith::Function;
use crate::compile::{Instr, Reg};
use crate::term::{Cell, Tag};

/// No term has these bits.
const UNBOXED: i32 = Tag::Header as i32;
/// How far ahead the reader of a result is looked for.
const LONGEST_EXPRESSION: usize = 64;
/// An integer of no more bits than this is exactly a float.
const EXACT_BITS: i8 = f64::MANTISSA_DIGITS as i8;

/// An index into [`Place::unboxed`](super::emitter::Place).
type Home = usize;

/// It makes `xmm0` the result, of that and `xmm1`.
type Template<'a> = fn(&mut Emitter<'a>);

impl<'a> Emitter<'a> {
    pub(super) fn on_floats(function: Function) -> Option<Template<'a>> {
        Some(match function {
            Function::Identity | Function::Float => |_| {},
            Function::Add => |this| emit!(this; addsd xmm0, xmm1),
            Function::Subtract => |this| emit!(this; subsd xmm0, xmm1),
            Function::Multiply => |this| emit!(this; mulsd xmm0, xmm1),
            Function::Divide => |this| emit!(this; divsd xmm0, xmm1),
            Function::Sqrt => |this| emit!(this; sqrtsd xmm0, xmm0),
            Function::Negate => |this| emit!(this; movq rax, xmm0; btc rax, 63; movq xmm0, rax),
            Function::Abs => |this| emit!(this; movq rax, xmm0; btr rax, 63; movq xmm0, rax),
            _ => return None,
        })
    }

    /// Whether x[reg], which this instruction writes, is a part of an expression, and no variable of the clause.
    fn is_subexpression(&self, reg: Reg) -> bool {
        for position in (self.place.position + 1..).take(LONGEST_EXPRESSION) {
            let instr = self.instr(position);
            let (written, operands) = match instr {
                Instr::Load { to, .. } | Instr::PutConst { to, .. } | Instr::PutFloat { to, .. } => {
                    (Some(to), None)
                }
                _ if let Some((_, to, operands)) = operation(instr) => (Some(to), Some(operands)),
                _ if let Some((.., operands)) = comparison(instr) => (None, Some(operands)),
                _ => return false,
            };
            if let Some(index) =
                operands.and_then(|read| read.in_registers().position(|(read, _)| read == reg))
            {
                return self.code.site_at(position).is_some_and(|site| !site.operands[index].is_var());
            }
            if written.is_none_or(|written| written == reg) {
                return false;
            }
        }
        false
    }

    /// Where a float for x[to] can stay unboxed, once the operands have been read.
    pub(super) fn home_for_float(&self, to: Reg, operands: Option<Operands>) -> Option<Home> {
        let is_read =
            |reg: Reg| operands.is_some_and(|read| read.in_registers().any(|(read, _)| read == reg));
        self.place
            .unboxed
            .iter()
            .position(|owner| owner.is_none_or(is_read))
            .filter(|_| self.is_subexpression(to))
    }

    /// Notes that the operands have been read, and a result written.
    pub(super) fn note_floats(&mut self, operands: Option<Operands>, result: Option<(Reg, Option<Home>)>) {
        for (reg, _) in operands.into_iter().flat_map(Operands::in_registers) {
            self.place.unboxed.iter_mut().for_each(|owner| _ = owner.take_if(|owner| *owner == reg));
        }
        if let Some((to, home)) = result {
            self.place.switched.take_if(|(known, _)| *known == to);
            home.into_iter().for_each(|home| self.place.unboxed[home] = Some(to));
        }
    }

    /// x[to] := value
    pub(super) fn put_float(&mut self, to: Reg, value: f64) {
        let home = self.home_for_float(to, None);
        self.put_number(RAX, value.to_bits());
        emit!(self; movq xmm0, rax);
        self.set_float(to, home);
        if home.is_none() {
            self.note_changes();
        }
        self.note_floats(None, Some((to, home)));
    }

    /// x[to] := xmm0
    fn set_float(&mut self, to: Reg, home: Option<Home>) {
        let Some(home) = home else { return self.box_float(to, Rx::XMM0) };
        emit!(self; movaps Rx(FLOATS[home]), xmm0);
        self.make_x(to, |this, to| this.put_own(to, UNBOXED as u64));
    }

    fn box_float(&mut self, to: Reg, float: Rx) {
        self.put_cell(RCX, Cell::FLOAT_HEADER);
        emit!(self; mov [top], rcx; movsd QWORD [BYTE top + CELL], Rx(float));
        self.make_x(to, |this, to| this.add(to, TOP, BOXED.into()));
        self.add(TOP, TOP, cells(2));
    }

    /// Makes a term of every unboxed float, for the machine. The heap's slack has room for them.
    pub(super) fn box_floats(&mut self) {
        for (home, owner) in self.place.unboxed.into_iter().enumerate() {
            let Some(reg) = owner else { continue };
            let term = self.x(reg, RCX);
            emit!(self; cmp Rq(term), UNBOXED; jne BYTE >boxed);
            self.box_float(reg, FLOATS[home]);
            emit!(self; boxed:);
        }
    }

    /// x[to] := the result, unless that is not finite or the heap is due for a look
    pub(super) fn calculate_with_floats(
        &mut self,
        template: Template<'a>,
        (to, home): (Reg, Option<Home>),
        operands: Operands,
        bail: Label,
    ) {
        self.load_floats(operands, bail);
        template(self);
        emit!(self; movaps xmm1, xmm0; subsd xmm1, xmm0; ucomisd xmm1, xmm1; jp =>bail);
        if home.is_none() {
            self.check_heap(bail);
        }
        self.set_float(to, home);
    }

    /// Sets the flags as a signed comparison does, unless an operand is not a number.
    pub(super) fn compare_floats(&mut self, operands: Operands, bail: Label) {
        self.load_floats(operands, bail);
        emit!(self; ucomisd xmm0, xmm1; jp =>bail; seta al; setb cl; cmp al, cl);
    }

    /// xmm0 and xmm1 := the operands, which have been followed
    fn load_floats(&mut self, operands: Operands, bail: Label) {
        for (float, (reg, term)) in [Rx::XMM0, Rx::XMM1].into_iter().zip(operands.in_registers()) {
            let Some(home) = self.place.unboxed.iter().position(|&owner| owner == Some(reg)) else {
                self.load_float(float, term, bail);
                continue;
            };
            let loaded = self.new_label();
            let from_term = self.aside(move |this| {
                this.load_float(float, term, bail);
                emit!(this; jmp =>loaded);
            });
            emit!(self; cmp Rq(term), UNBOXED; jne =>from_term; movaps Rx(float), Rx(FLOATS[home]); =>loaded);
        }
        match operands.1 {
            Operand::Small(right) if right.int_value().unsigned_abs() < 1 << EXACT_BITS => {
                self.put_number(RCX, (right.int_value() as f64).to_bits());
                emit!(self; movq xmm1, rcx);
            }
            Operand::Small(_) => emit!(self; jmp =>bail),
            _ => {}
        }
    }

    /// float := the value of a boxed float, or of a small integer that is exactly one
    fn load_float(&mut self, float: Rx, term: Rq, bail: Label) {
        let loaded = self.new_label();
        let integer = self.aside(move |this| {
            this.test_tag(term, INT);
            emit!(this
                ; jnz =>bail
                ; sar Rq(term), TAG_BITS
                ; mov rcx, Rq(term)
                ; sar rcx, EXACT_BITS
                ; add rcx, 1
                ; cmp rcx, 1
                ; ja =>bail
                ; xorps Rx(float), Rx(float)
                ; cvtsi2sd Rx(float), Rq(term)
                ; jmp =>loaded
            );
        });
        self.test_tag(term, BOXED);
        emit!(self; jnz =>integer);
        self.put_cell(RCX, Cell::FLOAT_HEADER);
        emit!(self
            ; cmp rcx, [BYTE Rq(term) - BOXED]
            ; jne =>bail
            ; movsd Rx(float), QWORD [BYTE Rq(term) + (CELL - BOXED)]
            ; =>loaded
        );
    }
}
